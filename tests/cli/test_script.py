"""Zoë's gun does 6 plus her Successes, and the thug soaks 2 of it with his Brawn."""

import pytest

from tests.cli.running import FIRST_NIGHT, SHOT, ZOES_TURN, as_json, refusal


@pytest.fixture
def script(duel, tmp_path):
    def arguments(text, encoding="utf-8"):
        path = tmp_path / "moves.txt"
        path.write_bytes(text.encode(encoding))
        return "play", duel, "--script", path, "--seed", 1

    return arguments


def thugs_wounds(played):
    return played["view"]["cards"]["thug"]["vitals"]["wounds"]


def texts(played):
    return [event["text"] for event in played["events"]]


@pytest.mark.parametrize(
    ("lines", "wounds"),
    [
        ("zoe-ash rolls 2 successes", 6),
        ("rolls 1s  # only one roll is owed", 5),
        ("Zoë Ash rolls ability=success success, success difficulty=failure, blank", 6),
        ("rolls 2s\nundo", 0),
        ("rolls 2s\nundo\nredo", 6),
        ("rolls 2s\nedit characters.thug.wounds 1", 1),
        ("rolls 2s\nedit characters.thug.wounds=1\nundo edit", 6),
        ("force zoe-ash rolls 5 successes", 9),
        ("adjust difficulty=-1\nrolls ability=success,blank difficulty=blank", 5),
        ("rolls ability=success,blank difficulty=blank,failure\namend difficulty=-1", 5),
        ("retract\nattack target=thug\nrolls 2s", 6),
        ("rolls 2s\nforce zoe-ash attack weapon=long-gun\nrolls 1s\nquit\nnonsense", 11),
    ],
)
def test_a_shot(script, lines, wounds):
    assert thugs_wounds(as_json(*script(SHOT + lines))) == wounds


def test_a_script_plays_to_an_outcome(script):
    lines = "edit characters.thug.wounds 5\nrolls 2 successes, 1 advantage\nzoe-ash chooses done"
    played = as_json(*script(SHOT + lines))
    assert (played["outcome"], played["waiting_for"]) == ("won", [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_it_may_be_saved_and_spelled_in_any_way(script, encoding, line_end):
    lines = 'ZOË ASH Attack Weapon = “Long Gun”, target="THUG"\n\n\tzoe_ash ROLLS 2 Successes\n'
    text = f"# Première\n{ZOES_TURN}{lines}say We're #1, £5 each".replace("\n", line_end)
    played = as_json(*script(text, encoding))
    assert thugs_wounds(played) == 6
    assert texts(played)[-1].endswith("We're #1, £5 each")


@pytest.mark.parametrize(
    ("line", "help"),
    [
        ("zoe-ash atack", "did you mean 'attack'?"),
        ("zoe-ahs attack", "did you mean 'zoe-ash'?"),
        ("zoe-ash", "actions zoe-ash"),
        ("zoe-ash attack thug", "weapon=... target=..."),
        ("zoe-ash attack target=thg", "did you mean 'thug'?"),
        ("zoe-ash attack target=thug target=thug", "given twice"),
        ("thug aim", "begin the line with 'force'"),
        ("zoe-ash next_round", "the GM's action"),
        ("zoe-ash rolls", "nothing to roll"),
        ("redo 3", "takes nothing more"),
        ("undo twice", "fresh, edit"),
        ("amend boost=1", "no roll to amend"),
        ("allow", "Nothing has just been refused"),
        ("edit characters.thug.wonds 1", "did you mean 'wounds'?"),
        ("zoe-ash check skill=charm net=1", "unknown key 'net'"),
        ("say " + "long " * 2000, "limit"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_line_is_refused_with_its_place_and_what_would_work(script, line, help):
    message = refusal(*script(ZOES_TURN + line))
    assert "moves.txt, line 6: " in message
    assert help in message


@pytest.mark.parametrize(
    ("text", "help"),
    [
        (SHOT + "thug rolls 1s", "awaits: zoe-ash rolls"),
        (SHOT + "rolls 5 successes", "cannot show"),
        (SHOT + "rolls ability=success", "more than the 1"),
        (SHOT + "rolls 1s 1a\nthug chooses done", "awaits: zoe-ash chooses"),
        (SHOT + "adjust", "boost=N"),
        (SHOT + "adjust boost=lots", "whole number"),
        ("roll_initiative\nlurker rolls\nrolls 1 success", "whose dice"),
    ],
)
def test_an_answer_must_fit_the_prompt(script, text, help):
    assert help in refusal(*script(text))


def test_a_loose_check_takes_real_dice(script):
    played = as_json(*script("zoe-ash check skill=Charm difficulty=3 rolls=1 success, 2 threat"))
    assert texts(played)[-1].endswith("Charm: 1 Success, 2 Threat")


def test_a_full_check_offers_the_talents_that_have_a_price(script):
    lines = "edit characters.thug.talents.bought-info 1\nedit characters.thug.credits 100\n"
    played = as_json(*script(lines + "thug full_check skill=science\nchooses bought-info"))
    assert "Thug pays 100 credits." in texts(played)


def test_a_script_speaks_for_everyone_and_shows_one_seat(script):
    assert "lurker" in str(as_json(*script(SHOT))).lower()
    assert "lurker" not in str(as_json(*script(SHOT), "--as", "zoe-ash")).lower()


def test_bots_finish_what_a_script_begins(script):
    begun, finished = as_json(*script(SHOT)), as_json(*script(SHOT), "--auto")
    assert begun["outcome"] is None
    assert finished["outcome"] in ("won", "lost")
    assert texts(finished)[: len(texts(begun))] == texts(begun)


def test_the_seed_decides_the_play():
    one, again, other = (as_json("play", FIRST_NIGHT, "--auto", "--seed", n) for n in (1, 1, 2))
    assert one == again
    assert texts(one) != texts(other)
