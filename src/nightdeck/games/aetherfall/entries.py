"""The parts of a scene as somebody writes them, in a file or in a form."""

from typing import Annotated

from msgspec import Meta

from nightdeck.engine.state import Line, Name, Record
from nightdeck.games.aetherfall.catalog import BandId, LocationId
from nightdeck.games.aetherfall.characters import MOST_OF_A_KIND, Built, Sheet, Station
from nightdeck.games.aetherfall.state import Accumulation, Baseline, Side

Few = Meta(max_length=MOST_OF_A_KIND)
Some = Meta(min_length=1, max_length=MOST_OF_A_KIND)
Names = Annotated[list[Name], Few]


class ZoneEntry(Record, kw_only=True):
    name: Name
    description: Line = ""
    location: LocationId | None = None
    baseline: Baseline | None = None
    accumulation: Accumulation = 0
    next_to: Names | None = None
    shown: bool = False


class DeviceEntry(Built, kw_only=True):
    set_up_in: Name | None = None
    running: bool = False


class CharacterEntry(Sheet, kw_only=True):
    zone: Name | None = None
    station: Station | None = None
    devices: Annotated[list[DeviceEntry], Few] = []


class TrackEntry(Record, kw_only=True):
    against: Annotated[list[Name], Some]
    party: Annotated[list[Name], Some] | None = None
    quarry: Side | None = None
    gap: BandId = "near"
