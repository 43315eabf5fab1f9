"""What Savage Worlds cyberspace keeps from its players. They share one view, so one is asked."""

from nightdeck.games.cyberspace import cast
from nightdeck.games.cyberspace.entries import (
    DataEntry,
    IceEntry,
    LinkEntry,
    NodeEntry,
    PersonEntry,
)
from nightdeck.games.cyberspace.knowledge import Belief
from nightdeck.games.cyberspace.network import building
from nightdeck.games.cyberspace.state import Lore


def hidden_actions(run):
    """What the GM has an administrator do, out of turn, where no hacker is."""
    unseen = (persona for persona in run.inside() if not Belief(run).sees(persona))
    return [(persona.id, name) for persona in unseen for name in ("search", "hide", "change_mode")]


def _a_hacker(run):
    return [run.party()[0].id]


def _unlearned(run, present, fact):
    """The nodes of which the players do not know something."""
    lore = present.known.nodes
    return [n for n in run.network.nodes.values() if not getattr(lore.get(n.id, Lore("")), fact)]


def what_has_not_been_learned_of_each_node(run, present):
    network = run.network
    for node in _unlearned(run, present, "die"):
        node.die, node.wild_card = 16 - node.die, not node.wild_card
    for node in _unlearned(run, present, "address"):
        node.name = f"Not {node.name}"
    for node in _unlearned(run, present, "protections"):
        node.description = "Something else entirely."
    for node in _unlearned(run, present, "features"):
        node.restricted = node.kaleidoscope = node.hardwired = True
        if node.id not in present.known.nodes or not present.known.nodes[node.id].type:
            node.type = "vr" if node.id != network.master else node.type
    for node in _unlearned(run, present, "visited"):
        node.trap, node.barrier = None if node.trap else "power-filter", 9
    for n, node in enumerate(reversed(network.nodes.values())):
        node.cell = n % 3, n
    network.die = network.die if present.known.network_die else 12
    network.links = dict(reversed(network.links.items()))
    return _a_hacker(run)


def a_secret_wing_and_data_that_is_not_found(run, present):
    building.add_node(run, NodeEntry(name="Annex", type="b"))
    run.network.nodes = dict(reversed(run.network.nodes.items()))
    for node in list(run.network.nodes.values())[1:]:
        if node.type == "s":
            building.add_data(run, DataEntry(name=f"Diary {node.id}", at=node.id))
    building.add_link(run, LinkEntry(start="Annex", end="Hub", secret=True))
    building.add_design(run, IceEntry(name="Sleeper", at=[], copies=0))
    building.post_ice(run, "sleeper", "annex")
    for data in run.network.data.values():
        data.contents = data.contents if present.network.data.get(data.id, data).copied else "Lies."
    return _a_hacker(run)


def the_alert_level_the_staff_and_the_gms_notes(run, present):
    if 0 < run.alert.level == present.alert.level < 4:
        run.alert.level = run.alert.level % 3 + 1
    run.alert.log, run.notes, run.bennies = ["Forged."], "The client is a plant.", 9
    run.dealt = ["RJ", "AS", "2C"]
    cast.add_person(run, PersonEntry(name="Second Guard", called_at=5), player=False)
    run.personas["sysop"].concept = "Works for the owner."
    if not present.outcome:
        run.goal.won, run.goal.lost = "It was a trap.", "It was a test."
    return _a_hacker(run)


def ice_that_has_not_been_examined(run, present):
    sightings = present.known.ice.items()
    examined = {present.ice[id].design for id, sighting in sightings if sighting.function}
    for id, design in run.designs.items():
        if id not in examined:
            design.name, design.die, design.size = f"Not {design.name}", 12, 4
            design.powers = [*design.powers, "armour", "haze"]
    return _a_hacker(run)


CHANGES = [
    what_has_not_been_learned_of_each_node,
    a_secret_wing_and_data_that_is_not_found,
    the_alert_level_the_staff_and_the_gms_notes,
    ice_that_has_not_been_examined,
]
