from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from nightdeck.games.cyberspace.bare_checks import PlainTrait
from nightdeck.games.cyberspace.checks import Trait, trait_roll
from tests.cli.running import as_json, refusal


def check(args, *more):
    return as_json("check", "cyberspace", *args.split(), *more)


def chances(args):
    return {name: Fraction(c) for name, c in check(args, "--odds")["chances"].items()}


@pytest.mark.parametrize(
    ("args", "name", "chance"),
    [
        ("d8", "success", 1 - Fraction(3, 8) * Fraction(3, 6)),
        ("d8", "raise", 1 - Fraction(7, 8) * Fraction(31, 36)),
        ("d8", "critical_failure", Fraction(1, 48)),
        ("d8", "skill_die_one", Fraction(5, 48)),
        ("d8+3", "success", Fraction(47, 48)),
        ("d8+30", "raise", Fraction(47, 48)),
        ("d8+3 --extra", "success", 1),
        ("d8+3 --extra", "critical_failure", 0),
        ("d4-2", "success", 1 - Fraction(13, 16) * Fraction(5, 6)),
        ("d6 --extra --target 13", "success", Fraction(1, 36)),
        ("d6", "success_with_benny", Fraction(15, 16)),
        ("d6", "benny_gain", Fraction(3, 16)),
        ("d6 --ruling critical", "benny_gain", Fraction(8, 36) * Fraction(3, 4)),
        # Two d4s tie with chance t = 3/16 + t/16, and each wins half of the rest.
        ("d4 --extra --against d4 --target 1", "tie", Fraction(1, 5)),
        ("d4 --extra --against d4 --target 1", "success", Fraction(2, 5)),
        ("d4 --extra --against d4 --target 1 --ruling contest-tie", "success", Fraction(3, 5)),
        # Needing 4 takes away the wins with a 2 or a 3.
        ("d4 --extra --against d4", "success", Fraction(2, 5) - Fraction(3, 16)),
    ],
)
def test_chances_worked_by_hand(args, name, chance):
    assert chances(args)[name] == chance


def best_of(*dice):
    """The odds of the best die, leaving out runs of 24 aces, which are too rare to matter."""
    best = {0: 1.0}
    for sides in dice:
        totals = {n: sides ** -(n // sides + 1) for n in range(1, 24 * sides) if n % sides}
        before, best = best, Counter()
        for (a, p), (b, q) in product(before.items(), totals.items()):
            best[max(a, b)] += p * q
    return best


@pytest.mark.parametrize(
    ("args", "mine", "bonus", "theirs", "their_bonus", "target"),
    [
        ("d8+3 --against d6", (8, 6), 3, (6,), 0, 4),
        ("d10-2 --against d8 --against-wild", (10, 6), -2, (8, 6), 0, 4),
        ("d4+9 --against d4-2", (4, 6), 9, (4,), -2, 4),
        ("d12 --extra --against d10+5 --target 9", (12,), 0, (10,), 5, 9),
        ("d6+5 --extra --against d4+1 --against-wild", (6,), 5, (4, 6), 1, 4),
    ],
)
@pytest.mark.parametrize("switched", [False, True])
def test_contests_match_brute_force(args, mine, bonus, theirs, their_bonus, target, switched):
    rolls, expected = best_of(*mine), Counter(tie=0)
    critical = rolls.pop(1) if len(mine) == 2 else 0
    for opposing, p in best_of(*theirs).items():
        leads = {
            n + bonus - opposing - their_bonus: q for n, q in rolls.items() if n + bonus >= target
        }
        wins = sum(q for lead, q in leads.items() if lead >= (0 if switched else 1))
        expected["success"] += p * wins
        expected["raise"] += p * sum(q for lead, q in leads.items() if lead >= 4)
        expected["tie"] += 0 if switched else p * leads.get(0, 0)
        expected["benny_gain"] += p * (1 - wins - (critical if switched else 0)) * wins
    found = chances(args + switched * " --ruling contest-tie --ruling critical")
    assert {name: float(found[name]) for name in expected} == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("args", "dice", "text"),
    [
        ("d8+1 --against d8", "3 6 2 4", "9 against a roll of 4, success with a raise"),
        ("d8+1-2 --against d8", "6 2 3", "5 against a roll of 3, success"),
        ("d8+1-2 --against d8 --against-wild", "3 2", "2 against 4, failure"),
        ("d8+1-2 --against d8 --against-wild", "7 2 5 1", "6 against a roll of 5, success"),
        ("d8+3", "6 2", "9 against 4, success with a raise"),
        ("d8", "1 1", "critical failure, with a 1 on both dice"),
        ("d8", "1 5", "5 against 4, success; a 1 on the skill die draws a challenge"),
        ("d8+1 --against d10 --against-wild", "8 2 3 10 4 2", "11 against a roll of 14, failure"),
    ],
)
def test_andrews_rolls_in_the_example_encounter(args, dice, text):
    assert check(args, "--dice", dice)["text"] == text


def test_a_1_after_an_ace_is_only_a_point():
    assert check("d4", "--dice", "4 4 4 1 1")["text"] == "13 against 4, success with 2 raises"


def test_a_tie_is_neither_passed_nor_failed():
    assert check("d8 --against d6", "--dice", "5 2 5")["passed"] is None


@pytest.mark.parametrize(
    ("args", "net", "dice"),
    [
        ("d8+3", "1", "1 1"),
        ("d8+3", "11", "8 3 2"),
        ("d8+3", "1 5", "1 5"),
        ("d8 --against d6", "3", "3 2"),
        ("d8 --against d6", "6 vs 7", "6 2 6 1"),
    ],
)
def test_a_net_result_means_what_its_dice_do(args, net, dice):
    assert check(args, "--net", net)["net"] == check(args, "--dice", dice)["net"]


def test_the_gm_can_amend_a_roll():
    amended = trait_roll({}, Trait(6, (("Suspended", -2),))).adjusted({"bonus": 2})
    assert next(iter(amended.chances("gm"))) == ("Success", Fraction(3, 4))


def test_the_longest_fractions_can_be_printed():
    assert 0 < chances("d10-50 --against d8+50 --against-wild --target 100")["benny_gain"] < 1e-10


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["d7"], "d4, d6, d8, d10 or d12"),
        (["2d6"], "d4, d6, d8, d10 or d12"),
        (["d8+999999999"], "limit of 50"),
        (["d8", "--target", "999999999"], "from 1 to 100"),
        (["d8", "--against-wild"], "--against d8"),
        (["d8", "--dice", "8"], "next: skill d8"),
        (["d6", "--net", "12"], "it aces"),
        (["d8", "--net", "8 3"], "it aces"),
        (["d8", "--net", "7 vs 5"], "as in '7'"),
        (["d8", "--against", "d6", "--net", "7"], "7 vs 5"),
    ],
)
def test_refusals(args, cause):
    assert cause in refusal("check", "cyberspace", *args)


def test_a_check_is_titled_with_both_sides_dice():
    roll = PlainTrait("d8+3", against="d6").check({})
    assert roll.title == "d8+3 (Wild Card) against d6 (Extra)"
