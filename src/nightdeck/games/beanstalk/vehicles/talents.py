"""The talents of pilots. Let's Ride is with boarding, and Resourceful Mechanic with repair."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import ClassVar, Self

from nightdeck.engine.checks import DiceCheck
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, ask, pick, roll
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import opposition, skill_check
from nightdeck.games.beanstalk.combat.menu import spend_as_usual, usual_spends
from nightdeck.games.beanstalk.combat.ranges import BANDS, MEDIUM, range_between, reveal
from nightdeck.games.beanstalk.effects import Modifier, Timer
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.rolling import Tweak
from nightdeck.games.beanstalk.spends import DESPAIR, TRIUMPH, Spend, roll_symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import characteristic, ranks
from nightdeck.games.beanstalk.talents.checks import named_check
from nightdeck.games.beanstalk.talents.orders import agrees
from nightdeck.games.beanstalk.talents.tweaks import talent_tweak
from nightdeck.games.beanstalk.talents.use import TalentUse, can_use, price, use_talent
from nightdeck.games.beanstalk.talents.windows import Preparing, passive
from nightdeck.games.beanstalk.vehicles.catalog import CRITICAL_HITS, TOP_SPEED
from nightdeck.games.beanstalk.vehicles.critical_hits import earlier_hits, hit_at, take_result
from nightdeck.games.beanstalk.vehicles.damage import mend_strain, suffer_strain
from nightdeck.games.beanstalk.vehicles.deeds import Aboard, subject_of
from nightdeck.games.beanstalk.vehicles.maneuvers import set_speed, speed_objections
from nightdeck.games.beanstalk.vehicles.state import Mark, Vehicle
from nightdeck.games.beanstalk.vehicles.stats import control_skill, in_sight, pilot_of, pilots_of

BARREL_ROLL_STRAIN = 3
SHUNT_BONUS = 20


@passive("daring-aviator", Preparing)
def daring_aviator(it: Preparing, held: int) -> Iterator[Tweak]:
    scene, pilot, skill = it.scene, it.roller, it.check.skill
    if skill == "piloting" or (skill == "driving" and scene.published("daring-aviator")):
        dice = Modifier(success=held, threat=held)
        yield from talent_tweak(scene, pilot, pilot.talent("daring-aviator"), str(dice), dice)


async def barrel_roll(scene: Scene, vehicle: Vehicle, harm: int) -> int:
    """How much its pilot takes off a hit that would do this much harm."""
    pilot = next((each for each in pilots_of(scene, vehicle) if each.rank("barrel-roll")), None)
    if not (harm and pilot) or vehicle.disabled:
        return 0
    talent = pilot.talent("barrel-roll")
    less = ranks(scene, pilot, "piloting") + (0 if scene.published("barrel-roll") else 2)
    cost = ", ".join(filter(None, [f"{BARREL_ROLL_STRAIN} system strain", price(talent)]))
    option = Option("barrel-roll", f"{talent.name}: {less} less damage", cost)
    question = f"{harm} of this hit would get past armor."
    helps = vehicle.strain + BARREL_ROLL_STRAIN <= vehicle.strain_threshold
    usable = less and can_use(scene, pilot, talent)
    if not (usable and await agrees(scene, pilot, "barrel-roll", question, option, helps=helps)):
        return 0
    use_talent(scene, pilot, talent)
    suffer_strain(scene, vehicle, BARREL_ROLL_STRAIN, talent.name)
    return less


class _PilotsTalent(Aboard, TalentUse):
    pilot_only: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return super().options(state, who) if state.characters[who].rank(cls.rule) else ()


class HandOnTheThrottle(_PilotsTalent):
    speed: int

    rule: ClassVar[str] = "hand-on-the-throttle"
    for_bots: ClassVar[bool] = True
    needs_encounter: ClassVar[bool] = False

    @classmethod
    def ways(cls, scene: Scene, actor: Character, vehicle: Vehicle) -> Iterable[Self]:
        speeds = () if vehicle.mark("held") else (vehicle.speed + 1, vehicle.speed - 1)
        return [cls(actor.id, speed) for speed in speeds if 0 <= speed <= TOP_SPEED]

    def label(self, state: Scene) -> str:
        return f"{self.entry(state).name}: speed {self.speed}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        return speed_objections(self.ride(scene), self.speed)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        set_speed(scene, self.ride(scene), self.speed)


class DeterminedDriver(_PilotsTalent):
    rule: ClassVar[str] = "determined-driver"
    for_bots: ClassVar[bool] = True
    needs_encounter: ClassVar[bool] = False

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        vehicle = self.ride(scene)
        skill = control_skill(scene, vehicle)
        if not vehicle.strain:
            yield f"{vehicle.name} has no system strain."
        if not ranks(scene, actor, skill):
            yield f"It takes a rank in {scene.skills[skill].name} to mend anything."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        vehicle = self.ride(scene)
        mended = ranks(scene, actor, control_skill(scene, vehicle))
        mend_strain(vehicle, mended, self.entry(scene).name)


class FullThrottle(_PilotsTalent):
    rule: ClassVar[str] = "full-throttle"

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        drives = control_skill(state, self.ride(state)) == "driving"
        skill = "driving" if drives and state.published("full-throttle") else ""
        return named_check(state, self.actor(state), self.rule, skill)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        vehicle = self.ride(scene)
        symbols = await roll_symbols(scene, actor, self.preview(scene, actor.seat))
        if symbols.result.passed:
            turns = characteristic(actor, "cunning") + bool(actor.turn)
            vehicle.gain(Mark("full-throttle", Timer(turns, actor.id)))
            tell(actor.witnesses, lambda: f"{vehicle.name} has +1 top speed.")
        await spend_as_usual(symbols)


class OffensiveDriving(_PilotsTalent):
    """Its pool shows an adversary's skill, so it begins with a question that commits the pilot."""

    target: str

    rule: ClassVar[str] = "offensive-driving"

    @classmethod
    def ways(cls, scene: Scene, actor: Character, vehicle: Vehicle) -> Iterable[Self]:
        others = (v for v in in_sight(scene) if v is not vehicle and pilot_of(scene, v))
        return [cls(actor.id, other.id) for other in others]

    def subject(self) -> str:
        return subject_of(self.target)

    def label(self, state: Scene) -> str:
        return f"{self.entry(state).name}: {state.traffic.vehicles[self.target].name}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        target = scene.traffic.vehicles[self.target]
        if (band := range_between(actor.zone, target.zone)) > MEDIUM:
            yield f"{target.name} is at {BANDS[band]} range. Close to medium range first."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        vehicle, target = self.ride(scene), scene.traffic.vehicles[self.target]
        rival, title = pilot_of(scene, target), self.entry(scene).name
        assert rival
        await ask(
            actor, "commit", "Both vehicles will be hit.", [Option("go", "Go through with it")]
        )
        reveal(actor)
        against = opposition(scene, rival, control_skill(scene, target))
        skill = control_skill(scene, vehicle)
        check = skill_check(scene, actor, skill, against, name=self.rule, title=title, target=rival)
        symbols = await roll_symbols(scene, actor, check)
        shunt = _Shunt(scene, actor, [])
        for name in ("first", "second") if symbols.result.passed else ():
            die = DiceCheck(f"critical-hit-{name}", f"The {name} Critical Hit", "d100")
            shunt.totals.append(await roll(actor, die, EVERYONE))
        await symbols.spend(lambda: chain(shunt.spends(), usual_spends(symbols)))
        if shunt.totals:
            await shunt.share_out(target, vehicle)


