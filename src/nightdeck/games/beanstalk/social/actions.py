"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.beanstalk.social import (  # noqa: F401
    barbs,
    encounter,
    heroic_will,
    speeches,
    talk,
    wits,
)
from nightdeck.games.beanstalk.state import Scene

ACTIONS: tuple[type[Action[Scene]], ...] = (
    *(talk.WearDown, talk.Study, talk.AskFor, talk.OfferDeal, talk.AddressCrowd),
    *(speeches.InspiringRhetoric, speeches.ScathingTirade, speeches.FieldCommander),
    *(barbs.Counteroffer, barbs.CantWeTalkAboutThis, barbs.RuinousRepartee),
    *(heroic_will.HeroicWill, encounter.BeginRounds, encounter.BeginTalk),
)
