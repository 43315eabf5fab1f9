"""The book's tables of hardware, ICE and site fittings, read from `data/`."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta

from nightdeck.content.data import load_table
from nightdeck.engine.catalog import Entry
from nightdeck.engine.rulings import Ruling
from nightdeck.engine.schema import one_of
from nightdeck.engine.state import Count, Id, Line

T = TypeVar("T")

Level = Annotated[int, Meta(ge=1, le=6)]
Amount = Annotated[int, Meta(ge=0, le=99)]
Bonus = Annotated[int, Meta(ge=-30, le=30)]
LONGEST_RANGE = 200
Feet = Annotated[int, Meta(ge=0, le=LONGEST_RANGE)]
Price = Annotated[int, Meta(ge=0, le=10**9)]
Dice = Annotated[
    str,
    Meta(
        pattern=r"\A([1-9][0-9]?d[1-9][0-9]?([-+][0-9]{1,2})?)?\Z", description="dice such as 2d6+4"
    ),
]

TOUCH = 10
"""Feet. Melee, touch and "the same node" all mean this (ruling space)."""
ROOT_TIER = 6


def table(name: str, entry: type[T]) -> dict[str, T]:
    return load_table("nightdeck.games.cyberdiving", name, entry)


class Interface(Entry):
    modes: list[Literal["AR", "VR"]]
    wil: Annotated[Bonus, Meta(title="WIL")]
    dex: Annotated[Bonus, Meta(title="DEX")]
    tech_level: Level
    initiative: Bonus = 0


class Deck(Entry):
    power: Amount
    storage: Amount
    ai_slot: Annotated[int, Meta(ge=0, le=6, title="AI slot")] = 0
    tech_level: Annotated[int, Meta(ge=0, le=6, title="Tech Level, if it has no AI slot")] = 0
    firewall: Amount = 0
    half_price_mods: bool = False
    unruled: Annotated[Line, Meta(title="Features for the GM to rule on, against Black ICE")] = ""


class DeckMod(Entry):
    lowest: Level
    highest: Level
    price: Price = 0
    price_per_level: Price = 0


INTERFACES = table("interfaces", Interface)
DECKS = table("decks", Deck)
DECK_MODS = table("deck-mods", DeckMod)
ModId = Annotated[str, one_of("deck mod", DECK_MODS)]


class IceProfile(Entry):
    """A stat block. Its special rules are fields, so a GM's own ICE can mix them."""

    family: Id
    tier: Literal["base", "greater", "epic"]
    wakes_at: Annotated[Level, Meta(title="Wakes at Threat")]
    hp: Annotated[Count, Meta(title="HP")] = 0
    dodge: Amount = 0
    perception: Amount = 0
    damage: Dice = ""
    speed: Feet = 0
    lethal: Annotated[bool, Meta(title="Black ICE")] = False
    # Attacking
    attacks: Annotated[int, Meta(ge=0, le=9, title="Attacks a second")] = 1
    targets: Annotated[int, Meta(ge=1, le=9, title="Targets of each attack")] = 1
    reach: Feet = TOUCH
    blasts: Annotated[bool, Meta(title="Strikes everything in reach")] = False
    charges: Annotated[bool, Meta(title="Charges for a second before a blast")] = False
    ignores: Literal["nothing", "shields", "everything"] = "nothing"
    # What a hit does
    subdual: bool = False
    biofeedback: Annotated[int, Meta(ge=0, le=3, title="Times the damage to the body")] = 0
    stuns: Annotated[Amount, Meta(title="Actions lost")] = 0
    nets_for: Annotated[Dice, Meta(title="Seconds that a hit nets for")] = ""
    suppresses: Annotated[bool, Meta(title="Its net stops one program")] = False
    tags: Annotated[bool, Meta(title="A hit tags")] = False
    locks: Annotated[bool, Meta(title="A hit Locks")] = False
    toxin: Annotated[bool, Meta(title="A hit poisons")] = False
    halves_trace: Annotated[bool, Meta(title="A hit halves the Trace")] = False
    near_miss: Annotated[bool, Meta(title="A near miss halves the Trace")] = False
    # Habits
    radius: Annotated[Feet, Meta(title="Least scan radius")] = 0
    howls: Annotated[bool, Meta(title="Howls, which starts a Trace")] = False
    alarm_when_struck: Annotated[bool, Meta(title="Striking it raises an alarm")] = False
    backs_off: Literal["never", "when-attacked", "after-attacking", "after-locking"] = "never"
    lurks: Literal["never", "while-waiting", "always"] = "never"
    sensors_needed: Annotated[Amount, Meta(title="Sensor Suite Rank needed to spot it")] = 0
    roams: Annotated[bool, Meta(title="Changes layer at any Threat")] = False
    relentless: Annotated[bool, Meta(title="Cannot be outrun")] = False
    follows_logins: Annotated[bool, Meta(title="Waits at the diver's next login")] = False
    leashed: Annotated[bool, Meta(title="Keeps to its post or its route")] = False
    # Obstacles
    blocks: Annotated[bool, Meta(title="Nothing gets past it")] = False
    teleports: Annotated[bool, Meta(title="Ejects or moves whoever steps on it")] = False
    web: Annotated[Feet, Meta(title="Feet within which it slows and Locks")] = 0
    escape_on: Annotated[int, Meta(ge=0, le=6, title="d6 needed to get out of it")] = 0
    penalty: Annotated[Amount, Meta(title="Penalty while standing in it")] = 0
    alarm_when_entered: Annotated[bool, Meta(title="Stepping in raises a flag")] = False
    drains: Annotated[Amount, Meta(title="Actions lost while standing in it")] = 0
    exit_feet: Annotated[Feet, Meta(title="Feet of movement needed to leave it")] = 0

    @property
    def is_floor(self) -> bool:
        return bool(self.escape_on or self.exit_feet)

    @property
    def perceives(self) -> bool:
        return bool(self.perception or self.blasts)


