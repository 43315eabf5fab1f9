"""What `Ground.sight` says of a whole map at once, from the shadows that its obstacles cast.

Seen from one hex, every other has a ring and a place on that ring. A straight line crosses each
ring at the same bearing, which is place over ring, so no line has to be followed.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from math import ceil, floor, inf

from nightdeck.games.cybersteel.board.catalog import Terrain
from nightdeck.games.cybersteel.board.hexes import Hex

Polar = tuple[int, int]


def shadows(terrain: Mapping[Hex, Terrain], body: Sequence[Hex]) -> tuple[set[Hex], set[Hex]]:
    """The hexes to which the body's best line has Cover or Concealment, and those with no line."""
    solid = [hex for hex, each in terrain.items() if each.solid]
    smoky = [hex for hex, each in terrain.items() if each.conceals]
    covering = [hex for hex, each in terrain.items() if each.cover]
    blocked, covered = terrain.keys() - {*solid, *body}, set[Hex]()
    for start in body:
        walls, smoke = _Horizon(_around(start, solid)), _Horizon(_around(start, smoky))
        cover = set(_around(start, covering))
        for hex in blocked | covered:
            ring, place = _polar(start, hex)
            bearing = place / ring
            left, right = walls.hides(ring, bearing)
            if left and right:
                continue
            blocked.discard(hex)
            covered.add(hex)
            if left or right or (ring > 1 and (ring, place) in cover):
                continue
            left, right = smoke.hides(ring, bearing)
            # Cover also counts in the hex that a line crosses last, on the ring before.
            left = left or (ring - 1, place - floor(bearing + 0.5)) in cover
            right = right or (ring - 1, place - ceil(bearing - 0.5)) in cover
            if not (left and right):
                covered.remove(hex)
    return covered, blocked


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


def _around(start: Hex, hexes: Iterable[Hex]) -> list[Polar]:
    """Due east is both the first place on a ring and the last."""
    found = [_polar(start, hex) for hex in hexes if hex != start]
    return found + [(ring, 6 * ring) for ring, place in found if not place]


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
