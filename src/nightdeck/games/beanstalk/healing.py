"""Painkillers, and what comes back when an encounter or a session is over."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from nightdeck.engine.abilities import Question
from nightdeck.engine.actions import Action
from nightdeck.engine.edits import Edit
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.sums import Sum, Term
from nightdeck.games.beanstalk import story_points
from nightdeck.games.beanstalk.catalog import SIMPLE
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.combat.harm import heal_strain, heal_wounds, make_last_stands
from nightdeck.games.beanstalk.combat.ranges import ENGAGED, distance, within_sight
from nightdeck.games.beanstalk.counts import raised
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.network.programs import reset_network
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.social.composure import end_talk
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.together import roll_all
from nightdeck.games.beanstalk.talents.windows import EncounterEnds, answers, react
from nightdeck.games.beanstalk.turns import Maneuver
from nightdeck.games.beanstalk.vehicles import upkeep as vehicles

FIRST_DOSE = 5


@dataclass
class Recovering(Question[Term]):
    """How much more strain does the character shed as an encounter ends?"""

    character: Character


@dataclass
class Recovered:
    """The character has made their check at the end of an encounter."""

    scene: Scene
    character: Character
    check: SkillCheck
    result: Result


def patients(scene: Scene, medic: Character) -> list[Character]:
    allies = [c for c in within_sight(scene, medic) if c.side == medic.side]
    return [c for c in (medic, *allies) if not c.dead]


def out_of_reach(scene: Scene, medic: Character, patient: Character) -> bool:
    """Only a fight keeps count of steps."""
    return scene.fighting and distance(scene, medic, patient) != ENGAGED


class Painkiller(Maneuver):
    """A slap-patch or, for a bioroid, a repair patch."""

    patient: str

    needs_encounter: ClassVar[bool] = False
    handy: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, c.id) for c in patients(state, state.characters[who]) if c.wounds]

    def subject(self) -> str:
        return self.patient

    def label(self, state: Scene) -> str:
        patient = state.characters[self.patient]
        healed = dose(patient, self.actor(state))
        return f"{_patch(patient).capitalize()} {patient.name}: heals {healed}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        patient = scene.characters[self.patient]
        if not actor.carried(_patch(patient)):
            yield f"{actor.name} has no {_patch(patient)}."
        if not dose(patient):
            yield f"Another does nothing for {patient.name} until they have had a night's rest."
        if out_of_reach(scene, actor, patient):
            yield f"A {_patch(patient)} needs you to be engaged with the patient."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        patient = scene.characters[self.patient]
        tell(actor.witnesses, lambda: f"{actor.name} uses a {_patch(patient)} on {patient.name}.")
        if patches := actor.carried(_patch(patient)):
            patches.count -= 1
        healed = dose(patient, actor)
        patient.doses = raised(patient.doses)
        heal_wounds(scene, patient, healed, f"dose {patient.doses}")


def _patch(patient: Character) -> str:
    return "repair-patch" if patient.machine else "slap-patch"


def dose(patient: Character, giver: Character | None = None) -> int:
    """What the next painkiller heals. No talent helps one that would heal nothing."""
    healed = max(0, FIRST_DOSE - patient.doses)
    return healed + (giver.rank("painkiller-specialization") if healed and giver else 0)


def recovery_check(scene: Scene, character: Character, skill: str) -> SkillCheck:
    title, simple = f"Recover strain ({scene.skills[skill].name})", difficulty(SIMPLE)
    check = skill_check(scene, character, skill, simple, name="recover", title=title, loose=True)
    return replace(check, pass_or_fail=False)


def _usual_recovery(scene: Scene, character: Character) -> SkillCheck:
    """Cool or Discipline, whichever recovers more on average."""

    def mean(check: SkillCheck) -> float:
        return float(check.pool.odds_of("success").mean_of(lambda result: result.successes))

    return max((recovery_check(scene, character, id) for id in ("cool", "discipline")), key=mean)


async def _recover(scene: Scene) -> None:
    players = (c for c in scene.present() if c.kind == "player" and not c.dead)
    party = [c for c in players if c.strain or (c.wounds and c.rank("hard-boiled"))]
    rolled = await roll_all(scene, [(c, _usual_recovery(scene, c)) for c in party])
    for character, (check, result) in zip(party, rolled, strict=True):
        if character.strain:
            talents = answers(character, Recovering(character))
            recovered = Sum.of([("Success", result.successes), *talents])
            heal_strain(scene, character, recovered.value, str(recovered))
        await react(character, Recovered(scene, character, check, result))


def shake_off_encounter(character: Character) -> None:
    character.effects, character.turn, character.stride, character.last_acted = [], None, None, 0
    character.regain("round", "encounter")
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
        for character in state.characters.values():
            await react(character, EncounterEnds(state, character))
        await make_last_stands(state)
        vehicles.end_encounter(state)
        state.round, state.slots, state.engagements, state.passed_boosts = 0, [], [], []
        state.encounters += 1
        state.any_order = False
        end_talk(state)
        reset_network(state)
        for character in state.characters.values():
            shake_off_encounter(character)
        await _recover(state)


class NewSession(Edit[Scene]):
    def label(self, state: Scene) -> str:
        return "Begin a new session"

    async def perform(self, state: Scene) -> None:
        tell(EVERYONE, lambda: "A new session", heading=True)
        state.story_points = story_points.fresh(state)
        for character in state.characters.values():
            character.regain("session")
