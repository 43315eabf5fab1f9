"""Painkillers, and what comes back when an encounter, a night or a session is over."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.actions import Action
from nightdeck.engine.edits import Edit
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Roll, roll_together
from nightdeck.engine.sums import Sum
from nightdeck.games.beanstalk import story_points
from nightdeck.games.beanstalk.catalog import SIMPLE, SKILLS
from nightdeck.games.beanstalk.checks import SkillCheck, difficulty, skill_check
from nightdeck.games.beanstalk.combat.harm import heal_strain, heal_wounds
from nightdeck.games.beanstalk.combat.ranges import ENGAGED, distance, within_sight
from nightdeck.games.beanstalk.counts import raised
from nightdeck.games.beanstalk.network.programs import reset_network
from nightdeck.games.beanstalk.state import Character, Scene
from nightdeck.games.beanstalk.turns import Maneuver
from nightdeck.games.beanstalk.windows import TALENT_RULES, Recovering

FIRST_DOSE = 5


class Painkiller(Maneuver):
    patient: str

    needs_encounter: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        actor = state.characters[who]
        allies = [c for c in within_sight(state, actor) if c.side == actor.side]
        return [cls(who, c.id) for c in (actor, *allies) if c.wounds and not c.dead]

    def subject(self) -> str:
        return self.patient

    def label(self, state: Scene) -> str:
        patient = state.characters[self.patient]
        return f"Slap-patch {patient.name}: heals {dose(patient)}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if not actor.painkillers:
            yield f"{actor.name} has no slap-patch."
        if scene.round and distance(scene, actor, scene.characters[self.patient]) != ENGAGED:
            yield "A slap-patch needs you to be engaged with the patient."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        patient = scene.characters[self.patient]
        tell(actor.witnesses, lambda: f"{actor.name} uses a slap-patch on {patient.name}.")
        actor.painkillers = max(0, actor.painkillers - 1)
        healed = dose(patient)
        patient.doses = raised(patient.doses)
        heal_wounds(scene, patient, healed, f"dose {patient.doses}")


def dose(patient: Character) -> int:
    return max(0, FIRST_DOSE - patient.doses)


def recovery_check(scene: Scene, character: Character) -> SkillCheck:
    """Cool or Discipline, whichever recovers more on average."""

    def check(skill: str) -> SkillCheck:
        title = f"Recover strain ({SKILLS[skill].name})"
        simple = difficulty(SIMPLE)
        return skill_check(scene, character, skill, simple, name="recover", title=title, loose=True)

    def mean(check: SkillCheck) -> float:
        return float(check.pool.odds_of("success").mean_of(lambda result: result.successes))

    return max(check("cool"), check("discipline"), key=mean)


def shake_off_encounter(character: Character) -> None:
    character.effects, character.turn, character.stride, character.last_acted = [], None, None, 0
    character.used = {id: until for id, until in character.used.items() if until == "session"}
    character.ready, character.falls = False, []
    character.lose_aim()
    if rig := character.rig:
        rig.deep = False
        for breaker in rig.breakers.values():
            breaker.spent, breaker.honed = False, None


class EndEncounter(Action[Scene]):
    by_gm: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        return "End the encounter"

    async def perform(self, state: Scene) -> None:
        tell(EVERYONE, lambda: "The encounter is over", heading=True)
        state.round, state.slots, state.engagements, state.passed_boosts = 0, [], [], []
        state.encounters += 1
        reset_network(state)
        for character in state.characters.values():
            shake_off_encounter(character)

        party = [c for c in state.present() if c.kind == "player" and c.strain and not c.dead]
        rolls = [Roll(c, recovery_check(state, c), EVERYONE) for c in party]
        for character, result in zip(party, await roll_together(rolls), strict=True):
            talents = TALENT_RULES.answers(character.talents, Recovering(character))
            recovered = Sum.of([("Success", result.successes), *talents])
            heal_strain(state, character, recovered.value, str(recovered))


class NightsRest(Edit[Scene]):
    def label(self, state: Scene) -> str:
        return "A night's rest"

    def objections(self, state: Scene) -> Iterator[str]:
        if state.round:
            yield "End the encounter first."

    async def perform(self, state: Scene) -> None:
        tell(EVERYONE, lambda: "A night passes", heading=True)
        for character in (c for c in state.characters.values() if c.takes_strain and not c.dead):
            character.doses = 0
            if character.strain:
                heal_strain(state, character, character.strain, "rest")
            if character.wounds:
                heal_wounds(state, character, 1, "rest")


class NewSession(Edit[Scene]):
    def label(self, state: Scene) -> str:
        return "Begin a new session"

    async def perform(self, state: Scene) -> None:
        tell(EVERYONE, lambda: "A new session", heading=True)
        state.story_points = story_points.fresh(state)
        for character in state.characters.values():
            character.used = {id: til for id, til in character.used.items() if til != "session"}
