"""What a night of sleep heals, and a week of it."""

from collections.abc import Iterator
from typing import ClassVar

from nightdeck.engine.actions import Action
from nightdeck.engine.edits import Edit
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, pick
from nightdeck.games.beanstalk.care import severity
from nightdeck.games.beanstalk.catalog import DIFFICULTIES, INJURIES
from nightdeck.games.beanstalk.characters import WEEK, Character, Suffered
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.combat.criticals import cure
from nightdeck.games.beanstalk.combat.harm import heal_strain, heal_wounds
from nightdeck.games.beanstalk.rolling import roll_check
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.vehicles import upkeep as vehicles


def _no_time_to_rest(scene: Scene) -> Iterator[str]:
    if scene.in_encounter:
        yield "End the encounter first."
    for c in scene.players():
        if c.has("bleeding") or any(suffered.fatal_in for suffered in c.injuries):
            yield f"{c.name} will not last the night. Treat the Critical Injury first."


def _sleep(scene: Scene, nights: int) -> None:
    vehicles.pass_days(scene, nights)
    for character in (c for c in scene.characters.values() if not c.dead):
        character.doses = 0
        character.regain("encounter")
        for suffered in character.injuries:
            suffered.retry_in = max(0, suffered.retry_in - nights)
        if character.strain:
            heal_strain(scene, character, character.strain, "rest")
        # A defeated rival is usually dead, so waking one is for the GM.
        if character.wounds and (character.takes_strain or not character.down):
            heal_wounds(scene, character, nights, "rest")


class NightsRest(Edit[Scene]):
    def label(self, state: Scene) -> str:
        return "A night's rest"

    def objections(self, state: Scene) -> Iterator[str]:
        return _no_time_to_rest(state)

    async def perform(self, state: Scene) -> None:
        tell(EVERYONE, lambda: "A night passes", heading=True)
        _sleep(state, 1)


class WeeksRest(Action[Scene]):
    by_gm: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        return "A week's rest"

    def objections(self, state: Scene) -> Iterator[str]:
        return _no_time_to_rest(state)

    async def perform(self, state: Scene) -> None:
        tell(EVERYONE, lambda: "A week passes", heading=True)
        _sleep(state, WEEK)
        nemeses = [c for c in state.present() if c.kind == "nemesis" and not c.dead]
        for character in (*state.players(), *nemeses):
            if character.injuries:
                await _mend(state, character)


async def _mend(scene: Scene, patient: Character) -> None:
    """One Resilience check, against an injury of the patient's choice."""
    choices: list[tuple[Option, Suffered | None]] = [*_options(patient.injuries)]
    instead = not scene.switched("rest-or-medicine")
    if instead:
        choices.append((Option("decline", "None: keep this week's tries for a doctor"), None))
    question = f"Which injury does {patient.name} try to shake off, with Resilience?"
    suffered = await pick(patient, "injury", question, choices)
    if not suffered:
        return

    others = [other for other in patient.injuries if other is not suffered]
    title = "A week's rest (Resilience)"
    check = skill_check(scene, patient, "resilience", severity(suffered), name="mend", title=title)
    _, result = await roll_check(scene, patient, check)
    if result.passed:
        cure(patient, suffered)
    else:
        suffered.retry_in = WEEK if instead else 0
        heal_wounds(scene, patient, 1, "Resilience")
    for _ in range(min(result.triumph, len(others))):
        other = await pick(patient, "injury", "Which does the Triumph heal?", _options(others))
        others.remove(other)
        cure(patient, other)


def _options(injuries: list[Suffered]) -> Iterator[tuple[Option, Suffered]]:
    for id, suffered in {suffered.injury: suffered for suffered in injuries}.items():
        yield Option(id, INJURIES[id].name, DIFFICULTIES[INJURIES[id].severity]), suffered
