"""The nights that the GM has marked in a log. Night 0 is all that came before the first."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Any

from nightdeck.engine.events import EVERYONE, Event, NightBegins
from nightdeck.engine.log import Line
from nightdeck.engine.schema import at, conform
from nightdeck.engine.sharing import Sharing
from nightdeck.engine.state import Name
from nightdeck.engine.timeline import Timeline
from nightdeck.errors import Impossible

MOST_LOOKED_BACK = 2000
"""Lines of the log. A long night has about half as many."""


class Nights:
    def __init__(self, seat: str, timeline: Timeline[Any]) -> None:
        self._seat = seat
        self._timeline = timeline

    @property
    def names(self) -> list[str]:
        return self._timeline.save.sharing.nights

    def _as_gm(self) -> Sharing:
        return self._timeline.save.sharing.opened_by(self._seat)

    def begin(self, name: str) -> None:
        """Close one recap and open the next."""
        nights, state = self._as_gm().nights, self._timeline.state
        with at("The night's name"):
            name = conform(name, Name)
        nights.append(name)
        mark = NightBegins(state.title, state.outcome)
        self._timeline.log.add(Event(f"A new night: {name}", EVERYONE, heading=True, mark=mark))

    def told(self) -> Iterator[tuple[int, Line]]:
        """What this seat has been told, newest first, each line with the number of its night."""
        return ((night, line) for night, _, line in self._placed())

    @property
    def beginnings(self) -> dict[int, str]:
        """The headings and rolls at which the latest night could begin, by position, in order."""
        self._as_gm()
        latest = len(self.names)
        recent = islice(self._placed(), MOST_LOOKED_BACK if latest else 0)
        lines = {
            position: line.text
            for _, position, line in takewhile(lambda each: each[0] >= latest - 1, recent)
            if (line.heading or line.roll)
            if not (line.struck or isinstance(line.mark, NightBegins))
        }
        return dict(reversed(lines.items()))

    @property
    def moved_to(self) -> int | None:
        """Where the latest night begins, unless that is still where it was marked."""
        return self._as_gm().nights_moved.get(len(self.names))

    def move(self, position: int) -> None:
        """Have the latest night begin elsewhere, for a GM who marked it early or late."""
        if position not in self.beginnings:
            raise Impossible("A night can begin at a heading or a roll since the last one began.")
        self._as_gm().nights_moved[len(self.names)] = position

    def _placed(self) -> Iterator[tuple[int, int, Line]]:
        """A mark that stands is given to the night that it ends, whose last scene it names."""
        moved = self._timeline.save.sharing.nights_moved
        night = next_mark = len(self.names)
        for position, line in self._timeline.log.numbered(self._seat):
            while position < moved.get(night, 0):
                night -= 1
            if isinstance(line.mark, NightBegins):
                next_mark -= 1
                if next_mark + 1 in moved:
                    continue
                night = next_mark
            yield night, position, line
