"""Every command in the manual is run, whether it is in a block, a table or a sentence."""

import doctest
import json
import re
import shlex
import shutil
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import nightdeck
from nightdeck.cli import COMMANDS, main
from nightdeck.cli.terminal import console
from nightdeck.content.games import playable_ids
from nightdeck.store.campaigns import Store
from nightdeck.store.database import FILE_NAME
from tests.docs.pages import MANUAL, PAGES, ROOT, blocks, page, pages_with, rows, sections, spans
from tests.web.process import Server

NOT_RUN = {
    "pipx install .": "needs a registry; `make installs` tries the wheel",
    "uv tool install .": "the same",
    "pip install --editable examples/vault": "test_example_game.py installs it with no pip",
    "nightdeck play vault/counting-house": "test_example_game.py runs it, once it is installed",
    "nightdeck sim vault/counting-house": "the same",
    "nightdeck check vault 2": "the same",
    "cloudflared tunnel --url http://127.0.0.1:8347": "opens a tunnel to the internet",
    "dask scheduler": "tests/sim starts a cluster",
    "dask worker": "the same",
    ".ci/run": "runs these tests",
}
PROGRAMS = {"nightdeck", "make", "python", "eval", *(line.split()[0] for line in NOT_RUN)}
SCENARIO = "beanstalk/first-night"
# What a placeholder is run with, in one command or in any.
SAMPLES = {
    "EXPR": "2d6",
    "GAME": "beanstalk",
    "KIND": "skill",
    "SCENARIO": SCENARIO,
    "TABLE": "First Night",
    "SEAT": "kade",
    "NAME": "Kade",
    "WORD": "Ana",
    "BACKUP": "backup.sqlite3",
    "FILE": "ana.toml",
}
SAMPLES_FOR = {
    "check": {"...": "2a1d"},
    "template": {"KIND": "weapon"},
    "export": {"FILE": "copy.nightdeck"},
    "restore": {"FILE": "saved.nightdeck", "first-night.nightdeck": "saved.nightdeck"},
}
# So that a test is quick, and leaves the user's own data alone.
OVERRIDES = {"--runs": "2", "--workers": "1", "--data": "data"}


def written_in(text):
    """Each command line, with no variable set before it and no folder before its program."""
    sh = [line for _, code in blocks(text, "sh") for line in code.splitlines()]
    for line in [*sh, *spans(text)]:
        bare = re.sub(r"^[A-Z]+=\S+ |\.venv/bin/| +#.*", "", line)
        first, _, rest = bare.partition(" ")
        if first in COMMANDS and rest:
            yield f"nightdeck {bare}"
        elif line in sh or (first in PROGRAMS and bare != "make"):
            yield bare


SCRIPTS = sorted(ROOT.glob("examples/*/*.txt"))
LINES = {line for name in PAGES for line in written_in(page(name))}


def lines_of(program):
    return sorted(line for line in LINES - {*NOT_RUN} if line.split()[0] == program)


def resolve(words):
    """The command that the words lead to, and the words that are left for it."""
    command = main
    while isinstance(command, click.Group) and words and re.match("[a-z]", words[0]):
        command, words = command.get_command(click.Context(command), words[0]), words[1:]
        assert command
    return command, words


def leaves(command):
    if not isinstance(command, click.Group):
        return [command]
    context = click.Context(command)
    inner = (command.get_command(context, name) for name in command.list_commands(context))
    return [leaf for each in inner for leaf in leaves(each)]


def options_of(*commands):
    params = (param for command in commands for param in command.get_params(click.Context(main)))
    return {name: param for param in params for name in param.opts if name.startswith("-")}


def arguments_in(words, options):
    """What is left after the options, which must exist, and have a value if they take one."""
    arguments, words = [], iter(words)
    for word in words:
        if not re.match("--?[a-z]", word):
            arguments.append(word)
        elif not options[word].is_flag:
            assert not next(words).startswith("--")
    return arguments


def filled_in(line, *, optional=True):
    """A synopsis as words that can be run, with or without its parts in square brackets."""
    _, *words = shlex.split(re.sub(r"\[(.*?)\]", r"\1" if optional else "", line))
    samples = SAMPLES | {k: v for word in words[:2] for k, v in SAMPLES_FOR.get(word, {}).items()}
    return [samples.get(re.sub(r"(?<=[A-Z])\.\.\.$", "", word), word) for word in words]


