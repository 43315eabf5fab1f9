"""What can be brought to a run: its totals, how it joins, and what importing it again changes."""

from functools import partial

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.importing import Kind, Outline, Totals, namesake
from nightdeck.engine.state import GM, part_of
from nightdeck.errors import BadInput
from nightdeck.games.cyberspace import cast, sheet
from nightdeck.games.cyberspace.catalog import ALL_EDGES, ATTRIBUTES, BASIC_SKILLS, EDGES
from nightdeck.games.cyberspace.entries import (
    CharacterEntry,
    IceEntry,
    PersonaEntry,
    PersonEntry,
    SheetEntry,
)
from nightdeck.games.cyberspace.export import person_entry, persona_entry
from nightdeck.games.cyberspace.figures import Character, Design, Ice, Person
from nightdeck.games.cyberspace.network import building
from nightdeck.games.cyberspace.network.plan import NETWORK, Network
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.state import Own, Run
from nightdeck.games.cyberspace.telling import tell_own_side
from nightdeck.names import new_id, slug

HACKER, GUARD = "character", "adversary"
PERSONAS = {HACKER: True, "administrator": False}
PEOPLE = {"friend": True, GUARD: False}
"""Each kind, with whether a player plays it."""
_CORRECTABLE = "name", "concept", "wild_card", "skills", "modifiers", "pace", "armour"
_OF_THE_HACKER = (
    *("hacker_skill", "improved_skill", "charisma", "arcane", "mech", "hard_point", "fine_rig"),
    *("nakid", "wanted", "on_file", "valid_account", "called_at"),
)
"""What few files give, and so stays as the table has it unless this one does."""
_UNSTATED = PersonaEntry(name="")


def _totals(who: Character, parry: int | None, toughness: int) -> Totals:
    new_id(who.name, (GM, NETWORK))
    dice = {
        slug(name): sheet.as_printed(sides, who.modifiers.get(name, 0))
        for name, sides in who.skills.items()
    }
    return {
        "pace": who.pace,
        "parry": parry,
        "toughness": toughness,
        "armor": who.armour,
        **{trait: dice.get(trait) for trait in ATTRIBUTES},
    }


def _persona_totals(entry: PersonaEntry, own: Own) -> Totals:
    persona = cast.persona_of(own, entry, player=True)
    totals = _totals(persona, persona.body.parry, persona.body.toughness)
    return totals | {"hacking": f"d{persona.hacking}"}


def _person_totals(entry: PersonEntry, own: Own) -> Totals:
    return _totals(cast.person_of(entry, player=True), entry.parry, entry.toughness)


def _outline(entry: PersonaEntry | PersonEntry, own: Own) -> Outline:
    skills = [name for name in entry.skills if slug(name) not in ATTRIBUTES]
    return {
        "Skills": [
            f"{name} {sheet.as_printed(entry.skills[name], entry.modifiers.get(name, 0))}"
            for name in skills
        ],
        "Edges with rules": [ALL_EDGES[id].name for id in entry.edges],
        "Powers": [each.name for each in entry.reminders if each.kind == "power"],
        "Gear": [each.name for each in entry.reminders if each.kind == "gear"],
    }


def _update_sheet(old: Character, new: Character, entry: CharacterEntry) -> None:
    """Other tools know nothing of the cyberspace Edges that were taken at this table."""
    if type(old) is not type(new) or old.player != new.player:
        raise BadInput(
            f"{old.name} is in the scene in another part; choose that part, or another name"
        )
    for name, value in (part_of(new, SheetEntry) | {"notes": old.notes or new.notes}).items():
        setattr(old, name, value)
    old.edges = new.edges | {
        id: old.edges[id] for id in EDGES if id not in new.edges and id in old.edges
    }
    old.wild_card = new.wild_card
    if entry.bennies is not None:
        old.fresh_bennies = new.fresh_bennies
    tell_own_side(old, lambda: f"{old.name}'s sheet is brought up to date.")


