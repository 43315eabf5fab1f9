"""Aetherfall, as the engine knows it."""

from nightdeck.engine.game import Book

GAME = Book(id="aetherfall", title="Aetherfall", plain_check={})
