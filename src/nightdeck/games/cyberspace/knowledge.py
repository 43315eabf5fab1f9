"""The network as it is, and as the players believe it to be.

A roll is built from either by the same code, so a preview can use nothing that is not learned.
"""

from collections.abc import Collection, Iterable

from nightdeck.games.cyberspace.figures import Figure, Ice, Person
from nightdeck.games.cyberspace.network.plan import NONE, Among, Data, Link, Network, Node, Routes
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.state import Run
from nightdeck.names import slug

Named = Node | Figure | Network
UNKNOWN = ""
"""The type of a node that has not been examined."""


class Facts:
    """The truth, which the GM and the GM's personas go by."""

    is_gms = True

    def __init__(self, run: Run) -> None:
        self.run = run

    @property
    def level(self) -> int:
        return self.run.alert.level

    @property
    def is_domain(self) -> bool:
        return bool(self.run.network.master)

    def node(self, id: str) -> Node:
        return self.run.network.nodes[id]

    def node_ids(self) -> Collection[str]:
        return self.run.network.nodes

    def links_at(self, id: str) -> list[Link]:
        return self.run.network.links_at[id]

    def routes(self, start: str, without: Among = NONE, dead_ends: Among = NONE) -> Routes:
        """Their order is that of the GM's links, which would tell secrets: never show it."""
        return self.run.network.routes(start, without, dead_ends)

    def found(self) -> Iterable[Data]:
        return self.run.network.data.values()

    def data_in(self, id: str) -> list[Data]:
        return [data for data in self.found() if data.node == id and not data.deleted]

    def is_master(self, id: str) -> bool | None:
        return id == self.run.network.master

    def type_of(self, id: str) -> str:
        return self.run.network.nodes[id].type

    def is_active(self, id: str) -> bool:
        return self.run.network.nodes[id].active

    def has_address(self, id: str) -> bool:
        return True

    def knows_controller(self, id: str) -> bool:
        return True

    def knows_die(self, thing: Named | Data) -> bool:
        return True

    def sees(self, figure: Figure) -> bool:
        return True

    def ice(self) -> Iterable[Ice]:
        return self.run.ice.values()

    def figures_at(self, node: str) -> list[Figure]:
        """Those that are seen, and are not down."""
        figures: list[Figure] = [*self.run.personas.values(), *self.ice()]
        return [each for each in figures if each.at == node and not each.down and self.sees(each)]

    def node_handle(self, id: str) -> str:
        return id

    def handle(self, thing: Node | Figure | Data) -> str:
        return thing.id

    def id_of(self, handle: str) -> str:
        return handle

    def data(self, handle: str) -> Data:
        return self.run.network.data[handle]

    def name(self, thing: Named) -> str:
        return thing.name

    def next_door(self, id: str) -> list[str]:
        return [link.other_end(id) for link in self.links_at(id)]


