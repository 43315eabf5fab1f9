"""Records onto a table, as one edit that can be undone, and off it again."""

from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec

from nightdeck.engine.admitting import SCENARIO, admit, checked, importer_of
from nightdeck.engine.catalog import MOST_OWN, OwnAsWritten, own_entries
from nightdeck.engine.game import Game
from nightdeck.engine.importing import Imported, Keys
from nightdeck.engine.schema import at, written
from nightdeck.engine.state import S, snapshot_of
from nightdeck.engine.table import Table
from nightdeck.errors import BadInput
from nightdeck.names import counted, slug

MOST_AT_ONCE = 50
"""A table's whole state is saved at every tap, so a larger collection stays in the library."""


def add_to(table: Table[S], records: Sequence[Imported]) -> tuple[list[Imported], list[str]]:
    """Returns those that were added, and why the others were not."""
    game, refusals = table.game, []
    ours = [each for each in records if each.game == game.id and each.kind != SCENARIO]
    if others := sum(record.game != game.id for record in records):
        refusals.append(
            f"{counted(others, 'record is', 'records are')} for another game than {game.title}."
        )
    for kind, count in Counter(record.kind for record in ours).items():
        if count > (most := MOST_AT_ONCE if kind in importer_of(game).kinds else MOST_OWN):
            refusals.append(
                f"A table takes {most} of a kind at a time, so these {count:,} ({kind}) stay in"
                " the library. Add them from there as they are needed."
            )
            ours = [record for record in ours if record.kind != kind]
    added = _admissible(game, snapshot_of(table.gm.editable), ours, refusals)[1]
    if added:
        bare = [Imported(kind=r.kind, entry=r.entry, own=r.own, game=r.game) for r in added]
        table.gm.force("admit", None, {"records": msgspec.to_builtins(bare)})
    return added, refusals


def _admissible(
    game: Game[S], snapshot: bytes, records: Sequence[Imported], refusals: list[str]
) -> tuple[bytes, list[Imported]]:
    """Tries them on a copy of the table: all at once, or else by halves, since a copy is dear."""
    state = game.decode(snapshot)
    try:
        with at(*(record.name for record in records[:1])):
            for record in records:
                admit(game, state, record)
            game.decode(after := snapshot_of(state))
    except BadInput as error:
        if not (half := len(records) // 2):
            refusals.append(str(error))
            return snapshot, []
        snapshot, first = _admissible(game, snapshot, records[:half], refusals)
        snapshot, rest = _admissible(game, snapshot, records[half:], refusals)
        return snapshot, first + rest
    return after, list(records)


def held(game: Game[S], state: S) -> list[Imported]:
    """Every character, adversary and catalogue entry of the GM's own that is at a table."""
    own = own_entries(state).as_written(game.catalog)
    kinds = importer_of(game).kinds
    entries = [(name, written(entry)) for name, kind in kinds.items() for entry in kind.held(state)]
    entries += [(kind, entry) for kind in own if kind not in kinds for entry in own[kind]]
    return [
        checked(game, Imported(kind=kind, entry=entry, own=_named_by(entry, own)))
        for kind, entry in entries
    ]


def _named_by(entry: Keys, own: OwnAsWritten) -> OwnAsWritten:
    """An own entry can name those of earlier kinds, so the later kinds are gone through first."""
    words = set(_words([value for key, value in entry.items() if key != "name"]))
    named: OwnAsWritten = {}
    for kind, entries in reversed(own.items()):
        if used := [each for each in entries if slug(each["name"]) in words]:
            named = {kind: used} | named
            words.update(_words(used))
    return named


def _words(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield slug(data)
    elif isinstance(data, dict | list):
        for item in [*data, *data.values()] if isinstance(data, dict) else data:
            yield from _words(item)
