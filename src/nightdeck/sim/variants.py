"""A scenario or a live position with some values changed, for a sweep."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import prod
from os import PathLike
from typing import Any

from nightdeck.content.scenarios import load
from nightdeck.engine.edits import Spot, is_plain
from nightdeck.engine.rulings import switched
from nightdeck.engine.schema import shape_of
from nightdeck.engine.table import Table
from nightdeck.errors import BadInput
from nightdeck.names import find, slug
from nightdeck.sim.trial import Position

Source = str | PathLike[str] | Position
MOST_VARIANTS = 100
_MOST_SUGGESTED = 8
_RULING = re.compile(r"rulings?\.(.*)", re.I | re.S)


def typed(text: str) -> tuple[str, list[str]]:
    """A path and its values, from "PATH=A,B" or "PATH=2..6". A path alone has none."""
    path, _, listed = (part.strip() for part in text.partition("="))
    if not path:
        raise BadInput(f"write PATH=A,B or PATH=2..6, not {text[:80]!r}")
    span = re.fullmatch(r"(-?[0-9]{1,9})\s*\.\.\s*(-?[0-9]{1,9})", listed)
    if span is None:
        return path, [value.strip() for value in listed.split(",") if value.strip()]
    numbers = range(int(span[1]), int(span[2]) + 1)
    if not 0 < len(numbers) <= MOST_VARIANTS:
        raise BadInput(f"a range goes upward, over {MOST_VARIANTS} values at most")
    return path, list(map(str, numbers))


def every_value(source: Source, path: str) -> Sequence[object]:
    """Of one of the game's dials, or of a ruling."""
    table = _table(source, {})
    rulings, dials = table.game.rulings, table.game.playtest.dials(table.state)
    if ruling := _RULING.fullmatch(path):
        return list(rulings[find("ruling", ruling[1], rulings)].readings)
    if path not in dials:
        raise BadInput(f"give the values to try, as in {path[:80]}=1..10 {_some_paths(table)}")
    return range(dials[path].low, dials[path].high + 1)


def combinations(vary: Mapping[str, Sequence[object]]) -> list[dict[str, str]]:
    count = prod(map(len, vary.values()))
    if not 0 < count <= MOST_VARIANTS:
        raise BadInput(f"a sweep has 1 to {MOST_VARIANTS} variants, and that is {count:,}")
    return [dict(zip(vary, map(str, values), strict=True)) for values in product(*vary.values())]


def start(source: Source, rulings: Iterable[str], changes: Mapping[str, str]) -> Table[Any]:
    """Each path is `rulings.ID`, a value that the GM could edit, or a key of the scenario file."""
    table, switches, edits, keys = _table(source, {}), list(rulings), {}, {}
    for path, value in changes.items():
        if ruling := _RULING.fullmatch(path):
            switches.append(f"{ruling[1]}={value}")
        elif isinstance(source, Position) or not _is_only_in_the_file(table, path):
            edits[path] = value
        else:
            keys[path] = value
    table = _table(source, keys) if keys else table
    for id, reading in switched(table.game.rulings, switches).items():
        table.gm.force("switch_ruling", None, {"ruling": id, "reading": reading}, drop_open=True)
    for path, value in edits.items():
        try:
            table.gm.edit(path, value, drop_open=True)
        except BadInput as error:
            raise BadInput(f"cannot vary {path[:80]!r}: {error} {_some_paths(table)}") from None
    if table.outcome:
        raise BadInput(f"the scene is {table.outcome} already, so there is nothing to simulate")
    return table


def _table(source: Source, keys: Mapping[str, str]) -> Table[Any]:
    return source.table() if isinstance(source, Position) else load(source, changes=keys)


def _some_paths(table: Table[Any]) -> str:
    dials = list(table.game.playtest.dials(table.state))[:_MOST_SUGGESTED]
    return f"(paths that need no values: {', '.join([*dials, 'rulings.ID'])})"


def _is_only_in_the_file(table: Table[Any], path: str) -> bool:
    try:
        if is_plain(Spot(table.state, path).shape):
            return False
    except BadInput:
        pass
    return slug(path.partition(".")[0]) in map(slug, shape_of(table.game.scenario).fields)
