"""The network as the shared map draws it, as far as a seat knows it."""

from collections.abc import Iterable

from msgspec.structs import replace

from nightdeck.engine import maps
from nightdeck.engine.recent import Recent
from nightdeck.games.cyberspace.catalog import BANDWIDTHS
from nightdeck.games.cyberspace.knowledge import Facts
from nightdeck.games.cyberspace.network.plan import Link, node_subject
from nightdeck.games.cyberspace.views.cards import Card
from nightdeck.games.cyberspace.views.nodes import ends_of, known_links, other_name
from nightdeck.games.cyberspace.wording import what_node_is

_recent = Recent(64)


def sheet_of(facts: Facts, cards: Iterable[Card]) -> maps.Sheet:
    """All players have the same map, and most taps only move figures on it."""
    run = facts.run
    empty = _recent(empty_sheet, facts, of=(facts.is_gms, run.network, run.known))
    tokens: dict[str, list[maps.Token]] = {}
    for card in cards:
        if card.node and not card.out:
            token = maps.Token(id=card.id, name=card.name, style=f"{card.kind} {card.side}")
            token.secret, token.path = card.secret, card.path
            tokens.setdefault(node_subject(card.node), []).append(token)
    nodes = [replace(n, tokens=tokens[n.id]) if n.id in tokens else n for n in empty.nodes]
    return replace(empty, name=run.title, nodes=nodes)


def empty_sheet(facts: Facts) -> maps.Sheet:
    """The nodes and the links, with nobody on them."""
    drawn: dict[str, maps.Node] = {}
    for id in facts.node_ids():
        box = _box(facts, id)
        box.beside = next((drawn[each].id for each in _neighbours(facts, id) if each in drawn), "")
        drawn[id] = box
    edges = [_edge(facts, drawn, *known) for known in known_links(facts)]
    path = "network" if facts.is_gms else ""
    return maps.Sheet(id="network", name="Network", nodes=[*drawn.values()], edges=edges, path=path)


def _neighbours(facts: Facts, id: str) -> list[str]:
    """Those that a node may be drawn beside. For the players, it is where they found it from."""
    if facts.is_gms:
        return facts.next_door(id)
    return [facts.run.known.nodes[id].beside]


def _box(facts: Facts, id: str) -> maps.Node:
    node = facts.node(id)
    looks = {"master": facts.is_master(id), "off": not node.active, "trap": node.trap}
    box = maps.Node(
        id=node_subject(facts.handle(node)),
        name=node.name,
        note=what_node_is(facts, id),
        style=" ".join([f"type-{node.type or 'unknown'}", *filter(looks.get, looks)]),
    )
    if facts.is_gms:
        box.note = " · ".join(filter(None, [box.note, other_name(facts.run, node)]))
        box.cell, box.path = node.cell, f"network.nodes.{id}"
        box.secret = id not in facts.run.known.nodes
    return box


def _edge(
    facts: Facts, boxes: dict[str, maps.Node], subject: str, link: Link, read: bool
) -> maps.Edge:
    start, end = ends_of(facts, link)
    penalty = BANDWIDTHS[link.bandwidth].modifier if read else 0
    return maps.Edge(
        id=subject,
        name=f"{'tunnel' if link.tunnel else ''} {penalty or ''}".strip(),
        start=boxes[start].id,
        end=boxes[end].id,
        style="tunnel" if link.tunnel else "choked" if penalty else "",
        secret=link.secret and link.id not in facts.run.known.links,
        path=f"network.links.{link.id}" if facts.is_gms else "",
    )
