"""What comes back when an encounter or a session is over."""

from dataclasses import dataclass, replace
from typing import ClassVar

from nightdeck.engine.abilities import Question
from nightdeck.engine.actions import Action
from nightdeck.engine.edits import Edit
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.sums import Sum, Term
from nightdeck.games.beanstalk import story_points
from nightdeck.games.beanstalk.catalog import SIMPLE
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.combat.harm import heal_strain, make_last_stands
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.network.programs import reset_network
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.social.composure import end_talk
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.together import roll_all
from nightdeck.games.beanstalk.talents.windows import EncounterEnds, answers, react
from nightdeck.games.beanstalk.vehicles import upkeep as vehicles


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
    party = [c for c in scene.players() if c.strain or (c.wounds and c.rank("hard-boiled"))]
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
