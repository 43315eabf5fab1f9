"""Job Lock, Commitment and the agreement record."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.actions import Action
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Ask, Option, ask_together
from nightdeck.engine.state import Line
from nightdeck.games.cybersteel.campaign.common import free_id, noted
from nightdeck.games.cybersteel.goals import achieve
from nightdeck.games.cybersteel.social.state import (
    Agreement,
    Job,
    JobKind,
    Petition,
    Strength,
    Terms,
)
from nightdeck.games.cybersteel.state import Scene

JOBS: dict[JobKind, str] = {
    "data": "Steal or expose data",
    "sabotage": "Sabotage, or disrupt a trade",
    "recovery": "Recover or extract an asset",
    "protection": "Protect, rescue or escort",
    "proof": "Give public proof, apply political pressure or keep a promise",
    "elimination": "Remove a named threat",
}
STRENGTHS = {
    1: "Narrow, wary, brief or hedged about",
    2: "Good for the agreed scene or job",
    3: "Good for this whole operation",
    4: "A lasting tie, or support that is given again",
    5: "A long alliance, short of betrayal or upheaval",
}
PLEDGES = {"spends": "I spend", "risks": "I risk", "refuses": "I refuse"}


class OnPetition(Action[Scene]):
    petition: str

    by_gm: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id, each in state.social.petitions.items() if cls.suits(each)]

    @classmethod
    def suits(cls, petition: Petition) -> bool:
        raise NotImplementedError

    def subject(self) -> str:
        return f"social:{self.petition}"

    def of(self, scene: Scene) -> Petition:
        return scene.social.petitions[self.petition]


async def commit(scene: Scene, petition: Petition) -> None:
    """The interlock: every player says what their operator puts into it."""
    petition.position, petition.demand = "committed", ""
    tell(EVERYONE, lambda: f"{petition.npc} is Committed.")
    crew = [each for each in scene.operators() if each.able]
    question = f"{petition.npc} is Committed. What do you spend, risk or refuse?"
    options = [*noted(PLEDGES.items()), Option("aloud", "I have said it aloud")]
    said = await ask_together([Ask(each, "pledge", question, options) for each in crew])
    petition.pledges = [
        f"{each.name} {pledge.id} {pledge.note.rstrip('.')}."
        for each, pledge in zip(crew, said, strict=True)
        if pledge.note
    ]
    if petition.pledges:
        tell(EVERYONE, lambda: " ".join(petition.pledges))


class SetJob(OnPetition):
    kind: JobKind = "data"
    what: Annotated[Line, Meta(title="The job")] = ""

    @classmethod
    def suits(cls, petition: Petition) -> bool:
        return petition.job_locked and not petition.job

    def label(self, state: Scene) -> str:
        return "Name the job"

    async def perform(self, state: Scene) -> None:
        petition = self.of(state)
        petition.job = Job(self.kind, self.what)
        tell(EVERYONE, lambda: f"{petition.npc} names a job: {self.what or JOBS[self.kind]}")


class FinishJob(OnPetition):
    @classmethod
    def suits(cls, petition: Petition) -> bool:
        return petition.job_locked and bool(petition.job)

    def label(self, state: Scene) -> str:
        return "The job is done"

    async def perform(self, state: Scene) -> None:
        petition = self.of(state)
        assert petition.job
        petition.job.done, petition.stale = True, []
        tell(EVERYONE, lambda: f"The job for {petition.npc} is done.")
        if not state.switched("job-lock"):
            await commit(state, petition)


def _is_played_out(scene: Scene) -> bool:
    """An operation is under way, and nothing is left of it but the Test and the close-out."""
    plan, scenes = scene.campaign.plan, scene.operation.scenes.values()
    if not plan or plan.stage == "planning":
        return False
    return plan.is_closing or bool(scene.result and all(each.result for each in scenes))


class RecordAgreement(OnPetition):
    """What is left blank is taken from the GM's draft."""

    will: Annotated[Line, Meta(title="They will")] = ""
    when: Annotated[Line, Meta(title="by")] = ""
    conditions: Annotated[Line, Meta(title="if")] = ""
    ends: Annotated[Line, Meta(title="until")] = ""
    strength: Annotated[Strength, Meta(title="Strength, if not the Skill's Rank")] | None = None

    @classmethod
    def suits(cls, petition: Petition) -> bool:
        return petition.position == "committed"

    def label(self, state: Scene) -> str:
        return "Record the agreement"

    async def perform(self, state: Scene) -> None:
        social = state.social
        petition = social.petitions.pop(self.petition)
        draft = petition.draft
        terms = Terms(
            self.will or draft.will or f"give the crew {petition.want or 'its wish'}"[:300],
            self.when or draft.when,
            self.conditions or draft.conditions,
            self.ends or draft.ends,
        )
        strength = self.strength or petition.rank
        agreement = Agreement(petition.npc, terms, strength, petition.pledges, petition.surprises)
        agreement.for_the_next = _is_played_out(state)
        social.agreements[free_id(petition.npc, social.agreements)] = agreement
        tell(EVERYONE, lambda: f"Agreed: {agreement} Strength {strength}: {STRENGTHS[strength]}.")
        achieve(state, petition.objective)
        if later := state.operation.scenes.get(petition.surprises):
            later.surprised = "opposition"
