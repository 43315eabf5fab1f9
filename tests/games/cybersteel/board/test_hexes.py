"""Properties of the geometry, checked against the plane and against slow, obvious searches."""

from itertools import pairwise
from math import atan2, degrees, dist, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nightdeck.games.cybersteel.board import hexes, masks
from nightdeck.games.cybersteel.board.ground import Ground
from nightdeck.games.cybersteel.board.ways import Gait

often = settings(max_examples=60, deadline=None, derandomize=True)
anywhere = st.tuples(st.integers(-30, 30), st.integers(-30, 30))
sides = st.sampled_from([1, -1])
maps = st.lists(st.text("....,#o%", min_size=5, max_size=5), min_size=5, max_size=5).map(tuple)
on_the_map = st.builds(hexes.at_offset, st.integers(0, 4), st.integers(0, 4))


def on_the_page(hex):
    return hex[0] + hex[1] / 2, hex[1] * sqrt(3) / 2


def bearing(a, b):
    (ax, ay), (bx, by) = on_the_page(a), on_the_page(b)
    return degrees(atan2(by - ay, bx - ax))


def test_an_even_row_lies_half_a_hex_to_the_right():
    around = {hexes.name_of(hex) for hex in hexes.neighbours(hexes.named("C2"))}
    assert around == {"B2", "D2", "C1", "D1", "C3", "D3"}


@often
@given(st.integers(0, 59), st.integers(0, 59))
def test_every_hex_has_a_name_that_leads_back_to_it(column, row):
    hex = hexes.at_offset(column, row)
    assert hexes.named(hexes.name_of(hex).lower()) == hex
    assert hexes.offset_of(hex) == (column, row)


@often
@given(anywhere, anywhere, anywhere)
def test_distance_is_a_metric(a, b, c):
    assert hexes.distance(a, b) == hexes.distance(b, a)
    assert (hexes.distance(a, b) == 0) == (a == b)
    assert hexes.distance(a, c) <= hexes.distance(a, b) + hexes.distance(b, c)


@pytest.mark.parametrize("radius", range(6))
def test_a_burst_is_what_so_many_steps_reach(radius):
    reached = {(2, 3)}
    for _ in range(radius):
        reached |= {onward for hex in reached for onward in hexes.neighbours(hex)}
    assert sorted(hexes.within((2, 3), radius)) == sorted(reached)
    assert len(reached) == 1 + 3 * radius * (radius + 1)


@often
@given(anywhere, anywhere, sides)
def test_a_line_is_unbroken_straight_and_the_same_from_either_end(a, b, side):
    length = hexes.distance(a, b)
    line = [a, *hexes.ray(a, b, length, side)]
    assert line[-1] == b
    assert all(hexes.distance(*step) == 1 for step in pairwise(line))
    assert hexes.between(a, b, side) == hexes.between(b, a, side)[::-1]
    for n, hex in enumerate(line[1:], 1):
        exact = [p + (q - p) * n / length for p, q in zip(a, b, strict=True)]
        assert dist(on_the_page(hex), on_the_page(exact)) < 1 / sqrt(3) + 0.01


@often
@given(anywhere, anywhere, st.integers(1, 6))
def test_a_cone_is_sixty_degrees_wide(start, toward, length):
    def off_the_line(hex):
        return abs((bearing(start, hex) - bearing(start, toward) + 180) % 360 - 180)

    around = set(hexes.within(start, length)) - {start} if start != toward else set()
    expected = {hex for hex in around if off_the_line(hex) <= 30 + 1e-9}
    assert set(hexes.cone(start, toward, length)) == expected


@often
@given(anywhere, anywhere, st.integers(1, 9))
def test_a_wall_is_unbroken_and_of_its_length(start, centre, length):
    wall = hexes.across(start, centre, length)
    assert len(set(wall)) == length
    assert centre in wall
    assert all(hexes.distance(*step) == 1 for step in pairwise(wall))


@pytest.mark.parametrize("across", range(1, 5))
def test_a_token_fills_a_square_number_of_hexes(across):
    assert len(set(hexes.footprint((0, 0), across))) == across**2


@often
@given(on_the_map, on_the_map, st.integers(1, 4), st.integers(1, 4))
def test_the_gap_between_two_tokens_is_that_of_their_nearest_hexes(a, b, across_a, across_b):
    these, those = hexes.footprint(a, across_a), hexes.footprint((2 * b[0], 2 * b[1]), across_b)
    assert hexes.gap(these, those) == min(hexes.distance(p, q) for p in these for q in those)


@often
@given(maps, on_the_map, on_the_map)
def test_whoever_can_be_seen_can_see(rows, a, b):
    ground = Ground(rows)
    if ground.fits(a, 1) and ground.fits(b, 1):
        assert ground.sight(a, b).unseen == ground.sight(b, a).unseen


@often
@given(maps, on_the_map, st.integers(0, 8))
def test_the_ways_are_the_cheapest_and_cost_what_their_hexes_do(rows, start, most):
    ground, prices = Ground(rows), {".": 1, "%": 1, ",": 2, "o": 2}
    price = {hex: prices[t.symbol] for hex, t in ground.terrain.items() if t.symbol in prices}
    cheapest = {start: 0}
    for _ in range(most):
        for hex, spent in list(cheapest.items()):
            for onward in filter(price.__contains__, hexes.neighbours(hex)):
                cheapest[onward] = min(cheapest.get(onward, 99), spent + price[onward])
    ways = ground.ways(start, Gait(), most, 0)
    costs = ways.costs(masks.ALL)
    assert costs == {hex: cost for hex, cost in cheapest.items() if cost <= most}
    assert all(sum(price[hex] for hex in ways.way_to(end)) == costs[end] for end in costs)
