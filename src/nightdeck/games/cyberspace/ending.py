"""Winning and losing a run, and what the hackers take to the next."""

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.state import MOST_COUNT
from nightdeck.errors import BadInput
from nightdeck.games.cyberspace.combat.ejection import disconnect
from nightdeck.games.cyberspace.figures import SESSION_BENNIES, Character
from nightdeck.games.cyberspace.network.plan import Data, Node
from nightdeck.games.cyberspace.personas import Persona, Session
from nightdeck.games.cyberspace.state import Run
from nightdeck.names import counted


def jobs(run: Run) -> list[tuple[str, Data | Node, bool]]:
    """Each part of the goal: what is to be done, to what, and whether it has been."""
    goal, data, nodes, known = run.goal, run.network.data, run.network.nodes, run.known.nodes
    return [
        *(("Copy", data[id], data[id].copied) for id in goal.copy),
        *(("Edit", data[id], data[id].edited or data[id].filtered) for id in goal.edit),
        *(("Delete", data[id], data[id].deleted) for id in goal.delete),
        *(("Deactivate", nodes[id], not nodes[id].active) for id in goal.switch_off),
        *(("Reach", nodes[id], id in known and known[id].visited) for id in goal.reach),
    ]


def is_done(run: Run) -> bool:
    return all(done for _, _, done in jobs(run))


def awaits_orders(run: Run) -> bool:
    """A command of the players' can still take effect after they have gone."""
    return any(order.by in run.personas and run.personas[order.by].player for order in run.orders)


def _outcome(run: Run) -> str:
    ran = [persona for persona in run.party() if persona.has_run]
    if not ran:
        return ""
    if not run.goal.get_out and jobs(run) and is_done(run):
        return "won"
    all_out = not any(persona.at for persona in ran) and not awaits_orders(run)
    if all_out or (run.round >= run.goal.rounds and not run.order):
        free = any(not (p.at or p.caught or p.body.down) for p in ran)
        return "won" if free and is_done(run) else "lost"
    return ""


def decide(run: Run) -> None:
    if run.outcome or not (outcome := _outcome(run)):
        return
    run.outcome, run.report = outcome, _report(run)
    if not any(persona.at for persona in run.party()):
        run.order, run.played = [], 0
    tell(EVERYONE, lambda: f"The run is {outcome}", heading=True)
    tell(EVERYONE, lambda: " ".join(run.goal.last_words(run.outcome, run.report)))


def _report(run: Run) -> list[str]:
    highest = run.alert.highest
    alert = f"the alert reached level {highest}" if highest else "no alert was raised"
    lines = [f"In {counted(run.round, 'round')}, {alert}."]
    for persona in run.party():
        facts = {
            "caught": persona.caught,
            "persona destroyed": persona.down,
            f"{counted(persona.body.wounds, 'wound')} to the body": persona.body.wounds,
            "wanted": persona.wanted,
        }
        if harm := ", ".join(fact for fact, is_so in facts.items() if is_so):
            lines.append(f"{persona.name}: {harm}.")
    return lines


def age_programs(persona: Persona, months: int) -> None:
    for program in persona.programs.values():
        program.months = min(MOST_COUNT, program.months + months)


def carry_over(old: Run, new: Run) -> None:
    """The players' characters take the place of the scenario's, rested and rebooted."""
    for persona in old.party():
        if persona.at:
            disconnect(old, persona)
    source = old if any(each.player for each in old.characters()) else new
    personas = {id: persona for id, persona in source.personas.items() if persona.player}
    people = {id: person for id, person in source.people.items() if person.player}
    new.personas = {id: persona for id, persona in new.personas.items() if not persona.player}
    new.people = {id: person for id, person in new.people.items() if not person.player}
    if clash := next((id for id in (*personas, *people) if new.is_taken(id)), None):
        raise BadInput(f"the new scene has something else called {clash!r}")
    party: list[Character] = [*personas.values(), *people.values()]
    for figure in party:
        figure.at = figure.held = ""
        figure.shaken = figure.hidden = figure.infected = False
        figure.paralysed = figure.stunned_until = 0
        usual, own = SESSION_BENNIES * figure.wild_card, figure.fresh_bennies
        figure.bennies = max(figure.bennies, usual if own is None else own)
    for persona in old.party():
        _reboot(persona, same_network=old.title == new.title)
        age_programs(persona, new.months_later)
    new.personas, new.people = personas | new.personas, people | new.people
    new.number, new.bennies = old.number + 1, len(party)
    new.dice_wait, new.real_cards, new.by_hand = old.dice_wait, old.real_cards, old.by_hand


def _reboot(persona: Persona, *, same_network: bool) -> None:
    persona.session, persona.felled_by, persona.altered = Session(), "", {}
    persona.wounds = persona.wounds_taken = persona.bugs = persona.days_spent = 0
    persona.has_run = persona.caught = persona.body.shaken = False
    persona.power_points = persona.most_points
    if not same_network:
        persona.valid_account = None
    unused = ((id, v) for id, v in persona.viruses.items() if v.status in ("ready", "destroyed"))
    persona.viruses = dict(unused)
    for program in persona.programs.values():
        program.refreshed, program.bennies = None, 0
