"""The lines to every hex of a map at once, from the shadows that its obstacles cast.

Seen from one hex, every other has a ring and a place on that ring. A straight line crosses each
ring at the same bearing, which is place over ring, so no line has to be followed.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil, floor, inf

from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.sight import CLEAR, OBSTACLES, OPEN, Sight, sight_along

Polar = tuple[int, int]


def sights_from(body: Sequence[Hex], symbols: Mapping[Hex, str]) -> dict[Hex, Sight]:
    """The best that any hex of a body has of each other hex."""
    best = dict(_sights(body[0], symbols, symbols.keys() - body))
    for start in body[1:]:
        for hex, sight in _sights(start, symbols, [hex for hex in best if best[hex] != CLEAR]):
            best[hex] = min(best[hex], sight)
    return best


def _sights(
    start: Hex, symbols: Mapping[Hex, str], ends: Iterable[Hex]
) -> Iterator[tuple[Hex, Sight]]:
    """Each line is cut down to one of each obstacle that it crosses, and its last two hexes."""
    around = {_polar(start, hex): s for hex, s in symbols.items() if s != OPEN and hex != start}
    # Due east is both the first place on a ring and the last.
    around |= {(ring, 6 * ring): symbol for (ring, place), symbol in around.items() if not place}
    obstacles = {symbol: [at for at in around if around[at] == symbol] for symbol in OBSTACLES}
    horizons = [(symbol, _Horizon(found)) for symbol, found in obstacles.items() if found]
    for end in ends:
        ring, place = _polar(start, end)
        left = right = symbols[end]
        if ring > 1:
            bearing = place / ring
            left = around.get((ring - 1, place - floor(bearing + 0.5)), OPEN) + left
            right = around.get((ring - 1, place - ceil(bearing - 0.5)), OPEN) + right
            for symbol, horizon in horizons:
                hides_left, hides_right = horizon.hides(ring, bearing)
                left, right = symbol * hides_left + left, symbol * hides_right + right
        yield end, sight_along(left, right)


class _Horizon:
    """The ring of the nearest obstacle at every bearing. The near are laid over the far."""

    def __init__(self, obstacles: list[Polar]) -> None:
        edges: list[float] = []
        rings = [inf]
        for ring, place in sorted(obstacles, reverse=True):
            low, high = (place - 0.5) / ring, (place + 0.5) / ring
            first, last = bisect_left(edges, low), bisect_right(edges, high)
            edges[first:last] = low, high
            rings[first : last + 1] = rings[first], ring, rings[last]
        self._edges, self._rings = edges, rings

    def hides(self, ring: int, bearing: float) -> tuple[bool, bool]:
        """For each of the two lines, which differ where they run along an obstacle's edge."""
        left, right = bisect_left(self._edges, bearing), bisect_right(self._edges, bearing)
        return self._rings[left] <= ring, self._rings[right] <= ring


def _polar(start: Hex, hex: Hex) -> Polar:
    """Places are counted clockwise from due east."""
    q, r, half_turns = hex[0] - start[0], hex[1] - start[1], 0
    if r < 0 or (r == 0 and q < 0):
        q, r, half_turns = -q, -r, 1
    if q > 0:
        ring, place = q + r, r
    elif q + r > 0:
        ring, place = r, r - q
    else:
        ring, place = -q, -3 * q - r
    return ring, place + 3 * ring * half_turns
