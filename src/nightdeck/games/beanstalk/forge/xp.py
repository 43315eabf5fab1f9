"""What a character has to spend."""

from nightdeck.games.beanstalk.state import Character


def earned(character: Character) -> int:
    """From sessions alone: not what they started with, nor what a debt brought."""
    return character.build.earned_xp if character.build else 0
