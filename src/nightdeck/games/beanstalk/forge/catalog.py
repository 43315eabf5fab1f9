"""Archetypes, careers, and the debts that a character can start with."""

from typing import Annotated, Literal

from msgspec import Meta

from nightdeck.engine.catalog import Catalog, Entry
from nightdeck.engine.schema import one_of
from nightdeck.games.beanstalk.catalog import Characteristic, SkillId, TalentId, table
from nightdeck.games.beanstalk.favors.state import Size


class Archetype(Entry, kw_only=True):
    characteristics: dict[Characteristic, int]
    wounds: Annotated[int, Meta(title="Wound threshold, before Brawn")]
    strain: Annotated[int, Meta(title="Strain threshold, before Willpower")]
    xp: Annotated[int, Meta(title="Starting XP")]
    skills: Annotated[dict[SkillId, int], Meta(title="Free ranks")] = {}
    picks: Annotated[int, Meta(title="Skills to pick for free ranks")] = 0
    pick_ranks: Annotated[int, Meta(title="Free ranks in each")] = 0
    non_career: Annotated[bool, Meta(title="They lie outside the career")] = False
    abilities: list[TalentId]
    free_item: Literal["implant", "g-mod"] | None = None
    free_up_to: Annotated[int, Meta(title="Its highest price")] = 0
    bioroid: bool = False


class Career(Entry, kw_only=True):
    skills: Annotated[list[SkillId], Meta(title="Career skills")]
    picks: Annotated[int, Meta(title="Those with a free rank")] = 4


class Debt(Entry, kw_only=True):
    size: Size
    credits: int = 0
    xp: int = 0


ARCHETYPES = table("archetypes", Archetype)
CAREERS = table("careers", Career)
DEBTS = table("debts", Debt)
ArchetypeId = Annotated[str, one_of("archetype", ARCHETYPES)]
CareerId = Annotated[str, one_of("career", CAREERS)]
DebtId = Annotated[str, one_of("debt", DEBTS)]

KINDS: Catalog = {"archetype": ARCHETYPES, "career": CAREERS}
