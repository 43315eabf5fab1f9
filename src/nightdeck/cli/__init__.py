"""The `nightdeck` command. Each subcommand is a module, imported only when it is run."""

import atexit
import gc
from importlib import import_module
from keyword import iskeyword
from typing import Any

import click

from nightdeck.cli.output import complain, tolerate_any_locale
from nightdeck.errors import BadInput
from nightdeck.names import find

COMMANDS = (
    "serve",
    "roll",
    "odds",
    "check",
    "scenarios",
    "play",
    "sim",
    "catalog",
    "rulings",
    "lint",
    "import",
    "write",
    "export",
    "restore",
)
_OWN_OPTIONS = ("-h", "--help", "--version")
YOUNG_OBJECTS = 20_000
"""How many bring a collection. At Python's usual few, a page's grow old while it is drawn."""


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if ctx.resilient_parsing and cmd_name not in COMMANDS:
            return None  # A shell is asking for completions, and wants no complaint.
        name = find("command", cmd_name, COMMANDS)
        name += "_" * iskeyword(name)
        command: click.Command = getattr(import_module(f"nightdeck.cli.{name}"), name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        tolerate_any_locale()
        names_no_command = not args or (args[0].startswith("-") and args[0] not in _OWN_OPTIONS)
        if names_no_command and not ctx.resilient_parsing:
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            complain(f"{error.format_message()} See '{(error.ctx or ctx).command_path} --help'.")
        except BadInput as error:
            complain(str(error))
        except OSError as error:  # Even asking whether a file exists can be refused.
            if error.filename is None:
                raise
            complain(f"{error.filename}: {error.strerror}")
        raise click.exceptions.Exit(2)


@click.group(
    "nightdeck",
    cls=Commands,
    subcommand_metavar="[COMMAND] [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="nightdeck")
def main() -> None:
    """A rules engine and live table for tabletop role-playing games.

    With no command, it starts the table as `serve` does.
    """
    gc.set_threshold(YOUNG_OBJECTS)
    atexit.register(gc.freeze)  # Or every object is searched once more on the way out.
