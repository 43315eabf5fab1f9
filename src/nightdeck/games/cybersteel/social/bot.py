"""What this topic adds to the bots."""

from nightdeck.games.cybersteel.bots.actor import Tactics

TACTICS = Tactics()
