"""What the GM hands out, takes back or breaks, with no rule in the way."""

from typing import ClassVar

from nightdeck.engine.edits import Edit
from nightdeck.engine.events import tell
from nightdeck.engine.state import Line
from nightdeck.games.beanstalk.gear.belongings import owned
from nightdeck.games.beanstalk.gear.giving import belongings, give, take_away
from nightdeck.games.beanstalk.state import Character, Scene
from nightdeck.names import find


class _GearEdit(Edit[Scene]):
    character: Line = ""
    item: Line = ""

    needs_input: ClassVar[bool] = True

    def _owner(self, scene: Scene) -> Character:
        return scene.characters[find("character", self.character, scene.characters)]


class Give(_GearEdit):
    def label(self, state: Scene) -> str:
        return f"Give gear to {self._owner(state).name}"

    async def perform(self, state: Scene) -> None:
        owner = self._owner(state)
        id = give(owner, self.item, state.own)
        tell(owner.insiders, lambda: f"{owner.name} now has: {belongings(owner)[id]}.")


class TakeAway(_GearEdit):
    def label(self, state: Scene) -> str:
        return f"Take gear from {self._owner(state).name}"

    async def perform(self, state: Scene) -> None:
        owner = self._owner(state)
        taken = take_away(owner, find("item", self.item, owned(owner)))
        tell(owner.insiders, lambda: f"{owner.name} no longer has: {taken.name}.")
