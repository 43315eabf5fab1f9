import shlex

import pytest

from tests.cli.running import as_json, refusal, run

CHECKS = {
    "beanstalk 2a1p2d": {"success", "triumph", "despair"},
    "cybersteel power --attribute 2 --edges 0 --banes 2": {
        "tier_1",
        "tier_2",
        "tier_3",
        "critical",
    },
    "cybersteel skill 58": {"success"},
    "cybersteel skill 58 --against 40": {"success"},
    "cybersteel save": {"success"},
    "cyberspace d8+3": {"success", "raise", "critical_failure", "benny_gain"},
    "cyberspace d6-2 --extra --target 4 --against d6": {"success", "raise", "critical_failure"},
    "cyberdiving 8 --target 15": {"success"},
    "aetherfall 60": {"success"},
    "aetherfall 60 --against 40": {"success"},
}


@pytest.mark.parametrize(("args", "names"), CHECKS.items())
def test_every_check_has_odds_and_help(args, names):
    assert names <= set(as_json("check", *args.split(), "--odds")["chances"])
    assert "--odds" in run("check", *args.split(), "--help").stdout


@pytest.mark.parametrize("args", CHECKS)
@pytest.mark.parametrize("seed", [-1, 2, 3])
def test_a_roll_repeats_from_its_seed_or_its_faces(args, seed):
    args = "check", *args.split()
    roll = as_json(*args, "--seed", seed)
    assert as_json(*args, "--seed", seed) == roll
    assert as_json(*args, "--dice", ", ".join(str(die["face"]) for die in roll["dice"])) == roll


@pytest.mark.parametrize("args", ["-1 --dice 16", "--dice 16 -1", "--dice 16 -- -1"])
def test_an_argument_may_be_negative(args):
    assert run("check", "cyberdiving", *args.split()).stdout.endswith("Passed: 15 against TN 15\n")


def test_an_argument_of_several_words_needs_no_quotes():
    answer = as_json("check", "beanstalk", "2g", "1y", "2p", "--colours", "--odds")
    assert answer["check"] == "1 Proficiency, 2 Ability and 2 Difficulty"


def test_numbers_may_be_written_as_on_a_sheet():
    roll = as_json("check", "aetherfall", "60%", "--modifier", "+05", "--net", "65")
    assert (roll["passed"], roll["dice"]) == (True, [])
    assert [part["effect"] for part in roll["parts"]] == ["60%", "+5%"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("cybersteel", "power, skill, save"),
        ("cybersteel --odds", "power, skill, save"),
        ("cybersteel pwoer", "did you mean 'power'?"),
        ("cybersteel skill", "RATING"),
        ("cybersteel power --dice 4", "more than the 1 face given"),
        ("cybersteel power --dice ''", "more than the 0 faces given"),
        ("cybersteel power --dice '4 2 2'", "2 faces, not 3"),
        ("cybersteel power --dice '4 11'", "1 to 10"),
        ("cybersteel save --ruling edge-stacking", "no other reading"),
        ("cyberdiving 8 --targt 12", "--target"),
        ("cyberdiving eight", "whole number"),
        ("cyberdiving -1.5", "'-1.5'"),
        pytest.param(f"cyberdiving {'9' * 5000}", "from -100 to 100", id="huge"),
        ("cyberdiving 8 --odds --dice 4", "only one"),
        ("cyberdiving 8 --net 4 --dice 4", "only one"),
        ("beanstalk 1a --net '3 successes'", "cannot show"),
    ],
)
def test_bad_input_is_one_message_with_status_2(args, cause):
    assert cause in refusal("check", *shlex.split(args))
