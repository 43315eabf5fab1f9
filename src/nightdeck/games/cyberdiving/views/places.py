"""A place or a link, as its panel describes it."""

from msgspec import Struct

from nightdeck.games.cyberdiving.catalog import CREDENTIALS
from nightdeck.games.cyberdiving.divers import PARTY
from nightdeck.games.cyberdiving.site.plan import Link, Place, place_subject
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.games.cyberdiving.views import drawing


class PlaceView(Struct):
    name: str
    layer: int
    features: list[str]
    description: str
    seen: bool


class LinkView(Struct):
    name: str
    layer: int
    facts: list[str]
    ends: list[str]
    firewall: str
    log: list[str]


def place_view(dive: Dive, team: str | None, place: Place) -> PlaceView:
    seen = team is None or place.id in dive.crews[team].seen
    features = drawing.features(dive, team, place)
    return PlaceView(place.name, place.layer, features, place.description if seen else "", seen)


def link_view(dive: Dive, team: str | None, link: Link) -> LinkView:
    facts, gate = [f"{link.feet} ft{', one way' * link.one_way}."], link.gate
    ways = {
        "climb": "It has to be climbed, jumped or flown.",
        "shaft": "A shaft, which takes Flight.",
        "flight-path": "A flight path, boarded at a waypoint.",
    }
    facts += [ways[link.way]] if link.way in ways else []
    if gate:
        needs = (
            f"It takes: {CREDENTIALS[gate.needs].name} or better." if gate.needs else gate.summary
        )
        facts.append(f"{gate.name}. {needs}")
    backdoors = dive.crews[team or PARTY].backdoors
    facts += (
        f"Its {way} has a backdoor."
        for way in ("gateway", "firewall")
        if link.backdoor(way) in backdoors
    )
    layer = dive.site.places[link.start].layer
    ends = [place_subject(link.end), place_subject(link.start)]
    log = [] if team else list(link.log)
    return LinkView(dive.site.name_of(link), layer, facts, ends, link.firewall, log)
