"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.beanstalk.quickhack import attack, awareness, lasting
from nightdeck.games.beanstalk.state import Scene

ACTIONS: tuple[type[Action[Scene]], ...] = (
    *(attack.Quickhack, attack.QuietQuickhack),
    *(awareness.IdentifyHacker, lasting.Rouse),
)
