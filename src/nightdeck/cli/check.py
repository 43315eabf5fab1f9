"""`check GAME` has a subcommand for each game, built from the fields of its plain check."""

import re
from collections.abc import Mapping
from functools import partial
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Any

import click

from nightdeck.cli.options import json_option, ruling_option, seed_option
from nightdeck.cli.output import exact, percent, show, show_columns, show_json
from nightdeck.errors import BadInput
from nightdeck.names import find

if TYPE_CHECKING:
    from fractions import Fraction

    from nightdeck.dice.odds import Odds
    from nightdeck.engine.actions import PlainCheck
    from nightdeck.engine.checks import Check
    from nightdeck.engine.game import Book
    from nightdeck.engine.plain_checks import Argument, Fallen

_LONGEST_FRACTION = 10**25
"""Open-ended dice against each other give hundreds of digits, which are left to the JSON."""

_OPTIONS = (
    click.option("--odds", is_flag=True, help="Give exact chances; roll nothing."),
    click.option("--outcomes", is_flag=True, help="List every net result with its exact chance."),
    click.option(
        "--dice",
        metavar="FACES",
        help="The faces of real dice, in the order rolled. Put commas between named faces.",
    ),
    click.option("--net", metavar="RESULT", help="What real dice came to, before any modifier."),
    seed_option,
    ruling_option,
    json_option,
)


