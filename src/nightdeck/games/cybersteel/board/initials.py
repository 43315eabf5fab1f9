"""The letters on a token."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import count


@lru_cache(maxsize=64)
def distinct_initials(names: tuple[str, ...]) -> tuple[str, ...]:
    """Each name takes the best that is left, so none changes those of a name before it."""
    taken: dict[str, str] = {}
    for name in names:
        initials = next(each for each in _candidates(name) if each.casefold() not in taken)
        taken[initials.casefold()] = initials
    return tuple(taken.values())


def _candidates(name: str) -> Iterator[str]:
    """At best "Ganger 12" is "G12", "Gun Drone" is "GD", and "Mara" is "Ma"."""
    words: list[str] = re.findall(r"\w+", name) or ["?"]
    first, *others = words
    number = others.pop()[:3] if others and others[-1].isdigit() else ""
    if number or others:
        yield first[0] + (number or others[-1][0].upper())
    elif len(first) == 1:
        yield first
    yield from (first[0] + letter + number for letter in "".join([first[1:], *others]))
    yield from (f"{first[0]}{n}" for n in count(2))