ICE = table("ice", IceProfile)
FAMILIES = {ice.family: ice for ice in ICE.values() if ice.tier == "base"}
FamilyId = Annotated[str, one_of("type of ICE", FAMILIES)]
MOST_ICE = {1: 2, 2: 4, 3: 8, 4: 16, 5: 32}
"""By a site's level. Level 6 has no limit."""


class CredentialProfile(Entry):
    tier: Level
    spoof_rolls: int = 1
    rechecked: Literal["never", "every-few-seconds", "at-each-scan"] = "never"
    hours: Dice = ""
    one_session: bool = False


CREDENTIALS = table("credentials", CredentialProfile)
CredentialId = Annotated[str, one_of("credential", CREDENTIALS)]


class Gateway(Entry):
    level: int = 0
    if_noticed: Literal["logs", "warns", "pings", "screams"] = "logs"
    needs: str = ""

    @property
    def tier(self) -> int:
        """That of the least credential that unseals it. An open gateway's is 0."""
        return CREDENTIALS[self.needs].tier if self.needs else 0


GATEWAYS = table("gateways", Gateway)
GatewayId = Annotated[str, one_of("gateway", GATEWAYS)]


class SystemObject(Entry):
    hp: int = 0
    regenerates: int = 0
    vital: bool = False
    """It can be hacked, to the same effect as destroying it."""


class Room(Entry):
    object: str
    encryption: int = 0
    """Only a data room has any."""


OBJECTS = table("objects", SystemObject)
ROOMS = table("rooms", Room)


class ConditionProfile(Entry):
    stacks: bool = False


CONDITIONS = table("conditions", ConditionProfile)
ConditionId = Annotated[str, one_of("condition", CONDITIONS)]

THREATS = (
    "Quiet",
    "Anomaly",
    "Unauthorized Intruder",
    "Minor Data Breach",
    "Protected Data Breach",
    "System Disruption",
    "Critical Core Failure",
)

RULINGS = table("rulings", Ruling)
