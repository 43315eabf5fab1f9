"""Finds what has every word typed so far, whatever its case, accents and punctuation."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, Protocol, Self, TypeVar

from nightdeck.errors import BadInput
from nightdeck.names import slug

LONGEST_QUERY = 100


class Words(NamedTuple):
    """Each is a run of words with a hyphen before every one, so "-ice" finds a word's start."""

    name: str
    names: str
    everything: str

    @classmethod
    def of(cls, name: str, other_names: Iterable[str], rest: Iterable[str]) -> Self:
        # Run together as well, so that "autofire" finds Auto-fire.
        names = _folded(name, slug(name).replace("-", ""), *other_names)
        return cls(_folded(name), names, names + _folded(*rest))


class Searchable(Protocol):
    @property
    def words(self) -> Words: ...


T = TypeVar("T", bound=Searchable)


@lru_cache(maxsize=2048)
def _folded(*texts: str) -> str:
    """A table's topics and rulings are made afresh for each search, and seldom differ."""
    return "".join(["-" + word for word in map(slug, " ".join(texts).split()) if word])


def search(among: Iterable[T], query: str) -> list[T]:
    """The best matches come first, and equal ones keep their order."""
    if len(query) > LONGEST_QUERY:
        raise BadInput(f"A search can be {LONGEST_QUERY} characters at most.")
    phrase, found = _folded(query), list(among)
    starts = {"-" + word for word in phrase.split("-") if word}
    for start in starts:
        found = [one for one in found if start in one.words.everything]

    def remoteness(one: T) -> int:
        name, names, everything = one.words
        if name == phrase:
            return 0
        if phrase in names:
            return 1 if phrase + "-" in names + "-" else 2 if name.startswith(phrase) else 3
        if len(starts) > 1 and all(start in names for start in starts):
            return 4
        return 5 if phrase in everything else 6

    return sorted(found, key=remoteness) if phrase else found
