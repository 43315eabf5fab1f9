"""What follows from a character's numbers: targets, and the toll of wounds and exhaustion."""

from nightdeck.engine.sums import Term
from nightdeck.games.aetherfall import checks
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.checks import PercentileCheck
from nightdeck.games.aetherfall.state import Scene

TIER_PENALTIES = (0, -10, -25, -50)
TIER_SIZE = 7
WILD_BONUS = 10
HARMS = {"wounds": "br", "exhaustion": "pw"}
"""Each with the stat that makes its tiers larger."""


def tier_size(character: Character, harm: str) -> int:
    return character.tier_size or max(1, TIER_SIZE + character.stats.get(HARMS[harm], 0))


def capacity(character: Character, harm: str) -> int:
    return len(TIER_PENALTIES) * tier_size(character, harm)


def penalty(character: Character, harm: str) -> int:
    """A tier's penalty begins with the first point that the tier before it cannot hold."""
    taken: int = getattr(character, harm)
    tier = (taken - 1) // tier_size(character, harm) if taken else 0
    return TIER_PENALTIES[min(tier, len(TIER_PENALTIES) - 1)]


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
    stat = character.stats.get(stat_of(scene, character, skill), 0)
    source, target = checks.skill_target(stat, character.skills.get(skill, 0))
    if skill == "casting" and character.path == "wild":
        return f"{source}, wild {WILD_BONUS:+}", target + WILD_BONUS
    return source, target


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
