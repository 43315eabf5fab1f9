"""Shadow of the Beanstalk, for Genesys."""

from nightdeck.games.beanstalk.dice import Pool, Result, pool

__all__ = ["Pool", "Result", "pool"]
