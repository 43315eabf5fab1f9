"""How the players come to know of nodes, links and ICE, and what they then call them."""

from nightdeck.games.cyberspace.figures import Ice
from nightdeck.games.cyberspace.knowledge import is_renamed, lurks
from nightdeck.games.cyberspace.network.plan import Link, Node
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.state import Lore, Run, Sighting


def learn(run: Run, node: Node, *facts: str, beside: str = "") -> Lore:
    """The players learn that a node is there, and some of the things that `Lore` lists."""
    known = run.known
    if (lore := known.nodes.get(node.id)) is None:
        # No id has an underscore, so a handle is never mistaken for one.
        by_name = "address" in facts and not is_renamed(node)
        handle = node.id if by_name else _new_handle(run, "node", len(known.nodes))
        lore = known.nodes[node.id] = Lore(handle, beside)
        known.ids[handle] = node.id
    for fact in facts:
        setattr(lore, fact, True)
    return lore


def _new_handle(run: Run, noun: str, count: int) -> str:
    while (handle := f"{noun}_{count + 1}") in run.known.ids:
        count += 1
    return handle


def learn_link(run: Run, link: Link, from_node: str) -> None:
    learn(run, run.network.nodes[link.other_end(from_node)], beside=from_node)
    run.known.links.setdefault(link.id, False)


def learn_links(run: Run, node: Node, *, secret_too: bool = False) -> None:
    learn(run, node, "links")
    for link in run.network.links_at[node.id]:
        if secret_too or not link.secret:
            learn_link(run, link, node.id)


def brief(run: Run) -> None:
    """The players know the nodes that are mapped or in reach, and the open links between those."""
    network, known = run.network, run.known.nodes
    given = (node for node in network.nodes.values() if node.mapped or node.in_reach)
    for node in [node for node in given if not (node.id in known and known[node.id].address)]:
        learn(run, node, "address", "type")
        for link in network.links_at[node.id]:
            other = network.nodes[link.other_end(node.id)]
            if other.id in known and (other.mapped or other.in_reach) and not link.secret:
                learn_link(run, link, node.id)
                known[node.id].beside = known[node.id].beside or other.id


def sight(run: Run, ice: Ice) -> Sighting:
    known = run.known
    if ice.id not in known.ice:
        known.ice[ice.id] = Sighting(_new_handle(run, "ice", len(known.ice)))
        known.ids[known.ice[ice.id].handle] = ice.id
    return known.ice[ice.id]


def look_around(run: Run, persona: Persona) -> None:
    """What a player's persona takes in with no roll: that it is somewhere, and ICE in the open."""
    if persona.player and persona.at:
        learn(run, run.node_of(persona), "visited")
        for ice in run.ice.values():
            if ice.at == persona.at and not ice.down:
                if not lurks(run, ice):
                    sight(run, ice)
                elif run.spell("detect-arcana", persona.id):
                    sight(run, ice).noticed = True
