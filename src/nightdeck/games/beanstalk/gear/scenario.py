"""A character's gear, as a scenario file gives it."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from nightdeck.engine.schema import at
from nightdeck.engine.state import Count, Name, Record
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk.book import Own
from nightdeck.games.beanstalk.catalog import ComputerId, Credits, InterfaceId
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.gear.belongings import NO_ARMOR, WORN, lasting_wear, owned
from nightdeck.games.beanstalk.gear.catalog import ARMOR, WEAPONS, ArmorProfile, WeaponProfile
from nightdeck.games.beanstalk.gear.giving import (
    arm,
    armor_for,
    breaker_for,
    free_id,
    give,
    make,
    numbered,
    receive,
    wares,
)
from nightdeck.games.beanstalk.gear.state import (
    ARMOR_NUMBERS,
    WEAPON_NUMBERS,
    Armor,
    Carried,
    Deck,
    Item,
    Weapon,
    make_armor,
)
from nightdeck.games.beanstalk.listing import Few, once_each
from nightdeck.games.beanstalk.network.programs import capacity
from nightdeck.games.beanstalk.network.state import Breaker, Rig
from nightdeck.games.beanstalk.wear import Damage
from nightdeck.names import counted, find, slug


class RigEntry(Record):
    computer: ComputerId
    interface: InterfaceId | None = None
    icebreakers: Annotated[list[Name], Few] = []
    active: Name | None = None
    damaged: Annotated[dict[Name, Damage], Few] = {}
    overfull: bool = False
    """The GM has allowed it programs for which it has no room."""


class WeaponEntry(WeaponProfile, kw_only=True):
    planetary: bool = False


class ArmorEntry(ArmorProfile, kw_only=True):
    name: Name = "No armor"


class Equipment(Record, kw_only=True):
    weapons: Annotated[list[Name | WeaponEntry], Few] = []
    in_hand: Annotated[list[Name], Few] | None = None
    armor: Name | ArmorEntry | None = None
    spare_armor: Annotated[list[Name | ArmorEntry], Few] = []
    rig: RigEntry | None = None
    spare_rigs: Annotated[list[RigEntry], Few] = []
    gear: Annotated[dict[Name, Count], Few] = {}
    """Cyberdecks, grenades and other items, with how many of each."""
    stashed: Annotated[list[Name], Few] = []
    damaged: Annotated[dict[Name, Damage], Few] = {}
    credits: Credits = 0


def equip(character: Character, entry: Equipment, own: Own) -> None:
    for n, weapon in enumerate(entry.weapons):
        with at("weapons", n):
            carried = arm(character, weapon, own)
        carried.in_hand = entry.in_hand is None and n == 0
        carried.planetary = isinstance(weapon, WeaponEntry) and weapon.planetary
    if entry.armor:
        with at("armor"):
            character.armor = _armor(entry.armor, own)
    if entry.rig:
        with at("rig"):
            character.rig = _rig(character, entry.rig, own)
    for name, count in entry.gear.items():
        with at("gear", name):
            _stock(character, name, count, own)
    for n, spare in enumerate(entry.spare_armor):
        with at("spare_armor", n):
            receive(character, _armor(spare, own), put_on=False)
    for n, rig in enumerate(entry.spare_rigs):
        with at("spare_rigs", n):
            computer = _rig(character, rig, own)
            character.kit.spare_rigs[free_id(character, computer.name)] = computer
    for n, name in enumerate(entry.in_hand or ()):
        with at("in_hand", n):
            character.weapons[find("carried weapon", name, character.weapons)].in_hand = True
    _condition(character, entry)
    character.credits = entry.credits


def _armor(entry: str | ArmorEntry, own: Own) -> Armor:
    return armor_for(entry, own) if isinstance(entry, str) else make_armor(entry)


def _stock(character: Character, name: str, count: int, own: Own) -> None:
    """A second stack of toolkits is "toolkit-2". A grenade in `weapons` gets its count here."""
    id = slug(name)
    if (weapon := character.weapons.get(id)) and weapon.single_use:
        weapon.count = count
        return
    kind = name if id in wares(own) else re.sub(r"-\d+$", "", id)
    thing = make(kind, own, count)
    if isinstance(thing, Item):
        character.items[id] = thing
    elif isinstance(thing, Deck):
        character.decks[id] = thing
    elif count:
        give(character, kind, own, count)


def _condition(character: Character, entry: Equipment) -> None:
    if not (entry.stashed or entry.damaged):
        return
    things = owned(character)
    for n, name in enumerate(entry.stashed):
        with at("stashed", n):
            belonging = things[find("belonging", name, things)]
            thing = belonging.thing
            if not isinstance(thing, Carried) or belonging.in_the_body or belonging.id == WORN:
                raise BadInput(f"{belonging.name} is worn, fitted or in use, and cannot be stashed")
            thing.stashed = True
            if isinstance(thing, Weapon):
                thing.in_hand = False
    for name, steps in entry.damaged.items():
        with at("damaged", name):
            things[find("belonging", name, things)].wear = steps


def _rig(owner: Character, entry: RigEntry, own: Own) -> Rig:
    breakers = []
    with at("icebreakers"):
        for n, name in enumerate(entry.icebreakers):
            with at(n):
                breakers.append(breaker_for(name, own))
        once_each([breaker.id for breaker in breakers])
    rig = Rig(entry.computer, entry.interface, breakers={each.id: each for each in breakers})
    if not entry.overfull and (fault := next(_overfilling(owner, rig), None)):
        raise BadInput(fault)
    if entry.active:
        with at("active"):
            active = breaker_for(entry.active, own).id
        if active not in rig.breakers:
            raise BadInput(f"{active!r} is active, but is not among its icebreakers")
        rig.breakers[active].active = True
    for name, steps in entry.damaged.items():
        with at("damaged", name):
            rig.breakers[find("icebreaker", name, rig.breakers)].damage = steps
    return rig


def _overfilling(owner: Character, rig: Rig) -> Iterator[str]:
    room = capacity(owner, rig)
    if len(rig.breakers) > room.value:
        yield f"it has room for {counted(room.value, 'icebreaker')} ({room})"
    for breaker in rig.breakers.values():
        if rig.computer == "pad" and not breaker.profile.fits_pad:
            yield f"{breaker.name} is too large for a PAD; use a rig"


def as_written(character: Character) -> dict[str, Any]:
    """The keys of `Equipment` that would give what they have."""
    weapons, kit = character.weapons.values(), character.kit
    held = [weapon.name for weapon in weapons if weapon.in_hand]
    grenades = {slug(w.name): w.count for w in weapons if w.single_use and w.count != 1}
    items = {id: item.count for id, item in character.items.items()}
    things, ids = owned(character), _ids_on_reading(character)
    hardware = (each for each in things.values() if not isinstance(each.thing, Breaker))
    wear = {ids.get(each.id, each.id): lasting_wear(character, each) for each in hardware}
    stashed = (id for id, each in things.items() if each.stashed and id not in kit.spare_rigs)
    return {
        "weapons": [_weapon_entry(weapon) for weapon in weapons],
        "in_hand": None if held == [weapon.name for weapon in weapons][:1] else held,
        "armor": None if character.armor == NO_ARMOR else _armor_entry(character.armor),
        "spare_armor": [_armor_entry(armor) for armor in kit.spare_armor.values()],
        "rig": character.rig and _rig_entry(character, character.rig),
        "spare_rigs": [_rig_entry(character, rig) for rig in kit.spare_rigs.values()],
        "gear": dict.fromkeys(character.decks, 1) | items | grenades,
        "stashed": [ids.get(id, id) for id in stashed],
        "damaged": {id: steps for id, steps in wear.items() if steps},
        "credits": character.credits,
    }


def _ids_on_reading(character: Character) -> dict[str, str]:
    """A file lists weapons and spares by name, so their ids are made afresh from it."""
    ids = {id: slug(weapon.name) for id, weapon in character.weapons.items()}
    spares: dict[str, Armor | Rig] = {**character.kit.spare_armor, **character.kit.spare_rigs}
    taken = {ids.get(id, id) for id in owned(character) if id not in spares}
    for id, spare in spares.items():
        ids[id] = slug(numbered(spare.name, taken))
        taken.add(ids[id])
    return ids


def _weapon_entry(weapon: Weapon) -> str | WeaponEntry:
    """The entry that it was made from, unless it has been changed since."""
    numbers = {name: getattr(weapon, name) for name in ("name", *WEAPON_NUMBERS)}
    source = _source(weapon, WEAPONS, numbers | {"summary": weapon.note})
    if source and not weapon.planetary:
        return source
    return WeaponEntry(summary=weapon.note, planetary=weapon.planetary, **numbers)


def _armor_entry(armor: Armor) -> str | ArmorEntry:
    numbers = {name: getattr(armor, name) for name in ("name", *ARMOR_NUMBERS)}
    return _source(armor, ARMOR, numbers) or ArmorEntry(**numbers)


def _source(thing: Weapon | Armor, book: Mapping[str, Any], numbers: dict[str, Any]) -> str | None:
    for id, entry in ({thing.own.name: thing.own} if thing.own else book).items():
        if all(getattr(entry, name) == value for name, value in numbers.items()):
            return id
    return None


def _rig_entry(owner: Character, rig: Rig) -> RigEntry:
    active = next((id for id, breaker in rig.breakers.items() if breaker.active), None)
    damaged = {id: breaker.damage for id, breaker in rig.breakers.items() if breaker.damage}
    overfull = any(_overfilling(owner, rig))
    return RigEntry(rig.computer, rig.interface, list(rig.breakers), active, damaged, overfull)
