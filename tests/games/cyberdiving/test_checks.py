from fractions import Fraction

import pytest

from nightdeck.games.cyberdiving.checks import skill_check
from tests.cli.running import as_json, refusal

KIRAS_DODGE = "14 --wil 8 --dodge --against 14"


def check(args, *more):
    return as_json("check", "cyberdiving", *args.split(), *more)


@pytest.mark.parametrize(
    ("args", "dice", "total", "against", "passed"),
    [
        ("14 --modifier -3 --level 2", "7", 16, 15, True),
        ("14 --modifier -3 --modifier -2 --level 2", "4", 11, 15, False),
        ("12 --target 12", "7", 19, 12, True),
        ("12 --target 12", "16", 28, 12, True),
        (KIRAS_DODGE, "1 8", 18, 22, False),
    ],
)
def test_kiras_rolls_in_the_books_examples(args, dice, total, against, passed):
    expected = {"total": total, "against": against, "success": passed}
    assert check(args, "--dice", dice)["net"] == expected
    assert check(args, "--net", dice.replace(" ", " vs "))["net"] == expected


# Of two d20s, one is ahead by n or more in (20 - n)(21 - n)/2 ways out of 400.
@pytest.mark.parametrize(
    ("args", "chance"),
    [
        ("8", "14/20"),
        ("8 --target 15", "14/20"),
        ("8 --target 20", "9/20"),
        ("8 --target 0", "1"),
        ("-1", "5/20"),
        ("14", "1"),
        ("-6", "0"),
        ("8 --level 2 --ruling checks", "6/20"),
        ("8 --target 12 --ruling checks", "17/20"),
        ("14 --against 14", "190/400"),
        ("14 --against 14 --dodge", "210/400"),
        (KIRAS_DODGE, "264/400"),
        (f"{KIRAS_DODGE} --ruling dodge=no-wil", "210/400"),
        (f"{KIRAS_DODGE} --ruling dodge=fixed", "2/20"),
        ("14 --wil 4 --dodge --against 14", "190/400"),
        ("14 --wil 4 --dodge --against 14 --ruling stat-bonus", "229/400"),
    ],
)
def test_chances(args, chance):
    assert Fraction(check(args, "--odds")["chances"]["success"]) == Fraction(chance)


def test_the_gm_can_amend_a_roll():
    amended = skill_check({}, ("Cyberstealth", 8)).adjusted({"bonus": -2})
    assert [part.effect for part in amended.parts()] == ["+8", "-2"]
    assert list(amended.chances("gm")) == [("Success", Fraction(12, 20))]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("8 --target 12 --against 12", "not both"),
        ("8 --dodge", "--against 14"),
        ("8 --wil 8", "--dodge"),
        ("8 --against 12 --net 7", "12 vs 7"),
        ("8 --net 21", "1 to 20"),
    ],
)
def test_refusals(args, cause):
    assert cause in refusal("check", "cyberdiving", *args.split())
