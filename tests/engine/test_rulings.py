"""Presets, which switch several rulings together."""

import pytest

from nightdeck.engine.rulings import Ruling, in_force, switched

RULINGS = {
    "ties": Ruling("Who wins a tie?", {"first": "", "last": "", "nobody": ""}),
    "sixes": Ruling("Do sixes roll again?", {"again": "", "once": ""}),
    "tone": Ruling("How harsh is it?", {"mild": "", "grim": ""}, preset=["ties", "sixes"]),
}


def test_a_preset_switches_its_rulings_on_and_off_and_is_not_itself_kept():
    assert switched(RULINGS, ["tone"]) == {"ties": "last", "sixes": "once"}
    assert switched(RULINGS, ["tone=mild"]) == {"ties": "first", "sixes": "again"}


@pytest.mark.parametrize(
    ("kept", "readings"),
    [
        ({}, ["first", "again", "mild"]),
        ({"sixes": "once"}, ["first", "once", "mild"]),
        ({"ties": "nobody", "sixes": "once"}, ["nobody", "once", "grim"]),
    ],
)
def test_a_preset_is_on_once_all_of_its_rulings_are(kept, readings):
    assert list(in_force(RULINGS, kept).values()) == readings


def test_switching_a_ruling_tells_everyone(table, gm, ann):
    gm.act("switch_ruling", ruling="ties", reading="last")

    assert table.state.rulings == {"ties": "last"}
    assert [line.text for line in ann.feed()] == ["Ruling: Who wins a tie? The last."]
