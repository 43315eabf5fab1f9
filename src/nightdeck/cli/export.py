"""`nightdeck export`."""

import os
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from nightdeck.cli.files import data_option, database_in
from nightdeck.cli.options import json_option
from nightdeck.cli.output import show, show_columns, show_json
from nightdeck.errors import BadInput


@click.command()
@click.argument("table", required=False)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write. By default it is named after the table, in this folder.",
)
@click.option("--force", is_flag=True, help="Replace that file if it exists.")
@click.option("--list", "only_list", is_flag=True, help="List the saved tables instead.")
@data_option
@json_option
def export(
    table: str | None, output: Path | None, force: bool, only_list: bool, data: Path, as_json: bool
) -> None:
    """Write a campaign as one file, with its log and pictures.

    TABLE is its title or id, and can be left out if there is only one. Nightdeck may be running.
    """
    from nightdeck.store import copies, exports, saved

    database = database_in(data)
    tables = copies.tables_in(database)
    if only_list:
        if as_json:
            return show_json([asdict(each) for each in tables])
        return show_columns((t.id, t.game, t.title, t.players, t.origin) for t in tables)
    chosen = saved.named(tables, table)
    output = output or Path(exports.file_name(chosen.title))
    _write(database, chosen.id, output, force)
    if as_json:
        return show_json({"id": chosen.id, "title": chosen.title, "file": str(output)})
    return show(f"Exported {chosen.title} to {output}.")


def _write(database: Path, id: str, output: Path, force: bool) -> None:
    """The file appears only when it is whole, so a failure spoils no earlier export."""
    from nightdeck.store import copies

    try:
        if output.exists() and not force:
            raise BadInput(f"{output} exists; choose another name with -o, or add --force")
        if output.exists() and (not output.is_file() or output.samefile(database)):
            raise BadInput(f"{output} is not a file that an export can replace")
        with TemporaryDirectory(dir=output.parent) as folder:
            with (part := Path(folder, "export")).open("wb") as file:
                copies.export(database, id, file)
                file.flush()
                os.fsync(file.fileno())
            part.replace(output)
    except OSError as error:
        raise BadInput(f"cannot write {output}: {error.strerror}") from None
