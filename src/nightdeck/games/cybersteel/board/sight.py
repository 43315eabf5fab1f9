"""What the terrain along a line does to a shot."""

from functools import lru_cache
from typing import NamedTuple

from nightdeck.games.cybersteel.board.catalog import BY_SYMBOL, TERRAIN

OPEN = TERRAIN["open"].symbol
OBSTACLES = [t.symbol for t in TERRAIN.values() if t.solid or t.opaque or t.conceals]
"""What matters anywhere on a line. Other terrain matters only in its last two hexes."""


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


@lru_cache(maxsize=4096)
def sight_along(left: str, right: str) -> Sight:
    """The better of the two lines from centre to centre. Grazing a wall gives Cover.

    A line is the symbols of the terrain that it enters, the target's last.
    """
    best, worst = sorted(map(_along, (left, right)))
    return best._replace(cover=best.cover or 1) if worst.blocked and not best.blocked else best


def _along(line: str) -> Sight:
    crossed = [BY_SYMBOL[symbol] for symbol in line]
    beside = crossed[-2:] if len(crossed) > 1 else []
    return Sight(
        blocked=any(terrain.solid for terrain in crossed),
        unseen=any(terrain.opaque for terrain in crossed),
        cover=max([terrain.cover for terrain in beside], default=0),
        concealed=any(terrain.conceals for terrain in crossed),
    )