class Belief(Facts):
    """What the players have learned. Whatever they have not is taken to be ordinary."""

    is_gms = False

    @property
    def level(self) -> int:
        run = self.run
        if run.house.alerts_shown or not run.alert.level:
            return run.alert.level
        return max(1, run.known.alert)

    @property
    def is_domain(self) -> bool:
        master = self.run.network.master
        return master in self.run.known.nodes and bool(self.is_master(master))

    def node(self, id: str) -> Node:
        true, lore = self.run.network.nodes[id], self.run.known.nodes[id]
        name = self._node_name(id)
        node = Node(id=id, name=name, type=self.type_of(id), active=self.is_active(id))
        if lore.visited:
            node.barrier = true.barrier
        if lore.die:
            node.die, node.wild_card = true.die, true.wild_card
        if lore.controller and true.controller in self.run.known.nodes:
            node.controller = true.controller
        if lore.protections:
            node.description, node.protected = true.description, true.protected
        if lore.alerts:
            node.alerts = true.alerts
        if lore.features:
            node.restricted, node.kaleidoscope = true.restricted, true.kaleidoscope
            node.hardwired, node.distance = true.hardwired, true.distance
        if lore.features or true.in_reach:
            node.grade, node.wireless, node.in_reach = true.grade, true.wireless, true.in_reach
        if lore.trap:
            node.trap, node.rating, node.harsh = true.trap, true.rating, true.harsh
        return node

    def node_ids(self) -> Collection[str]:
        return self.run.known.nodes

    def links_at(self, id: str) -> list[Link]:
        """In the order of their far ends' handles, since the GM's order would tell secrets."""
        known = self.run.known
        links = (link for link in self.run.network.links_at[id] if link.id in known.links)
        return sorted(links, key=lambda link: known.nodes[link.other_end(id)].handle)

    def routes(self, start: str, without: Among = NONE, dead_ends: Among = NONE) -> Routes:
        unknown = self.run.network.links.keys() - self.run.known.links.keys()
        return super().routes(start, without | unknown, dead_ends)

    def found(self) -> Iterable[Data]:
        return [self.run.network.data[id] for id in self.run.known.data]

    def is_master(self, id: str) -> bool | None:
        lore, node = self.run.known.nodes[id], self.run.network.nodes[id]
        if lore.die or lore.protections:
            return id == self.run.network.master
        return False if lore.type and node.type != "s" else None

    def type_of(self, id: str) -> str:
        return self.run.network.nodes[id].type if self.run.known.nodes[id].type else UNKNOWN

    def is_active(self, id: str) -> bool:
        lore = self.run.known.nodes[id]
        return self.run.network.nodes[id].active or not (lore.type or lore.visited)

    def has_address(self, id: str) -> bool:
        return self.run.known.nodes[id].address

    def knows_controller(self, id: str) -> bool:
        return self.run.known.nodes[id].controller

    def knows_die(self, thing: Named | Data) -> bool:
        known = self.run.known
        match thing:
            case Node():
                return thing.id in known.nodes and known.nodes[thing.id].die
            case Ice():
                return thing.id in known.ice and known.ice[thing.id].die
            case Data():
                return thing.id in known.ciphers
            case Network():
                return known.network_die
        return thing.player or thing.id in known.sized_up

    def sees(self, figure: Figure) -> bool:
        run = self.run
        if isinstance(figure, Person):
            return figure.player or figure.present
        if figure.player:
            return True
        if not figure.at or not any(persona.at == figure.at for persona in run.party()):
            return False
        if isinstance(figure, Ice):
            sighting = run.known.ice.get(figure.id)
            return bool(sighting and (sighting.noticed or not lurks(run, figure)))
        return not figure.hidden

    def ice(self) -> Iterable[Ice]:
        """In the order that it was met, since that of its release is a secret."""
        return [self.run.ice[id] for id in self.run.known.ice]

    def node_handle(self, id: str) -> str:
        return self.run.known.nodes[id].handle

    def handle(self, thing: Node | Figure | Data) -> str:
        known = self.run.known
        if isinstance(thing, Node):
            return self.node_handle(thing.id)
        if isinstance(thing, Data) and is_renamed(thing):
            return f"data_{known.data.index(thing.id) + 1}"
        return known.ice[thing.id].handle if isinstance(thing, Ice) else thing.id

    def data(self, handle: str) -> Data:
        _, is_numbered, number = handle.partition("_")
        return super().data(self.run.known.data[int(number) - 1] if is_numbered else handle)

    def id_of(self, handle: str) -> str:
        return self.run.known.ids.get(handle, handle)

    def name(self, thing: Named) -> str:
        known = self.run.known
        if isinstance(thing, Node):
            return self._node_name(thing.id)
        if isinstance(thing, Ice):
            if (sighting := known.ice.get(thing.id)) is None:
                return "Something unseen"
            number = sighting.handle.removeprefix("ice_")
            return f"{self.run.design_of(thing).name if sighting.function else 'ICE'} ({number})"
        return "Somebody" if isinstance(thing, Persona) and not self.sees(thing) else thing.name

    def _node_name(self, id: str) -> str:
        if (lore := self.run.known.nodes.get(id)) is None:
            return "a distant node"
        if lore.address:
            return self.run.network.nodes[id].name
        return lore.handle.replace("node_", "Node ")


def is_renamed(thing: Node | Data) -> bool:
    """Its id would then tell what the GM called it first."""
    return thing.id != slug(thing.name)


def outlook(run: Run, figure: Figure) -> Facts:
    return Belief(run) if figure.player else Facts(run)


def unfound_links(run: Run, figure: Figure) -> Among:
    """A secret link carries nothing of a hacker's until it has been found (ruling path)."""
    secret = run.network.secret_links if figure.player else ()
    return frozenset(id for id in secret if id not in run.known.links)


def way_from_deck(run: Run, persona: Persona) -> list[tuple[Link, Node]]:
    network, entry = run.network, persona.session.entry
    return network.path(entry, persona.at, network.routes(entry, unfound_links(run, persona)))


def lurks(run: Run, ice: Ice) -> bool:
    design = run.design_of(ice)
    return not ice.master and (ice.hidden or design.function == "ghost" or design.has("ethereal"))
