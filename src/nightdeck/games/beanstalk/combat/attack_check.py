"""The check for an attack, and the damage that its result would deal."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from nightdeck.engine.sums import Sum
from nightdeck.games.beanstalk.catalog import AVERAGE, EASY
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import gains_by_hiding, skill_check
from nightdeck.games.beanstalk.combat.harm import would_fell
from nightdeck.games.beanstalk.combat.ranges import BANDS, distance, engaged_foes, engaged_with
from nightdeck.games.beanstalk.combat.weapons import soak_ignored, weapon_modifiers, weapon_notes
from nightdeck.games.beanstalk.combat.windows import Attacking, Defending
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Modifier, Named
from nightdeck.games.beanstalk.gear.state import Weapon
from nightdeck.games.beanstalk.pools import SkillCheck, Stake, difficulty
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import defense, soak
from nightdeck.games.beanstalk.talents.windows import answers
from nightdeck.games.beanstalk.vehicles.stats import firing_silhouette

ENGAGED_FIRE = {"ranged-light": 1, "ranged-heavy": 2}

# The tags that tell the check for an attack from any other with the same skill.
ATTACK, MELEE_ATTACK, RANGED_ATTACK = "attack", "melee-attack", "ranged-attack"
AUTO_FIRE, TWO_WEAPONS = "auto-fire", "two-weapons"


def weapon_check(
    scene: Scene,
    attacker: Character,
    weapon: Weapon,
    at: str,
    band: int,
    *modifiers: Named,
    target: Character | None = None,
    tagged: tuple[str, ...] = (),
) -> SkillCheck:
    """An attack on whatever is named `at`, with all that does not depend on what that is."""
    check = skill_check(
        scene,
        attacker,
        weapon.skill,
        *placing(scene, attacker, weapon, band),
        *weapon_modifiers(scene, attacker, weapon),
        ("Auto-fire", Modifier(difficulty=int(AUTO_FIRE in tagged))),
        _aim(attacker),
        ("Hidden", Modifier(boost=int(gains_by_hiding(scene, attacker)))),
        *modifiers,
        *answers(attacker, Attacking(scene, attacker, weapon, target, band)),
        name="attack",
        title=f"{weapon.name} at {at}",
        target=target,
        tagged=(ATTACK, MELEE_ATTACK if weapon.melee else RANGED_ATTACK, *tagged),
    )
    notes = list(weapon_notes(weapon))
    if attacker.has("hidden") and scene.switched("hidden"):
        notes.append("Hidden: the GM decides what that is worth.")
    return replace(check, notes=(*check.notes, *notes)) if notes else check


def attack_check(
    scene: Scene, attacker: Character, weapon: Weapon, target: Character, *tagged: str
) -> SkillCheck:
    """An attack on a character, with no stakes yet."""
    return weapon_check(
        scene,
        attacker,
        weapon,
        target.name,
        distance(scene, attacker, target),
        *_target(scene, attacker, weapon, target),
        *answers(target, Defending(scene, attacker, weapon, target)),
        target=target,
        tagged=tagged,
    )


def placing(scene: Scene, attacker: Character, weapon: Weapon, band: int) -> Iterator[Named]:
    """What follows from where the attacker is."""
    if weapon.melee:
        yield difficulty(AVERAGE, "melee")
        if attacker.has("prone"):
            yield "Prone", Modifier(setback=1)
        return
    yield difficulty(max(EASY, band), f"{BANDS[band]} range")
    if engaged_foes(scene, attacker):
        yield "Shooting while engaged", Modifier(difficulty=ENGAGED_FIRE.get(weapon.skill, 0))


def in_the_line_of_fire(scene: Scene, attacker: Character, target: Character) -> list[Character]:
    near = engaged_with(scene, target)
    return [c for c in near if c.side == attacker.side and c is not attacker and c.able]


def _aim(attacker: Character) -> Named:
    if attacker.called_shot:
        return "Called shot", Modifier(setback=1 if attacker.aimed == 2 else 2)
    return "Aim", Modifier(boost=attacker.aimed)


def size_difference(attacker: int, target: int) -> Iterator[Named]:
    """Between two silhouettes."""
    if abs(target - attacker) >= 2:
        yield "Silhouette", Modifier(difficulty=-1 if target > attacker else 1)


def defense_dice(scene: Scene, points: int) -> Named:
    published = scene.switched("defense-effect")
    return "Defense", Modifier(setback=points) if published else Modifier(upgrade_difficulty=points)


def _target(
    scene: Scene, attacker: Character, weapon: Weapon, target: Character
) -> Iterator[Named]:
    if not weapon.melee and in_the_line_of_fire(scene, attacker, target):
        yield "Target is engaged with an ally", Modifier(upgrade_difficulty=1)
    if target.has("prone"):
        yield "Target is prone", Modifier(boost=1) if weapon.melee else Modifier(setback=1)
    yield from size_difference(firing_silhouette(scene, attacker, weapon), target.silhouette)
    if not target.has("exposed"):
        yield defense_dice(scene, defense(scene, target, melee=weapon.melee).value)


def soak_against(scene: Scene, target: Character, weapon: Weapon) -> int:
    return max(0, soak(target, scene).value - soak_ignored(scene, weapon))


def deals_strain(weapon: Weapon, target: Character) -> bool:
    return bool(weapon.rating("stun-damage") or (weapon.rating("ion") and target.machine))


def stakes(
    scene: Scene, weapon: Weapon, target: Character, dealt: Callable[[Result], Sum]
) -> Iterator[Stake]:
    """What one hit would do, before any reaction or spend."""

    def harm(result: Result) -> int:
        if not result.passed:
            return 0
        return max(0, dealt(result).value - soak_against(scene, target, weapon))

    def fells(result: Result) -> bool:
        as_strain = deals_strain(weapon, target)
        return (done := harm(result)) > 0 and would_fell(target, done, as_strain=as_strain)

    yield Stake("Gets past soak", lambda result: harm(result) > 0, target.insiders)
    yield Stake("Fells one" if target.kind == "minions" else "Takes down", fells, target.insiders)
