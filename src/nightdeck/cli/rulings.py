import click

from nightdeck.cli.options import game_argument, json_option
from nightdeck.cli.output import show, show_json


@click.command()
@game_argument()
@json_option
def rulings(game: str, as_json: bool) -> None:
    """List the decisions made where a game's book is unclear.

    Where a ruling has another reading, `check` and `play` switch to it with --ruling ID.
    """
    from nightdeck.content.games import skim_book

    table = skim_book(game).rulings
    if as_json:
        show_json(
            [
                {
                    "id": id,
                    "question": ruling.question,
                    "default": ruling.default,
                    "others": ruling.others,
                    "readings": ruling.readings,
                }
                for id, ruling in table.items()
            ]
        )
        return
    for id, ruling in table.items():
        show(f"{id}: {ruling.question}", bold=True)
        for name, reading in ruling.readings.items():
            show(f"    {name}{' (default)' if name == ruling.default else ''}: {reading}")
