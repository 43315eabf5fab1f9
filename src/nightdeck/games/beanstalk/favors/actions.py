"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.beanstalk.favors import bookkeeping, factions, talents, trades
from nightdeck.games.beanstalk.state import Scene

ACTIONS: tuple[type[Action[Scene]], ...] = (
    *(trades.CallIn, trades.Repay, trades.AskFavor),
    *(talents.CollectFavor, talents.YouOweMeOne, talents.Pinpoint),
    *(factions.FactionFavor, factions.FactionCalls),
    *(bookkeeping.WriteFavor, bookkeeping.StrikeFavor),
    *(bookkeeping.JoinFaction, bookkeeping.AddCustom),
)