def _update_deck(old: Persona, new: Persona, entry: PersonaEntry) -> None:
    if entry.deck or entry.traits or entry.slots is not None:
        old.deck, old.traits, old.slots = new.deck, new.traits, new.slots
        old.programs |= {id: new.programs[id] for id in BASIC_SKILLS}
    stated = {slug(each if isinstance(each, str) else each.kind) for each in entry.programs}
    old.programs |= {id: program for id, program in new.programs.items() if id in stated}
    old.overrides |= new.overrides
    old.viruses = new.viruses | old.viruses
    for name in _OF_THE_HACKER:
        if getattr(entry, name) != getattr(_UNSTATED, name):
            setattr(old, name, getattr(new, name))
    if new.most_points:
        spent = max(0, old.most_points - old.power_points)
        old.most_points, old.power_points = new.most_points, max(0, new.most_points - spent)


def _admit_persona(run: Run, entry: PersonaEntry, *, player: bool) -> None:
    if (old := namesake(run.personas | run.people, entry.name)) is None:
        persona = cast.add_persona(run, entry, player=player)
        does = "joins the scene" if player else f"logs in at alert level {persona.called_at}"
        tell_own_side(persona, lambda: f"{entry.name} {does}.")
        return
    new = cast.persona_of(run.own, entry, player=player)
    _update_sheet(old, new, entry)
    assert isinstance(old, Persona)
    old.body.parry, old.body.toughness = new.body.parry, new.body.toughness
    # A sheet with no skill for it gives the least die, which must not undo an earlier choice.
    old.hacking = old.hacking if new.hacking == sheet.LEAST else new.hacking
    _update_deck(old, new, entry)


def _admit_person(run: Run, entry: PersonEntry, *, player: bool) -> None:
    if (old := namesake(run.personas | run.people, entry.name)) is None:
        person = cast.add_person(run, entry, player=player)
        where = "is in the room" if person.present else "is ready, but not in the room yet"
        tell_own_side(person, lambda: f"{entry.name} {where}.")
        return
    _update_sheet(old, cast.person_of(entry, player=player), entry)
    assert isinstance(old, Person)
    old.parry, old.toughness = entry.parry, entry.toughness
    old.called_at = entry.called_at or old.called_at


def _ice_totals(entry: Design, own: Own) -> Totals:
    """Without a die of its own, its numbers depend on the network that releases it."""
    id = new_id(entry.name, ())
    run = Run(title=entry.name, network=Network(), designs={id: building.completed(entry)})
    ice = Ice(id=id, name=entry.name, design=id, source="")
    return {
        "class": entry.grade,
        "function": entry.function,
        "die": f"d{entry.die}" if entry.die else None,
        "pace": None,
        "parry": sheet.parry(run, ice).value if entry.die else None,
        "toughness": sheet.toughness(run, ice).value if entry.die else None,
    }


def _admit_ice(run: Run, entry: Design) -> None:
    if slug(entry.name) in run.designs:
        run.designs[slug(entry.name)] = building.completed(entry)
    else:
        building.add_design(run, IceEntry(**part_of(entry, Design)))
    tell(GM_ONLY, lambda: f"{entry.name} is ready to be released.")


def _personas(*, player: bool) -> Kind[Run]:
    return Kind(
        entry=PersonaEntry,
        totals=_persona_totals,
        outline=_outline,
        admit=partial(_admit_persona, player=player),
        held=lambda run: [
            persona_entry(run, p) for p in run.personas.values() if p.player == player
        ],
        correctable=(*_CORRECTABLE, "body_parry", "body_toughness", "hacking"),
    )


def _people(*, player: bool) -> Kind[Run]:
    return Kind(
        entry=PersonEntry,
        totals=_person_totals,
        outline=_outline,
        admit=partial(_admit_person, player=player),
        held=lambda run: [person_entry(run, p) for p in run.people.values() if p.player == player],
        correctable=(*_CORRECTABLE, "parry", "toughness"),
    )


KINDS: dict[str, Kind[Run]] = {
    **{kind: _personas(player=player) for kind, player in PERSONAS.items()},
    **{kind: _people(player=player) for kind, player in PEOPLE.items()},
    "ice": Kind(
        entry=Design,
        totals=_ice_totals,
        admit=_admit_ice,
        held=lambda run: run.designs.values(),
        correctable=("name", "class", "function", "die", "alert", "copies"),
    ),
}
