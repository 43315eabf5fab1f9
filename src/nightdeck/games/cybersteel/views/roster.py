"""One side's cards, as a list shows them."""

from itertools import islice
from operator import attrgetter
from typing import TYPE_CHECKING

from msgspec import Struct

from nightdeck.engine.cards import Tag
from nightdeck.games.cybersteel.views.card import Card, Vitals

if TYPE_CHECKING:
    from nightdeck.games.cybersteel.views.scene import View

NEAREST = 12
"""How many are listed of a side that has more than twice as many."""


class Face(Struct):
    id: str
    name: str
    side: str
    able: bool
    secret: bool
    acting: bool
    acted: bool
    note: str
    range: int | None
    vitals: Vitals | None
    tags: list[Tag]


class Roster(Struct):
    faces: list[Face]
    in_all: int


def roster(view: "View", cards: list[Card], *, whole: bool) -> Roster:
    """A map shows everybody, so a crowded side lists its nearest unless it is wanted whole."""
    listed = cards
    if view.board.rows and len(cards) > 2 * NEAREST and not whole:
        placed = sorted(filter(attrgetter("range"), cards), key=attrgetter("range"))
        listed = list(islice(filter(attrgetter("able"), placed), NEAREST)) or cards[:NEAREST]
    return Roster([_face(view, card) for card in listed], len(cards))


def _face(view: "View", card: Card) -> Face:
    acting = card.id == view.acting
    return Face(
        *(card.id, card.name, card.side, card.able, card.secret, acting),
        acted=card.acted and card.able and not acting,
        note="left" if card.left else "secret" * card.secret if card.able else card.health,
        range=card.range if view.round else None,
        vitals=card.vitals,
        tags=card.tags,
    )
