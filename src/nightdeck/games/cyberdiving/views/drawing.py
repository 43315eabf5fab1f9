"""A site as the shared map draws it: whole for the GM, and as far as it is known for a crew."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from nightdeck.engine.maps import Edge, Node, Sheet, Token
from nightdeck.games.cyberdiving import sight
from nightdeck.games.cyberdiving.catalog import CREDENTIALS
from nightdeck.games.cyberdiving.combat.harm import is_standing
from nightdeck.games.cyberdiving.divers import PARTY, Diver
from nightdeck.games.cyberdiving.figures import Bomb, Bot, Figure, Firewall, Ice, Lock, SystemObject
from nightdeck.games.cyberdiving.movement.arrival import knows_waypoint
from nightdeck.games.cyberdiving.site.plan import (
    Layer,
    Link,
    Place,
    Spot,
    link_subject,
    place_subject,
)
from nightdeck.games.cyberdiving.state import Dive

TABLES: dict[type[Figure], str] = {
    Diver: "divers",
    Ice: "ice",
    Bot: "bots",
    SystemObject: "objects",
    Firewall: "firewalls",
    Lock: "locks",
    Bomb: "bombs",
}
_WAYS = {"climb": "climb", "shaft": "shaft", "flight-path": "flight path"}


def path_of(figure: Figure) -> str:
    return f"{TABLES[type(figure)]}.{figure.id}"


def hunted_by(dive: Dive, ice: Ice, team: str | None) -> list[str]:
    """A crew can tell only which of its own divers an ICE is after."""
    hunted = (dive.divers[id] for id in ice.detected if id in dive.divers)
    return [diver.id for diver in hunted if team in (None, diver.team)]


def _signed(layer: int) -> str:
    return f"{layer:+}" if layer else "0"


def whole(dive: Dive, only: int | None = None) -> dict[int, Sheet]:
    """Every layer has its sheet. With `only`, the others are left bare, but for their names."""
    places = dive.site.places
    beside: dict[str, str] = {}
    for id, place in places.items():
        if only in (None, place.layer):
            neighbours = (link.other_end(id) for link in dive.ground.links_at[id])
            earlier = (n for n in neighbours if n in beside and places[n].layer == place.layer)
            beside[id] = next(earlier, "")
    return _Drawing(dive, None).sheets(beside, dive.site.links, dive.figures(), only)


def known(dive: Dive, team: str, only: int | None = None) -> dict[int, Sheet]:
    crew = dive.crews[team]
    return _Drawing(dive, team).sheets(crew.places, crew.links, sight.known_to(dive, team), only)


def layers(dive: Dive, team: str | None) -> dict[int, Sheet]:
    """A bare sheet for each that the crew knows of."""
    return _Drawing(dive, team).bare_sheets()


class _Drawing:
    def __init__(self, dive: Dive, team: str | None) -> None:
        self._dive = dive
        self._team = team
        self._is_whole = team is None
        self._crew = dive.crews[team or PARTY]

    def bare_sheets(self) -> dict[int, Sheet]:
        site = self._dive.site
        numbers = {site.places[id].layer for id in self._crew.places}
        layers = [each for each in site.layers.values() if self._is_whole or each.number in numbers]
        return {layer.number: self._sheet(layer) for layer in layers}

    def sheets(
        self,
        beside: Mapping[str, str],
        links: Iterable[str],
        figures: Iterable[Figure],
        only: int | None,
    ) -> dict[int, Sheet]:
        site, sheets = self._dive.site, self.bare_sheets()
        places = (site.places[id] for id in beside)
        nodes = {p.id: self._node(p, beside[p.id]) for p in places if only in (None, p.layer)}
        ways = (site.links[id] for id in links)
        edges = {it.id: self._edge(it) for it in ways if it.start in nodes or it.end in nodes}
        for figure in figures:
            self._place(figure, nodes, edges)
        for id, node in nodes.items():
            sheets[site.places[id].layer].nodes.append(node)
        for id, edge in edges.items():
            link = site.links[id]
            drawn_ends = (end for end in (link.start, link.end) if end in nodes)
            for number in {site.places[end].layer for end in drawn_ends}:
                sheets[number].edges.append(self._as_seen_from(number, link, edge))
        return sheets

    def _as_seen_from(self, layer: int, link: Link, edge: Edge) -> Edge:
        """A link to another layer is drawn as a way out, and so has to say where it leads."""
        ends = self._dive.site.places[link.start], self._dive.site.places[link.end]
        if (far := next((end for end in ends if end.layer != layer), None)) is None:
            return edge
        through = f", {edge.name}" if link.gateway or link.way != "walk" else ""
        # Whoever is on the link is already on the layer of its far end.
        tokens = [t for t in edge.tokens if t.id == link.firewall or ends[1].layer == layer]
        return replace(edge, name=f"{far.name} ({_signed(far.layer)}){through}", tokens=tokens)

    def _sheet(self, layer: Layer) -> Sheet:
        return Sheet(
            id=f"layer/{layer.number}",
            name=f"{_signed(layer.number)} {layer.name}",
            note=f"Needs: {CREDENTIALS[layer.credential].name}"
            if layer.credential
            else "Open to all",
            path=f"site.layers.{layer.number}" if self._is_whole else "",
            nodes=[],
            edges=[],
        )

    def _node(self, place: Place, beside: str) -> Node:
        near = self._dive.site.places.get(beside)
        node = Node(
            id=place_subject(place.id),
            name=place.name,
            note=", ".join(features(self._dive, self._team, place)),
            beside=place_subject(beside) if near and near.layer == place.layer else "",
            style="" if self._is_whole or place.id in self._crew.seen else "unseen",
        )
        if self._is_whole:
            node.cell, node.secret, node.path = place.cell, place.secret, f"site.places.{place.id}"
        return node

    def _edge(self, link: Link) -> Edge:
        gate = link.gate
        return Edge(
            id=link_subject(link.id),
            name=gate.name if gate else _WAYS.get(link.way, f"{link.feet} ft"),
            start=place_subject(link.start),
            end=place_subject(link.end),
            one_way=link.one_way,
            style="sealed" if link.seal else "gated" if gate else link.way,
            secret=self._is_whole and link.secret,
            path=f"site.links.{link.id}" if self._is_whole else "",
        )

    def _place(self, figure: Figure, nodes: dict[str, Node], edges: dict[str, Edge]) -> None:
        on, feet = figure.at
        if isinstance(figure, Firewall):
            holder: Node | Edge | None = edges.get(figure.link)
        else:
            holder = edges.get(on) if feet else nodes.get(on)
        if not holder:
            return
        token = Token(id=figure.id, name=self._label(figure), style=self._style(figure))
        if self._is_whole:
            token.path = path_of(figure)
            token.secret = isinstance(figure, Ice | SystemObject | Bomb) and figure.secret
        if feet and not isinstance(figure, Firewall):
            token.share = feet / self._dive.site.links[on].feet
        holder.tokens.append(token)

    def _style(self, figure: Figure) -> str:
        dive, kind = self._dive, TABLES[type(figure)]
        if not is_standing(dive, figure) and not isinstance(figure, Diver):
            return f"{kind} out"
        if isinstance(figure, Ice):
            hunting = hunted_by(dive, figure, self._team)
            return f"{kind} {'hunting' if hunting else '' if figure.awake else 'dormant'}"
        friendly = sight.team_of(dive, figure) in ("", self._team or PARTY)
        return f"{kind} {'' if friendly else 'rival'}"

    def _label(self, figure: Figure) -> str:
        if not isinstance(figure, Firewall):
            return figure.name
        level = figure.scanning_level if self._is_whole else self._crew.levels.get(figure.id, "?")
        return f"Firewall {level}"


def _is_plain(dive: Dive, team: str | None, place: Place) -> bool:
    return team is None or place.mapped or place.id in dive.crews[team].seen


def shows_waypoint(dive: Dive, team: str | None, place: Place) -> bool:
    if place.waypoint and (team is None or knows_waypoint(dive, team, place)):
        return _is_plain(dive, team, place)
    return any(d.team == team and place.id in d.session.markers for d in dive.divers.values())


def features(dive: Dive, team: str | None, place: Place) -> list[str]:
    """What there is to know of a place. With no team, all of it."""
    crew, plain = dive.crews[team or PARTY], _is_plain(dive, team, place)
    facts = {
        "entry": team is None and place.id == dive.site.entry,
        "the job": place.id in dive.goal.leads or place.id in dive.goal.reach,
        "waypoint" if team else f"{place.waypoint} waypoint": shows_waypoint(dive, team, place),
        "terminal": plain and place.terminal,
        "walk only": plain and place.speed_limit,
        "searched": team is not None and place.id in crew.searched,
        "corrupted": (team is None or place.id in crew.corrupted)
        and any(centre == Spot(place.id) for centre, _ in dive.corrupted),
    }
    return [fact for fact, holds in facts.items() if holds]
