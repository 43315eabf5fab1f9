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
        if not bots.move(table, random, [seat for seat in seats if seat != person.id]):
            return


def move_another(table: Table[Any], person: Seat[Any], random: Random) -> bool:
    """One move by anyone but the person. For the GM, by anyone at all."""
    others = [seat for seat in table.seats if seat != person.id]
    return bots.move(table, random, [GM, *others])
