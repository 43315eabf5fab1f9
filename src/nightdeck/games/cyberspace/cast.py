"""Bringing hackers, friends and guards into a run, and taking anybody out of it."""

from collections import Counter
from copy import deepcopy
from functools import partial
from typing import Any

from nightdeck.engine.schema import at
from nightdeck.engine.state import part_of
from nightdeck.errors import BadInput
from nightdeck.games.cyberspace.catalog import (
    ALL_EDGES,
    ATTRIBUTES,
    BASIC_SKILLS,
    DECKS,
    SOFTWARE,
    Deck,
    Power,
)
from nightdeck.games.cyberspace.combat.ejection import disconnect, take_out_of_play
from nightdeck.games.cyberspace.entries import (
    CharacterEntry,
    PersonaEntry,
    PersonEntry,
    ProgramEntry,
    SheetEntry,
)
from nightdeck.games.cyberspace.figures import (
    FOE_BENNIES,
    MOST_RANKS,
    SESSION_BENNIES,
    Figure,
    Person,
)
from nightdeck.games.cyberspace.knowledge import Belief
from nightdeck.games.cyberspace.mentions import rename
from nightdeck.games.cyberspace.personas import MOST_PROGRAMS, Body, Persona, Program, Traits
from nightdeck.games.cyberspace.state import Own, Run
from nightdeck.names import find, new_id, open_name, slug

MOST_CAST = 20
USUAL_CALL = 2
"""The alert level at which a message first reaches an administrator."""


def name_for(run: Run, name: str, *, secret: bool) -> str:
    """A namesake whose id the players cannot see makes way for anybody whom they will see."""
    belief = Belief(run)
    unseen = [*run.ice, *(each.id for each in run.characters() if not belief.sees(each))]
    return open_name(name, run.is_taken, () if secret else unseen, partial(rename, run))


def _admit(run: Run, name: str) -> str:
    if len(run.personas) + len(run.people) >= 2 * MOST_CAST:
        raise BadInput(f"a scene holds {2 * MOST_CAST} hackers and people at most")
    return new_id(name, [slug(name)] if run.is_taken(slug(name)) else [])


def usual_bennies(*, player: bool, wild_card: bool) -> int:
    return (SESSION_BENNIES if player else FOE_BENNIES) * wild_card


def usual_deck(*, mech: bool) -> str:
    return "mech-rig" if mech else "workhorse"


def _character(entry: CharacterEntry, *, player: bool, usually_wild: bool) -> dict[str, Any]:
    wild_card = usually_wild if entry.wild_card is None else entry.wild_card
    bennies = usual_bennies(player=player, wild_card=wild_card)
    edges = Counter(entry.edges)
    if max(edges.values(), default=0) > MOST_RANKS:
        raise BadInput(f"an Edge is taken {MOST_RANKS} times at most")
    return part_of(entry, SheetEntry) | {
        "id": new_id(entry.name, ()),
        "player": player,
        "wild_card": wild_card,
        "bennies": bennies if entry.bennies is None else entry.bennies,
        "fresh_bennies": None if entry.bennies == bennies else entry.bennies,
        "edges": dict(edges),
    }


def add_persona(run: Run, entry: PersonaEntry, *, player: bool) -> Persona:
    id = _admit(run, entry.name)
    run.personas[id] = persona_of(run.own, deepcopy(entry), player=player)
    return run.personas[id]


def persona_of(own: Own, entry: PersonaEntry, *, player: bool) -> Persona:
    persona = Persona(
        **_character(entry, player=player, usually_wild=True),
        hacking=entry.hacking,
        charisma=entry.charisma,
        hacker_skill=entry.hacker_skill,
        improved_skill=entry.improved_skill,
        arcane=entry.arcane,
        power_points=entry.power_points,
        most_points=entry.power_points,
        body=Body(entry.body_toughness, entry.wounds, parry=entry.body_parry),
        mech=entry.mech,
        hard_point=entry.hard_point,
        fine_rig=entry.fine_rig,
        nakid=entry.nakid,
        viruses={slug(virus.name): virus for virus in entry.viruses},
        wanted=entry.wanted,
        on_file=entry.on_file,
        valid_account=entry.valid_account or (None if player else "super-admin"),
        called_at=None if player else entry.called_at or USUAL_CALL,
    )
    for edge in persona.edges:
        if ALL_EDGES[edge].mechs_only and not entry.mech:
            raise BadInput(f"{ALL_EDGES[edge].name} is for mechs; add mech = true, or remove it")
    _equip(own, persona, entry)
    return persona


def _equip(own: Own, persona: Persona, entry: PersonaEntry) -> None:
    deck = entry.deck or usual_deck(mech=entry.mech)
    fit_deck(persona, own.deck.get(deck) or DECKS[deck])
    persona.traits = entry.traits or persona.traits
    persona.slots = persona.slots if entry.slots is None else entry.slots
    if entry.parry is not None:
        persona.overrides["parry"] = entry.parry
    if entry.toughness is not None:
        persona.overrides["toughness"] = entry.toughness
    for program in persona.programs.values():
        program.months = entry.months
    for n, given in enumerate(entry.programs):
        with at("programs", n):
            listed = ProgramEntry(given) if isinstance(given, str) else given
            program = persona.programs[load_program(own, persona, listed)]
            program.months = entry.months if listed.months is None else listed.months


def fit_deck(persona: Persona, deck: Deck) -> None:
    """It comes with the five basic skills. Other programs move across."""
    persona.deck, persona.slots = deck.name, deck.slots
    persona.traits = Traits(*(deck.traits for _ in ATTRIBUTES))
    persona.programs |= {id: Program(die=deck.skills) for id in BASIC_SKILLS}


def load_program(own: Own, persona: Persona, entry: ProgramEntry) -> str:
    id = find("program", entry.kind, [*SOFTWARE, *own.skill, *own.power])
    software = own.software(id)
    if isinstance(software, Power) and software.aim == "none":
        raise BadInput(f"{software.name} has no use in cyberspace; choose another power")
    if len(persona.programs) >= MOST_PROGRAMS:
        raise BadInput(f"a deck lists {MOST_PROGRAMS} programs at most; unload one")
    die = entry.die or persona.programs.get(id, persona.programs["notice"]).die
    persona.programs[id] = Program(die=die, greater=entry.greater, element=entry.element)
    return id


def add_person(run: Run, entry: PersonEntry, *, player: bool) -> Person:
    id = _admit(run, entry.name)
    run.people[id] = person_of(deepcopy(entry), player=player)
    return run.people[id]


def person_of(entry: PersonEntry, *, player: bool) -> Person:
    return Person(
        **_character(entry, player=player, usually_wild=player),
        wounds=entry.wounds,
        parry=entry.parry,
        toughness=entry.toughness,
        present=player or entry.arrives == 0,
        called_at=entry.called_at,
        arrives=entry.arrives or None,
    )


def remove(run: Run, figure: Figure) -> None:
    if isinstance(figure, Persona) and figure.at:
        disconnect(run, figure)
    take_out_of_play(run, figure)
    for table in run.personas, run.people, run.ice:
        table.pop(figure.id, None)
    # Its id may be used again, by ICE of which the players know nothing.
    run.known.ice.pop(figure.id, None)
    run.known.sized_up = [id for id in run.known.sized_up if id != figure.id]
