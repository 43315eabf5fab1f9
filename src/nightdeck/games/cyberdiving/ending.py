"""How a dive is won or lost, and what outlives it (ruling dive-end)."""

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.errors import BadInput
from nightdeck.games.cyberdiving.catalog import THREATS
from nightdeck.games.cyberdiving.combat.harm import is_standing
from nightdeck.games.cyberdiving.divers import PARTY, Diver
from nightdeck.games.cyberdiving.knowledge import Knowledge, drop
from nightdeck.games.cyberdiving.movement.logout import LOGS_OUT
from nightdeck.games.cyberdiving.security.data_rooms import packets_left
from nightdeck.games.cyberdiving.session import Session
from nightdeck.games.cyberdiving.sheet import is_sustained
from nightdeck.games.cyberdiving.sight import sees, sight_of
from nightdeck.games.cyberdiving.site.plan import Spot
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.names import counted


def checklist(dive: Dive, team: str = PARTY, *, as_known: bool = False) -> list[tuple[str, bool]]:
    """Each part of the job, and whether it is done or, `as_known`, whether a crew knows so."""
    crew, goal = dive.crews.get(team) or Knowledge(), dive.goal
    as_known = as_known and not dive.outcome
    down = crew.brought_down if as_known else [id for id in goal.destroy if _is_down(dive, id)]
    stores = (dive.objects[id] for id in goal.copy)
    marks = (mark for id in goal.destroy if (mark := dive.figure(id)))
    return [
        *((f"Copy {store.name}", not packets_left(crew, store)) for store in stores),
        *((f"Bring down {mark.name}", mark.id in down) for mark in marks),
        *((f"Reach {dive.site.places[id].name}", id in crew.visited) for id in goal.reach),
    ]


def is_done(dive: Dive, team: str = PARTY, *, as_known: bool = False) -> bool:
    return all(met for _, met in checklist(dive, team, as_known=as_known))


def note_targets(dive: Dive, diver: Diver) -> None:
    """A crew learns that a target is down, or is up again, by seeing where it stood."""
    crew = dive.crew(diver)
    for mark in filter(None, map(dive.figure, dive.goal.destroy)):
        if mark.at in sight_of(dive, diver) and (
            mark.id in crew.met or sees(dive, diver.team, mark)
        ):
            drop(mark.id, crew.brought_down)
            crew.brought_down += [mark.id] * _is_down(dive, mark.id)


def _is_down(dive: Dive, id: str) -> bool:
    if rival := dive.divers.get(id):
        # An AI gets away if its deck does.
        got_away = LOGS_OUT in (rival.how_left, dive.divers.get(rival.ai_of, rival).how_left)
        driven_out = rival.deck.needs_reboot or (bool(rival.how_left) and not got_away)
        return rival.session.unconscious or driven_out or not rival.body.alive
    mark = dive.figure(id)
    return mark is None or not is_standing(dive, mark)


def _outcome(dive: Dive) -> str:
    party = dive.party()
    if not dive.goal.get_out and dive.second and dive.goal.is_set and is_done(dive):
        return "won"
    left = [diver for diver in party if diver.left_at is not None and not diver.inside]
    inside = [diver for diver in party if diver.inside]
    if not dive.goal.get_out and inside and all(diver.session.unconscious for diver in inside):
        return "lost"
    out_of_time = dive.second >= dive.goal.seconds and not dive.order
    if out_of_time or (left and not inside):
        safe = any(diver.body.alive and not (diver.found or diver.ai_of) for diver in left)
        return "won" if safe and is_done(dive) else "lost"
    return ""


def decide(dive: Dive) -> None:
    if dive.outcome or not (outcome := _outcome(dive)):
        return
    dive.outcome, dive.decided_at, dive.report = outcome, dive.second, _report(dive)
    for diver in dive.inside():
        diver.interrupt()
    tell(EVERYONE, lambda: f"The dive is {outcome}", heading=True)
    tell(EVERYONE, lambda: " ".join(dive.goal.last_words(dive.outcome, dive.report)))


def _report(dive: Dive) -> list[str]:
    threat = dive.alarm.threat
    lines = [f"{counted(dive.second, 'second')} in, Threat stood at {threat} ({THREATS[threat]})."]
    for diver in dive.party():
        if not (diver.inside or diver.left_at is not None):
            continue
        facts = {
            "dead": not diver.body.alive,
            "found by an IP Scan": diver.found,
            "located": diver.located_at is not None and not diver.found,
            f"{diver.body.damage} damage to the body": diver.body.damage,
            f"{diver.body.stun} Stun": diver.body.stun,
            f"{diver.int_lost} INT lost": diver.int_lost,
            f"deck {diver.deck.state.replace('-', ' ')}": diver.deck.state != "working",
        }
        lines.append(
            f"{diver.name}: {', '.join(f for f, so in facts.items() if so) or 'no lasting harm'}."
        )
    return lines


def carry_over(old: Dive, new: Dive) -> None:
    """The players' characters take the place of the scenario's, after a rest and a reboot."""
    # A campaign that is still empty takes the scenario's own.
    source = old if any(member.player for member in old.members()) else new
    divers = {id: diver for id, diver in source.divers.items() if is_a_players(source, diver)}
    rivals = {id: diver for id, diver in new.divers.items() if not is_a_players(new, diver)}
    people = {id: person for id, person in source.people.items() if person.player}
    guards = {id: person for id, person in new.people.items() if not person.player}
    starts = {id: diver.start for id, diver in new.divers.items() if id not in rivals}
    if clash := {*new.ice, *new.objects, *rivals, *guards} & {*divers, *people}:
        raise BadInput(f"the new scene has something else called {clash.pop()!r}")
    for diver in divers.values():
        diver.hounded = source.is_hounded(diver)
        _rest(diver, starts.get(diver.id, next(iter(starts.values()), new.site.entry)))
    for person in people.values():
        person.standing_by, person.acted_at = True, None
    for ice in new.ice.values():
        if any(id in starts and id not in divers for id in ice.awaits):
            ice.awaits = list(divers)
    new.divers, new.people = divers | rivals, people | guards
    if old.title == new.title:
        # A backdoor lasts a week.
        for team, crew in old.crews.items():
            kept = new.crews.setdefault(team, Knowledge()).backdoors
            kept += [id for id in crew.backdoors if id not in kept]
    new.number = old.number + 1
    new.site_dice_wait, new.waits_for_unseen = old.site_dice_wait, old.waits_for_unseen


def is_a_players(dive: Dive, diver: Diver) -> bool:
    """An AI that the GM runs still goes where its deck does."""
    return diver.player or dive.divers.get(diver.ai_of, diver).player


def _rest(diver: Diver, start: str) -> None:
    diver.credentials = diver.lasting_credentials()
    diver.start, diver.at, diver.inside, diver.session = start, Spot(start), False, Session()
    diver.damage, diver.subdual, diver.conditions, diver.initiative = 0, 0, [], None
    diver.hp_lost, diver.felled_by = 0, ""
    diver.left_at = diver.dazed_until = diver.located_at = None
    diver.how_left, diver.found, diver.deck.needs_reboot = "", False, False
    for program in diver.programs.values():
        program.spent = program.wiped = False
        program.running = program.planned = program.planned * is_sustained(program)
