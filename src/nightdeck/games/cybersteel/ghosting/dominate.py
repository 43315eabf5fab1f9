"""Dominate: Crash and Seize, which take three successes from one Ghost or from several."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.ghosting import works
from nightdeck.games.cybersteel.ghosting.defenders import respond_once
from nightdeck.games.cybersteel.ghosting.runs import Ghost, ghost_of, has_talent, mark_detection
from nightdeck.games.cybersteel.ghosting.state import LOCKDOWN, Anchor
from nightdeck.games.cybersteel.ghosting.verb import OnAnchor, take_effect
from nightdeck.games.cybersteel.state import Scene

STRATEGIC = 4
"""A HIN of this Tier takes the same Rank."""


class _Dominate(OnAnchor):
    def rank_needed(self, ghost: Ghost) -> int:
        return STRATEGIC if ghost.hin.tier == STRATEGIC else self.entry.rank

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        ghost = self.ghost(scene)
        work = ghost.hin.work(self.verb, self.anchor)
        first = work and ghost_of(scene, work.by)
        if first and first.run.location != ghost.run.location:
            yield f"To add to {first.name}'s {self.entry.name}, both must be in one location."

    async def succeed(self, ghost: Ghost) -> None:
        anchor, needed = self.target(ghost), self.entry.successes
        work = works.begin(ghost, self.verb, anchor)
        work.successes += 1
        tell(EVERYONE, lambda: f"{works.title(ghost.hin, work)}: {work.successes} of {needed}.")
        self.attempted(ghost)
        if work.successes >= needed:
            take_effect(ghost, self.verb, anchor)
            self.completed(ghost)

    async def fail(self, ghost: Ghost) -> None:
        works.begin(ghost, self.verb, self.target(ghost))
        self.attempted(ghost)
        await respond_once(ghost)

    def attempted(self, ghost: Ghost) -> None:
        pass

    def completed(self, ghost: Ghost) -> None:
        pass


class Crash(_Dominate):
    verb: ClassVar[str] = "crash"

    @classmethod
    def in_reach(cls, ghost: Ghost) -> Iterable[Anchor]:
        here = list(super().in_reach(ghost))
        if not has_talent(ghost.body, "phase-strike"):
            return here
        # One Maneuver cannot sustain both, so a Crash that is under way outlasts the Ghost-Follow.
        begun = [w.anchor for w in ghost.hin.works if (w.verb, w.by) == (cls.verb, ghost.body.id)]
        anchors = ghost.hin.anchors.values()
        return [each for each in anchors if ghost.following or each.id in begun or each in here]

    def attempted(self, ghost: Ghost) -> None:
        mark_detection(ghost.hin, LOCKDOWN)

    def completed(self, ghost: Ghost) -> None:
        if has_talent(ghost.body, "collapse"):
            place = next(p for p in ghost.hin.locations.values() if self.anchor in p.anchors)
            for anchor in place.anchors.values():
                if anchor.known and not anchor.sealed and self.suits(ghost, anchor):
                    take_effect(ghost, self.verb, anchor)


class Seize(_Dominate):
    verb: ClassVar[str] = "seize"

    def completed(self, ghost: Ghost) -> None:
        mark_detection(ghost.hin, LOCKDOWN)
