"""Nodes that pass for others. A trap shows itself only when it bites (ruling look-ahead)."""

from nightdeck.engine.state import MOST_COUNT
from nightdeck.games.cyberspace import sheet, slots
from nightdeck.games.cyberspace.catalog import ATTRIBUTES, TRAPS
from nightdeck.games.cyberspace.knowledge import way_from_deck
from nightdeck.games.cyberspace.learning import learn
from nightdeck.games.cyberspace.network.plan import Node
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.security.accounts import is_staff
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.telling import say
from nightdeck.names import listed


def _unmask(run: Run, persona: Persona, node: Node, what: str) -> None:
    if persona.player:
        learn(run, node, "type", "trap")
    trap = TRAPS[node.trap or ""].name
    say(run, lambda name: f"{name(node)} is a {trap}. It {what}.", persona)


def spring(run: Run, persona: Persona, node: Node) -> None:
    session = persona.session
    if not (node.trap and node.active) or is_staff(persona):
        return
    if node.trap == "worm-hole" and node.id not in session.worm_holes:
        offline = persona.offline
        session.worm_holes.append(node.id)
        session.slots_lost = min(session.slots_lost + node.trap_rating, MOST_COUNT)
        slots.fit_programs(run, persona)
        lost = listed(slots.name_of(run, id) for id in persona.offline if id not in offline)
        room = f"{node.trap_rating} of {persona.name}'s slots"
        _unmask(run, persona, node, f"takes {room}{lost and f', and with them {lost}'}")
    elif limit := sheet.filter_limit(node):
        traits = *ATTRIBUTES, *persona.programs
        if any(sheet.deck_die(run, persona, trait) > limit for trait in traits):
            _unmask(run, persona, node, f"lets nothing above a d{limit} run")


def power_gets_through(run: Run, caster: Persona, points: int) -> bool:
    """Each Power Choke on the way from the deck shares out its points, first come first served."""
    path = way_from_deck(run, caster)
    chokes = [node for _, node in path if node.trap == "power-choke" and node.active]
    for node in chokes:
        if run.choked.get(node.id, 0) + points > node.trap_rating:
            _unmask(run, caster, node, f"passes only {node.trap_rating} power points a round")
            return False
    for node in chokes:
        run.choked[node.id] = run.choked.get(node.id, 0) + points
    return True
