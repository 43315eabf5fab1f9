"""The rulings in `data/rulings`."""

from nightdeck.engine.rulings import Ruling
from nightdeck.games.cybersteel.tables import table

RULINGS = table("rulings", Ruling)
