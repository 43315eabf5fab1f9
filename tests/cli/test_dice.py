import csv
import json
import subprocess
import sys
from fractions import Fraction

import pytest
from click.testing import CliRunner

from nightdeck.cli import main


def run(*words):
    return CliRunner().invoke(main, words, catch_exceptions=False)


def as_json(*words):
    result = run(*words, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_roll_shows_every_stated_die_and_its_fate():
    rolled = as_json("roll", "4d6k3", "--dice", "4 2 1 6")
    assert (rolled["expression"], rolled["total"]) == ("4d6kh3", 12)
    assert [(die["face"], die["kept"]) for die in rolled["dice"]] == [
        (4, True),
        (2, True),
        (1, False),
        (6, True),
    ]
    assert "1 dropped" in run("roll", "4d6k3", "--dice", "4 2 1 6").stdout


@pytest.mark.parametrize(
    ("words", "total"),
    [
        (["-2d6kh1", "--dice", "3 5"], -5),
        (["--dice", "3", "d6", "-", "5"], -2),
        (["-7/2"], "-7/2"),
        (["-7/2", "--dialect", "avrae"], -3),
        (["d6+@str", "--var", "str=-2", "--dice", "6"], 4),
        (["10**5000"], "1" + "0" * 5000),
    ],
)
def test_totals(words, total):
    assert as_json("roll", *words)["total"] == total


def test_a_seed_repeats_and_the_system_does_not():
    assert len({run("roll", "30d20", "--seed", "7").stdout for _ in range(2)}) == 1
    assert len({run("roll", "30d20").stdout for _ in range(2)}) == 2


def test_odds_are_exact_fractions():
    odds = as_json("odds", "3d6")
    assert (odds["outcomes"]["3"], odds["outcomes"]["10"]) == ("1/216", "1/8")
    assert (odds["mean"], odds["variance"], odds["beyond"]) == ("21/2", "35/4", 0)
    assert odds["percentiles"]["50"] == 10


def test_open_ended_odds_give_what_lies_beyond_the_list():
    odds = as_json("odds", "d6!", "--at-least", "601")
    beyond = Fraction(odds["beyond"])
    assert 0 < beyond < 1e-9
    assert sum(map(Fraction, odds["outcomes"].values())) + beyond == 1
    assert (odds["mean"], Fraction(odds["at_least"])) == ("21/5", Fraction(1, 6**100))


def test_what_is_not_exact_says_so():
    odds = as_json("odds", "d6!-d6!", "--at-least", "1")
    low, high = (Fraction(odds["at_least"][end]) for end in ("low", "high"))
    # Two exploding d6 tie with chance (5/36) / (1 - 1/36) = 1/7.
    assert odds["precision"] == "bounds"
    assert low <= Fraction(3, 7) <= high < low + 1e-9
    assert "Bounds" in run("odds", "d6!-d6!").stdout


def test_one_roll_against_another():
    odds = as_json("odds", "d6", "--against", "d4")
    assert [odds[name] for name in ("higher", "equal", "lower")] == ["7/12", "1/6", "1/4"]


def test_the_chart_has_a_bar_for_each_outcome_and_fits_a_screen():
    lengths = [line.count("\u2588") for line in run("odds", "2d2").stdout.splitlines()[2:5]]
    assert lengths == [20, 40, 20]
    assert len(run("odds", "300d20").stdout.splitlines()) < 70


def test_csv_has_decimals_and_exact_weights_and_nothing_like_a_date():
    text = run("odds", "--csv", "--", "-d4!/2").stdout
    *rows, highest, beyond = csv.DictReader(text.splitlines())
    assert (highest["outcome"], float(highest["at_least"]), float(highest["at_most"])) == (
        "-0.5",
        0.25,
        1,
    )
    assert sum(int(row["ways"]) for row in (*rows, highest, beyond)) == int(beyond["out_of"])
    assert "/" not in text


def test_costly_odds_offer_an_estimate_which_is_labelled():
    refused = run("odds", "9000d1000")
    assert (refused.exit_code, "--estimate" in refused.stderr) == (2, True)
    estimate = as_json("odds", "9000d1000", "--estimate", "--seed", "1")
    assert (estimate["precision"], estimate["mean"]) == ("sampled", None)
    assert estimate["approximate_mean"] == pytest.approx(9000 * 500.5, rel=0.02)


@pytest.mark.parametrize("command", ["roll", "odds"])
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["2d6r1"], "column 4"),
        (["d6/(d6-1)"], "zero"),
        (["d1!"], "never"),
        (["d6", "--dialect", "roll2"], "roll20"),
        (["d6+@x", "--var", "x"], "NAME=NUMBER"),
    ],
)
def test_bad_input_is_one_message_and_status_2(command, words, cause):
    result = run(command, *words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_label_cannot_redraw_the_terminal():
    assert "\\x1b" in run("roll", "d6[\x1b]").output


def test_rolling_imports_neither_the_web_stack_nor_a_game():
    code = (
        "import sys; from nightdeck.cli import main;"
        "main(['roll', '4d6kh3'], standalone_mode=False);"
        "print(*sys.modules, file=sys.stderr)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "nightdeck.dice.notation" in loaded
    heavy = ("starlette", "jinja2", "nightdeck.games", "nightdeck.engine", "nightdeck.dice.exact")
    assert [name for name in heavy if name in loaded] == []


def test_a_pool_lists_its_whole_joint_distribution():
    listed = as_json("check", "beanstalk", "b", "--outcomes")["outcomes"]
    chances = {(o["net"]["success"], o["net"]["advantage"]): o["chance"] for o in listed}
    assert chances == {(0, 0): "1/3"} | dict.fromkeys([(1, 0), (1, 1), (0, 2), (0, 1)], "1/6")
