"""The examples in the docs run, and the reference pages leave nothing out."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from nightdeck.cli import COMMANDS, main
from nightdeck.cli.terminal import console
from nightdeck.content.games import find_game, playable_ids
from nightdeck.engine.schema import Shape, shape_of

DOCS = Path(__file__).parents[1] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(name, language):
    """Each fenced block, with the file name that follows its language, if any."""
    return re.findall(rf"^```{language} ?(\S*)\n(.*?)^```", page(name), re.M | re.S)


def pages_with(language):
    return [path.name for path in sorted(DOCS.glob("*.md")) if blocks(path.name, language)]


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
    text = page("scenarios.md") + "".join(page(path.name) for path in DOCS.glob(f"{id}-*.md"))
    quoted = {
        word for code in re.findall("`([^`\n]+)`", text) for word in re.findall(r"[\w-]+", code)
    }
    assert every - quoted == set()
