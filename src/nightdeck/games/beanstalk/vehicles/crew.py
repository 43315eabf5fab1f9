"""What those aboard can do who are neither flying nor shooting."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, Self

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.beanstalk.catalog import AVERAGE, HARD
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.combat.afflictions import for_rounds
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Modifier
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.spends import on_next_check
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.timers import end_of_next_turn
from nightdeck.games.beanstalk.vehicles.damage import suffer_strain
from nightdeck.games.beanstalk.vehicles.deeds import Aboard, Checked, hostile, subject_of
from nightdeck.games.beanstalk.vehicles.maneuvers import until_next_turn
from nightdeck.games.beanstalk.vehicles.state import MOST_AMOUNT, Mark, Vehicle
from nightdeck.games.beanstalk.vehicles.stats import control_skill, pilot_of, witnesses
from nightdeck.names import counted, slug


class CrewAction(Aboard, Checked):
    skill: str

    title: ClassVar[str]
    difficulties: ClassVar[Mapping[str, int]]
    """For each skill that will do."""

    @classmethod
    def ways(cls, scene: Scene, actor: Character, vehicle: Vehicle) -> Iterable[Self]:
        return [cls(actor.id, skill) for skill in cls.difficulties]

    def label(self, state: Scene) -> str:
        several = len(self.difficulties) > 1
        return f"{self.title}, by {state.skills[self.skill].name}" if several else self.title

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if pilot_of(scene, self.ride(scene)) is actor:
            yield f"{self.title} is for somebody who is not flying. Hand over the controls first."

    def check(self, scene: Scene, actor: Character) -> SkillCheck:
        rank, title = difficulty(self.difficulties[self.skill]), self.title
        return skill_check(scene, actor, self.skill, rank, name=slug(title), title=title)

    async def outcome(self, scene: Scene, actor: Character, result: Result) -> None:
        if result.passed:
            vehicle = self.ride(scene)
            news = self.achieve(scene, actor, vehicle, min(MOST_AMOUNT, result.successes))
            tell(witnesses(scene, vehicle), lambda: news)

    def achieve(self, scene: Scene, actor: Character, vehicle: Vehicle, successes: int) -> str:
        """Does it, and says what came of it."""
        raise NotImplementedError


class PlotCourse(CrewAction):
    title: ClassVar[str] = "Plot Course"
    difficulties: ClassVar[Mapping[str, int]] = {"piloting": AVERAGE, "perception": HARD}

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        if not scene.traffic.terrain:
            yield "Plot Course takes off Setback from the terrain, and there is none."

    def achieve(self, scene: Scene, actor: Character, vehicle: Vehicle, successes: int) -> str:
        timer = end_of_next_turn(pilot_of(scene, vehicle) or actor)
        vehicle.gain(Mark("course", timer, amount=successes))
        return f"The terrain adds up to {successes} less Setback through the pilot's next turn."


class Copilot(CrewAction):
    title: ClassVar[str] = "Copilot"
    difficulties: ClassVar[Mapping[str, int]] = dict.fromkeys(
        ("driving", "piloting", "operating"), AVERAGE
    )

    @classmethod
    def ways(cls, scene: Scene, actor: Character, vehicle: Vehicle) -> Iterable[Self]:
        return [cls(actor.id, control_skill(scene, vehicle))] if pilot_of(scene, vehicle) else []

    def label(self, state: Scene) -> str:
        return self.title

    def achieve(self, scene: Scene, actor: Character, vehicle: Vehicle, successes: int) -> str:
        eased = Modifier(upgrade_difficulty=-successes)
        on_next_check(pilot_of(scene, vehicle) or actor, "Copilot", eased, self.skill)
        return f"The pilot's next {scene.skills[self.skill].name} check has {eased}."


class BoostDefenses(CrewAction):
    title: ClassVar[str] = "Boost Defenses"
    difficulties: ClassVar[Mapping[str, int]] = {"mechanics": HARD}

    def cost(self, state: Scene) -> str:
        return "action, 1 system strain if it works"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        vehicle = self.ride(scene)
        if vehicle.compromised("defenses") or not vehicle.defense:
            yield "Boost Defenses needs a vehicle with working defense of 1 or more."

    def achieve(self, scene: Scene, actor: Character, vehicle: Vehicle, successes: int) -> str:
        suffer_strain(scene, vehicle, 1, self.title)
        vehicle.gain(Mark("boosted", for_rounds(actor, successes), ends_early=True))
        return f"{vehicle.name} has +1 defense for {counted(successes, 'round')}."


class FireDiscipline(CrewAction):
    title: ClassVar[str] = "Fire Discipline"
    difficulties: ClassVar[Mapping[str, int]] = {"leadership": HARD, "discipline": HARD}

    @classmethod
    def ways(cls, scene: Scene, actor: Character, vehicle: Vehicle) -> Iterable[Self]:
        return super().ways(scene, actor, vehicle) if vehicle.mounts else []

    def achieve(self, scene: Scene, actor: Character, vehicle: Vehicle, successes: int) -> str:
        vehicle.gain(Mark("fire-discipline"))
        return f"The next to fire a weapon of {vehicle.name} adds a Boost."


class InterceptProjectiles(CrewAction):
    title: ClassVar[str] = "Intercept Projectiles"
    difficulties: ClassVar[Mapping[str, int]] = {
        "vigilance": AVERAGE,
        "gunnery": HARD,
        "sysops": HARD,
    }

    def achieve(self, scene: Scene, actor: Character, vehicle: Vehicle, successes: int) -> str:
        vehicle.gain(until_next_turn("intercepting", actor))
        return f"Guided attacks on {vehicle.name} are upgraded until {actor.name}'s next turn."


class _OnAnEnemy(CrewAction):
    target: str

    @classmethod
    def ways(cls, scene: Scene, actor: Character, vehicle: Vehicle) -> Iterable[Self]:
        targets = (v for v in hostile(scene, actor) if v is not vehicle)
        return [cls(actor.id, skill, v.id) for v in targets for skill in cls.difficulties]

    def subject(self) -> str:
        return subject_of(self.target)

    def label(self, state: Scene) -> str:
        return f"{self.title}: {self.enemy(state).name}"

    def enemy(self, scene: Scene) -> Vehicle:
        return scene.traffic.vehicles[self.target]


class ScanTheEnemy(_OnAnEnemy):
    title: ClassVar[str] = "Scan the Enemy"
    difficulties: ClassVar[Mapping[str, int]] = {"perception": HARD}

    def achieve(self, scene: Scene, actor: Character, vehicle: Vehicle, successes: int) -> str:
        enemy = self.enemy(scene)
        enemy.scanned |= enemy.insiders != EVERYONE
        return f"The scan shows the weapons and thresholds of {enemy.name}."


class _Transmission(_OnAnEnemy):
    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        if (vehicle := self.ride(scene)).mark("jammed"):
            yield f"{vehicle.name} is jammed. Clear the comms first."


class HackEnemysSystems(_Transmission):
    title: ClassVar[str] = "Hack Enemy's Systems"
    difficulties: ClassVar[Mapping[str, int]] = {"hacking": HARD}

    def achieve(self, scene: Scene, actor: Character, vehicle: Vehicle, successes: int) -> str:
        enemy = self.enemy(scene)
        enemy.gain(Mark("hacked", for_rounds(actor, successes), ends_early=True))
        return f"{enemy.name} has no defenses for {counted(successes, 'round')}."


class Jamming(_Transmission):
    title: ClassVar[str] = "Jamming"
    difficulties: ClassVar[Mapping[str, int]] = {"hacking": AVERAGE}

    def achieve(self, scene: Scene, actor: Character, vehicle: Vehicle, successes: int) -> str:
        enemy = self.enemy(scene)
        enemy.gain(Mark("jammed"))
        return f"{enemy.name} is jammed: its comms are out until its crew clears them."


class ClearTheComms(CrewAction):
    title: ClassVar[str] = "Clear the comms"
    difficulties: ClassVar[Mapping[str, int]] = {"sysops": AVERAGE}

    @classmethod
    def ways(cls, scene: Scene, actor: Character, vehicle: Vehicle) -> Iterable[Self]:
        return super().ways(scene, actor, vehicle) if vehicle.mark("jammed") else []

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        """A pilot can do it too, since many fly alone."""
        return iter(())

    def achieve(self, scene: Scene, actor: Character, vehicle: Vehicle, successes: int) -> str:
        vehicle.lose("jammed")
        return f"{vehicle.name} has its comms back."
