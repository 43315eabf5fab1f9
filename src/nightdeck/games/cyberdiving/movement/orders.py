"""What a diver keeps doing from second to second: a journey, a wait or a logout."""

from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.movement import logout, walking
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.games.cyberdiving.turn_order import has_turn_left


async def follow_orders(dive: Dive, diver: Diver) -> None:
    orders = diver.session.orders
    if not (orders and has_turn_left(diver)):
        return
    if orders.kind in ("go", "step"):
        await walking.walk(dive, diver, orders)
    over = {"go": not orders.route, "step": True, "wait": orders.until <= dive.second}
    if over.get(orders.kind):
        diver.interrupt()
    elif diver.session.orders is orders:
        diver.turn.over = True
        if orders.kind == "logout":
            logout.sit(diver)
