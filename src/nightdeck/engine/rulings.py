"""Named decisions where a book is silent or contradicts itself."""

from collections.abc import Iterable, Mapping

from nightdeck.engine.state import Record
from nightdeck.errors import BadInput
from nightdeck.names import find


class Ruling(Record):
    question: str
    readings: dict[str, str]
    """Each reading by name. The first is the default."""

    @property
    def default(self) -> str:
        return next(iter(self.readings))

    @property
    def others(self) -> list[str]:
        return list(self.readings)[1:]


def switched(rulings: Mapping[str, Ruling], wanted: Iterable[str]) -> dict[str, str]:
    """The reading for each "ID" (its other reading) or "ID=NAME"."""
    readings = {}
    for text in wanted:
        typed, _, name = text.partition("=")
        id = find("ruling", typed, rulings)
        if not name and not rulings[id].others:
            raise BadInput(f"the ruling {id!r} has no other reading")
        readings[id] = (
            find("reading", name, rulings[id].readings) if name else rulings[id].others[0]
        )
    return readings
