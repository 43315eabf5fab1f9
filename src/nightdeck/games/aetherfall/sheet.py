"""What follows from a character's numbers: targets, and the toll of wounds and exhaustion."""

from nightdeck.engine.sums import Sum, Term, added_up
from nightdeck.games.aetherfall import checks
from nightdeck.games.aetherfall.catalog import STATS
from nightdeck.games.aetherfall.characters import Character, Harm
from nightdeck.games.aetherfall.checks import PercentileCheck
from nightdeck.games.aetherfall.state import Scene

TIER_PENALTIES = (0, -10, -25, -50)
TIER_SIZE = 7
WILD_BONUS = 10
HARMS: dict[Harm, str] = {"wounds": "br", "exhaustion": "pw"}
"""Each with the stat that makes its tiers larger."""


def tier_size(character: Character, harm: Harm) -> int:
    return character.overrides.get(harm) or max(1, added_up(_tier_terms(character, harm)))


def _tier_terms(character: Character, harm: Harm) -> list[Term]:
    if character.tier_size:
        return [("typed in", character.tier_size)]
    stat = HARMS[harm]
    return [("base", TIER_SIZE), (STATS[stat].name, character.stats.get(stat, 0))]


def tier_sum(character: Character, harm: Harm) -> Sum:
    return Sum.of(_tier_terms(character, harm), character.overrides.get(harm))


def capacity(character: Character, harm: Harm) -> int:
    return len(TIER_PENALTIES) * tier_size(character, harm)


def penalty(character: Character, harm: Harm) -> int:
    """A tier's penalty begins with the first point that the tier before it cannot hold."""
    taken: int = getattr(character, harm)
    tier = (taken - 1) // tier_size(character, harm) if taken else 0
    return TIER_PENALTIES[min(tier, len(TIER_PENALTIES) - 1)]


def thresholds(character: Character, harm: Harm) -> dict[int, int]:
    """The point at which each penalty begins."""
    size = tier_size(character, harm)
    return {tier * size + 1: points for tier, points in enumerate(TIER_PENALTIES) if points}


def injuries(character: Character) -> list[Term]:
    return [(harm.title(), penalty(character, harm)) for harm in HARMS if getattr(character, harm)]


def is_down(character: Character) -> bool:
    """Ruling down."""
    wounds, exhaustion = character.wounds, character.exhaustion
    return (wounds > 0 and wounds >= capacity(character, "wounds")) or (
        exhaustion > 0 and exhaustion >= capacity(character, "exhaustion")
    )


def stat_of(scene: Scene, character: Character, skill: str) -> str:
    return character.skill_stats.get(skill) or scene.skill(skill).stat


def has_number(character: Character, skill: str) -> bool:
    return skill in character.targets or skill in character.skills


def base(scene: Scene, character: Character, skill: str) -> Term:
    if skill in character.targets:
        return "Target", character.targets[skill]
    source, target = checks.skill_target(*_stat_and_level(scene, character, skill))
    if wild := _wild_bonus(character, skill):
        return f"{source}, wild {wild:+}", target + wild
    return source, target


def base_sum(scene: Scene, character: Character, skill: str) -> Sum:
    """The same as `base`, with its working."""
    terms = checks.skill_terms(*_stat_and_level(scene, character, skill))
    return Sum.of([*terms, ("wild", _wild_bonus(character, skill))], character.targets.get(skill))


def _stat_and_level(scene: Scene, character: Character, skill: str) -> tuple[int, int]:
    return character.stats.get(stat_of(scene, character, skill), 0), character.skills.get(skill, 0)


def _wild_bonus(character: Character, skill: str) -> int:
    return WILD_BONUS if skill == "casting" and character.path == "wild" else 0


def check(
    scene: Scene, character: Character, base: Term, *modifiers: Term, name: str, title: str
) -> PercentileCheck:
    terms = *injuries(character), *modifiers
    return checks.character_check(scene.rulings, base, *terms, name=name, title=title)


def skill_check(
    scene: Scene,
    character: Character,
    skill: str,
    *modifiers: Term,
    name: str = "",
    about: str = "",
) -> PercentileCheck:
    title = f"{about} ({scene.skill(skill).name})" if about else scene.skill(skill).name
    target = base(scene, character, skill)
    return check(scene, character, target, *modifiers, name=name or skill, title=title)
