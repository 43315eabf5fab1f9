"""The book's three long examples, played from the scripts in `examples/cyberspace`."""

from pathlib import Path

import pytest

from tests.cli.running import run

EXAMPLES = Path(__file__).parents[3] / "examples" / "cyberspace"
NETWORK = "cyberspace/example-network"

SCENES = {
    "group-entry": [EXAMPLES / "group-entry.toml"],
    "run": [NETWORK, "--ruling", "challenge-calm"],
    "finale": [NETWORK],
}
TOLD = {
    "group-entry": [
        *("Ada has a User account.", "Hub is an s-Node, d6, with 8 links.", "Ada is Admin of Hub."),
        *("the network is a d6.", "Di joins the Group.", "Ada's next Notice roll has +2."),
        *("6 against 5, success.", "Gate is an x-Node, with 2 links.", "Di moves to Beyond."),
    ],
    "run": [
        *("9 against 4, success with a raise.", "5 against 3, success.", "6 against 5, success."),
        *("Mark joins the Group.", "the Master s-Node, d10 Wild Card", "10 against 8, success."),
        *("critical failure", "11 against 14, failure.", "Alert level 1", "7 against 6, success."),
        *("Andrew is Admin of S Data.", "illegal", "Alert level 2", "Ghost ICE 1 moves to S Data."),
        *("Alert level 3", "Andrew is demoted to User.", "Alert level 4"),
        *("Mark's account is suspended", "Combat ICE 1 is released"),
    ],
    "finale": [
        *("Andrew's next Lockpicking roll has +2.", "5 against 4, success.", "is SuperAdmin."),
        *("4 against 6, failure", "5 against 6, failure", "shrugs off 4 damage."),
        *("7 against 6, success", "Andrew is Shaken.", "Andrew recovers, and can act."),
        *("Andrew versus the network: 6 against 5, success.", "Mark jacks out.", "Outcome: won"),
    ],
}


@pytest.mark.parametrize("script", TOLD)
def test_it_goes_as_in_the_book(script):
    result = run("play", *SCENES[script], "--script", EXAMPLES / f"{script}.txt")
    assert result.exit_code == 0, result.output

    rest = " ".join(result.output.split())
    for line in TOLD[script]:
        assert line in rest
        rest = rest.partition(line)[2]
