"""The room in a deck, and which programs and Edges fit in it."""

from nightdeck.engine.sums import Sum
from nightdeck.games.cyberspace.catalog import ALL_EDGES, EDGES, Power, Skill, Software
from nightdeck.games.cyberspace.personas import Persona, Program
from nightdeck.games.cyberspace.state import Run

FINE_RIG_SLOTS = 5


def capacity(persona: Persona) -> Sum:
    memory = EDGES["extra-memory"].amount * persona.edges.get("extra-memory", 0) * persona.mech
    return Sum.of(
        [
            (persona.deck, persona.slots),
            ("built with a raise", FINE_RIG_SLOTS * (persona.mech and persona.fine_rig)),
            ("Extra Memory", memory),
            ("Worm Hole", -persona.session.slots_lost),
        ]
    )


def name_of(run: Run, id: str) -> str:
    """Of a program or an Edge."""
    return (ALL_EDGES.get(id) or run.software(id)).name


def is_greater(power: Power, program: Program) -> bool:
    return program.greater and power.greater_slots > 0


def size_of(entry: Software, program: Program) -> int:
    if isinstance(entry, Power) and is_greater(entry, program):
        return entry.greater_slots
    return entry.slots


def points_of(power: Power, program: Program) -> int:
    return power.greater_points if is_greater(power, program) else power.points


def taken(run: Run, persona: Persona) -> list[tuple[str, int]]:
    """By each program and Edge, in the order of their claim (ruling overload)."""
    basic: list[tuple[str, int]] = []
    others: list[tuple[str, int]] = []
    for id, program in persona.programs.items():
        entry = run.software(id)
        is_basic = isinstance(entry, Skill) and entry.basic and not entry.like
        (basic if is_basic else others).append((id, size_of(entry, program)))
    edges = [(id, ALL_EDGES[id].slots) for id, ranks in persona.edges.items() if ranks]
    return basic + edges + others


def fit_programs(run: Run, persona: Persona) -> None:
    room, persona.offline = capacity(persona).value, []
    for id, size in taken(run, persona):
        if size <= room:
            room -= size
        else:
            persona.offline.append(id)