class Games(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        from nightdeck.content.games import game_ids

        return game_ids()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        from nightdeck.content.games import skim_book

        if ctx.resilient_parsing and cmd_name not in self.list_commands(ctx):
            return None
        return command_for(skim_book(cmd_name))


class Kinds(click.Group):
    """The checks of a game that has several."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names_none = not args or (args[0].startswith("-") and args[0] not in ctx.help_option_names)
        if names_none and not ctx.resilient_parsing:
            ctx.fail(f"Say first which check: {', '.join(self.commands)}.")
        return super().parse_args(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if ctx.resilient_parsing:
            return self.commands.get(cmd_name)
        return self.commands[find("check", cmd_name, self.commands)]


class TakesNegatives(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # The space keeps Click from taking -1 for an option, while it still refuses unknown ones.
        return super().parse_args(ctx, [re.sub(r"^(?=-\d)", " ", arg) for arg in args])


@click.group(cls=Games, subcommand_metavar="GAME [ARGS]...", no_args_is_help=False)
def check() -> None:
    """Roll one check, or give its exact odds.

    Each game has its own arguments: see `check GAME --help`.
    """


def command_for(book: "Book") -> click.Command:
    from nightdeck.engine.plain_checks import kinds_of

    kinds = [_command(name or book.id, book, kind) for name, kind in kinds_of(book).items()]
    if "" in kinds_of(book):
        return kinds[0]
    summary = f"Roll one of the checks of {book.title}."
    return Kinds(book.id, kinds, help=summary, subcommand_metavar="CHECK [ARGS]...")


def _command(name: str, book: "Book", kind: "type[PlainCheck]") -> click.Command:
    from nightdeck.engine.plain_checks import arguments_of

    arguments = arguments_of(kind)
    # Click has no place for help on an argument.
    notes = [f"{a.name.upper()}: {a.about}" for a in arguments if a.comes_first and a.about]
    is_alone = sum(argument.comes_first for argument in arguments) == 1
    command = TakesNegatives(
        name,
        params=[_argument(a, is_alone) if a.comes_first else _option(a) for a in arguments],
        callback=partial(_run, book, kind),
        help="\n\n".join([kind.__doc__ or "", *notes]),
    )
    for option in _OPTIONS:
        option(command)
    return command


def _argument(argument: "Argument", is_alone: bool) -> click.Argument:
    """Text such as "2g 1y 2p" needs no quotes, unless another argument could be meant."""
    if argument.numbers or not is_alone:
        return click.Argument([argument.name], required=argument.required, type=argument.read)
    return click.Argument(
        [argument.name],
        required=argument.required,
        nargs=-1,
        metavar=argument.name.upper(),
        callback=lambda ctx, param, words: argument.read(" ".join(words)) if words else None,
    )


def _option(argument: "Argument") -> click.Option:
    flag, about = f"--{argument.name.replace('_', '-')}", argument.about
    if argument.is_flag:
        return click.Option([flag], is_flag=True, help=about)
    if argument.several:
        about += " Repeat it for several."
    elif argument.default not in (None, ""):
        about += f" [default: {argument.default}]"
    metavar = "N" if argument.numbers else "|".join(argument.choices or ["VALUE"])
    return click.Option(
        [flag], type=argument.read, multiple=argument.several, metavar=metavar, help=about
    )


def _run(
    book: "Book",
    kind: "type[PlainCheck]",
    /,
    odds: bool,
    outcomes: bool,
    dice: str | None,
    net: str | None,
    seed: int | None,
    rulings: tuple[str, ...],
    as_json: bool,
    **typed: object,
) -> None:
    from nightdeck.engine.rulings import switched
    from nightdeck.engine.schema import conform
    from nightdeck.engine.state import Line

    if (odds or outcomes) + (dice is not None) + (net is not None) > 1:
        raise BadInput("give only one of --odds, --dice and --net")
    plain = conform({name: v for name, v in typed.items() if v is not None}, kind)
    readings = switched(book.rulings, rulings)
    check = plain.check(readings)
    if outcomes:
        _show_outcomes(check, plain.outcomes(readings), as_json)
    elif odds:
        _show_odds(check.title, plain.chances(readings), as_json)
    elif net is not None:
        net = conform({"net": net}, dict[str, Line])["net"]
        if doubt := check.doubt(net):
            raise BadInput(doubt)
        _show_roll(check, check.read(net), [], as_json)
    else:
        _show_roll(check, *_roll(check, dice, seed), as_json)


def _roll(check: "Check[Any]", dice: str | None, seed: int | None) -> "tuple[Any, Fallen]":
    from nightdeck.dice.hand import Hand, InOrder
    from nightdeck.engine.plain_checks import roll_openly

    if dice is None:
        return roll_openly(check, Hand({}, SystemRandom() if seed is None else Random(seed)))
    rolled = roll_openly(check, stated := InOrder(dice))
    stated.check_all_thrown()
    return rolled


def _show_odds(title: str, chances: Mapping[str, "Fraction"], as_json: bool) -> None:
    if as_json:
        show_json({"check": title, "chances": {name: exact(c) for name, c in chances.items()}})
        return
    show(title, bold=True)
    show_columns(
        (name, percent(c).rjust(6), str(c) if c.denominator < _LONGEST_FRACTION else "")
        for name, c in chances.items()
    )


def _show_outcomes(check: "Check[Any]", odds: "Odds[Any]", as_json: bool) -> None:
    likeliest_first = sorted(odds.weights, key=odds.weights.__getitem__, reverse=True)
    if as_json:
        listed = [{"net": _net(net), "chance": exact(odds.chance(net))} for net in likeliest_first]
        show_json({"check": check.title, "outcomes": listed})
        return
    show(check.title, bold=True)
    show_columns((percent(odds.chance(n)).rjust(6), check.describe(n)) for n in likeliest_first)


def _net(result: Any) -> Any:
    from msgspec import to_builtins

    return result._asdict() if hasattr(result, "_asdict") else to_builtins(result)


def _show_roll(check: "Check[Any]", result: Any, dice: "Fallen", as_json: bool) -> None:
    from msgspec import to_builtins

    passed = check.passed(result)
    if as_json:
        show_json(
            {
                "check": check.title,
                "dice": [{"die": die, "face": face} for die, face in dice],
                "parts": to_builtins(list(check.parts())),
                "net": _net(result),
                "text": check.describe(result),
                "passed": passed,
            }
        )
        return
    show(check.title, bold=True)
    show_columns((f"  {die}", str(face)) for die, face in dice)
    verdict = {True: "Passed", False: "Failed", None: "Result"}[passed]
    show(f"{verdict}: {check.describe(result)}", bold=True)
