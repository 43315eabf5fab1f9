"""What a seat may know of the operation in hand. The prep sheet is the GM's."""

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.state import GM
from nightdeck.games.cybersteel.campaign import operation
from nightdeck.games.cybersteel.campaign.catalog import MISSIONS
from nightdeck.games.cybersteel.campaign.closing import INFLUENCE_LOST
from nightdeck.games.cybersteel.campaign.common import best_at
from nightdeck.games.cybersteel.campaign.state import Plan, Prep, Stage, turns_of_phrase
from nightdeck.games.cybersteel.state import Scene

CLOSE_OUT: tuple[Stage, ...] = ("sentence", "retaliate", "advance", "exploit", "score", "record")


class StepView(Struct):
    name: str
    skills: list[str]
    how: str
    price: str
    current: bool


class PlanView(Lazy):
    faction: str
    territory: str
    stage: str
    hurt: bool

    def __init__(self, scene: Scene, plan: Plan, seat: str) -> None:
        self._scene, self._plan, self._seat = scene, plan, seat
        self.faction, self.territory = plan.faction, plan.territory
        self.stage, self.hurt = plan.stage, plan.hurt

    @part
    def aim(self) -> str:
        return operation.aim_of(self._scene.campaign, self._plan)

    @part
    def mission(self) -> str:
        return MISSIONS[self._plan.mission].name if self._plan.mission else ""

    @part
    def pressures(self) -> list[str]:
        return [pressure.title() for pressure in operation.pressures(self._plan)]

    @part
    def wants(self) -> str:
        return self._plan.prep.wants

    @part
    def prep(self) -> Prep | None:
        return self._plan.prep if self._seat == GM else None

    @property
    def verdict(self) -> str:
        """Of the Influence Test."""
        return f"{INFLUENCE_LOST if self.hurt else 'no'} Influence lost"

    @property
    def blanks(self) -> dict[str, str]:
        """What comes before each half of the closing sentence."""
        opening, can = turns_of_phrase(self.hurt)
        return {"deed": f"{opening} the crew…", "loss": f"…they can {can} reliably…"}

    @part
    def closing(self) -> dict[str, bool]:
        """Each part of the close-out, and whether it is behind us. Empty until the Test."""
        if not self._plan.is_closing:
            return {}
        now = CLOSE_OUT.index(self._plan.stage)
        return {stage: n < now for n, stage in enumerate(CLOSE_OUT)}

    @part
    def steps(self) -> list[StepView]:
        plan, skills, now = self._plan, self._scene.skills, operation.next_step(self._scene)
        worked = dict(enumerate(plan.steps))
        return [
            StepView(
                step.name,
                [*(skills[id].name for id in step.skills), *filter(None, [step.also])],
                worked[n].how if n in worked else "",
                worked[n].price if n in worked else "",
                step is now,
            )
            for n, step in enumerate(MISSIONS[plan.mission].steps if plan.mission else ())
        ]

    @part
    def best_placed(self) -> str:
        """The operator who is likeliest to pass the next step with a suggested Skill."""
        step = operation.next_step(self._scene)
        return best_at(self._scene, step.skills) if step else ""

    @property
    def steps_worked(self) -> int:
        return len(self._plan.steps)
