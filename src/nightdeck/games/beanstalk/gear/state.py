"""The things that a character carries."""

from typing import Annotated

from nightdeck.engine.state import FIXED, Count, Id, Name, Record
from nightdeck.games.beanstalk.catalog import Band, QualityId, Rating, SkillId
from nightdeck.games.beanstalk.gear.catalog import (
    DECKS,
    ITEMS,
    ArmorProfile,
    DeckProfile,
    ItemId,
    ItemProfile,
    WeaponProfile,
)
from nightdeck.games.beanstalk.network.state import MAJOR, Damage


class Weapon(Record):
    id: Id
    name: Name
    skill: SkillId
    damage: Count
    crit: Rating
    range: Band
    qualities: dict[QualityId, Rating]
    in_hand: bool = False
    laser: bool = False
    empty: bool = False
    shots_fired: Count = 0
    prepared: Count = 0
    wear: Damage = 0
    own: Annotated[WeaponProfile | None, FIXED] = None

    @property
    def usable(self) -> bool:
        return self.wear < MAJOR

    @property
    def melee(self) -> bool:
        return self.skill in ("brawl", "melee")

    def rating(self, quality: str) -> int:
        return self.qualities.get(quality, 0)


def make_weapon(id: str, profile: WeaponProfile, *, in_hand: bool) -> Weapon:
    p = profile
    return Weapon(
        id, p.name, p.skill, p.damage, p.crit, p.range, dict(p.qualities), in_hand, p.laser
    )


class Armor(Record):
    name: Name = "No armor"
    soak: Rating = 0
    defense: Rating = 0
    own: Annotated[ArmorProfile | None, FIXED] = None


class Deck(Record):
    kind: Id
    wear: Damage = 0
    own: Annotated[DeckProfile | None, FIXED] = None

    @property
    def profile(self) -> DeckProfile:
        return self.own or DECKS[self.kind]

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def usable(self) -> bool:
        return self.wear < MAJOR


class Item(Record):
    kind: Annotated[ItemId, FIXED]
    count: Count = 1
    wear: Damage = 0
    own: Annotated[ItemProfile | None, FIXED] = None

    @property
    def profile(self) -> ItemProfile:
        return self.own or ITEMS[self.kind]

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def usable(self) -> bool:
        return self.count > 0 and self.wear < MAJOR
