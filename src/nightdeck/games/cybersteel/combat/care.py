"""Recoveries, First Aid and Field Repair."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.games.cybersteel import stats
from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.catalog import COMPONENTS, INJURIES
from nightdeck.games.cybersteel.checks import roll_for, skill_test
from nightdeck.games.cybersteel.combat.components import mend_component
from nightdeck.games.cybersteel.combat.conditions import end_condition
from nightdeck.games.cybersteel.combat.harm import death_save, restore
from nightdeck.games.cybersteel.combat.injuries import cure, cure_name
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.effects import CONDITIONS
from nightdeck.games.cybersteel.rolls.skill_checks import SkillCheck
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.turns import MainAction, Maneuver


class CatchBreath(Maneuver):
    needs_fight: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        """Once the fight is over, one who is stable at 0 can come round this way."""
        actor = state.characters[who]
        comes_round = not (state.round or actor.dying or actor.dead or actor.left)
        return cls.choices(state, actor) if comes_round else super().options(state, who)

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        return [cls(actor.id)] if actor.archetype and not actor.is_machine and actor.harm else []

    def label(self, state: Scene) -> str:
        return f"Catch a Breath, for {stats.recovery_value(self.actor(state)).value} Rūḥ"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        if not stats.recoveries_left(scene, actor):
            yield f"{actor.name} has no Recovery left until the operation ends."
        if not (scene.carries(actor, "medical-kit") or scene.switched("catch-breath")):
            yield "Catching a Breath needs a Medical Kit."

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        actor.recoveries_spent += bool(stats.recoveries_left(scene, actor))
        restore(actor, stats.recovery_value(actor).value)


class _Tend(MainAction):
    patient: str
    trouble: str

    kit: ClassVar[str]
    tags: ClassVar[tuple[str, ...]] = ("fine",)
    needs_fight: ClassVar[bool] = False

    @classmethod
    def troubles(cls, patient: Combatant) -> list[str]:
        raise NotImplementedError

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        patients = [] if actor.is_machine else [c for c in scene.allies(actor) if not c.dead]
        return [cls(actor.id, c.id, trouble) for c in patients for trouble in cls.troubles(c)]

    def subject(self) -> str:
        return self.patient

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        patient = scene.characters[self.patient]
        if places.distance(scene, actor, patient) > 1:
            yield f"{actor.name} must be adjacent to {patient.name}."
        if not scene.carries(actor, self.kit):
            yield f"{actor.name} needs a {scene.items[self.kit].name}."
        for each in patient.injuries:
            if each.injury == self.trouble and each.cure != "field":
                yield f"{INJURIES[each.injury].name} is cured by {cure_name(patient, each.cure)}."


class FirstAid(_Tend):
    kit: ClassVar[str] = "medical-kit"

    @classmethod
    def troubles(cls, patient: Combatant) -> list[str]:
        if patient.is_machine:
            return []
        urgent = ["dying"] * patient.dying + ["bleeding"] * patient.has("bleeding")
        return urgent + list(dict.fromkeys(each.injury for each in patient.injuries))

    def label(self, state: Scene) -> str:
        trouble = INJURIES[self.trouble].name if self.trouble in INJURIES else self.trouble.title()
        return f"First Aid for {state.characters[self.patient].name}: {trouble}"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        if self.patient == actor.id:
            yield "First Aid comes from an adjacent ally."
        yield from super().rule_objections(scene, actor)

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        patient = scene.characters[self.patient]
        tell(actor.witnesses, lambda: f"{actor.name} gives {patient.name} First Aid.")
        if self.trouble == "dying":
            await death_save(scene, patient, ("First Aid", 1))
        elif self.trouble == "bleeding":
            end_condition(patient, "bleeding")
        else:
            cure(patient, self.trouble)


class FieldRepair(_Tend):
    """It mends components and failures, and never Énergeia (ruling machine-zero)."""

    kit: ClassVar[str] = "repair-kit"

    @classmethod
    def troubles(cls, patient: Combatant) -> list[str]:
        failures = [each.injury for each in patient.injuries] if patient.is_machine else []
        corrupted = ["corrupted"] * (patient.is_machine and patient.has("corrupted"))
        return [*patient.components, *dict.fromkeys(failures), *corrupted]

    def label(self, state: Scene) -> str:
        trouble = (
            COMPONENTS.get(self.trouble) or INJURIES.get(self.trouble) or CONDITIONS[self.trouble]
        )
        return f"Field Repair on {state.characters[self.patient].name}: {trouble.name}"

    def _hard(self, scene: Scene) -> bool:
        return scene.characters[self.patient].components.get(self.trouble) == "disabled"

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        actor, house = self.actor(state), state.house
        difficulty = "Hard", house.hard * self._hard(state)
        tags = ("main", *self.tags)
        return skill_test(state, actor, house.repair_skill, difficulty, title="Repair", tags=tags)

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        patient, kit = scene.characters[self.patient], scene.carries(actor, self.kit)
        result = await roll_for(actor, self.preview(scene, actor.seat))
        if kit and self._hard(scene):
            actor.gear[kit] -= 1
        if result.success and self.trouble in patient.components:
            name = mend_component(patient, self.trouble)
            tell(patient.witnesses, lambda: f"{patient.name}: {name} works again.")
        elif result.success and self.trouble in CONDITIONS:
            end_condition(patient, self.trouble)
        elif result.success:
            cure(patient, self.trouble)


class Verify(MainAction):
    """The other way to be rid of Corrupted, from any distance (ruling corrupted)."""

    patient: str

    tags: ClassVar[tuple[str, ...]] = ("cyber",)
    needs_fight: ClassVar[bool] = False

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        allies = () if actor.is_machine else scene.allies(actor)
        return [cls(actor.id, c.id) for c in allies if c.effects and c.has("corrupted")]

    def subject(self) -> str:
        return self.patient

    def label(self, state: Scene) -> str:
        return f"Verify {state.characters[self.patient].name}'s systems"

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        return skill_test(
            state, self.actor(state), "cyber-operations", title="Verify", tags=["main"]
        )

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        if (await roll_for(actor, self.preview(scene, actor.seat))).success:
            end_condition(scene.characters[self.patient], "corrupted")
