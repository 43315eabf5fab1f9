"""The whole catalogue, and the kinds of entry that a GM can add to it."""

from nightdeck.engine.catalog import Catalog, OwnEntries
from nightdeck.games.beanstalk.adversaries import catalog as adversaries
from nightdeck.games.beanstalk.catalog import (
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


class Own(OwnEntries):
    ice: dict[str, IceProfile] = {}
    icebreaker: dict[str, BreakerProfile] = {}
    weapon: dict[str, WeaponProfile] = {}
    armor: dict[str, ArmorProfile] = {}
    deck: dict[str, DeckProfile] = {}
    item: dict[str, ItemProfile] = {}
    vehicle: dict[str, vehicles.VehicleProfile] = {}
    talent: dict[str, Talent] = {}
    skill: dict[str, Skill] = {}
