"""A character's gear, as a scenario file gives it."""

from typing import Annotated, Any

from nightdeck.engine.schema import at
from nightdeck.engine.state import Count, Name, Record
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk.catalog import ComputerId, Credits, InterfaceId, Rating
from nightdeck.games.beanstalk.entries import Own
from nightdeck.games.beanstalk.gear.catalog import ARMOR, WEAPONS, WeaponProfile
from nightdeck.games.beanstalk.gear.giving import arm, armor_for, breaker_for, give
from nightdeck.games.beanstalk.gear.state import Armor, Weapon
from nightdeck.games.beanstalk.listing import Few, once_each
from nightdeck.games.beanstalk.network.programs import capacity
from nightdeck.games.beanstalk.network.state import Rig
from nightdeck.games.beanstalk.state import Character
from nightdeck.names import counted, find


class RigEntry(Record):
    computer: ComputerId
    interface: InterfaceId | None = None
    icebreakers: Annotated[list[Name], Few] = []
    active: Name | None = None


class ArmorEntry(Record):
    name: Name = "No armor"
    soak: Rating = 0
    defense: Rating = 0


class Equipment(Record, kw_only=True):
    weapons: Annotated[list[Name | WeaponProfile], Few] = []
    in_hand: Annotated[list[Name], Few] | None = None
    armor: Name | ArmorEntry | None = None
    rig: RigEntry | None = None
    gear: Annotated[dict[Name, Count], Few] = {}
    """Cyberdecks and other items, with how many of each."""
    credits: Credits = 0


def equip(character: Character, entry: Equipment, own: Own) -> None:
    for n, weapon in enumerate(entry.weapons):
        with at("weapons", n):
            arm(character, weapon, own).in_hand = entry.in_hand is None and n == 0
    for n, name in enumerate(entry.in_hand or ()):
        with at("in_hand", n):
            character.weapons[find("carried weapon", name, character.weapons)].in_hand = True
    with at("armor"):
        if isinstance(entry.armor, str):
            character.armor = armor_for(entry.armor, own)
        elif entry.armor:
            character.armor = Armor(entry.armor.name, entry.armor.soak, entry.armor.defense)
    if entry.rig:
        with at("rig"):
            character.rig = _rig(character, entry.rig, own)
    for name, count in entry.gear.items():
        with at("gear", name):
            give(character, name, own, count)
    character.credits = entry.credits


def _rig(owner: Character, entry: RigEntry, own: Own) -> Rig:
    breakers = []
    with at("icebreakers"):
        for n, name in enumerate(entry.icebreakers):
            with at(n):
                breakers.append(breaker_for(name, own))
        once_each([breaker.id for breaker in breakers])
    rig = Rig(entry.computer, entry.interface, breakers={each.id: each for each in breakers})
    room = capacity(owner, rig)
    if len(breakers) > room.value:
        raise BadInput(f"it has room for {counted(room.value, 'icebreaker')} ({room})")
    for breaker in breakers:
        if entry.computer == "pad" and not breaker.profile.fits_pad:
            raise BadInput(f"{breaker.name} is too large for a PAD; use a rig")
    if entry.active:
        with at("active"):
            active = breaker_for(entry.active, own).id
        if active not in rig.breakers:
            raise BadInput(f"{active!r} is active, but is not among its icebreakers")
        rig.breakers[active].active = True
    return rig


def as_written(character: Character) -> dict[str, Any]:
    """The keys of `Equipment` that would give what they have."""
    weapons = character.weapons.values()
    held = [weapon.name for weapon in weapons if weapon.in_hand]
    items = {id: item.count for id, item in character.items.items()}
    return {
        "weapons": [_weapon(weapon) for weapon in weapons],
        "in_hand": None if held == [weapon.name for weapon in weapons][:1] else held,
        "armor": _armor(character.armor),
        "rig": character.rig and _rig_entry(character.rig),
        "gear": dict.fromkeys(character.decks, 1) | items,
        "credits": character.credits,
    }


def _weapon(weapon: Weapon) -> str | WeaponProfile:
    """The entry that it was made from, unless it has been changed since."""
    numbers = "name", "skill", "damage", "crit", "range", "qualities"
    return _source(weapon, WEAPONS, numbers) or WeaponProfile(
        **{name: getattr(weapon, name) for name in numbers}
    )


def _armor(armor: Armor) -> str | ArmorEntry | None:
    if armor == Armor():
        return None
    spelled_out = ArmorEntry(armor.name, armor.soak, armor.defense)
    return _source(armor, ARMOR, ("name", "soak", "defense")) or spelled_out


def _source(thing: Weapon | Armor, book: dict[str, Any], numbers: tuple[str, ...]) -> str | None:
    for id, entry in ({thing.own.name: thing.own} if thing.own else book).items():
        if all(getattr(entry, name) == getattr(thing, name) for name in numbers):
            return id
    return None


def _rig_entry(rig: Rig) -> RigEntry:
    active = next((id for id, breaker in rig.breakers.items() if breaker.active), None)
    return RigEntry(rig.computer, rig.interface, list(rig.breakers), active)
