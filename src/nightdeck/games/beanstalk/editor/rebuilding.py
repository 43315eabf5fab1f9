"""Changes to a system's structure, each of which leaves any run on it sound."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from nightdeck.engine.catalog import kind_and_own
from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.errors import Impossible
from nightdeck.games.beanstalk.catalog import AVERAGE, ICE
from nightdeck.games.beanstalk.listing import MOST_LISTED
from nightdeck.games.beanstalk.network.programs import boot
from nightdeck.games.beanstalk.network.scenario import MOST_SYSTEMS, new_subsystem_id, new_system_id
from nightdeck.games.beanstalk.network.state import Ice, Subsystem, System
from nightdeck.games.beanstalk.state import Scene
from nightdeck.names import slug

T = TypeVar("T")


def check_room(things: Collection[object], noun: str, most: int = MOST_LISTED) -> None:
    if len(things) >= most:
        raise Impossible(f"The limit is {most} {noun}.")


def add_system(scene: Scene, name: str) -> System:
    check_room(scene.systems, "systems", MOST_SYSTEMS)
    id = new_system_id(name, scene)
    scene.systems[id] = System(id, name, AVERAGE)
    return scene.systems[id]


def add_subsystem(system: System, name: str) -> Subsystem:
    check_room(system.subsystems, "sub-systems to a system")
    id = new_subsystem_id(name, system)
    system.subsystems[id] = Subsystem(id, name)
    return system.subsystems[id]


def add_ice(scene: Scene, system: System, entry: str, protects: list[str]) -> Ice:
    check_room(system.ice, "pieces of ice to a system")
    kind, own = kind_and_own("ice", entry, ICE, scene.own.ice)
    return system.install(kind, protects, own=own)


def rename_system(scene: Scene, old: str, name: str) -> None:
    system, goal = scene.systems[old], scene.goal
    tell(GM_ONLY, lambda: f"{system.name} is now {name}.")
    system.id, system.name = slug(name), name
    scene.systems = {each.id: each for each in scene.systems.values()}
    goal.commands = [(system.id if host == old else host, id) for host, id in goal.commands]


def remove_system(scene: Scene, system: System) -> None:
    for id, run in system.runs.items():
        if run.inside:
            boot(scene.characters[id], system)
    scene.goal.commands = [place for place in scene.goal.commands if place[0] != system.id]
    del scene.systems[system.id]


def remove_subsystem(scene: Scene, system: System, id: str) -> None:
    for ice in system.layers(id):
        post(system, ice, [other for other in ice.protects if other != id])
    turn_away(system, id)
    for run in system.runs.values():
        run.reached = [other for other in run.reached if other != id]
    scene.goal.commands = [place for place in scene.goal.commands if place != (system.id, id)]
    del system.subsystems[id]


def turn_away(system: System, subsystem: str) -> None:
    """Runners at a sub-system go back to the way in."""
    for run in system.runs.values():
        if run.at == subsystem:
            run.move_to("")


def post(system: System, ice: Ice, protects: Sequence[str]) -> None:
    """Set what a piece of ice protects. With nothing to protect, it is deleted."""
    ice.protects = list(dict.fromkeys(protects))
    for run in system.runs.values():
        if run.at not in ice.protects:
            run.slipped_past = [id for id in run.slipped_past if id != ice.id]
            run.held_by = "" if run.held_by == ice.id else run.held_by
        if not ice.protects:
            for memory in (run.known, run.encounters, run.openings):
                memory.pop(ice.id, None)
    if not ice.protects:
        del system.ice[ice.id]


def put_ice_before(system: System, ice: Ice, inner: Ice) -> None:
    others = [id for id in system.ice if id != ice.id]
    system.ice = _moved(system.ice, ice.id, others.index(inner.id))


def put_ice_after(system: System, ice: Ice, outer: Ice) -> None:
    others = [id for id in system.ice if id != ice.id]
    system.ice = _moved(system.ice, ice.id, others.index(outer.id) + 1)


def put_subsystem(system: System, id: str, position: int) -> None:
    system.subsystems = _moved(system.subsystems, id, position)


def gather_shared(system: System) -> None:
    """Bring sub-systems that share ice next to each other, so that the ice is drawn once."""
    order: dict[str, None] = {}

    def take(id: str) -> None:
        if id not in order:
            order[id] = None
            for sharer in (other for ice in system.layers(id) for other in ice.protects):
                take(sharer)

    for id in system.subsystems:
        take(id)
    system.subsystems = {id: system.subsystems[id] for id in order}


def _moved(table: dict[str, T], id: str, position: int) -> dict[str, T]:
    ids = [other for other in table if other != id]
    ids.insert(position, id)
    return {id: table[id] for id in ids}
