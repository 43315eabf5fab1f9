"""Burns, Exposure Events and Intensities, and the gear and Schools that the book leaves out."""

from typing import Annotated

from msgspec import Meta, field

from nightdeck.engine.catalog import Catalog, Entry
from nightdeck.engine.schema import one_of
from nightdeck.engine.state import FIXED, Record
from nightdeck.games.cybersteel.effects import Amount, Effect, Outcome
from nightdeck.games.cybersteel.rolls.edges import NAMES
from nightdeck.games.cybersteel.sale import Sold
from nightdeck.games.cybersteel.tables import table

Intensity = Annotated[int, Meta(ge=0, le=3)]


class Boon(Record):
    """What an Overload or a Nexus adds to a Talent."""

    edge: Annotated[int, Meta(ge=-2, le=2, title="Edges on its roll")] = 0
    size: Annotated[int, Meta(ge=0, le=10, title="Hexes added to its area")] = 0
    adds: Annotated[Outcome, Meta(title="Added to every Tier line")] = field(
        default_factory=Outcome
    )

    def __str__(self) -> str:
        words = [f"{NAMES[self.edge]} on the roll"] * bool(self.edge)
        words += [f"an area {self.size} larger"] * bool(self.size)
        words += [f"add {self.adds}"] * (self.adds != Outcome())
        return ", ".join(words)


class School(Entry, kw_only=True):
    nexus_1: Boon | None = None
    nexus_2: Boon | None = None
    nexus_3: Boon | None = None


class Gear(Entry, kw_only=True):
    shield: Annotated[Amount, Meta(title="Exposure Shield")] = 0
    limit: Annotated[Intensity, Meta(title="Intensity Limit")] = 3
    channeling_edge: Annotated[bool, Meta(title="Channeling Edge")] = False
    listed: Annotated[tuple[str, ...], FIXED] = ()
    """The Talents or the method that the Edge is for. With none, it is for all."""
    containment: Annotated[Amount, Meta(title="Containment Uses")] = 0
    sale: Sold | None = None


class Symptom(Entry, kw_only=True):
    """A Burn or an Exposure Event. They are listed in the order of the die."""

    effects: list[Effect] = []
    visible: bool = False


def _list(name: str) -> dict[str, Entry]:
    return table(f"mythos/{name}", Entry)


BURNS = table("mythos/burns", Symptom)
BurnId = Annotated[str, one_of("Burn", BURNS)]
EVENTS = table("mythos/events", Symptom)
SCHOOLS = table("mythos/schools", School)
SchoolId = Annotated[str, one_of("School", SCHOOLS)]
GEAR = table("mythos/gear", Gear)
GearId = Annotated[str, one_of("Mythos gear", GEAR, or_own="mythos-gear")]
INTENSITIES = _list("intensities")
EXPOSURE_TIERS = _list("tiers")

KINDS: Catalog = {
    "burn": BURNS,
    "exposure-event": EVENTS,
    "exposure-tier": EXPOSURE_TIERS,
    "intensity": INTENSITIES,
    "school": SCHOOLS,
    "mythos-gear": GEAR,
}
