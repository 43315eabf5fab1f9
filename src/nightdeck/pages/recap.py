"""A night in short, from nothing but what one seat was told."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from nightdeck.engine.events import Handed, SceneEnds, Tick
from nightdeck.engine.log import Line
from nightdeck.engine.seat import Seat

MOST_NOTABLE = 12
"""In one scene. The latest are kept."""
_MOST_CONSEQUENCES = 3


@dataclass
class Moment:
    """A heading or a roll, with the lines that followed from it."""

    line: Line
    led_to: list[str]
    is_last_check: bool


@dataclass
class Scene:
    ending: SceneEnds
    lines: list[Line] = field(default_factory=list)

    @property
    def moments(self) -> Iterator[Moment]:
        lines = self.lines
        rolls = {n: line.roll for n, line in enumerate(lines) if line.roll and line.roll.by}
        headings = [n for n, line in enumerate(lines) if _is_news(line)]
        kept = [n for n, roll in rolls.items() if roll.notable][-MOST_NOTABLE:]
        last_check = []
        if self.ending.outcome:
            checks = [n for n, roll in rolls.items() if roll.passed is not None]
            last_check = (checks or [*rolls])[-1:]
            kept += [*last_check, *headings[-1:]]
        for n in sorted({*kept, *headings}):
            after = takewhile(_is_plain, lines[n + 1 : n + 1 + _MOST_CONSEQUENCES])
            yield Moment(lines[n], [each.text for each in after if n in kept], n in last_check)


@dataclass
class Doer:
    tried: Counter[str] = field(default_factory=Counter)
    """By the title of the check."""
    passed: int = 0
    failed: int = 0


class Recap:
    def __init__(self, seat: Seat[Any], night: int) -> None:
        self.night = night
        self.scenes = _scenes(seat, night)
        self._lines = [line for scene in self.scenes for line in scene.lines]

    @property
    def doers(self) -> dict[str, Doer]:
        """By name, the busiest first."""
        doers: dict[str, Doer] = {}
        for roll in (line.roll for line in self._lines if line.roll and line.roll.by):
            doer = doers.setdefault(roll.by, Doer())
            doer.tried[roll.title] += 1
            doer.passed += roll.passed is True
            doer.failed += roll.passed is False
        return dict(sorted(doers.items(), key=lambda item: -item[1].tried.total()))

    @property
    def handouts(self) -> dict[str, str]:
        """Titles by picture, in the order first shown."""
        marks = (line.mark for line in self._lines)
        return {mark.picture: mark.title for mark in marks if isinstance(mark, Handed)}


def _is_news(line: Line) -> bool:
    return line.heading and not isinstance(line.mark, Tick)


def _is_plain(line: Line) -> bool:
    return not (line.roll or line.heading or line.mark)


def _scenes(seat: Seat[Any], night: int) -> list[Scene]:
    """The log is read from its end, and a mark says which scene was being played up to it."""
    scenes = [Scene(seat.scene)]
    for told_on, line in takewhile(lambda told: told[0] >= night, seat.extras.nights.told()):
        if line.struck:
            continue
        ends = line.mark if isinstance(line.mark, SceneEnds) else None
        # The line that ends a scene names the next, which is news if that one's title does not.
        if told_on == night and (not ends or (ends.is_part and not scenes[-1].ending.is_part)):
            scenes[-1].lines.append(line)
        if ends:
            scenes.append(Scene(ends))
    for scene in scenes:
        scene.lines.reverse()
    # One that was left before anything happened in it was not played that night.
    return [scene for scene in reversed(scenes) if scene.lines]
