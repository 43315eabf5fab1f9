"""`check GAME` has a subcommand for each game, built from the fields of its plain check."""

from collections.abc import Iterator, Mapping
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

import click

from nightdeck.cli.options import json_option, ruling_option, seed_option
from nightdeck.cli.output import exact, percent, show, show_columns, show_json

if TYPE_CHECKING:
    from fractions import Fraction

    from nightdeck.engine.checks import Check
    from nightdeck.engine.game import Game


class Games(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        from nightdeck.content.games import game_ids

        return game_ids()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        from nightdeck.content.games import find_book

        return command_for(find_book(cmd_name))


@click.group(cls=Games, subcommand_metavar="GAME [ARGS]...", no_args_is_help=False)
def check() -> None:
    """Roll one check, or give its exact odds.

    Each game has its own arguments: see `check GAME --help`.
    """


def command_for(game: "Game[Any]") -> click.Command:
    params, notes = zip(*_parameters(game.plain_check), strict=True)
    summary = game.plain_check.__doc__ or ""
    command = click.Command(
        game.id,
        params=list(params),
        callback=partial(_run, game),
        help="\n\n".join([summary, *filter(None, notes)]),
    )
    odds_option = click.option("--odds", is_flag=True, help="Give exact chances; roll nothing.")
    for option in (odds_option, seed_option, ruling_option, json_option):
        option(command)
    return command


def _parameters(struct: Any) -> Iterator[tuple[click.Parameter, str]]:
    """Each field as a parameter, with the help that Click has no place for on an argument."""
    from msgspec.structs import fields

    from nightdeck.engine.schema import shape_of

    for field in fields(struct):
        about = shape_of(struct).child(field.name).notes.get("description", "")
        flag = f"--{field.name.replace('_', '-')}"
        if field.required:
            yield click.Argument([field.name]), about and f"{field.name.upper()}: {about}"
        elif field.default is False:
            yield click.Option([flag], is_flag=True, help=about), ""
        else:
            default = f" [default: {field.default}]" if field.default not in (None, "") else ""
            yield click.Option([flag], metavar="VALUE", help=about + default), ""


def _run(
    game: "Game[Any]",
    /,
    odds: bool,
    seed: int | None,
    rulings: tuple[str, ...],
    as_json: bool,
    **typed: object,
) -> None:
    from nightdeck.engine.rulings import switched
    from nightdeck.engine.schema import conform

    plain = conform({name: v for name, v in typed.items() if v is not None}, game.plain_check)
    readings = switched(game.rulings, rulings)
    check = plain.check(readings)
    if odds:
        _show_odds(check.title, plain.chances(readings), as_json)
    else:
        _show_roll(check, Random(seed), as_json)


def _show_odds(title: str, chances: Mapping[str, "Fraction"], as_json: bool) -> None:
    if as_json:
        show_json({"check": title, "chances": {name: exact(c) for name, c in chances.items()}})
        return
    show(title, bold=True)
    show_columns((name, percent(c).rjust(6), str(c)) for name, c in chances.items())


def _show_roll(check: "Check[Any]", random: Random, as_json: bool) -> None:
    from msgspec import to_builtins

    from nightdeck.dice.hand import Hand

    hand = Hand({}, random)
    result = check.roll(hand)
    dice = [(die, face) for die, faces in hand.thrown.items() for face in faces]
    passed = check.passed(result)
    if as_json:
        show_json(
            {
                "check": check.title,
                "dice": [{"die": die, "face": face} for die, face in dice],
                "net": result._asdict() if hasattr(result, "_asdict") else to_builtins(result),
                "text": check.describe(result),
                "passed": passed,
            }
        )
        return
    show(check.title, bold=True)
    show_columns((f"  {die}", str(face)) for die, face in dice)
    verdict = {True: "Passed", False: "Failed", None: "Result"}[passed]
    show(f"{verdict}: {check.describe(result)}", bold=True)
