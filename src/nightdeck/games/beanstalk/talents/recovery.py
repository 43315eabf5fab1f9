"""The talents that heal."""

from collections.abc import Iterator
from typing import ClassVar

from nightdeck.engine.requests import Option, pick
from nightdeck.engine.sums import Term
from nightdeck.games.beanstalk.care import CARE_CHECKS, Treated
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.harm import heal_strain, heal_wounds, strain
from nightdeck.games.beanstalk.effects import Effect, Modifier
from nightdeck.games.beanstalk.healing import patients
from nightdeck.games.beanstalk.recovery import Recovered, Recovering, recovery_check
from nightdeck.games.beanstalk.rolling import Tweak
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import strain_threshold
from nightdeck.games.beanstalk.talents.together import AllAboutToRoll
from nightdeck.games.beanstalk.talents.tweaks import talent_tweak, was_used_on
from nightdeck.games.beanstalk.talents.use import TalentUse
from nightdeck.games.beanstalk.talents.windows import (
    JustRolled,
    Preparing,
    TurnBegins,
    passive,
    reaction,
)

COMBAT_MEDICINE_STRAIN = 2
BAD_HABIT_RELIEF = 2


@passive("desperate-recovery", Recovering)
def desperate_recovery(recovering: Recovering, ranks: int) -> Term | None:
    character = recovering.character
    desperate = 2 * character.strain > strain_threshold(character).value
    return ("Desperate Recovery", 2) if desperate else None


def _recover_with(it: AllAboutToRoll, rule: str, skill: str, remark: str) -> Iterator[Tweak]:
    if it.check.name == "recover":
        talent, gain = it.roller.talent(rule), f"roll {it.scene.skills[skill].name}, {remark}"
        instead = recovery_check(it.scene, it.roller, skill).plus((talent.name, Modifier()))
        yield from talent_tweak(it.scene, it.roller, talent, gain, lambda _: instead)


@passive("one-with-nature", AllAboutToRoll)
def one_with_nature(it: AllAboutToRoll, ranks: int) -> Iterator[Tweak]:
    skill = "resilience" if it.scene.switched("one-with-nature") else "survival"
    if it.roller.strain:
        yield from _recover_with(it, "one-with-nature", skill, "if this is the wilderness")


@passive("hard-boiled", AllAboutToRoll)
def hard_boiled(it: AllAboutToRoll, ranks: int) -> Iterator[Tweak]:
    return _recover_with(it, "hard-boiled", "resilience", "and Advantage heals wounds")


@reaction("hard-boiled", Recovered)
async def walk_it_off(it: Recovered, ranks: int) -> None:
    talent = it.character.talent("hard-boiled")
    if was_used_on(it.check, talent) and it.result.advantages and it.character.wounds:
        heal_wounds(it.scene, it.character, it.result.advantages, talent.name)


@passive("combat-medicine", Preparing)
def combat_medicine(it: Preparing, ranks: int) -> Iterator[Tweak]:
    if it.check.skill == "medicine":
        talent, dice = it.roller.talent("combat-medicine"), Modifier(success=ranks)
        cost = f"{COMBAT_MEDICINE_STRAIN * ranks} strain on the patient"
        yield from talent_tweak(it.scene, it.roller, talent, str(dice), dice, cost=cost)


@reaction("combat-medicine", Treated)
async def roughly_handled(it: Treated, ranks: int) -> None:
    talent = it.medic.talent("combat-medicine")
    if was_used_on(it.check, talent):
        strain(it.scene, it.patient, COMBAT_MEDICINE_STRAIN * ranks, talent.name)


@reaction("combat-medicine", JustRolled)
async def name_the_patient(it: JustRolled, ranks: int) -> None:
    """Any other Medicine check does not say who it is for."""
    medic, used = it.roller, was_used_on(it.check, it.holder.talent("combat-medicine"))
    if not (used and it.holder is medic) or it.check.name in CARE_CHECKS:
        return
    options: list[tuple[Option, Character | None]] = [
        *((Option(each.id, each.name), each) for each in patients(it.scene, medic)),
        (Option("decline", "Somebody else: the GM marks it"), None),
    ]
    if patient := await pick(medic, "patient", "Who suffers the strain?", options):
        await roughly_handled(Treated(it.scene, medic, patient, it.check), ranks)


class SecondWind(TalentUse):
    rule: ClassVar[str] = "second-wind"
    online: ClassVar[bool] = True
    needs_encounter: ClassVar[bool] = False
    for_bots: ClassVar[bool] = True

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if not actor.strain:
            yield f"{actor.name} has no strain."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        heal_strain(scene, actor, actor.rank(self.rule), self.entry(scene).name)


class BadHabit(TalentUse):
    rule: ClassVar[str] = "bad-habit"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if actor.under("indulging"):
            yield f"{actor.name} has indulged already, and feels it until the encounter ends."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        actor.effects.append(Effect(self.entry(scene).name, "disoriented", rule="indulging"))


@reaction("indulging", TurnBegins)
async def indulging(it: TurnBegins, amount: int) -> None:
    if it.holder.strain and it.holder.able:
        heal_strain(it.scene, it.holder, BAD_HABIT_RELIEF, it.holder.talent("bad-habit").name)
