"""The examples in the docs run, and the reference pages leave nothing out."""

import ast
import doctest
import re
import shlex
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

import nightdeck
from nightdeck.cli import COMMANDS, main
from nightdeck.cli.terminal import console
from nightdeck.content.games import find_game, playable_ids
from nightdeck.engine.schema import Shape, shape_of
from nightdeck.store.campaigns import Store

DOCS = Path(__file__).parents[1] / "docs"
MANUAL = sorted(path.relative_to(DOCS).as_posix() for path in DOCS.rglob("*.md"))
PAGES = ["../README.md", "../CHANGELOG.md", *MANUAL]
# Labels that the source puts together from parts, so that no search of it finds them.
COMPOSED = {
    "Bring in Night Patrol",
    "Job: copy",
    "New sub-system",
    "Roll with a Story Point…",
    "Roll with Natural…",
    "x-Node (gate)",
}


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(name, language):
    """Each fenced block, with the file name that follows its language, if any."""
    return re.findall(rf"^```{language} ?(\S*)\n(.*?)^```", page(name), re.M | re.S)


def pages_with(language):
    return [name for name in PAGES if blocks(name, language)]


@pytest.mark.parametrize("name", pages_with("console"))
def test_commands_print_what_the_page_shows(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for file, text in blocks(name, "(?:toml|text)"):
        if file:
            Path(file).write_text(text, encoding="utf-8")
    sessions = "".join(text for _, text in blocks(name, "console"))
    examples = re.findall(r"^\$ nightdeck (.*)\n((?:[^$].*\n)*)", sessions, re.M)
    assert examples
    for command, shown in examples:
        printed = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False).output
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("name", pages_with("pycon"))
def test_the_library_examples_run(name):
    source = "\n".join(text for _, text in blocks(name, "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, name, None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert result.attempted
    assert not result.failed


# test_example_game.py installs the game that this page's commands need, and runs them.
@pytest.mark.parametrize("name", sorted({*pages_with("sh")} - {"adding-a-game.md"}))
def test_commands_that_are_shown_without_their_output_work(name, tmp_path, monkeypatch):
    """With a saved First Night, and fewer plays than a simulation makes by default."""
    monkeypatch.chdir(tmp_path)
    with closing(Store(tmp_path / "data")) as store:
        store.create(nightdeck.load("beanstalk/first-night"))
    more = {"sim": ["--runs", "10", "--workers", "1"], "export": ["--data", "data"]}
    more["restore"] = more["export"]
    lines = "".join(text for _, text in blocks(name, "sh")).splitlines()
    for words in (shlex.split(line, comments=True) for line in lines):
        if words[0] == "make":
            assert f"\n{words[1]}:" in (DOCS.parent / "Makefile").read_text(encoding="utf-8")
        elif words[0] == "nightdeck" and words[1:]:
            result = CliRunner().invoke(main, [*words[1:], *more.get(words[1], ())])
            assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    "name", [name for name in pages_with("toml") if name.split("/")[0] in playable_ids()]
)
def test_a_part_of_a_scenario_file_has_only_keys_that_exist(name):
    scenario = find_game(name.split("/")[0]).scenario
    for _, text in blocks(name, "toml"):
        data = scenario.spelled_out(tomllib.loads(text))
        assert list(unknown_keys(data, shape_of(scenario))) == []


def unknown_keys(data, shape):
    if isinstance(data, list) and hasattr(shape.info, "item_type"):
        for item in data:
            yield from unknown_keys(item, shape.child(0))
    elif isinstance(data, dict) and shape.fields:
        yield from data.keys() - shape.fields.keys()
        for key in data.keys() & shape.fields.keys():
            yield from unknown_keys(data[key], shape.fields[key])


def links(name):
    """Each file that a page links to or shows, with the anchor, if any."""
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', page(name)):
        file, _, anchor = link.partition("#")
        yield ((DOCS / name).parent / file if file else DOCS / name).resolve(), anchor


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for target, anchor in links(name):
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_every_page_and_picture_is_linked_from_another_page():
    linked = {
        target for name in PAGES for target, _ in links(name) if target != (DOCS / name).resolve()
    }
    assert {path.resolve() for path in DOCS.rglob("*.*")} - linked == set()


@pytest.mark.parametrize("name", pages_with("python"))
def test_fragments_are_python(name):
    assert all(ast.parse(text).body for _, text in blocks(name, "python"))


@pytest.fixture(scope="module")
def wording():
    files = Path(nightdeck.__file__).parent.rglob("*")
    kept = (file for file in files if file.suffix in {".html", ".js", ".py", ".toml"})
    return "".join(file.read_text(encoding="utf-8") for file in kept)


@pytest.mark.parametrize("name", [name for name in MANUAL if name != "performance.md"])
def test_the_buttons_that_a_page_names_exist(name, wording):
    """Bold is for what is written on a screen, unless it ends in punctuation and opens an item."""
    prose = " ".join(re.sub("`[^`\n]+`", "", page(name)).split())
    bold = re.findall(r"\*\*(.+?)\*\*", prose)
    labels = {label for path in bold if path[-1] not in ".,:" for label in path.split(" > ")}
    assert {label for label in labels - COMPOSED if label.removesuffix("…") not in wording} == set()


def test_every_command_is_documented():
    text = page("command-line.md")
    assert not [name for name in COMMANDS if f"`{name}" not in text]
    usages = [command.usage.replace("|", r"\|") for command in console.COMMANDS.values()]
    assert not [usage for usage in usages if f"`{usage}`" not in text]


def keys(shape):
    for name, field in shape.fields.items():
        yield name
        yield from keys(field)
    for inner in getattr(shape.info, "types", ()):
        yield from keys(Shape(inner))
    if hasattr(shape.info, "item_type"):
        yield from keys(shape.child(0))


@pytest.mark.parametrize("id", playable_ids())
def test_every_scenario_key_is_documented(id):
    game = find_game(id)
    every = set(keys(shape_of(game.scenario)))
    assert {"title", "name"} <= every
    if own := shape_of(game.state).fields.get("own"):
        every |= set(own.fields)
    text = page("file-formats.md") + page(f"{id}/files.md")
    quoted = {
        word for code in re.findall("`([^`\n]+)`", text) for word in re.findall(r"[\w-]+", code)
    }
    assert every - quoted == set()
