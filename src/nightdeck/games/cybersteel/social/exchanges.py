"""One roll for one whole exchange, and what its success or failure changes."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta

from nightdeck.engine.actions import Action
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, ask, offer
from nightdeck.engine.state import THE_GM, Line
from nightdeck.games.cybersteel.campaign.common import noted, running_tracker
from nightdeck.games.cybersteel.checks import roll_for, skill_test
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.rolls.skill_checks import SkillCheck
from nightdeck.games.cybersteel.social.catalog import CIRCUMSTANCES
from nightdeck.games.cybersteel.social.commitment import commit
from nightdeck.games.cybersteel.social.petitions import NO_ROLL
from nightdeck.games.cybersteel.social.state import APPROACHES, STATUS, Petition
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.trackers import mark
from nightdeck.games.cybersteel.turns import MainAction

SETBACKS = {
    "scrutiny": "They expose the crew to scrutiny, rivals or political cost",
    "demand": "They ask for proof, payment, leverage or a concession",
    "narrower": "They narrow the offer, or set a deadline",
    "stalled": "The track stays where it is",
}
REBUFFS = {
    "scrutiny": "The crew comes under scrutiny",
    "lesser": "The crew is passed to somebody lesser",
    "sponsor": "The crew needs a sponsor",
    "delay": "The crew is kept waiting",
}


class Exchange(MainAction):
    petition: str
    skill: str

    tags: ClassVar[tuple[str, ...]] = ("social",)
    needs_fight: ClassVar[bool] = False

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        return [
            cls(actor.id, id, skill)
            for id, each in scene.social.petitions.items()
            if actor.is_operator and each.stated and each.position != "committed"
            for skill in (APPROACHES if each.audience else (STATUS, *APPROACHES))
        ]

    def subject(self) -> str:
        return f"social:{self.petition}"

    def label(self, state: Scene) -> str:
        npc = state.social.petitions[self.petition].npc
        if self.skill == STATUS:
            return f"Status: seek an audience with {npc}"
        return f"{state.skills[self.skill].name}: work on {npc}"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        petition, skill = scene.social.petitions[self.petition], scene.skills[self.skill].name
        if petition.no_roll:
            yield NO_ROLL[petition.no_roll]
        if not petition.audience and self.skill != STATUS:
            yield f"{petition.npc} has given no audience. Status can win one."
        if petition.job_locked and self.skill != STATUS:
            yield f"Mark {petition.mark} is Job-Locked: only a job commits {petition.npc}."
        if petition.closed(self.skill):
            yield f"{skill} has failed twice, and is closed for this scene."
        elif self.skill in petition.stale:
            yield f"{skill} has just failed. Bring something new, or change the approach."

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        petition = state.social.petitions[self.petition]
        counted = (CIRCUMSTANCES[id] for id in petition.circumstances)
        return skill_test(
            state,
            self.actor(state),
            self.skill,
            *((each.name, each.points) for each in counted),
            title=f"Petition to {petition.npc}",
            tags=("main", *self.tags),
            social=True,
        )

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        petition = scene.social.petitions[self.petition]
        if not (await roll_for(actor, self.preview(scene, actor.seat))).success:
            await _fail(scene, petition, self.skill)
            return
        petition.stale, petition.demand = [], ""
        if self.skill == STATUS:
            petition.audience = True
            tell(EVERYONE, lambda: f"{petition.npc} gives the crew an audience.")
            return
        petition.rank = max(1, actor.ranks.get(self.skill, 0))
        if petition.position == "considering":
            await commit(scene, petition)
            return
        petition.position = "considering"
        needed = "It will take a job." if petition.job_locked else "They say what it would take."
        tell(EVERYONE, lambda: f"{petition.npc} is Considering. {needed}")


async def _fail(scene: Scene, petition: Petition, skill: str) -> None:
    """No progress is lost."""
    petition.failures[skill] = petition.failures.get(skill, 0) + 1
    petition.stale = list(dict.fromkeys([*petition.stale, skill]))
    outcomes = REBUFFS if skill == STATUS else SETBACKS
    question = f"How does {petition.npc} take it?"
    chosen = await ask(THE_GM, "social-failure", question, noted(outcomes.items()))
    petition.demand = chosen.note or f"{outcomes[chosen.id]}."
    tell(EVERYONE, lambda: f"{outcomes[chosen.id]}. {chosen.note}".strip())
    if petition.closed(skill):
        tell(EVERYONE, lambda: f"{scene.skills[skill].name} is closed for this scene.")
    tracker = running_tracker(scene) if chosen.id == "scrutiny" else None
    question = "Does the target gain something real from it?"
    if tracker and await offer(THE_GM, question, Option("mark", f"Mark {tracker.name}")):
        mark(scene, tracker, "exposure", chosen.note or f"{petition.npc} talks.")


class BringSomethingNew(Action[Scene]):
    petition: str
    kind: Annotated[Literal["proof", "leverage", "concession", "insight"], Meta(title="New")] = (
        "proof"
    )
    what: Annotated[Line, Meta(title="What it is")] = ""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        actor = state.characters[who]
        return [
            cls(who, id)
            for id, each in state.social.petitions.items()
            if actor.is_operator and actor.able and set(each.stale) & set(each.approaches)
        ]

    def subject(self) -> str:
        return f"social:{self.petition}"

    def label(self, state: Scene) -> str:
        return "Bring something new"

    async def perform(self, state: Scene) -> None:
        petition, actor = state.social.petitions[self.petition], state.characters[self.who]
        petition.stale = []
        brought = f"{actor.name} brings {petition.npc} fresh {self.kind}"
        tell(EVERYONE, lambda: f"{brought}. {self.what}".strip())
