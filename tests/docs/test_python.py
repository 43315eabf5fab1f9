"""The manual's Python runs or is quoted from the source, and the names that it quotes exist."""

import ast
import doctest
import inspect
import re
import runpy
import threading
from contextlib import suppress
from types import SimpleNamespace

import pytest

import nightdeck
from nightdeck.dice import distribution
from nightdeck.engine import bots, catalog, checks, events, maps, state, tactics, topics
from nightdeck.engine.prompts import Offer
from nightdeck.games import beanstalk
from nightdeck.sim.simulation import Fairest, Simulation
from tests.docs.pages import ROOT, blocks, page, pages_with, sections, spans

PACKAGE = ROOT / "src" / "nightdeck"
VAULT = ROOT / "examples" / "vault"
IMPORTED = nightdeck, beanstalk, bots, threading, ValueError
# Where a quoted path may start.
FOLDERS = [
    *(ROOT, ROOT / "src", PACKAGE, PACKAGE / "pages" / "templates", VAULT / "nightdeck_vault"),
    *(PACKAGE / "games" / "aetherfall", PACKAGE / "games" / "aetherfall" / "templates"),
]
NOT_NAMES = {
    "python.md": {"__main__": "Python's own", "who": "an argument, spoken of by itself"},
    "adding-a-game.md": {
        ".css": "a file's ending",
        "kind/id": "a pattern",
        "{name}": "a pattern",
        "python -m tests.contract.transcript": "a command",
        "nightdeck check vault 2": "a command",
    },
}


@pytest.mark.parametrize("name", pages_with("pycon"))
def test_the_library_examples_run(name):
    source = "\n".join(text for _, text in blocks(page(name), "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, name, None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize("name", pages_with("python"))
def test_a_fragment_is_quoted_from_the_source_as_it_is(name):
    files = [*PACKAGE.rglob("*.py"), *VAULT.rglob("*.py")]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    assert not [code for _, code in blocks(page(name), "python") if code not in source]


@pytest.fixture(scope="module")
def owners():
    """For each section, the things whose attributes, fields and parameters it may name."""
    table = nightdeck.load("beanstalk/first-night")
    results = nightdeck.simulate("cyberdiving/duel", runs=1, workers=1)
    names = SimpleNamespace(
        **{each.__name__.rpartition(".")[2]: each for each in IMPORTED},
        table=table,
        question=tactics.Question,
    )
    dice = nightdeck.odds("d6"), nightdeck.roll("d6"), distribution, distribution.Versus
    outlook = tactics.Outlook(table.state, "gm", None, table.game.view, table.game.kinds_for)
    library = {
        "": [],
        "A table": [nightdeck.load],
        "A seat": [table.gm, table.gm.rolls, Offer, table],
        "Refusals": [nightdeck],
        "Dice and odds": [nightdeck, nightdeck.roll, *dice],
        "Simulation": [nightdeck, Simulation, results, Fairest],
        "Your own bot": [nightdeck.Bot(), outlook, tactics.Option, Simulation],
    }
    vault = SimpleNamespace(**runpy.run_path(str(VAULT / "nightdeck_vault" / "game.py")))
    of_a_game = [
        *(vault, vault.Game, vault.Vault, vault.Thief, vault.PickLock, vault.Scenario),
        *(vault.Playtest, vault.tell, vault.Meta, SimpleNamespace(**table.game.playtest.tactics)),
        *(state, events, catalog, checks, checks.Check, topics, topics.Topic, maps, maps.Node),
    ]
    return {
        "python.md": {heading: [names, *things] for heading, things in library.items()},
        "adding-a-game.md": dict.fromkeys(sections("adding-a-game.md"), of_a_game),
    }


def member(owner, name):
    """An attribute. A field or a parameter has no value, and gives None."""
    with suppress(AttributeError):
        return getattr(owner, name)
    if callable(owner) and name in inspect.signature(owner).parameters:
        return None
    raise AttributeError(name)


def look_up(node, owner):
    """What an expression leads to, as far as that can be told. Its arguments must fit."""
    match node:
        case ast.Name(id):
            return member(owner, id)
        case ast.Attribute(value, attr):
            return member(look_up(value, owner), attr)
        case ast.Call(func, arguments, keywords):
            if called := look_up(func, owner):
                check_arguments(inspect.signature(called), arguments, keywords)
                return called("1a") if called is beanstalk.pool else None
            return None
    raise AttributeError(ast.dump(node))


def check_arguments(signature, arguments, keywords):
    """A word is the parameter's own name. A keyword shows its default, if it has one."""
    named = {keyword.arg: keyword.value for keyword in keywords if keyword.arg}
    for name, given in signature.bind_partial(*arguments, **named).arguments.items():
        parameter = signature.parameters[name]
        if isinstance(given, ast.Name) and name not in named:
            assert given.id == name or len(given.id) == 1
        elif name in named and parameter.default is not parameter.empty:
            assert ast.literal_eval(given) == parameter.default


def is_a_path(code):
    patterns = re.findall(r"^\w[\w./*-]*$", code.replace("ID", "*"))
    return any(any(folder.glob(each)) for folder in FOLDERS for each in patterns)


def exists(code, owners):
    """As a file, a template's macro, a plain value, or a name that one of the owners has."""
    if re.search("[./]|^scenarios$", code) and is_a_path(code):
        return True
    if macro := re.fullmatch(r"(?:(\w+)\.)?(named|map)\(.*\)", code):
        template = PACKAGE / "pages" / "templates" / f"{macro[1] or macro[2]}.html"
        return f"macro {macro[2]}(" in template.read_text(encoding="utf-8")
    with suppress(ValueError, SyntaxError):
        ast.literal_eval(code)
        return True
    node = ast.parse(re.sub(r"^(\w+)=.*", r"\1", code).replace(" *,", ""), mode="eval").body
    for owner in owners:
        with suppress(AssertionError, AttributeError, TypeError):
            look_up(node, owner)
            return True
    return False


@pytest.mark.parametrize(
    ("name", "heading"), [(name, heading) for name in NOT_NAMES for heading in sections(name)]
)
def test_the_names_that_a_section_quotes_exist(name, heading, owners):
    quoted = {*spans(sections(name)[heading])} - NOT_NAMES[name].keys()
    assert {code for code in quoted if not exists(code, owners[name][heading])} == set()


@pytest.mark.parametrize("name", NOT_NAMES)
def test_every_exception_is_still_needed(name):
    assert NOT_NAMES[name].keys() <= {*spans(page(name))}
