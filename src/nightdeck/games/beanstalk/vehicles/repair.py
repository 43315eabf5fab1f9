"""Mending a vehicle, under fire or in a workshop."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta

from nightdeck.engine.events import tell
from nightdeck.engine.state import MOST_COUNT
from nightdeck.engine.sums import Sum
from nightdeck.games.beanstalk.catalog import AVERAGE, EASY, HARD
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.turns import Deed
from nightdeck.games.beanstalk.vehicles.catalog import CRITICAL_HITS, Component
from nightdeck.games.beanstalk.vehicles.damage import mend_hull, mend_strain
from nightdeck.games.beanstalk.vehicles.deeds import Checked, subject_of
from nightdeck.games.beanstalk.vehicles.state import Vehicle
from nightdeck.games.beanstalk.vehicles.stats import witnesses
from nightdeck.names import slug

Points = Annotated[int, Meta(ge=1, le=MOST_COUNT, title="Hull trauma to repair (empty for all)")]


class _Work(Deed):
    """On a vehicle of one's own side."""

    vehicle: str

    needs_encounter: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterator[Self]:
        for vehicle in state.traffic.vehicles.values():
            if vehicle.side == state.characters[who].side and not vehicle.destroyed:
                yield from cls.jobs(who, vehicle)

    @classmethod
    def jobs(cls, who: str, vehicle: Vehicle) -> Iterable[Self]:
        raise NotImplementedError

    def subject(self) -> str:
        return subject_of(self.vehicle)

    def patient(self, scene: Scene) -> Vehicle:
        return scene.traffic.vehicles[self.vehicle]


class _Repair(_Work, Checked):
    title: ClassVar[str]

    def test(self, scene: Scene, vehicle: Vehicle) -> tuple[str, int]:
        """The skill and the difficulty."""
        raise NotImplementedError

    def mend(self, scene: Scene, actor: Character, vehicle: Vehicle, successes: int) -> None:
        raise NotImplementedError

    def label(self, state: Scene) -> str:
        return self.title

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        vehicle = self.patient(scene)
        beside = actor.zone == vehicle.zone and not (vehicle.speed or vehicle.parked)
        if scene.round and not (beside or actor.id in vehicle.crew):
            yield f"Be aboard {vehicle.name}, or beside it while it stands still."

    def check(self, scene: Scene, actor: Character) -> SkillCheck:
        (skill, rank), title = self.test(scene, self.patient(scene)), self.title
        return skill_check(scene, actor, skill, difficulty(rank), name=slug(title), title=title)

    async def outcome(self, scene: Scene, actor: Character, result: Result) -> None:
        if result.passed:
            self.mend(scene, actor, self.patient(scene), result.successes)


def _encounter(scene: Scene) -> int:
    """The lull between two counts as one."""
    return 2 * scene.encounters + bool(scene.round)


class _Patch(_Repair):
    """It uses up the encounter's one attempt, if it is at the hull."""

    @property
    def at_the_hull(self) -> bool:
        return True

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        vehicle = self.patient(scene)
        if self.at_the_hull and vehicle.patched_in == _encounter(scene):
            yield f"{vehicle.name} has had this encounter's one attempt at its hull."

    async def pay(self, scene: Scene, actor: Character) -> None:
        await super().pay(scene, actor)
        if self.at_the_hull:
            self.patient(scene).patched_in = _encounter(scene)


def _resourceful(actor: Character) -> tuple[str, int]:
    return "Resourceful Mechanic", actor.rank("resourceful-mechanic")


class DamageControl(_Patch):
    track: Literal["strain", "hull"]

    title: ClassVar[str] = "Damage Control"

    @classmethod
    def jobs(cls, who: str, vehicle: Vehicle) -> Iterator[Self]:
        if vehicle.strain:
            yield cls(who, vehicle.id, "strain")
        if vehicle.hull:
            yield cls(who, vehicle.id, "hull")

    @property
    def at_the_hull(self) -> bool:
        return self.track == "hull"

    def label(self, state: Scene) -> str:
        return f"{self.title}: {'hull trauma' if self.at_the_hull else 'system strain'}"

    def test(self, scene: Scene, vehicle: Vehicle) -> tuple[str, int]:
        harm = vehicle.hull if self.at_the_hull else vehicle.strain
        threshold = vehicle.hull_threshold if self.at_the_hull else vehicle.strain_threshold
        return "mechanics", HARD if harm > threshold else AVERAGE if 2 * harm >= threshold else EASY

    def mend(self, scene: Scene, actor: Character, vehicle: Vehicle, successes: int) -> None:
        mended = Sum.of([("Success", successes), _resourceful(actor)])
        (mend_hull if self.at_the_hull else mend_strain)(vehicle, mended.value, str(mended))


