"""`check GAME` has a subcommand for each game, built from the fields of its plain check."""

import re
from collections.abc import Iterator, Mapping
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

    from nightdeck.dice.die import Die, F, Face
    from nightdeck.dice.odds import Odds
    from nightdeck.engine.actions import PlainCheck
    from nightdeck.engine.checks import Check
    from nightdeck.engine.game import Book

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

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        from nightdeck.content.games import find_book

        return command_for(find_book(cmd_name))


class Kinds(click.Group):
    """The checks of a game that has several."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ctx.help_option_names):
            ctx.fail(f"Say first which check: {', '.join(self.commands)}.")
        return super().parse_args(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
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
    if not isinstance(book.plain_check, Mapping):
        return _command(book.id, book, book.plain_check)
    kinds = [_command(name, book, kind) for name, kind in book.plain_check.items()]
    summary = f"Roll one of the checks of {book.title}."
    return Kinds(book.id, kinds, help=summary, subcommand_metavar="CHECK [ARGS]...")


def _command(name: str, book: "Book", kind: "type[PlainCheck]") -> click.Command:
    parameters = list(_parameters(kind))
    command = TakesNegatives(
        name,
        params=[parameter for parameter, _ in parameters],
        callback=partial(_run, book, kind),
        help="\n\n".join([kind.__doc__ or "", *(note for _, note in parameters if note)]),
    )
    for option in _OPTIONS:
        option(command)
    return command


def _parameters(kind: Any) -> Iterator[tuple[click.Parameter, str]]:
    """Each field as a parameter, with the help that Click has no place for on an argument.

    A field is an argument if it has no default, or if its `Meta` has `extra={"argument": True}`.
    """
    from msgspec.inspect import CollectionType, IntType
    from msgspec.structs import fields

    from nightdeck.engine.schema import shape_of

    for field in fields(kind):
        shape = shape_of(kind).child(field.name)
        about = shape.notes.get("description", "")
        flag = f"--{field.name.replace('_', '-')}"
        several = isinstance(shape.info, CollectionType)
        numeric = isinstance((shape.child(0) if several else shape).info, IntType)
        read = _number if numeric else str.strip
        if field.required or shape.extra.get("argument"):
            argument = click.Argument([field.name], required=field.required, type=read)
            yield argument, about and f"{field.name.upper()}: {about}"
        elif field.default is False:
            yield click.Option([flag], is_flag=True, help=about), ""
        else:
            if several:
                about += " Repeat it for several."
            elif field.default not in (None, ""):
                about += f" [default: {field.default}]"
            metavar = "N" if numeric else "|".join(shape.choices or ["VALUE"])
            yield click.Option([flag], type=read, multiple=several, metavar=metavar, help=about), ""


def _number(typed: str) -> int | str:
    """Reads "+10", "05" and "58%" as a sheet means them. The field's type refuses the rest."""
    match = re.fullmatch(r"([+-]?[0-9]{1,18})%?", typed.strip())
    return int(match[1]) if match else typed.strip()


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


def _roll(
    check: "Check[Any]", dice: str | None, seed: int | None
) -> "tuple[Any, list[tuple[str, Face]]]":
    """The result, and each die as it fell."""
    from nightdeck.dice.hand import InOrder

    random = SystemRandom() if seed is None else Random(seed)
    stated = None if dice is None else InOrder(dice)
    fallen: list[tuple[str, Face]] = []

    def throw(die: "Die[F]", /) -> "F":
        face = stated(die) if stated else random.choice(die.faces)
        fallen.append((die.name, face))
        return face

    result = check.roll(throw)
    if stated:
        stated.check_all_thrown()
    return result, fallen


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


def _show_roll(
    check: "Check[Any]", result: Any, dice: "list[tuple[str, Face]]", as_json: bool
) -> None:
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
