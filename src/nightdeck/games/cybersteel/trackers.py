"""Scene Trackers: how much the target has worked out."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from msgspec import Meta, Struct

from nightdeck.engine.edits import Edit
from nightdeck.engine.events import EVERYONE, GM_ONLY, tell
from nightdeck.engine.state import GM, Line, Name
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.campaign.state import Boxes
from nightdeck.games.cybersteel.procedures import procedures
from nightdeck.games.cybersteel.state import Gain, Mark, Scene, Tracker
from nightdeck.names import new_id

MOST_TRACKERS = 20
STAGES = {
    "Something's off": {4: 1, 6: 1, 8: 1},
    "They start looking": {8: 3},
    "Countermeasure": {4: 2, 6: 3, 8: 5},
    "Closing in": {4: 3, 6: 4, 8: 7},
    "Full response": {4: 4, 6: 6, 8: 8},
}
"""The first mark of each, for each size."""
SIZES = tuple(STAGES["Full response"])


def stage(tracker: Tracker) -> str:
    marks, boxes = len(tracker.marks), tracker.boxes
    reached = [name for name, first in STAGES.items() if first.get(boxes, marks + 1) <= marks]
    return reached[-1] if reached else "Quiet"


def open_tracker(scene: Scene, name: str, boxes: int, response: str = "") -> Tracker:
    if len(scene.trackers) >= MOST_TRACKERS:
        raise BadInput(f"the limit is {MOST_TRACKERS} Scene Trackers; close one first")
    tracker = Tracker(new_id(name, scene.trackers), name, boxes, response)
    scene.trackers[tracker.id] = tracker
    tell(EVERYONE, lambda: f"Scene Tracker: {name}, {boxes} boxes.")
    for procedure in procedures():
        procedure.tracker_opened(scene, tracker)
    return tracker


def mark(scene: Scene, tracker: Tracker, gain: Gain, what: str = "") -> None:
    if tracker.full:
        return
    tracker.marks.append(Mark(gain, what))
    marks, coming = len(tracker.marks), tracker.response or "the response that the GM declared."
    count = f"{tracker.name} {marks}/{tracker.boxes}, {stage(tracker)}"
    tell(EVERYONE, lambda: f"{count}. {gain.title()}{f': {what}' if what else '.'}")
    if 2 * marks == tracker.boxes:
        tell(GM_ONLY, lambda: "It is half full: put a real countermeasure in play.")
    elif marks == tracker.boxes - 1:
        tell(EVERYONE, lambda: f"One box is left. What is coming: {coming}")
    elif tracker.full:
        tell(EVERYONE, lambda: f"It is full, and nothing achieved is undone. Now: {coming}")
        for procedure in procedures():
            procedure.tracker_filled(scene, tracker)


class TrackerView(Struct):
    id: str
    name: str
    boxes: int
    marks: list[Mark]
    stage: str
    response: str
    """The players learn it with one box left."""


def tracker_view(tracker: Tracker, seat: str) -> TrackerView:
    shown = seat == GM or len(tracker.marks) >= tracker.boxes - 1
    marks, response = tracker.marks[: tracker.boxes], tracker.response if shown else ""
    return TrackerView(tracker.id, tracker.name, tracker.boxes, marks, stage(tracker), response)


class OpenTracker(Edit[Scene]):
    name: Name = "Scene Tracker"
    boxes: Boxes = 6
    response: Annotated[Line, Meta(title="What happens when it fills")] = ""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        free = (
            n for n in range(2, MOST_TRACKERS + 3) if f"scene-tracker-{n}" not in state.trackers
        )
        taken = "scene-tracker" in state.trackers
        return [cls(who, f"Scene Tracker {next(free)}") if taken else cls(who)]

    def label(self, state: Scene) -> str:
        return "Set a Scene Tracker"

    async def perform(self, state: Scene) -> None:
        open_tracker(state, self.name, self.boxes, self.response)


class _OnTracker(Edit[Scene]):
    tracker: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in state.trackers]

    def subject(self) -> str:
        return f"tracker:{self.tracker}"


class MarkTracker(_OnTracker):
    gain: Annotated[Gain, Meta(title="What the target gains")] = "evidence"
    what: Annotated[Line, Meta(title="What happened")] = ""

    def label(self, state: Scene) -> str:
        return f"Mark {state.trackers[self.tracker].name}"

    def objections(self, state: Scene) -> Iterator[str]:
        if state.trackers[self.tracker].full:
            yield "It is full. Set another for whatever comes next."

    async def perform(self, state: Scene) -> None:
        mark(state, state.trackers[self.tracker], self.gain, self.what)


class CloseTracker(_OnTracker):
    def label(self, state: Scene) -> str:
        return f"Put away {state.trackers[self.tracker].name}"

    async def perform(self, state: Scene) -> None:
        name = state.trackers.pop(self.tracker).name
        tell(EVERYONE, lambda: f"{name} is put away.")
