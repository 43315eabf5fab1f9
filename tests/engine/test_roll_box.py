import pytest

from nightdeck import BadInput


def told(seat):
    return [line.text for line in seat.feed()]


@pytest.mark.parametrize(
    ("visibility", "see"),
    [("public", ["gm", "ann", "bob"]), ("gm", ["gm", "ann"]), ("blind", ["gm"])],
)
def test_who_sees_a_roll(table, ann, visibility, see):
    ann.roll_dice("2d6+100", visibility, real_dice="3 4")
    sees = [
        id for id in ("gm", "ann", "bob") if any("107" in text for text in told(table.seat(id)))
    ]
    assert sees == see
    assert bool(told(table.seat("bob"))) == (visibility == "public")


def test_a_blind_roller_learns_only_that_it_was_rolled(ann):
    ann.roll_dice("d20", "blind")
    (line,) = ann.feed()
    assert (line.text, line.roll) == ("Ann rolls 1d20 blind, for the GM alone.", None)


def test_it_sits_outside_the_open_action_and_its_undo(gm, ann, bob):
    gm.act("race")
    bob.roll_dice("7/2", kind="avrae")
    gm.undo()
    assert [line.struck for line in ann.feed() if line.text.endswith("= 3")] == [False]


def test_a_table_takes_no_more_dice_than_its_screens_can(ann):
    with pytest.raises(BadInput, match="1,000 dice"):
        ann.roll_dice("1001d6")
    assert told(ann) == []
