"""Adding to a site, from a scenario file or in the editor."""

from collections.abc import Sized

from msgspec.structs import asdict

from nightdeck.engine.schema import at
from nightdeck.errors import BadInput
from nightdeck.games.cyberdiving.cast import free_id
from nightdeck.games.cyberdiving.catalog import ROOMS
from nightdeck.games.cyberdiving.entries import IceEntry, LinkEntry, ObjectEntry, PlaceEntry
from nightdeck.games.cyberdiving.figures import Data, Firewall, Ice, SystemObject
from nightdeck.games.cyberdiving.ice import roster
from nightdeck.games.cyberdiving.knowledge import Knowledge
from nightdeck.games.cyberdiving.site.plan import LAYER_LINK, USUAL_LINK, Layer, Link, Place, Spot
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.names import find, new_id, numbered, slug

MOST = 1000
"""Of each of places, links, ICE and objects."""
OBJECT_KINDS = {**{id: room.object for id, room in ROOMS.items()}, "root-server": "root-server"}
"""What can be placed, with the system object that stands for it."""
FIREWALL_TO = "Firewall to "


def _make_room(table: Sized, noun: str) -> None:
    if len(table) >= MOST:
        raise BadInput(f"a site holds {MOST:,} {noun} at most")


def add_place(dive: Dive, entry: PlaceEntry) -> Place:
    site = dive.site
    _make_room(site.places, "places")
    with at("name"):
        id = new_id(entry.name, site.places)
    usual_name = "Upper layer" if entry.layer > 0 else "Lower layer" if entry.layer else "Surface"
    site.layers.setdefault(str(entry.layer), Layer(entry.layer, usual_name))
    place = site.places[id] = Place(id, **asdict(entry))
    site.entry = site.entry or id
    return place


def add_link(dive: Dive, entry: LinkEntry) -> Link:
    site = dive.site
    _make_room(site.links, "links")
    with at("from"):
        start = site.places[find("place", entry.start, site.places)]
    with at("to"):
        end = site.places[find("place", entry.end, site.places)]
    if start is end:
        raise BadInput(f"a link cannot lead from {start.name} to itself")
    # A flight path may run beside a way on foot.
    flies = "--flight" if entry.way == "flight-path" else ""
    id = f"{start.id}--{end.id}{flies}"
    if id in site.links or f"{end.id}--{start.id}{flies}" in site.links:
        raise BadInput(f"{start.name} and {end.name} are linked already")
    feet = entry.feet or (USUAL_LINK if start.layer == end.layer else LAYER_LINK)
    link = site.links[id] = Link(
        id,
        start.id,
        end.id,
        feet,
        entry.way,
        entry.one_way,
        entry.secret,
        entry.gateway,
        entry.gateway_level,
    )
    if entry.firewall:
        add_firewall(dive, link, entry.firewall, entry.firewall_name)
    elif entry.firewall_name:
        raise BadInput("only a link with a 'firewall' has a 'firewall_name'")
    for through, teams in entry.backdoors.items():
        for team in teams:
            dive.crews.setdefault(slug(team), Knowledge()).backdoors.append(link.backdoor(through))
    return link


def firewall_name(dive: Dive, link: Link) -> str:
    return f"{FIREWALL_TO}{dive.site.places[link.end].name}"[:60]


def add_firewall(dive: Dive, link: Link, level: int, name: str | None = None) -> None:
    link.firewall = id = f"{link.id}/firewall"
    name = name or firewall_name(dive, link)
    dive.firewalls[id] = Firewall(id=id, name=name, at=Spot(link.start), link=link.id, level=level)


def add_ice(dive: Dive, entry: IceEntry) -> Ice:
    _make_room(dive.ice, "ICE")
    places = dive.site.places
    with at("at"):
        home = find("place", entry.at, places)
    if entry.name:
        with at("name"):
            free_id(dive, entry.name)
    with at("kind"):
        ice = roster.add_ice(dive, entry.kind, Spot(home), entry.post, entry.name or "")
    with at("route"):
        ice.route = [find("place", name, places) for name in entry.route]
    with at("hunts"):
        ice.awaits = [find("diver", name, dive.divers) for name in entry.hunts]
    if entry.route and entry.post == "dormant" and not ice.profile.leashed:
        raise BadInput('ICE with a route is a patrol; add post = "patrol"')
    if entry.hunts:
        ice.post = ice.state = "search"
    ice.variant, ice.secret, ice.overrides = entry.variant, entry.secret, dict(entry.overrides)
    return ice


def add_object(dive: Dive, entry: ObjectEntry) -> SystemObject:
    _make_room(dive.objects, "objects")
    with at("at"):
        place = dive.site.places[find("place", entry.at, dive.site.places)]
    with at("kind"):
        kind = find("kind of room", entry.kind, OBJECT_KINDS)
    room, data = ROOMS.get(kind), None
    if room and room.encryption:
        encryption = room.encryption if entry.encryption is None else entry.encryption
        data = Data(kind, encryption, entry.packets, entry.watcher, entry.contents)
    elif entry != ObjectEntry(entry.kind, entry.at, entry.name, secret=entry.secret):
        raise BadInput("only a data room has 'encryption', 'packets', 'watcher' or 'contents'")
    secret = data is not None if entry.secret is None else entry.secret
    thing = SystemObject(
        id="", name="?", at=Spot(place.id), kind=OBJECT_KINDS[kind], data=data, secret=secret
    )
    usual = f"{place.name} {thing.type_name}"[-55:].strip()
    thing.name = entry.name or numbered(usual, lambda id: roster.is_taken(dive, id))
    with at("name"):
        thing.id = free_id(dive, thing.name)
    dive.objects[thing.id] = thing
    return thing
