import pickle
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, inf, sqrt

import pytest

from nightdeck import estimate, odds
from nightdeck.dice.distribution import Bounds, Distribution
from nightdeck.dice.odds import Odds
from nightdeck.errors import BadInput
from tests.dice.exact.listing import every_roll

TINY = Fraction(1, 10**9)


def acing_at_least(sides, target):
    aces, rest = divmod(target - 1, sides)
    return Fraction(sides - rest, sides ** (aces + 1))


@pytest.mark.parametrize("target", [1, 6, 7, 59, 73, 200, 601])
def test_questions_past_the_list_are_answered_exactly(target):
    d6, d8 = acing_at_least(6, target), acing_at_least(8, target)

    assert odds("d6!").at_least(target) == d6
    assert odds("d6!").chance(target) == d6 - acing_at_least(6, target + 1)
    assert odds("d6!").at_most(target - 1) == 1 - d6
    assert odds("-d6!").at_most(-target) == d6
    assert odds("d6!/2").at_least(target / 2) == d6
    assert odds("s8").at_least(target) == 1 - (1 - d6) * (1 - d8)
    assert odds("3d6!!kl1").at_least(target) == d6**3
    assert odds(f"(d6!)>={target}").chance(1) == d6


@pytest.mark.parametrize("total", [500, 521, 5250, 9000])
def test_a_large_sum_agrees_with_inclusion_and_exclusion(total):
    overflowing = range((total - 500) // 20 + 1)
    ways = sum((-1) ** n * comb(500, n) * comb(total - 20 * n - 1, 499) for n in overflowing)

    assert odds("500d20").chance(total) == Fraction(ways, 20**500)


@pytest.mark.parametrize("total", [500, 507, 2100])
def test_a_large_exploding_sum_is_some_sixes_and_the_faces_that_end_them(total):
    choose = cache(comb)

    def ending_on(rest):
        overflowing = range((rest - 500) // 5 + 1)
        return sum((-1) ** n * choose(500, n) * choose(rest - 5 * n - 1, 499) for n in overflowing)

    assert odds("500d6!").chance(total) == sum(
        Fraction(comb(499 + sixes, sixes) * ending_on(total - 6 * sixes), 6 ** (500 + sixes))
        for sixes in range((total - 500) // 6 + 1)
    )


def all_of_an_acing_number(sides, chance):
    """The chance that something holds for every one of 1dX! dice."""
    return sum(chance**n for n in range(1, sides)) / (sides - chance**sides)


@pytest.mark.parametrize("face", range(1, 7))
def test_one_kept_of_an_open_ended_number_of_dice(face):
    chance = all_of_an_acing_number(6, Fraction(face, 6))

    assert odds("(d6!)d6kh1").at_most(face) == chance
    assert odds("(d6!)d6kl1").at_least(7 - face) == chance
    # A six that explodes is the highest already.
    assert odds("(d6!)d6!kh1").at_most(face) == chance


def test_both_ends_of_an_open_ended_number_of_dice():
    def all_among(faces):
        return all_of_an_acing_number(6, Fraction(faces, 6))

    # Only a 5 and a 6 make 11, and of dice that all show 1 only one is kept.
    assert odds("(d6!)d6kh1|l1").chance(11) == all_among(2) - 2 * all_among(1)
    assert odds("(d6!)d6kh1|l1").chance(1) == all_among(1)


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        # The kept dice are all 2s, so at most two of the 70 are 1s.
        ("70d2dl2", 1 + 70 + comb(70, 2)),
        # The same, and both new dice are 2s.
        ("70d2rol2-4", Fraction(1 + 70 + comb(70, 2), 4)),
        ("70d2ro1lim2-4", 1 + Fraction(70, 2) + Fraction(comb(70, 2), 4)),
    ],
)
def test_a_few_of_many_dice_go(text, ways):
    assert odds(text).chance(136) == Fraction(ways, 2**70)


@pytest.mark.parametrize(
    ("die", "hits", "sides"),
    [
        ("d10>=8", 3, 10),
        ("d10<8", 7, 10),
        ("d10cs!=8", 9, 10),
        ("dF=0", 1, 3),
        ("dT<=35", 4, 10),
        ("d6>6", 0, 6),
        ("d6<=6", 6, 6),
        ("d1000000000>1", 10**9 - 1, 10**9),
    ],
)
def test_a_count_of_plain_dice_is_binomial(die, hits, sides):
    ways = {n: comb(5, n) * hits**n * (sides - hits) ** (5 - n) for n in range(6)}

    assert odds(f"5{die}").outcomes == {n: Fraction(w, sides**5) for n, w in ways.items() if w}


def test_a_count_of_an_open_ended_number_of_dice():
    even = Fraction(1, 3)

    assert odds("(d4!-1)d3odd").chance(0) == all_of_an_acing_number(4, even) / even
    assert odds("(d4!*2)d3odd").chance(0) == all_of_an_acing_number(4, even**2)


def test_a_product_of_open_ended_dice():
    def acing(total):
        return acing_at_least(6, total) - acing_at_least(6, total + 1)

    for total in (35, 700):
        ways = sum(acing(n) * acing(total // n) for n in range(1, total + 1) if not total % n)
        assert odds("d6!*d6!").chance(total) == ways


def test_a_count_of_explosions_is_negative_binomial():
    assert odds("5d10!cs=10").chance(80) == (
        comb(84, 80) * Fraction(1, 10) ** 80 * Fraction(9, 10) ** 5
    )


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("6d6!", 6 * Fraction(21, 5)),
        ("2d6!!+3", Fraction(57, 5)),
        ("3d6!p", 12),
        ("d20!>1", 210),
        ("4dF!", 0),
        ("d6!-d8!", Fraction(21, 5) - Fraction(36, 7)),
        ("d6!*d6!", Fraction(21, 5) ** 2),
        ("(d6!)d6", Fraction(21, 5) * Fraction(7, 2)),
        ("(d6!+1)d6", Fraction(26, 5) * Fraction(7, 2)),
        ("10d10!>=8", 10 * Fraction(11, 2) / Fraction(7, 10)),
        ("2d2!dl1", 6 - 1),
        ("(d6!)d6!", Fraction(21, 5) ** 2),
        ("(d20)d6!", Fraction(21, 2) * Fraction(21, 5)),
        ("100dFx=-1", 0),
        ("(d2*d3!)d2!", Fraction(3, 2) * 3 * 3),
        ("d6!/d2", Fraction(21, 5) * Fraction(3, 4)),
        ("20d6!df=6", 20 * (3 - Fraction(1, 5))),
    ],
)
def test_an_exploding_sum_has_an_exact_mean(text, mean):
    assert odds(text).mean == mean


@pytest.mark.parametrize("keep", [1, 4])
def test_kept_dice_that_then_explode_have_an_exact_mean(keep):
    kept = [sorted(roll)[-keep:] for roll in product(range(1, 5), repeat=8)]
    pips, fours = sum(map(sum, kept)), sum(dice.count(4) for dice in kept)

    assert odds(f"8d4kh{keep}!").mean == (pips + fours * Fraction(10, 3)) / len(kept)


@pytest.mark.parametrize(
    "text",
    [
        "3d4!kh2",
        "3d4!dl1",
        "3d4!dh1",
        "3d4!dl1cs<3",
        "3d4!>=3dl1cs<3",
        "3d4!>=3dl1",
        "2d4!dl1dh1",
        "2d4!>2dl2",
        "2d4!>2dh2",
        "2d4!>2dl1dh1",
        "2d4!>2dl1dh1df=1",
        "2d4!dh2kh1",
        "2d4!pdl2cs>=3",
        "2d4!ro1lim1",
        "2dF!dl1",
        "2d4!!even",
        "2d5!!>3odd",
        "2d4!!cs>5",
        "(d4!)d3cs<2",
        "{d6!,d6}kl1",
        "2d4!x3kh2",
        "2d4!ro1x",
        "2d4!rol1cs=2",
        "2d4!ro4lim1cs<2",
        "2d4!>=3rol1cs>=3",
        "2d4!xoh1cs=1",
        "2d4!>=3dh1",
        "2dFx=-1",
        "3d4!!kh1|l1",
        "5d3dl1!",
        "(d3!)d3kh2",
        "(d3!)d3kh2kl1",
        "(d3!)d3dl1cs>=3",
        "(d3!-1)d3dh1",
        "(d3!)d3!p",
        "(d3!)d3dl2",
        "(d3!-1)d3rol1",
        "(d3!)d3roh2cs=3",
        "(d3!)d3ro1lim2",
        "(d3!-1)d3kh1|l1",
        "2d4!>=3kh1|l1",
        "2d4!!rol1",
    ],
)
def test_sums_keeps_and_counts_that_grow_one_way_are_exact(text):
    found, (listed, untried) = odds(text), every_roll(text, 4000)

    assert found.precision == "exact"
    assert all(chance <= found.chance(n) <= chance + untried for n, chance in listed.items())


def test_the_parity_of_a_compounding_die():
    # 1 or 3 is odd, 2 is even, and a 4 changes nothing.
    assert odds("d4!!odd").outcomes == {0: Fraction(1, 3), 1: Fraction(2, 3)}


def test_dice_that_grow_both_ways_give_close_bounds():
    found = odds("d6!-d6!")
    low, high = found.chance(0)

    assert found.precision == "bounds"
    assert low <= Fraction(1, 7) <= high < low + TINY
    assert found.variance is None


def test_a_group_of_entries_with_bounds_has_bounds():
    # Two acing d2 tie once in three rolls, and here both pairs must.
    low, high = odds("{d2!-d2!,d2!-d2!}cs=0").chance(2)

    assert low <= Fraction(1, 9) <= high < low + TINY


@pytest.mark.parametrize("text", ["4d2kh3ro1", "4d3dl1xo3", "3dFkh1|l1"])
def test_kept_dice_that_are_thrown_again_or_count_against(text):
    assert odds(text).outcomes == every_roll(text, 5000)[0]


def test_both_ends_pick_tied_dice_as_the_roller_does():
    assert odds("4d3kh1|l1").outcomes == every_roll("4d3kh1|l1", 1000)[0]


def test_the_highest_and_the_lowest_of_many_dice():
    def spanning(gap):
        return (gap + 1) ** 10 - 2 * gap**10 + (gap - 1) ** 10

    # Ten dice that all show 7 are both the highest and the lowest, and only one is kept.
    assert odds("10d10kh1|l1").weights[7] == spanning(1) + spanning(3) + spanning(5) + 1


def test_far_out_dice_are_not_taken_as_tied():
    # Two acing d6 tie once in seven rolls, and only then is either left.
    low, high = odds("2d6!!dh1|l1").chance(0)

    assert low <= Fraction(6, 7) <= high < low + TINY


def test_bounds_are_given_where_exact_odds_would_cost_too_much():
    found = odds("(d6!)d6dl6")

    assert found.precision == "bounds"
    assert found.chance(0).low <= Fraction(5, 6) <= found.chance(0).high


def test_an_open_ended_number_of_dice_that_go_both_ways_has_bounds():
    found, (listed, untried) = odds("(d2!)dF!"), every_roll("(d2!)dF!", 300)

    assert (found.precision, found.mean) == ("bounds", 0)
    assert all(chance <= found.chance(n).high <= chance + untried for n, chance in listed.items())
    assert float(found.chance(0)) == pytest.approx(float(found.chance(0).low), abs=1e-9)


def test_a_group_may_repeat_a_fractional_entry():
    assert odds("{d2/2,d2/2}kh2").weights == {1: 1, Fraction(3, 2): 2, 2: 1}
    assert odds("{d2/2,d2/2,d2/2,d2/2,d2/2}kh4").chance(4) == Fraction(1 + 5, 32)


def test_one_expression_against_another():
    assert odds("d6").against(odds("d4")) == (Fraction(7, 12), Fraction(1, 6), Fraction(1, 4))
    assert odds("d6!").against(odds("100")).higher == acing_at_least(6, 101)


def test_two_open_ended_expressions_compare_within_bounds():
    versus = odds("d6!").against(odds("d6!"))

    for bounds, sevenths in zip(versus, (3, 1, 3), strict=True):
        assert isinstance(bounds, Bounds)
        assert bounds.low <= Fraction(sevenths, 7) <= bounds.high < bounds.low + TINY


def test_open_ended_dice_against_a_sample():
    assert odds("d6!").against(estimate("500", seed=1)).higher == acing_at_least(6, 501)


def test_odds_from_elsewhere_answer_the_same_questions():
    found = Distribution.of("Net successes", Odds.of([2, 0, 0, -1]))

    assert (found.expression, found.mean) == ("Net successes", Fraction(1, 4))
    assert found.against(odds("0")) == (Fraction(1, 4), Fraction(1, 2), Fraction(1, 4))


def test_percentiles():
    assert [odds("2d6").percentile(p) for p in (0, 2, 3, 50, 97, 98, 100)] == [
        2,
        2,
        3,
        7,
        11,
        12,
        12,
    ]
    assert [odds("d4").percentile(p) for p in (25, 25.1)] == [1, 2]
    assert [odds(text).percentile(90) for text in ("d6!", "-d6!")] == [9, -1]
    # One roll in 1,296 is over 23, and two are over 22.
    assert odds("d6!").percentile(99.9) == 23


@pytest.mark.parametrize(("text", "percent"), [("d6", -1), ("d6", 101), ("d6!", 100)])
def test_a_percentile_that_does_not_exist_is_refused(text, percent):
    with pytest.raises(BadInput):
        odds(text).percentile(percent)


def test_spread():
    assert odds("10d6").variance == Fraction(350, 12)
    assert odds("d6/2").variance == Fraction(35, 48)
    assert odds("d6!").deviation == pytest.approx(sqrt(10.64))


@pytest.mark.parametrize("text", ["2**d6!", "(d6!)**20"])
def test_no_mean_is_offered_that_the_unlisted_outcomes_would_upset(text):
    assert (odds(text).mean, odds(text).approximate_mean) == (None, None)


def test_floats_mean_what_they_say():
    assert odds("d10/10").chance(0.1) == Fraction(1, 10)
    assert (odds("d6!").at_least(inf), odds("d6!").at_most(inf)) == (0, 1)


def test_a_distribution_survives_pickling():
    found = pickle.loads(pickle.dumps(odds("d6!+0d4")))

    assert found.at_least(200) == acing_at_least(6, 200)


def test_an_estimate_is_labelled_and_repeats_with_a_seed():
    sample = estimate("2d6", seed=1)

    assert (sample.precision, sample.mean) == ("sampled", None)
    assert sample.approximate_mean == pytest.approx(7, abs=0.1)
    assert sample.weights == estimate("2d6", seed=1).weights
