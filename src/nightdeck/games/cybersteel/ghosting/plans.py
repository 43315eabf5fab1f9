"""The plan of a HIN, and building one from it."""

from functools import cache
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from nightdeck.engine.schema import at
from nightdeck.engine.state import Line, Name, Record, part_of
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
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.tables import table
from nightdeck.names import new_id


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


@cache
def ready_plans() -> dict[str, HinEntry]:
    return table("ghosting/plans", HinEntry)
