import click

import nightdeck
from nightdeck.cli.options import json_option, notation_command, seed_option
from nightdeck.cli.output import exact, show, show_json


@notation_command
@click.option("--dice", metavar='"4 2 2"', help="The faces of real dice, in the order rolled.")
@seed_option
@json_option
def roll(
    expression: str,
    dialect: str,
    variables: dict[str, str],
    dice: str | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Roll dice, such as 4d6kh3, and show what became of each."""
    rolled = nightdeck.roll(expression, dice=dice, seed=seed, dialect=dialect, variables=variables)
    if not as_json:
        show(str(rolled))
        return
    from msgspec import to_builtins

    show_json(
        {
            "expression": rolled.expression,
            "total": exact(rolled.total),
            "dice": to_builtins(rolled.dice),
            "text": str(rolled),
        }
    )
