from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from nightdeck import BadInput
from nightdeck.games.beanstalk import Pool, Result, pool
from nightdeck.games.beanstalk.bare_checks import PoolCheck
from nightdeck.games.beanstalk.dice import DICE, net_result
from tests.games.beanstalk.tables import pc, scene

# "!" is a Triumph and "x" a Despair.
FACES = {
    "boost": "- - S SA AA A",
    "setback": "- - F F T T",
    "ability": "- S S SS A A SA AA",
    "difficulty": "- F FF T T T TT FT",
    "proficiency": "- S S SS SS A SA SA SA AA AA !",
    "challenge": "- F F FF FF T T FT FT TT TT x",
}
WORDS = {"S": "success", "A": "advantage", "F": "failure", "T": "threat"}
WORDS |= {"!": "triumph", "x": "despair", "-": "blank"}


def every_roll(dice):
    faces = [FACES[name].split() for name, n in dice._asdict().items() for _ in range(n)]
    for shown in product(*faces):
        n = "".join(shown).count
        yield Result(n("S") + n("!") - n("F") - n("x"), n("A") - n("T"), n("!"), n("x"))


@pytest.mark.parametrize("die", FACES)
def test_each_die_has_its_printed_faces(die):
    printed = [" ".join(WORDS[symbol] for symbol in face) for face in FACES[die].split()]

    assert sorted(DICE[die].faces) == sorted(printed)


@pytest.mark.parametrize("text", ["a", "2a2d", "1p1c1b1s", "2p1c", "1a1p1d1c", "2b2s1a"])
def test_odds_match_counting_every_roll(text):
    assert dict(pool(text).odds().weights) == Counter(every_roll(pool(text)))


def test_a_bare_checks_chances_match_counting_every_roll():
    results = list(every_roll(pool("1a1p1d1c")))

    def share(holds):
        return Fraction(sum(map(holds, results)), len(results))

    assert PoolCheck("1a1p1d1c").chances({}) == {
        "success": share(lambda result: result.success > 0),
        "advantage": share(lambda result: result.advantage > 0),
        "threat": share(lambda result: result.advantage < 0),
        "triumph": Fraction(1, 12),
        "despair": Fraction(1, 12),
    }


@pytest.mark.parametrize(
    ("good", "bad", "left", "passed"),
    [
        ("success", "blank", "1 Success", True),
        ("success", "failure", "nothing left", False),
        ("success", "threat threat", "1 Success, 2 Threat", True),
        ("advantage advantage", "failure threat", "1 Failure, 1 Advantage", False),
        ("triumph", "blank", "1 Success, 1 Triumph", True),
        ("triumph", "failure", "1 Triumph", False),
        ("success success", "despair", "1 Success, 1 Despair", True),
        ("triumph", "despair", "1 Triumph, 1 Despair", False),
    ],
)
def test_symbols_cancel_on_two_tracks_and_the_specials_survive(good, bad, left, passed):
    kade = scene(pc(brawn=1, skills={"athletics": 1})).seat("kade")

    faces = {"proficiency": [good], "challenge": [bad]}
    kade.check(faces=faces, skill="athletics", difficulty=1, upgrade_difficulty=1)

    assert kade.feed()[0].text == f"Kade, Athletics: {left}"
    assert kade.feed()[0].roll.passed is passed


@pytest.mark.parametrize("text", ["2a1p2d", "aapdd", "2 ability, 1 proficiency and 2 difficulty"])
def test_a_pool_can_be_written_several_ways(text):
    assert pool(text) == Pool(ability=2, proficiency=1, difficulty=2)


@pytest.mark.parametrize("text", ["ggypp", "2g 1y 2p", "2 greens, yellow, 2 difficulty"])
def test_a_pool_can_be_written_by_colour(text):
    assert pool(text, colours=True) == Pool(ability=2, proficiency=1, difficulty=2)


def test_every_colour_names_its_die_in_both_schemes():
    words = "1 yellow 2 green 3 blue 4 red 5 purple 6 black"

    assert pool(words) == pool("1p2a3b4c5d6s") == pool("1y2g3b4r5p6k", colours=True)


@pytest.mark.parametrize(
    ("text", "colours", "advice"), [("ggypp", False, "colours on"), ("2a1p", True, "colours off")]
)
def test_a_letter_of_the_other_scheme_is_pointed_there(text, colours, advice):
    with pytest.raises(BadInput, match=advice):
        pool(text, colours=colours)


@pytest.mark.parametrize("text", ["", "2", "3z", "41a", "-1a"])
def test_what_is_not_a_pool_is_refused(text):
    with pytest.raises(BadInput):
        pool(text)


@pytest.mark.parametrize(
    ("said", "result"),
    [
        ("2 successes, 1 threat", Result(2, -1)),
        ("2s 1t", Result(2, -1)),
        ("1 failure and 3 advantages", Result(-1, 3)),
        ("1s 1tr 1d", Result(1, 0, 1, 1)),
        ("nothing", Result()),
    ],
)
def test_a_net_result_is_read_as_people_say_it(said, result):
    assert net_result(said) == result


def test_a_player_cannot_state_what_the_dice_cannot_show():
    kade = scene().seat("kade")

    with pytest.raises(BadInput, match="cannot show 5 Success"):
        kade.check("5 successes", skill="athletics")
