"""Bots in every seat but one."""

from random import Random
from typing import Any

from nightdeck.engine import bots
from nightdeck.engine.seat import Seat
from nightdeck.engine.state import GM
from nightdeck.engine.table import Table


def play_until_needed(table: Table[Any], person: Seat[Any], random: Random) -> None:
    """Move the others until the person has something to decide, or the scene is over."""
    for _ in range(bots.MOST_MOVES):
        if person.prompts or (table.outcome and not table.gm.busy):
            return
        offers = (offer for same in person.actions.values() for offer in same)
        # The GM's secret pieces act alongside the person, and would otherwise lose their turns.
        seats = [GM] if any(offer.kind.for_bots for offer in offers) else [GM, *table.seats]
        if not _move(table, [seat for seat in seats if seat != person.id], random):
            return


def move_another(table: Table[Any], person: Seat[Any], random: Random) -> bool:
    """One move by anyone but the person. For the GM, by anyone at all."""
    if person.id == GM:
        return bots.move(table, random)
    if any(prompt.seat == person.id for prompt in table.gm.prompts):
        return False
    return _move(table, [seat for seat in (GM, *table.seats) if seat != person.id], random)


def _move(table: Table[Any], seats: list[str], random: Random) -> bool:
    if table.gm.busy:
        return bots.move(table, random)
    actors = [(piece.seat, id) for id, piece in table.gm.pieces.items() if piece.seat in seats]
    random.shuffle(actors)
    actors.sort(key=lambda actor: actor[0] != GM)
    return any(bots._act(table.seat(seat), who, random) for seat, who in [(GM, GM), *actors])
