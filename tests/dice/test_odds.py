from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

from hypothesis import given, settings
from hypothesis import strategies as st

from nightdeck.dice.odds import Odds
from nightdeck.dice.symbols import tally_odds

D6 = [(n,) for n in range(1, 7)]


@st.composite
def pools(draw):
    tallies = st.tuples(*[st.integers(-3, 3)] * draw(st.integers(1, 3)))
    return draw(st.lists(st.lists(tallies, min_size=1, max_size=5), max_size=4)), draw(tallies)


@given(pools())
@settings(derandomize=True, database=None, deadline=None)
def test_tallies_agree_with_listing_every_roll(pool):
    dice, start = pool
    rolls = Counter(tuple(map(sum, zip(start, *faces, strict=True))) for faces in product(*dice))

    assert tally_odds(dice, start) == Odds(rolls, rolls.total())


def test_weights_too_large_for_a_machine_word_stay_exact():
    odds = tally_odds([[(0,), (1,)]] * 100, (0,))

    assert odds.weights == {(heads,): comb(100, heads) for heads in range(101)}


def test_one_outcome_may_hold_all_the_weight():
    assert tally_odds([[(1,)] * 16] * 2, (0,)).weights == {(2,): 256}


def test_chances_and_means_are_fractions():
    odds = tally_odds([D6, D6], (1,))

    assert odds.chance((8,)) == Fraction(1, 6)
    assert odds.chance((2,)) == 0
    assert odds.chance_that(lambda total: total[0] >= 11) == Fraction(1, 6)
    assert odds.mean_of(lambda total: total[0]) == 8
