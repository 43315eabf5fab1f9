import csv
import json
import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from nightdeck.cli import main
from tests.cli.running import as_json, refusal, run
from tests.sim.scenes import DUEL, WILL

QUICK = ["sim", DUEL, "--runs", 20, "--seed", 1, "--workers", 1]


def test_text_json_csv_and_the_report_tell_the_same_results(tmp_path):
    results = as_json(*QUICK)
    mean = results["measures"]["seconds"]["mean"]
    assert results["outcomes"]["won"]["count"] == 20

    text = run(*QUICK, "--transcript", "worst", "--report", tmp_path / "duel.html").stdout
    assert f"{mean:.2f} (" in text
    assert f"Play {results['plays']['worst']}\n" in text
    assert "Scorpion is destroyed." in text

    rows = {row["name"]: row for row in csv.DictReader(run(*QUICK, "--csv").stdout.splitlines())}
    assert float(rows["seconds"]["value"]) == mean

    report = (tmp_path / "duel.html").read_text(encoding="utf-8")
    assert f"<td><b>{mean:.1f}</b>" in report
    assert "<svg" in report


def test_a_sweep_takes_a_list_or_a_range():
    listed = as_json(*QUICK, "--vary", f"{WILL}=6, 7,8")
    assert [each["varied"] for each in listed] == [{WILL: value} for value in "678"]
    assert as_json(*QUICK, "--vary", f"{WILL}=6..8") == listed


def test_a_search_takes_a_range_too_wide_to_sweep():
    # Kira cannot win in one second, so no wins at all is nearest there.
    assert as_json(*QUICK, "--fair", "goal.seconds=1..600", "--chance", "0%")["value"] == 1


def test_one_play_is_given_no_interval_for_a_mean():
    text = run(*QUICK, "--runs", 1).stdout
    assert "(" not in text.partition("Measures")[2]
    assert "With under 30 plays" in text


@pytest.mark.parametrize("chance", ["0.1", "10%", "10", "0,1"])
def test_the_fair_chance_is_read_as_people_type_it(chance):
    assert as_json(*QUICK, "--fair", f"{WILL}=7..8", "--chance", chance)["chance"] == 0.1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--vary", "nope=1,2"], "cannot vary 'nope'"),
        (["--vary", "ice.scorpion.nope=1"], "'nope'"),
        (["--vary", f"{WILL}=many"], "a whole number from 1 to 30"),
        (["--vary", f"{WILL}=1..999999"], "100 variants at most"),
        (["--vary", f"{WILL}=9..1"], "as in 1..9"),
        (["--vary", f"{WILL}=1", "--vary", f"{WILL.upper()}=2"], "varied twice"),
        (["--chance", "60%"], "--chance needs --fair"),
        (["--runs", 10**7, "--transcript", 10**7], "numbered from 0"),
        (["--vary", "rulings.nope"], "unknown ruling 'nope'"),
        (["--vary", "title"], "give the values to try"),
        (["--fair", "rulings.shield"], "only a whole number"),
        (["--fair", f"{WILL}=1..9", "--chance", "120%"], "from 0 to 1"),
        (["--runs", 10**12], "from 1 to 10,000,000"),
        (["--workers", 10**6], "from 1 to 256"),
        (["--bots", "clever"], "unknown bot 'clever'"),
        (["--transcript", 20], "numbered from 0 to 19"),
        (["--report", "no/such/folder.html"], "a folder that exists"),
        (["--json", "--csv"], "only one of"),
    ],
)
def test_a_mistake_gets_one_clear_message(options, message):
    assert message in refusal(*QUICK, *options)


@pytest.mark.skipif(sys.platform == "win32", reason="It has no pseudo-terminals.")
def test_ctrl_c_gives_the_plays_made_so_far():
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "nightdeck", "sim", DUEL, "--runs", "100000", "--json"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=terminal, start_new_session=True
    ) as process:
        os.close(terminal)
        shown = b""
        while b" 1%" not in shown:
            shown += os.read(screen, 1000)
        os.killpg(process.pid, signal.SIGINT)
        results = json.load(process.stdout)
    os.close(screen)
    assert process.returncode == 130
    assert results["partial"]
    assert 1000 <= results["runs"] == results["outcomes"]["won"]["count"] < 100_000


def test_piped_csv_is_utf_8_whatever_the_locale():
    arguments = [*map(str, QUICK), "--vary", "title=Zoë 東", "--csv"]
    piped = CliRunner(charset="cp1252").invoke(main, arguments).stdout_bytes
    assert "Zoë 東,20,".encode() in piped
