"""Parry and Toughness as Foundry's SWADE system works them out when an actor lets it."""

from nightdeck.content.importing.values import Table, dig, number_at
from nightdeck.games.cyberspace.importers.foundry_effects import Effects
from nightdeck.games.cyberspace.importers.profile import Rating
from nightdeck.games.cyberspace.sheet import BASE_DEFENCE

STORED, CARRIED, OFF_HAND, EQUIPPED = 0, 1, 2, 3
PARRY, TOUGHNESS, ARMOUR = "stats.parry.value", "stats.toughness.value", "stats.toughness.armor"
Gear = dict[str, list[Table]]
"""The numbers of an actor's items, by type."""


def _status(item: Table) -> int:
    status = number_at(item, "equipStatus")
    return EQUIPPED * bool(item.get("equipped")) if status is None else status


def _total(items: list[Table], key: str, least_status: int) -> int:
    return sum(number_at(item, key) or 0 for item in items if _status(item) >= least_status)


def parry(fighting: Rating, gear: Gear, effects: Effects) -> int:
    sides, modifier = fighting
    weapons = gear.get("weapon", [])
    total = BASE_DEFENCE + sides // 2 + (modifier // 2 if sides >= 12 else 0)
    total += _total(gear.get("shield", []) + weapons, "parry", EQUIPPED)
    total += _total(weapons, "trademark", OFF_HAND)
    return effects.applied(total, PARRY)


def _worn(gear: Gear) -> list[Table]:
    on_torso = (item for item in gear.get("armor", []) if dig(item, "locations.torso"))
    return [item for item in on_torso if _status(item) > CARRIED]


def armour(gear: Gear, effects: Effects) -> int:
    """The best layer, half of the next, and all that is natural."""
    natural = [item for item in _worn(gear) if item.get("isNaturalArmor")]
    layers = (
        number_at(item, "armor") or 0 for item in _worn(gear) if not item.get("isNaturalArmor")
    )
    best, second, *_ = *sorted(layers, reverse=True), 0, 0
    return effects.applied(best + second // 2 + _total(natural, "armor", OFF_HAND), ARMOUR)


def toughness(vigor: Rating, size: int, gear: Gear, effects: Effects) -> int:
    total = BASE_DEFENCE + vigor.sides // 2 + max(0, vigor.modifier) // 2
    total += effects.applied(size, "stats.size") + _total(_worn(gear), "toughness", OFF_HAND)
    return effects.applied(total, TOUGHNESS) + armour(gear, effects)
