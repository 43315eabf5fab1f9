"""Nodes, links and data: each on its own when tapped, and all together as the shared map."""

from collections.abc import Iterable

from msgspec import Struct

from nightdeck.engine import maps
from nightdeck.engine.cards import Tag
from nightdeck.engine.lazy import Lazy, part
from nightdeck.games.cyberspace.catalog import BANDWIDTHS, Rights
from nightdeck.games.cyberspace.knowledge import Belief, Facts
from nightdeck.games.cyberspace.network.plan import Link, link_subject, node_subject
from nightdeck.games.cyberspace.views.cards import Card, spell_tags
from nightdeck.games.cyberspace.wording import data_facts, link_facts, node_facts, what_node_is


class DataView(Struct):
    id: str
    name: str
    facts: list[str]
    needs: Rights
    encrypted: bool
    contents: str
    """Once it has been copied."""
    path: str


class NodeView(Lazy):
    id: str
    """Its handle."""
    subject: str
    name: str
    type: str
    """Empty until it has been examined."""
    active: bool
    in_reach: bool
    barrier: bool
    master: bool | None
    """None while that is not known."""
    visited: bool
    explored: bool
    """Its links are known."""
    investigated: bool
    named: bool
    """Its address is known."""

    def __init__(self, facts: Facts, id: str) -> None:
        self._facts, self._node = facts, facts.node(id)
        node, lore = self._node, facts.run.known.nodes.get(id)
        self.id = facts.handle(node)
        self.subject, self.name, self.type = node_subject(self.id), node.name, node.type
        self.active, self.in_reach = node.active, node.in_reach
        self.barrier, self.master = node.barrier is not None, facts.is_master(id)
        self.visited = bool(lore and lore.visited)
        self.explored = bool(lore and lore.links)
        self.investigated = bool(lore and lore.protections)
        self.named = bool(lore and lore.address)

    @part
    def what(self) -> str:
        return what_node_is(self._facts, self._node.id)

    @part
    def facts(self) -> list[str]:
        return list(node_facts(self._facts, self._node.id))

    @part
    def tags(self) -> list[Tag]:
        return list(spell_tags(self._facts, self._node))

    @part
    def trap(self) -> bool:
        return self._node.trap is not None

    @part
    def protected(self) -> dict[str, Rights]:
        return dict(self._node.protected)

    @part
    def controller(self) -> str:
        nodes, id = self._facts.run.network.nodes, self._node.controller
        return self._facts.handle(nodes[id]) if id else ""

    @part
    def next_door(self) -> list[str]:
        facts, id = self._facts, self._node.id
        nodes = facts.run.network.nodes
        return [facts.handle(nodes[link.other_end(id)]) for link in facts.links_at(id)]

    @part
    def data(self) -> list[DataView]:
        facts, is_gm = self._facts, not isinstance(self._facts, Belief)
        return [
            DataView(
                facts.handle(data),
                data.name,
                list(data_facts(facts, data)),
                data.needs,
                data.encryption is not None,
                data.contents if is_gm or data.copied else "",
                f"network.data.{data.id}" if is_gm else "",
            )
            for data in facts.data_in(self._node.id)
        ]

    @part
    def called(self) -> str:
        """For the GM, what the players call it, if they know of it by another name."""
        run = self._facts.run
        name = Belief(run).name(self._node) if self._node.id in run.known.nodes else self.name
        return "" if name == self.name else name

    @part
    def path(self) -> str:
        return "" if isinstance(self._facts, Belief) else f"network.nodes.{self._node.id}"


class LinkView(Struct):
    name: str
    ends: list[str]
    """Their subjects."""
    facts: list[str]
    path: str


def _links(facts: Facts) -> Iterable[tuple[str, Link, bool]]:
    """Each that the seat knows, with its subject and whether its status has been read."""
    links = facts.run.network.links
    if isinstance(facts, Belief):
        known = enumerate(facts.run.known.links.items(), 1)
        return [(link_subject(str(n)), links[id], read) for n, (id, read) in known]
    return [(link_subject(id), link, True) for id, link in links.items()]


def link_views(facts: Facts) -> dict[str, LinkView]:
    views, nodes = {}, facts.run.network.nodes
    for subject, link, read in _links(facts):
        ends = _ends(facts, link)
        views[subject] = LinkView(
            " to ".join(facts.name(nodes[id]) for id in ends),
            [node_subject(facts.handle(nodes[id])) for id in ends],
            list(link_facts(link, read=read)),
            "" if isinstance(facts, Belief) else f"network.links.{link.id}",
        )
    return views


def _ends(facts: Facts, link: Link) -> list[str]:
    """Which end the GM wrote first is not for the players to know."""
    ends, nodes = [link.start, link.end], facts.run.network.nodes
    return (
        sorted(ends, key=lambda id: facts.handle(nodes[id])) if isinstance(facts, Belief) else ends
    )


def sheet_of(facts: Facts, nodes: Iterable[NodeView], cards: Iterable[Card]) -> maps.Sheet:
    run, is_gm = facts.run, not isinstance(facts, Belief)
    subjects = {id: node_subject(facts.handle(run.network.nodes[id])) for id in facts.node_ids()}
    tokens: dict[str, list[maps.Token]] = {}
    for card in cards:
        if card.node and not card.out:
            token = maps.Token(id=card.id, name=card.name, style=f"{card.kind} {card.side}")
            token.secret, token.path = card.secret, card.path
            tokens.setdefault(card.node, []).append(token)

    drawn: dict[str, maps.Node] = {}
    for id, view in zip(subjects, nodes, strict=True):
        if is_gm:
            others = (link.other_end(id) for link in facts.links_at(id))
            beside = next((other for other in others if other in drawn), "")
        else:
            beside = run.known.nodes[id].beside
        looks = {"master": view.master, "off": not view.active, "trap": view.trap}
        drawn[id] = maps.Node(
            id=view.subject,
            name=view.name,
            note=" · ".join(filter(None, [view.what, view.called])),
            style=" ".join([f"type-{view.type or 'unknown'}", *filter(looks.get, looks)]),
            tokens=tokens.get(view.id, []),
            cell=run.network.nodes[id].cell if is_gm else None,
            beside=subjects[beside] if beside in drawn else "",
            secret=id not in run.known.nodes,
            path=view.path,
        )
    edges = [_edge(facts, subjects, *known) for known in _links(facts)]
    path = "network" if is_gm else ""
    return maps.Sheet(
        id="network", name=run.title, nodes=list(drawn.values()), edges=edges, path=path
    )


def _edge(
    facts: Facts, subjects: dict[str, str], subject: str, link: Link, read: bool
) -> maps.Edge:
    is_gm, (start, end) = not isinstance(facts, Belief), _ends(facts, link)
    penalty = BANDWIDTHS[link.bandwidth].modifier if read else 0
    return maps.Edge(
        id=subject,
        name=" ".join(filter(None, ["tunnel" * bool(link.tunnel), str(penalty or "")])),
        start=subjects[start],
        end=subjects[end],
        style="tunnel" if link.tunnel else "choked" if penalty else "",
        secret=is_gm and link.secret and link.id not in facts.run.known.links,
        path=f"network.links.{link.id}" if is_gm else "",
    )
