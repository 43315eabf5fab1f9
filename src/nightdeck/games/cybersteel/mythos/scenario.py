"""The `[mythos]` table of a scenario file."""

from typing import Annotated

from msgspec import Meta

from nightdeck.engine.schema import at
from nightdeck.engine.state import Line, Name, Record, part_of
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.files.stages import Stages
from nightdeck.games.cybersteel.mythos.containment import containment_skill
from nightdeck.games.cybersteel.mythos.state import MOST_ZONES, Few, Subject, Zone, ZonePlan
from nightdeck.games.cybersteel.scenes import crew_of
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import find, new_id


class ZoneEntry(ZonePlan, kw_only=True):
    scene: Line = ""


class Keys(Record):
    zones: Annotated[list[ZoneEntry], Meta(max_length=MOST_ZONES)] = []
    subjects: dict[str, Subject] = {}
    """What the Mythos has done to the crew, by name."""
    objects: Annotated[dict[Name, Few], Meta(max_length=MOST_ZONES)] = {}


def add_zone(scene: Scene, plan: ZonePlan) -> Zone:
    zones = scene.mythos.zones
    if len(zones) >= MOST_ZONES:
        raise BadInput(f"the limit is {MOST_ZONES} Nexus zones; remove one first")
    with at("name"):
        id = new_id(plan.name, zones)
    zones[id] = Zone(**part_of(plan, ZonePlan), id=id)
    return zones[id]


def set_up(scene: Scene, keys: Keys) -> None:
    """The crew and the prepared scenes are there, and the first is about to open."""
    scenes, scene.mythos.objects = scene.operation.scenes, keys.objects
    with at("subjects"):
        for name, subject in keys.subjects.items():
            scene.mythos.subjects[find("operator", name, scene.characters)] = subject
    for n, entry in enumerate(keys.zones):
        with at("zones", n):
            zone = add_zone(scene, entry)
            with at("scene"):
                zone.scene = entry.scene and find("scene", entry.scene, scenes)
            with at("skill"):
                zone.skill = find("Skill", entry.skill, scene.skills)
            objectives = scene.operation.objectives_in(zone.scene)
            with at("objective"):
                zone.objective = entry.objective and find("objective", entry.objective, objectives)


def keys_of(scene: Scene, stages: Stages) -> Keys:
    mythos, crew = scene.mythos, crew_of(scene)
    return Keys(
        [_entry(scene, zone, stages) for zone in mythos.zones.values() if stages.has(zone.scene)],
        {crew[id].name: each for id, each in mythos.subjects.items() if id in crew},
        mythos.objects,
    )


def _entry(scene: Scene, zone: Zone, stages: Stages) -> ZoneEntry:
    entry = ZoneEntry(**part_of(zone, ZonePlan), scene=stages.name(zone.scene))
    entry.skill = containment_skill(scene, zone)
    entry.objective = stages.objective(zone.scene, zone.objective)
    return entry
