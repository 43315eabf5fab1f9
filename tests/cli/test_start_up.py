"""A command imports only the games that it is about."""

import subprocess
import sys

import pytest

from nightdeck.content.games import game_ids

SCRIPT = """
import sys
from nightdeck.cli import main
main(sys.argv[1:], standalone_mode=False)
parts = (name.partition("nightdeck.games.")[2] for name in sorted(sys.modules))
print("loaded:", *(part for part in parts if part.partition(".")[2] in ("book", "game")))
"""


@pytest.mark.parametrize(
    ("command", "loaded"),
    [
        ("scenarios", []),
        ("roll d6", []),
        *((f"rulings {id}", [f"{id}.book"]) for id in game_ids()),
        ("play cyberdiving/duel --auto", ["cyberdiving.book", "cyberdiving.game"]),
    ],
)
def test_other_games_stay_unloaded_and_so_do_rules_of_play_that_are_not_needed(command, loaded):
    run = [sys.executable, "-c", SCRIPT, *command.split()]
    printed = subprocess.run(run, capture_output=True, check=True).stdout
    assert printed.splitlines()[-1].decode().split() == ["loaded:", *loaded]
