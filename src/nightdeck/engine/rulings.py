"""Named decisions where a book is silent or contradicts itself."""

from collections.abc import Iterable, Mapping

from nightdeck.engine.state import Record
from nightdeck.errors import BadInput
from nightdeck.names import find


class Ruling(Record):
    question: str
    readings: dict[str, str]
    """Each reading by name. The first is the default."""
    preset: list[str] = []
    """The rulings that it switches together. Only they are kept, and it follows from them."""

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
        name = find("reading", name, rulings[id].readings) if name else rulings[id].others[0]
        if not rulings[id].preset:
            readings[id] = name
        for each in rulings[id].preset:
            ruling = rulings[each]
            readings[each] = ruling.default if name == rulings[id].default else ruling.others[0]
    return readings


def in_force(rulings: Mapping[str, Ruling], kept: Mapping[str, str]) -> dict[str, str]:
    """The reading of each ruling. A preset is on once all that it switches are."""
    readings = {id: kept.get(id, ruling.default) for id, ruling in rulings.items()}
    for id, ruling in rulings.items():
        if ruling.preset and all(readings[e] != rulings[e].default for e in ruling.preset):
            readings[id] = ruling.others[0]
    return readings
