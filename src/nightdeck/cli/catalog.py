import click

from nightdeck.cli.options import game_argument, json_option
from nightdeck.cli.output import show_columns, show_json
from nightdeck.names import find


@click.command()
@game_argument()
@click.argument("kind", required=False)
@json_option
def catalog(game: str, kind: str | None, as_json: bool) -> None:
    """List a game's skills, gear and other entries.

    Each is automatic (the engine applies it), prompted (the table offers it and counts its
    uses) or a reminder. KIND keeps the list to one kind of entry.
    """
    from msgspec import to_builtins

    from nightdeck.content.games import skim_book

    tables = skim_book(game).catalog
    kinds = list(tables) if kind is None else [find("kind", kind, tables)]
    entries = [(kind, id, entry) for kind in kinds for id, entry in tables[kind].items()]
    if as_json:
        show_json([to_builtins(entry) | {"kind": kind, "id": id} for kind, id, entry in entries])
        return
    show_columns(
        (kind, id, entry.name + (" (our numbers)" if entry.ours else ""), entry.automation)
        for kind, id, entry in entries
    )
