"""Finds the header of a spreadsheet by its column names, and reads each row under it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from msgspec import inspect

from nightdeck.content.importing import cells
from nightdeck.content.spreadsheet import as_csv, unguarded
from nightdeck.engine.admitting import importer_of, models_of, put
from nightdeck.engine.game import Game
from nightdeck.engine.importing import Column, Imported, Sheet
from nightdeck.engine.schema import Shape, shape_of
from nightdeck.errors import BadInput
from nightdeck.names import find, listed, slug

SOURCE = "Spreadsheet"
NO_HEADER = 'no rows are under a header that has "Name" and another column of a template'
_SEARCHED = 20_000
"""How many characters of title can come before the header."""
_EMPTY = frozenset(["", "-", "--", "\u2013", "\u2014", "n/a", "N/A"])
_NAMED = "weapon", "armor", "armour", "item", "gear", "adversary", "npc", "character"
_NO_RESULT = re.compile(r"#(?:[A-Z]++[!?]|N/A|DIV/0!)")
_SUMS = "total", "totals", "subtotal", "grand-total", "sum", "average"
_GROUPED = re.compile(
    r"[$€£]?(\d{1,3}(?:[,'\u2019 \u00a0\u202f]\d{3})+|\d+)(?:[.,]00?)?(?: ?(?:cr|credits|[$€£]))?"
)
_DOTTED = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_RATED = re.compile(r"(?<=[\s:=(])[+-]?\d+(?=\)?\Z)")
_FLAGS = {"yes": True, "y": True, "x": True, "true": True, "no": False, "n": False, "false": False}


@dataclass(frozen=True)
class _Fit:
    """How a header fits one of a game's sheets."""

    game: Game[Any]
    sheet: Sheet
    columns: Mapping[int, Column]


def template(sheet: Sheet) -> str:
    return as_csv([[c.name for c in sheet.columns], [c.example for c in sheet.columns]])


def separator_and_title(text: str, games: Sequence[Game[Any]]) -> tuple[str, str]:
    """The separator under which a row near the top has most of our column names, if there is
    one, and the text above that row."""
    most, best, top = 0, ("", ""), text[:_SEARCHED]
    for separator in cells.SEPARATORS:
        above: list[str] = []
        title = None
        for row in cells.of_text(top, separator, strict=False):
            if fits := _fits(row, games):
                title = "\n".join(above) if title is None else title
                if len(fits[0].columns) > most:
                    most, best = len(fits[0].columns), (separator, title)
            above.append(separator.join(row))
    return best


def parts(
    rows: Iterable[list[str]], games: Sequence[Game[Any]], preferred: Game[Any] | None
) -> Iterator[tuple[Game[Any], str, Callable[[], Imported]]]:
    """Each row under a header. A later header starts another table."""
    header: list[str] = []
    fits: list[_Fit] = []
    doubts: list[str] = []
    for number, row in enumerate(rows, 1):
        if found := _fits(row, games):
            header, (fits, doubts) = row, _of_one_game(found, preferred)
        elif fits and (filled := _filled(row)):
            fit = max(fits, key=partial(_likeness, filled)) if len(fits) > 1 else fits[0]
            yield fit.game, SOURCE, partial(_read, fit, header, filled, number, doubts)


@cache
def _headings(game: Game[Any]) -> list[tuple[Sheet, dict[str, Column]]]:
    headings = []
    for sheet in importer_of(game).sheets:
        known = {f"{noun}-name": sheet.columns[0] for noun in (sheet.kind, *_NAMED)}
        known |= {slug(name): c for c in sheet.columns for name in (*c.also, c.name)}
        headings.append((sheet, known))
    return headings


def _fits(row: Sequence[str], games: Sequence[Game[Any]]) -> list[_Fit]:
    """The sheets that have a row for their header, the best first."""
    first = next(filter(None, row), "")
    has_name = any("name" in cell.lower() for cell in row)
    if not (has_name or first.strip().lower() in _NAMED):
        return []
    names, fits = [slug(cell[:80]) for cell in row], []
    # A book heads its first column "Weapon". So may a row begin, so that takes more to believe.
    if not has_name:
        names[row.index(first)] = "name"
    for game in games:
        for sheet, known in _headings(game):
            places = {known[name].name: n for n, name in enumerate(names) if name in known}
            if len(places) > (1 if has_name else 2) and sheet.columns[0].name in places:
                columns = {n: known[name] for n, name in enumerate(names) if name in known}
                fits.append(_Fit(game, sheet, columns))
    return sorted(fits, key=lambda fit: (-len(fit.columns), len(fit.sheet.columns)))


def _of_one_game(fits: list[_Fit], preferred: Game[Any] | None) -> tuple[list[_Fit], list[str]]:
    fits = [fit for fit in fits if fit.game is preferred] or fits
    best = fits[0]
    equals = (fit.game.title for fit in fits if len(fit.columns) == len(best.columns))
    others = listed(list(dict.fromkeys(equals))[1:])
    doubts = [f"Read for {best.game.title}. The columns also fit {others}."] if others else []
    return [fit for fit in fits if fit.game is best.game], doubts


