"""The `[ghosting]` table of a scenario file."""

from typing import Annotated

from msgspec import Meta

from nightdeck.engine.schema import at
from nightdeck.engine.state import Name, Record, part_of
from nightdeck.games.cybersteel.files.stages import Stages
from nightdeck.games.cybersteel.ghosting.plans import (
    DefenderEntry,
    DefenderPlan,
    HinEntry,
    LocationEntry,
    build,
)
from nightdeck.games.cybersteel.ghosting.state import (
    MOST_HINS,
    AnchorPlan,
    Hin,
    HinPlan,
    LocationPlan,
)
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import find


class Keys(Record):
    hins: Annotated[list[HinEntry], Meta(max_length=MOST_HINS)] = []
    agora: Annotated[list[Name], Meta(max_length=20)] = []
    """The scenes that take place there."""


def set_up(scene: Scene, keys: Keys) -> None:
    """The crew and the prepared scenes are there, and the first is about to open."""
    scenes = scene.operation.scenes
    with at("agora"):
        scene.ghosting.agora_scenes = [find("scene", name, scenes) for name in keys.agora]
    for n, entry in enumerate(keys.hins):
        with at("hins", n):
            hin = build(scene, entry)
            with at("scene"):
                hin.scene = entry.scene and find("scene", entry.scene, scenes)
            objectives = scene.operation.objectives_in(hin.scene)
            for anchor in hin.anchors.values():
                with at(anchor.name, "objective"):
                    given = anchor.objective
                    anchor.objective = given and find("objective", given, objectives)


def keys_of(scene: Scene, stages: Stages) -> Keys:
    """Each HIN as it was built, with what the crew knows of it. A machine's builds itself."""
    ghosting, current = scene.ghosting, scene.operation.current
    virtual = [
        id for id in stages if (ghosting.agora if id == current else id in ghosting.agora_scenes)
    ]
    hins = (hin for hin in ghosting.hins.values() if stages.has(hin.scene) and not hin.machine)
    return Keys([_entry(hin, stages) for hin in hins], [stages[id].name for id in virtual])


def _entry(hin: Hin, stages: Stages) -> HinEntry:
    locations = [
        LocationEntry(
            **part_of(place, LocationPlan),
            function=place.id,
            name=place.name,
            anchors=[AnchorPlan(**part_of(each, AnchorPlan)) for each in place.anchors.values()],
        )
        for place in sorted(hin.locations.values(), key=lambda place: place.id != hin.entry)
    ]
    for anchor in (anchor for place in locations for anchor in place.anchors):
        anchor.objective = stages.objective(hin.scene, anchor.objective)
    return HinEntry(
        **part_of(hin, HinPlan),
        scene=stages.name(hin.scene),
        responses=hin.responses,
        locations=locations,
        defenders=[DefenderEntry(**part_of(each, DefenderPlan)) for each in hin.defenders.values()],
    )
