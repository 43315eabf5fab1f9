"""What the network, its administrators and its guards do when the GM leaves it to them."""

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.cyberspace import turns
from nightdeck.games.cyberspace.combat.attacks import attack
from nightdeck.games.cyberspace.combat.ejection import dump
from nightdeck.games.cyberspace.figures import Figure, Person
from nightdeck.games.cyberspace.ice import contact
from nightdeck.games.cyberspace.ice.behaviour import walk
from nightdeck.games.cyberspace.knowledge import Facts
from nightdeck.games.cyberspace.network import orders
from nightdeck.games.cyberspace.network.plan import NETWORK
from nightdeck.games.cyberspace.personas import Persona, Session
from nightdeck.games.cyberspace.security import alerts, authority
from nightdeck.games.cyberspace.security.fallout import attempt
from nightdeck.games.cyberspace.state import Run, Slot
from nightdeck.games.cyberspace.telling import say


async def network_plays(run: Run) -> None:
    """Only its first card of a round has anything to do, and only in an alert."""
    if not run.alert.level or any(slot.who == NETWORK for slot in run.order[: run.played]):
        return
    if run.alert.level >= alerts.CLOSES and not run.by_hand:
        await alerts.shed_nodes(run)
    for persona in run.inside():
        if persona.hidden and run.node_of(persona).active:
            await contact.node_searches(run, run.node_of(persona), persona)


def arrivals(run: Run) -> None:
    """At the start of a round, whoever has been called turns up."""
    for person in run.people.values():
        if not person.present and person.arrives is not None and person.arrives <= run.round:
            person.present = True
            tell(EVERYONE, lambda: f"{person.name} comes upon the hackers' bodies.")
    for persona in run.personas.values():
        called = persona.called_at and persona.called_at <= run.alert.level
        if called and not (persona.player or persona.has_run or persona.down):
            _log_in(run, persona)


def _log_in(run: Run, persona: Persona) -> None:
    """At the Master or the first s-Node, with all that their true account allows."""
    network, rights = run.network, persona.valid_account
    servers = [id for id, node in network.nodes.items() if node.is_server]
    at = network.master or next(iter(servers or network.nodes))
    persona.session = Session(
        entry=at,
        clean_tap=True,
        account=True,
        super_admin=rights == "super-admin",
        admin_of=servers if rights == "admin" else [],
    )
    persona.at, persona.has_run = at, True
    say(run, lambda name: f"{persona.name} logs in at {name(network.nodes[at])}.", persona)


async def administrator_plays(run: Run, admin: Persona, slot: Slot) -> None:
    """Countermand the intruders if it can be done from here, and otherwise go after them."""

    def prey() -> Figure | None:
        here = contact.intruders_at(run, admin.at)
        return next((p for p in here if p.player and p.session.suspended and not p.hidden), None)

    for order in run.orders if turns.can_act(run, admin, slot) else ():
        giver, node = run.personas.get(order.by), run.network.nodes[order.node]
        if giver and giver.player and authority.reaches(run, admin, node):
            say(run, lambda _: f"Somebody tries to countermand {giver.name}'s command.")
            if (await attempt(run, admin, authority.clash(Facts(run), admin, order))).success:
                orders.cancel(run, order)
            return
    # From the Master every node is in reach, which is worth more than a chase.
    if run.alert.reports and not authority.commands_all(Facts(run), admin):
        await walk(run, admin, slot, next(reversed(run.alert.reports.values())), prey)
    if (target := prey()) and turns.can_act(run, admin, slot):
        await attack(run, admin, target)


async def guard_plays(run: Run, guard: Person, slot: Slot) -> None:
    """Ruling stall."""
    hackers = [persona for persona in run.party() if persona.at]
    if hackers and turns.can_act(run, guard, slot):
        await pull_plug(run, guard, hackers[0])


async def pull_plug(run: Run, puller: Figure, persona: Persona) -> None:
    persona.caught |= puller.friendly != persona.friendly
    await dump(run, persona, f"{puller.name} pulls the plug")
