"""`nightdeck restore`."""

from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import click

from nightdeck.cli.files import data_option
from nightdeck.cli.options import json_option
from nightdeck.cli.output import show, show_json
from nightdeck.errors import BadInput

_A_DATABASE = b"SQLite format 3\0"


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--table", help="Which of a backup's tables to bring back: its title or id.")
@click.option(
    "--all",
    "everything",
    is_flag=True,
    help="Put a backup in the place of all the saved tables, which are kept in a file beside it.",
)
@data_option
@json_option
def restore(file: Path, table: str | None, everything: bool, data: Path, as_json: bool) -> None:
    """Bring a campaign back from an export or a backup.

    It becomes a new table with new links. While Nightdeck is running, use its home page instead.
    """
    if not file.is_file():
        raise BadInput(f"{file} is not an ordinary file")
    with file.open("rb") as opened:
        is_backup = opened.read(len(_A_DATABASE)) == _A_DATABASE
    if (everything or table) and not is_backup:
        raise BadInput(f"--all and --table are for a backup, and {file} is not one")
    if everything and table:
        raise BadInput("give --all or --table, not both")
    if everything:
        _restore_all(file, data, as_json)
    else:
        _restore_one(file, is_backup, table, data, as_json)


def _restore_one(file: Path, is_backup: bool, name: str | None, data: Path, as_json: bool) -> None:
    from nightdeck.store import copies, saved
    from nightdeck.store.campaigns import Store

    with closing(Store(data)) as store, file.open("rb") as opened:
        if is_backup:
            id = copies.bring_back(store, file, name)
        else:
            id = copies.restore(store, opened, str(file))
        tables = store.saved()
    table = saved.named(tables, id)
    if as_json:
        return show_json(asdict(table))
    show(f"Restored {table.title} as a new table, {id}. Players join it by its new code.")
    if any(other.title == table.title and other is not table for other in tables):
        show("The table that was already there under that title is unchanged.")
    return None


def _restore_all(backup: Path, data: Path, as_json: bool) -> None:
    from nightdeck.store.folder import go_back_to

    aside = go_back_to(backup, data)
    if as_json:
        return show_json({"backup": str(backup), "replaced": aside and str(aside)})
    show(f"Every table and link in {data} is as it was in that backup.")
    if aside:
        show(f"What was there is kept in {aside}.")
    return None
