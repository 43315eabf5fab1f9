"""The talents of timing, luck and grit, which serve in any kind of fight."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self, get_args

from nightdeck.games.beanstalk.catalog import Characteristic
from nightdeck.games.beanstalk.combat.harm import update_condition
from nightdeck.games.beanstalk.combat.windows import Aimed, Attacking, Felling, Injuring
from nightdeck.games.beanstalk.effects import Effect, Modifier, Named
from nightdeck.games.beanstalk.state import Character, Scene
from nightdeck.games.beanstalk.stats import characteristic, strain_threshold, wound_threshold
from nightdeck.games.beanstalk.stats import ranks as skill_ranks
from nightdeck.games.beanstalk.talents.use import TalentUse, obstacles, opts_for
from nightdeck.games.beanstalk.talents.windows import passive, reaction
from nightdeck.games.beanstalk.timers import end_of_next_turn


@passive("quick-strike", Attacking)
def quick_strike(attack: Attacking, ranks: int) -> Named | None:
    waiting = attack.target and not attack.target.last_acted
    return ("Quick Strike", Modifier(boost=ranks)) if waiting else None


@reaction("lucky-strike", Aimed)
async def lucky_strike(aimed: Aimed, ranks: int) -> None:
    salvo = aimed.salvo
    scene, attacker = salvo.scene, salvo.attacker
    if scene.published("lucky-strike"):
        names: tuple[Characteristic, ...] = get_args(Characteristic)
        chosen = [name for name in names if name in attacker.chosen.get("lucky-strike", ())]
        more = max(characteristic(attacker, name) for name in chosen or names)
    else:
        more = skill_ranks(scene, attacker, salvo.weapon.skill)
    if not (salvo.result.passed and more):
        return
    question = f"The attack hits for {salvo.damage(salvo.result).value}."
    if await opts_for(scene, attacker, "lucky-strike", question, f"{more} more damage"):
        salvo.bonus.append(("Lucky Strike", more))


@reaction("dumb-luck", Injuring)
async def dumb_luck(coming: Injuring, ranks: int) -> None:
    question, gain = "A Critical Injury is about to be rolled.", "two rolls, and you pick"
    if await opts_for(coming.scene, coming.holder, "dumb-luck", question, gain):
        coming.rolls = 2


def _hold_on(character: Character) -> None:
    name, timer = character.talent("indomitable").name, end_of_next_turn(character)
    character.effects.append(Effect(name, timer=timer, rule="holding-on"))


@reaction("indomitable", Felling)
async def indomitable(felling: Felling, ranks: int) -> None:
    scene, holder = felling.scene, felling.holder
    published = scene.published("indomitable")
    question = f"This would put {holder.name} down."
    gain = "stay up through your next turn" if published else "stay up, at the threshold"
    if holder.kind == "minions" or not await opts_for(scene, holder, "indomitable", question, gain):
        return
    if published:
        _hold_on(holder)
    elif felling.as_strain and holder.takes_strain:
        felling.harm = strain_threshold(holder).value - holder.strain
    else:
        felling.harm = wound_threshold(holder).value - holder.wounds


class Indomitable(TalentUse):
    """Strain from a price or from Threat is suffered with no question asked, so this follows it."""

    rule: ClassVar[str] = "indomitable"

    @classmethod
    def uses(cls, scene: Scene, holder: Character) -> Iterable[Self]:
        spent = holder.out_from_strain and not (holder.out_from_wounds or holder.dead)
        return [cls(holder.id)] if spent and scene.round else []

    def objections(self, state: Scene) -> Iterator[str]:
        return obstacles(state, self.actor(state), self.entry(state))

    async def resolve(self, scene: Scene, actor: Character) -> None:
        if scene.published("indomitable"):
            _hold_on(actor)
        else:
            actor.strain = min(actor.strain, strain_threshold(actor).value)
        actor.out_from_strain, actor.falls = False, actor.falls[:-1]
        update_condition(scene, actor)
