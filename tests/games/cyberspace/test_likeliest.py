"""The buttons that a hacker's card opens with."""

import re

from tests.games.cyberspace.tables import ADMIN, inside, stored
from tests.pages.test_page import board


def buttons(play, seat="ada"):
    panel = board(play.table, seat, "").partition('id="turn-ada"')[2].partition("</section>")[0]
    labels = re.findall(r'<span class="grow">([^<]*)', panel)
    return [label for label in labels if not label.startswith("Move to")]


def test_a_store_is_examined_and_investigated_and_then_the_job_is_done_and_left():
    data = [*stored(encryption=4), {"name": "Junk", "at": "Store"}]
    play = inside(at="store", known=False, data=data, goal={"copy": ["Files"]})
    play.edit("network.data.files.name", "Ledger")
    steps = [
        ("examine", "Examine Node 2", ["Examine: 5"], {"node": "store"}),
        ("investigate", "Investigate Node 2", ["Investigate: 5"], {}),
        ("decrypt", "Decrypt Ledger", ["Decrypt: 9", "Encryption: 1"], {}),
        ("copy", "Copy Ledger", ["Copy: 5"], {"data": "data_1"}),
    ]
    for action, label, dice, targets in steps:
        assert buttons(play) == buttons(play, "gm") == [label]
        play.do("ada", action, *dice, **targets)
        play.next_round()
    assert buttons(play) == ["Jack out"]


def test_the_job_is_suggested_from_wherever_it_is_legal():
    scene = {"data": stored(name="The files", needs="admin"), "goal": {"edit": ["The files"]}}
    assert "Edit the files" not in buttons(inside(at="store", **scene))
    assert buttons(inside(at="hub", session=ADMIN, **scene)) == ["Edit the files"]


def test_a_friend_with_many_skills_is_shown_the_best_three_ways_to_stall():
    bram = {"name": "Bram", "skills": {"Notice": 4, "Taunt": 8, "Driving": 6, "Persuasion": 10}}
    play = inside(friends=[bram], guards=[{"name": "The guard", "arrives": 0}])
    play.hands["bram"] = ["RJ"]
    play.edit("people.the-guard.stalled", 9)
    play.next_round()
    shown = re.findall(r">Keep the guard busy with (\w+)", board(play.table, "bram", ""))
    assert shown == ["Persuasion", "Taunt", "Driving"]
