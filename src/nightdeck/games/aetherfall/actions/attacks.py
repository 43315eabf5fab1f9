"""Weapons: a gun's Reliability, the roll to hit, and damage that somebody types in."""

from collections.abc import Iterable, Iterator
from typing import Self

from nightdeck.games.aetherfall import machines, rolls, sheet, sight, zones
from nightdeck.games.aetherfall.actions.base import Timed, bands_between, targets
from nightdeck.games.aetherfall.catalog import BANDS
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.checks import PercentileCheck
from nightdeck.games.aetherfall.state import Scene
from nightdeck.games.aetherfall.track import places

UNARMED = "unarmed"


def weapons_of(character: Character) -> list[str]:
    return list(dict.fromkeys([*character.weapons, UNARMED]))


class Attack(Timed):
    target: str
    weapon: str

    @classmethod
    def aims(cls, scene: Scene, me: Character) -> Iterable[Self]:
        weapons = weapons_of(me)
        return [cls(me.id, target, weapon) for target in targets(scene, me) for weapon in weapons]

    def subject(self) -> str:
        return self.target

    def label(self, state: Scene) -> str:
        return f"{state.weapon(self.weapon).name} at {state.characters[self.target].name}"

    def speed(self, scene: Scene, me: Character) -> int:
        return scene.weapon(self.weapon).speed

    def hindrances(self, scene: Scene, me: Character) -> Iterator[str]:
        weapon, bands = scene.weapon(self.weapon), bands_between(scene, me.id, self.target)
        if self.weapon in me.faults:
            yield machines.out_of_order(weapon.name, me.faults[self.weapon])
        if bands > places.BAND_IDS.index(weapon.reach):
            reach, gap = BANDS[weapon.reach].name, places.band_name(bands)
            yield f"It reaches {reach}, and the gap is {gap}."

    def check(self, scene: Scene, me: Character) -> PercentileCheck:
        bands = min(places.DISTANT, bands_between(scene, me.id, self.target))
        band, skill = BANDS[places.BAND_IDS[bands]], scene.weapon(self.weapon).skill
        modifier = band.name, band.shot
        return sheet.skill_check(scene, me, skill, modifier, name="attack", about=self.label(scene))

    async def do(self, scene: Scene, me: Character) -> None:
        weapon, victim = scene.weapon(self.weapon), scene.characters[self.target]
        if not await self._fires(scene, me):
            return
        hit = (await rolls.make(scene, me, self.check(scene, me))).success
        verb = "hits" if hit else "misses"
        sight.tell_of(scene, me, lambda: f"{me.name} {verb} {victim.name} ({weapon.name}).")
        zones.shift(scene, scene.zones[me.zone], -weapon.galvanic)
        if hit:
            await rolls.strike(scene, me, victim, weapon.damage)

    async def _fires(self, scene: Scene, me: Character) -> bool:
        weapon = scene.weapon(self.weapon)
        if await machines.works(scene, me, weapon):
            return True
        fault = await machines.malfunction(
            scene, me, weapon.name, galvanic=weapon.galvanic > 0, unstable=weapon.unstable
        )
        if fault:
            me.faults[self.weapon] = fault
        return False


class ClearJam(Timed):
    thing: str
    """A weapon or a device."""

    @classmethod
    def aims(cls, scene: Scene, me: Character) -> Iterable[Self]:
        faults = {id: device.fault for id, device in me.devices.items()} | me.faults
        return [cls(me.id, id) for id, fault in faults.items() if fault == "jammed"]

    def _name(self, scene: Scene) -> str:
        me = scene.characters[self.who]
        return (
            scene.weapon(self.thing) if self.thing in me.faults else me.devices[self.thing]
        ).name

    def label(self, state: Scene) -> str:
        return f"Clear the {self._name(state)}"

    def speed(self, scene: Scene, me: Character) -> int:
        return scene.house.clearing_speed

    async def do(self, scene: Scene, me: Character) -> None:
        sight.tell_of(scene, me, lambda: f"{me.name} clears the {self._name(scene)}.")
        if not me.faults.pop(self.thing, None):
            me.devices[self.thing].fault = None
