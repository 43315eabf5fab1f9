"""What an account may do, and where."""

from nightdeck.games.cyberspace.catalog import RANK, Rights
from nightdeck.games.cyberspace.network.plan import SERVED, Node
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.telling import say


def rights_in(run: Run, persona: Persona, node: Node) -> Rights:
    session = persona.session
    if session.super_admin:
        return "super-admin"
    ruled = (node.id, node.controller) if node.type in SERVED else (node.id,)
    for id in ruled:
        puppet = run.spell("puppet", id)
        if id in session.admin_of or (puppet and puppet.caster == persona.id):
            return "admin"
    return "user"


def is_valid(persona: Persona, rights: Rights | None) -> bool:
    """Whether a true account covers something that takes these rights (ruling valid-account)."""
    held = persona.valid_account
    return bool(held and rights and RANK[held] >= RANK[rights] and not persona.session.suspended)


def is_staff(persona: Persona) -> bool:
    """The network's own people, whose bad rolls alarm nobody."""
    return not persona.player and persona.valid_account is not None


def flag(run: Run, persona: Persona) -> None:
    if not persona.session.flagged:
        persona.session.flagged = True
        if not persona.session.suspended:
            say(run, lambda _: f"{persona.name}'s account is flagged: -1 to actions.", persona)


def suspend(run: Run, persona: Persona) -> None:
    if not persona.session.suspended:
        persona.session.suspended = True
        what = "-2 to actions, and every exit is a contest that takes the whole card"
        say(run, lambda _: f"{persona.name}'s account is suspended: {what}.", persona)


def report(run: Run, persona: Persona) -> None:
    """The network notes where an intruder is, for its ICE to go there."""
    run.alert.reports.pop(persona.id, None)
    run.alert.reports[persona.id] = persona.at


def note_sighting(run: Run, persona: Persona) -> None:
    """As a report, but the latest offender stays the one that ICE wants most."""
    alert, seen = run.alert, {persona.id: persona.at}
    alert.reports = alert.reports | seen if persona.id in alert.reports else seen | alert.reports


def followers(run: Run, leader: Persona) -> list[Persona]:
    """Those who copy a Group Leader: the whole Group, if it is all here and on Hold."""
    group = run.group
    if not (group and group.leader == leader.id and leader.has("group-leader")):
        return []
    others = [run.personas[id] for id in group.members if id != leader.id]

    def is_ready(member: Persona) -> bool:
        stuck = member.session.in_vr or run.spell("entangle", member.id)
        return bool(member.held) and member.at == leader.at and not stuck

    return others if all(map(is_ready, others)) else []


def led_by(run: Run, leader: Persona) -> list[Persona]:
    """The leader, and those who give up their held cards to do the same."""
    others = followers(run, leader)
    for other in others:
        other.held = ""
    return [leader, *others]
