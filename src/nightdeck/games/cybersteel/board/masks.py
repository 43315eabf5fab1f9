"""Sets of hexes as the bits of one number, so that a whole map is worked on at once.

`&` is the hexes in both, `|` those in either, and `& ~` those in the first alone. A step in any
direction changes every hex's index by the same amount, so a shift moves a whole set.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress

from nightdeck.games.cybersteel.board import hexes
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.state import LARGEST

Mask = int

_MARGIN = 5
"""Room around the largest map, for a token that overhangs it and for the hexes beside that."""
SPAN = LARGEST + _MARGIN
"""No hex of a token is this many columns or rows from any hex of its map."""
ROW = 2 * SPAN
"""Wide enough to tell a long step to the east from one to the west, a row down."""
_A1 = _MARGIN * (ROW + 1)
SIZE = _A1 + ROW * SPAN
ALL = (1 << SIZE) - 1
OFF_THE_MAP = " "


def stride(step: Hex) -> int:
    """What a step adds to an index."""
    return ROW * step[1] + step[0]


def index(hex: Hex) -> int:
    return _A1 + ROW * hex[1] + hex[0]


def hex_at(index: int) -> Hex:
    r, q = divmod(index - _A1 + ROW // 3, ROW)
    return q - ROW // 3, r


STRIDES = tuple(map(stride, hexes.DIRECTIONS.values()))
FRAME = sum(
    ((1 << (SPAN + _MARGIN)) - 1) << index(hexes.at_offset(-_MARGIN, row))
    for row in range(-_MARGIN, SPAN)
)


def laid_out(rows: Sequence[str]) -> str:
    """A map's symbols, each at its hex's index."""
    staggered = (row.ljust(ROW - n % 2, OFF_THE_MAP) for n, row in enumerate(rows))
    return (OFF_THE_MAP * _A1 + "".join(staggered)).ljust(SIZE, OFF_THE_MAP)


def where(laid_out: str, symbol: str) -> Mask:
    digits = bytearray(b"0" * 256)
    digits[ord(symbol)] = ord("1")
    return int(laid_out[::-1].encode().translate(digits), 2)


def has(mask: Mask, hex: Hex) -> bool:
    """For a hex on the map or near it."""
    return 0 <= (at := index(hex)) < SIZE and bool(mask & (1 << at))


def indexes(mask: Mask) -> Iterator[int]:
    """In the order of reading."""
    bits = f"{mask:b}"[::-1].encode().replace(b"0", b"\0")
    return compress(range(SIZE), bits)


def few(mask: Mask) -> Iterator[Hex]:
    """The hexes of a small set, without passing over all that are not in it."""
    while mask:
        at = mask.bit_length() - 1
        mask ^= 1 << at
        yield hex_at(at)


def union(masks: Iterable[Mask]) -> Mask:
    whole = 0
    for mask in masks:
        whole |= mask
    return whole


def moved(mask: Mask, step: Hex) -> Mask:
    by = stride(step)
    return mask << by if by > 0 else mask >> -by


def turned(mask: Mask) -> Mask:
    """Through half a turn."""
    return int(f"{mask:0{SIZE}b}"[::-1], 2)


def around(mask: Mask) -> Mask:
    """With all their neighbours."""
    east, west = mask | (mask << 1), mask | (mask >> 1)
    return east | west | (west << ROW) | (east >> ROW)


def within(mask: Mask, distance: int) -> Mask:
    for _ in range(min(distance, ROW)):
        mask = around(mask) & FRAME
    return mask if distance >= 0 else 0


def nearest(mask: Mask, hex: Hex) -> Hex | None:
    """Of several, the first in the order of reading."""
    near = footprint(hex, 1)
    for _ in range(ROW if mask else 0):
        if found := near & mask:
            return hex_at((found & -found).bit_length() - 1)
        near = within(near, 1)
    return None


@lru_cache(maxsize=2048)
def footprint(anchor: Hex, across: int) -> Mask:
    return of(hexes.footprint(anchor, across))


def of(area: Iterable[Hex]) -> Mask:
    return union(1 << at for hex in area if 0 <= (at := index(hex)) < SIZE)


def anchors_on(mask: Mask, across: int) -> Mask:
    """Every place for a token's top left hex that would put some of it on these hexes."""
    return union(mask >> stride(step) for step in hexes.footprint((0, 0), across))


def anchors_within(mask: Mask, across: int) -> Mask:
    """Every such place that would put all of it on them."""
    return mask & ~anchors_on(~mask, across)
