"""A site in the map editor. A sheet is a layer, and a node is a place."""

import re
from collections.abc import Iterable, Mapping
from random import Random
from typing import ClassVar

from nightdeck.engine.edits import change_scene
from nightdeck.engine.maps import Cartographer, Cell, Change, Problem, Sheet
from nightdeck.engine.maps import Part as MapPart
from nightdeck.engine.schema import conform
from nightdeck.errors import BadInput
from nightdeck.games.cyberdiving import ending
from nightdeck.games.cyberdiving.catalog import GATEWAYS, ICE, OBJECTS, ROOMS
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.editor import erasing, sketch
from nightdeck.games.cyberdiving.editor.problems import problems
from nightdeck.games.cyberdiving.entries import (
    IceEntry,
    LayerEntry,
    LinkEntry,
    ObjectEntry,
    PlaceEntry,
)
from nightdeck.games.cyberdiving.figures import Bomb, Figure, Ice, SystemObject
from nightdeck.games.cyberdiving.scenario import destructible
from nightdeck.games.cyberdiving.site import building
from nightdeck.games.cyberdiving.site.plan import Layer, Link, Place
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.games.cyberdiving.views import drawing

Part = Layer | Place | Link | Figure


def _part(dive: Dive, id: str) -> Part:
    kind, _, rest = id.partition("/")
    site = dive.site
    tables: dict[str, Mapping[str, Part]] = {
        "layer": site.layers,
        "place": site.places,
        "link": site.links,
    }
    part = tables.get(kind, {}).get(rest) or dive.figure(id)
    if part is None:
        raise BadInput("That is no longer on the map.")
    return part


def _place(dive: Dive, id: str) -> Place:
    if not isinstance(place := _part(dive, id), Place):
        raise BadInput("That takes a place.")
    return place


def _toggle(ids: list[str], id: str) -> None:
    ids[:] = [other for other in ids if other != id] if id in ids else [*ids, id]


def _job(ids: list[str], id: str, what: str) -> str:
    return f"No longer: {what}" if id in ids else what.capitalize()


