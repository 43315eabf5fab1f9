"""Nodes, links and data, each as it is shown when tapped."""

from collections.abc import Iterable

from msgspec import Struct

from nightdeck.engine.cards import Tag
from nightdeck.engine.lazy import Lazy, part
from nightdeck.games.cyberspace.catalog import Rights
from nightdeck.games.cyberspace.knowledge import Belief, Facts
from nightdeck.games.cyberspace.network.plan import Link, Node, link_subject, node_subject
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.views.cards import spell_tags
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
        return self._node.controller and self._facts.node_handle(self._node.controller)

    @part
    def next_door(self) -> list[str]:
        return [self._facts.node_handle(id) for id in self._facts.next_door(self._node.id)]

    @part
    def data(self) -> list[DataView]:
        facts, is_gm = self._facts, self._facts.is_gms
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
        return other_name(self._facts.run, self._node) if self._facts.is_gms else ""

    @part
    def path(self) -> str:
        return f"network.nodes.{self._node.id}" if self._facts.is_gms else ""


def other_name(run: Run, node: Node) -> str:
    """What the players call it, if they know of it and not its address."""
    lore = run.known.nodes.get(node.id)
    return Belief(run).name(node) if lore and not lore.address else ""


class LinkView(Struct):
    name: str
    ends: list[str]
    """Their subjects."""
    facts: list[str]
    path: str


def known_links(facts: Facts) -> Iterable[tuple[str, Link, bool]]:
    """Each that the seat knows, with its subject and whether its status has been read."""
    links = facts.run.network.links
    if not facts.is_gms:
        known = enumerate(facts.run.known.links.items(), 1)
        return [(link_subject(str(n)), links[id], read) for n, (id, read) in known]
    return [(link_subject(id), link, True) for id, link in links.items()]


def link_views(facts: Facts) -> dict[str, LinkView]:
    views, nodes = {}, facts.run.network.nodes
    for subject, link, read in known_links(facts):
        ends = ends_of(facts, link)
        views[subject] = LinkView(
            " to ".join(facts.name(nodes[id]) for id in ends),
            [node_subject(facts.node_handle(id)) for id in ends],
            list(link_facts(link, read=read)),
            f"network.links.{link.id}" if facts.is_gms else "",
        )
    return views


def ends_of(facts: Facts, link: Link) -> list[str]:
    """Which end the GM wrote first is not for the players to know."""
    ends = [link.start, link.end]
    return ends if facts.is_gms else sorted(ends, key=facts.node_handle)
