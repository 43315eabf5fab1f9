"""Steps six and seven: the Influence Test, the sentence, and the five steps of the close-out."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.events import EVERYONE, GM_ONLY, tell
from nightdeck.engine.requests import Option, ask, pick
from nightdeck.engine.state import THE_GM, Line
from nightdeck.games.cybersteel.campaign import crew
from nightdeck.games.cybersteel.campaign.city import shift_influence
from nightdeck.games.cybersteel.campaign.common import ByGM
from nightdeck.games.cybersteel.campaign.operation import plan_at, the_plan
from nightdeck.games.cybersteel.campaign.retaliation import retaliate
from nightdeck.games.cybersteel.campaign.state import (
    MOST_PROJECTS,
    NOBODY,
    Plan,
    Project,
    Sentence,
    Stage,
)
from nightdeck.games.cybersteel.initiative import end_fight
from nightdeck.games.cybersteel.scenes import EndOperation, end_operation
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import counted, listed

NOES_NEEDED, LOSSES_NEEDED = 2, 3
INFLUENCE_LOST = 1
FRAMING = (
    "Think of what they controlled before. Is some of it gone?",
    "Think of what the crew attacked. Was it really damaged?",
    "Has something changed for good, or until it is repaired?",
    "Are they less able to enforce, conceal, supply, command or legitimise themselves?",
    "Is somebody else freer for it?",
)
"""Each is put so that a yes is a loss."""


class _Stage(ByGM):
    stage: ClassVar[Stage]

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if plan_at(state, cls.stage) else []

    def subject(self) -> str:
        return "campaign:closing"


def questions(scene: Scene, plan: Plan) -> list[str]:
    if scene.switched("influence-test"):
        return list(FRAMING)
    house = scene.campaign.house
    asked = house.question_1, house.question_2, house.question_3, house.question_4
    return [question.replace("{ability}", plan.ability) for question in asked]


class RunInfluenceTest(_Stage):
    stage: ClassVar[Stage] = "playing"

    def label(self, state: Scene) -> str:
        return "Run the Influence Test"

    def objections(self, state: Scene) -> Iterator[str]:
        return EndOperation(self.who).objections(state)

    async def perform(self, state: Scene) -> None:
        plan, framing = the_plan(state), state.switched("influence-test")
        loss, intact = ("Yes", "No") if framing else ("No", "Yes")
        options = [Option("loss", loss), Option("intact", intact)]
        end_fight(state)
        tell(EVERYONE, lambda: "The Influence Test", heading=True)
        losses = 0
        for question in questions(state, plan):
            is_loss = (await ask(THE_GM, "influence-test", question, options)).id == "loss"
            tell(EVERYONE, lambda: f"{question} {loss if is_loss else intact}.")
            losses += is_loss
        needed = LOSSES_NEEDED if framing else NOES_NEEDED
        tell(EVERYONE, lambda: f"{counted(losses, 'answer')} against them, and it takes {needed}.")
        change = -INFLUENCE_LOST if losses >= needed else 0
        moved = shift_influence(state.campaign, plan.faction, plan.territory, change, by_crew=True)
        plan.hurt, plan.stage = bool(moved), "sentence"
        plan.outcome = state.result or ("won" if plan.hurt else "lost")


class WriteSentence(_Stage):
    """What is left blank is taken from the prep sheet's draft."""

    deed: Annotated[Line, Meta(title="What the crew did")] = ""
    loss: Annotated[Line, Meta(title="What the faction relied on doing")] = ""

    stage: ClassVar[Stage] = "sentence"

    def label(self, state: Scene) -> str:
        return "Write the sentence"

    async def perform(self, state: Scene) -> None:
        campaign, plan = state.campaign, the_plan(state)
        sentence = Sentence(
            self.deed or plan.prep.deed or "struck",
            campaign.name_of(plan.faction),
            self.loss or plan.prep.loss or plan.ability,
            campaign.territories[plan.territory].name,
            plan.hurt,
        )
        campaign.sentences.append(sentence)
        tell(EVERYONE, lambda: str(sentence))
        if not plan.hurt:
            tell(EVERYONE, lambda: "They lost no Influence, so there is no Retaliation.")
        plan.stage = "retaliate" if plan.hurt else "advance"


