"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.cybersteel.state import Scene

ACTIONS: tuple[type[Action[Scene]], ...] = ()
