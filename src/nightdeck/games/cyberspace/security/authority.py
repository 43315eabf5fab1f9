"""Commands: how far they reach, what they roll against, and what happens when two clash."""

from nightdeck.engine.sums import Term
from nightdeck.games.cyberspace import barriers
from nightdeck.games.cyberspace.catalog import RANK, Rights
from nightdeck.games.cyberspace.knowledge import Facts
from nightdeck.games.cyberspace.modifiers import resisting
from nightdeck.games.cyberspace.network.plan import SERVED, Node
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.security.accounts import rights_in
from nightdeck.games.cyberspace.state import Order, Run
from nightdeck.games.cyberspace.trials import Trial, opponent, system

MOST_REMOTE = 2
PER_LEVEL = 2


def commands_all(facts: Facts, persona: Persona) -> bool:
    return persona.session.super_admin and facts.is_master(persona.at) is not False


def commands_afar(run: Run, persona: Persona, here: Node) -> bool:
    return here.type == "s" and rights_in(run, persona, here) != "user"


def reaches(run: Run, persona: Persona, node: Node) -> bool:
    here = run.node_of(persona)
    if node is here or commands_all(Facts(run), persona):
        return True
    return commands_afar(run, persona, here) and node.type in SERVED and node.controller == here.id


def within_reach(facts: Facts, persona: Persona) -> list[str]:
    """This node, and those that a remote command might reach, for all that is known."""
    here = facts.node(persona.at)
    if not commands_afar(facts.run, persona, here):
        return [here.id]
    others = [id for id in facts.node_ids() if id != here.id]
    if commands_all(facts, persona):
        return [here.id, *others]
    near = set(facts.next_door(here.id))

    def may_be_served(id: str) -> bool:
        known = facts.knows_controller(id)
        ruled = facts.run.network.nodes[id].controller == here.id if known else id in near
        return ruled and facts.type_of(id) in SERVED

    return [here.id, *filter(may_be_served, others)]


def remote(facts: Facts, persona: Persona, node: Node, *, on_data: bool = False) -> Term:
    """-1 for each link after the first (ruling remote)."""
    if node.id == persona.at:
        return "Remote access", 0
    routes = barriers.open_routes(facts, persona)
    if node.id not in routes:
        routes = facts.routes(persona.at)
    relayed = on_data and node.type in SERVED and node.controller != persona.at
    addressed = (node.id, node.controller) if relayed else (node.id,)
    penalty = max(0, min((routes[id][0] for id in addressed if id in routes), default=1) - 1)
    any_super = persona.session.super_admin and facts.run.reads("remote", "any-super")
    capped = any_super or commands_all(facts, persona)
    return "Remote access", -(min(penalty, MOST_REMOTE) if capped else penalty)


def command_trial(facts: Facts, node: Node, title: str, needs: Rights, *terms: Term) -> Trial:
    """Ruling command-roll."""
    trial = Trial("lockpicking", title, terms, node=node, command=True, routine=needs)
    guarded = node.is_gateway or facts.is_master(node.id)
    if facts.run.reads("command-roll", "summary") and not guarded:
        trial.unrolled = not facts.level
    elif facts.level:
        trial.foe = opponent(facts, node)
    return trial


def clash(facts: Facts, persona: Persona, order: Order) -> Trial:
    """A contest with whoever gave an order or, if they have gone, with the network."""
    run, node = facts.run, facts.node(order.node)
    ahead = RANK[rights_in(run, persona, node)] - RANK[order.rights]
    giver = run.personas.get(order.by)
    if giver and giver.at:
        foe = resisting(run, giver, "lockpicking", ("Authority", PER_LEVEL * max(0, -ahead)))
    else:
        foe = system(run, run.network)
    terms = [("Authority", PER_LEVEL * max(0, ahead)), remote(facts, persona, node)]
    return Trial("lockpicking", "Countermand", terms, foe=foe, command=True)