@dataclass
class _Shunt:
    """The two results of Offensive Driving, before they are shared out."""

    scene: Scene
    pilot: Character
    totals: list[int]

    def spends(self) -> Iterator[Spend]:
        for n, total in enumerate(self.totals):
            label = f"+{SHUNT_BONUS} to the Critical Hit of {total}"
            yield Spend(f"worsen-{n + 1}", label, TRIUMPH, partial(self._worsen, n))
        if self.totals:
            label = f"+{SHUNT_BONUS} to both Critical Hits"
            yield Spend("worsen-both", label, DESPAIR, partial(self._worsen, 0, 1))

    def _worsen(self, *which: int) -> None:
        for n in which:
            self.totals[n] += SHUNT_BONUS

    async def share_out(self, theirs: Vehicle, ours: Vehicle) -> None:
        low, high = sorted(self.totals)
        ways = []
        for id, (to_them, to_us) in {"higher": (high, low), "lower": (low, high)}.items():
            totals = to_them + earlier_hits(theirs)[1], to_us + earlier_hits(ours)[1]
            them, us = (CRITICAL_HITS[hit_at(total)].name for total in totals)
            ways.append((Option(id, f"{them} to {theirs.name}, {us} to {ours.name}"), totals))
        chosen = await pick(self.pilot, "share", "Which goes to which?", ways)
        for vehicle, total in zip((theirs, ours), chosen, strict=True):
            await take_result(self.scene, vehicle, total, self.pilot)
