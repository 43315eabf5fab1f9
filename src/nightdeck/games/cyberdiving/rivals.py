"""Divers whom the GM runs. Left to themselves they play as bots do, from what they can see."""

from nightdeck.engine.actions import name_of
from nightdeck.engine.tactics import Vantage
from nightdeck.games.cyberdiving.actions import ALL
from nightdeck.games.cyberdiving.actions.jacking import jack_in
from nightdeck.games.cyberdiving.bots.bot import RouteFollower
from nightdeck.games.cyberdiving.bots.temper import AGGRESSIVE
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.ending import note_targets
from nightdeck.games.cyberdiving.movement.orders import follow_orders
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.games.cyberdiving.turn_order import has_turn_left
from nightdeck.games.cyberdiving.views.scene import view

_MOST_MOVES = 12
_KINDS = {name_of(kind): kind for kind in ALL}
_BOT = RouteFollower(AGGRESSIVE)


async def jack_in_all(dive: Dive) -> None:
    """They go in with the first player, or an AI with its deck, and only once."""
    for diver in dive.divers.values():
        waiting = not (diver.player or diver.inside) and diver.left_at is None and diver.body.alive
        if waiting and ((host := dive.divers.get(diver.ai_of)) is None or host.inside):
            await jack_in(dive, diver)


async def take_turn(dive: Dive, rival: Diver) -> None:
    for _ in range(_MOST_MOVES):
        if not has_turn_left(rival):
            return
        note_targets(dive, rival)
        seat = Vantage(dive, rival.id, view, lambda who: _KINDS)
        if (chosen := _BOT.act(seat, rival.id)) is None:
            return
        await chosen.action.perform(dive)
        await follow_orders(dive, rival)
