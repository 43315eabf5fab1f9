import pytest

from nightdeck.errors import BadInput, Objection
from tests.games.cybersteel.tables import scene, told

OFF, LOOKING, COUNTER = "Something's off", "They start looking", "Countermeasure"
CLOSING, FULL = "Closing in", "Full response"


def tracked(boxes):
    return scene(tracker={"boxes": boxes, "response": "Trucks block the lane."})


@pytest.mark.parametrize(
    "stages",
    [
        [OFF, COUNTER, CLOSING, FULL],
        [OFF, OFF, COUNTER, CLOSING, CLOSING, FULL],
        [OFF, OFF, LOOKING, LOOKING, COUNTER, COUNTER, CLOSING, FULL],
    ],
)
def test_the_stages_and_the_three_moments(stages):
    boxes = len(stages)
    table = tracked(boxes)
    for marks, stage in enumerate(stages, 1):
        table.gm.act("mark_tracker", gain="time")
        (seen,) = table.seat("mara").view.trackers
        assert (seen.stage, len(seen.marks)) == (stage, marks)
        assert ("real countermeasure" in told(table)) == (marks >= boxes / 2)
        assert bool(seen.response) == ("Trucks" in told(table, "mara")) == (marks >= boxes - 1)
    assert table.outcome is None
    with pytest.raises(Objection, match="full"):
        table.gm.act("mark_tracker")


def test_a_mark_says_what_the_target_gained():
    table = tracked(6)
    table.gm.act("mark_tracker", gain="evidence", what="A face on a camera.")
    assert "1/6, Something's off. Evidence: A face on a camera." in told(table, "mara")


def test_a_tracker_has_four_six_or_eight_boxes():
    with pytest.raises(BadInput):
        scene().gm.act("open_tracker", boxes=5)


def test_several_can_be_open_and_put_away():
    table = tracked(4)
    table.gm.act("open_tracker")
    table.gm.act("close_tracker", tracker="scene-tracker")
    assert [each.name for each in table.gm.view.trackers] == ["Scene Tracker 2"]
