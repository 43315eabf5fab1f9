"""Moved to `draws`."""

from nightdeck.dice.draws import drawing_from, drawing_singly

__all__ = ["drawing_from", "drawing_singly"]
