"""Treating Burns: Stabilized by First Aid, Field Treated with a check, Removed by the GM."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.edits import Edit
from nightdeck.engine.events import tell
from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.checks import roll_for, skill_test
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.mythos import exposure
from nightdeck.games.cybersteel.mythos.catalog import BURNS
from nightdeck.games.cybersteel.mythos.exposure import lift, record
from nightdeck.games.cybersteel.mythos.state import Treatment
from nightdeck.games.cybersteel.rolls.skill_checks import SkillCheck
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.turns import MainAction


class _TendBurn(MainAction):
    patient: str
    burn: str

    needs_fight: ClassVar[bool] = False
    treats: ClassVar[tuple[Treatment, ...]]
    leaves: ClassVar[Treatment]

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        allies = scene.allies(actor) if scene.mythos.subjects and not actor.is_machine else []
        burns = ((c.id, b) for c in allies if not c.dead for b in record(scene, c).burns)
        due = dict.fromkeys((id, each.burn) for id, each in burns if each.treatment in cls.treats)
        return [cls(actor.id, id, burn) for id, burn in due]

    def subject(self) -> str:
        return self.patient

    def whose(self, scene: Scene) -> str:
        return f"{scene.characters[self.patient].name}'s {BURNS[self.burn].name}"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        patient = scene.characters[self.patient]
        if patient is actor or (scene.round and places.distance(scene, actor, patient) > 1):
            yield "That takes an adjacent ally."
        if not scene.carries(actor, "medical-kit"):
            yield "That takes a Medical Kit."

    def treat(self, scene: Scene) -> None:
        patient = scene.characters[self.patient]
        for each in record(scene, patient).burns:
            if each.burn == self.burn:
                each.treatment = self.leaves
        state = self.leaves.replace("-", " ").title()
        tell(patient.witnesses, lambda: f"{self.whose(scene)} is {state}.")


class StabilizeBurn(_TendBurn):
    treats: ClassVar[tuple[Treatment, ...]] = ("untreated",)
    leaves: ClassVar[Treatment] = "stabilized"

    def label(self, state: Scene) -> str:
        return f"First Aid: Stabilize {self.whose(state)}"

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        self.treat(scene)


class FieldTreat(_TendBurn):
    treats: ClassVar[tuple[Treatment, ...]] = ("untreated", "stabilized")
    leaves: ClassVar[Treatment] = "field-treated"

    def label(self, state: Scene) -> str:
        return f"Field Treat {self.whose(state)}"

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        actor, skill = self.actor(state), state.house.burn_skill
        return skill_test(state, actor, skill, title="Field Treat", tags=["main"])

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        if (await roll_for(actor, self.preview(scene, actor.seat))).success:
            self.treat(scene)
            lift(scene.characters[self.patient], BURNS[self.burn])


class RemoveBurn(Edit[Scene]):
    """Surgery or therapy, whose time and price are the table's to settle."""

    patient: str
    burn: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        pairs = ((id, b.burn) for id, each in state.mythos.subjects.items() for b in each.burns)
        return [cls(who, id, burn) for id, burn in dict.fromkeys(pairs) if id in state.characters]

    def subject(self) -> str:
        return self.patient

    def label(self, state: Scene) -> str:
        return f"Rid {state.characters[self.patient].name} of {BURNS[self.burn].name}"

    async def perform(self, state: Scene) -> None:
        exposure.remove_burn(state, state.characters[self.patient], self.burn)
