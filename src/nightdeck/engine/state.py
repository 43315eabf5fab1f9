"""What a game's state is made of."""

from collections.abc import Iterable
from typing import Annotated, Any, Protocol, Self, TypeVar

from msgspec import Meta, Raw, Struct, json

GM = "gm"
"""The GM's seat. A player's seat has the id of its character."""

SCREEN = "_screen"
"""The shared screen's seat, which has no character. No id made from a name has an underscore."""

FIXED = Meta(extra={"fixed": True})
"""Marks ids and other structure, which the rules keep consistent and an edit must not touch."""

Id = Annotated[str, FIXED]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Line = Annotated[str, Meta(max_length=300)]
Text = Annotated[str, Meta(max_length=5000)]
MOST_COUNT = 999
Count = Annotated[int, Meta(ge=0, le=MOST_COUNT)]


class Record(Struct, forbid_unknown_fields=True):
    """Plain data that is saved: ids and numbers, never functions."""


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """A record that never changes."""


def part_of(record: Struct, kind: type[Struct], **changes: Any) -> dict[str, Any]:
    """The fields that it has from a kind of record, with which to make another that shares them."""
    return {name: getattr(record, name) for name in kind.__struct_fields__} | changes


class Endings(Record, kw_only=True):
    """What every game's goal has: the words that are read out once it is won, or lost."""

    won: Line = ""
    lost: Line = ""

    def last_words(self, outcome: str, report: Iterable[str] = ()) -> list[str]:
        verdict = self.won if outcome == "won" else self.lost
        return list(filter(None, [verdict, *report])) if outcome else []


class State(Record, kw_only=True):
    """What every game's state starts from."""

    title: Name
    summary: Annotated[Line, Meta(title="Summary, for a list of scenarios")] = ""
    outcome: Line = ""
    show_odds: Annotated[bool, Meta(title="Players see their odds")] = True
    rulings: Annotated[dict[str, str], FIXED] = {}
    """The rulings that this table has switched, each with the name of its reading."""
    first_ids: Annotated[dict[str, str], FIXED] = {}
    """Portraits are kept outside the state, and know a piece by the id that it began with."""

    def become(self, other: Self) -> None:
        for field in self.__struct_fields__:
            setattr(self, field, getattr(other, field))

    def first_id(self, id: str) -> str:
        return self.first_ids.get(id, id)

    def note_new_id(self, old: str, new: str) -> None:
        """The two swap, so whoever takes up the old id inherits nothing."""
        self.first_ids |= {new: self.first_id(old), old: self.first_id(new)}


S = TypeVar("S", bound=State)


def snapshot_of(state: State) -> Raw:
    return Raw(json.encode(state))


class Piece(Protocol):
    """Anything that acts, rolls or is asked: a character, a group, a program."""

    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def seat(self) -> str: ...


class _TheGM(Struct, frozen=True):
    id: str = GM
    name: str = "The GM"
    seat: str = GM


THE_GM: Piece = _TheGM()
"""The piece for what the GM does or decides as the GM."""
