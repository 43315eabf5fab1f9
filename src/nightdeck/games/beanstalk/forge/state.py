"""How a character was made, and the XP that the party has earned."""

from typing import Annotated, Literal

from msgspec import Meta

from nightdeck.engine.state import FIXED, Count, Line, Name, Record
from nightdeck.games.beanstalk.catalog import Credits, Rating
from nightdeck.games.beanstalk.forge.catalog import ArchetypeId, CareerId, DebtId

MOST_XP = 99_999
MOST_KEPT = 1000
"""Of the entries in any one list here."""

Xp = Annotated[int, Meta(ge=0, le=MOST_XP)]
Trait = Literal["characteristic", "skill", "talent"]
_KEPT = Meta(max_length=MOST_KEPT)


class Purchase(Record):
    """One step up in something, bought with XP."""

    of: Trait
    id: Name
    level: Rating
    """The rating or the rank that it reached."""
    xp: Count


class Bought(Record):
    """A piece of starting gear."""

    ware: Name
    price: Credits


class Build(Record, kw_only=True):
    """Whatever is on the sheet and is not accounted for here came free."""

    draft: Annotated[bool, FIXED] = False
    archetype: Annotated[ArchetypeId | None, FIXED] = None
    career: Annotated[CareerId | None, FIXED] = None
    archetype_picks: Annotated[list[Name], _KEPT, FIXED] = []
    career_picks: Annotated[list[Name], _KEPT, FIXED] = []
    """The skills picked for free ranks, with any that a change of mind has set aside."""
    debt: Annotated[DebtId | None, FIXED] = None
    cash_roll: Annotated[int, Meta(ge=0, le=100), FIXED] = 0
    starting_xp: Annotated[Xp, Meta(title="Starting XP")] = 0
    earned_xp: Annotated[Xp, Meta(title="Earned XP")] = 0
    spent_on_paper: Annotated[Xp, Meta(title="XP spent before it was typed in")] = 0
    purchases: Annotated[list[Purchase], _KEPT, FIXED] = []
    gear: Annotated[list[Bought], _KEPT, FIXED] = []
    warnings: Annotated[list[Line], _KEPT, Meta(title="Warnings from typing it in")] = []


class Award(Record):
    """XP or, with none, a free grant."""

    xp: Annotated[int, Meta(ge=-999, le=999), FIXED]
    note: Line
    to: Annotated[list[Name], FIXED]


class Journal(Record):
    awards: list[Award] = []

    def record(self, award: Award) -> None:
        self.awards = [*self.awards, award][-MOST_KEPT:]