def _likeness(filled: Mapping[int, str], fit: _Fit) -> tuple[bool, int]:
    """One list may mix weapons and armor. A row says which it is, or else its filled cells do."""
    others = (text for n, text in filled.items() if n not in fit.columns)
    says_so = any(text.lower() == fit.sheet.kind.replace("-", " ") for text in others)
    return says_so, len(fit.columns.keys() & filled)


def _filled(row: Sequence[str]) -> dict[int, str]:
    texts = (cell.strip() for cell in row)
    return {n: unguarded(text) for n, text in enumerate(texts) if text not in _EMPTY}


def _read(
    fit: _Fit, header: Sequence[str], filled: Mapping[int, str], row: int, doubts: Sequence[str]
) -> Imported:
    values: dict[str, str] = {}
    skipped, problems = [], []
    for n, text in filled.items():
        if n >= len(header):
            problems.append("it has more cells than the header; put a cell with a comma in quotes")
        elif (column := fit.columns.get(n)) is None:
            heading = header[n].strip()[:60]
            skipped.append(f"{heading or f'Column {n + 1}'}: {text[:200]}")
        elif _NO_RESULT.fullmatch(text):
            problems.append(
                f"{column.name}: its formula has no result ({text}); have a spreadsheet program"
                " work it out, and save the file again"
            )
        elif column is fit.sheet.columns[0]:
            values[column.name] = " ".join(text.split())
        elif values.setdefault(column.name, plain := _plain(text)) != plain:
            problems.append(f"two columns give {column.name}; remove one")
        elif _DOTTED.fullmatch(plain):
            problems.append(f"{column.name}: write {text!r} with no point in it")
    name = values.get(fit.sheet.columns[0].name)
    if not name or len(values) == 1:
        problems.append("it has nothing but a name" if name else "it has no name")
    elif slug(name) in _SUMS:
        problems.append("it adds up the other rows")
    try:
        record = (fit.sheet.read or partial(_by_keys, fit))(values)
    except ValueError as error:
        record = Imported(kind=fit.sheet.kind, entry={"name": name or f"Row {row}"})
        problems.append(str(error))
    record.guessed = [*doubts, *record.guessed]
    record.skipped = [*record.skipped, *skipped]
    if problems:
        record.problem, record.questions, record.guessed = f"row {row}: {problems[0]}", [], []
    return record


def _plain(text: str) -> str:
    """A whole number without the dress that a spreadsheet gives it: "$1,200.00" is 1200."""
    if len(text) < 20 and (number := _GROUPED.fullmatch(text)):
        return re.sub(r"\D", "", number[1])
    return re.sub(r"^[\u2212\u2013](?=\d)", "-", text)


def _by_keys(fit: _Fit, values: Mapping[str, str]) -> Imported:
    record = Imported(kind=fit.sheet.kind, entry=deepcopy(fit.sheet.usual))
    for column in fit.sheet.columns:
        if text := values.get(column.name):
            path = column.key or slug(column.name).replace("-", "_")
            put(record.entry, path, _typed(text, shape_at(fit.game, record.kind, path)))
    if like := record.entry.get("like"):
        models = models_of(fit.game, record.kind)
        if model := models.get(slug(record.name)) or models.get(slug(like)):
            record.entry["like"] = model[0]
            record.entry.setdefault("summary", "")
            record.guessed.append(f"Whatever the row leaves out is taken from: {model[1].name}.")
    return record


@cache
def shape_at(game: Game[Any], kind: str, path: str) -> Shape | None:
    """That of a key of a record, unless the key is the game's shorthand."""
    with suppress(BadInput):
        if known := importer_of(game).kinds.get(kind):
            shape = shape_of(known.entry)
        else:
            shape = shape_of(game.own_type).child(kind).child("")
        for step in path.split("."):
            shape = shape.child(step)
        return shape
    return None


def _typed(text: str, shape: Shape | None) -> object:
    info = shape and shape.info
    if isinstance(info, inspect.BoolType):
        return _FLAGS.get(text.lower(), text)
    if isinstance(info, inspect.IntType):
        return int(found[1]) if (found := re.fullmatch(r"([+-]?\d{1,9})\s?%?", text)) else text
    parts = () if text.lower() == "none" else re.split(r"[,;\n]", text)
    items = [item for part in parts if (item := part.strip())]
    if isinstance(info, inspect.DictType):
        return dict(map(_rated, items))
    return items if isinstance(info, inspect.CollectionType) else text


def _rated(item: str) -> tuple[str, int]:
    """ "Cool 2", "Cool: 2" and "Cool (2)" are all one thing, and "Cool" alone has one rank."""
    rating = _RATED.search(item[:200].removesuffix("%"))
    return (item[: rating.start()].rstrip(" :=("), int(rating[0])) if rating else (item, 1)


def sheet_named(game: Game[Any], kind: str) -> Sheet:
    sheets = {sheet.kind: sheet for sheet in importer_of(game).sheets}
    return sheets[find("template", kind, sheets)]
