from fractions import Fraction

import pytest

from nightdeck import estimate, odds
from nightdeck.errors import TooCostly


@pytest.mark.parametrize(
    ("text", "lowest", "chance"),
    [
        ("2000d6", 2000, Fraction(1, 6**2000)),
        ("5000d6", 5000, Fraction(1, 6**5000)),
        ("1000d6!", 1000, Fraction(1, 6**1000)),
        ("100d100kh50", 50, Fraction(1, 100**100)),
        ("100d20kh1|l1", 1, Fraction(1, 20**100)),
        ("20d20rol3", 20, Fraction(1, 20**23)),
        ("(d10!)d10!", 1, Fraction(1, 100)),
        ("(0)d1000000000000", 0, 1),
        ("100d100", 100, Fraction(1, 100**100)),
        ("100d100dl1", 99, Fraction(1, 100**100)),
        ("5000d6kh5000", 5000, Fraction(1, 6**5000)),
        ("100d6dl1", 99, Fraction(1, 6**100)),
        ("40d10!!kh10", 10, Fraction(1, 10**40)),
        ("20d1000kh1", 1, Fraction(1, 1000**20)),
        ("10000d6kh3", 3, Fraction(1, 6**10000)),
        ("0d1000000000000", 0, 1),
        ("d6+10**400", 10**400 + 1, Fraction(1, 6)),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_large_pools_have_odds(text, lowest, chance):
    found = odds(text)

    assert (found.precision, min(found.weights), found.chance(lowest)) == ("exact", lowest, chance)


@pytest.mark.parametrize(
    "text",
    [
        "d1000000000000",
        "10000d100",
        "30000d1000dl1cs>40",
        "{5000d10xoodd,d6!}dl1",
        "1000d100kh500",
        "10000d6kh1|l1",
        "d100000*d100000",
        "1/d100000",
        "d1000**1000",
        "d20000*2305843009213693951",
        "(d1000)d1000",
        "d(d100000)",
        "d10000!>1",
        "4d6!dl100000",
        "d6!!cs>1000000000",
        "100000d1000cs>1",
        "100000d1000kh1",
        "d2000/7+d2000/11",
        "d3/7+d60000/11",
        "(30d100)*(30d100)",
        "+".join(["d1000"] * 280),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_too_costly_is_refused(text):
    with pytest.raises(TooCostly, match="estimate"):
        odds(text)


def test_a_question_too_far_past_the_list_is_refused():
    with pytest.raises(TooCostly):
        odds("d6!").at_least(10**9)


def test_what_is_too_costly_can_be_estimated():
    assert estimate("10000d100", seed=1).approximate_mean == pytest.approx(505_000, rel=0.01)


def test_an_estimate_that_runs_out_of_time_gives_what_it_has(monkeypatch):
    monkeypatch.setattr("nightdeck.dice.sampling._MOST_SECONDS", -1)

    assert estimate("d1+2").weights == {3: 1}
