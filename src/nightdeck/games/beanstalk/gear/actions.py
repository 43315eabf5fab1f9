"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.beanstalk.gear import granting
from nightdeck.games.beanstalk.state import Scene

ACTIONS: tuple[type[Action[Scene]], ...] = (granting.Give, granting.TakeAway)
