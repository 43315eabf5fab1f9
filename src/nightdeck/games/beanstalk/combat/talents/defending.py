"""The talents that make an attack harder, or answer it."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.games.beanstalk.catalog import Talent
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.afflictions import renew
from nightdeck.games.beanstalk.combat.attack_check import ATTACK, MELEE_ATTACK, RANGED_ATTACK
from nightdeck.games.beanstalk.combat.harm import would_fell
from nightdeck.games.beanstalk.combat.ranges import ENGAGED, distance, within_sight
from nightdeck.games.beanstalk.combat.strike import Strike
from nightdeck.games.beanstalk.combat.weapons import wielded
from nightdeck.games.beanstalk.combat.windows import Defending, Hit, Weathered
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Effect, Modifier, Named
from nightdeck.games.beanstalk.gear.state import Weapon
from nightdeck.games.beanstalk.rolling import Tweak
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.interjecting import interject
from nightdeck.games.beanstalk.talents.tweaks import talent_tweak
from nightdeck.games.beanstalk.talents.use import TalentUse, opts_for, times
from nightdeck.games.beanstalk.talents.windows import AboutToRoll, passive, reaction
from nightdeck.games.beanstalk.timers import end_of_next_turn
from nightdeck.names import counted

PARRY_BASE = 2
RIPOSTE_THREAT = 3


@passive("adversary", Defending)
def adversary(attack: Defending, ranks: int) -> Named:
    return "Adversary", Modifier(upgrade_difficulty=ranks)


def _is_attacked(roll: AboutToRoll) -> bool:
    return ATTACK in roll.check.tags and roll.check.target == roll.holder.id


@reaction("dodge", AboutToRoll)
async def dodge(roll: AboutToRoll, ranks: int) -> None:
    dodger, talent = roll.holder, roll.holder.talent("dodge")

    def ways() -> Iterator[Tweak]:
        for n in range(1, ranks + 1):
            gain, dice = counted(n, "upgrade"), Modifier(upgrade_difficulty=n)
            yield from talent_tweak(roll.scene, dodger, times(talent, n), gain, dice, way=str(n))

    if _is_attacked(roll):
        question = f"{roll.roller.name} is about to attack {dodger.name}. Make it harder?"
        await interject(roll, "dodge", question, ways())


@reaction("urban-combatant", AboutToRoll)
async def urban_combatant(roll: AboutToRoll, ranks: int) -> None:
    """The table does not know what is urban, so the question leaves that to the player."""
    if not (_is_attacked(roll) and (dice := roll.check.pool.setback)):
        return
    talent, swap = roll.holder.talent("urban-combatant"), Modifier(setback=-dice, failure=dice)
    gain = f"their {dice} Setback becomes {dice} Failure"
    question = f"{roll.roller.name} is about to attack. Are these urban surroundings?"
    ways = talent_tweak(roll.scene, roll.holder, talent, gain, swap)
    await interject(roll, "urban-combatant", question, ways)


def _riposte_weapons(scene: Scene, defender: Character, result: Result) -> list[Weapon]:
    """What they could strike back with, after parrying an attack with this result."""
    opening = result.despair or result.threats >= RIPOSTE_THREAT
    if not (opening and defender.rank("parry-improved")):
        return []
    skills = ("melee", "brawl") if scene.published("parry-improved") else ("melee",)
    return [weapon for weapon in wielded(defender) if weapon.skill in skills]


@reaction("parry", Hit)
async def parry(hit: Hit, ranks: int) -> None:
    scene, defender, less = hit.scene, hit.target, PARRY_BASE + ranks
    armed = any(weapon.skill == "melee" for weapon in wielded(defender))
    matters = hit.harm or _riposte_weapons(scene, defender, hit.result)
    if not (hit.melee and armed and matters and defender.able):
        return
    question = f"{hit.harm} of this hit would get past soak."
    gain, helps = f"{less} less damage", _is_worth_parrying(hit, less)
    if await opts_for(scene, defender, "parry", question, gain, helps=helps):
        hit.damage, hit.parried = max(0, hit.damage - less), True


def _is_worth_parrying(hit: Hit, less: int) -> bool:
    """A rival pays in wounds, so for them it must stop more than it costs."""
    defender, cost = hit.target, hit.target.talent("parry").strain
    pays = defender.takes_strain or min(hit.harm, less) > cost
    ripostes = _riposte_weapons(hit.scene, defender, hit.result)
    return bool(pays or ripostes) and not would_fell(defender, cost, as_strain=True)


@reaction("parry-improved", Weathered)
async def parry_improved(attack: Weathered, ranks: int) -> None:
    scene, attacker, defender = attack.strike.scene, attack.strike.attacker, attack.hit.target
    blows = [
        Strike(scene, defender, weapon, attacker)
        for weapon in _riposte_weapons(scene, defender, attack.hit.result)
    ]
    if not (blows and defender.able and attacker.able):
        return
    blow = max(blows, key=lambda each: each.damage(Result()).value)
    question, gain = f"{attacker.name} is wide open.", f"hit back with the {blow.weapon.name}"
    if await opts_for(scene, defender, "parry-improved", question, gain):
        await blow.hit(attacker, blow.damage(Result()))
        await blow.inflict_criticals()


class _Warding(TalentUse):
    """Strain, up to the ranks, buys as many upgrades to the difficulty of attacks."""

    upgrades: int

    against: ClassVar[str]
    for_bots: ClassVar[bool] = True

    @classmethod
    def uses(cls, scene: Scene, holder: Character) -> Iterable[Self]:
        return [cls(holder.id, n + 1) for n in range(holder.rank(cls.rule))]

    def ward(self, scene: Scene) -> Character:
        return self.actor(scene)

    def entry(self, scene: Scene) -> Talent:
        return times(super().entry(scene), self.upgrades)

    def label(self, state: Scene) -> str:
        return f"{super().label(state)} \N{MULTIPLICATION SIGN}{self.upgrades}"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        dice, timer = Modifier(upgrade_difficulty=self.upgrades), end_of_next_turn(actor)
        name, on = self.entry(scene).name, [self.against]
        renew(
            self.ward(scene), Effect(name, None, dice, on, timer=timer, incoming=True, by=actor.id)
        )


class DefensiveStance(_Warding):
    rule: ClassVar[str] = "defensive-stance"
    against: ClassVar[str] = MELEE_ATTACK


class SideStep(_Warding):
    rule: ClassVar[str] = "side-step"
    against: ClassVar[str] = RANGED_ATTACK


class BodyGuard(_Warding):
    ally: str

    rule: ClassVar[str] = "body-guard"
    against: ClassVar[str] = ATTACK

    @classmethod
    def uses(cls, scene: Scene, holder: Character) -> Iterable[Self]:
        allies = (c for c in within_sight(scene, holder) if c.side == holder.side)
        return [cls(holder.id, n + 1, c.id) for c in allies for n in range(holder.rank(cls.rule))]

    def ward(self, scene: Scene) -> Character:
        return scene.characters[self.ally]

    def subject(self) -> str:
        return self.ally

    def announcement(self, scene: Scene) -> str:
        return f"{self.actor(scene).name} stands guard over {self.ward(scene).name}."

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if distance(scene, actor, self.ward(scene)) != ENGAGED:
            yield f"Guarding {self.ward(scene).name} needs you to be engaged with them."
