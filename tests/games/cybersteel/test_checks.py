from fractions import Fraction

import pytest

from nightdeck.games.cybersteel.rolls.power_roll import power_roll
from nightdeck.games.cybersteel.rolls.saves import save
from nightdeck.games.cybersteel.rolls.skill_checks import skill_check
from tests.cli.running import as_json, refusal


def check(args, *more):
    return as_json("check", "cybersteel", *args.split(), *more)


def percents(args):
    return {name: 100 * Fraction(c) for name, c in check(args, "--odds")["chances"].items()}


# 2d10 comes to n or less in n(n - 1)/2 ways up to 11, and to n or more in (21 - n)(22 - n)/2.
@pytest.mark.parametrize(
    ("args", "tiers"),
    [
        ("", (45, 40, 15)),
        ("--attribute 2", (28, 44, 28)),
        ("--attribute -1", (55, 35, 10)),
        ("--modifier +2", (28, 44, 28)),
        ("--edges 1", (28, 44, 28)),
        ("--banes 1", (64, 30, 6)),
        ("--edges 2", (0, 45, 55)),
        ("--edges 3", (0, 45, 55)),
        ("--attribute 2 --edges 0 --banes 2", (72, 27, 1)),
        ("--attribute -30", (99, 0, 1)),
    ],
)
def test_the_tiers_of_a_power_roll(args, tiers):
    names = "tier_1", "tier_2", "tier_3", "critical"
    assert percents(f"power {args}") == dict(zip(names, (*tiers, 1), strict=True))


@pytest.mark.parametrize(("edges", "banes"), [(2, 1), (3, 2), (5, 4)])
def test_edges_and_banes_cancel_before_they_are_capped(edges, banes):
    net = check(f"power --edges {edges} --banes {banes}", "--dice", "4 5")["net"]
    assert (net["total"], net["tier"]) == (11, 2)


def test_a_natural_20_beats_a_double_bane():
    roll = check("power --banes 2", "--dice", "10 10")
    assert (roll["net"]["tier"], roll["net"]["critical"]) == (3, True)
    assert roll["text"].endswith("another Main Action")
    assert "if this was one" in check("power --ruling critical --net 20")["text"]


def test_a_total_of_20_is_no_critical():
    assert not check("power --attribute 2 --net 18")["net"]["critical"]


@pytest.mark.parametrize(
    ("args", "dice", "roll", "passed"),
    [
        ("58", "5 8", 58, True),
        ("58", "5 9", 59, False),
        ("58", "4 7", 47, True),
        ("120", "0 0", 100, False),
        ("58 --social", "0 0", 100, False),
        ("58 --ruling d100-range", "0 0", 100, False),
        ("58 --social --ruling d100-range", "0 0", 0, True),
    ],
)
def test_a_skill_check_reads_tens_then_ones(args, dice, roll, passed):
    expected = {"roll": roll, "success": passed}
    assert check(f"skill {args}", "--dice", dice)["net"] == expected
    assert check(f"skill {args}", "--net", dice.replace(" ", ""))["net"] == expected


@pytest.mark.parametrize(
    ("args", "percent"),
    [
        ("skill 58", 58),
        ("skill 0", 0),
        ("skill 100", 99),
        ("skill 58 --edges 1", 63),
        ("skill 58 --banes 3", 48),
        ("skill 58 --banes 3 --ruling edge-on-d100", 38),
        ("skill 58 --modifier 10 --modifier 5", 73),
        ("skill 58 --modifier 10 --edges 1 --social", 68),
        ("skill 58 --social --ruling d100-range", 59),
        ("save", 50),
        ("save --edges 1", 70),
        ("save --edges 2", 70),
        ("save --edges 1 --banes 3", 30),
        ("save --ruling save-target", 10),
        ("save --attribute 3 --ruling save-modifiers", 80),
    ],
)
def test_chances_of_success(args, percent):
    assert percents(args) == {"success": percent}


def test_an_opposed_check_goes_to_the_lower_success():
    # 60 x 60 ways in which the holder fails. Against its 1 to 40, 0 to 39 rolls are lower.
    assert percents("skill 60 --against 40")["success"] == Fraction(3600 + 780, 100)
    # And 59 down to 20 successes are higher.
    higher = percents("skill 60 --against 40 --ruling opposed-check")
    assert higher["success"] == Fraction(3600 + 1580, 100)


@pytest.mark.parametrize(
    ("dice", "passed"), [("1 2 3 0", True), ("3 0 3 0", False), ("7 0 9 0", False)]
)
def test_the_holder_keeps_control_on_a_tie_or_two_failures(dice, passed):
    assert check("skill 60 --against 40", "--dice", dice)["passed"] is passed


def test_a_save_needs_6():
    assert [check(f"save --dice {face}")["passed"] for face in (5, 6)] == [False, True]


def test_the_gm_can_amend_each_kind_of_check():
    power = power_roll({}, ("Reflex", 2), edges=[("Cover", -1)]).adjusted({"edge": 2})
    assert [(part.source, part.effect) for part in power.parts()] == [
        ("Reflex", "+2"),
        ("Cover", "Bane"),
        ("GM", "Double Edge"),
    ]
    assert dict(power.chances("gm"))["Tier 3"] == Fraction(45, 100)
    assert skill_check({}, ("Spin", 58)).adjusted({"fives": -1, "bane": 1}).percentage == 48
    assert save({}).adjusted({"edge": 1}).read("4").success


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("power --edges -1", "from 0 to 99"),
        ("power --net 21", "2 to 20"),
        ("skill 9999", "from 0 to 200"),
        ("skill 58 --dice 47", "tens die shows 0 to 9"),
        ("skill 58 --against 40 --net 47", "47 vs 12"),
        ("save --attribute 2", "save-modifiers"),
    ],
)
def test_refusals(args, cause):
    assert cause in refusal("check", "cybersteel", *args.split())
