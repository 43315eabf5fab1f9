"""Bots play by a game's tactics or at random, through the same offers and prompts as people."""

from collections.abc import Collection
from functools import cache
from random import Random
from typing import Any

from nightdeck.engine.prompts import Offer
from nightdeck.engine.state import GM, THE_GM
from nightdeck.engine.table import Table

MOST_MOVES = 10_000
ROLL_WEIGHT = 8
"""How much likelier an action with a roll is than one without, so that something happens."""


def move(
    table: Table[Any],
    random: Random,
    seats: Collection[str] | None = None,
    *,
    at_random: bool = False,
) -> bool:
    """Answer one prompt or take one legal action, for any seat or for some. False if none can."""
    seats = [GM, *table.seats] if seats is None else seats
    if table.gm.busy:
        prompt = next((prompt for prompt in table.gm.prompts if prompt.seat in seats), None)
        if prompt and prompt.can_roll:
            table.seat(prompt.seat).rolls(prompt=prompt.id)
        elif prompt:
            table.seat(prompt.seat).chooses(random.choice(prompt.options).id, prompt=prompt.id)
        return prompt is not None
    pieces = list(table.gm.pieces.values())
    random.shuffle(pieces)
    # The GM's pieces go first, since a secret one holds nobody up and would be left behind.
    pieces.sort(key=lambda piece: piece.seat != GM)
    actors = (piece for piece in (THE_GM, *pieces) if piece.seat in seats)
    view_of = cache(lambda seat: table.seat(seat).view)
    for piece in actors:
        seat = table.seat(piece.seat)
        offers = list(seat.offers(piece.id))
        if offers and table.game.tactics and piece is not THE_GM and not at_random:
            chosen = table.game.tactics(view_of(seat.id), piece.id, offers)
        else:
            chosen = _any_of(offers, random)
        if chosen:
            seat.attempt(chosen.name, piece.id, chosen.targets)
            return True
    return False


def _any_of(offers: list[Offer[Any]], random: Random) -> Offer[Any] | None:
    legal: dict[str, list[Offer[Any]]] = {}
    for offer in offers:
        if offer.kind.for_bots and not offer.refusal:
            legal.setdefault(offer.name, []).append(offer)
    if not legal:
        return None
    offers = [random.choice(same_kind) for same_kind in legal.values()]
    return random.choices(offers, [ROLL_WEIGHT if offer.check else 1 for offer in offers])[0]


def play_out(table: Table[Any], random: Random) -> None:
    """Play until the scene has an outcome, nobody can move, or `MOST_MOVES` have been made."""
    for _ in range(MOST_MOVES):
        if (table.outcome and not table.gm.busy) or not move(table, random):
            return
