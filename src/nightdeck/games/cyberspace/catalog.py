"""The book's tables, read from `data/`."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta

from nightdeck.content.data import load_table
from nightdeck.engine.catalog import Entry
from nightdeck.engine.rulings import Ruling
from nightdeck.engine.schema import one_of
from nightdeck.engine.state import FIXED, Id

T = TypeVar("T")

Sides = Annotated[int, Meta(ge=4, le=12, multiple_of=2, extra={"prefix": "d"})]
MOST_AMOUNT = 99
Amount = Annotated[int, Meta(ge=0, le=MOST_AMOUNT)]
Modifier = Annotated[int, Meta(ge=-20, le=20)]
Ids = Annotated[list[str], FIXED]
TOP_ALERT = 5
AlertLevel = Annotated[int, Meta(ge=1, le=TOP_ALERT)]

Rights = Literal["user", "admin", "super-admin"]
RIGHTS: dict[Rights, str] = {"user": "User", "admin": "Admin", "super-admin": "SuperAdmin"}
RANK = {rights: rank for rank, rights in enumerate(RIGHTS)}
ATTRIBUTES = "agility", "smarts", "spirit", "strength", "vigor"
Element = Literal["heat", "cold", "shock"]


def table(name: str, entry: type[T]) -> dict[str, T]:
    return load_table("nightdeck.games.cyberspace", name, entry)


# Networks


class NodeType(Entry):
    gateway: bool = False
    """It checks whoever passes, and supports ICE."""
    guards_exit: Annotated[bool, Meta(title="Leaving takes a roll even when calm")] = False
    served: Annotated[bool, Meta(title="Its s-Node's Admin has rights in it")] = False
    holds_data: bool = False


class Access(Entry):
    login: Modifier = 0
    every_roll: Modifier = 0
    lockpicking: Modifier = 0
    secure: bool = False
    quick: bool = False


class Penalty(Entry):
    modifier: Modifier


class Trap(Entry):
    looks_like: Id
    rating: Amount


class Command(Entry):
    needs: Rights = "user"


class Wealth(Entry):
    die: Sides
    gateways: Annotated[Amount | None, Meta(title="Usual number of x-Nodes")] = None
    black_ice: Annotated[bool, Meta(title="BlackICE")] = False
    intruder_systems: Annotated[bool, Meta(title="IntruderSystems")] = False


NODE_TYPES = table("nodes", NodeType)
ACCESS = table("access", Access)
BANDWIDTHS = table("bandwidths", Penalty)
DISTANCES = table("distances", Penalty)
TRAPS = table("traps", Trap)
COMMANDS = table("commands", Command)
MODES = table("modes", Entry)
ALERTS = table("alerts", Entry)
LOADS = table("loads", Entry)
WEALTH = table("wealth", Wealth)

NodeTypeId = Annotated[str, one_of("node type", NODE_TYPES)]
AccessId = Annotated[str, one_of("grade", ACCESS)]
BandwidthId = Annotated[str, one_of("bandwidth", BANDWIDTHS)]
DistanceId = Annotated[str, one_of("distance", DISTANCES)]
TrapId = Annotated[str, one_of("trap", TRAPS)]
CommandId = Annotated[str, one_of("command", COMMANDS)]
ModeId = Annotated[str, one_of("entry mode", MODES)]
LoadId = Annotated[str, one_of("load", LOADS)]


# ICE


class IceClass(Entry):
    steps: Annotated[Modifier, Meta(title="Die types above the network")]
    cost: Annotated[Amount, Meta(title="Capacity used")]
    alert: Annotated[AlertLevel, Meta(title="Usual alert level")]
    wild_card: bool = False
    powers: Ids = []


class IceFunction(Entry):
    skill: Id


ICE_CLASSES = table("ice-classes", IceClass)
ICE_FUNCTIONS = table("ice-functions", IceFunction)
ICE_POWERS = table("ice-powers", Entry)

IceClassId = Annotated[str, one_of("class of ICE", ICE_CLASSES)]
IceFunctionId = Annotated[str, one_of("ICE function", ICE_FUNCTIONS)]
IcePowerId = Annotated[str, one_of("ICE power", ICE_POWERS)]


# Decks and what they run


class Software(Entry, kw_only=True):
    slots: Amount = 1


class Skill(Software):
    basic: Annotated[bool, FIXED] = False
    attacks: bool = False


class Weapon(Software, kw_only=True):
    die: Sides


class Power(Software):
    aim: Annotated[Literal["none", "self", "friend", "foe", "foes", "here", "other"], FIXED] = (
        "self"
    )
    points: Amount = 0
    cards: Annotated[Amount, Meta(title="Cards that it lasts")] = 0
    upkeep: Annotated[Amount, Meta(title="Points for each further card")] = 0
    amount: Annotated[Amount, Meta(title="Effect")] = 0
    raised: Annotated[Amount, Meta(title="Effect with a raise")] = 0
    dice: Annotated[int, Meta(ge=0, le=9, title="Damage dice")] = 0
    sides: Annotated[Sides | None, Meta(title="Damage die")] = None
    greater_slots: Annotated[Amount, Meta(title="Slots, greater version")] = 0
    greater_points: Annotated[Amount, Meta(title="Points, greater version")] = 0


class Edge(Software):
    mechs_only: bool = False
    amount: Amount = 0


class HardPoint(Entry):
    die: Annotated[Sides, Meta(title="Best trait die")]


class Deck(Entry):
    traits: Sides
    skills: Sides
    slots: Amount


SKILLS = table("skills", Skill)
WEAPONS = table("weapons", Weapon)
POWERS = table("powers", Power)
EDGES = table("edges", Edge)
CORE_EDGES = table("core-edges", Edge)
HARD_POINTS = table("hard-points", HardPoint)
DECKS = table("decks", Deck)

SOFTWARE: dict[str, Software] = {**SKILLS, **WEAPONS, **POWERS}
ALL_EDGES = EDGES | CORE_EDGES
BASIC_SKILLS = {id: skill for id, skill in SKILLS.items() if skill.basic}

BasicSkillId = Annotated[str, one_of("basic skill", BASIC_SKILLS)]
TraitId = Annotated[str, one_of("trait", [*BASIC_SKILLS, *ATTRIBUTES])]
EdgeId = Annotated[str, one_of("Edge", ALL_EDGES)]
HardPointId = Annotated[str, one_of("hard point", HARD_POINTS)]
DeckId = Annotated[str, one_of("deck", DECKS, or_own="deck")]

RULINGS = table("rulings", Ruling)
