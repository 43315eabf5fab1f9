import json
from contextlib import closing

import pytest

import nightdeck
from nightdeck.store.campaigns import Store
from tests.cli.running import FIRST_NIGHT, as_json, refusal, run
from tests.content.importing.files import RUNNER, STAT_BLOCK, adversary
from tests.store.files import execute


@pytest.fixture
def data(tmp_path):
    """A folder with one saved table."""
    with closing(Store(tmp_path / "data")) as store:
        store.create(nightdeck.load(FIRST_NIGHT))
    return tmp_path / "data"


@pytest.fixture
def wren(tmp_path):
    (tmp_path / "wren").write_text(RUNNER, encoding="utf-8")
    return tmp_path / "wren"


def test_the_report_as_json_has_the_fixed_names_and_stores_nothing(tmp_path):
    typed = json.dumps([adversary()])
    (record,) = as_json("import", "-", "--data", tmp_path / "new", typed=typed)["records"]
    assert record.keys() >= {"name", "game", "kind", "totals", "guessed", "skipped"}
    totals = {"brawn": 3, "soak": 4, "wound_threshold": 13, "strain_threshold": None}
    assert totals.items() <= record["totals"].items()
    assert not (tmp_path / "new").exists()


def test_a_bad_file_stores_nothing_of_the_others(data, wren):
    result = run("import", wren, "-", "--keep", "--data", data, typed='{"name": "Cut')
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("Error: standard input: this JSON is cut off")
    assert "empty" in run("write", "library", "--data", data).stderr


def test_a_bad_record_is_named_and_the_rest_are_read():
    result = run("import", "-", "--json", typed="Name,Durability\nA,lots\nB,5\n")
    report = json.loads(result.stdout)
    assert [[r["name"] for r in report[key]] for key in ("records", "refused")] == [["B"], ["A"]]
    assert result.exit_code == 0
    assert run("import", "-", typed="Name,Durability\nA,lots\n").exit_code == 2


def test_a_question_is_answered_by_an_option():
    (record,) = as_json("import", "-", typed=STAT_BLOCK)["records"]
    question = record["questions"][0]
    other = next(choice for choice in question["choices"] if choice != question["chosen"])
    report = as_json("import", "-", "--answer", f"{question['id']}={other}", typed=STAT_BLOCK)
    assert report["records"][0]["questions"][0]["chosen"] == other


def test_control_codes_in_a_name_do_not_reach_the_terminal():
    result = run("import", "-", typed="Name,Durability\nA\x1b[2Jb,5\n")
    assert "\x1b" not in result.output
    assert "A\\x1b[2Jb" in result.stdout


def test_a_character_goes_into_a_saved_table_and_comes_out_again(data, wren, tmp_path):
    result = run("import", wren, "--table", "First Night", "--data", data)
    assert "Added 1 record to First Night" in result.stdout
    run("write", "records", "First Night", "wren", "--data", data, "--out", tmp_path / "out")
    before, after = as_json("import", wren, tmp_path / "out")["records"]
    assert after["totals"] == before["totals"]
    assert "Wren" in run("write", "log", "First Night", "--data", data).stdout
    assert 'name = "Wren"' in run("write", "library", "wr", "--data", data).stdout


def test_what_is_written_as_toml_reads_back_equal(tmp_path):
    first = as_json("import", "-", "--out", tmp_path / "out.toml", typed=STAT_BLOCK)["records"]
    second = as_json("import", tmp_path / "out.toml")["records"]
    assert [(r["entry"], r["totals"]) for r in second] == [(r["entry"], r["totals"]) for r in first]


def test_a_written_scenario_passes_lint(tmp_path):
    run("write", "scenario", "aetherfall/haunted-house", "--out", tmp_path / "house.toml")
    assert run("lint", tmp_path / "house.toml").exit_code == 0


def test_a_template_is_saved_so_that_excel_reads_it_as_utf_8(tmp_path):
    run("write", "template", "aetherfall", "weapon", "--out", tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_bytes().startswith(b"\xef\xbb\xbfName,Like,Skill")
    assert "choose from adversary, weapon" in run("write", "template", "aetherfall").stderr


def test_out_never_replaces_the_file_that_is_read(wren, duel):
    scene = duel.read_bytes()
    assert "is being read" in refusal("import", wren, "--out", wren)
    assert "is being read" in refusal("write", "records", duel, "--out", duel)
    assert "is being read" in refusal("sim", duel, "--runs", 1, "--workers", 1, "--report", duel)
    assert (wren.read_text(encoding="utf-8"), duel.read_bytes()) == (RUNNER, scene)


def test_nothing_is_stored_if_out_cannot_be_written(wren, data):
    refusal("import", wren, "--keep", "--data", data, "--out", data / "no" / "folder.toml")
    assert "empty" in refusal("write", "library", "--data", data)


def test_a_damaged_record_in_the_library_is_no_crash(wren, data):
    run("import", wren, "--keep", "--data", data)
    execute(data / "library.sqlite3", "UPDATE records SET record = x'00'")
    assert "cannot use the library" in refusal("write", "library", "--data", data)
