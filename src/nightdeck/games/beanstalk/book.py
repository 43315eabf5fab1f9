"""What can be used with no table, and the kinds of entry that a GM can add to the catalogue."""

from collections.abc import Mapping

from nightdeck.engine.catalog import Catalog, Entry, OwnEntries
from nightdeck.engine.game import Book
from nightdeck.games.beanstalk.adversaries import catalog as adversaries
from nightdeck.games.beanstalk.bare_checks import POOLS, PoolCheck
from nightdeck.games.beanstalk.catalog import (
    AVERAGE,
    COMPUTERS,
    CONDITIONS,
    ICE,
    ICEBREAKERS,
    INJURIES,
    INTERFACES,
    QUALITIES,
    SKILLS,
    TALENTS,
    BreakerProfile,
    IceProfile,
    Skill,
    Talent,
    TalentCheck,
)
from nightdeck.games.beanstalk.forge import catalog as forge
from nightdeck.games.beanstalk.gear.catalog import (
    ARMOR,
    DECKS,
    ITEMS,
    WEAPONS,
    ArmorProfile,
    DeckProfile,
    ItemProfile,
    WeaponProfile,
)
from nightdeck.games.beanstalk.rulings import RULINGS
from nightdeck.games.beanstalk.vehicles import catalog as vehicles

CATALOG: Catalog = {
    "skill": SKILLS,
    "condition": CONDITIONS,
    "injury": INJURIES,
    "talent": {id: talent for id, talent in TALENTS.items() if talent.tier},
    "ability": {id: ability for id, ability in TALENTS.items() if not ability.tier},
    "quality": QUALITIES,
    "gear": {**WEAPONS, **ARMOR, **DECKS, **ITEMS, **COMPUTERS, **INTERFACES},
    "ice": ICE,
    "icebreaker": ICEBREAKERS,
    **vehicles.KINDS,
    **forge.KINDS,
    **adversaries.KINDS,
}


BOOK = Book(
    id="beanstalk",
    title="Shadow of the Beanstalk",
    plain_check=PoolCheck,
    pools=POOLS,
    catalog=CATALOG,
    rulings=RULINGS,
)
"""It imports none of the rules of play, so that a command that needs only this starts at once."""

_BLANK_TALENTS = {
    "passive": Talent(name="A passive talent", tier=1),
    "narrated": Talent(
        name="A narrated talent",
        tier=1,
        automation="prompted",
        activation="incidental",
        once_per="encounter",
    ),
    "rolled": Talent(
        name="A talent with a check",
        tier=1,
        automation="prompted",
        activation="action",
        check=TalentCheck("discipline", AVERAGE),
    ),
}
"""Models for a talent that is like none in the book."""


class Own(OwnEntries):
    skill: dict[str, Skill] = {}
    talent: dict[str, Talent] = {}
    weapon: dict[str, WeaponProfile] = {}
    armor: dict[str, ArmorProfile] = {}
    deck: dict[str, DeckProfile] = {}
    item: dict[str, ItemProfile] = {}
    vehicle_weapon: dict[str, vehicles.MountProfile] = {}
    vehicle: dict[str, vehicles.VehicleProfile] = {}
    ice: dict[str, IceProfile] = {}
    icebreaker: dict[str, BreakerProfile] = {}

    def models(self, kind: str, book: Catalog) -> Mapping[str, Entry]:
        return _BLANK_TALENTS | TALENTS if kind == "talent" else super().models(kind, book)
