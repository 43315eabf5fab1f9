"""The parts of a scene as somebody writes them, in a file or in a form."""

from typing import Annotated

from msgspec import Meta

from nightdeck.engine.state import Line, Name, Record
from nightdeck.games.aetherfall.catalog import BandId, LocationId
from nightdeck.games.aetherfall.characters import MOST_OF_A_KIND, Design, Sheet, Station
from nightdeck.games.aetherfall.state import Baseline, Side

Few = Meta(max_length=MOST_OF_A_KIND)
Names = Annotated[list[Name], Few]


class ZoneEntry(Record, kw_only=True):
    name: Name
    description: Line = ""
    location: LocationId | None = None
    baseline: Baseline | None = None
    next_to: Names = []
    shown: bool = False


class CharacterEntry(Sheet, kw_only=True):
    zone: Name | None = None
    station: Station | None = None
    devices: Annotated[list[Design], Few] = []


class TrackEntry(Record, kw_only=True):
    against: Annotated[list[Name], Meta(min_length=1, max_length=MOST_OF_A_KIND)]
    quarry: Side | None = None
    gap: BandId = "near"
