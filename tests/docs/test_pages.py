"""The manual's links, buttons, keys and rulings exist, and its reference leaves nothing out."""

import re
import tomllib
from pathlib import Path

import pytest

import nightdeck
from nightdeck.content.games import find_game, playable_ids
from nightdeck.engine.schema import Shape, shape_of
from tests.docs.pages import DOCS, MANUAL, PAGES, blocks, languages, page, pages_with, spans

# Labels that the source puts together from parts, so that no search of it finds them.
COMPOSED = {
    "Bring in Night Patrol",
    "Job: copy",
    "New sub-system",
    "Roll with a Story Point…",
    "Roll with Natural…",
    "x-Node (gate)",
}


def test_every_block_is_in_a_language_that_some_test_reads():
    """tests/web/proxy.py runs the one for nginx."""
    used = {language for name in PAGES for language in languages(page(name))}
    assert used == {"console", "sh", "pycon", "python", "toml", "text", "nginx"}


@pytest.mark.parametrize(
    "name", [name for name in pages_with("toml") if name.split("/")[0] in playable_ids()]
)
def test_a_part_of_a_scenario_file_has_only_keys_that_exist(name):
    scenario = find_game(name.split("/")[0]).scenario
    for _, text in blocks(page(name), "toml"):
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


@pytest.mark.parametrize("name", [name for name in MANUAL if "ruling `" in page(name)])
def test_the_rulings_that_a_page_names_exist(name):
    ids = {name.split("/")[0]} & {*playable_ids()} or playable_ids()
    rulings = {id: each for game in ids for id, each in find_game(game).rulings.items()}
    for id, reading in re.findall(r"ruling\s`([\w-]+)=?([\w-]*)`", page(name)):
        assert reading in ("", *rulings[id].readings)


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
    for kind, entries in shape_of(game.own_type).fields.items():
        every |= {kind, *(key for key, field in entries.child(0).fields.items() if not field.fixed)}
    text = page("file-formats.md") + page(f"{id}/files.md")
    quoted = {word for code in spans(text) for word in re.findall(r"[\w-]+", code)}
    assert every - quoted == set()
