"""The profiles of weapons, armor, cyberdecks and other gear."""

from typing import Annotated

from nightdeck.engine.schema import one_of
from nightdeck.engine.state import Count
from nightdeck.games.beanstalk.catalog import (
    SKILLS,
    Band,
    Goods,
    QualityId,
    Rating,
    SkillId,
    TalentId,
    table,
)


class WeaponProfile(Goods):
    skill: SkillId
    damage: Count
    """Brawl and Melee weapons add their user's Brawn to it."""
    crit: Rating
    range: Band = "engaged"
    qualities: dict[QualityId, Rating] = {}
    laser: bool = False

    def __post_init__(self) -> None:
        if self.skill in SKILLS and SKILLS[self.skill].group != "combat":
            skills = ", ".join(id for id, skill in SKILLS.items() if skill.group == "combat")
            raise ValueError(f"a weapon's skill is one of {skills}")


class DeckProfile(Goods):
    damage: Count
    crit: Rating
    range: Band = "short"
    qualities: dict[QualityId, Rating] = {}
    implanted: bool = False
    grants: dict[TalentId, Rating] = {}
    """Written "+1" in the book: it gives a Quickhack's effect, or raises it."""
    free_advantage: dict[TalentId, Rating] = {}


class ArmorProfile(Goods):
    soak: Rating = 0
    defense: Rating = 0


class ItemProfile(Goods):
    """Tools, packs, medicine, implants and g-mods."""

    implant: bool = False
    g_mod: bool = False


WEAPONS = table("weapons", WeaponProfile)
DECKS = table("decks", DeckProfile)
ARMOR = table("armor", ArmorProfile)
ITEMS = table("items", ItemProfile)
ItemId = Annotated[str, one_of("item", ITEMS)]
