"""The tokens on one seat's map, and the letters on them."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count
from operator import attrgetter

from msgspec import Struct

from nightdeck.games.cybersteel.board import drawing, hexes, places
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.views.card import Card
from nightdeck.games.cybersteel.views.tags import tags


class Token(Struct):
    id: str
    name: str
    initials: str
    side: str
    at: Hex
    across: int
    is_machine: bool
    percent: int | None
    """Of its Rūḥ or Énergeia, if the seat knows that."""
    tags: list[str]
    able: bool
    acted: bool
    unseen: bool
    acting: bool

    @property
    def hex(self) -> str:
        return hexes.name_of(self.at)

    @property
    def middle(self) -> drawing.Point:
        return drawing.middle(hexes.footprint(self.at, self.across))

    @property
    def footprint(self) -> str:
        """Of one that fills more than a hex."""
        return drawing.outline(hexes.footprint(self.at, self.across)) if self.across > 1 else ""


def tokens(scene: Scene, cards: Mapping[str, Card], acting: str) -> list[Token]:
    """The fallen come first, so that whoever stands over them is drawn on top."""
    cast = [c for c in scene.characters.values() if c.id in cards and not c.left]
    # The secret choose last, so that the GM and the players see the same initials.
    cast.sort(key=attrgetter("secret"))
    named = zip(cast, _distinct_initials(tuple([c.name for c in cast])), strict=True)
    shown = [
        Token(
            *(c.id, c.name, initials, c.side, at, places.across(c), c.is_machine),
            percent=100 * c.current // c.maximum if card.knows_numbers else None,
            tags=[tag.name for tag in tags(scene, c)],
            able=c.able,
            acted=c.this_round.acted,
            unseen=c.secret or c.has("hidden"),
            acting=c.id == acting,
        )
        for c, initials in named
        if (at := (card := cards[c.id]).anchor) and not c.aboard
    ]
    return sorted(shown, key=attrgetter("able"))


@lru_cache(maxsize=64)
def _distinct_initials(names: tuple[str, ...]) -> tuple[str, ...]:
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
