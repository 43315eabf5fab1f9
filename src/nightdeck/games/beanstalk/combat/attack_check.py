"""The check for an attack, and the damage that its result would deal."""

from collections.abc import Iterator
from dataclasses import replace

from nightdeck.engine.sums import Sum
from nightdeck.games.beanstalk.catalog import AVERAGE, CONDITIONS, EASY
from nightdeck.games.beanstalk.checks import SkillCheck, Stake, difficulty, skill_check
from nightdeck.games.beanstalk.combat.harm import would_fell
from nightdeck.games.beanstalk.combat.ranges import BANDS, distance, engaged_foes, engaged_with
from nightdeck.games.beanstalk.combat.windows import Attacking, Defending
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Modifier, Named
from nightdeck.games.beanstalk.gear.catalog import WEAPONS
from nightdeck.games.beanstalk.gear.state import Weapon, make_weapon
from nightdeck.games.beanstalk.network.state import DAMAGE_PENALTY, DAMAGE_STEPS
from nightdeck.games.beanstalk.state import Character, Scene
from nightdeck.games.beanstalk.stats import characteristic, defense, soak
from nightdeck.games.beanstalk.talents.windows import answers

UNARMED = ("unarmed", "unarmed-stun")
ENGAGED_FIRE = {"ranged-light": 1, "ranged-heavy": 2}


def bare_hands(id: str) -> Weapon:
    """One of `UNARMED`."""
    return make_weapon(id, WEAPONS[id], in_hand=True)


def attack_check(
    scene: Scene, attacker: Character, weapon: Weapon, target: Character, *, auto_fire: bool
) -> SkillCheck:
    modifiers = [
        *(_melee(attacker, target) if weapon.melee else _ranged(scene, attacker, weapon, target)),
        *_weapon(weapon, auto_fire),
        *_aim(attacker),
        *_target(scene, attacker, weapon, target),
        *answers(attacker, Attacking(scene, attacker, weapon, target)),
        *answers(target, Defending(scene, attacker, weapon, target)),
    ]
    title = f"{weapon.name} at {target.name}"
    check = skill_check(
        scene, attacker, weapon.skill, *modifiers, name="attack", title=title, target=target
    )
    if attacker.has("hidden"):
        check = replace(check, notes=(*check.notes, f"Hidden: {CONDITIONS['hidden'].summary}"))
    return check.staking(*_stakes(attacker, weapon, target))


def _melee(attacker: Character, target: Character) -> Iterator[Named]:
    yield difficulty(AVERAGE, "melee")
    if target.has("prone"):
        yield "Target is prone", Modifier(boost=1)
    if attacker.has("prone"):
        yield "Prone", Modifier(setback=1)


def _ranged(
    scene: Scene, attacker: Character, weapon: Weapon, target: Character
) -> Iterator[Named]:
    band = distance(scene, attacker, target)
    yield difficulty(max(EASY, band), f"{BANDS[band]} range")
    if engaged_foes(scene, attacker):
        yield "Shooting while engaged", Modifier(difficulty=ENGAGED_FIRE.get(weapon.skill, 0))
    if in_the_line_of_fire(scene, attacker, target):
        yield "Target is engaged with an ally", Modifier(upgrade_difficulty=1)
    if target.has("prone"):
        yield "Target is prone", Modifier(setback=1)


def in_the_line_of_fire(scene: Scene, attacker: Character, target: Character) -> list[Character]:
    near = engaged_with(scene, target)
    return [c for c in near if c.side == attacker.side and c is not attacker and c.able]


def _weapon(weapon: Weapon, auto_fire: bool) -> Iterator[Named]:
    yield "Accurate", Modifier(boost=weapon.rating("accurate"))
    if auto_fire:
        yield "Auto-fire", Modifier(difficulty=1)
    if weapon.wear in DAMAGE_PENALTY:
        yield f"{weapon.name}: {DAMAGE_STEPS[weapon.wear]}", DAMAGE_PENALTY[weapon.wear]


def _aim(attacker: Character) -> Iterator[Named]:
    if attacker.called_shot:
        yield "Called shot", Modifier(setback=1 if attacker.aimed == 2 else 2)
    else:
        yield "Aim", Modifier(boost=attacker.aimed)


def _target(
    scene: Scene, attacker: Character, weapon: Weapon, target: Character
) -> Iterator[Named]:
    larger_by = target.silhouette - attacker.silhouette
    if abs(larger_by) >= 2:
        yield "Silhouette", Modifier(difficulty=-1 if larger_by > 0 else 1)
    if not target.has("exposed"):
        points = defense(scene, target, melee=weapon.melee).value
        published = scene.switched("defense-effect")
        yield (
            "Defense",
            Modifier(setback=points) if published else Modifier(upgrade_difficulty=points),
        )


def damage(attacker: Character, weapon: Weapon, result: Result) -> Sum:
    brawn = characteristic(attacker, "brawn") if weapon.melee else 0
    return Sum.of([(weapon.name, weapon.damage), ("Brawn", brawn), ("Success", result.successes)])


def soak_against(target: Character, weapon: Weapon) -> int:
    return max(0, soak(target).value - weapon.rating("pierce"))


def _stakes(attacker: Character, weapon: Weapon, target: Character) -> Iterator[Stake]:
    """What one hit would do, before any reaction or spend."""

    def harm(result: Result) -> int:
        past_soak = damage(attacker, weapon, result).value - soak_against(target, weapon)
        return max(0, past_soak) if result.passed else 0

    def fells(result: Result) -> bool:
        stuns = bool(weapon.rating("stun-damage"))
        return harm(result) > 0 and would_fell(target, harm(result), as_strain=stuns)

    yield Stake("Gets past soak", lambda result: harm(result) > 0, target.insiders)
    yield Stake("Fells one" if target.kind == "minions" else "Takes down", fells, target.insiders)
