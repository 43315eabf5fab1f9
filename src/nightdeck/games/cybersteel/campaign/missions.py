"""Working through a mission's six steps, failing forward."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self, cast, get_args

from msgspec import Meta

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, ask
from nightdeck.engine.state import THE_GM, Line
from nightdeck.games.cybersteel.campaign.common import ByCrew, ByGM, at_leisure, running_tracker
from nightdeck.games.cybersteel.campaign.operation import next_step, the_plan
from nightdeck.games.cybersteel.campaign.state import Worked
from nightdeck.games.cybersteel.catalog import SkillId
from nightdeck.games.cybersteel.checks import roll_for, skill_test
from nightdeck.games.cybersteel.rolls.skill_checks import SkillCheck
from nightdeck.games.cybersteel.state import Gain, Scene
from nightdeck.games.cybersteel.trackers import mark


class _Attempt(ByCrew):
    """A check for the mission's next step. A failure gets there too, at a cost."""

    def chosen(self) -> str:
        raise NotImplementedError

    def subject(self) -> str:
        return "campaign:step"

    def objections(self, state: Scene) -> Iterator[str]:
        if not (actor := state.characters[self.who]).able:
            yield f"{actor.name} is in no state to."

    def check(self, scene: Scene) -> SkillCheck:
        step = next_step(scene)
        assert step
        return skill_test(scene, scene.characters[self.who], self.chosen(), title=step.name)

    async def perform(self, state: Scene) -> None:
        result = await roll_for(state.characters[self.who], self.check(state))
        worked = Worked("done") if result.success else await _fail_forward(state)
        the_plan(state).steps.append(worked)


async def _fail_forward(scene: Scene) -> Worked:
    tracker = running_tracker(scene)
    cost = f"marks {tracker.name}" if tracker else ""
    options = [Option(gain, gain.title(), cost, takes_note=True) for gain in get_args(Gain)]
    options.append(Option("unmarked", "A cost that gives the target nothing", takes_note=True))
    chosen = await ask(THE_GM, "fail-forward", "The step is done. What does it cost?", options)
    if tracker and chosen.id != "unmarked":
        mark(scene, tracker, cast(Gain, chosen.id), chosen.note)
    else:
        tell(EVERYONE, lambda: f"The step is done, at a cost. {chosen.note}".strip())
    return Worked("at a cost", chosen.note or ("" if chosen.id == "unmarked" else chosen.id))


class WorkStep(_Attempt):
    skill: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        step = next_step(state) if at_leisure(state, who) else None
        return [cls(who, skill) for skill in step.skills] if step else []

    def chosen(self) -> str:
        return self.skill

    def label(self, state: Scene) -> str:
        return state.skills[self.skill].name

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        return self.check(state)


class ImproviseStep(_Attempt):
    skill: SkillId = "investigation"

    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if at_leisure(state, who) and next_step(state) else []

    def chosen(self) -> str:
        return self.skill

    def label(self, state: Scene) -> str:
        return "Roll that Skill for the step"


class _Unrolled(ByGM):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if next_step(state) else []

    def subject(self) -> str:
        return "campaign:step"


class PassStep(_Unrolled):
    """It was played out in a scene, or was never in doubt."""

    def label(self, state: Scene) -> str:
        return "It is done, with no roll"

    async def perform(self, state: Scene) -> None:
        step = next_step(state)
        the_plan(state).steps.append(Worked("done"))
        tell(EVERYONE, lambda: f"Done: {step}.")


class SkipStep(_Unrolled):
    price: Annotated[Line, Meta(title="What skipping it will cost")] = ""

    def label(self, state: Scene) -> str:
        return "The crew skips it"

    async def perform(self, state: Scene) -> None:
        step = next_step(state)
        the_plan(state).steps.append(Worked("skipped", self.price))
        tell(EVERYONE, lambda: f"Skipped: {step}. {self.price}".strip())
