"""The book's four long examples, played from the scripts in `examples/aetherfall`."""

from pathlib import Path

import pytest

from tests.cli.running import run

EXAMPLES = Path(__file__).parents[3] / "examples" / "aetherfall"

TOLD = {
    ("dockmaster", EXAMPLES / "dockmaster.toml"): [
        "Reading his mood: it succeeds with no roll.",
        "41 against 54, success, margin 13",
        "Greaves is now Neutral.",
        "52 against 76, success, margin 24",
        "Greaves is convinced, for now.",
        "38 against 66, success, margin 28",
        "52 against 40, failure",
        "Inspector is deceived, for now.",
    ],
    ("market-chase", "aetherfall/market-chase"): [
        *("Count 3", "The gap is Near.", "28 against 66, success", "63 against 50, failure"),
        *("Sprint closer, for count 6.", "Sprint farther, for count 8."),
        *("Count 6", "The gap is Close.", "Tackle Finch, for count 9."),
        *("Count 8", "The gap is Near.", "Sprint farther, for count 11."),
        *("Count 9", "Tackle Finch comes to nothing.", "Count 11", "The gap is Far."),
        "Finch enters Old Quarter.",
        *("44 against 66, success, margin 22", "61 against 50, failure"),
        *("Kael enters Old Quarter.", "Old Quarter stands at +3 Aetheric."),
        *("Kael catches Finch, at Close range", "The scene is won"),
    ],
    ("holloway-house", "aetherfall/haunted-house"): [
        *("Compass works.", "Garden, +2 Aetheric", "Revolver 91"),
        *("Main Floor, +5 Aetheric", "Revolver 85", "Casting 65", "Semi-auto 75"),
        *("42 against 65, success, margin 23", "casts Detect at Standard."),
        *("Main Floor, +7 Aetheric", "Revolver 81", "Main Floor stands at +5 Aetheric."),
        *("Cellar, +8 Aetheric", "Revolver 79", "Casting 71", "Semi-auto 69"),
    ],
    ("resonance-cage", EXAMPLES / "resonance-cage.toml"): [
        *("sets up the Cage, in 10 minutes.", "casts Force at Weak.", "to +1 Aetheric."),
        *("Warehouse stands at 0", "33 against 55, success", "to -2 Galvanic.", "Casting 51"),
        *("Warehouse stands at -4 Galvanic.", "Casting 47", "The Cage gives way."),
    ],
}


@pytest.mark.parametrize(("script", "scenario"), TOLD, ids=[script for script, _ in TOLD])
def test_it_goes_as_in_the_book(script, scenario):
    result = run("play", scenario, "--script", EXAMPLES / f"{script}.txt")
    assert result.exit_code == 0, result.output

    rest = " ".join(result.output.split())
    for line in TOLD[script, scenario]:
        assert line in rest
        rest = rest.partition(line)[2]
