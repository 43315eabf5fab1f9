"""Encumbrance, and what else gear does to a check."""

from collections.abc import Iterator

from nightdeck.games.beanstalk.effects import Named
from nightdeck.games.beanstalk.state import Character, Scene


def gear_modifiers(scene: Scene, character: Character, tags: set[str]) -> Iterator[Named]:
    return iter(())


def overloaded(scene: Scene, character: Character) -> bool:
    """They carry so much that they lose their free maneuver."""
    return False
