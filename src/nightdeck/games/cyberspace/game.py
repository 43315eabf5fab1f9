"""Savage Worlds cyberspace, as the engine knows it."""

from nightdeck.engine.game import Book

GAME = Book(id="cyberspace", title="Savage Worlds cyberspace", plain_check={})
