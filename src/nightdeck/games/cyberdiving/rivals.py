"""Divers whom the GM runs. Left to themselves they play as bots do, from what they can see."""

from collections.abc import Awaitable, Callable
from random import Random

from nightdeck.engine.actions import name_of
from nightdeck.engine.tactics import Outlook
from nightdeck.games.cyberdiving.actions import ALL
from nightdeck.games.cyberdiving.actions.jacking import jack_in
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.games.cyberdiving.tactics import RouteFollower
from nightdeck.games.cyberdiving.turn_order import has_turn_left
from nightdeck.games.cyberdiving.views.dive import view

_MOST_MOVES = 12
_KINDS = {name_of(kind): kind for kind in ALL}
_NO_CHANCE = Random(0)
"""Rules touch no generator, and this bot never asks for one."""


async def jack_in_all(dive: Dive) -> None:
    """They go in with the first player, and only once."""
    for diver in dive.divers.values():
        if not (diver.player or diver.inside) and diver.left_at is None and diver.body.alive:
            await jack_in(dive, diver)


async def take_turn(
    dive: Dive, rival: Diver, follow_orders: Callable[[Dive, Diver], Awaitable[None]]
) -> None:
    for _ in range(_MOST_MOVES):
        if not has_turn_left(rival):
            return
        outlook = Outlook(dive, rival.id, _NO_CHANCE, view, lambda who: _KINDS)
        if (chosen := RouteFollower().act(outlook, rival.id)) is None:
            return
        await chosen.action.perform(dive)
        await follow_orders(dive, rival)
