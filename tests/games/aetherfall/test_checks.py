from fractions import Fraction

import pytest

from nightdeck.games.aetherfall.checks import PercentileCheck, character_check
from nightdeck.games.aetherfall.opposed import opposed_check
from tests.cli.running import as_json, refusal


def check(args, *more):
    return as_json("check", "aetherfall", *args.split(), *more)


def percents(args):
    return {name: 100 * Fraction(c) for name, c in check(args, "--odds")["chances"].items()}


@pytest.mark.parametrize(
    ("args", "percent"),
    [
        ("60", 60),
        ("--stat 2 --level 3", 66),
        ("--stat 2 --level 2", 54),
        ("--stat -3 --level 0", 10),
        ("--stat 3 --level 0", 40),
        ("--stat -3", 20),
        ("--stat 3", 80),
        ("66 --modifier -20 --modifier -10 --modifier -10", 26),
        ("50 --disposition hostile", 20),
        ("50 --disposition Allied", 80),
        ("-10", 1),
        ("120", 99),
        ("0 --consequence", 0),
        ("100 --consequence", 100),
    ],
)
def test_targets(args, percent):
    assert percents(args)["success"] == percent


@pytest.mark.parametrize(
    ("target", "table", "example"),
    [
        (25, [], []),
        (26, [26], [25, 26]),
        (50, [50], [49, 50]),
        (51, [50, 51], [49, 50, 51]),
        (75, [74, 75], [73, 74, 75]),
        (76, [74, 75, 76], [73, 74, 75, 76]),
        (130, [97, 98, 99], [96, 97, 98, 99]),
    ],
)
def test_the_critical_range(target, table, example):
    for rulings, high in ({}, table), ({"crit-range": "example"}, example):
        results = character_check(rulings, ("Target", target)).odds().weights
        assert [result.roll for result in results if result.critical] == [1, *high]


def test_01_succeeds_and_00_fumbles_whatever_the_target():
    assert check("-10 --dice 01")["text"] == "1 against -10, critical, margin 0"
    assert check("120 --dice 00")["text"] == "100 against 120, fumble"


def test_the_dockmasters_favor():
    etiquette = "--stat 2 --level 2 --disposition unfriendly --etiquette --dice 41"
    assert check(etiquette)["text"] == "41 against 39, failure"
    assert check(f"{etiquette} --ruling disposition-scope")["net"]["margin"] == 13
    assert check("66 --modifier +10 --dice 52")["net"]["margin"] == 24
    lie = check("66 --against 40", "--dice", "38 52")
    assert (lie["passed"], lie["net"]["acting"]["margin"]) == (True, 28)


@pytest.mark.parametrize(
    ("net", "ruling", "winner"),
    [
        ("30 vs 11", "margin", "acting"),
        ("30 vs 10", "margin", "resisting"),
        ("61 vs 40", "margin", "resisting"),
        ("61 vs 41", "margin", None),
        ("60 vs 20", "margin", "resisting"),
        ("60 vs 20", "critical-wins", "acting"),
        ("60 vs 1", "critical-wins", "resisting"),
    ],
)
def test_who_wins_an_opposed_check(net, ruling, winner):
    roll = check(f"60 --against 40 --ruling crit-opposed={ruling}", "--net", net)
    assert roll["net"]["winner"] == winner


def test_the_odds_of_an_opposed_check():
    # 60 x 60 lone successes. Against margins of 0 to 39, 59 down to 20 margins are larger.
    success = Fraction(3600 + 1580, 100)
    expected = {"success": success, "resisted": 76 - success, "both_fail": 24}
    assert percents("60 --against 40") == expected


def test_amending_an_opposed_check_changes_the_acting_side():
    sides = character_check({}, ("Deception", 66)), character_check({}, ("Empathy", 40))
    amended = opposed_check({}, *sides).adjusted({"tens": -1, "fives": -1})
    assert (amended.acting.target, amended.resisting.target) == (51, 40)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("", "TARGET"),
        ("60 --stat 2", "either"),
        ("--level 2", "--stat"),
        ("--stat 4", "from -3 to 3"),
        ("60 --disposition frendly", "did you mean 'friendly'?"),
        ("60 --consequence --against 40", "consequence"),
        ("60 --against 40 --net 38", "38 vs 52"),
    ],
)
def test_refusals(args, cause):
    assert cause in refusal("check", "aetherfall", *args.split())


@pytest.mark.parametrize(("roll", "words"), [("47", "47, success"), ("48", "48, failure")])
def test_a_veiled_modifier_counts_and_gives_no_number_away(roll, words):
    check = PercentileCheck("casting", "Casting", ("Casting", 40), veiled=("The zone", 7))

    assert check.describe(check.read(roll)) == words
    assert [(part.source, part.effect) for part in check.parts()][-1] == (
        "The zone",
        "known to the GM",
    )
