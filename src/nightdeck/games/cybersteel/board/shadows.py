"""The lines to every hex of a map at once, from the shadows that its obstacles cast.

Seen from one hex, every other has a ring and a place on that ring. A straight line crosses each
ring at the same bearing, which is place over ring, so no line has to be followed. Only the half to
the south is worked out. For the north, the map is turned around. What an obstacle does to a shot
is in `sight`.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import accumulate
from operator import or_

from nightdeck.games.cybersteel.board import hexes, masks
from nightdeck.games.cybersteel.board.catalog import BY_SYMBOL, Terrain
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.masks import SPAN, Mask
from nightdeck.games.cybersteel.board.sight import CLEAR, Sight, across, behind, better_line, both

Sights = dict[Sight, Mask]
Lines = tuple[Mask, Mask]
"""For each of the two lines to a hex, which differ where they run along an edge."""

_EYE = SPAN
"""The index of the hex that is looked from, once the map has been moved there."""
_SOUTHWARD = [step for step in hexes.DIRECTIONS.values() if step[1] >= 0]


def sights_from(body: Mask, painted: Mapping[str, Mask]) -> Sights:
    """The best that any hex of a body has of each other hex. `painted` is by symbol."""
    turned = {symbol: masks.turned(mask) for symbol, mask in painted.items()}
    south, north = _to_the_south(body, painted), _to_the_south(masks.turned(body), turned)
    best, settled = {}, body
    for sight in sorted({*south, *north}):
        if ends := (south[sight] | masks.turned(north[sight])) & ~settled:
            best[sight], settled = ends, settled | ends
    return best


def _to_the_south(body: Mask, painted: Mapping[str, Mask]) -> Sights:
    """Every sight that some hex of the body has."""
    half, ground, found = _half(), masks.union(painted.values()), defaultdict[Sight, Mask](int)
    obstacles = {sight: [*masks.indexes(mask)] for sight, mask in _by_sight(across, painted)}
    covers = list(_by_sight(behind, painted))
    for start in masks.indexes(body):
        back = start - _EYE
        shadows = [
            *((sight, half.shadows(_moved(at, back))) for sight, at in obstacles.items()),
            *((sight, half.sheltered(mask >> back)) for sight, mask in covers),
        ]
        ends = (ground >> back) & half.beyond[1]
        left, right = (_sorted_out(ends, [(s, at[n]) for s, at in shadows]) for n in (0, 1))
        for one, these in left.items():
            for other, those in right.items():
                if shared := these & those:
                    found[better_line(one, other)] |= shared << back
    return found


def in_view(body: Mask, screens: Mask) -> Mask:
    """The hexes that have some line to a body with none of the screens between them and it."""
    turned = _in_view_to_the_south(masks.turned(body), masks.turned(screens))
    return body | _in_view_to_the_south(body, screens) | masks.turned(turned)


def _in_view_to_the_south(body: Mask, screens: Mask) -> Mask:
    half, obstacles, found = _half(), [*masks.indexes(screens)], 0
    for start in masks.indexes(body):
        left, right = half.shadows(_moved(obstacles, start - _EYE), rings_behind=1)
        found |= (half.beyond[1] & ~(left & right)) << (start - _EYE)
    return found & masks.ALL


def _by_sight(
    rule: Callable[[Terrain], Sight], painted: Mapping[str, Mask]
) -> Iterator[tuple[Sight, Mask]]:
    sights = {symbol: rule(BY_SYMBOL[symbol]) for symbol in painted}
    for sight in {*sights.values()} - {CLEAR}:
        yield sight, masks.union(painted[symbol] for symbol in sights if sights[symbol] == sight)


def _moved(indexes: list[int], back: int) -> list[int]:
    return [at - back for at in indexes[bisect_left(indexes, back) :]]


def _sorted_out(ends: Mask, shadows: Iterable[tuple[Sight, Mask]]) -> Sights:
    """The ends, by all that is on the line to each."""
    found = {CLEAR: ends}
    for obstacle, shadow in shadows:
        for sight, these in list(found.items()):
            if shaded := these & shadow:
                found[sight] ^= shaded
                worse = both(sight, obstacle)
                found[worse] = found.get(worse, 0) | shaded
    return found


class _Half:
    """Every hex that is level with the eye or south of it, by ring and by bearing."""

    def __init__(self) -> None:
        self._polar = {
            _EYE + masks.stride(step): _polar(step)
            for row in range(SPAN)
            for column in range(1 - SPAN, SPAN - row % 2)
            if (step := hexes.at_offset(column, row)) != (0, 0)
        }
        on_ring, on_bearing = defaultdict[int, Mask](int), defaultdict[float, Mask](int)
        for at, (ring, place) in self._polar.items():
            on_ring[ring] |= 1 << at
            on_bearing[place / ring] |= 1 << at
        self._rings = [self._polar.get(at, (0, 0))[0] for at in range(masks.SIZE)]
        self._bearings = sorted(on_bearing)
        self._before = [0, *accumulate(map(on_bearing.pop, self._bearings), or_)]
        """The hexes at all bearings before the nth."""
        inward = [on_ring[ring] for ring in range(max(on_ring) + 1, -1, -1)]
        self.beyond = [*accumulate(inward, or_)][::-1]
        """The hexes on the nth ring or farther out."""
        self._arc = cache(self._lines_through)

    def _lines_through(self, at: int) -> tuple[int, int]:
        """Lines are numbered clockwise, two to a bearing: just before it, and just after."""
        if at == _EYE:
            return 0, 0
        ring, place = self._polar[at]
        first, last = (
            bisect_left(self._bearings, edge) + bisect_right(self._bearings, edge)
            for edge in ((place - 0.5) / ring, (place + 0.5) / ring)
        )
        return first, last

    def _wedge(self, first: int, last: int) -> Lines:
        before = self._before
        return (
            before[(last + 1) // 2] ^ before[(first + 1) // 2],
            before[last // 2] ^ before[first // 2],
        )

    def shadows(self, obstacles: list[int], rings_behind: int = 0) -> Lines:
        """The hexes whose lines enter any of these. One that is itself in the dark adds nothing."""
        lit, left, right = bytearray(b"\1") * (2 * len(self._bearings)), 0, 0
        for at in sorted(obstacles, key=self._rings.__getitem__):
            first, last = self._arc(at)
            if lit.find(1, first, last) >= 0:
                lit[first:last] = bytes(last - first)
                beyond = self.beyond[self._rings[at] + rings_behind]
                wedge = self._wedge(first, last)
                left, right = left | (wedge[0] & beyond), right | (wedge[1] & beyond)
                if 1 not in lit:
                    break
        return left, right

    def sheltered(self, cover: Mask) -> Lines:
        """The hexes, past the first ring, whose lines have any of these among their last two.

        A line's last step is its first, but for taking the other side of an edge.
        """
        left = right = cover
        for step in _SOUTHWARD:
            onward = masks.moved(cover, step)
            wedge = self._wedge(*self._arc(_EYE + masks.stride(step)))
            left, right = left | (onward & wedge[1]), right | (onward & wedge[0])
        return left & self.beyond[2], right & self.beyond[2]


_half = cache(_Half)


def _polar(step: Hex) -> tuple[int, int]:
    """Its ring and its place. Places are counted clockwise from due east."""
    q, r = step
    if q > 0:
        return q + r, r
    return (r, r - q) if q + r > 0 else (-q, -3 * q - r)
