"""The buttons that a hacker's card opens with."""

import re

from tests.games.cyberspace.tables import inside, stored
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
