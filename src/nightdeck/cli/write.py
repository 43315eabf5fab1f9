from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nightdeck.cli.files import check_output, data_option, database_in, print_file, write_file
from nightdeck.content.shipped import shipped
from nightdeck.content.spreadsheet import BYTE_ORDER_MARK
from nightdeck.errors import BadInput
from nightdeck.names import find, slug

if TYPE_CHECKING:
    from nightdeck.engine.table import Table

_out_option = click.option("--out", metavar="FILE", help="Write it there, instead of printing it.")


@click.group()
def write() -> None:
    """Write characters and scenes as TOML, a log as Markdown, or a table as CSV.

    A TABLE is the id or title of a saved table, a scenario's id, or a scenario file.
    """


@write.command()
@click.argument("table")
@click.argument("names", metavar="[NAME]...", nargs=-1)
@data_option
@_out_option
def records(table: str, names: tuple[str, ...], data: Path, out: str | None) -> None:
    """Characters, adversaries and your own entries, as TOML that `import` reads."""
    from nightdeck.content.importing import own_files
    from nightdeck.content.importing.tables import held

    with _table(table, data, out) as opened:
        found = held(opened.game, opened.gm.editable)
    wanted = {find("name", name, [slug(record.name) for record in found]) for name in names}
    _put(own_files.write(each for each in found if not names or slug(each.name) in wanted), out)


@write.command()
@click.argument("table")
@data_option
@_out_option
def scenario(table: str, data: Path, out: str | None) -> None:
    """The scene with its network, as a scenario file."""
    from nightdeck.content import scenarios

    with _table(table, data, out) as opened:
        _put(scenarios.write(opened.game, opened.gm.editable)[1], out)


@write.command()
@click.argument("table")
@click.option("--as", "seat", default="gm", metavar="SEAT", help="Only what this seat was told.")
@data_option
@_out_option
def log(table: str, seat: str, data: Path, out: str | None) -> None:
    """A saved table's log, as Markdown."""
    from nightdeck.content.markdown import log_as_markdown

    with _table(table, data, out) as opened:
        _put(log_as_markdown(opened, seat), out)


@write.command()
@click.argument("words", metavar="[WORD]...", nargs=-1)
@data_option
@_out_option
def library(words: tuple[str, ...], data: Path, out: str | None) -> None:
    """All that you have imported, or what has these words in its name, as TOML."""
    from nightdeck.content.importing import own_files
    from nightdeck.store.library import Library, Search

    if not (found := Library(data).found(Search(" ".join(words)))):
        raise BadInput("nothing in the library matches" if words else "the library is empty")
    _put(own_files.write(found.values()), out)


@write.command()
@click.argument("game")
@click.argument("kind", required=False)
@_out_option
def catalog(game: str, kind: str | None, out: str | None) -> None:
    """A game's catalogue, or one kind of entry in it, as CSV."""
    from nightdeck.content.catalog_csv import catalog_as_csv
    from nightdeck.content.games import skim_book

    _put(catalog_as_csv(skim_book(game), kind), out, for_excel=True)


@write.command()
@click.argument("game")
@click.argument("kind", default="")
@_out_option
def template(game: str, kind: str, out: str | None) -> None:
    """A CSV file to fill in and import, with one row as an example."""
    from nightdeck.content.games import find_game
    from nightdeck.content.importing import sheets

    _put(sheets.template(sheets.sheet_named(find_game(game), kind)), out, for_excel=True)


@contextmanager
def _table(name: str, data: Path, out: str | None) -> "Iterator[Table[Any]]":
    """A server may go on playing it. Its older log can be read only inside the block."""
    from nightdeck.content import scenarios
    from nightdeck.store import saved
    from nightdeck.store.database import reading

    if out:
        check_output(out, [name])
    if name.lower().endswith(".toml") or name in {each.id for each in shipped()}:
        yield scenarios.load(name)
    else:
        with reading(database_in(data)) as db:
            yield saved.read_table(db, saved.named(saved.listed(db), name).id)


def _put(text: str, out: str | None, *, for_excel: bool = False) -> None:
    if out:
        write_file(out, BYTE_ORDER_MARK * for_excel + text)
    else:
        print_file(text)
