"""The talents of close combat, and of fighting with both hands."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from nightdeck.engine.sums import Term
from nightdeck.games.beanstalk.catalog import Talent
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.afflictions import this_turn
from nightdeck.games.beanstalk.combat.attack_check import TWO_WEAPONS
from nightdeck.games.beanstalk.combat.harm import calm_down
from nightdeck.games.beanstalk.combat.ranges import engaged_foes
from nightdeck.games.beanstalk.combat.windows import (
    Attacking,
    Damaging,
    Defending,
    Drawn,
    Empowering,
    Forbidding,
    Struck,
)
from nightdeck.games.beanstalk.effects import Effect, Modifier, Named
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import ranks as skill_ranks
from nightdeck.games.beanstalk.talents.use import TalentUse, can_use, opts_for, pay_for
from nightdeck.games.beanstalk.talents.windows import EncounterEnds, passive, reaction
from nightdeck.names import counted

IAIJUTSU_DAMAGE = 2
KNOCKOUT_STUN = 2
BERSERK_STRAIN = 6


@passive("duelist", Attacking)
def duelist(attack: Attacking, ranks: int) -> Named | None:
    if not attack.weapon.melee:
        return None
    opponents = sum(foe.members for foe in engaged_foes(attack.scene, attack.attacker))
    return "Duelist", Modifier(boost=int(opponents == 1), setback=int(opponents >= 3))


@reaction("iaijutsu-training", Drawn)
async def iaijutsu_training(drawn: Drawn, ranks: int) -> None:
    scene, user, weapon = drawn.scene, drawn.holder, drawn.weapon
    talent = user.talent("iaijutsu-training")
    if weapon.skill == "melee" and user.turn and can_use(scene, user, talent):
        pay_for(scene, user, talent)
        edge = Effect(talent.name, on=[weapon.id], timer=this_turn(user), rule="fresh-drawn")
        user.effects.append(edge)


@passive("fresh-drawn", Damaging)
def fresh_drawn(attack: Damaging, amount: int) -> Term | None:
    edge = attack.attacker.under("fresh-drawn")
    return (edge.source, IAIJUTSU_DAMAGE) if edge and attack.weapon.id in edge.on else None


@passive("knockout-punch", Empowering)
def knockout_punch(attack: Empowering, ranks: int) -> tuple[str, int] | None:
    if attack.weapon.skill != "brawl":
        return None
    return "stun", KNOCKOUT_STUN + skill_ranks(attack.scene, attack.attacker, "coordination")


@reaction("street-fighter", Struck)
async def street_fighter(struck: Struck, ranks: int) -> None:
    strike = struck.strike
    scene, fighter, target = strike.scene, strike.attacker, strike.target
    reeling = strike.times_bought("disorient") or strike.times_bought("knockdown")
    wounds = skill_ranks(scene, fighter, "skulduggery")
    if not (strike.weapon.skill == "brawl" and reeling and wounds and target.able):
        return
    question, gain = f"{target.name} is reeling.", f"{counted(wounds, 'wound')} more"
    if await opts_for(scene, fighter, "street-fighter", question, gain):
        await strike.hurt(target, wounds, "Street Fighter", as_strain=False)


class Berserk(TalentUse):
    rule: ClassVar[str] = "berserk"
    for_bots: ClassVar[bool] = True

    async def resolve(self, scene: Scene, actor: Character) -> None:
        actor.lose("berserk")
        name = self.entry(scene).name
        actor.effects.append(Effect(name, "berserk", rule="berserking", amount=BERSERK_STRAIN))


@passive("berserking", Attacking)
def berserk_attack(attack: Attacking, toll: int) -> Named | None:
    return ("Berserk", Modifier(success=1, advantage=2)) if attack.weapon.melee else None


@passive("berserking", Defending)
def berserk_target(attack: Defending, toll: int) -> Named | None:
    opponent = attack.attacker.side != attack.target.side
    return ("Target is berserk", Modifier(success=1)) if opponent else None


@passive("berserking", Forbidding)
def berserk_shot(attack: Forbidding, toll: int) -> str | None:
    if attack.weapon.melee:
        return None
    return f"{attack.attacker.name} is berserk, and fights only in melee until the encounter ends."


@reaction("berserking", EncounterEnds)
async def berserk_ends(end: EncounterEnds, toll: int) -> None:
    calm_down(end.scene, end.holder)


class DualWielder(TalentUse):
    rule: ClassVar[str] = "dual-wielder"
    for_bots: ClassVar[bool] = True

    def entry(self, scene: Scene) -> Talent:
        talent = super().entry(scene)
        return replace(talent, once_per="round") if scene.published("dual-wielder") else talent

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if actor.under("dual-wielding"):
            yield f"{actor.name} is set for an attack with two weapons already."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        timer = this_turn(actor) if scene.published("dual-wielder") else None
        name, easier = self.entry(scene).name, Modifier(difficulty=-1)
        actor.effects.append(
            Effect(name, None, easier, [TWO_WEAPONS], once=True, timer=timer, rule="dual-wielding")
        )
