"""How a scene ends, and what the table keeps for the next."""

import pytest

from nightdeck.engine.edits import fill_in
from nightdeck.engine.events import SceneEnds
from nightdeck.engine.state import Endings, Record
from tests.engine.caper import scene


@pytest.mark.parametrize(
    ("outcome", "words"),
    [("won", ["Rich.", "Nobody hurt."]), ("lost", ["Caught.", "Nobody hurt."]), ("", [])],
)
def test_the_last_words_follow_the_outcome(outcome, words):
    assert Endings(won="Rich.", lost="Caught.").last_words(outcome, ["Nobody hurt."]) == words


def test_a_goal_with_no_words_for_the_outcome_gives_none():
    assert Endings(won="Rich.").last_words("lost") == []


class House(Record):
    toll: int = 25
    sight: int = 60


def test_house_numbers_stay_unless_the_new_scene_has_its_own():
    house = House(sight=30)
    fill_in(house, House(toll=5, sight=90))

    assert house == House(toll=5, sight=30)


def test_only_the_house_numbers_that_are_named_stay():
    house = House()
    fill_in(house, House(toll=5, sight=90), "sight")

    assert house == House(toll=25, sight=90)


def test_the_next_scene_is_a_heading_that_closes_the_last(table, gm, ann):
    title = table.state.title
    gm.next_scene(scene("The roof"))
    (line,) = ann.feed()

    assert (line.text, line.heading) == ("New scene: The roof", True)
    assert line.mark == SceneEnds(title, "")
