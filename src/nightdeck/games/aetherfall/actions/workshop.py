"""The GM's device builder, and handing a device on."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from msgspec import Meta

from nightdeck.engine.edits import Edit
from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.state import Count, Line, Name
from nightdeck.games.aetherfall import cast, machines, ranges, zones
from nightdeck.games.aetherfall.catalog import AnalogId, RarityId, Rating, Reliability, Speed
from nightdeck.games.aetherfall.characters import Design, Minutes
from nightdeck.games.aetherfall.rolls import tell_of
from nightdeck.games.aetherfall.state import Scene


class BuildDevice(Edit[Scene]):
    """The book's five steps, how the device is used, and the balance test."""

    owner: str
    name: Name = "New device"
    function: Annotated[Line, Meta(title="1. The one thing that it does")] = ""
    mimics: Annotated[Line, Meta(title="2. The spell that it mimics")] = ""
    analog: Annotated[AnalogId, Meta(title="3. Its tier, for a Galvanic rating of 0 to 3")] = "weak"
    rating: Annotated[Rating | None, Meta(title="Or a rating of your own")] = None
    reliability: Annotated[
        Reliability, Meta(title="4. Reliability: 50 fragile, 65 field-ready, 80 robust")
    ] = 65
    drawback: Annotated[Line, Meta(title="5. Its drawback")] = "It is loud."
    setup: Annotated[Minutes, Meta(title="Minutes to set up")] = 0
    charges: Annotated[Count | None, Meta(title="Charges, if it runs out")] = None
    sustained: Annotated[bool, Meta(title="It keeps running, and pulses")] = False
    minutes: Annotated[Minutes, Meta(title="Minutes that it runs, or 0 for no limit")] = 0
    combat_pulse: Annotated[Speed | None, Meta(title="Counts between pulses in a fight")] = None
    contains: Annotated[bool, Meta(title="It is a containment field")] = False
    rarity: RarityId = "common"
    faction: Annotated[Line, Meta(title="The faction that made it")] = ""
    replaces_ability: Annotated[bool, Meta(title="Would it make an ability pointless?")] = False
    too_cheap: Annotated[bool, Meta(title="Would it cost too little to use?")] = False
    too_clean: Annotated[bool, Meta(title="Would it leave no new problem behind?")] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in state.characters]

    def subject(self) -> str:
        return self.owner

    def label(self, state: Scene) -> str:
        return f"Build a device for {state.characters[self.owner].name}"

    def _design(self) -> Design:
        given = (name for name in self.__struct_fields__ if name in Design.__struct_fields__)
        return Design(**{name: getattr(self, name) for name in given})

    def objections(self, state: Scene) -> Iterator[str]:
        return ranges.of_design(self._design())

    async def perform(self, state: Scene) -> None:
        owner, design = state.characters[self.owner], self._design()
        cast.add_device(owner, design)
        tell_of(owner, lambda: f"{owner.name} has the {design.name}.")
        for warning in machines.warnings(design):
            tell(GM_ONLY, lambda: f"Balance test, {design.name}: {warning}")


class DiscardDevice(Edit[Scene]):
    owner: str
    device: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id, device) for id, c in state.characters.items() for device in c.devices]

    def subject(self) -> str:
        return f"{self.owner}/{self.device}"

    def label(self, state: Scene) -> str:
        return "Take it out of the game"

    async def perform(self, state: Scene) -> None:
        owner = state.characters[self.owner]
        device = owner.devices.pop(self.device)
        tell_of(owner, lambda: f"{owner.name} no longer has the {device.name}.")


class HandOver(Edit[Scene]):
    owner: str
    device: str
    to: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        for each in DiscardDevice.options(state, who):
            takers = (c for c in state.party() if each.device not in c.devices)
            yield from (cls(who, each.owner, each.device, taker.id) for taker in takers)

    def subject(self) -> str:
        return f"{self.owner}/{self.device}"

    def label(self, state: Scene) -> str:
        return f"Hand it to {state.characters[self.to].name}"

    async def perform(self, state: Scene) -> None:
        taker = state.characters[self.to]
        device = taker.devices[self.device] = state.characters[self.owner].devices.pop(self.device)
        if device.set_up_in and device.set_up_in not in zones.known(state):
            device.put_away()
        tell_of(taker, lambda: f"{taker.name} has the {device.name}.")
