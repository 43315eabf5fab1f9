"""Ways with one turn at most, for a vehicle whose steering is damaged."""

from collections.abc import Iterator
from itertools import pairwise

from nightdeck.games.cybersteel.board import hexes, places
from nightdeck.games.cybersteel.board.ground import Ways
from nightdeck.games.cybersteel.board.hexes import DIRECTIONS, Hex
from nightdeck.games.cybersteel.board.paths import gait_of
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.state import Scene

_DEAREST_STEP = 99


def turns_in(way: list[Hex]) -> int:
    headings = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(way)]
    return sum(one != other for one, other in pairwise(headings))


def one_turn(scene: Scene, mover: Combatant, end: Hex, ways: Ways) -> tuple[list[Hex], int] | None:
    """The cheapest such way among the hexes that it can reach at all, and its cost."""
    assert mover.at
    ground, gait = places.ground(scene), gait_of(scene, mover)

    def step(start: Hex, onto: Hex) -> int:
        elsewhere = frozenset(hexes.within(start, 2)) - {onto}
        return ground.ways(start, gait, _DEAREST_STEP, elsewhere)[onto].cost

    found = [
        (way, sum(step(*pair) for pair in pairwise([mover.at, *way])))
        for leg in _straight(mover.at, ways)
        for rest in ([[]] if leg[-1] == end else _straight(leg[-1], ways))
        if (way := leg + rest)[-1] == end
    ]
    return min(found, key=lambda each: each[1], default=None)


def _straight(start: Hex, ways: Ways) -> Iterator[list[Hex]]:
    for heading in DIRECTIONS.values():
        leg = [hexes.shifted(start, heading)]
        while leg[-1] in ways and ways[leg[-1]].before:
            yield leg
            leg = [*leg, hexes.shifted(leg[-1], heading)]
