"""What open-ended odds claim must hold at any depth, and a shallow one shows a slip clearly."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest

from nightdeck import odds
from nightdeck.dice.exact.budget import Budget, Deeper
from nightdeck.dice.exact.evaluation import at_depth
from nightdeck.dice.notation.parser import parse
from tests.dice.exact.listing import every_roll


def agrees(found, listed, untried):
    """No weight is too great, and none falls short unless it lies where the rest is said to."""
    for n in listed.keys() | found.weights.keys():
        chance = Fraction(found.weights.get(n, 0), found.total)
        unplaced = Fraction(found.missing, found.total) if found.lost and found.lost.holds(n) else 0
        assert listed[n] - unplaced <= chance <= listed[n] + untried, n


def at_shallow_depths(text):
    found = []
    for depth in (3, 5, 7, 18):
        budget = Budget()
        budget.depth = depth
        with suppress(Deeper):
            found.append(at_depth(parse(text).root, budget))
    assert found
    return found


@pytest.mark.parametrize(
    "text",
    [
        # Runs that are cut off.
        "1d3x>1dl1dh1",
        "1d4x>2dl1dh1df=1",
        "1d4x>2x=1dl1dh1df=1",
        "1d4x>2dl1|h1",
        "1d3xxoh1|=3",
        "1d3x>1ro=3lim1dh1",
        "1d3x>1rol1|h1",
        "1d3x>1kh2|l1",
        "1dFx>-1dl1dh1",
        # What is taken back runs on one way, and the whole both ways.
        "(d3!-1)d2dl1df<2",
        "(d2!)dFroh2",
        # Entries that are known only by their bounds.
        "{d2!-d2!,d2!-d2!,1}kh2",
        "{d3!/2,d2}k<2",
        "{d3!,-d3!,d2}kh1",
        "{d3!,-d3!}kl1",
        "{-d3!,d3!}dl1|h1df>3",
        # Counts that have no closed form.
        "(d3!//2)d2!",
        "(d2*d2!)d2",
        "(d2!)d2!!x",
        "(d2!)d3x=1kl1",
        "(d3!-1)d3xo=1kh1",
        # Compounding downward, and arithmetic on what is not listed.
        "1d3x!!min2",
        "2dF!!<0kh1",
        "2dF!!<0min-2",
        "2d3!!min2",
        "d3!/2+d2!/3",
        "d3!/2-d2!/3",
        "10/d3!",
        "d2!%d3!",
        "d2!//d3!",
        "abs(5-d3!)",
        "d2!*(d3-2)",
        "d2!**2",
    ],
)
def test_shallow_odds_agree_with_the_rolls(text):
    listed, untried = every_roll(text, 1200)

    for found in at_shallow_depths(text):
        agrees(found, listed, untried)


@pytest.mark.parametrize("text", ["(d3!-1)d2dl1df<2", "(d2!)dFroh2"])
def test_lower_bounds_hold_when_some_rolls_are_taken_back(text):
    """The rolls that can be tried leave too much untried to show it, so a deeper list stands in."""
    deeper = odds(text)

    for found in at_shallow_depths(text):
        agrees(found, Counter(deeper.outcomes), deeper.beyond)


@pytest.mark.parametrize("dice", ["1d2!", "2d2x=1", "1d3x>1max1", "(d2!)d1"])
def test_dropping_from_both_ends_of_a_few_open_ended_dice(dice):
    for low, high in product((1, 2), repeat=2):
        for text in (f"{dice}dl{low}dh{high}", f"{dice}dh{high}dl{low}", f"{dice}dl{low}|h{high}"):
            agrees(at_shallow_depths(text)[-1], *every_roll(text, 60))


def test_three_dice_are_dropped_even_if_only_one_was_thrown_at_first():
    # A die is left only if there are four, which takes three sixes in a row.
    assert odds("1d6!dl2dh1").chance(0) == 1 - Fraction(1, 6**3)
