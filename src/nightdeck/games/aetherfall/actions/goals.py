"""Setting a scene's goal at the table. Asking for a part again takes it out."""

from collections.abc import Iterable, Iterator
from typing import Self

from nightdeck.engine.edits import Edit
from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.games.aetherfall import upkeep
from nightdeck.games.aetherfall.state import Scene


class AimAtNpc(Edit[Scene]):
    npc: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id, each in state.characters.items() if not each.player]

    def subject(self) -> str:
        return self.npc

    def label(self, state: Scene) -> str:
        name = state.characters[self.npc].name
        if self.npc in state.goal.beat:
            return f"Drop the goal of beating {name}"
        return f"Make beating {name} a goal"

    def objections(self, state: Scene) -> Iterator[str]:
        if self.npc not in state.goal.beat and upkeep.is_beaten(state, self.npc) is not None:
            yield "That is settled already, so it could end the scene at once."

    async def perform(self, state: Scene) -> None:
        label, beat = self.label(state), state.goal.beat
        state.goal.beat = [id for id in beat if id != self.npc] + [self.npc] * (
            self.npc not in beat
        )
        tell(GM_ONLY, lambda: f"{label}.")


class AimAtZone(Edit[Scene]):
    zone: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in state.zones]

    def subject(self) -> str:
        return f"zone/{self.zone}"

    def label(self, state: Scene) -> str:
        name = state.zones[self.zone].name
        if self.zone == state.goal.reach:
            return f"Drop the goal of reaching {name}"
        return f"Make reaching {name} the goal"

    def objections(self, state: Scene) -> Iterator[str]:
        if self.zone != state.goal.reach and state.zones[self.zone].entered_on:
            yield "The party has been there, so it could end the scene at once."

    async def perform(self, state: Scene) -> None:
        label = self.label(state)
        state.goal.reach = "" if self.zone == state.goal.reach else self.zone
        tell(GM_ONLY, lambda: f"{label}.")
