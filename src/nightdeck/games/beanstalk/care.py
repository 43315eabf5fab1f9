"""Medicine, or Mechanics for a bioroid: first aid, and treating a Critical Injury."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.games.beanstalk.catalog import AVERAGE, EASY, HARD, INJURIES
from nightdeck.games.beanstalk.characters import WEEK, Character, Suffered
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.combat.criticals import cure
from nightdeck.games.beanstalk.combat.harm import heal_strain, heal_wounds
from nightdeck.games.beanstalk.combat.menu import spend_as_usual
from nightdeck.games.beanstalk.effects import Modifier, Named
from nightdeck.games.beanstalk.healing import out_of_reach, patients
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.rolling import roll_check
from nightdeck.games.beanstalk.spends import Symbols, roll_symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import wound_threshold
from nightdeck.games.beanstalk.talents.windows import react
from nightdeck.games.beanstalk.turns import TurnAction
from nightdeck.names import counted

CARE_CHECKS = ("first-aid", "treat")


@dataclass
class Treated:
    """The medic's check is resolved, but for its spends."""

    scene: Scene
    medic: Character
    patient: Character
    check: SkillCheck


def care_check(
    scene: Scene, medic: Character, patient: Character, task: Named, name: str, title: str
) -> SkillCheck:
    skill, kit = ("mechanics", "toolkit") if patient.machine else ("medicine", "medkit")
    unequipped = f"No {kit}", Modifier(difficulty=int(not medic.carried(kit)))
    on_self = "On oneself", Modifier(difficulty=2 if medic is patient else 0)
    modifiers = task, unequipped, on_self
    return skill_check(scene, medic, skill, *modifiers, name=name, title=title, target=patient)


class _Care(TurnAction):
    patient: str

    needs_encounter: ClassVar[bool] = False
    for_bots: ClassVar[bool] = False

    def subject(self) -> str:
        return self.patient

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if out_of_reach(scene, actor, scene.characters[self.patient]):
            yield "You must be engaged with the patient."

    async def finish(self, symbols: Symbols) -> None:
        scene, medic = symbols.scene, symbols.roller
        assert symbols.check
        await react(medic, Treated(scene, medic, scene.characters[self.patient], symbols.check))
        await spend_as_usual(symbols)


class FirstAid(_Care):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, c.id) for c in patients(state, state.characters[who]) if c.wounds]

    def label(self, state: Scene) -> str:
        patient = state.characters[self.patient]
        return f"{'Repair' if patient.machine else 'First aid for'} {patient.name}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        patient = scene.characters[self.patient]
        if "first-aid" in patient.used:
            yield f"{patient.name} has had first aid in this encounter, and can again in the next."
        yield from super().rule_objections(scene, actor)

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        patient = state.characters[self.patient]
        task = _how_badly_hurt(patient)
        return care_check(state, self.actor(state), patient, task, "first-aid", self.label(state))

    async def resolve(self, scene: Scene, actor: Character) -> None:
        patient = scene.characters[self.patient]
        tell(actor.witnesses, lambda: f"{actor.name} sees to {patient.name}'s wounds.")
        check, result = await roll_check(scene, actor, self.preview(scene, actor.seat))
        patient.used["first-aid"] = "encounter"
        if result.passed:
            surgery = actor.rank("surgeon") if check.skill == "medicine" else 0
            cause = f"first aid, and {surgery} from Surgeon" if surgery else "first aid"
            heal_wounds(scene, patient, result.successes + surgery, cause)
            if eased := min(result.advantages, patient.strain):
                heal_strain(scene, patient, eased, "first aid")
                result = result._replace(advantage=result.advantage - eased)
        await self.finish(Symbols(scene, actor, result, actor.witnesses, check))


def _how_badly_hurt(patient: Character) -> Named:
    threshold = wound_threshold(patient).value
    if patient.wounds > threshold:
        return difficulty(HARD, "past the wound threshold")
    if 2 * patient.wounds > threshold:
        return difficulty(AVERAGE, "over half the wound threshold")
    return difficulty(EASY, "up to half the wound threshold")


class TreatInjury(_Care):
    injury: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [
            cls(who, patient.id, injury)
            for patient in patients(state, state.characters[who])
            for injury in dict.fromkeys(suffered.injury for suffered in patient.injuries)
        ]

    def label(self, state: Scene) -> str:
        return f"Treat {state.characters[self.patient].name}: {INJURIES[self.injury].name}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if nights := self._suffered(scene).retry_in:
            yield f"It has had this week's try. The next is in {counted(nights, 'night')}."
        yield from super().rule_objections(scene, actor)

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        patient, task = state.characters[self.patient], severity(self._suffered(state))
        return care_check(state, self.actor(state), patient, task, "treat", self.label(state))

    async def resolve(self, scene: Scene, actor: Character) -> None:
        patient, suffered = scene.characters[self.patient], self._suffered(scene)
        injury = INJURIES[self.injury].name
        tell(actor.witnesses, lambda: f"{actor.name} treats {patient.name} for {injury}.")
        symbols = await roll_symbols(scene, actor, self.preview(scene, actor.seat))
        if symbols.result.passed:
            cure(patient, suffered)
        else:
            suffered.retry_in = WEEK
        await self.finish(symbols)

    def _suffered(self, scene: Scene) -> Suffered:
        """Of two that are alike, the one that can be tried sooner."""
        alike = (s for s in scene.characters[self.patient].injuries if s.injury == self.injury)
        return min(alike, key=lambda suffered: suffered.retry_in)


def severity(suffered: Suffered) -> Named:
    injury = INJURIES[suffered.injury]
    return difficulty(injury.severity, injury.name)
