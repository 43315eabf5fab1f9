"""The `nightdeck` command. Each subcommand is a module, imported only when it is run."""

from importlib import import_module
from typing import Any

import click

from nightdeck.errors import BadInput

COMMANDS = ("serve", "scenarios", "play", "check", "catalog", "rulings", "lint")


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"nightdeck.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BadInput as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)


@click.group(cls=Commands, invoke_without_command=True)
@click.pass_context
def main(ctx: click.Context) -> None:
    """A rules engine and live table for tabletop role-playing games."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(import_module("nightdeck.cli.serve").serve)
