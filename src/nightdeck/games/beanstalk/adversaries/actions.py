"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.beanstalk.adversaries import abilities  # noqa: F401 - it registers reactions
from nightdeck.games.beanstalk.state import Scene

ACTIONS: tuple[type[Action[Scene]], ...] = ()
