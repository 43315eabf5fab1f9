"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.beanstalk.social import encounter, talk
from nightdeck.games.beanstalk.state import Scene

ACTIONS: tuple[type[Action[Scene]], ...] = (
    *(talk.WearDown, talk.Study, talk.AskFor, talk.OfferDeal, talk.AddressCrowd),
    *(encounter.BeginRounds, encounter.BeginTalk),
)
