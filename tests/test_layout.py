"""Knowing one game's folder is knowing them all."""

import re
from importlib.resources import files

import pytest

from nightdeck.content.games import find_game, playable_ids
from tests.docs.pages import page


def documented_parts():
    section = page("architecture.md").partition("## A game's folder")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    return {name for row in rows for name in re.findall(r"`([\w.]+)/?`", row)}


@pytest.mark.parametrize("id", playable_ids())
def test_a_game_has_the_parts_that_the_architecture_lists(id):
    game, parts = find_game(id), documented_parts()
    assert {"game.py", "views", "editor"} <= parts
    expected = parts if game.cartographer else parts - {"editor"}
    assert {part.name for part in files(game.package).iterdir()} & parts == expected
