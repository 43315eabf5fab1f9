"""The `[mythos]` table of a scenario file."""

from copy import deepcopy
from typing import Annotated

from msgspec import Meta

from nightdeck.engine.schema import at
from nightdeck.engine.state import Line, Record
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.mythos.state import MOST_ZONES, Zone, ZonePlan
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import find, new_id


class ZoneEntry(ZonePlan, kw_only=True):
    scene: Line = ""


class Keys(Record):
    zones: Annotated[list[ZoneEntry], Meta(max_length=MOST_ZONES)] = []


def add_zone(scene: Scene, plan: ZonePlan) -> Zone:
    zones = scene.mythos.zones
    if len(zones) >= MOST_ZONES:
        raise BadInput(f"the limit is {MOST_ZONES} Nexus zones; remove one first")
    with at("name"):
        id = new_id(plan.name, zones)
    zones[id] = Zone(**{k: deepcopy(getattr(plan, k)) for k in ZonePlan.__struct_fields__}, id=id)
    return zones[id]


def set_up(scene: Scene, keys: Keys) -> None:
    """The crew and the prepared scenes are there, and the first is about to open."""
    scenes = scene.operation.scenes
    for n, entry in enumerate(keys.zones):
        with at("zones", n):
            zone = add_zone(scene, entry)
            with at("scene"):
                zone.scene = entry.scene and find("scene", entry.scene, scenes)
            with at("skill"):
                zone.skill = find("Skill", entry.skill, scene.skills)
            played = [each for id, each in scenes.items() if zone.scene in ("", id)]
            objectives = [name for each in played for name in each.goal.objectives]
            with at("objective"):
                zone.objective = entry.objective and find("objective", entry.objective, objectives)
