"""What is worked out for a whole map at once is what a hex at a time would give."""

from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nightdeck.games.cybersteel.board import hexes, masks
from nightdeck.games.cybersteel.board.ground import Ground
from nightdeck.games.cybersteel.board.shadows import sights_from
from nightdeck.games.cybersteel.board.state import LARGEST
from nightdeck.games.cybersteel.board.ways import Gait
from tests.games.cybersteel.board import naive

often = settings(max_examples=40, deadline=None, derandomize=True)
LAST = LARGEST - 1
WHOLE = naive.symbols_of(["." * LARGEST] * LARGEST).keys()
sides = st.sampled_from([0, 1, LAST - 1, LAST]) | st.integers(0, LAST)
anywhere = st.builds(hexes.at_offset, sides, sides)


def cluttered(seed, columns=15, rows=13, clear=(4, 40)):
    random = Random(seed)
    symbols = "." * random.randint(*clear) + "#+o=%!,v"
    drawn = tuple("".join(random.choices(symbols, k=columns)) for _ in range(rows))
    return Ground(drawn), naive.symbols_of(drawn), random


@often
@given(st.sets(anywhere))
def test_a_mask_holds_its_hexes_and_no_others(area):
    mask = masks.of(area)

    assert {hex for hex in WHOLE if masks.has(mask, hex)} == area
    assert set(masks.few(mask)) == set(map(masks.hex_at, masks.indexes(mask))) == area


@often
@given(anywhere, st.integers(1, 4), st.integers(-1, 131))
def test_a_range_holds_the_hexes_that_are_no_farther_off(anchor, across, most):
    body, within = (
        hexes.footprint(anchor, across),
        masks.within(masks.footprint(anchor, across), most),
    )

    assert within & masks.of(WHOLE) == masks.of(h for h in WHOLE if hexes.gap([h], body) <= most)


@often
@given(st.sets(anywhere), anywhere)
def test_the_nearest_of_several_is_the_first_in_the_order_of_reading(area, start):
    in_order = [hex for hex in WHOLE if hex in area]
    nearest = min(in_order, key=lambda hex: hexes.distance(start, hex), default=None)

    assert masks.nearest(masks.of(area), start) == nearest


@pytest.mark.parametrize("across", range(1, 5))
def test_a_token_fits_where_all_of_it_is_on_the_map_and_out_of_the_walls(across):
    ground, symbols, _ = cluttered(across, clear=(40, 40))

    for anchor in hexes.within((4, 6), 12):
        under = [symbols.get(hex, "#") for hex in hexes.footprint(anchor, across)]
        assert ground.fits(anchor, across) == ("#" not in under and "+" not in under)


def check_shadows(ground, symbols, anchor, across):
    body = hexes.footprint(anchor, across)
    ends = symbols.keys() - body
    best = {end: min(naive.sight(symbols, start, end) for start in body) for end in ends}
    swept = sights_from(masks.footprint(anchor, across), ground.painted)

    assert {hex: sight for sight, area in swept.items() for hex in masks.few(area)} == best
    assert sum(area.bit_count() for area in swept.values()) == len(ends)


@pytest.mark.parametrize("seed", range(40))
def test_the_shadows_are_what_following_every_line_finds(seed):
    """A token that the GM has enlarged may be in a wall, or overhang the map."""
    ground, symbols, random = cluttered(seed)
    check_shadows(ground, symbols, random.choice(list(symbols)), 1 + seed % 4)


@pytest.mark.parametrize(
    ("column", "row", "across"), [(0, 0, 1), (LAST, 0, 1), (0, LAST, 1), (LAST, LAST, 4)]
)
def test_shadows_reach_from_corner_to_corner_of_the_largest_map(column, row, across):
    ground, symbols, _ = cluttered(row + column, LARGEST, LARGEST, clear=(200, 300))
    check_shadows(ground, symbols, hexes.at_offset(column, row), across)


@pytest.mark.parametrize("seed", range(12))
def test_one_line_is_what_following_it_finds(seed):
    ground, symbols, random = cluttered(seed)
    start = random.choice(list(symbols))

    for end in symbols:
        assert ground.sight(start, end) == naive.sight(symbols, start, end)


@pytest.mark.parametrize("seed", range(40))
def test_the_ways_are_those_of_a_search_by_single_hexes(seed):
    ground, symbols, random = cluttered(seed)
    start, *barred = random.choices(list(symbols), k=12)
    across, most = 1 + seed % 3, random.choice([3, 8, 99])
    expected = naive.ways(symbols, start, across, most, set(barred))
    search = start, Gait(across), most, masks.of(barred)

    ways = ground.ways(*search)

    assert [*ways.costs(masks.ALL).items()] == [(hex, cost) for hex, (cost, _) in expected.items()]
    for goal in expected:
        assert ways.way_to(goal) == naive.way_to(expected, goal)[1:]
    for goal in random.choices(list(expected), k=10):
        assert ground.ways(*search, goal).way_to(goal) == ways.way_to(goal)


@pytest.mark.parametrize("seed", range(12))
def test_the_hexes_beyond_a_marked_step_are_those_whose_ways_take_one(seed):
    ground, symbols, random = cluttered(seed)
    start = random.choice(list(symbols))
    marked = {step: random.choices(list(symbols), k=20) for step in hexes.DIRECTIONS.values()}
    expected = naive.ways(symbols, start, 1, 12, set())

    def takes_one(end):
        steps = pairwise(naive.way_to(expected, end))
        return any(a in marked[b[0] - a[0], b[1] - a[1]] for a, b in steps)

    found = ground.ways(start, Gait(), 12, 0).beyond({s: masks.of(marked[s]) for s in marked})

    assert set(masks.few(found)) == set(filter(takes_one, expected))


@pytest.mark.parametrize("seed", range(16))
def test_a_body_is_in_view_along_a_line_with_no_wall_or_smoke_between(seed):
    ground, symbols, random = cluttered(seed)
    body = hexes.footprint(random.choice(list(symbols)), 1 + seed % 4)

    def sees(start):
        lines = (hexes.between(start, end, side) for end in body for side in (1, -1))
        return any({"#", "%"}.isdisjoint(map(symbols.get, line)) for line in lines)

    assert ground.in_view(masks.of(body)) & ground.whole == masks.of(filter(sees, symbols))


@pytest.mark.parametrize("seed", range(4))
def test_the_steps_to_everywhere_are_those_of_a_search_by_single_hexes(seed):
    ground, symbols, random = cluttered(seed)
    start = random.choice(list(symbols))
    expected = naive.ways(symbols, start, 1, 999, set())

    assert ground.steps_from(start) == {hex: cost for hex, (cost, _) in expected.items()}
