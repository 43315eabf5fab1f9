"""The table's record of events. What is taken back is struck out, never erased."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import Protocol

from msgspec import Raw

from nightdeck.engine.events import EVERYONE, Event, FeedBegins, Mark, Thrown
from nightdeck.engine.state import GM, Record, Value

ENTRIES_AT_HAND = 200
"""How many a saved log keeps in memory: enough for the feeds that are drawn at every tap."""


class Logged(Record, omit_defaults=True):
    event: Event
    step: int | None = None
    struck: bool = False


class Line(Value, frozen=True):
    """An event as one seat reads it."""

    text: str
    roll: Thrown | None = None
    heading: bool = False
    struck: bool = False
    private: bool = False
    """Not everyone at the table was told this."""
    mark: Mark | None = None


class Archive(Protocol):
    """A table's past as a store has it, so that little of a long campaign is ever in memory."""

    def between(self, start: int, end: int) -> Iterator[tuple[int, Logged]]:
        """The entries at a range of positions, each with its own."""

    def newest_first(self, seat: str, before: int) -> Iterator[tuple[int, Logged]]:
        """The entries before a position that reach a seat."""

    def of_step(self, serial: int) -> dict[int, Logged]: ...

    def snapshot_before(self, serial: int) -> Raw: ...


class Log:
    def __init__(
        self, entries: Iterable[Logged] = (), archive: Archive | None = None, start: int = 0
    ) -> None:
        self.entries = list(entries)
        """From the position `start` on. The archive has those before."""
        self.archive = archive
        self._start = start
        self.unsaved: dict[int, Logged] = {}
        """The entries that are new or changed, by position."""
        self._by_step: dict[int, dict[int, Logged]] = {}
        if not archive:
            for position, entry in enumerate(self.entries):
                if entry.step is not None:
                    self._of_step(entry.step)[position] = entry

    def __len__(self) -> int:
        return self._start + len(self.entries)

    def __iter__(self) -> Iterator[Logged]:
        earlier = self.archive.between(0, self._start) if self.archive else ()
        return chain(self._as_they_stand(earlier), self.entries)

    def add(self, event: Event, step: int | None = None) -> None:
        entry = self.unsaved[len(self)] = Logged(event, step)
        if step is not None:
            self._of_step(step)[len(self)] = entry
        self.entries.append(entry)

    def told(self, step: int) -> list[Event]:
        return [entry.event for entry in self._of_step(step).values() if not entry.struck]

    def retell(self, step: int, events: Sequence[Event]) -> list[Event]:
        """Make `events` all that stands of a step. Returns those struck out or added."""
        new = list(events)
        struck = []
        for position, entry in self._of_step(step).items():
            if entry.struck:
                continue
            if same := next(filter(entry.event.tells_the_same_as, new), None):
                new.remove(same)
            else:
                entry.struck = True
                struck.append(entry.event)
                self.unsaved[position] = entry
        for event in new:
            self.add(event, step)
        return struck + new

    def newest_first(self, seat: str) -> Iterator[Line]:
        return (line for _, line in self.numbered(seat))

    def numbered(self, seat: str) -> Iterator[tuple[int, Line]]:
        """Newest first, each with its position. Positions count secrets, so no player gets one."""
        at_hand = zip(count(len(self) - 1, -1), reversed(self.entries))
        earlier = self.archive.newest_first(seat, self._start) if self.archive else ()
        for position, saved in chain(at_hand, earlier):
            entry = self.unsaved.get(position, saved)
            if entry.event.reaches(seat):
                yield position, _line(entry)
                if isinstance(entry.event.mark, FeedBegins) and seat != GM and not entry.struck:
                    return

    def take_unsaved(self, seat: str) -> list[Line]:
        """For a log with no archive: the lines that are new or struck out since the last call."""
        changed, self.unsaved = sorted(self.unsaved.items()), {}
        return [_line(entry) for _, entry in changed if entry.event.reaches(seat)]

    def leave_to(self, archive: Archive) -> None:
        """Forget all but the latest entries, now that the archive has every one."""
        self._start += max(0, len(self.entries) - ENTRIES_AT_HAND)
        del self.entries[:-ENTRIES_AT_HAND]
        self.archive, self.unsaved = archive, {}
        self._by_step = dict([*self._by_step.items()][-1:])  # Likeliest to be the open one.

    def _of_step(self, step: int) -> dict[int, Logged]:
        if step not in self._by_step:
            saved = self.archive.of_step(step) if self.archive else {}
            self._by_step[step] = {
                position: entry if position < self._start else self.entries[position - self._start]
                for position, entry in saved.items()
            }
        return self._by_step[step]

    def _as_they_stand(self, archived: Iterable[tuple[int, Logged]]) -> Iterator[Logged]:
        return (self.unsaved.get(position, entry) for position, entry in archived)


def _line(entry: Logged) -> Line:
    event = entry.event
    private = event.audience != EVERYONE and not event.for_others
    return Line(event.text, event.roll, event.heading, entry.struck, private, event.mark)
