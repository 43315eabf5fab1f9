"""The plan of a site: layers of places, joined by links."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from nightdeck.engine.maps import Cell
from nightdeck.engine.state import FIXED, Id, Line, Name, Record
from nightdeck.games.cyberdiving.catalog import (
    CREDENTIALS,
    GATEWAYS,
    CredentialId,
    Gateway,
    GatewayId,
    Level,
)

STEP = 5
USUAL_LINK, LAYER_LINK, LONGEST_LINK = 30, 10, 200

LayerNumber = Annotated[int, Meta(ge=-99, le=99)]
Length = Annotated[int, Meta(ge=STEP, le=LONGEST_LINK, multiple_of=STEP)]
Waypoint = Literal["public", "corporate", "hidden"]
Way = Literal["walk", "climb", "shaft", "flight-path"]
Obstacle = Literal["gateway", "firewall"]


class Spot(NamedTuple):
    """A place, or a step along a link, in feet from the link's start."""

    on: str
    feet: int = 0


def place_subject(place: str) -> str:
    """A place's id on the map, apart from those of links and figures."""
    return f"place/{place}"


def link_subject(link: str) -> str:
    return f"link/{link}"


class Layer(Record):
    number: Annotated[LayerNumber, FIXED]
    name: Name
    credential: Annotated[CredentialId | None, Meta(title="Least credential")] = None
    root: Annotated[bool, Meta(title="A flag here is Threat 6")] = False

    @property
    def tier(self) -> int:
        return CREDENTIALS[self.credential].tier if self.credential else 0


class Place(Record):
    id: Id
    name: Name
    layer: Annotated[LayerNumber, FIXED]
    description: Annotated[Line, Meta(title="What a diver sees")] = ""
    mapped: Annotated[bool, Meta(title="Divers know it beforehand")] = False
    secret: Annotated[bool, Meta(title="Found only by searching")] = False
    waypoint: Waypoint | None = None
    terminal: Annotated[bool, Meta(title="Sells Day Passes")] = False
    speed_limit: bool = False
    kill_zone: Annotated[bool, Meta(title="Recyclers send divers here")] = False
    cell: Annotated[Cell | None, FIXED] = None


class Link(Record):
    """Its gateway, its firewall and any change of layer are all at its start."""

    id: Id
    start: Id
    end: Id
    feet: Length = USUAL_LINK
    way: Way = "walk"
    one_way: bool = False
    secret: Annotated[bool, Meta(title="Found only by searching")] = False
    gateway: GatewayId | None = None
    gateway_level: Annotated[Level | None, Meta(title="An open gateway's own level")] = None
    firewall: Id = ""
    log: list[Line] = []

    @property
    def gate(self) -> Gateway | None:
        return GATEWAYS[self.gateway] if self.gateway else None

    @property
    def seal(self) -> int:
        """The tier of credential that unseals it, or 0 if it has no sealed gateway."""
        return GATEWAYS[self.gateway].tier if self.gateway else 0

    @property
    def ends(self) -> tuple[Spot, Spot]:
        return Spot(self.start), Spot(self.end)

    @property
    def threshold(self) -> tuple[Spot, Spot]:
        """The spots on either side of its gateway and its firewall."""
        return Spot(self.start), Spot(self.id, STEP) if self.feet > STEP else Spot(self.end)

    def backdoor(self, through: str) -> str:
        """The id that a crew knows one by."""
        return f"{self.id}/{through}"

    def is_against(self, to: Spot) -> bool:
        """Whether stepping over its threshold to a spot is going the wrong way."""
        return self.one_way and to == Spot(self.start)

    def other_end(self, place: str) -> str:
        return self.end if place == self.start else self.start


class Site(Record):
    level: Annotated[Level, Meta(title="Security level")]
    entry: Id
    layers: dict[str, Layer]
    """By their numbers."""
    places: dict[str, Place]
    links: dict[str, Link] = {}

    def place_of(self, spot: Spot) -> Place:
        """The place at a spot or, on a link, the place at its far end."""
        return self.places[self.links[spot.on].end if spot.feet else spot.on]

    def layer_of(self, spot: Spot) -> Layer:
        return self.layers[str(self.place_of(spot).layer)]

    def changes_layer(self, link: Link) -> bool:
        return self.places[link.start].layer != self.places[link.end].layer

    def name_of(self, link: Link) -> str:
        return f"{self.places[link.start].name} to {self.places[link.end].name}"

    def where(self, spot: Spot) -> str:
        if not spot.feet:
            return self.places[spot.on].name
        link = self.links[spot.on]
        return f"{link.feet - spot.feet} ft from {self.places[link.end].name}"
