"""The `[ghosting]` table of a scenario file, and the HINs that are built from such plans."""

from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from nightdeck.engine.schema import at
from nightdeck.engine.state import Line, Name, Record
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.effects import Amount
from nightdeck.games.cybersteel.ghosting.catalog import DEFENDERS, LOCATIONS, VERBS, DefenderId
from nightdeck.games.cybersteel.ghosting.runs import respond
from nightdeck.games.cybersteel.ghosting.state import (
    MOST_ANCHORS,
    MOST_DEFENDERS,
    MOST_HINS,
    Anchor,
    AnchorPlan,
    Defender,
    Function,
    Hin,
    HinPlan,
    Location,
    LocationPlan,
    Responses,
    UpToFour,
)
from nightdeck.games.cybersteel.stages import Stages
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.tables import part_of
from nightdeck.names import find, new_id


class LocationEntry(LocationPlan, kw_only=True):
    function: Function
    name: Line = ""
    anchors: Annotated[list[AnchorPlan], Meta(max_length=MOST_ANCHORS)] = []


class DefenderPlan(Record, kw_only=True):
    """What is left out is taken from its kind."""

    name: Name | None = None
    duty: Line = ""
    origin: Line = ""
    percent: Annotated[int, Meta(ge=0, le=200)] | None = None
    deploys_at: UpToFour | None = None
    damage: Amount | None = None


class DefenderEntry(DefenderPlan, kw_only=True):
    like: DefenderId = "sentinel"


class HinEntry(HinPlan, kw_only=True):
    scene: Line = ""
    responses: Responses = field(default_factory=Responses)
    locations: Annotated[list[LocationEntry], Meta(min_length=1, max_length=len(LOCATIONS))]
    """A Ghost comes in at the first."""
    defenders: Annotated[list[DefenderEntry], Meta(max_length=MOST_DEFENDERS)] = []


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
            played = [each for id, each in scenes.items() if hin.scene in ("", id)]
            objectives = [name for each in played for name in each.goal.objectives]
            for anchor in hin.anchors.values():
                with at(anchor.name, "objective"):
                    given = anchor.objective
                    anchor.objective = given and find("objective", given, objectives)


def build(scene: Scene, entry: HinEntry, id: str = "") -> Hin:
    hins = scene.ghosting.hins
    if len(hins) >= MOST_HINS and not id:
        raise BadInput(f"the limit is {MOST_HINS} HINs; remove one first")
    with at("name"):
        id = id or new_id(entry.name, hins)
    plan = part_of(entry, HinPlan, ways_in=dict(entry.ways_in))
    hin = Hin(**plan, id=id, responses=replace(entry.responses), entry=entry.locations[0].function)
    for n, location in enumerate(entry.locations):
        with at("locations", n):
            add_location(hin, location)
    for n, defender in enumerate(entry.defenders):
        with at("defenders", n):
            add_defender(hin, defender)
    hins[id] = hin
    respond(hin)
    return hin


def add_location(hin: Hin, entry: LocationEntry) -> None:
    if entry.function in hin.locations:
        raise BadInput(f"there is a {LOCATIONS[entry.function].name} already")
    plan = part_of(entry, LocationPlan)
    name = entry.name[:60] or LOCATIONS[entry.function].name
    hin.locations[entry.function] = Location(**plan, id=entry.function, name=name)
    for n, anchor in enumerate(entry.anchors):
        with at("anchors", n):
            add_anchor(hin, entry.function, anchor)


def add_anchor(hin: Hin, function: Function, plan: AnchorPlan) -> None:
    anchors = hin.locations[function].anchors
    if len(anchors) >= MOST_ANCHORS:
        raise BadInput(f"a location holds {MOST_ANCHORS} Anchors at most")
    if plan.needs and plan.kind not in VERBS[plan.needs].targets:
        fitting = ", ".join(id for id, verb in VERBS.items() if plan.kind in verb.targets)
        raise BadInput(f"{plan.needs} does nothing to a {plan.kind}; choose from {fitting}")
    id = new_id(plan.name, hin.anchors)
    anchors[id] = Anchor(**asdict(plan), id=id)


def add_defender(hin: Hin, entry: DefenderEntry) -> None:
    if len(hin.defenders) >= MOST_DEFENDERS:
        raise BadInput(f"a HIN has {MOST_DEFENDERS} defenders at most")
    kind = DEFENDERS[entry.like]
    name = entry.name or kind.name
    defender = Defender(id=new_id(name, hin.defenders), name=name, origin=entry.origin)
    defender.duty = entry.duty or kind.summary
    for number in ("percent", "deploys_at", "damage"):
        given = getattr(entry, number)
        setattr(defender, number, getattr(kind, number) if given is None else given)
    hin.defenders[defender.id] = defender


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
