"""Numbers that are worked out from a stat block."""

from nightdeck.engine.sums import Sum, added_up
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


def maximum_sum(combatant: Combatant) -> Sum:
    terms = [("printed", combatant.durability or 1)]
    if combatant.archetype and not combatant.durability:
        archetype, level = ARCHETYPES[combatant.archetype], combatant.level
        terms = [(archetype.name, archetype.ruh)]
        terms.append((f"for Level {level}", archetype.growth * (level - 1)))
    terms += [(effect.name, -effect.rule.frailer) for effect in combatant.effects]
    terms.append(("to leave 1", max(0, 1 - added_up(terms))))
    return Sum.of(terms, combatant.overrides.get("maximum"))


def armor_tier(scene: Scene, combatant: Combatant) -> int:
    return combatant.overrides.get("armor-tier") or _usual_armor(scene, combatant)


def armor_sum(scene: Scene, combatant: Combatant) -> Sum:
    tier = _usual_armor(scene, combatant)
    terms = [("printed", tier)]
    if not combatant.armor_tier:
        by_level = echelon(combatant.level)
        terms = [(f"for the echelon of Level {combatant.level}", by_level)]
        terms.append(("as it is worn", tier - by_level))
    return Sum.of(terms, combatant.overrides.get("armor-tier"))


def _usual_armor(scene: Scene, combatant: Combatant) -> int:
    if combatant.armor_tier:
        return combatant.armor_tier
    tier = echelon(combatant.level)
    worn = not combatant.is_machine and scene.switched("armor-source")
    return min(tier, HEAVIEST_WORN) if worn else tier


def weapon_tier(scene: Scene, combatant: Combatant) -> int:
    """For a weapon that prints none. A machine's keeps step with its armor."""
    return armor_tier(scene, combatant) if combatant.is_machine else echelon(combatant.level)


def level_added(scene: Scene, combatant: Combatant) -> int:
    """To the damage that it deals."""
    return (combatant if scene.switched("machine-level") else scene.pool_of(combatant)).level


def in_hexes(scene: Scene, metres: int) -> int:
    """For the distances that the book gives only in metres."""
    return round(metres / METRES_PER_HEX) if scene.switched("metres-hexes") else metres


def speed(combatant: Combatant) -> int:
    usual = not (combatant.overrides or combatant.rules())
    return combatant.speed if usual else speed_sum(combatant).value


def speed_sum(combatant: Combatant) -> Sum:
    """Flat cuts come before fractions (ruling speed-stacking)."""
    rules = combatant.rules()
    terms = [("printed", combatant.speed), *[(source, -rule.slower) for source, rule in rules]]
    for source, rule in rules:
        if rule.speed != "full":
            hexes, (kept, of) = max(0, added_up(terms)), _SPEED_KEPT[rule.speed]
            terms.append((source, hexes * kept // of - hexes))
    return Sum.of(terms, combatant.overrides.get("speed"))


def stability(combatant: Combatant) -> Sum:
    lost = combatant.stability * combatant.has_injury("gyro-failure")
    terms = [("printed", combatant.stability), ("Gyro failure", -lost)]
    return Sum.of(terms, combatant.overrides.get("stability"))


def sizes_larger(one: Combatant, than: Combatant) -> int:
    return _SIZE_ORDER.index(one.size) - _SIZE_ORDER.index(than.size)


def recoveries(scene: Scene, combatant: Combatant) -> Sum:
    terms = []
    if combatant.archetype:
        archetype = ARCHETYPES[combatant.archetype]
        fewer = scene.switched("recoveries-count")
        printed = archetype.fewer_recoveries if fewer else archetype.recoveries
        terms = [(archetype.name, printed), ("Power", combatant.attributes.power)]
    return Sum.of(terms, combatant.overrides.get("recoveries"))


def recoveries_left(scene: Scene, combatant: Combatant) -> int:
    return max(0, recoveries(scene, combatant).value - combatant.recoveries_spent)


def recovery_value(combatant: Combatant) -> Sum:
    third = f"as a third of {combatant.maximum}", combatant.maximum // RECOVERY_SHARE
    return Sum.of([third], combatant.overrides.get("recovery-value"))
