"""Nodes, links and data, each as it is shown when tapped."""

from collections.abc import Iterable

from msgspec import Struct

from nightdeck.engine.cards import Tag
from nightdeck.engine.lazy import Lazy, part
from nightdeck.games.cyberspace.catalog import Rights
from nightdeck.games.cyberspace.knowledge import Belief, Facts
from nightdeck.games.cyberspace.network.plan import Link, Node, link_subject, node_subject
from nightdeck.games.cyberspace.state import Lore, Run
from nightdeck.games.cyberspace.views.cards import spell_tags
from nightdeck.games.cyberspace.wording import (
    data_facts,
    kind_name,
    link_facts,
    node_facts,
    what_node_is,
)

_UNKNOWN = Lore("")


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
    visited: bool
    explored: bool
    """Its links are known."""
    investigated: bool
    named: bool
    """Its address is known."""

    def __init__(self, facts: Facts, id: str) -> None:
        lore = facts.run.known.nodes.get(id, _UNKNOWN)
        self._facts, self._id, self.id = facts, id, facts.node_handle(id)
        self.visited, self.explored = lore.visited, lore.links
        self.investigated, self.named = lore.protections, lore.address

    @part
    def _node(self) -> Node:
        return self._facts.node(self._id)

    @part
    def subject(self) -> str:
        return node_subject(self.id)

    @part
    def name(self) -> str:
        return self._node.name

    @part
    def type(self) -> str:
        """Empty until it has been examined."""
        return self._facts.type_of(self._id)

    @part
    def kind(self) -> str:
        """The name of its type, or of its trap."""
        return kind_name(self._node) if self.type else ""

    @part
    def active(self) -> bool:
        return self._node.active

    @part
    def in_reach(self) -> bool:
        return self._node.in_reach

    @part
    def master(self) -> bool | None:
        """None while that is not known."""
        return self._facts.is_master(self._id)

    @part
    def what(self) -> str:
        return what_node_is(self._facts, self._id)

    @part
    def facts(self) -> list[str]:
        return list(node_facts(self._facts, self._id))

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
        return [self._facts.node_handle(id) for id in self._facts.next_door(self._id)]

    @part
    def data(self) -> list[DataView]:
        facts, is_gm = self._facts, self._facts.is_gms
        return [
            DataView(
                facts.handle(data),
                data.name,
                list(data_facts(facts, data)),
                data.needs,
                data.is_encrypted,
                data.contents if is_gm or data.copied else "",
                f"network.data.{data.id}" if is_gm else "",
            )
            for data in facts.data_in(self._id)
        ]

    @part
    def called(self) -> str:
        return other_name(self._facts.run, self._node) if self._facts.is_gms else ""

    @part
    def path(self) -> str:
        return f"network.nodes.{self._id}" if self._facts.is_gms else ""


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
