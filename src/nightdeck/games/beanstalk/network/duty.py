"""Putting an adversary on duty at a system, without opening the map editor."""

from collections.abc import Iterable
from typing import Self

from nightdeck.engine.edits import Edit
from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.games.beanstalk.state import Scene


class SetDuty(Edit[Scene]):
    """On duty or off it, for any adversary who has the Sysops skill."""

    character: str
    system: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [
            cls(who, id, system.id)
            for system in state.systems.values()
            for id, c in state.characters.items()
            if c.side == "opposition"
            and (id in system.sysops or (c.skills.get("sysops") and id not in system.runs))
        ]

    def subject(self) -> str:
        return self.character

    def label(self, state: Scene) -> str:
        name, system = state.characters[self.character].name, state.systems[self.system]
        change = f"Take {name} off" if self.character in system.sysops else f"Put {name} on"
        return f"{change} duty at {system.name}"

    async def perform(self, state: Scene) -> None:
        name, system = state.characters[self.character].name, state.systems[self.system]
        leaving = self.character in system.sysops
        if leaving:
            system.sysops.remove(self.character)
        else:
            system.sysops.append(self.character)
        tell(GM_ONLY, lambda: f"{name} is {'off' if leaving else 'on'} duty at {system.name}.")
