"""Weighing the opposition against the challenge rating that the GM has looked up."""

from collections.abc import Callable
from typing import Literal

from nightdeck.engine.sums import Sum
from nightdeck.games.beanstalk.adversaries.power import armament, damages, fielded_power
from nightdeck.games.beanstalk.adversaries.state import Condition
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.state import Scene

Axis = Literal["combat", "social", "general"]

BIG_DAMAGE, GOOD_ARMOR, MULTI_HITTERS, OUTNUMBERING = 8, 2, 2, 3

CONDITIONS: dict[Condition, str] = {
    "big_guns": f"Most of the party deal {BIG_DAMAGE} damage or more",
    "armored": f"Most wear armor of soak or defense {GOOD_ARMOR} or more",
    "multi_hit": f"{MULTI_HITTERS} or more can hit several times in one attack",
    "alone": f"One adversary faces {OUTNUMBERING} or more",
}
BEYOND_FIGHTS = ("alone",)
"""The others count only in a fight (the ruling "cr-modifiers")."""


def party(scene: Scene) -> list[Character]:
    return [c for c in scene.present() if c.kind == "player" and not c.dead]


def opposition(scene: Scene) -> list[Character]:
    """Secret ones too. A minion group is one adversary."""
    return [c for c in scene.characters.values() if c.side == "opposition" and c.able]


def total(scene: Scene, axis: Axis) -> int:
    """Somebody who is there only over the Network takes no part in a firefight."""
    foes = (foe for foe in opposition(scene) if axis != "combat" or foe.zone is not None)
    return sum(getattr(fielded_power(scene, foe), axis) for foe in foes)


def _hits_hard(character: Character) -> bool:
    return max(damages(character), default=0) >= BIG_DAMAGE


def _is_armored(character: Character) -> bool:
    return max(character.armor.soak, character.armor.defense) >= GOOD_ARMOR


def _hits_often(character: Character) -> bool:
    weapons = armament(character)
    rapid = any(weapon.rating("auto-fire") or weapon.rating("linked") for weapon in weapons)
    return rapid or bool(character.rank("dual-wielder"))


def worked_out(scene: Scene) -> dict[Condition, bool]:
    """Whether each condition holds, by the sheets alone."""
    players = party(scene)

    def most(test: Callable[[Character], bool]) -> bool:
        return 2 * sum(map(test, players)) > len(players)

    return {
        "big_guns": most(_hits_hard),
        "armored": most(_is_armored),
        "multi_hit": sum(map(_hits_often, players)) >= MULTI_HITTERS,
        "alone": len(opposition(scene)) == 1 and len(players) >= OUTNUMBERING,
    }


def in_force(scene: Scene) -> list[Condition]:
    def applies(condition: Condition, holds: bool) -> bool:
        overruled: bool | None = getattr(scene.budget, condition)
        return holds if overruled is None else overruled

    return [id for id, holds in worked_out(scene).items() if applies(id, holds)]


def challenge(scene: Scene, axis: Axis) -> Sum | None:
    """The book rates fights and talks."""
    if scene.budget.challenge is None or axis == "general":
        return None
    raises = sum(axis == "combat" or condition in BEYOND_FIGHTS for condition in in_force(scene))
    return Sum.of([("your figure", scene.budget.challenge), ("modifiers", raises)])
