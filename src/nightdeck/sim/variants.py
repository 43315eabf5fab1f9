"""A scenario or a live position with some values changed, for a sweep."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import product
from math import prod
from os import PathLike
from typing import Any

from nightdeck.content.scenarios import load
from nightdeck.engine.rulings import switched
from nightdeck.engine.schema import shape_of
from nightdeck.engine.spots import Spot, is_plain
from nightdeck.engine.table import Table
from nightdeck.engine.tactics import Dial
from nightdeck.errors import BadInput
from nightdeck.names import find, slug
from nightdeck.sim.trial import Position

Source = str | PathLike[str] | Position
MOST_VARIANTS = 100
_STEPS_OF_A_WIDE_DIAL = 10
_RULING = re.compile(r"\s*rulings?\s*\.(.*)", re.I | re.S)


def typed(text: str) -> tuple[str, Sequence[object]]:
    """A path and its values, from "PATH=A,B" or "PATH=2..6". A path alone has none."""
    path, _, listed = (part.strip() for part in text.partition("="))
    if not path:
        raise BadInput(f"write PATH=A,B or PATH=2..6, not {text[:80]!r}")
    span = re.fullmatch(r"(-?[0-9]{1,9})\s*\.\.\s*(-?[0-9]{1,9})", listed)
    if span is None:
        return path, [value.strip() for value in listed.split(",") if value.strip()]
    if int(span[1]) > int(span[2]):
        raise BadInput(f"a range goes upward, as in {span[2]}..{span[1]}")
    return path, range(int(span[1]), int(span[2]) + 1)


def _steps(path: str) -> tuple[str, ...]:
    """The same however the path is spelled."""
    return tuple(map(slug, filter(None, path.split("."))))


def check_distinct(paths: Collection[str]) -> None:
    if len(set(map(_steps, paths))) < len(paths):
        raise BadInput("a path is varied twice; give all its values at once")


def dial_at(table: Table[Any], path: str) -> Dial | None:
    dials = table.game.playtest.dials(table.state)
    return next((dial for known, dial in dials.items() if _steps(known) == _steps(path)), None)


def every_value(source: Source, path: str) -> Sequence[object]:
    """Of one of the game's dials, or of a ruling."""
    table = _table(source, {})
    if ruling := _RULING.fullmatch(path):
        rulings = table.game.rulings
        return list(rulings[find("ruling", ruling[1], rulings)].readings)
    if dial := dial_at(table, path):
        return range(dial.low, dial.high + 1)
    raise BadInput(f"give the values to try for {path[:80]!r}, as in PATH=1..10{_dials(table)}")


def thinned(values: Sequence[object]) -> Sequence[object]:
    """Evenly from end to end, if they are too many for a sweep."""
    if len(values) <= MOST_VARIANTS:
        return values
    steps = _STEPS_OF_A_WIDE_DIAL
    return [values[step * (len(values) - 1) // steps] for step in range(steps + 1)]


def combinations(vary: Mapping[str, Sequence[object]]) -> list[dict[str, str]]:
    check_distinct(vary)
    count = prod(map(len, vary.values()))
    if count > MOST_VARIANTS:
        raise BadInput(f"a sweep has {MOST_VARIANTS} variants at most, and that is {count:,}")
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
            others = "" if dial_at(table, path) else _dials(table)
            raise BadInput(f"cannot vary {path[:80]!r}: {error}{others}") from None
    if table.outcome:
        raise BadInput(f"the scene is {table.outcome} already, so there is nothing to simulate")
    return table


def _table(source: Source, keys: Mapping[str, str]) -> Table[Any]:
    return source.table() if isinstance(source, Position) else load(source, changes=keys)


def _dials(table: Table[Any]) -> str:
    dials = table.game.playtest.dials(table.state)
    return f" (paths that need no values: {', '.join([*dials, 'rulings.ID'])})"


def _is_only_in_the_file(table: Table[Any], path: str) -> bool:
    try:
        if is_plain(Spot(table.state, path).shape):
            return False
    except BadInput:
        pass
    return slug(path.partition(".")[0]) in map(slug, shape_of(table.game.scenario).fields)
