"""Devices in use: setting one up, and switching it on and off."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.games.aetherfall import clock, machines, zones
from nightdeck.games.aetherfall.actions.base import Deed, Timed
from nightdeck.games.aetherfall.characters import Character, Device
from nightdeck.games.aetherfall.checks import PercentileCheck
from nightdeck.games.aetherfall.sight import tell_of
from nightdeck.games.aetherfall.state import Scene, Track
from nightdeck.names import counted


class _WithDevice(Deed):
    device: str

    @classmethod
    def aims(cls, scene: Scene, me: Character) -> Iterable[Self]:
        return [cls(me.id, id) for id, device in me.devices.items() if cls.applies(me, device)]

    @staticmethod
    def applies(me: Character, device: Device) -> bool:
        raise NotImplementedError

    def _device(self, scene: Scene) -> Device:
        return scene.characters[self.who].devices[self.device]

    def hindrances(self, scene: Scene, me: Character) -> Iterator[str]:
        device = self._device(scene)
        if (zone := clock.zone_of(scene, me, device)).id != me.zone:
            yield f"The {device.name} stands in {zone.name}. Go there first."


class SetUp(_WithDevice):
    @staticmethod
    def applies(me: Character, device: Device) -> bool:
        return device.setup > 0 and not device.set_up_in

    def label(self, state: Scene) -> str:
        return f"Set up the {self._device(state).name}"

    def cost(self, state: Scene) -> str:
        return counted(self._device(state).setup, "minute")

    def from_the_sidelines(self, scene: Scene, track: Track, me: Character) -> Iterator[str]:
        yield "That takes minutes, and time goes by counts until the chase or the fight is over."

    async def do(self, scene: Scene, me: Character) -> None:
        device = self._device(scene)
        device.set_up_in = me.zone
        tell_of(scene, me, lambda: f"{me.name} sets up the {device.name}, in {self.cost(scene)}.")
        clock.wait(scene, device.setup)


class PackUp(_WithDevice):
    for_bots: ClassVar[bool] = False

    @staticmethod
    def applies(me: Character, device: Device) -> bool:
        return bool(device.set_up_in) and device.ran is None

    def label(self, state: Scene) -> str:
        return f"Pack up the {self._device(state).name}"

    async def do(self, scene: Scene, me: Character) -> None:
        self._device(scene).set_up_in = ""
        tell_of(scene, me, lambda: f"{me.name} packs up the {self._device(scene).name}.")


class Activate(_WithDevice, Timed):
    @staticmethod
    def applies(me: Character, device: Device) -> bool:
        return device.ran is None

    def label(self, state: Scene) -> str:
        return f"Activate the {self._device(state).name}"

    def speed(self, scene: Scene, me: Character) -> int:
        return scene.house.device_speed

    def hindrances(self, scene: Scene, me: Character) -> Iterator[str]:
        device = self._device(scene)
        if device.fault:
            yield machines.out_of_order(device.name, device.fault)
        if device.charges == 0:
            yield f"The {device.name} has no charge left. The GM can give it more."
        if SetUp.applies(me, device):
            yield f"Set up the {device.name} first, which takes {counted(device.setup, 'minute')}."
        yield from super().hindrances(scene, me)

    def check(self, scene: Scene, me: Character) -> PercentileCheck | None:
        return machines.reliability_check(scene, scene.zones[me.zone], self._device(scene))

    async def do(self, scene: Scene, me: Character) -> None:
        device = self._device(scene)
        if not await machines.works(scene, me, device, chosen=True):
            galvanic = device.galvanic > 0
            device.fault = await machines.malfunction(scene, me, device.name, galvanic=galvanic)
            return
        if device.charges:
            device.charges -= 1
        if device.sustained:
            device.ran = device.pulsed_at = 0
        tell_of(scene, me, lambda: f"{me.name}'s {device.name} works. {device.function}".strip())
        zones.shift(scene, clock.zone_of(scene, me, device), -device.galvanic)


class SwitchOff(_WithDevice):
    on_track: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False

    @staticmethod
    def applies(me: Character, device: Device) -> bool:
        return device.ran is not None

    def label(self, state: Scene) -> str:
        return f"Switch off the {self._device(state).name}"

    async def do(self, scene: Scene, me: Character) -> None:
        self._device(scene).ran = None
        tell_of(scene, me, lambda: f"{me.name} switches off the {self._device(scene).name}.")
