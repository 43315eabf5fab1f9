"""Cybersteel, as the engine knows it."""

from nightdeck.engine.game import Book

GAME = Book(id="cybersteel", title="Cybersteel", plain_check={})
