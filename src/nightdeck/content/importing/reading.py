"""Recognises a file by its content, and has the game that knows its format read it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Any

from nightdeck.content.games import find_game, playable_ids
from nightdeck.content.importing import cells, json_files, own_files, sheets
from nightdeck.content.importing.values import several
from nightdeck.content.text import check_size, decode
from nightdeck.engine.admitting import SCENARIO, checked, importer_of
from nightdeck.engine.game import Game
from nightdeck.engine.importing import Format, Imported
from nightdeck.engine.schema import at
from nightdeck.errors import BadInput
from nightdeck.names import composed, listed, slug

MOST_RECORDS = 50_000
UNREAD = "unread"
"""The kind of a record that its reader could make nothing of."""
_OTHER_FILES = {
    b"%PDF": "a PDF; copy a stat block out of it, and paste that",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as xlsx or CSV",
    b"{\\rtf": "rich text; save it as plain text, or paste it",
    b"\x89PNG": "a picture, and only text can be read",
    b"\xff\xd8\xff": "a picture, and only text can be read",
    b"SQLite format": "a database; export the characters from the tool that made it",
}

_Part = tuple[Game[Any], str, Callable[[], Imported]]
"""A record that is yet to be read, with its game and the name of its format."""


def read(name: str, content: bytes, game: str | None = None) -> list[Imported]:
    """The records in a file. One that cannot be stored as it stands has a `problem`.

    `game` says whose spreadsheet this is, where the columns would fit several games.
    """
    check_size(name, content)
    games = [find_game(id) for id in playable_ids()]
    preferred = find_game(game) if game else None
    for opening, what in _OTHER_FILES.items():
        if content.startswith(opening):
            raise BadInput(f"{name}: this is {what}")
    if content.startswith(b"PK\x03\x04"):
        with at(name):
            rows = (sheets.parts(tab, games, preferred) for tab in cells.of_workbook(content))
            return _records((p for tab in rows for p in tab), sheets.NO_HEADER)
    text = _unfenced(decode(name, content))
    if own_files.looks_like_ours(text):
        with at(name):
            _check_count(own_files.count_records(text))
        return own_files.read(name, text)
    text = composed(text)
    with at(name):
        if not text.strip():
            raise BadInput("there is nothing in it")
        if json_files.looks_like_json(text):
            known = _names(form for game in games for form in importer_of(game).json)
            parts = _json_parts(games, json_files.parse(text))
            return _records(parts, f"this JSON has no record in a format that is read: {known}")
        separator, title = sheets.separator_and_title(text, games)
        # A stat block may end in a table of its weapons.
        if separator and not any(_text_parts(games, title)):
            rows_of_text = sheets.parts(cells.of_text(text, separator), games, preferred)
            return _records(rows_of_text, "there are no rows under the header")
        known = _names(form for game in games for form in importer_of(game).text)
        if_none = f"this text is in no known format ({known}), and {sheets.NO_HEADER}"
        return _records(_text_parts(games, text), if_none)


def _unfenced(text: str) -> str:
    """Whatever is copied out of a chat tends to come between two lines of backticks."""
    opening, _, rest = text.strip().partition("\n")
    fenced = opening.startswith("```") and rest.endswith("```") and rest.count("```") == 1
    return "\n" + rest.removesuffix("```") if fenced else text


def _names(formats: Iterable[Format[Any]]) -> str:
    return listed(dict.fromkeys(form.name for form in formats))


def _parts(game: Game[Any], formats: Sequence[Format[Any]], document: Any) -> list[_Part]:
    """Those of the first of a game's formats that knows the document."""
    for form in formats:
        if parts := form.parts(document):
            _check_count(len(parts))
            return [(game, form.name, partial(form.read, part)) for part in parts]
    return []


def _text_parts(games: Sequence[Game[Any]], text: str) -> Iterator[_Part]:
    return (part for game in games for part in _parts(game, importer_of(game).text, text))


def _json_parts(games: Sequence[Game[Any]], value: Any) -> list[_Part]:
    """What no format knows as a whole may hold exports: a list of them, or a Foundry adventure."""
    formats = [(game, importer_of(game).json) for game in games]

    def known(document: Any) -> list[_Part]:
        return next(filter(None, (_parts(game, forms, document) for game, forms in formats)), [])

    def in_list(items: list[Any]) -> list[_Part]:
        _check_count(len(items))
        found = [known(item) for item in items]
        if not (first := next(filter(None, found), None)):
            return []
        pairs = zip(items, found, strict=True)
        return [
            p for item, parts in pairs for p in parts or [(*first[0][:2], partial(_unknown, item))]
        ]

    if parts := known(value):
        return parts
    if not isinstance(value, dict):
        return in_list(several(value))
    # The character of an unknown tool must not pass for a list of its gear.
    if "name" in value and "actors" not in value:
        return []
    held = [several(each) for each in value.values() if isinstance(each, dict | list)]
    _check_count(len(held) + sum(map(len, held)))
    return [part for items in held for part in in_list(items)]


def _unknown(item: object) -> Imported:
    name = item.get("name") if isinstance(item, dict) else None
    problem = "it is in no known format"
    return Imported(kind=UNREAD, entry={"name": str(name)[:60]} if name else {}, problem=problem)


def _check_count(records: int) -> None:
    if records > MOST_RECORDS:
        raise BadInput(f"it holds more than the limit of {MOST_RECORDS:,} records; split it")


def _records(parts: Iterable[_Part], if_none: str) -> list[Imported]:
    """All are counted before any is read, so that too many are refused at once."""
    unread = []
    for part in parts:
        unread.append(part)
        _check_count(len(unread))
    if not unread:
        raise BadInput(if_none)
    return named_apart([_record(number, *part) for number, part in enumerate(unread, 1)])


def named_apart(records: list[Imported]) -> list[Imported]:
    """A name says which record a later import updates, so two of one import cannot share one."""
    taken = {record.key for record in records}
    first: dict[tuple[str, str, str], Imported] = {}
    numbers: dict[tuple[str, str, str], Iterator[int]] = defaultdict(lambda: count(2))
    for record in records:
        name, key = record.name, record.key
        if not record.problem and first.setdefault(key, record).entry != record.entry:
            stem, field = name[:54], "title" if record.kind == SCENARIO else "name"
            while record.key in taken:
                record.entry[field] = f"{stem} {next(numbers[*key[:2], slug(stem)])}"
            taken.add(record.key)
            record.guessed = [*record.guessed, f"Another {name} came with it, so this is renamed."]
    return records


def _record(number: int, game: Game[Any], source: str, read: Callable[[], Imported]) -> Imported:
    try:
        record = read()
        record = record if record.problem else checked(game, record, record.totals)
    except Exception as error:  # Even a reader that crashes must not sink the other records.
        problem = str(error) if isinstance(error, ValueError) else f"its reader failed: {error!r}"
        record = Imported(kind=UNREAD, entry={}, problem=problem[:500])
    if record.kind == UNREAD:
        record.entry.setdefault("name", f"Record {number}")
    record.game, record.source = game.id, source
    return record
