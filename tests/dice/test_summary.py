"""A distribution as rows, bars and words."""

from fractions import Fraction

import pytest

from nightdeck import estimate, odds
from nightdeck.dice.summary import bars, brief, caveat, decimal, facts, rows


def test_each_row_has_its_chance_and_both_tails():
    assert [row[:5] for row in rows(odds("2d2"))] == [
        (2, 2, 0.25, 1, 0.25),
        (3, 3, 0.5, 0.75, 0.75),
        (4, 4, 0.25, 0.25, 1),
    ]


def test_what_is_not_listed_counts_toward_the_tail_that_it_lies_in():
    upward, downward = rows(odds("d2!")), rows(odds("-d2!"))

    assert (upward[0].at_least, downward[-1].at_most) == (1, 1)
    assert upward[-1].at_least == downward[0].at_most == 2 * upward[-1].chance


@pytest.mark.parametrize(
    ("text", "most", "labels"),
    [
        ("d4", 4, ["1", "2", "3", "4"]),
        ("d4", 3, ["1 to 2", "3 to 4"]),
        ("d10+10", 4, ["11 to 13", "14 to 16", "17 to 19", "20"]),
        ("d8/8", 3, ["1/8 to 1/2", "5/8 to 7/8", "1"]),
    ],
)
def test_neighbours_are_taken_together_to_fit(text, most, labels):
    shown = bars(odds(text), most)

    assert [row.label for row in shown] == labels
    assert sum(row.outcomes for row in shown) == len(odds(text).weights)
    assert sum(row.chance for row in shown) == pytest.approx(1) == shown[-1].at_most


@pytest.mark.parametrize(
    ("text", "most", "ends"),
    [
        ("6d6", 31, (6, 36)),
        ("6d6", 30, (7, 35)),  # Six ones are 1 in 46,656.
        ("d10!", 999, (1, 45)),  # 46 or more is 1 in 20,000.
    ],
)
def test_thin_tails_go_when_there_is_no_room_or_no_end(text, most, ends):
    shown = bars(odds(text), most)

    assert (shown[0].low, shown[-1].high) == ends
    assert ("not shown" in caveat(odds(text), shown)) == (ends != (6, 36))


def test_the_facts_of_a_d20():
    assert facts(odds("d20")) == {
        "Mean": "10.5 (21/2)",
        "Standard deviation": "about 5.766",  # The root of (20 * 20 - 1) / 12.
        "Median": "10",
        "Percentiles 25 to 75": "5 to 15",
        "Percentiles 5 to 95": "1 to 19",
    }


def test_what_is_whole_estimated_or_unknown_says_so():
    sampled, wild = estimate("d1+2", seed=1), facts(odds("2**d2!"))

    assert (facts(odds("2d6"))["Mean"], facts(sampled)["Mean"]) == ("7", "about 3")
    assert (wild["Mean"], wild["Standard deviation"]) == ("not known", "not known")
    assert caveat(sampled, rows(sampled)) == (
        "An estimate from 20,000 sampled rolls, good to about 0.7 points."
    )


def test_long_numbers_are_cut_to_six_digits():
    assert (brief(10**16 - 1), brief(10**16)) == ("9" * 16, "1.00000E+16")
    assert (decimal(Fraction(2, 3), 4), decimal(10**20)) == ("0.6667", "1" + "0" * 20)
    assert decimal(Fraction(1, 3)) == "0." + "3" * 17
