"""The data folder, and the files that commands write."""

import sys
from collections.abc import Iterable
from pathlib import Path

import click

from nightdeck.cli.output import show
from nightdeck.errors import BadInput


def _usual_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("nightdeck", appauthor=False)


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=_usual_folder,
    metavar="DIR",
    help="The folder for saved tables. By default, your user data folder.",
)


def database_in(data: Path) -> Path:
    from nightdeck.store.database import FILE_NAME

    if not (database := data / FILE_NAME).is_file():
        raise BadInput(f"there are no saved tables in {data}; name their folder with --data")
    return database


def check_output(name: str, inputs: Iterable[str]) -> None:
    """Before the work is done, so that a refusal wastes and changes nothing."""
    path = Path(name)
    if path.is_dir() or not path.parent.is_dir():
        raise BadInput(f"{name}: give the name of a file in a folder that exists")
    if path.is_file() and any(Path(each).is_file() and path.samefile(each) for each in inputs):
        raise BadInput(f"{name} is being read; write to another file")


def write_file(name: str, text: str) -> None:
    try:
        Path(name).write_bytes(text.encode())
    except OSError as error:
        raise BadInput(f"{name}: {error.strerror}") from None


def print_file(text: str) -> None:
    """What is piped on is a file, and so is UTF-8 whatever the locale."""
    if sys.stdout.isatty():
        for line in text.removesuffix("\n").split("\n"):
            show(line)
    else:
        click.echo(text.encode(), nl=False)
