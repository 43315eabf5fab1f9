"""This second's turn order, as far as a seat may know it."""

from collections.abc import Callable

from msgspec import Struct

from nightdeck.games.cyberdiving.divers import Diver, Person
from nightdeck.games.cyberdiving.figures import Figure, Ice
from nightdeck.games.cyberdiving.state import Actor, Dive
from nightdeck.games.cyberdiving.views.cards import Card
from nightdeck.games.cyberdiving.views.drawing import hunted_by


class Slot(Struct):
    name: str
    side: str
    initiative: int | None
    past: bool
    current: bool
    secret: bool


def _has_a_slot(dive: Dive, piece: Actor, team: str | None) -> bool:
    """It is in a fight, or its turn needs a person. Only the GM knows whom the GM plays."""
    if isinstance(piece, Person) and piece.player:
        return not piece.standing_by
    if team and isinstance(piece, Ice) and not hunted_by(dive, piece, team):
        return False
    fights = isinstance(piece, Figure) and piece.initiative is not None
    return fights or isinstance(piece, Diver) or (piece.by_hand and team is None)


def slots_of(dive: Dive, card_of: Callable[[str], Card | None], team: str | None) -> list[Slot]:
    slots = []
    for n, id in enumerate(dive.order):
        piece = dive.actor(id)
        if piece and _has_a_slot(dive, piece, team) and (card := card_of(id)) and not card.out:
            initiative = None if isinstance(piece, Person) else piece.initiative
            # A foe's total would give its bonus away.
            shown = initiative if team is None or card.side == "party" else None
            past, current = n < dive.turns_taken, id == dive.acting
            slots.append(Slot(card.name, card.side, shown, past, current, card.secret))
    return slots
