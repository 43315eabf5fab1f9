"""Aetherfall, as the engine knows it."""

from nightdeck.content.data import load_table
from nightdeck.engine.game import Book
from nightdeck.engine.rulings import Ruling
from nightdeck.games.aetherfall.loose import PlainPercentile

GAME = Book(
    id="aetherfall",
    title="Aetherfall",
    plain_check=PlainPercentile,
    rulings=load_table("nightdeck.games.aetherfall", "rulings", Ruling),
)
