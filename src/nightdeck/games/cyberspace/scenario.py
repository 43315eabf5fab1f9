"""The scenario file: its keys, and the run that it sets up."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, field
from msgspec.structs import asdict

from nightdeck.engine.game import Scenario
from nightdeck.engine.rulings import switched
from nightdeck.engine.schema import at
from nightdeck.engine.state import Count, Text
from nightdeck.errors import BadInput
from nightdeck.games.cyberspace import cast
from nightdeck.games.cyberspace.book import CATALOG
from nightdeck.games.cyberspace.catalog import RULINGS
from nightdeck.games.cyberspace.entries import (
    DataEntry,
    GoalEntry,
    IceEntry,
    LinkEntry,
    NodeEntry,
    PersonaEntry,
    PersonEntry,
)
from nightdeck.games.cyberspace.network import building
from nightdeck.games.cyberspace.network.plan import Network, NetworkFeatures
from nightdeck.games.cyberspace.state import DATA_JOBS, NODE_JOBS, Goal, House, Own, Run
from nightdeck.names import find

Many = Meta(max_length=2 * building.MOST_NODES)
Few = Meta(max_length=cast.MOST_CAST)


class RunScenario(Scenario[Run], kw_only=True):
    briefing: Text = ""
    notes: Text = ""
    days: Count = 0
    months_later: Count = 0
    goal: GoalEntry = field(default_factory=GoalEntry)
    house: House = field(default_factory=House)
    network: NetworkFeatures = field(default_factory=NetworkFeatures)
    hackers: Annotated[list[PersonaEntry], Meta(min_length=1, max_length=cast.MOST_CAST)]
    administrators: Annotated[list[PersonaEntry], Few] = []
    friends: Annotated[list[PersonEntry], Few] = []
    guards: Annotated[list[PersonEntry], Few] = []
    nodes: Annotated[list[NodeEntry], Meta(min_length=1, max_length=building.MOST_NODES)]
    links: Annotated[list[LinkEntry], Many] = []
    data: Annotated[list[DataEntry], Many] = []
    ice: Annotated[list[IceEntry], Meta(max_length=building.MOST_DESIGNS)] = []

    def build(self) -> Run:
        network = Network(**asdict(self.network))
        run = Run(title=self.title, briefing=self.briefing, notes=self.notes, network=network)
        run.house, run.days, run.months_later = self.house, self.days, self.months_later
        with at("rulings"):
            run.rulings = switched(RULINGS, self.rulings)
        with at("own"):
            run.own = Own.read(self.own, CATALOG)

        def add_each(key: str, add: Callable[[Run, Any], object], entries: Sequence[Any]) -> None:
            for n, entry in enumerate(entries):
                with at(key, n):
                    add(run, entry)

        add_each("nodes", building.add_node, self.nodes)
        add_each("links", building.add_link, self.links)
        add_each("nodes", _set_controller, self.nodes)
        add_each("data", building.add_data, self.data)
        add_each("hackers", partial(cast.add_persona, player=True), self.hackers)
        add_each("administrators", partial(cast.add_persona, player=False), self.administrators)
        add_each("friends", partial(cast.add_person, player=True), self.friends)
        add_each("guards", partial(cast.add_person, player=False), self.guards)
        add_each("ice", building.add_design, self.ice)
        run.bennies = len(self.hackers) + len(self.friends)
        with at("goal"):
            run.goal = _goal(network, self.goal)
        with at("nodes"):
            _check_way_in(network)
        return run


def _set_controller(run: Run, entry: NodeEntry) -> None:
    with at("controller"):
        building.set_controller(run, building.node_named(run, entry.name), entry.controller)


def _check_way_in(network: Network) -> None:
    if not any(node.is_way_in for node in network.nodes.values()):
        raise BadInput("the players have no way in; give an a-Node or a d-Node in_reach = true")


def _goal(network: Network, entry: GoalEntry) -> Goal:
    goal = asdict(entry)
    for key in *DATA_JOBS, *NODE_JOBS:
        noun, ids = ("node", network.nodes) if key in NODE_JOBS else ("data", network.data)
        with at(key):
            goal[key] = list(dict.fromkeys(find(noun, name, ids) for name in goal[key]))
    return Goal(**goal)
