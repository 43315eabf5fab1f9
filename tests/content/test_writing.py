"""The log as Markdown, and tables as CSV."""

import csv
import io

import pytest
from markdown_it import MarkdownIt

import nightdeck
from nightdeck.content.catalog_csv import catalog_as_csv
from nightdeck.content.games import find_book, game_ids
from nightdeck.content.markdown import log_as_markdown
from nightdeck.content.spreadsheet import as_csv, unguarded
from nightdeck.engine.events import EVERYONE, Event

MARKUP = [
    "<script>alert(1)</script> &amp; <b>",
    "**bold** _slanted_ `code` ~~struck~~ \\* a|b",
    "[link](http://example.com) ![picture](x) <http://example.com>",
    "# heading",
    "- item",
    "12. item",
    "> quote",
    "---",
    "[ ] task",
]


def shown(markdown):
    """What another implementation makes of it: each kind of element, and each run of text."""
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    inline = [child for token in tokens for child in token.children or ()]
    kinds = [token.type for token in (*tokens, *inline)]
    return kinds, [child.content for child in inline if child.type == "text"]


def log_of(*texts):
    table = nightdeck.load("aetherfall/market-chase")
    for text in texts:
        table.timeline.log.add(Event(text, EVERYONE))
    return log_as_markdown(table, "gm")


def test_peoples_words_stay_words_in_markdown():
    kinds, texts = shown(log_of(*MARKUP, "two\n\n# lines"))
    assert texts[2:] == [*MARKUP, "two # lines"]
    assert kinds == shown(log_of(*["plain"] * (len(MARKUP) + 1)))[0]


def test_a_log_holds_only_what_its_seat_was_told_oldest_first():
    table = nightdeck.load("beanstalk/first-night")
    for text, audience in ("First", EVERYONE), ("For Juno", ("juno",)), ("For the GM", ()):
        table.timeline.log.add(Event(text, audience))
    lines = {
        seat: log_as_markdown(table, seat).split("\n- ")[1:] for seat in ("kade", "juno", "gm")
    }
    assert lines == {
        "kade": ["First\n"],
        "juno": ["First", "For Juno *(private)*\n"],
        "gm": ["First", "For Juno *(private)*", "For the GM *(private)*\n"],
    }


def test_what_was_taken_back_is_struck_out():
    table = nightdeck.load("aetherfall/market-chase")
    table.gm.edit("title", "Other")
    table.gm.undo_edit()
    assert "- ~~Edit title: Other (was " in log_as_markdown(table, "gm")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-x", "@SUM(A1)", " =1", "\tA", "'=1"])
def test_text_that_looks_like_a_formula_stays_text(text):
    ((cell,),) = csv.reader(io.StringIO(as_csv([[text]])))
    assert (cell, unguarded(cell)) == ("'" + text, text)


def test_numbers_stay_numbers_and_a_line_break_stays_in_its_cell():
    assert as_csv([[-1, 0.5, 'a "b"\r=c', "'Tis"]]) == '-1,0.5,"a ""b""\n=c",\'Tis\n'


@pytest.mark.parametrize("game", game_ids())
def test_a_catalogue_has_a_row_for_each_entry(game):
    book = find_book(game)
    rows = csv.DictReader(io.StringIO(catalog_as_csv(book)))
    assert [(row["kind"], row["id"], unguarded(row["name"])) for row in rows] == [
        (kind, id, entry.name)
        for kind, table in book.catalog.items()
        for id, entry in table.items()
    ]