class Retaliate(_Stage):
    stage: ClassVar[Stage] = "retaliate"

    def label(self, state: Scene) -> str:
        return "Roll Retaliation"

    async def perform(self, state: Scene) -> None:
        plan = the_plan(state)
        await retaliate(state, plan.faction, plan.territory, restricted=plan.prep.restricted)
        plan.stage = "advance"


class _ByAFaction(_Stage):
    faction: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        """Those with a foot in the territory come first."""
        if not (plan := plan_at(state, cls.stage)):
            return []
        held = state.campaign.territories[plan.territory].influence
        others = [id for id in state.campaign.factions if id not in cls.left_out(plan)]
        return [cls(who, id) for id in [*sorted(others, key=lambda id: -held[id]), NOBODY]]

    @classmethod
    def left_out(cls, plan: Plan) -> tuple[str, ...]:
        raise NotImplementedError


class AdvanceProject(_ByAFaction):
    stage: ClassVar[Stage] = "advance"

    @classmethod
    def left_out(cls, plan: Plan) -> tuple[str, ...]:
        return (plan.faction,) if plan.hurt else ()

    def label(self, state: Scene) -> str:
        if self.faction == NOBODY:
            return "Nobody benefits"
        return f"Advance {state.campaign.name_of(self.faction)}"

    async def perform(self, state: Scene) -> None:
        plan = the_plan(state)
        plan.stage, plan.beneficiary = "exploit", self.faction
        if self.faction == NOBODY:
            tell(EVERYONE, lambda: "No faction is the better for it.")
            return
        faction = state.campaign.factions[self.faction]
        unfinished = [each for each in faction.projects if each.progress < each.length]
        if not unfinished:
            unfinished = [Project(faction.goal or "Its Current Goal")]
            faction.projects = [*faction.projects[-MOST_PROJECTS + 1 :], *unfinished]
        choices = ((Option(str(n), each.name), each) for n, each in enumerate(unfinished))
        project = await pick(THE_GM, "project", "Which project advances?", choices)
        project.progress += 1
        done = " It is finished." if project.progress == project.length else ""
        tell(
            GM_ONLY,
            lambda: f"{faction.name}: {project.name}, {project.progress}/{project.length}.{done}",
            others=lambda: f"The one who gains most is {faction.name}.",
        )


class Exploit(_ByAFaction):
    how: Annotated[Line, Meta(title="What it does")] = ""
    moves_in: Annotated[bool, Meta(title="It gains 1 Influence here")] = False

    stage: ClassVar[Stage] = "exploit"

    @classmethod
    def left_out(cls, plan: Plan) -> tuple[str, ...]:
        return plan.faction, plan.beneficiary

    def label(self, state: Scene) -> str:
        if self.faction == NOBODY:
            return "Nobody exploits it"
        return f"Let {state.campaign.name_of(self.faction)} exploit it"

    async def perform(self, state: Scene) -> None:
        campaign, plan = state.campaign, the_plan(state)
        plan.stage = "score"
        if self.faction == NOBODY:
            tell(EVERYONE, lambda: "No outsider takes advantage.")
            return
        name = campaign.name_of(self.faction)
        tell(EVERYONE, lambda: f"The opening is taken by {name}. {self.how}".strip())
        if self.moves_in:
            shift_influence(campaign, self.faction, plan.territory, 1)


class Score(_Stage):
    stage: ClassVar[Stage] = "score"

    def label(self, state: Scene) -> str:
        return "Score Crew Tier Points"

    def cost(self, state: Scene) -> str:
        return f"+{sum(award.points for award in state.campaign.earned)}"

    async def perform(self, state: Scene) -> None:
        crew.score(state)
        the_plan(state).stage = "record"


class RecordGains(_Stage):
    stage: ClassVar[Stage] = "record"

    def label(self, state: Scene) -> str:
        return "Record, and end the operation"

    async def perform(self, state: Scene) -> None:
        campaign = state.campaign
        if campaign.earned:
            crew.score(state)
        gained = [each for each in campaign.ledger.values() if each.new]
        for each in gained:
            each.new = False
        names = listed(each.name for each in gained) or "nothing"
        tell(EVERYONE, lambda: f"New in the ledger: {names}.")
        outcome, campaign.plan = the_plan(state).outcome, None
        end_operation(state, outcome)