def run(*words):
    options = options_of(resolve(words)[0])
    more = [word for pair in OVERRIDES.items() if pair[0] in options for word in pair]
    result = CliRunner().invoke(main, [*words, *more], input="quit\n", catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def save_files(text):
    for file, content in blocks(text, "toml", "text"):
        if file:
            Path(file).write_text(content, encoding="utf-8")


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    """A saved First Night, its export and its backup, and a record that is in the library."""
    folder = tmp_path_factory.mktemp("manual")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        with closing(Store(folder / "data")) as store:
            store.create(nightdeck.load(SCENARIO))
        shutil.copy(folder / "data" / FILE_NAME, SAMPLES["BACKUP"])
        run("export", "-o", "saved.nightdeck")
        save_files(page("file-formats.md"))
        run("import", SAMPLES["FILE"], "--keep")
    return folder


@pytest.fixture(autouse=True)
def _in_a_copy(prepared, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(prepared, tmp_path / "here"))


def test_nothing_is_passed_over_without_a_reason():
    assert {*NOT_RUN} <= LINES
    programs = {line.split()[0] for line in LINES - {*NOT_RUN}}
    assert programs == {"nightdeck", "make", "python", "eval"}


@pytest.mark.parametrize("name", pages_with("console"))
def test_commands_print_what_the_page_shows(name):
    save_files(page(name))
    sessions = "".join(text for _, text in blocks(page(name), "console"))
    examples = re.findall(r"^\$ nightdeck (.*)\n((?:[^$].*\n)*)", sessions, re.M)
    assert len(examples) == len(re.findall(r"^\$", sessions, re.M))
    for command, shown in examples:
        printed = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False).output
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


# Each way to type a line, and whether it was written with an optional part, and so in full.
RUNS = {
    tuple(filled_in(line, optional=optional)): "[" in line
    for line in lines_of("nightdeck")
    for optional in (False, True)
}


@pytest.mark.parametrize("words", RUNS, ids=" ".join)
def test_a_command_works(words):
    """One that needs arguments and is given none is only being named, but its options count."""
    command, rest = resolve(words or ["serve"])
    if command.name == "serve":
        with Server("data", options=rest) as server, server.client() as laptop:
            assert "First Night" in laptop.get(server.gm_link).text
    elif isinstance(command, click.Group) and command is not main:
        assert rest in ((), ("WHAT", "..."))
    else:
        given = arguments_in(rest, options_of(command)) or "--help" in rest
        if given or RUNS[words] or not any(param.required for param in command.params):
            assert run(*words)


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.name)
def test_an_example_script_begins_with_the_command_that_plays_it(script, monkeypatch):
    monkeypatch.chdir(ROOT)
    _, program, *words = script.read_text(encoding="utf-8").splitlines()[0].split()
    assert (program, words[-1]) == ("nightdeck", script.relative_to(ROOT).as_posix())
    assert run(*words)


def commands_named_in(text):
    sessions = re.findall(r"^\$ (.*)", text, re.M)
    lines = [line.split() for line in (*written_in(text), *sessions)]
    names = {(words[1:] or ["serve"])[0] for words in lines if words[0] == "nightdeck"}
    return [resolve([name])[0] for name in {*names, *spans(text)} & {*COMMANDS}]


@pytest.mark.parametrize("name", [name for name in PAGES if "`--" in page(name)])
def test_an_option_on_its_own_is_of_a_command_that_its_section_or_else_its_page_names(name):
    for text in sections(name).values():
        named = commands_named_in(text) or commands_named_in(page(name))
        options = options_of(*(leaf for command in named for leaf in leaves(command)))
        for option, *value in (code.split() for code in spans(text) if code.startswith("--")):
            if "make mutants" in text:
                assert is_option_of_mutants(option)
            else:
                assert option in options
                assert not (value and options[option].is_flag)


def is_option_of_mutants(option):
    """That script cannot be imported without mutmut."""
    return f'"{option}"' in (ROOT / "tests" / "mutants.py").read_text(encoding="utf-8")


@pytest.mark.parametrize("line", lines_of("make"))
def test_a_make_target_exists_and_takes_those_arguments(line):
    _, target, *variables = shlex.split(line)
    assert f"\n{target}:" in (ROOT / "Makefile").read_text(encoding="utf-8")
    match target, " ".join(variables).removeprefix("ARGS=").split():
        case "run", words:
            resolve(["serve"])[0].make_context("serve", words)
        case "bench", parts:
            assert all(find_spec(f"benchmarks.{part}") for part in parts)
        case "mutants", [area, *options]:
            assert f"[{area}]" in (ROOT / "tests" / "mutants.toml").read_text(encoding="utf-8")
            assert all(map(is_option_of_mutants, options[::2]))
        case _, words:
            assert words == []


