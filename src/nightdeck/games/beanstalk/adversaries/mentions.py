"""Every place where a scene names a character by their id."""

from collections.abc import Iterator
from typing import TypeVar

from nightdeck.games.beanstalk.effects import Timer
from nightdeck.games.beanstalk.state import Scene

T = TypeVar("T")


def redirect(scene: Scene, old: str, new: str) -> None:
    """Make whatever names one id name another or, given none, name nobody."""

    def one(id: str) -> str:
        return new if id == old else id

    def each(ids: list[str]) -> list[str]:
        return list(filter(None, map(one, ids)))

    def keyed(table: dict[str, T]) -> dict[str, T]:
        return {one(id): value for id, value in table.items() if one(id)}

    if new:
        scene.note_new_id(old, new)
    scene.characters, scene.goal.persuade = keyed(scene.characters), keyed(scene.goal.persuade)
    scene.passed_boosts = each(scene.passed_boosts)
    scene.engagements = [ids for ids in map(each, scene.engagements) if len(ids) > 1]
    for slot in scene.slots:
        slot.rolled_by, slot.taken_by = one(slot.rolled_by), one(slot.taken_by)
    for character in scene.characters.values():
        character.id = one(character.id)
        if stride := character.stride:
            character.stride = (one(stride[0]), stride[1], stride[2]) if one(stride[0]) else None
        # With nobody named, an effect against one character would apply against all.
        character.effects = [e for e in character.effects if new or e.versus != old]
        for effect in character.effects:
            effect.by, effect.versus = one(effect.by), one(effect.versus)
    for system in scene.systems.values():
        system.sysops, system.studied_by = each(system.sysops), each(system.studied_by)
        system.runs = keyed(system.runs)
    for vehicle in scene.traffic.vehicles.values():
        vehicle.crew, vehicle.owner = keyed(vehicle.crew), one(vehicle.owner)
    for timer in filter(None, _timers(scene)):
        timer.of = one(timer.of)


def _timers(scene: Scene) -> Iterator[Timer | None]:
    for character in scene.characters.values():
        yield from (effect.timer for effect in character.effects)
        yield from (suffered.fatal_in for suffered in character.injuries)
        if character.rig:
            yield from (breaker.honed for breaker in character.rig.breakers.values())
    for ice in (ice for system in scene.systems.values() for ice in system.ice.values()):
        yield from (ice.down, ice.reinforced, *ice.talked_down)
    for vehicle in scene.traffic.vehicles.values():
        yield from (mark.timer for mark in vehicle.marks)
        yield from (harm.fatal_in for harm in vehicle.harms)
