"""Cyberdiving in 2069, as the engine knows it."""

from nightdeck.engine.game import Book

GAME = Book(id="cyberdiving", title="Cyberdiving in 2069", plain_check={})
