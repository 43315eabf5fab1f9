"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.beanstalk import gm_tools
from nightdeck.games.beanstalk.adversaries import abilities, casting  # noqa: F401
from nightdeck.games.beanstalk.state import Scene

ACTIONS: tuple[type[Action[Scene]], ...] = (
    *(casting.AddReady, casting.AddKept, casting.DesignAdversary, casting.GenerateAdversary),
    *(casting.KeepAdversary, casting.DiscardAdversary, casting.RatePower, gm_tools.Remove),
)
