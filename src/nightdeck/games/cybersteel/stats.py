"""Numbers that are worked out from a stat block."""

from nightdeck.games.cybersteel.catalog import ARCHETYPES, SIZES
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.state import Scene

LEVELS_PER_ECHELON = 3
HEAVIEST_WORN = 2
RECOVERY_SHARE = 3
METRES_PER_HEX = 1.524
_SPEED_KEPT = {"two-thirds": (2, 3), "half": (1, 2), "none": (0, 1)}
_SIZE_ORDER = list(SIZES)


def echelon(level: int) -> int:
    return (level - 1) // LEVELS_PER_ECHELON + 1


def armor_tier(scene: Scene, combatant: Combatant) -> int:
    if combatant.armor_tier:
        return combatant.armor_tier
    tier = echelon(combatant.level)
    worn = not combatant.is_machine and scene.switched("armor-source")
    return min(tier, HEAVIEST_WORN) if worn else tier


def in_hexes(scene: Scene, metres: int) -> int:
    """For the distances that the book gives only in metres."""
    return round(metres / METRES_PER_HEX) if scene.switched("metres-hexes") else metres


def speed(combatant: Combatant) -> int:
    """Flat cuts come before fractions (ruling speed-stacking)."""
    rules = [rule for _, rule in combatant.rules()]
    hexes = max(0, combatant.speed - sum([rule.slower for rule in rules]))
    for rule in rules:
        kept, of = _SPEED_KEPT.get(rule.speed, (1, 1))
        hexes = hexes * kept // of
    return hexes


def stability(combatant: Combatant) -> int:
    return 0 if combatant.has_injury("gyro-failure") else combatant.stability


def sizes_larger(one: Combatant, than: Combatant) -> int:
    return _SIZE_ORDER.index(one.size) - _SIZE_ORDER.index(than.size)


def recoveries(scene: Scene, combatant: Combatant) -> int:
    if not combatant.archetype:
        return 0
    archetype = ARCHETYPES[combatant.archetype]
    fewer = scene.switched("recoveries-count")
    printed = archetype.fewer_recoveries if fewer else archetype.recoveries
    return max(0, printed + combatant.attributes.power)


def recoveries_left(scene: Scene, combatant: Combatant) -> int:
    return max(0, recoveries(scene, combatant) - combatant.recoveries_spent)


def recovery_value(combatant: Combatant) -> int:
    return combatant.maximum // RECOVERY_SHARE