class ManualRepairs(_Patch):
    title: ClassVar[str] = "Manual Repairs"

    @classmethod
    def jobs(cls, who: str, vehicle: Vehicle) -> Iterable[Self]:
        return [cls(who, vehicle.id)] if vehicle.hull else []

    def test(self, scene: Scene, vehicle: Vehicle) -> tuple[str, int]:
        return "athletics", HARD

    def mend(self, scene: Scene, actor: Character, vehicle: Vehicle, successes: int) -> None:
        mend_hull(vehicle, 1 + (successes - 1) // 2, self.title)


class EmergencyRepairs(_Repair):
    title: ClassVar[str] = "Emergency repairs"

    @classmethod
    def jobs(cls, who: str, vehicle: Vehicle) -> Iterable[Self]:
        return [cls(who, vehicle.id)] if vehicle.hull > vehicle.hull_threshold else []

    def test(self, scene: Scene, vehicle: Vehicle) -> tuple[str, int]:
        return "mechanics", HARD

    def mend(self, scene: Scene, actor: Character, vehicle: Vehicle, successes: int) -> None:
        needed = vehicle.hull - (vehicle.hull_threshold - 1)
        mended = Sum.of([("to get it moving", needed), _resourceful(actor)])
        mend_hull(vehicle, mended.value, str(mended))
        vehicle.jury_rigged = True
        tell(witnesses(scene, vehicle), lambda: f"{vehicle.name} is jury-rigged.")


class RepairCriticalHit(_Repair):
    hit: str

    title: ClassVar[str] = "Repair"

    @classmethod
    def jobs(cls, who: str, vehicle: Vehicle) -> Iterable[Self]:
        return [cls(who, vehicle.id, hit) for hit in dict.fromkeys(h.hit for h in vehicle.harms)]

    def label(self, state: Scene) -> str:
        return f"Repair: {CRITICAL_HITS[self.hit].name}"

    def test(self, scene: Scene, vehicle: Vehicle) -> tuple[str, int]:
        return "mechanics", CRITICAL_HITS[self.hit].severity

    def mend(self, scene: Scene, actor: Character, vehicle: Vehicle, successes: int) -> None:
        vehicle.harms.remove(next(harm for harm in vehicle.harms if harm.hit == self.hit))
        vehicle.burning &= self.hit != "fire"
        name = CRITICAL_HITS[self.hit].name
        tell(witnesses(scene, vehicle), lambda: f"{vehicle.name} is rid of {name}.")


class RepairComponent(_Repair):
    """One that no Critical Hit compromised."""

    component: Component

    title: ClassVar[str] = "Repair"

    @classmethod
    def jobs(cls, who: str, vehicle: Vehicle) -> Iterable[Self]:
        return [cls(who, vehicle.id, component) for component in dict.fromkeys(vehicle.broken)]

    def label(self, state: Scene) -> str:
        return f"Repair the {self.component}"

    def test(self, scene: Scene, vehicle: Vehicle) -> tuple[str, int]:
        return "mechanics", scene.traffic.component_repair

    def mend(self, scene: Scene, actor: Character, vehicle: Vehicle, successes: int) -> None:
        vehicle.broken = [each for each in vehicle.broken if each != self.component]
        tell(witnesses(scene, vehicle), lambda: f"{vehicle.name} has its {self.component} back.")


class FightTheFire(_Repair):
    skill: Literal["cool", "athletics"]

    title: ClassVar[str] = "Fight the fire"

    @classmethod
    def jobs(cls, who: str, vehicle: Vehicle) -> Iterable[Self]:
        ways = cls(who, vehicle.id, "cool"), cls(who, vehicle.id, "athletics")
        return ways if vehicle.burning else ()

    def label(self, state: Scene) -> str:
        return f"{self.title}, by {state.skills[self.skill].name}"

    def test(self, scene: Scene, vehicle: Vehicle) -> tuple[str, int]:
        return self.skill, HARD

    def mend(self, scene: Scene, actor: Character, vehicle: Vehicle, successes: int) -> None:
        vehicle.burning = False
        tell(witnesses(scene, vehicle), lambda: f"The fire aboard {vehicle.name} is out.")


class PayForRepairs(_Work):
    """A workshop's repair of the hull. Once that is whole, it also undoes a jury-rig."""

    points: Points | None = None

    for_bots: ClassVar[bool] = False

    @classmethod
    def jobs(cls, who: str, vehicle: Vehicle) -> Iterable[Self]:
        return [cls(who, vehicle.id)] if vehicle.hull or vehicle.jury_rigged else []

    def label(self, state: Scene) -> str:
        return "Have a workshop repair the hull"

    def cost(self, state: Scene) -> str:
        return f"{self._price(state)} credits"

    def _points(self, scene: Scene) -> int:
        hull = self.patient(scene).hull
        return max(1, min(hull, self.points or hull))

    def _price(self, scene: Scene) -> int:
        return self._points(scene) * scene.traffic.hull_price

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if scene.in_encounter:
            yield "A workshop takes days. End the encounter first."
        if actor.credits < self._price(scene):
            each = scene.traffic.hull_price
            yield f"{actor.name} has {actor.credits} credits. Repair less, at {each} a point."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        vehicle, points, price = self.patient(scene), self._points(scene), self._price(scene)
        takes = "days" if 4 * vehicle.hull <= vehicle.hull_threshold else "weeks or months"
        actor.credits = max(0, actor.credits - price)
        mend_hull(vehicle, points, f"{price} credits, and {takes} in a workshop")
        vehicle.jury_rigged &= bool(vehicle.hull)