class SiteCartographer(Cartographer[Dive]):
    sheet_noun: ClassVar[str] = "layer"
    node_noun: ClassVar[str] = "place"
    levels: ClassVar[range] = range(1, 7)
    sketch_heading: ClassVar[str] = "Replace the site with a sketch of level"
    player_tab: ClassVar[str] = "dive"

    def allows(self, change: Change, part: MapPart) -> bool:
        table = part.path.partition(".")[0]
        return table != "divers" if change != "set_secret" else table in ("site", "ice", "objects")

    def blank(self) -> Dive:
        return sketch.blank().build()

    def sheets(self, state: Dive) -> list[Sheet]:
        return list(drawing.whole(state).values())

    def add_sheet(self, state: Dive, name: str) -> None:
        """A name such as "-1 Services" gives its number. Any other goes on top."""
        layers = state.site.layers
        top = max(layer.number for layer in layers.values())
        numbered = re.fullmatch(r"(?:layer\s*)?([-+]?[0-9]{1,9})\b[\s:.]*(.*)", name.strip(), re.I)
        number, title = (int(numbered[1]), numbered[2] or name) if numbered else (top + 1, name)
        entry = conform({"number": number, "name": title}, LayerEntry)
        if str(number) in layers:
            raise BadInput(f"There is a layer {number} already.")
        layers[str(number)] = Layer(entry.number, entry.name)

    def add_node(self, state: Dive, sheet: str, name: str, cell: Cell | None) -> None:
        if not isinstance(layer := _part(state, sheet), Layer):
            raise BadInput("A place goes on a layer.")
        building.add_place(state, PlaceEntry(name, layer.number, cell=cell))

    def link(self, state: Dive, start: str, end: str) -> None:
        building.add_link(state, LinkEntry(_place(state, start).id, _place(state, end).id))

    def move(self, state: Dive, node: str, cell: Cell | None) -> None:
        _place(state, node).cell = cell

    def remove(self, state: Dive, id: str) -> None:
        match _part(state, id):
            case Layer() as layer:
                erasing.erase_layer(state, layer.number)
            case Place() as place:
                erasing.erase_place(state, place.id)
            case Link() as link:
                erasing.erase_link(state, link)
            case Diver():
                raise BadInput("A diver is taken out of the game from their card.")
            case figure:
                erasing.erase_figure(state, figure)

    def palette(self, state: Dive, on: str) -> dict[str, dict[str, str]]:
        part, goal = _part(state, on), state.goal
        shelves: dict[str, dict[str, str]] = {}
        if isinstance(part, Place):
            rooms = {**ROOMS, "root-server": OBJECTS["root-server"]}
            shelves["Your own ICE"] = {f"ice/{id}": ice.name for id, ice in state.own.ice.items()}
            for id, ice in ICE.items():
                heading = "Greater and Epic ICE" if id.startswith(("greater-", "epic-")) else "ICE"
                shelves.setdefault(heading, {})[f"ice/{id}"] = ice.name
            shelves["Rooms"] = {f"room/{id}": room.name for id, room in rooms.items()}
            shelves["The job"] = {
                "entry/": "Divers enter here",
                "reach/": _job(goal.reach, part.id, "it must be reached"),
                "leads/": _job(goal.leads, part.id, "the job points here"),
            }
        elif isinstance(part, Link):
            shelves["Gateways"] = {f"gateway/{id}": gate.name for id, gate in GATEWAYS.items()}
            shelves["Firewalls"] = {f"firewall/{n}": f"Level {n} firewall" for n in self.levels}
        elif isinstance(part, Figure):
            job = shelves["The job"] = {}
            if isinstance(part, SystemObject) and part.data:
                job["copy/"] = _job(goal.copy, part.id, "it must be copied")
            if part.id in destructible(state):
                job["destroy/"] = _job(goal.destroy, part.id, "it must be brought down")
        if isinstance(part, Ice) and part.profile.speed:
            layer = state.site.places[part.home].layer
            stops = (
                p for p in state.site.places.values() if p.layer == layer and p.id != part.home
            )
            shelves["Its patrol"] = {
                f"route/{p.id}": _job(part.route, p.id, "through") + f" {p.name}" for p in stops
            }
        return shelves

    def place(self, state: Dive, on: str, entry: str) -> None:
        part, (kind, _, id) = _part(state, on), entry.partition("/")
        match kind, part:
            case "ice", Place():
                building.add_ice(state, IceEntry(id, part.id, "guard"))
            case "room", Place():
                thing = building.add_object(state, ObjectEntry(id, part.id))
                if thing.data and not ending.checklist(state):
                    state.goal.copy.append(thing.id)
            case "entry", Place():
                for diver in state.divers.values():
                    diver.start = part.id if diver.start == state.site.entry else diver.start
                state.site.entry = part.id
            case "gateway", Link():
                part.gateway = id
            case "firewall", Link():
                building.add_firewall(state, part, int(id))
            case "route", Ice():
                _toggle(part.route, id)
                part.state = "patrol" if part.state in ("guard", "dormant") else part.state
            case _:
                assert not isinstance(part, Layer)
                _toggle(getattr(state.goal, kind), part.id)

    def set_secret(self, state: Dive, id: str, secret: bool) -> None:
        if not isinstance(part := _part(state, id), Place | Link | Ice | SystemObject | Bomb):
            raise BadInput("Only places, links, ICE and rooms can be secret.")
        part.secret = secret

    def problems(self, state: Dive) -> Iterable[Problem]:
        return problems(state)

    def sketch(self, state: Dive, level: int, seed: int, purpose: str = "") -> None:
        """Another site is another dive, so it takes this one's place."""
        fresh = sketch.sketch(level, Random(seed)).build()
        ending.carry_over(state, fresh)
        change_scene(state, fresh)
