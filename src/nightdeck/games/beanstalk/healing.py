"""Who can be tended, and painkillers."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.harm import heal_wounds
from nightdeck.games.beanstalk.combat.ranges import ENGAGED, distance, within_sight
from nightdeck.games.beanstalk.counts import raised
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.turns import Maneuver

FIRST_DOSE = 5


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
