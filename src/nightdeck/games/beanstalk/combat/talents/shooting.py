"""The talents of gunfights."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from dataclasses import replace as replace_check
from functools import partial
from typing import ClassVar, Self

from msgspec.structs import replace

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.sums import Sum, Term
from nightdeck.games.beanstalk.catalog import AVERAGE, INJURIES, Talent
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.afflictions import afflict, this_turn
from nightdeck.games.beanstalk.combat.attack_check import AUTO_FIRE
from nightdeck.games.beanstalk.combat.attacks import attack_objections, targets_for
from nightdeck.games.beanstalk.combat.criticals import pick_injury
from nightdeck.games.beanstalk.combat.harm import strain
from nightdeck.games.beanstalk.combat.mishaps import can_run_dry, running_dry
from nightdeck.games.beanstalk.combat.ranges import BANDS, EXTREME, LONG
from nightdeck.games.beanstalk.combat.strike import Strike
from nightdeck.games.beanstalk.combat.weapons import in_hand
from nightdeck.games.beanstalk.combat.windows import (
    Attacking,
    Injured,
    Landed,
    Offering,
    Reaching,
    ShotsFired,
    Spraying,
)
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Effect, Modifier, Named
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.rolling import Tweak
from nightdeck.games.beanstalk.spends import TRIUMPH, Spend, advantage, threat
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.tweaks import talent_spend, talent_tweak
from nightdeck.games.beanstalk.talents.use import TalentUse, can_use, opts_for, price, times
from nightdeck.games.beanstalk.talents.windows import Preparing, passive, reaction
from nightdeck.games.beanstalk.timers import end_of_next_turn

PUBLISHED_DEADEYE_STRAIN = 2
_STEADIED = "steadied"


@passive("tactical-focus", Attacking)
def tactical_focus(attack: Attacking, ranks: int) -> Named | None:
    turn = attack.attacker.turn
    focused = attack.weapon.skill == "ranged-heavy" and not (turn and turn.gear_handled)
    return ("Tactical Focus", Modifier(advantage=1)) if focused else None


@passive("two-handed-stance", Attacking)
def two_handed_stance(attack: Attacking, ranks: int) -> Named | None:
    other_hand = [each for each in in_hand(attack.attacker) if each is not attack.weapon]
    braced = attack.weapon.skill == "ranged-light" and not other_hand
    return ("Two-Handed Stance", Modifier(advantage=1)) if braced else None


@passive("eagle-eyes", Attacking)
def eagle_eyes(attack: Attacking, ranks: int) -> Named | None:
    far = attack.band in (LONG, EXTREME) and not attack.weapon.melee
    if not far or attack.scene.published("eagle-eyes"):
        return None
    return "Eagle Eyes", Modifier(difficulty=AVERAGE - attack.band)


class EagleEyes(TalentUse):
    """Only the published reading has anything to set off."""

    rule: ClassVar[str] = "eagle-eyes"

    @classmethod
    def uses(cls, scene: Scene, holder: Character) -> Iterable[Self]:
        return [cls(holder.id)] if scene.published("eagle-eyes") else []

    def entry(self, scene: Scene) -> Talent:
        return replace(super().entry(scene), activation="incidental", once_per="encounter")

    async def resolve(self, scene: Scene, actor: Character) -> None:
        actor.effects.append(
            Effect(self.entry(scene).name, timer=this_turn(actor), rule="far-shot")
        )


@passive("far-shot", Reaching)
def far_shot(attack: Reaching, amount: int) -> int:
    return int(not attack.weapon.melee and BANDS.index(attack.weapon.range) < EXTREME)


@dataclass
class _Hamstring(Strike):
    def damage(self, result: Result, *more: Term) -> Sum:
        whole = super().damage(result, *more)
        return Sum.of([*whole.terms, ("for Hamstring Shot", whole.value // 2 - whole.value)])

    async def connect(self) -> None:
        await super().connect()
        if self.target.able:
            afflict(self.target, "immobilized", end_of_next_turn(self.target))


class HamstringShot(TalentUse):
    weapon: str
    target: str

    rule: ClassVar[str] = "hamstring-shot"

    @classmethod
    def uses(cls, scene: Scene, holder: Character) -> Iterable[Self]:
        guns = [weapon.id for weapon in in_hand(holder) if not weapon.melee]
        return [cls(holder.id, gun, c.id) for c in targets_for(scene, holder) for gun in guns]

    def _strike(self, scene: Scene) -> Strike:
        actor = self.actor(scene)
        return _Hamstring(scene, actor, actor.weapons[self.weapon], scene.characters[self.target])

    def subject(self) -> str:
        return self.target

    def label(self, state: Scene) -> str:
        strike = self._strike(state)
        return f"{super().label(state)} at {strike.target.name}: {strike.weapon.name}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        target = scene.characters[self.target]
        return attack_objections(scene, actor, actor.weapons[self.weapon], target)

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        return self._strike(state).check()

    async def resolve(self, scene: Scene, actor: Character) -> None:
        strike = self._strike(scene)
        await strike.attack(strike.check())


@passive("hold-it-steady", Preparing)
def hold_it_steady(roll: Preparing, ranks: int) -> Iterator[Tweak]:
    def take(check: SkillCheck) -> SkillCheck:
        steadied = replace_check(check, tags=check.tags | {_STEADIED})
        return steadied.plus((talent.name, Modifier(difficulty=-1)))

    talent = roll.roller.talent("hold-it-steady")
    if AUTO_FIRE in roll.check.tags and can_use(roll.scene, roll.roller, talent):
        gain, cost = "Auto-fire is no harder", f"{price(talent)} a further hit"
        up_front = times(talent, 0)
        yield from talent_tweak(roll.scene, roll.roller, up_front, gain, take, cost=cost)


@reaction("hold-it-steady", Spraying)
async def recoil(spray: Spraying, ranks: int) -> None:
    salvo = spray.salvo
    if salvo.symbols.check and _STEADIED in salvo.symbols.check.tags:
        talent = salvo.attacker.talent("hold-it-steady")
        strain(salvo.scene, salvo.attacker, talent.strain, talent.name)


@reaction("forgot-to-count", ShotsFired)
async def forgot_to_count(shots: ShotsFired, ranks: int) -> None:
    salvo, counter = shots.salvo, shots.holder
    published = salvo.scene.published("forgot-to-count")
    cost = threat(2) if published else TRIUMPH
    paid = salvo.symbols.charge(cost)
    if not (paid and (published or salvo.auto_fire) and can_run_dry(salvo.weapon)):
        return
    question = f"{salvo.attacker.name}'s roll has {paid}."
    gain = f"spend it to empty the {salvo.weapon.name}"
    if await opts_for(salvo.scene, counter, "forgot-to-count", question, gain):
        await salvo.symbols.buy(running_dry(salvo.weapon, cost))


@passive("trick-of-the-light", Offering)
def trick_of_the_light(offering: Offering, ranks: int) -> Iterator[Spend]:
    salvo = offering.salvo
    if salvo.weapon.laser and salvo.result.passed and (near := salvo.beside_the_target()):
        hit = partial(salvo.hit_one_of, near)
        yield from talent_spend(
            salvo.symbols, "trick-of-the-light", "another hit", advantage(1), hit
        )


@passive("grenadier", Offering)
def grenadier(offering: Offering, ranks: int) -> Iterator[Spend]:
    def flush_out() -> None:
        for character in sheltered:
            character.lose("in-cover")
        tell(EVERYONE, lambda: "The blast leaves nobody in it any cover.")

    strike = offering.salvo
    if isinstance(strike, Strike) and strike.blasted and not strike.scene.published("grenadier"):
        sheltered = [c for c in (strike.target, *strike.in_the_blast()) if c.has("in-cover")]
        if sheltered:
            gain = "those in the blast lose their cover"
            yield from talent_spend(strike.symbols, "grenadier", gain, advantage(1), flush_out)


@reaction("grenadier", Landed)
async def published_grenadier(landed: Landed, ranks: int) -> None:
    salvo = landed.salvo
    if salvo.scene.published("grenadier") and salvo.can_blast:
        entry = replace(salvo.attacker.talent("grenadier"), story_points=1)
        question, gain = "Blast can go off without Advantage.", "set it off"
        if await opts_for(salvo.scene, salvo.attacker, "grenadier", question, gain, entry):
            await salvo.blast()


@passive("deadeye", Offering)
def deadeye(offering: Offering, ranks: int) -> Iterator[Spend]:
    strike = offering.salvo
    if not isinstance(strike, Strike) or strike.weapon.melee or strike.scene.published("deadeye"):
        return
    if strike.result.passed and any(c.kind != "minions" for c, _ in strike.criticals_due()):
        yield from talent_spend(
            strike.symbols, "deadeye", "choose the Critical Injury", TRIUMPH, lambda: None
        )


@reaction("deadeye", Injured)
async def deadeye_chooses(rolled: Injured, ranks: int) -> None:
    strike, injury = rolled.strike, INJURIES[rolled.injury]
    scene, shooter = strike.scene, strike.attacker
    if scene.published("deadeye"):
        among = [id for id, entry in INJURIES.items() if entry.severity == injury.severity]
        entry = replace(shooter.talent("deadeye"), strain=PUBLISHED_DEADEYE_STRAIN)
        question, gain = f"The roll gives {injury.name}.", "choose another as severe"
        shot = strike.is_combat_check and not strike.weapon.melee and len(among) > 1
        chooses = shot and await opts_for(scene, shooter, "deadeye", question, gain, entry)
    else:
        among = rolled.possible
        first = not any(injury for _, injury in strike.injuries)  # A felled minion has none.
        chooses = first and strike.times_bought("deadeye") > 0
    if chooses:
        worst_first = [id for id in reversed(among) if id != rolled.injury]
        question = f"The roll gave {injury.name}. What does {rolled.victim.name} suffer?"
        rolled.injury = await pick_injury(shooter, question, [*worst_first, rolled.injury])
