"""A character as a card, and as a sheet for the seat that plays them."""

from collections.abc import Iterator

from msgspec import Struct

from nightdeck.engine.state import GM
from nightdeck.games.aetherfall import clock, economy, machines, magic, sheet
from nightdeck.games.aetherfall.actions.attacks import weapons_of
from nightdeck.games.aetherfall.catalog import ATTITUDES, BANDS, RARITIES, SKILLS, STATS
from nightdeck.games.aetherfall.checks import PercentileCheck, stat_target
from nightdeck.games.aetherfall.state import COUNTS_A_MINUTE, Character, Device, Scene, Zone
from nightdeck.names import counted


class Meter(Struct):
    label: str
    value: int
    most: int


class Tag(Struct):
    name: str
    detail: str = ""
    serious: bool = False


class Card(Struct, kw_only=True):
    id: str
    name: str
    concept: str
    player: bool
    zone: str
    down: bool
    disposition: str
    secret: bool
    tags: list[Tag]
    meters: list[Meter] = []
    readings: dict[str, int] = {}
    """Each gun's Reliability and a caster's target, as the zone now has them."""


class Score(Struct):
    name: str
    stat: str
    value: int | None
    """A stat, or a skill's level unless its target is typed in."""
    target: int


class Gear(Struct, kw_only=True):
    name: str
    facts: list[str]
    reliability: int | None
    """As the zone now has it, or as it was made if the zone's number is hidden."""
    fault: str
    sustained: bool = False
    warnings: list[str] = []

    @property
    def fails(self) -> int:
        """The chance of a malfunction, in percent."""
        return 0 if self.reliability is None else max(0, min(100, 100 - self.reliability))


class SheetView(Struct, kw_only=True):
    stats: dict[str, Score]
    skills: dict[str, Score]
    weapons: dict[str, Gear]
    devices: dict[str, Gear]
    spells: list[str]
    path: str
    station: str
    notes: str


def _known_target(check: PercentileCheck, seat: str) -> int:
    return check.target - (check.veiled[1] if check.veiled and seat != GM else 0)


def _reliability(scene: Scene, zone: Zone, machine: machines.Machine, seat: str) -> int | None:
    check = machines.reliability_check(scene, zone, machine)
    return _known_target(check, seat) if check else None


def card(scene: Scene, character: Character, seat: str) -> Card:
    shown = Card(
        id=character.id,
        name=character.name,
        concept=character.concept,
        player=character.player,
        zone=character.zone,
        down=sheet.is_down(character),
        disposition="" if character.player else character.disposition,
        secret=character.secret,
        tags=list(_tags(scene, character)),
    )
    if character.player or seat == GM:
        shown.meters = [
            Meter(harm.title(), getattr(character, harm), sheet.capacity(character, harm))
            for harm in sheet.HARMS
        ]
        shown.tags += _private_tags(scene, character)
        shown.readings = dict(_readings(scene, character, seat))
    return shown


def _tags(scene: Scene, character: Character) -> Iterator[Tag]:
    if sheet.is_down(character):
        yield Tag("Down", "Out of action.", serious=True)
    if not character.player:
        attitude = ATTITUDES[character.disposition]
        yield Tag(attitude.name, f"{attitude.modifier:+}% to social checks.")
    for skill, by in character.swayed.items():
        yield Tag(SKILLS[skill].leaves or "Swayed", f"By {by}. {SKILLS[skill].summary}")
    if (vehicle := scene.vehicle(character.vehicle)).piloted:
        yield Tag(vehicle.name, vehicle.summary)


def _private_tags(scene: Scene, character: Character) -> Iterator[Tag]:
    for harm, penalty in sheet.injuries(character):
        if penalty:
            yield Tag(f"{harm} {penalty}%", "On every check.", serious=True)
    for weapon, fault in character.faults.items():
        yield Tag(f"{scene.weapon(weapon).name} {fault}", serious=True)
    for device in character.devices.values():
        if device.ran is not None:
            yield Tag(f"{device.name} on", device.function)
    for effect in character.wild_effects:
        yield Tag(magic.wild_effect_name(character, effect), "A wild effect.")


def _readings(scene: Scene, character: Character, seat: str) -> Iterator[tuple[str, int]]:
    if character.spells:
        yield "Casting", _known_target(magic.casting_check(scene, character), seat)
    for weapon in map(scene.weapon, character.weapons):
        if (now := _reliability(scene, scene.zones[character.zone], weapon, seat)) is not None:
            yield weapon.name, now


def sheet_view(scene: Scene, character: Character, seat: str) -> SheetView:
    hurt = sum(penalty for _, penalty in sheet.injuries(character))
    stats = {id: character.stats.get(id, 0) for id in STATS}
    return SheetView(
        stats={
            id: Score(STATS[id].name, id, n, stat_target(n)[1] + hurt) for id, n in stats.items()
        },
        skills={id: _skill(scene, character, id, seat) for id in (*SKILLS, *scene.own.skill)},
        weapons={id: _weapon(scene, character, id, seat) for id in weapons_of(character)},
        devices={id: _device(scene, character, it, seat) for id, it in character.devices.items()},
        spells=[scene.spell(id).name for id in character.spells],
        path=character.path,
        station=economy.station_name(economy.station(scene, character)),
        notes=character.notes if seat == GM else "",
    )


def _skill(scene: Scene, character: Character, id: str, seat: str) -> Score:
    casting = id == "casting"
    check = (
        magic.casting_check(scene, character)
        if casting
        else sheet.skill_check(scene, character, id)
    )
    level = None if id in character.targets else character.skills.get(id, 0)
    stat = sheet.stat_of(scene, character, id)
    return Score(scene.skill(id).name, stat, level, _known_target(check, seat))


def _weapon(scene: Scene, character: Character, id: str, seat: str) -> Gear:
    weapon = scene.weapon(id)
    facts = [f"Speed {weapon.speed}", f"reaches {BANDS[weapon.reach].name}"]
    return Gear(
        name=weapon.name,
        facts=[*facts, f"Galvanic {weapon.galvanic}"] if weapon.galvanic else facts,
        reliability=_reliability(scene, scene.zones[character.zone], weapon, seat),
        fault=character.faults.get(id, ""),
    )


def _device(scene: Scene, owner: Character, device: Device, seat: str) -> Gear:
    zone, minutes = clock.zone_of(scene, owner, device), (device.ran or 0) // COUNTS_A_MINUTE
    facts = [
        device.function,
        device.drawback and f"Drawback: {device.drawback}",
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
        facts=list(filter(None, facts)),
        reliability=_reliability(scene, zone, device, seat),
        fault=device.fault or "",
        sustained=device.sustained,
        warnings=machines.warnings(device) if seat == GM else [],
    )
