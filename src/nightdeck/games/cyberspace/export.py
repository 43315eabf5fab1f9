"""A run as the scenario that sets it up: `scenario.py` in reverse, for a new start.

The network is as it was built, and the players' characters keep what outlasts a run.
"""

from collections import Counter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from nightdeck.engine.state import part_of
from nightdeck.games.cyberspace import cast
from nightdeck.games.cyberspace.alterations import as_built
from nightdeck.games.cyberspace.catalog import BASIC_SKILLS, DECKS
from nightdeck.games.cyberspace.entries import (
    DataEntry,
    GoalEntry,
    IceEntry,
    LinkEntry,
    NodeEntry,
    PersonaEntry,
    PersonEntry,
    ProgramEntry,
    SheetEntry,
)
from nightdeck.games.cyberspace.figures import Character, Design, Person
from nightdeck.games.cyberspace.network.building import usual_controller
from nightdeck.games.cyberspace.network.plan import (
    Data,
    DataFeatures,
    Link,
    LinkFeatures,
    Network,
    NetworkFeatures,
    Node,
    NodeFeatures,
)
from nightdeck.games.cyberspace.personas import Persona, Virus
from nightdeck.games.cyberspace.scenario import RunScenario
from nightdeck.games.cyberspace.state import DATA_JOBS, NODE_JOBS, Run


def scenario_of(run: Run) -> RunScenario:
    network, nodes = run.network, run.network.nodes
    personas, people = run.personas.values(), run.people.values()
    return RunScenario(
        game="cyberspace",
        title=run.title,
        briefing=run.briefing,
        notes=run.notes,
        days=run.days,
        months_later=run.months_later,
        goal=_goal(run),
        house=run.house,
        network=NetworkFeatures(**_built(network, NetworkFeatures)),
        hackers=[persona_entry(run, each) for each in personas if each.player],
        administrators=[persona_entry(run, each) for each in personas if not each.player],
        friends=[person_entry(run, each) for each in people if each.player],
        guards=[person_entry(run, each) for each in people if not each.player],
        nodes=[_node(network, node) for node in nodes.values()],
        links=[
            LinkEntry(
                start=nodes[link.start].name, end=nodes[link.end].name, **_built(link, LinkFeatures)
            )
            for link in network.links.values()
            if not link.owner
        ],
        data=[
            DataEntry(at=nodes[data.node].name, **_built(data, DataFeatures))
            for data in network.data.values()
        ],
        ice=[_ice(run, id, design) for id, design in run.designs.items()],
    )


def _built(thing: Network | Node | Link | Data, features: type[Struct]) -> dict[str, Any]:
    return part_of(thing, features) | as_built(thing)


def _goal(run: Run) -> GoalEntry:
    goal, network = part_of(run.goal, GoalEntry), run.network
    goal |= {job: [network.data[id].name for id in goal[job]] for job in DATA_JOBS}
    goal |= {job: [network.nodes[id].name for id in goal[job]] for job in NODE_JOBS}
    return GoalEntry(**goal)


def _node(network: Network, node: Node) -> NodeEntry:
    is_usual = node.controller in ("", usual_controller(network, node))
    features: dict[str, Any] = {"active": node.active, **_built(node, NodeFeatures)}
    return NodeEntry(
        type=node.type,
        master=node.id == network.master,
        controller=None if is_usual else network.nodes[node.controller].name,
        **features,
    )


def _ice(run: Run, id: str, design: Design) -> IceEntry:
    posts = (ice.post for ice in run.ice.values() if ice.design == id and ice.post)
    return IceEntry(at=[run.network.nodes[post].name for post in posts], **part_of(design, Design))


def _unusual(value: Any, usual: object) -> Any:
    return None if value == usual else value


def _character(run: Run, who: Character, wounds: int, *, usually_wild: bool) -> dict[str, Any]:
    bennies = cast.usual_bennies(player=who.player, wild_card=who.wild_card)
    return part_of(who, SheetEntry) | {
        "edges": list(Counter(who.edges).elements()),
        "wild_card": _unusual(who.wild_card, usually_wild),
        "bennies": who.fresh_bennies if run.round else _unusual(who.bennies, bennies),
        "wounds": 0 if run.round and not who.player else wounds,
    }


def persona_entry(run: Run, persona: Persona) -> PersonaEntry:
    decks = DECKS | run.own.deck
    usual_deck = cast.usual_deck(mech=persona.mech)
    deck = next((id for id, each in decks.items() if each.name == persona.deck), usual_deck)
    stock = replace(persona, programs={})
    cast.fit_deck(stock, decks[deck])
    return PersonaEntry(
        **_character(run, persona, persona.body.wounds, usually_wild=True),
        hacking=persona.hacking,
        deck=_unusual(deck, usual_deck),
        traits=_unusual(persona.traits, stock.traits),
        slots=_unusual(persona.slots, stock.slots),
        programs=_programs(persona, stock),
        hacker_skill=persona.hacker_skill,
        improved_skill=persona.improved_skill,
        charisma=persona.charisma,
        arcane=persona.arcane,
        power_points=persona.most_points,
        parry=persona.overrides.get("parry"),
        toughness=persona.overrides.get("toughness"),
        body_parry=persona.body.parry,
        body_toughness=persona.body.toughness,
        mech=persona.mech,
        hard_point=persona.hard_point,
        fine_rig=persona.fine_rig,
        nakid=persona.nakid,
        viruses=[_virus(run, virus) for virus in persona.viruses.values()],
        wanted=persona.wanted,
        on_file=persona.on_file,
        valid_account=as_built(persona).get("valid_account", persona.valid_account),
        called_at=persona.called_at,
    )


def _virus(run: Run, virus: Virus) -> Virus:
    """One that was caught is known everywhere. Any other comes back out of the network."""
    return replace(virus, status="ready") if run.round and virus.status != "destroyed" else virus


def _programs(persona: Persona, stock: Persona) -> list[str | ProgramEntry]:
    """A program that is given no die takes the one that it came with, or else that of Notice."""
    entries: list[str | ProgramEntry] = []
    for id, program in persona.programs.items():
        die = _unusual(program.die, stock.programs.get(id, persona.programs["notice"]).die)
        entry = ProgramEntry(id, die, program.greater, program.element, program.months or None)
        if entry != ProgramEntry(id):
            entries.append(entry)
        elif id not in BASIC_SKILLS:
            entries.append(id)
    return entries


def person_entry(run: Run, person: Person) -> PersonEntry:
    never_away = person.present and person.arrives is None and not person.player
    return PersonEntry(
        **_character(run, person, person.wounds, usually_wild=person.player),
        parry=person.parry,
        toughness=person.toughness,
        called_at=person.called_at,
        arrives=0 if never_away else as_built(person).get("arrives", person.arrives),
    )
