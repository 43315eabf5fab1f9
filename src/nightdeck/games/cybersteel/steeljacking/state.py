"""Who is linked to which machine, and who has a grip on somebody else's."""

from typing import Annotated, Literal

from msgspec import Meta

from nightdeck.engine.schema import one_of
from nightdeck.engine.state import FIXED, Id, Line, Record
from nightdeck.games.cybersteel.effects import Amount
from nightdeck.games.cybersteel.ghosting.state import Part, UpToFour
from nightdeck.games.cybersteel.steeljacking.catalog import FALLBACKS

Mode = Literal["remote", "hard"]
Control = Literal["routine", "guided", "full-jack"]
Fewest = Annotated[int, Meta(ge=0, le=6)]
Fallback = Annotated[str, one_of("fallback", FALLBACKS)]


class Jack(Record):
    """This part of a stat block: an operator's install, or how a machine is jacked."""

    series: Literal["none", "series-i", "series-iii"] = "none"
    fallback: Annotated[Fallback, Meta(title="A machine's fallback")] = "hold-position"
    group: Annotated[Line, Meta(title="The swarm or convoy that it is in")] = ""
    fewest: Annotated[Fewest, Meta(title="Drones that its swarm's job takes")] = 0
    tier: Annotated[UpToFour, Meta(title="Its HIN's Tier (0 for its Armor Tier)")] = 0
    firewall: Annotated[UpToFour, Meta(title="Its Firewall Tier")] = 1
    port: Annotated[bool, Meta(title="It has a legitimate port for a Hard Link")] = True
    cockpit: Annotated[bool, Meta(title="Whoever is aboard may drive it")] = True
    feedback: Annotated[Amount, Meta(title="Damage to one who loses it under Full Jack")] = 4


class Link(Record, kw_only=True):
    operator: Id
    mode: Mode = "remote"
    control: Annotated[Control, FIXED] = "guided"
    order: Annotated[Line, Meta(title="Standing order")] = ""
    lent_to: Id = ""


class Grip(Record, kw_only=True):
    """One part of a Machine Group that has been taken from its owner, or shut down."""

    key: str
    name: str
    machine: str
    part: Literal[Part, "main"]
    by: str = ""
    """Who can use the part now. Nobody can use one that is shut down."""


class Owner(Record):
    """Whose a machine is by rights, whoever has it for now."""

    side: Literal["crew", "opposition"]
    operator: str = ""


class Steeljacking(Record):
    links: dict[str, Link] = {}
    """By machine."""
    owners: Annotated[dict[str, Owner], FIXED] = {}
    """Of the machines that have been taken, or have fallen back."""
    taken: Annotated[list[str], FIXED] = []
    grips: Annotated[list[Grip], FIXED] = []
    commanded: Annotated[list[str], FIXED] = []
    """The machines that have been given a part of the turn under way."""
    signal: Annotated[dict[str, int], FIXED] = {}
    """For each operator whose signal was contested this round, the Edge or Bane that came of it."""
