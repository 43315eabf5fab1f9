"""What a game says of how play goes, for the rules reference."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from nightdeck.engine.state import Record

TOPIC = "topic"
"""Their kind, beside those of the catalogue."""
Rows = list[tuple[str, ...]]
"""A table, with its headings first."""


class Topic(Record, kw_only=True):
    name: str
    text: list[str]
    """Paragraphs. The first stands for the topic in a list."""
    rows: Rows = []
    rulings: list[str] = []
    """Those that decide part of it. The text holds for any of their readings."""
    see: list[str] = []
    """Other topics by id, or entries as "kind/id"."""
    kinds: list[str] = []
    """The kinds of entry that it explains."""
    covers: list[str] = []
    """The names of the checks, and of the marks on cards, that lead here."""


@dataclass(frozen=True)
class Topics:
    """Each part is worked out only when it is needed, so that no table waits for it."""

    written: Callable[[], Mapping[str, Topic]] = dict
    """With a `{name}` for each value. A check that none of them covers leads to the first."""
    values: Callable[[Any], Mapping[str, object]] = lambda house: {}
    """From a table's house values, or None for the defaults. Players read whatever is quoted."""
    tables: Callable[[], Mapping[str, Rows]] = dict
    """Those that the rules hold, by the ids of their topics."""

    def filled_in(self, house: object = None) -> dict[str, Topic]:
        values, tables = self.values(house), self.tables()

        def filled(texts: Iterable[str]) -> list[str]:
            return [text.format_map(values) for text in texts]

        return {
            id: replace(
                topic,
                text=filled(topic.text),
                rows=tables.get(id) or [tuple(filled(row)) for row in topic.rows],
            )
            for id, topic in self.written().items()
        }
