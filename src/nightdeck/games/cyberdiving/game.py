"""Cyberdiving in 2069, as the engine knows it."""

from nightdeck.content.data import load_table
from nightdeck.engine.game import Book
from nightdeck.engine.rulings import Ruling
from nightdeck.games.cyberdiving.loose import PlainSkill

GAME = Book(
    id="cyberdiving",
    title="Cyberdiving in 2069",
    plain_check=PlainSkill,
    rulings=load_table("nightdeck.games.cyberdiving", "rulings", Ruling),
)
