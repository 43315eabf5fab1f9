"""The GM's device builder, and handing a device on."""

import typing
from collections.abc import Iterable, Iterator
from typing import Self, TypeVar

from msgspec import defstruct
from msgspec.structs import fields

from nightdeck.engine.edits import Edit
from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.state import part_of
from nightdeck.games.aetherfall import cast, machines, ranges, sight
from nightdeck.games.aetherfall.characters import Design
from nightdeck.games.aetherfall.sight import sees_sheet, tell_of
from nightdeck.games.aetherfall.state import Scene

A = TypeVar("A", bound=type)
_STARTS_AS = Design(name="New device", drawback="It is loud.")


def _with_a_design(action: A) -> A:
    """The same action, with each field of a `Design` for the GM to fill in."""
    inputs = [(each.name, each.type, getattr(_STARTS_AS, each.name)) for each in fields(Design)]
    return typing.cast(A, defstruct(action.__name__, inputs, bases=(action,), module=__name__))


@_with_a_design
class BuildDevice(Edit[Scene]):
    owner: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in state.characters]

    def subject(self) -> str:
        return self.owner

    def label(self, state: Scene) -> str:
        return f"Build a device for {state.characters[self.owner].name}"

    def _design(self) -> Design:
        return Design(**part_of(self, Design))

    def objections(self, state: Scene) -> Iterator[str]:
        return ranges.of_design(self._design())

    async def perform(self, state: Scene) -> None:
        owner, design = state.characters[self.owner], self._design()
        cast.add_device(owner, design)
        tell(sees_sheet(owner), lambda: f"{owner.name} has the {design.name}.")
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
        tell(sees_sheet(owner), lambda: f"{owner.name} no longer has the {device.name}.")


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
        if device.set_up_in and device.set_up_in not in sight.known(state):
            device.put_away()
        tell_of(state, taker, lambda: f"{taker.name} has the {device.name}.")
