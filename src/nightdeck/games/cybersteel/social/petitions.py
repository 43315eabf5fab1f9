"""Step 0 of the Social Track: the petition, its stakes and its circumstances."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta

from nightdeck.engine.actions import Action
from nightdeck.engine.edits import Edit
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.state import Line, Name
from nightdeck.games.cybersteel.campaign.common import at_leisure, free_id
from nightdeck.games.cybersteel.campaign.operation import lose_scene
from nightdeck.games.cybersteel.social.catalog import CIRCUMSTANCES, MARKS, CircumstanceId
from nightdeck.games.cybersteel.social.commitment import OnPetition, commit
from nightdeck.games.cybersteel.social.state import MOST_CIRCUMSTANCES, NoRoll, NpcMark, Petition
from nightdeck.games.cybersteel.state import Scene

MOST_PETITIONS = 12
NO_ROLL: dict[NoRoll, str] = {
    "no-clear-request": "The crew has yet to make a clear request.",
    "no-authority": "They have no authority to grant it. Ask somebody who has.",
    "impossible": "It cannot be done as things stand.",
    "agrees-anyway": "They would agree in any case.",
    "not-in-doubt": "Nothing said so far has put the answer in doubt.",
}


def put_forward(scene: Scene, petition: Petition) -> None:
    petitions = scene.social.petitions
    petitions[free_id(petition.npc, petitions)] = petition
    because = petition.because and f", because {petition.because}"
    want = petition.want or "something"
    tell(EVERYONE, lambda: f"The petition: we want {want} from {petition.npc}{because}.")
    if petition.stated:
        _tell_stakes(petition)


def _tell_stakes(petition: Petition) -> None:
    mark = f"Mark {petition.mark} ({MARKS[petition.mark].name})"
    where = petition.position.title() if petition.audience else "not yet giving an audience"
    tell(EVERYONE, lambda: f"{petition.npc}, {mark}, is {where}. {petition.stakes}".strip())


class StatePetition(Action[Scene]):
    want: Annotated[Line, Meta(title="I want")] = ""
    npc: Annotated[Name, Meta(title="from")] = "Somebody"
    because: Annotated[Line, Meta(title="because")] = ""

    for_bots: ClassVar[bool] = False
    goes_stale: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        room = len(state.social.petitions) < MOST_PETITIONS
        return [cls(who)] if room and at_leisure(state, who) else []

    def subject(self) -> str:
        return "social"

    def label(self, state: Scene) -> str:
        return "State the petition"

    async def perform(self, state: Scene) -> None:
        petition = Petition(npc=self.npc, want=self.want, because=self.because)
        petition.no_roll = None if self.want else "no-clear-request"
        put_forward(state, petition)


class StateStakes(OnPetition):
    stakes: Annotated[Line, Meta(title="What they want, fear or protect")] = ""
    mark: NpcMark = 1
    position: Annotated[Literal["listening", "considering"], Meta(title="They start")] = "listening"
    needs_status: Annotated[bool, Meta(title="It takes Status to get an audience")] = False
    no_roll: Annotated[NoRoll, Meta(title="No roll, because")] | None = None

    @classmethod
    def suits(cls, petition: Petition) -> bool:
        return not petition.stated

    def label(self, state: Scene) -> str:
        return "State the stakes"

    async def perform(self, state: Scene) -> None:
        petition = self.of(state)
        petition.stated, petition.stakes, petition.mark = True, self.stakes, self.mark
        petition.position, petition.audience = self.position, not self.needs_status
        petition.no_roll = reason = self.no_roll or petition.no_roll
        _tell_stakes(petition)
        if reason:
            tell(EVERYONE, lambda: f"There is no roll. {NO_ROLL[reason]}")
        if reason == "agrees-anyway":
            await commit(state, petition)


class AllowRolls(OnPetition):
    @classmethod
    def suits(cls, petition: Petition) -> bool:
        return petition.stated and petition.position != "committed" and bool(petition.no_roll)

    def label(self, state: Scene) -> str:
        return "That has changed: let them roll"

    async def perform(self, state: Scene) -> None:
        petition = self.of(state)
        petition.no_roll = None
        tell(EVERYONE, lambda: f"{petition.npc} can now be persuaded.")


class Weigh(Edit[Scene]):
    """Count a circumstance, or stop counting it."""

    petition: str
    circumstance: CircumstanceId = "touches-a-nerve"

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        petitions = state.social.petitions.items()
        return [cls(who, id) for id, each in petitions if each.position != "committed"]

    def subject(self) -> str:
        return f"social:{self.petition}"

    def label(self, state: Scene) -> str:
        return "Count a circumstance, or drop it"

    def objections(self, state: Scene) -> Iterator[str]:
        counted = state.social.petitions[self.petition].circumstances
        if self.circumstance not in counted and len(counted) >= MOST_CIRCUMSTANCES:
            yield "An exchange takes two modifiers at most. Drop one first."

    async def perform(self, state: Scene) -> None:
        petition, entry = state.social.petitions[self.petition], CIRCUMSTANCES[self.circumstance]
        others = [id for id in petition.circumstances if id != self.circumstance]
        adding = others == petition.circumstances
        petition.circumstances = list(dict.fromkeys(others + [self.circumstance] * adding))
        counts = f"counts {entry.points:+}%" if adding else "no longer counts"
        tell(EVERYONE, lambda: f"With {petition.npc}: {entry.name} {counts}.")


class Refuse(OnPetition):
    @classmethod
    def suits(cls, petition: Petition) -> bool:
        return petition.position != "committed"

    def label(self, state: Scene) -> str:
        return "End the talk with no agreement"

    async def perform(self, state: Scene) -> None:
        petition = state.social.petitions.pop(self.petition)
        tell(EVERYONE, lambda: f"{petition.npc} will not do it.")
        if state.goal.objectives.get(petition.objective) is False and not state.round:
            lose_scene(state)
