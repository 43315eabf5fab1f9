"""Beginning an operation: the crew's choices and the GM's prep."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.cybersteel.campaign import checkpoints, lasting
from nightdeck.games.cybersteel.campaign.catalog import MISSIONS, Ability, MissionId, Pressure, Step
from nightdeck.games.cybersteel.campaign.common import (
    ByCrew,
    ByGM,
    at_leisure,
    move_crew,
    tracker_name,
)
from nightdeck.games.cybersteel.campaign.state import Campaign, Plan, Stage
from nightdeck.games.cybersteel.scenes import choose_the_stage
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.trackers import open_tracker


def plan_at(scene: Scene, stage: Stage) -> Plan | None:
    plan = scene.campaign.plan
    return plan if plan and plan.stage == stage else None


def the_plan(scene: Scene) -> Plan:
    assert scene.campaign.plan
    return scene.campaign.plan


def aim_of(campaign: Campaign, plan: Plan) -> str:
    faction, place = campaign.name_of(plan.faction), campaign.territories[plan.territory].name
    return f"{faction} in {place}, and their power to {plan.ability}"


def pressures(plan: Plan) -> list[Pressure]:
    own = [MISSIONS[plan.mission].pressure] if plan.mission else []
    return list(dict.fromkeys([*own, *([plan.second] if plan.second else [])]))


def next_step(scene: Scene) -> Step | None:
    plan = plan_at(scene, "playing")
    steps = MISSIONS[plan.mission].steps[len(plan.steps) :] if plan and plan.mission else []
    return steps[0] if steps else None


def gaps(plan: Plan) -> Iterator[str]:
    """What the prep sheet lacks."""
    if not plan.mission:
        yield "The crew has yet to pick a mission."
    if not (plan.prep.deed and plan.prep.loss):
        yield "Draft both halves of the closing sentence: without it the operation has no target."


class ChooseTarget(ByCrew):
    territory: str
    faction: str
    ability: Annotated[Ability, Meta(title="Their power to")] = "supply"

    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        campaign = state.campaign
        if not at_leisure(state, who) or (campaign.plan and not plan_at(state, "planning")):
            return []
        return [
            cls(who, id, faction)
            for id, place in campaign.territories.items()
            for faction in campaign.factions
            if place.influence[faction]
        ]

    def label(self, state: Scene) -> str:
        place = state.campaign.territories[self.territory]
        return f"Go after {state.campaign.name_of(self.faction)} in {place.name}"

    async def perform(self, state: Scene) -> None:
        campaign = state.campaign
        plan = campaign.plan or Plan(faction="", territory="", ability=self.ability)
        plan.faction, plan.territory, plan.ability = self.faction, self.territory, self.ability
        campaign.plan = plan
        tell(EVERYONE, lambda: f"The crew's target: {aim_of(campaign, plan)}.")


class ChooseMission(ByCrew):
    mission: MissionId = "physical-heist"
    second: Annotated[Pressure, Meta(title="A second pressure, if any")] | None = None

    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if plan_at(state, "planning") and at_leisure(state, who) else []

    def label(self, state: Scene) -> str:
        return "Pick the mission"

    async def perform(self, state: Scene) -> None:
        plan = the_plan(state)
        plan.mission, plan.second = self.mission, self.second
        used = " and ".join(pressure.title() for pressure in pressures(plan))
        tell(EVERYONE, lambda: f"The mission: {MISSIONS[self.mission].name}, using {used}.")


class BeginOperation(ByGM):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if plan_at(state, "planning") else []

    def label(self, state: Scene) -> str:
        return "Set the Scene Tracker, and begin"

    def objections(self, state: Scene) -> Iterator[str]:
        plan = the_plan(state)
        yield from gaps(plan)
        yield from checkpoints.entry_objections(state.campaign, plan.territory)

    async def perform(self, state: Scene) -> None:
        plan = the_plan(state)
        if await checkpoints.travel(state, plan.territory):
            await choose_the_stage(state, state.campaign.territories[plan.territory].name)
            begin(state, plan)


def begin(scene: Scene, plan: Plan) -> None:
    campaign = scene.campaign
    plan.stage = "playing"
    move_crew(scene, plan.territory)
    tell(EVERYONE, lambda: f"The operation begins, against {aim_of(campaign, plan)}.")
    lasting.cite(campaign, *lasting.in_force(campaign, "noted"))
    name = tracker_name(scene, campaign.name_of(plan.faction))
    plan.tracker = open_tracker(scene, name, plan.prep.boxes, plan.prep.response).id


def lose_scene(scene: Scene) -> None:
    """The operation goes on without it."""
    scene.result = "lost"
    tell(EVERYONE, lambda: f"The scene is lost. {scene.goal.lost}".strip())


class AbandonScene(ByGM):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        undecided = state.goal.can_be_won and not (state.result or state.round)
        return [cls(who)] if undecided and plan_at(state, "playing") else []

    def label(self, state: Scene) -> str:
        return "The crew gives up on this scene"

    async def perform(self, state: Scene) -> None:
        lose_scene(state)
