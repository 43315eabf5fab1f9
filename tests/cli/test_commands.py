import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest
from click.testing import CliRunner

from nightdeck.cli import COMMANDS
from nightdeck.cli.check import command_for
from nightdeck.content.games import find_game
from nightdeck.engine.actions import PlainCheck
from nightdeck.engine.checks import DiceCheck
from tests.cli.running import DUEL, FIRST_NIGHT, as_json, refusal, run

NIGHTDECK = [sys.executable, "-m", "nightdeck"]


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "serve"])
def test_every_command_has_help(command):
    result = run(command, "--help")
    assert result.exit_code == 0
    assert result.stdout.startswith(f"Usage: nightdeck {command}")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("chek", "did you mean 'check'?"),
        ("check", "nightdeck check --help"),
        ("check beanstalk", "POOL"),
        ("check beanstak 2a", "did you mean 'beanstalk'?"),
        ("check beanstalk 2x", "unknown die 'x'"),
        ("check beanstalk 9999a", "over the limit"),
        ("check beanstalk 2a --seed many", "'many'"),
        ("check beanstalk 2a --ruling vicous", "did you mean 'vicious'?"),
        ("catalog beanstalk icebraker", "did you mean 'icebreaker'?"),
        ("scenarios chess", "unknown game 'chess'"),
        ("rulings", "GAME"),
        ("play beanstalk/frist-night", f"did you mean '{FIRST_NIGHT}'?"),
        ("play missing.toml", "missing.toml"),
        (f"play {FIRST_NIGHT} --as jono", "did you mean 'juno'?"),
        (f"play {FIRST_NIGHT} --script missing.txt", "missing.txt"),
    ],
)
def test_bad_input_is_one_message_with_status_2(args, cause):
    assert cause in refusal(*args.split())


def test_scenarios_are_listed_by_id():
    titles = {listing["id"]: listing["title"] for listing in as_json("scenarios")}
    assert titles[FIRST_NIGHT] == "First Night"
    assert FIRST_NIGHT in run("scenarios", "Beanstalk").stdout


def test_the_catalog_has_the_books_16_ice_and_12_icebreakers():
    kinds = Counter(entry["kind"] for entry in as_json("catalog", "beanstalk"))
    assert (kinds["ice"], kinds["icebreaker"]) == (16, 12)
    assert as_json("catalog", "beanstalk", "ICE")[0].keys() >= {"kind", "id", "name", "automation"}
    assert len(run("catalog", "beanstalk", "ice").stdout.splitlines()) == 16


def test_rulings_name_their_other_readings():
    (ruling,) = (r for r in as_json("rulings", "beanstalk") if r["id"] == "defense-effect")
    assert (ruling["default"], ruling["others"]) == ("upgrade", ["published"])
    assert ruling["question"] in run("rulings", "beanstalk").stdout


@pytest.mark.parametrize(
    ("pool", "name", "chance"),
    [
        # One Success (3/8) against no Failure (5/8), or two (1/8) against at most one (7/8).
        ("1a1d", "success", "11/32"),
        ("2p", "triumph", "23/144"),  # 1 - (11/12)^2
        ("1c", "despair", "1/12"),
        ("2a", "despair", 0),
    ],
)
def test_odds_are_exact(pool, name, chance):
    assert as_json("check", "beanstalk", pool, "--odds")["chances"][name] == chance


def test_a_tiny_chance_is_not_shown_as_none():
    assert "<0.1%" in run("check", "beanstalk", "1b20d", "--odds").stdout


@pytest.mark.parametrize("seed", range(4))
def test_a_rolled_check_shows_faces_that_add_up_to_its_net(seed):
    args = "check", "beanstalk", "2a1p2d", "--seed", seed
    roll = as_json(*args)
    assert Counter(die["die"] for die in roll["dice"]) == Counter(
        ability=2, proficiency=1, difficulty=2
    )
    symbols = Counter(" ".join(die["face"] for die in roll["dice"]).split())
    net = symbols["success"] + symbols["triumph"] - symbols["failure"]
    assert (roll["net"]["success"], roll["passed"]) == (net, net > 0)
    shown = [line.split(maxsplit=1) for line in run(*args).stdout.splitlines()[1:-1]]
    assert shown == [[die["die"], die["face"]] for die in roll["dice"]]


def test_a_games_fields_become_arguments_and_options():
    class Flat(PlainCheck):
        bonus: int
        extra_bonus: int = 100
        doubled: bool = False

        def check(self, rulings):
            bonus = (self.bonus + self.extra_bonus) * (1 + self.doubled)
            return DiceCheck("flat", "Flat", "d1", (("bonus", bonus),))

    command = command_for(replace(find_game("beanstalk"), plain_check=Flat))
    assert "Result: 104" in CliRunner().invoke(command, "3").stdout
    assert "Result: 15" in CliRunner().invoke(command, "3 --extra-bonus 4 --doubled").stdout


def test_lint_checks_every_file(duel, tmp_path):
    bad = tmp_path / "bad.toml"
    bad.write_text(DUEL.replace('"rival"', '"rivel"'), encoding="utf-8")
    result = run("lint", bad, duel, tmp_path)
    assert result.exit_code == 2
    assert result.stdout == f"{duel}: ok\n"
    first, second = result.stderr.splitlines()
    assert f"{bad}: opposition > #1 'Thug' > kind" in first
    assert str(tmp_path) in second
    clean = {"file": str(duel), "ok": True, "problem": None, "problems": []}
    assert as_json("lint", duel) == [clean]


def test_lint_gives_every_problem_of_a_network_that_still_opens(tmp_path):
    file = tmp_path / "hollow.toml"
    hosts = "".join(f'\n[[systems]]\nname = "{name}"\ndifficulty = 1\n' for name in ("Ark", "Bay"))
    file.write_text(DUEL + hosts, encoding="utf-8")
    result = run("lint", file)
    assert (result.exit_code, result.stdout) == (2, "")
    first, second = result.stderr.splitlines()
    assert f"{file}: Ark has nothing to command" in first
    assert f"{file}: Bay has nothing to command" in second
    assert run("play", file, "--auto", "--seed", 1).exit_code == 0


def test_an_ascii_terminal_is_no_obstacle(duel):
    env = os.environ | {"PYTHONIOENCODING": "latin-1", "LC_ALL": "C"}
    typed = "say 夜\n".encode() + b"say \xff\n"
    duel.write_text(DUEL.replace("Thug", "夜"), encoding="utf-8")
    done = subprocess.run([*NIGHTDECK, "play", duel], input=typed, env=env, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"\u591c" in done.stdout


def test_a_closed_pipe_ends_it_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*NIGHTDECK, "catalog", "beanstalk"], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("args", "unneeded"),
    [
        ("play --help", ["nightdeck.engine", "nightdeck.games"]),
        ("check beanstalk 2a", ["rich", "starlette", "jinja2", "sqlite3", "charset_normalizer"]),
    ],
)
def test_a_command_imports_only_what_it_needs(args, unneeded):
    command = [sys.executable, "-X", "importtime", *NIGHTDECK[1:], *args.split()]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "click" in imported
    assert not [name for name in imported if name.startswith(tuple(unneeded))]