@pytest.mark.parametrize("line", lines_of("python"))
def test_a_script_that_rewrites_the_project_exists(line):
    _, flag, module = line.split()
    assert flag == "-m"
    assert '__name__ == "__main__"' in Path(find_spec(module).origin).read_text(encoding="utf-8")


@pytest.mark.parametrize("line", lines_of("eval"))
def test_the_line_for_completion_prints_a_script(line):
    variable, value = re.fullmatch(r'eval "\$\((\w+)=(\w+) nightdeck\)"', line).groups()
    assert "_nightdeck_completion" in CliRunner().invoke(main, env={variable: value}).stdout


def keys_in(data):
    if isinstance(data, dict):
        return {*data} | keys_in([*data.values()])
    return {key for item in data for key in keys_in(item)} if isinstance(data, list) else set()


SHAPES = [
    *((spans(row[0])[0], row[2]) for row in rows("command-line.md", "Command") if row[2]),
    ("odds EXPR", re.search("`{expression.*?}`", page("odds.md"), re.S)[0]),
    ("sim SCENARIO --fair goal.rounds=3..4", re.search("`{path.*?}`", page("simulation.md"))[0]),
]


@pytest.mark.parametrize(("line", "shape"), SHAPES, ids=[line for line, _ in SHAPES])
def test_json_has_the_keys_that_are_listed(line, shape):
    if "refused" in shape:
        with Path(SAMPLES["FILE"]).open("a", encoding="utf-8") as records:
            records.write("[[aetherfall.adversary]]")
    printed = run(*filled_in(f"nightdeck {line}"), "--json")
    listed = re.findall(r"\w+", shape.replace("{name: fraction}", ""))
    assert {*listed} - keys_in(json.loads(printed)) == set()


def test_a_simulations_json_has_the_keys_that_are_listed_and_no_more():
    listed = {key for row in rows("simulation.md", "Key") for key in spans(row[0])}
    assert listed == {*json.loads(run("sim", "cyberdiving/duel", "--json"))}


@pytest.mark.parametrize("row", rows("odds.md", "Check"), ids=lambda row: spans(row[0])[0])
def test_a_games_check_has_the_chances_that_are_listed(row):
    checks, listed = spans(row[0]), spans(row[1])
    shown = "Those above" in row[1] and sections("odds.md")["A game's checks"].split()
    for words in map(str.split, checks):
        game = [] if words[0] in playable_ids() else checks[0].split()[:1]
        chances = json.loads(run("check", *game, *words, "--odds", "--json"))["chances"]
        assert chances.keys() <= {*listed, *(shown or ())}


@pytest.mark.parametrize("row", rows("simulation.md", "A path"), ids=lambda row: spans(row[1])[0])
def test_a_path_can_be_swept(row):
    (path,) = spans(row[1])
    scenario = SCENARIO if path.startswith("characters") else "cyberdiving/duel"
    assert len(json.loads(run("sim", scenario, "--vary", path, "--json"))) > 1


# A line for `play` that has no placeholder.
TYPED = re.compile(rf"(?!nightdeck)(\w+ )?({'|'.join(console.COMMANDS)}) [a-z][^A-Z]*")


@pytest.mark.parametrize(
    ("name", "line"),
    [(name, code) for name in MANUAL for code in spans(page(name)) if TYPED.fullmatch(code)],
)
def test_a_line_for_the_terminal_is_taken(name, line):
    scenario = "cyberspace/night-ferry" if name.startswith("cyberspace/") else SCENARIO
    opening = "roll_initiative\n" * line.startswith("adjust")
    Path("script.txt").write_text(opening + line, encoding="utf-8")
    assert run("play", scenario, "--script", "script.txt")


def test_every_command_and_option_is_documented():
    text = page("command-line.md")
    assert not [name for name in COMMANDS if f"`{name}" not in text]
    assert not [each.usage for each in console.COMMANDS.values() if each.usage not in spans(text)]
    # The options of a game's check are left to its --help.
    commands = [leaf for name in {*COMMANDS} - {"check"} for leaf in leaves(resolve([name])[0])]
    words = set(re.findall(r"--?[a-z][\w-]*", "".join(map(page, MANUAL))))
    assert not [param.opts for param in options_of(*commands).values() if not words & {*param.opts}]
