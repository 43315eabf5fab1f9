"""Divers whom the GM runs. Left to themselves they play as bots do, from what they can see."""

from collections.abc import Awaitable, Callable

from nightdeck.engine.prompts import Offer
from nightdeck.games.cyberdiving import tactics
from nightdeck.games.cyberdiving.actions import IN_THE_SITE
from nightdeck.games.cyberdiving.actions.jacking import jack_in
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.games.cyberdiving.turn_order import has_turn_left
from nightdeck.games.cyberdiving.views.dive import crew_view

_MOST_MOVES = 12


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
        actions = [action for kind in IN_THE_SITE for action in kind.options(dive, rival.id)]
        offers = [Offer(action, dive, rival.id) for action in actions]
        chosen = tactics.choose(crew_view(dive, rival.team), rival.id, offers)
        if chosen is None:
            return
        await actions[offers.index(chosen)].perform(dive)
        await follow_orders(dive, rival)
