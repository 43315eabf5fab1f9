import re
import subprocess
import sys
from array import array
from collections import Counter

import pytest

from nightdeck import BadInput, roll
from nightdeck.dice import draws
from nightdeck.dice.die import Die
from nightdeck.dice.notation.rolling import RolledDie


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("4d6kh3+2", "1 5 3 6", "4d6kh3 (1 dropped, 5, 3, 6) + 2 = 16"),
        ("2d6!", "6 2 1", "2d6! (6!, 2, 1) = 9"),
        ("2d6!!", "6 2 6 1", "2d6!! (6!+6!+1 as 13, 2) = 15"),
        ("1d6!p", "6 3", "1d6!p (6!, 3 as 2) = 8"),
        ("2d6ro1", "1 4 3", "2d6ro1 (1 rerolled, 4, 3) = 7"),
        ("3d10>=8f1", "1 8 5", "3d10cs>=8df=1 (1 miss, 8 hit, 5) = 0"),
        ("3d6s", "5 1 3", "3d6sa (1, 3, 5) = 9"),
        ("3d6sd", "5 1 3", "3d6sd (5, 3, 1) = 9"),
        ("{d8,d6}kh1", "3 5", "{1d8 (3) dropped, 1d6 (5)}kh1 = 5"),
        ("(d4)d6[Fire] # Zap", "2 3 4", "(1d4 (2))d6 (3, 4)[Fire] = 7 # Zap"),
    ],
)
def test_a_roll_shows_every_die_and_what_became_of_it(text, faces, shown):
    assert str(roll(text, dice=faces)) == shown


def test_the_dice_are_listed_in_the_order_rolled():
    assert roll("3d6ro1!!kh2+d4min2", dice=[1, 6, 2, 3, 4, 1]).dice == [
        RolledDie("d6", 1, 1, False, ("rerolled",)),
        RolledDie("d6", 6, 10, True, ("exploded",)),
        RolledDie("d6", 2, 2, False, ("dropped",)),
        RolledDie("d6", 3, 3, True, ()),
        RolledDie("d6", 4, 4, True, ("added",)),
        RolledDie("d4", 1, 2, True, ()),
    ]


def test_a_die_that_counts_the_dice_of_a_dropped_entry_is_dropped_with_them():
    dice = roll("{(1d4)d6,1d10}kh1", dice="2 1 3 9").dice

    assert [(die.face, die.kept) for die in dice] == [(2, False), (1, False), (3, False), (9, True)]


def test_the_dice_of_an_entry_that_a_group_drops_are_not_kept():
    dice = roll("1d4+{2d8,{1d6,1d6}kh1,1d10}kh1", dice="1 2 2 5 3 4").dice

    assert [die.kept for die in dice] == [True, False, False, True, False, False]
    assert [die.fates for die in dice] == [() if die.kept else ("dropped",) for die in dice]


@pytest.mark.parametrize(
    ("text", "faces", "problem"),
    [
        ("2d6", "4", "more than the 1 face given; next: d6"),
        ("1d6!", "6", "next: d6"),
        ("2d6", "1, 2, 3", "takes 2 faces, not 3"),
        ("1d6", "7", "shows 1 to 6"),
        ("1d6", "+", "shows 1 to 6"),
        ("1d6", "\u0663", "shows 1 to 6"),
        ("1d20", "1_0", "shows 1 to 20"),
        ("1d100", "0", "shows 1 to 100"),
        ("1dT", "15", "in steps of 10"),
        pytest.param("1d6", [10**5000], "shows 1 to 6", id="long"),
    ],
)
def test_stated_faces_must_fit_the_roll(text, faces, problem):
    with pytest.raises(BadInput, match=problem):
        roll(text, dice=faces)


def test_a_seed_repeats_and_the_system_does_not():
    assert str(roll("50d20!", seed=0)) == str(roll("50d20!", seed=0))
    assert str(roll("50d20!", seed=0)) != str(roll("50d20!", seed=1))
    assert str(roll("50d20!")) != str(roll("50d20!"))


@pytest.mark.parametrize("text", ["10000d6", "10000d6ro1!kh5000", "10000d1000", "10000dF"])
def test_ten_thousand_dice_roll(text):
    rolled = roll(text)

    assert len(rolled.dice) >= 10_000
    assert rolled.total == sum(die.value for die in rolled.dice if die.kept)


@pytest.mark.parametrize("sides", [1, 6, 100, 129, 256])
def test_evenly_spread_bytes_give_evenly_spread_faces(sides, monkeypatch):
    monkeypatch.setattr(draws.os, "urandom", lambda size: bytes(range(256)))
    monkeypatch.setattr(draws, "_unused", {})
    die, each = Die("test", range(1, sides + 1)), 256 // sides * 3

    assert Counter(draws.system_draw(die, sides * each)) == dict.fromkeys(die.faces, each)


@pytest.mark.parametrize("sides", [257, 1000, 16383])
def test_evenly_spread_pairs_of_bytes_give_evenly_spread_faces(sides, monkeypatch):
    monkeypatch.setattr(draws.os, "urandom", lambda size: array("H", range(2**16)).tobytes())
    monkeypatch.setattr(draws, "_unused", {})
    die, each = Die("test", range(1, sides + 1)), 2**16 // sides * 2

    assert Counter(draws.system_draw(die, sides * each)) == dict.fromkeys(die.faces, each)


def test_a_large_die_shows_every_face_and_no_other():
    assert {die.face for die in roll("20000d300").dice} == set(range(1, 301))


def printed_by(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_a_forked_process_rolls_its_own_dice():
    code = "import os, nightdeck as n; n.roll('d20'); os.fork(); print(n.roll('40d20'))"

    assert len(set(printed_by(code).stdout.splitlines())) == 2


def test_rolling_imports_neither_the_odds_nor_the_table():
    code = "import sys, nightdeck; nightdeck.roll('4d6kh3'); print(*sys.modules)"
    heavy = r"nightdeck\.(?:dice\.exact|engine|games|web)|click|starlette"

    assert not re.findall(heavy, printed_by(code).stdout)


def test_no_earlier_call_changes_a_later_reading():
    for _ in range(2):
        assert roll("4d6k3", dice="3 3 5 6").total == 14
        assert roll("4d6k3", dice="3 3 5 6", dialect="avrae").total == 6
        assert roll("@n", variables={"n": 1}).total == 1
        assert roll("@n", variables={"n": 2}).total == 2
        assert roll("2d6>=7", dice="3 4").total == 0
        for refused in ("@n", "2d6 >= 7"):
            with pytest.raises(BadInput):
                roll(refused)
