"""A character's sheet, for the seat that plays them. It is worked out only as far as it is read."""

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.state import GM
from nightdeck.engine.sums import Sum, added_up
from nightdeck.games.aetherfall import clock, machines, magic, sheet
from nightdeck.games.aetherfall.actions.attacks import weapons_of
from nightdeck.games.aetherfall.catalog import BANDS, RARITIES, SKILLS, STATS
from nightdeck.games.aetherfall.characters import Character, Device
from nightdeck.games.aetherfall.checks import PercentileCheck, stat_target
from nightdeck.games.aetherfall.state import COUNTS_A_MINUTE, Scene, Zone
from nightdeck.names import counted


class Score(Struct):
    name: str
    stat: str
    value: int | None
    """A stat, or a skill's level unless its target is typed in."""
    target: int


class Number(Struct):
    """One that is worked out, and that the GM can type over at `path`, within the character."""

    id: str
    name: str
    value: int
    working: str
    overridden: bool
    path: str

    @classmethod
    def of(cls, id: str, name: str, value: int, total: Sum, field: str) -> "Number":
        return cls(id, name, value, str(total), total.override is not None, f"{field}.{id}")


class Gear(Struct, kw_only=True):
    name: str
    facts: list[str]
    reliability: int | None
    """As the zone now has it, or as it was made if the zone's number is hidden."""
    fault: str
    about: list[str] = []
    sustained: bool = False
    warnings: list[str] = []
    show_odds: bool

    @property
    def fails(self) -> int | None:
        """The chance of a malfunction, in percent, if the seat is shown odds."""
        if self.reliability is None or not self.show_odds:
            return None
        return max(0, min(100, 100 - self.reliability))


class SheetView(Lazy):
    path: str
    notes: str

    def __init__(self, scene: Scene, character: Character, seat: str) -> None:
        self._scene, self._character, self._seat = scene, character, seat
        self.path = character.path
        self.notes = character.notes if seat == GM else ""

    def target(self, skill: str) -> int:
        scene, me = self._scene, self._character
        casting = skill == "casting"
        check = magic.casting_check(scene, me) if casting else sheet.skill_check(scene, me, skill)
        return known_target(check, self._seat)

    @part
    def stats(self) -> dict[str, Score]:
        hurt = added_up(sheet.injuries(self._character))
        scores = ((id, self._character.stats.get(id, 0)) for id in STATS)
        return {id: Score(STATS[id].name, id, n, stat_target(n)[1] + hurt) for id, n in scores}

    @part
    def skills(self) -> dict[str, Score]:
        scene, me = self._scene, self._character
        return {
            id: Score(
                scene.skill(id).name,
                sheet.stat_of(scene, me, id),
                None if id in me.targets else me.skills.get(id, 0),
                self.target(id),
            )
            for id in (*SKILLS, *scene.own.skill)
        }

    @part
    def numbers(self) -> list[Number]:
        """The size of each kind of tier, and each trained skill's target before any modifier."""
        scene, me = self._scene, self._character
        numbers = []
        for harm in sheet.HARMS:
            size, total = sheet.tier_size(me, harm), sheet.tier_sum(me, harm)
            numbers.append(Number.of(harm, f"A tier of {harm}", size, total, "overrides"))
        for id in me.skills | me.targets:
            target, total = sheet.base(scene, me, id)[1], sheet.base_sum(scene, me, id)
            numbers.append(Number.of(id, scene.skill(id).name, target, total, "targets"))
        return numbers

    @part
    def thresholds(self) -> dict[str, dict[int, int]]:
        return {harm: sheet.thresholds(self._character, harm) for harm in sheet.HARMS}

    @part
    def spells(self) -> list[str]:
        return [self._scene.spell(id).name for id in self._character.spells]

    @part
    def weapons(self) -> dict[str, Gear]:
        me = self._character
        return {id: _weapon(self._scene, me, id, self._seat) for id in weapons_of(me)}

    @part
    def devices(self) -> dict[str, Gear]:
        me = self._character
        return {id: _device(self._scene, me, it, self._seat) for id, it in me.devices.items()}


def known_target(check: PercentileCheck, seat: str) -> int:
    return check.target - (check.veiled[1] if check.veiled and seat != GM else 0)


def reliability(scene: Scene, zone: Zone, machine: machines.Machine, seat: str) -> int | None:
    check = machines.reliability_check(scene, zone, machine)
    return known_target(check, seat) if check else None


def _weapon(scene: Scene, character: Character, id: str, seat: str) -> Gear:
    weapon = scene.weapon(id)
    facts = [f"Speed {weapon.speed}", f"reaches {BANDS[weapon.reach].name}"]
    return Gear(
        name=weapon.name,
        facts=[*facts, f"Galvanic {weapon.galvanic}"] if weapon.galvanic else facts,
        reliability=reliability(scene, scene.zones[character.zone], weapon, seat),
        fault=character.faults.get(id, ""),
        show_odds=scene.show_odds or seat == GM,
    )


def _device(scene: Scene, owner: Character, device: Device, seat: str) -> Gear:
    zone, minutes = clock.zone_of(scene, owner, device), (device.ran or 0) // COUNTS_A_MINUTE
    facts = [
        device.mimics and f"Mimics {device.mimics}",
        f"Galvanic {device.galvanic}{' a minute' * device.sustained}",
        machines.class_of(device),
        ", of ".join(filter(None, [RARITIES[device.rarity].name, device.faction])),
        "" if device.charges is None else counted(device.charges, "charge"),
        f"Runs for {counted(device.minutes, 'minute')}" if device.minutes else "",
        device.set_up_in and f"Set up in {zone.name}",
        "" if device.ran is None else f"On for {counted(minutes, 'minute')}",
    ]
    return Gear(
        name=device.name,
        about=list(filter(None, [device.function, device.drawback and f"But: {device.drawback}"])),
        facts=list(filter(None, facts)),
        reliability=reliability(scene, zone, device, seat),
        fault=device.fault or "",
        sustained=device.sustained,
        show_odds=scene.show_odds or seat == GM,
        warnings=machines.warnings(device) if seat == GM else [],
    )
