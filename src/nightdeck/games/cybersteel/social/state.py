"""Petitions on the Social Track, and the agreements that came of them."""

from typing import Annotated, Literal

from msgspec import Meta, field

from nightdeck.engine.state import FIXED, Id, Line, Name, Record, Text
from nightdeck.games.cybersteel.social.catalog import MARKS, CircumstanceId

APPROACHES = ("sell", "spin", "leverage")
STATUS = "status"
MOST_CIRCUMSTANCES = 2
FAILURES_THAT_CLOSE = 2

NpcMark = Annotated[int, Meta(ge=1, le=4, title="Mark")]
Strength = Annotated[int, Meta(ge=1, le=5)]
Position = Literal["listening", "considering", "committed"]
NoRoll = Literal["no-clear-request", "no-authority", "impossible", "agrees-anyway", "not-in-doubt"]
JobKind = Literal["data", "sabotage", "recovery", "protection", "proof", "elimination"]


class Terms(Record):
    will: Annotated[Line, Meta(title="Will do what")] = ""
    when: Annotated[Line, Meta(title="By when")] = ""
    conditions: Annotated[Line, Meta(title="On what conditions")] = ""
    ends: Annotated[Line, Meta(title="What ends it")] = ""


class Job(Record):
    kind: JobKind
    what: Line = ""
    done: bool = False


class Case(Record, kw_only=True):
    """What can be written down before the conversation."""

    npc: Annotated[Name, Meta(title="Who is asked")]
    want: Annotated[Line, Meta(title="What the crew wants")] = ""
    because: Line = ""
    stakes: Annotated[Line, Meta(title="What they want, fear or protect")] = ""
    mark: NpcMark = 1
    audience: Annotated[bool, Meta(title="The crew has an audience")] = True
    circumstances: Annotated[list[CircumstanceId], Meta(max_length=6)] = []
    job: Job | None = None
    notes: Annotated[Text, Meta(title="The GM's notes")] = ""
    draft: Annotated[Terms, Meta(title="The terms that the GM expects")] = field(
        default_factory=Terms
    )
    scene: Id = ""
    objective: Id = ""
    """Commitment meets it, and a refusal loses its scene."""
    surprises: Id = ""
    """Commitment leaves the opposition of this scene Surprised."""


class Petition(Case, kw_only=True):
    stated: Annotated[bool, FIXED] = False
    """The GM has stated the stakes."""
    no_roll: Annotated[NoRoll, Meta(title="Why there is no roll yet")] | None = None
    position: Position = "listening"
    failures: Annotated[dict[str, int], FIXED] = {}
    """By Skill, in this scene."""
    stale: Annotated[list[str], FIXED] = []
    """The approaches that have failed since anything new was brought."""
    demand: Annotated[Line, Meta(title="Where things stand")] = ""
    rank: Annotated[int, FIXED] = 1
    """Of the last Skill to succeed."""
    pledges: Annotated[list[str], FIXED] = []

    @property
    def job_locked(self) -> bool:
        unproven = not (self.job and self.job.done)
        return self.position == "considering" and MARKS[self.mark].job_locked and unproven

    def closed(self, skill: str) -> bool:
        return self.failures.get(skill, 0) >= FAILURES_THAT_CLOSE

    @property
    def skills(self) -> tuple[str, ...]:
        return APPROACHES if self.audience else (STATUS,)

    @property
    def approaches(self) -> list[str]:
        """The Skills that could be rolled, given something new to say."""
        if not self.stated or self.no_roll or self.position == "committed" or self.job_locked:
            return []
        return [skill for skill in self.skills if not self.closed(skill)]


class Agreement(Record):
    npc: Name
    terms: Terms
    strength: Strength
    pledges: list[str] = []
    surprises: Id = ""
    """The scene whose opposition is Surprised, so long as this stands."""
    for_the_next: Annotated[bool, Meta(title="It outlasts this operation, for the next")] = False

    def __str__(self) -> str:
        terms = self.terms
        parts = {"will": terms.will, "by": terms.when, "if": terms.conditions, "until": terms.ends}
        return f"{self.npc} " + ", ".join(f"{a} {b}" for a, b in parts.items() if b) + "."


class Social(Record):
    petitions: dict[str, Petition] = {}
    prepared: Annotated[list[Petition], Meta(title="Petitions of scenes to come")] = []
    agreements: dict[str, Agreement] = {}
