"""Finds what has every word typed so far, whatever its case, accents and punctuation."""

from collections.abc import Iterable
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
        names = _folded([name, slug(name).replace("-", ""), *other_names])
        return cls(_folded([name]), names, names + _folded(rest))


class Searchable(Protocol):
    @property
    def words(self) -> Words: ...


T = TypeVar("T", bound=Searchable)


def _folded(texts: Iterable[str]) -> str:
    return "".join(["-" + word for word in map(slug, " ".join(texts).split()) if word])


def search(among: Iterable[T], query: str) -> list[T]:
    """The best matches come first, and equal ones keep their order."""
    if len(query) > LONGEST_QUERY:
        raise BadInput(f"A search can be {LONGEST_QUERY} characters at most.")
    phrase, found = _folded([query]), list(among)
    starts = {"-" + word for word in phrase.split("-") if word}
    for start in starts:
        found = [one for one in found if start in one.words.everything]

    def closeness(one: T) -> tuple[bool, ...]:
        name, names, everything = one.words
        return (
            name == phrase,
            phrase + "-" in names + "-",
            name.startswith(phrase),
            phrase in names,
            all(start in names for start in starts),
            phrase in everything,
        )

    return sorted(found, key=closeness, reverse=True) if phrase else found
