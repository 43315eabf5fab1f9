"""What one tap can do to a selected part. Each choice carries the change that it makes."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from nightdeck.errors import Impossible
from nightdeck.games.cyberspace.catalog import (
    ATTRIBUTES,
    BASIC_SKILLS,
    COMMANDS,
    ICE_CLASSES,
    ICE_FUNCTIONS,
    ICE_POWERS,
    NODE_TYPES,
    RANK,
    RIGHTS,
)
from nightdeck.games.cyberspace.editor import rebuilding
from nightdeck.games.cyberspace.editor.rebuilding import KINDS, MASTER
from nightdeck.games.cyberspace.editor.sheets import command_name, job_name, parted
from nightdeck.games.cyberspace.editor.words import NODE_WORDS
from nightdeck.games.cyberspace.entries import DataEntry, IceEntry
from nightdeck.games.cyberspace.figures import Design
from nightdeck.games.cyberspace.ice import release
from nightdeck.games.cyberspace.network import building
from nightdeck.games.cyberspace.network.plan import Node
from nightdeck.games.cyberspace.state import DATA_JOBS, NODE_JOBS, Run
from nightdeck.names import slug

ON_THE_WAY = "x", "xb", "l", "s", "power-filter", "power-choke"
AdvancedPower = Literal["paralysis", "poison", "spawning"]
MOST_ENHANCED, MOST_POSTED, MOST_SERVERS, LARGE = 10, 50, 12, 2


class Choice(NamedTuple):
    id: str
    name: str
    make: Callable[[], object]


Palette = dict[str, Iterable[Choice]]


def palette_of(run: Run, part: str) -> Palette:
    kind, id, _ = parted(part)
    match kind:
        case "node":
            return _for_node(run, run.network.nodes[id])
        case "link":
            splice = partial(rebuilding.splice, run, run.network.links[id])
            return {"Put a node on it": _new_nodes(run, ON_THE_WAY, splice)}
        case "data":
            return {"Make it the job": _jobs(run, DATA_JOBS, id)}
        case "design":
            return _for_design(run.designs[id])
    return {}


def _for_node(run: Run, node: Node) -> Palette:
    def retype(kind: str) -> None:
        with rebuilding.rewiring(run):
            rebuilding.set_kind(run, node, kind)

    addable = [kind for kind in KINDS if kind != MASTER or not run.network.master]
    shape: Palette = {
        "Add a node linked to it": _new_nodes(run, addable, partial(rebuilding.link, run, node)),
        "Change its type": (
            Choice(f"type/{kind}", _described(kind), partial(retype, kind))
            for kind in KINDS
            if kind != rebuilding.kind_of(run, node)
        ),
    }
    # One that has just been named needs its type before anything else.
    order = list(shape) if run.network.links_at[node.id] else reversed(shape)
    return {heading: shape[heading] for heading in order} | {
        "Put data in it": _data(run, node),
        "Stand ICE in it": _ice(run, node),
        "Guard a command": _guards(node),
        "Put it under another s-Node": _controllers(run, node),
        "Make it the job": _jobs(run, NODE_JOBS, node.id),
    }


def _described(kind: str) -> str:
    return f"{KINDS[kind]} ({NODE_WORDS[kind].gloss})"


def _new_nodes(run: Run, kinds: Iterable[str], wire: Callable[[Node], object]) -> Iterator[Choice]:
    def add(kind: str) -> None:
        with rebuilding.rewiring(run):
            wire(rebuilding.add_node(run, building.node_name(run, NODE_WORDS[kind].name), kind))

    return (Choice(f"new/{kind}", _described(kind), partial(add, kind)) for kind in kinds)


def _data(run: Run, node: Node) -> Iterator[Choice]:
    def add(noun: str, **features: object) -> None:
        name = building.unused(run, f"{node.name[:40]} {noun}", run.network.data)
        building.add_data(run, replace(DataEntry(name=name, at=node.id), **features))

    if NODE_TYPES[node.type].holds_data:
        yield Choice("data/plain", "Files", partial(add, "files"))
        encrypted = partial(add, "secrets", encryption=run.network.die)
        yield Choice("data/encrypted", "Encrypted files", encrypted)
        yield Choice("data/stream", "A live feed", partial(add, "feed", streaming=True))
        yield Choice("data/accounts", "The valid accounts", partial(add, "accounts", accounts=True))


def _ice(run: Run, node: Node) -> Iterator[Choice]:
    def post(design: str) -> None:
        posted = sum(ice.design == design and bool(ice.post) for ice in run.ice.values())
        if len(run.ice) >= release.MOST_ICE or posted >= MOST_POSTED:
            raise Impossible("That is as much of this ICE as a scene can hold; delete some.")
        building.post_ice(run, design, node.id)

    def design_and_post(function: str) -> None:
        entry = IceEntry(name=building.design_name(run, function), function=function)
        post(building.add_design(run, entry))

    for id, design in run.designs.items():
        yield Choice(f"ice/{id}", design.name, partial(post, id))
    for id, function in ICE_FUNCTIONS.items():
        yield Choice(f"new-ice/{id}", f"New {function.name}", partial(design_and_post, id))


def add_design(run: Run, name: str) -> str:
    """A class or a function in its name is taken at its word, as in "Black Tracker"."""
    words = slug(name).replace("blackice", "black").split("-")
    grade = next((id for id in ICE_CLASSES if id in words), "ordinary")
    function = next((id for id in ICE_FUNCTIONS if id in words), "combat")
    return building.add_design(run, IceEntry(name=name, grade=grade, function=function))


def _guards(node: Node) -> Iterator[Choice]:
    for id, command in COMMANDS.items():
        name = command_name(id)
        for rights, title in RIGHTS.items():
            if RANK[rights] > RANK[command.needs] and node.protected.get(id) != rights:
                protect = partial(node.protected.update, {id: rights})
                yield Choice(f"{rights}/{id}", f"{name}: {title}", protect)
        if id not in node.alerts:
            yield Choice(f"alert/{id}", f"{name}: alert", partial(node.alerts.append, id))


def _controllers(run: Run, node: Node) -> Iterator[Choice]:
    """The nearest, since a large network has hundreds."""
    nodes = run.network.nodes
    by_distance = (nodes[id] for id in {**run.network.routes(node.id), **nodes})
    others = (n for n in by_distance if n.is_server and n.id not in (node.id, node.controller))
    for server in islice(others, MOST_SERVERS):
        control = partial(building.set_controller, run, node, server.id)
        yield Choice(f"control/{server.id}", server.name, control)


def _jobs(run: Run, jobs: Iterable[str], id: str) -> Iterator[Choice]:
    for job in jobs:
        if id not in (ids := getattr(run.goal, job)):
            yield Choice(f"job/{job}", f"Job: {job_name(job)}", partial(ids.append, id))


def _for_design(design: Design) -> Palette:
    def give(power: str) -> None:
        design.powers += [power] * (power not in design.powers)

    def enhance(trait: str) -> None:
        give("enhanced")
        design.enhanced.append(trait)

    def advance(power: AdvancedPower) -> None:
        give(power)
        design.advanced.append(power)

    def enlarge() -> None:
        give("size")
        design.size = LARGE

    lacking = (id for id in ICE_POWERS if not design.has(id) and id not in ("enhanced", "size"))
    powers = [Choice(id, ICE_POWERS[id].name, partial(give, id)) for id in lacking]
    powers += [Choice("size", "Size", enlarge)] * (not design.size)
    powers += [
        Choice(f"advanced/{id}", f"Advanced {ICE_POWERS[id].name}", partial(advance, id))
        for id in get_args(AdvancedPower)
        if id not in design.advanced
    ]
    traits = (*BASIC_SKILLS, *ATTRIBUTES) if len(design.enhanced) < MOST_ENHANCED else ()
    return {
        "Give it a power": powers,
        "Enhance a trait": (Choice(id, id.capitalize(), partial(enhance, id)) for id in traits),
    }


def take_power(design: Design, key: str) -> None:
    """The key is a power's id, or a trait that is enhanced."""
    design.enhanced = [trait for trait in design.enhanced if trait != key]
    design.advanced = [power for power in design.advanced if power != key]
    design.size *= key != "size"
    gone = {key} if design.enhanced else {key, "enhanced"}
    design.powers = [power for power in design.powers if power not in gone]
