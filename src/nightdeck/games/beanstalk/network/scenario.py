"""Systems, as a scenario file gives them."""

import re
from typing import Annotated

from msgspec import Meta

from nightdeck.engine.catalog import kind_and_own
from nightdeck.engine.schema import at
from nightdeck.engine.state import GM, Line, Name, Record
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk.catalog import ICE, Difficulty, Strength
from nightdeck.games.beanstalk.listing import MOST_LISTED, Few, once_each, zone_named
from nightdeck.games.beanstalk.network.state import Purpose, Subsystem, System
from nightdeck.games.beanstalk.state import Scene
from nightdeck.names import find, new_id

MOST_SYSTEMS = 20


class SubsystemEntry(Record):
    name: Name
    purpose: Purpose = "shown"
    result: Line = ""
    commands_needed: Annotated[int, Meta(ge=1, le=9)] = 1


class IceEntry(Record):
    kind: Name
    protects: Annotated[list[Name], Meta(min_length=1, max_length=MOST_LISTED)]
    strength: Strength | None = None
    active: bool = True


class SystemEntry(Record):
    name: Name
    difficulty: Difficulty
    secret: bool = False
    terminal: Name | None = None
    sysops: Annotated[list[Name], Few] = []
    subsystems: Annotated[list[SubsystemEntry], Few] = []
    ice: Annotated[list[IceEntry], Few] = []
    one_check: bool = False
    televised: bool = False


def new_system_id(name: str, scene: Scene) -> str:
    return new_id(name, [GM, *scene.systems, *scene.characters, *scene.reserves])


def new_subsystem_id(name: str, system: System) -> str:
    id = new_id(name, system.subsystems)
    if re.fullmatch(r"unknown(-purpose|-\d+)?", id):
        raise BadInput('give it its real name, and hide that with purpose = "unknown"')
    return id


def make_system(entry: SystemEntry, scene: Scene) -> System:
    with at("name"):
        id = new_system_id(entry.name, scene)
    system = System(id, entry.name, entry.difficulty, entry.secret)
    system.one_check, system.televised = entry.one_check, entry.televised
    if entry.terminal:
        with at("terminal"):
            system.terminal = zone_named(entry.terminal, scene)
    for n, name in enumerate(entry.sysops):
        with at("sysops", n):
            system.sysops.append(find("character", name, scene.characters))
    with at("sysops"):
        once_each(system.sysops)
    for n, sub in enumerate(entry.subsystems):
        with at("subsystems", n, "name"):
            id = new_subsystem_id(sub.name, system)
        system.subsystems[id] = Subsystem(
            id, sub.name, sub.purpose, sub.result, sub.commands_needed
        )
    for n, ice in enumerate(entry.ice):
        with at("ice", n, "kind"):
            kind, own = kind_and_own("ice", ice.kind, ICE, scene.own.ice)
        with at("ice", n, "protects"):
            protects = [find("sub-system", name, system.subsystems) for name in ice.protects]
            once_each(protects)
        system.install(kind, protects, ice.strength, own).active = ice.active
    return system
