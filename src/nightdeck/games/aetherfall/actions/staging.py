"""The GM's hand on the track: starting it, complicating it and ending it."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.checks import Check
from nightdeck.engine.edits import Edit
from nightdeck.engine.events import EVERYONE, GM_ONLY, tell
from nightdeck.engine.schema import one_of
from nightdeck.games.aetherfall import cast, namesakes, sheet, zones
from nightdeck.games.aetherfall.actions.base import ByTheGM, others_here
from nightdeck.games.aetherfall.catalog import BandId
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.state import Runner, Scene, Side, Track
from nightdeck.games.aetherfall.track import complications, ending, places

Gap = Annotated[BandId, Meta(title="The gap")]


def _track(scene: Scene) -> Track:
    assert scene.track
    return scene.track


class StartFight(ByTheGM):
    """Between the party in an NPC's zone, and that NPC with any Hostile ones there."""

    npc: str
    gap: Gap = "near"

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, npc.id) for npc in cls.challengers(state)]

    @staticmethod
    def challengers(scene: Scene) -> list[Character]:
        npcs = (c for c in scene.characters.values() if not (c.player or sheet.is_down(c)))
        return [] if scene.track else [npc for npc in npcs if others_here(scene, npc)]

    def subject(self) -> str:
        return self.npc

    def label(self, state: Scene) -> str:
        return f"Start a fight with {state.characters[self.npc].name}"

    def quarry_side(self) -> Side | None:
        return None

    def opposition(self, scene: Scene, npc: Character) -> list[Character]:
        here = (each for each in self.challengers(scene) if each.zone == npc.zone)
        return [c for c in here if c is npc or (c.disposition == "hostile" and not c.secret)]

    async def perform(self, state: Scene) -> None:
        npc = state.characters[self.npc]
        party, opposition = others_here(state, npc), self.opposition(state, npc)
        track = cast.start_track(
            state, self.quarry_side(), {"party": party, "opposition": opposition}, self.gap
        )
        begins = f"A {'chase' if track.quarry else 'fight'} begins"
        tell(
            EVERYONE,
            lambda: f"{begins}: {ending.names(state, places.running(track))}",
            heading=True,
        )


class StartChase(StartFight, kw_only=True):
    quarry: Side

    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        for npc in cls.challengers(state):
            yield cls(who, npc.id, quarry="opposition")
            yield cls(who, npc.id, quarry="party")

    def label(self, state: Scene) -> str:
        verb = "chases the party" if self.quarry == "party" else "runs from the party"
        return f"{state.characters[self.npc].name} {verb}"

    def quarry_side(self) -> Side:
        return self.quarry

    def opposition(self, scene: Scene, npc: Character) -> list[Character]:
        return super().opposition(scene, npc) if self.quarry == "party" else [npc]


class Join(Edit[Scene]):
    character: str
    side: Side

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        for each in state.characters.values() if state.track else ():
            if not (state.runner(each.id) or sheet.is_down(each)):
                yield cls(who, each.id, "party")
                if not each.player:
                    yield cls(who, each.id, "opposition")

    def subject(self) -> str:
        return self.character

    def label(self, state: Scene) -> str:
        side = "with the party" if self.side == "party" else "against the party"
        return f"Join the track {side}"

    async def perform(self, state: Scene) -> None:
        track, character = _track(state), state.characters[self.character]
        fellow = next(runner for runner in places.running(track) if runner.side == self.side)
        zones.place(state, character, state.zones[state.characters[fellow.id].zone])
        namesakes.reveal(state, character)
        track.runners[character.id] = Runner(
            character.id, self.side, fellow.band, ahead=list(fellow.ahead)
        )
        tell(EVERYONE, lambda: f"{character.name} joins in.")


class BringAnother(Edit[Scene]):
    """One more of an NPC. If the first has been on the track, the newcomer joins that side."""

    npc: str

    goes_stale: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id, each in state.characters.items() if not each.player]

    def subject(self) -> str:
        return self.npc

    def label(self, state: Scene) -> str:
        return f"Bring in another like {state.characters[self.npc].name}"

    async def perform(self, state: Scene) -> None:
        other = cast.add_another(state, state.characters[self.npc])
        if state.track and (first := state.track.runners.get(self.npc)):
            await Join(self.who, other.id, first.side).perform(state)
        else:
            tell(GM_ONLY, lambda: f"{other.name} is added.")


class Withdraw(Edit[Scene]):
    character: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return (
            [cls(who, runner.id) for runner in places.running(state.track)] if state.track else []
        )

    def subject(self) -> str:
        return self.character

    def label(self, state: Scene) -> str:
        return "Take off the track"

    async def perform(self, state: Scene) -> None:
        places.take_out(_track(state).runners[self.character])
        tell(EVERYONE, lambda: f"{state.characters[self.character].name} drops out.")


class _InAChase(ByTheGM):
    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.track and state.track.quarry else []

    def subject(self) -> str:
        return "track"


class Complicate(_InAChase):
    complication: Annotated[str, one_of("complication", complications.CHOICES)] = "roll"
    counts: Annotated[int, Meta(ge=0, le=30, title="Counts that it costs everybody")] = 0

    def label(self, state: Scene) -> str:
        return "Add a complication"

    async def perform(self, state: Scene) -> None:
        await complications.complicate(state, _track(state), self.complication, self.counts)


class FinalCheck(_InAChase):
    def label(self, state: Scene) -> str:
        return "Call the final check"

    def preview(self, state: Scene, seat: str) -> Check[Any]:
        return ending.final_odds(state, _track(state))

    async def perform(self, state: Scene) -> None:
        await ending.final_check(state, _track(state))


class RunTheCount(ByTheGM):
    """An edit asks nothing, so one that leaves everybody declared cannot run the count itself."""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.track and not places.undeclared(state) else []

    def subject(self) -> str:
        return "track"

    def label(self, state: Scene) -> str:
        return "Run the count on"

    async def perform(self, state: Scene) -> None:
        """The count runs on after any action."""


class EndTrack(Edit[Scene]):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.track else []

    def subject(self) -> str:
        return "track"

    def label(self, state: Scene) -> str:
        return "Call it off"

    async def perform(self, state: Scene) -> None:
        ending.finish(state, _track(state), None, "The GM calls it off")
