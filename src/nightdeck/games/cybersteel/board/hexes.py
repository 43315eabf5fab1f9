"""Hex geometry, with points at the top. Each even-numbered row lies half a hex to the right.

People name a hex by column and row, as "C4". The rules use axial coordinates.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_uppercase
from typing import Annotated

from msgspec import Meta

from nightdeck.errors import BadInput

Hex = tuple[int, int]
HexName = Annotated[
    str, Meta(pattern=r"^([A-Za-z]{1,2}[1-9][0-9]?)?$", description='a hex such as "C4"')
]

DIRECTIONS: dict[str, Hex] = {
    "east": (1, 0),
    "south-east": (0, 1),
    "south-west": (-1, 1),
    "west": (-1, 0),
    "north-west": (0, -1),
    "north-east": (1, -1),
}
_STEPS = tuple(DIRECTIONS.values())
COLUMNS = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))]


def at_offset(column: int, row: int) -> Hex:
    return column - row // 2, row


def offset_of(hex: Hex) -> tuple[int, int]:
    return hex[0] + hex[1] // 2, hex[1]


def name_of(hex: Hex) -> str:
    column, row = offset_of(hex)
    return f"{COLUMNS[column]}{row + 1}"


def named(name: str) -> Hex:
    match = re.fullmatch(r"([A-Z]{1,2})([1-9][0-9]?)", name.upper())
    if not match:
        raise BadInput(f'expected a hex such as "C4", not {name[:20]!r}')
    return at_offset(COLUMNS.index(match[1]), int(match[2]) - 1)


def distance(a: Hex, b: Hex) -> int:
    q, r = a[0] - b[0], a[1] - b[1]
    return (abs(q) + abs(r) + abs(q + r)) // 2


def shifted(hex: Hex, by: Hex) -> Hex:
    return hex[0] + by[0], hex[1] + by[1]


def neighbours(hex: Hex) -> list[Hex]:
    q, r = hex
    return [(q + step_q, r + step_r) for step_q, step_r in _STEPS]


def footprint(anchor: Hex, across: int) -> list[Hex]:
    """A rhombus, from its top left hex (ruling footprint)."""
    if across == 1:
        return [anchor]
    return [(anchor[0] + q, anchor[1] + r) for r in range(across) for q in range(across)]


def corners(anchor: Hex, across: int) -> tuple[Hex, Hex]:
    """The first and last hexes of a footprint."""
    return anchor, (anchor[0] + across - 1, anchor[1] + across - 1)


def gap(these: Sequence[Hex], those: Sequence[Hex]) -> int:
    """Between the nearest hexes of two footprints, which their corners settle."""
    least_q, least_r = these[0][0] - those[-1][0], these[0][1] - those[-1][1]
    most_q, most_r = these[-1][0] - those[0][0], these[-1][1] - those[0][1]
    return max(0, least_q, least_r, least_q + least_r, -most_q, -most_r, -most_q - most_r)


def within(centre: Hex, radius: int) -> Iterator[Hex]:
    for r in range(-radius, radius + 1):
        for q in range(max(-radius, -radius - r), min(radius, radius - r) + 1):
            yield shifted(centre, (q, r))


def ray(start: Hex, toward: Hex, length: int, side: int = 1) -> list[Hex]:
    """The hexes after `start` on a straight line, which may go on past `toward`.

    Where it runs along an edge, `side` (1 or -1) says which of the two hexes it takes.
    """
    q, r, far = toward[0] - start[0], toward[1] - start[1], distance(start, toward)
    # A half rounds up or down by `side`. Where q and r both have one, they must go opposite ways.
    half_r = far - (side < 0)
    half_q = half_r if abs(r) == far else far - (side > 0)
    return [
        (start[0] + (q * n + half_q) // (2 * far), start[1] + (r * n + half_r) // (2 * far))
        for n in range(2, 2 * length + 1, 2)
        if far
    ]


def between(a: Hex, b: Hex, side: int = 1) -> list[Hex]:
    return ray(a, b, distance(a, b) - 1, side)


def cone(start: Hex, toward: Hex, length: int) -> list[Hex]:
    """The hexes whose centres lie within 30 degrees of the line."""
    heading = toward[0] - start[0], toward[1] - start[1]
    return [
        shifted(start, step)
        for step in within((0, 0), length)
        if (along := _dot(step, heading)) > 0
        and 4 * along**2 >= 3 * _dot(step, step) * _dot(heading, heading)
    ]


def across(start: Hex, centre: Hex, length: int) -> list[Hex]:
    """A straight row through `centre`, at right angles to the line from `start`."""
    q, r = (centre[0] - start[0], centre[1] - start[1]) if centre != start else _STEPS[0]
    left, right = shifted(centre, (q + 2 * r, -2 * q - r)), shifted(centre, (-q - 2 * r, 2 * q + r))
    return [*ray(centre, left, (length - 1) // 2)[::-1], centre, *ray(centre, right, length // 2)]


def _dot(a: Hex, b: Hex) -> int:
    """Twice the dot product of the two steps on the page."""
    return 2 * a[0] * b[0] + 2 * a[1] * b[1] + a[0] * b[1] + a[1] * b[0]
