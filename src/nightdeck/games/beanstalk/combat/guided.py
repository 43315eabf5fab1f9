"""The Guided quality: a miss buys a second attack as the round ends."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import roll
from nightdeck.games.beanstalk.catalog import AVERAGE
from nightdeck.games.beanstalk.effects import Effect, Modifier
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.spends import Spend, advantage
from nightdeck.games.beanstalk.talents.windows import RoundEnds

if TYPE_CHECKING:
    from nightdeck.games.beanstalk.combat.salvo import Salvo


def spends(salvo: "Salvo[Any]") -> Iterator[Spend]:
    if salvo.result.passed or not salvo.rating("guided"):
        return
    weapon, target = salvo.weapon, salvo.target
    waiting = Effect(f"Guided: {weapon.name}", on=[weapon.id], rule=salvo.homing, by=target.id)
    price = advantage(3 if salvo.scene.switched("guided") else 2)
    guide = partial(salvo.attacker.effects.append, waiting)
    yield Spend("guided", "Guided: attack again as the round ends", price, guide, once=True)


async def home_in(kind: "type[Salvo[Any]]", end: RoundEnds) -> None:
    attacker = end.holder
    for waiting in [effect for effect in attacker.effects if effect.rule == kind.homing]:
        attacker.effects = [effect for effect in attacker.effects if effect is not waiting]
        if salvo := kind.recall(end.scene, attacker, "".join(waiting.on), waiting.by):
            await _attack_again(salvo)


async def _attack_again(salvo: "Salvo[Any]") -> None:
    """The attack is the weapon's own, so nothing adds to its pool."""
    weapon, target = salvo.weapon, salvo.target
    tell(EVERYONE, lambda: f"The {weapon.name} homes in on {target.name}.")
    dice = [("Guided", Modifier(ability=salvo.rating("guided")))]
    dice += [difficulty(AVERAGE)] if salvo.scene.switched("guided") else []
    check = SkillCheck("guided", f"{weapon.name} at {target.name}", tuple(dice))
    await salvo.play_out(check, await roll(salvo.attacker, check, EVERYONE))
