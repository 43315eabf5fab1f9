"""Making divers and people, from a scenario file or from the GM's form."""

from copy import copy

from nightdeck.engine.catalog import kind_and_own
from nightdeck.engine.events import GM_ONLY, FeedBegins, only, tell
from nightdeck.engine.schema import at
from nightdeck.engine.state import GM
from nightdeck.errors import BadInput
from nightdeck.games.cyberdiving import deck, sheet
from nightdeck.games.cyberdiving.catalog import DECKS, INTERFACES
from nightdeck.games.cyberdiving.divers import PARTY, Body, Diver, Person
from nightdeck.games.cyberdiving.entries import DiverEntry, PersonEntry, ProgramEntry
from nightdeck.games.cyberdiving.gear import Credential, FittedDeck, FittedInterface
from nightdeck.games.cyberdiving.knowledge import Knowledge
from nightdeck.games.cyberdiving.rolls import teams_of_players
from nightdeck.games.cyberdiving.site.plan import Spot
from nightdeck.games.cyberdiving.software import MeleeWeapon, RangedForm
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.names import find, new_id, open_name, slug

RIVALS, GUARDS = "rivals", "guards"
MOST_CAST = 20


def free_id(dive: Dive, name: str) -> str:
    """Everything that can be acted on shares one set of names."""
    id, tables = slug(name), ((GM, "floor"), dive.people, dive.divers, dive.ice, dive.objects)
    return new_id(name, [id] if any(id in table for table in tables) else [])


def add_diver(dive: Dive, entry: DiverEntry, *, player: bool) -> Diver:
    if len(dive.divers) >= MOST_CAST:
        raise BadInput(f"a dive holds {MOST_CAST} divers at most")
    with at("name"):
        id = free_id(dive, entry.name)
    with at("interface"):
        interface = kind_and_own("interface", entry.interface, INTERFACES, dive.own.interface)
    with at("deck"):
        fitted = kind_and_own("deck", entry.deck, DECKS, dive.own.deck)
    with at("start"):
        start = find("place", entry.start or dive.site.entry, dive.site.places)
    with at("ai_of"):
        host = find("diver", entry.ai_of, dive.divers) if entry.ai_of else ""
    diver = dive.divers[id] = Diver(
        id=id,
        name=entry.name,
        concept=entry.concept,
        player=player,
        team=slug(entry.team) or (dive.divers[host].team if host else PARTY if player else RIVALS),
        ai_of=host,
        stats=copy(entry.stats),
        skills=copy(entry.skills),
        overrides=dict(entry.overrides),
        body=Body(entry.body_hp, entry.body_damage, entry.stun),
        int_lost=entry.int_lost,
        hounded=entry.hounded,
        interface=FittedInterface(*interface),
        deck=FittedDeck(*fitted, mods=dict(entry.mods), state=entry.deck_state),
        credentials=[Credential(kind) for kind in entry.credentials],
        start=start,
        at=Spot(start),
        notes=entry.notes,
    )
    dive.crews.setdefault(diver.team, Knowledge())
    for n, program in enumerate(entry.programs):
        with at("programs", n):
            _load(dive, diver, ProgramEntry(program) if isinstance(program, str) else program)
    if not entry.beyond_the_book and (faults := deck.all_faults(dive, diver)):
        raise BadInput(f"{faults[0]} To allow it, set beyond_the_book = true.")
    _take_a_seat(dive, diver)
    return diver


def _take_a_seat(dive: Dive, member: Diver | Person) -> None:
    """While the players were one team, they were told its secrets as "everyone"."""
    if member.player and list(teams_of_players(dive)) != [PARTY]:
        tell(only(member), lambda: f"{member.name} joins the table.", mark=FeedBegins())


def _load(dive: Dive, diver: Diver, entry: ProgramEntry) -> None:
    program = deck.new_program(dive, diver, entry.kind, entry.rank, entry.effect)
    if program.id in diver.programs:
        raise BadInput(f"{program.name} is listed twice; remove one")
    if entry.effect and not isinstance(program.profile, RangedForm):
        raise BadInput("only a ranged program has an 'effect'")
    first_weapon = isinstance(program.profile, MeleeWeapon) and not any(diver.running(MeleeWeapon))
    running = program.rank * first_weapon if entry.running is None else entry.running
    diver.programs[program.id] = program
    if not running:
        return
    if not sheet.is_sustained(program):
        raise BadInput(f"{program.name} is used when it is needed, so leave out 'running'")
    if running not in deck.ranks_of(program):
        raise BadInput(
            f"{program.name} cannot run at Rank {running}; it is owned at {program.rank}"
        )
    for id, rank in deck.plan_with(diver, program, running).items():
        diver.programs[id].running = diver.programs[id].planned = rank


def newcomers_name(dive: Dive, name: str) -> str:
    """It is numbered among those in the room, or the number would give away who is yet to come."""

    def rename(id: str, name: str) -> None:
        guard = dive.people.pop(id)
        was = guard.name
        tell(GM_ONLY, lambda: f"{was}, who has yet to come, is now {name}.")
        guard.id, guard.name = free_id(dive, name), name
        dive.people[guard.id] = guard
        dive.note_new_id(id, guard.id)

    to_come = [id for id, person in dive.people.items() if not (person.present or person.player)]
    return open_name(name, lambda id: id in dive.people, to_come, rename)


def add_person(dive: Dive, entry: PersonEntry, *, friend: bool) -> Person:
    if len(dive.people) >= MOST_CAST:
        raise BadInput(f"a dive holds {MOST_CAST} friends and guards at most")
    with at("name"):
        id = free_id(dive, entry.name)
    arrives = entry.arrives or ("at-once" if friend else "when-located")
    person = dive.people[id] = Person(
        id=id,
        name=entry.name,
        concept=entry.concept,
        player=friend,
        team=PARTY if friend else GUARDS,
        body=Body(entry.body_hp, entry.body_damage, entry.stun),
        skills=dict(entry.skills),
        arrives=arrives,
        present=arrives == "at-once",
        notes=entry.notes,
    )
    dive.crews.setdefault(person.team, Knowledge())
    _take_a_seat(dive, person)
    return person
