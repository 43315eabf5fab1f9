"""What the terrain along a line does to a shot."""

from functools import cache
from typing import NamedTuple

from nightdeck.games.cybersteel.board.catalog import Terrain


class Sight(NamedTuple):
    """What lies between two combatants. Of two, the lesser is the better shot."""

    blocked: bool = False
    """There is no line of effect."""
    unseen: bool = False
    cover: int = 0
    concealed: bool = False

    @property
    def in_the_open(self) -> bool:
        return not (self.unseen or self.cover or self.concealed)


CLEAR = Sight()


def across(terrain: Terrain) -> Sight:
    """Of any hex that a line enters, the target's own included."""
    return Sight(blocked=terrain.solid, unseen=terrain.opaque, concealed=terrain.conceals)


def behind(terrain: Terrain) -> Sight:
    """Of the target's hex and the one before it, unless the shot is from an adjacent hex."""
    return Sight(cover=terrain.cover)


@cache
def both(one: Sight, other: Sight) -> Sight:
    """Of two things on the same line. Cover does not add up."""
    return Sight._make(map(max, one, other))


@cache
def better_line(left: Sight, right: Sight) -> Sight:
    """Of the two from centre to centre. Grazing a wall gives Cover."""
    best, worst = sorted((left, right))
    return best._replace(cover=best.cover or 1) if worst.blocked and not best.blocked else best
