"""Observe: Scan, Listen, Trace, Profile, Ghost-Follow and Decrypt."""

from collections.abc import Iterable
from typing import ClassVar, Self

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.cybersteel.ghosting.runs import Ghost, has_talent, strengthen_tether
from nightdeck.games.cybersteel.ghosting.state import Anchor
from nightdeck.games.cybersteel.ghosting.verb import OnAnchor, Verb, mark_failure
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import counted, listed


def show(anchors: list[Anchor]) -> None:
    tell(EVERYONE, lambda: f"Anchors found: {listed(a.name for a in anchors) or 'no new ones'}.")
    for anchor in anchors:
        anchor.known = True
        if anchor.clue:
            tell(EVERYONE, lambda: f"A clue, at {anchor.name}: {anchor.clue}")


def unknown_here(ghost: Ghost) -> list[Anchor]:
    assert ghost.here
    return [anchor for anchor in ghost.here.anchors.values() if not anchor.known]


class Scan(Verb):
    verb: ClassVar[str] = "scan"

    def on(self, ghost: Ghost) -> str:
        assert ghost.here
        return ghost.here.name

    def subject(self) -> str:
        return "hin:here"

    async def succeed(self, ghost: Ghost) -> None:
        hin, here = ghost.hin, ghost.here
        assert here
        show(unknown_here(ghost))
        if here.blind_zone and not here.scanned:
            tell(EVERYONE, lambda: f"A blind zone: {here.blind_zone}")
        strangers = [each for each in hin.defenders.values() if not each.known]
        if strangers:
            tell(EVERYONE, lambda: f"Defenders: {listed(each.name for each in strangers)}.")
        for each in strangers:
            each.known = True
        hin.scanned = here.scanned = True

    async def fail(self, ghost: Ghost) -> None:
        show(unknown_here(ghost)[:-1])


class Listen(OnAnchor):
    verb: ClassVar[str] = "listen"


class Trace(OnAnchor):
    verb: ClassVar[str] = "trace"

    async def fail(self, ghost: Ghost) -> None:
        strengthen_tether(ghost)


class TraceDefender(Verb):
    defender: str

    verb: ClassVar[str] = "trace"

    @classmethod
    def open_to(cls, ghost: Ghost) -> Iterable[Self]:
        defenders = ghost.hin.deployed if ghost.here else []
        return [cls(ghost.body.id, each.id) for each in defenders if not each.traced]

    def on(self, ghost: Ghost) -> str:
        return ghost.hin.defenders[self.defender].name

    def subject(self) -> str:
        return "hin:defenders"

    async def succeed(self, ghost: Ghost) -> None:
        defender = ghost.hin.defenders[self.defender]
        defender.traced = True
        origin = defender.origin or "the GM says where it is run from."
        tell(EVERYONE, lambda: f"{defender.name} is traced: {origin}")

    async def fail(self, ghost: Ghost) -> None:
        strengthen_tether(ghost)


class Profile(OnAnchor):
    verb: ClassVar[str] = "profile"

    async def succeed(self, ghost: Ghost) -> None:
        await super().succeed(ghost)
        ghost.run.profiled = self.anchor


class GhostFollow(OnAnchor):
    verb: ClassVar[str] = "ghost-follow"

    @classmethod
    def suits(cls, ghost: Ghost, anchor: Anchor) -> bool:
        walks = anchor.kind == "channel" and has_talent(ghost.body, "walk")
        return super().suits(ghost, anchor) or (walks and not ghost.following)


class Decrypt(OnAnchor):
    verb: ClassVar[str] = "decrypt"

    @classmethod
    def suits(cls, ghost: Ghost, anchor: Anchor) -> bool:
        return anchor.kind == "file" and not anchor.open

    async def succeed(self, ghost: Ghost) -> None:
        file = self.target(ghost)
        file.decrypted += 1
        if file.open and file.corrupted and not ghost.scene.switched("corrupted"):
            tell(
                EVERYONE,
                lambda: f"{file.name} is open, but cannot be trusted until it is Verified.",
            )
        elif file.open:
            await super().succeed(ghost)
        else:
            gone = counted(file.decrypted, "layer")
            tell(EVERYONE, lambda: f"{file.name} has lost {gone}, and there is another.")

    async def fail(self, ghost: Ghost) -> None:
        """Being Corrupted is what counts the first failure (ruling decrypt)."""
        file = self.target(ghost)
        file.corrupted = not file.corrupted
        if file.corrupted:
            tell(EVERYONE, lambda: f"{file.name} is Corrupted. Another failure will relock it.")
        else:
            file.decrypted = 0
            tell(EVERYONE, lambda: f"{file.name} locks again, with all its layers.")
            await mark_failure(ghost, 1)


class VerifyFile(OnAnchor):
    """What a Decrypt would have given waits for this, if the file opened Corrupted."""

    verb: ClassVar[str] = "decrypt"

    @classmethod
    def suits(cls, ghost: Ghost, anchor: Anchor) -> bool:
        return anchor.kind == "file" and anchor.open and anchor.corrupted

    def label(self, state: Scene) -> str:
        return f"Verify: {self.on(self.ghost(state))}"

    async def succeed(self, ghost: Ghost) -> None:
        self.target(ghost).corrupted = False
        await super().succeed(ghost)
