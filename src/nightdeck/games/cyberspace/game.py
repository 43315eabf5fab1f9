"""Savage Worlds cyberspace, as the engine knows it."""

from nightdeck.content.data import load_table
from nightdeck.engine.game import Book
from nightdeck.engine.rulings import Ruling
from nightdeck.games.cyberspace.loose import PlainTrait

GAME = Book(
    id="cyberspace",
    title="Savage Worlds cyberspace",
    plain_check=PlainTrait,
    rulings=load_table("nightdeck.games.cyberspace", "rulings", Ruling),
)
