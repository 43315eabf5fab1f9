import re
from random import Random

import pytest

from nightdeck.cli.terminal.console import COMMANDS
from tests.cli.running import DUEL, FIRST_NIGHT, SHOT, ZOES_TURN, as_json, run


def played(scenario, typed, *args):
    result = run("play", scenario, "--seed", 1, *args, typed=typed)
    assert result.exit_code == 0
    return result.stdout


def test_actions_are_numbered_with_cost_and_odds(duel):
    # Two Ability dice show 0 to 4 Successes in 16, 24, 17, 6 and 1 ways, and two Difficulty
    # dice 0 to 3 Failures in 25, 20, 14 and 4: (24*25 + 17*45 + 6*59 + 63) / 4096.
    menu = played(duel, ZOES_TURN)
    (number,) = re.findall(r"(\d+)  Attack Thug: Long Gun \(action\): Success 43.5%", menu)
    shot = played(duel, f"{ZOES_TURN}{number}\nrolls 2 successes\n")
    assert "zoe-ash attack weapon=long-gun target=thug" in shot
    assert "wounds 6/10" in shot


def test_a_net_result_is_not_mistaken_for_a_number(duel):
    assert "type: rolls 2 successes" in played(duel, SHOT + "2 successes\n")


def test_a_refusal_gives_its_reason_and_the_gm_can_allow_it(duel):
    typed = ZOES_TURN + "zoe-ash end_turn\nzoe-ash attack weapon=long-gun\nallow\nrolls 1s\nallow\n"
    text = played(duel, typed)
    assert re.search(r"Refused: .*turn.*\nType 'allow'", text)
    assert "wounds 5/10" in text
    assert "Nothing has just been refused" in text


def test_refused_actions_are_listed_with_reasons_on_request(duel):
    assert re.search(r"Aim \(maneuver\). Refused: .*turn", played(duel, ZOES_TURN + "actions thug"))


def test_help_lists_every_command_and_quit_stops_reading(duel):
    text = played(duel, "help\nquit\nsay too late\n")
    assert all(command.usage in text for command in COMMANDS.values())
    assert "too late" not in text


def test_look_and_edit_show_what_is_there(duel):
    text = played(duel, "look Thug.vitals\nedit characters.thug\n")
    assert "wounds 0, wound threshold 10" in text
    assert "wound_threshold: 10" in text


def test_json_keeps_standard_output_to_itself(duel):
    assert as_json("play", duel, typed=SHOT + "look\n")["waiting_for"] == ["Zoë Ash"]


@pytest.mark.parametrize("line", ["undo", "edit characters", "force aim", "allow", "amend boost=1"])
def test_a_player_lacks_the_gms_commands(duel, line):
    assert "Refused: Only the GM" in played(duel, line, "--as", "zoe-ash")


def test_a_player_reaches_the_end_against_bots_and_sees_no_secret():
    random = Random(1)
    lines = ["1", "1", "wait", "end_turn", "chooses done", "rolls", "look cards", "actions juno"]
    text = played(FIRST_NIGHT, "\n".join(random.choices(lines, k=1500)), "--as", "juno")
    assert re.search(r"Outcome: (won|lost)\n$", text)
    assert "Kade's turn" in text
    assert "moth" not in text.lower()


def test_asking_about_a_secret_is_like_asking_about_nothing(duel):
    typed = "lurker aim\nlook lurker\nactions lurker\nattack target=lurker\nlook notes\n"
    with_secret = played(duel, typed, "--as", "zoe-ash")
    duel.write_text(DUEL.replace("Lurker", "Watcher").replace("lurker", "x"), encoding="utf-8")
    assert played(duel, typed, "--as", "zoe-ash") == with_secret


def test_names_and_notes_stay_text(duel):
    duel.write_text(DUEL.replace("Thug", r"[red]\u001b]0;x\u0007\u009b"), encoding="utf-8")
    text = played(duel, "say \x1b[2J[bold]\u202e\n")
    assert r"[red]\x1b]0;x\x07\x9b" in text
    assert r"\x1b[2J[bold]\u202e" in text
    assert not set(text) & set("\x1b\x07\x9b\u202e")


def test_no_line_ends_the_game_with_an_error(duel):
    random = Random(2)
    words = [name for name in COMMANDS if name != "quit"]
    words += ["force", "gm", "thug", "zoe-ash", "attack", "set_value", "cards", "1", "2", "0"]
    words += ["1s", "=", "who=thug", "boost=1", "skill=cool", "note=x", "path=.", '"', "²"]
    lines = (" ".join(random.choices(words, k=random.randint(1, 3))) for _ in range(1500))
    assert "The GM: still here" in played(duel, ZOES_TURN + "\n".join([*lines, "say still here"]))
