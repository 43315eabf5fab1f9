"""The GM builds HINs at the table, and steps in while they are run."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self, get_args

from msgspec import Meta
from msgspec.structs import replace

from nightdeck.engine.edits import Edit
from nightdeck.engine.events import EVERYONE, GM_ONLY, tell
from nightdeck.engine.state import Line, Name
from nightdeck.games.cybersteel.ghosting import works
from nightdeck.games.cybersteel.ghosting.access import remove_layer
from nightdeck.games.cybersteel.ghosting.catalog import LOCATIONS, DefenderId, Kind
from nightdeck.games.cybersteel.ghosting.observe import show, unknown_here
from nightdeck.games.cybersteel.ghosting.plans import (
    DefenderEntry,
    LocationEntry,
    add_anchor,
    add_defender,
    add_location,
    build,
    ready_plans,
)
from nightdeck.games.cybersteel.ghosting.runs import ghosts, in_scene, the_ghost
from nightdeck.games.cybersteel.ghosting.state import AnchorPlan, Environment, Function, Hin, Tier
from nightdeck.games.cybersteel.namesakes import name_site
from nightdeck.games.cybersteel.state import Scene

FEWEST_LOCATIONS, ANCHORS_EACH, FEWEST_CLUES = 3, 4, 3


def advice(hin: Hin) -> Iterator[str]:
    """Where it falls short of the book's building steps. None of it stops play."""
    if hin.machine:
        return
    anchors = hin.anchors.values()
    if len(hin.locations) < FEWEST_LOCATIONS:
        yield "The book suggests 3 to 5 locations."
    for place in hin.locations.values():
        if len(place.anchors) < ANCHORS_EACH:
            yield f"{place.name} has {len(place.anchors)} of the usual {ANCHORS_EACH} Anchors."
    if not any(anchor.objective for anchor in anchors):
        yield "No Anchor meets an objective."
    if (clues := sum(bool(anchor.clue) for anchor in anchors)) < FEWEST_CLUES:
        yield f"It has {clues} of the {FEWEST_CLUES} clues that an objective should have."
    if not hin.defenders:
        yield "It has no defenders."
    if not hin.tether:
        yield "Nothing says what the Data Tether reveals."


class BuildHin(Edit[Scene]):
    """A small one, ready to run, whose every part can then be edited."""

    name: Annotated[Line, Meta(title="Name, if not the usual one")] = ""
    environment: Environment = "node"
    tier: Annotated[Tier, Meta(title="Tier, and Firewall Layers")] = 1
    secret: Annotated[bool, Meta(title="Unknown to the players")] = False

    def subject(self) -> str:
        return "hin:new"

    def label(self, state: Scene) -> str:
        return "Build a small HIN"

    async def perform(self, state: Scene) -> None:
        small = ready_plans()["small"]
        wanted = " ".join(self.name.split())[:60] or small.name
        name = name_site(state, wanted, state.ghosting.hins, secret=self.secret)
        numbers = {"environment": self.environment, "tier": self.tier, "firewall": self.tier}
        hin = build(state, replace(small, name=name, secret=self.secret, **numbers))
        hin.scene, hin.called = state.operation.current, wanted if self.secret else ""
        tell(GM_ONLY if hin.secret else EVERYONE, lambda: f"A HIN is in reach: {name}.")


class _OnHin(Edit[Scene]):
    hin: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        hins = (hin for hin in state.ghosting.hins.values() if in_scene(state, hin))
        return [each for hin in hins for each in cls.on(who, hin)]

    @classmethod
    def on(cls, who: str, hin: Hin) -> Iterable[Self]:
        return [cls(who, hin.id)]

    def subject(self) -> str:
        return f"hin:{self.hin}"


class AddLocation(_OnHin):
    function: Function

    @classmethod
    def on(cls, who: str, hin: Hin) -> Iterable[Self]:
        return [cls(who, hin.id, id) for id in get_args(Function) if id not in hin.locations]

    def label(self, state: Scene) -> str:
        return f"Add the {LOCATIONS[self.function].name} location"

    async def perform(self, state: Scene) -> None:
        add_location(state.ghosting.hins[self.hin], LocationEntry(function=self.function))


class AddAnchor(_OnHin):
    """It takes a name of its own, since a number would tell of one that is yet to be found."""

    location: Function = "sense"
    name: Name = "Anchor"
    kind: Kind = "system"
    controls: Annotated[Line, Meta(title="What it really controls")] = ""
    objective: Annotated[Line, Meta(title="The objective that it meets, if any")] = ""

    needs_input: ClassVar[bool] = True

    def label(self, state: Scene) -> str:
        return "Add an Anchor"

    async def perform(self, state: Scene) -> None:
        hin = state.ghosting.hins[self.hin]
        if self.location not in hin.locations:
            add_location(hin, LocationEntry(function=self.location))
        plan = AnchorPlan(name=self.name, kind=self.kind)
        plan.controls, plan.objective = self.controls, self.objective
        add_anchor(hin, self.location, plan)


class AddDefender(_OnHin):
    like: Annotated[DefenderId, Meta(title="Kind")] = "hoplites"
    name: Annotated[str, Meta(max_length=60, title="Name, if it is not the first of its kind")] = ""

    needs_input: ClassVar[bool] = True

    def label(self, state: Scene) -> str:
        return "Add a defender"

    async def perform(self, state: Scene) -> None:
        entry = DefenderEntry(like=self.like, name=self.name or None)
        add_defender(state.ghosting.hins[self.hin], entry)


class RemoveHin(_OnHin):
    def label(self, state: Scene) -> str:
        return f"Remove {state.ghosting.hins[self.hin].name}"

    async def perform(self, state: Scene) -> None:
        hin = state.ghosting.hins.pop(self.hin)
        for work in list(hin.works):
            works.end(state, hin, work)


class Reboot(_OnHin):
    effect: str
    anchor: str

    @classmethod
    def on(cls, who: str, hin: Hin) -> Iterable[Self]:
        return [cls(who, hin.id, work.verb, work.anchor) for work in hin.works]

    def label(self, state: Scene) -> str:
        hin = state.ghosting.hins[self.hin]
        work = hin.work(self.effect, self.anchor)
        assert work
        return f"End {works.title(hin, work)}"

    async def perform(self, state: Scene) -> None:
        hin = state.ghosting.hins[self.hin]
        if work := hin.work(self.effect, self.anchor):
            works.end(state, hin, work)


class WaveThrough(Edit[Scene]):
    """Preparation, a Contact or a credential settles a step with no roll."""

    ghost: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, g.body.id) for g in ghosts(state) if not (g.here and g.here.scanned)]

    def subject(self) -> str:
        return f"hin:ghost:{self.ghost}"

    def label(self, state: Scene) -> str:
        inside = state.ghosting.runs[self.ghost].location
        return f"No roll: {'show the Anchors here' if inside else 'a Firewall Layer falls'}"

    async def perform(self, state: Scene) -> None:
        ghost = the_ghost(state, self.ghost)
        if ghost.here:
            ghost.here.scanned = True
            show(unknown_here(ghost))
        else:
            remove_layer(ghost)
