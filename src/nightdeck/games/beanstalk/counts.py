"""Counting up within what a saved scene can hold."""

from nightdeck.engine.state import MOST_COUNT


def raised(count: int, by: int = 1) -> int:
    """The GM can set any count to its very top, and play must still go on from there."""
    return min(MOST_COUNT, count + by)
