"""Names as people type them, and as sentences list and count them."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from itertools import count
from typing import SupportsFloat
from zlib import crc32

from nightdeck.errors import BadInput

_LONGEST_QUOTE = 60
_MOST_LISTED = 12
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
_SPELLING = re.compile("[\u0900-\u0963\u0966-\u1cff\u3099\u309a]")
"""The scripts of South Asia, and Japanese voicing, where a mark is no mere accent."""
_WORD = re.compile(rf"(?:[^\W_]+|{_SPELLING.pattern})+")
_ACCENTED = re.compile(r"\w[\u0300-\u036f\u3099\u309a\u1160-\u11ff]{1,8}")
"""A few at a time, since joining a long run of accents takes quadratic time."""
_SILENT = "'\u2018\u2019\u02bc\u00b4\uff07\u00ad\u200b\u2060\ufeff"
"""Whatever gets typed for an apostrophe, and characters that cannot be seen."""


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """The id for a name: "Hadrian's Wall" and "HADRIANS_WALL" both give "hadrians-wall"."""
    if name.isascii():
        return "-".join(_WORD.findall(name.lower().replace("'", "")))
    # A character at a time, since normalizing a long run of accents takes quadratic time.
    letters = "".join(unicodedata.normalize("NFKD", c) for c in name if c not in _SILENT)
    plain = "".join(c for c in letters if not unicodedata.combining(c) or _SPELLING.match(c))
    return composed("-".join(_WORD.findall(plain.casefold())))


def composed(text: str) -> str:
    """macOS keeps an accent apart from its letter, where it would end the word."""
    if text.isascii():
        return text
    return _ACCENTED.sub(lambda letter: unicodedata.normalize("NFC", letter[0]), text)


def find(noun: str, typed: str, ids: Collection[str]) -> str:
    """The id that `typed` means, whatever its case and punctuation."""
    if typed in ids:
        return typed
    wanted = slug(typed)
    if wanted in ids and not _is_negative(typed):
        return wanted
    for known in ids:
        if slug(known) == wanted and _is_negative(known) == _is_negative(typed):
            return known
    raise BadInput(unknown(noun, typed, ids))


def new_id(name: str, taken: Collection[str]) -> str:
    """The id for a new name, which must differ from those that are taken."""
    if not slug(name):
        raise BadInput(f"{name!r} needs a letter or a digit")
    if len(name.splitlines()) > 1:
        raise BadInput(f"{name!r} must fit on one line")
    if slug(name) in taken:
        raise BadInput(f"{name!r} is taken; give each its own name")
    return slug(name)


def numbered(name: str, is_taken: Callable[[str], bool]) -> str:
    """The name itself or, if its id is taken, the name with the first number that is free."""
    names = (f"{name[:55]} {n}" if n > 1 else name for n in count(1))
    return next(each for each in names if not is_taken(slug(each)))


def call_signs(*salt: str) -> Iterator[str]:
    """Such as K7. Counting 1, 2, 3 would tell the players how many they have not met."""
    for attempt in count():
        number = crc32("/".join([*salt, str(attempt)]).encode())
        yield f"{_LETTERS[number % len(_LETTERS)]}{number // len(_LETTERS) % (9 + attempt) + 1}"


def open_name(
    name: str,
    is_taken: Callable[[str], bool],
    hidden: Collection[str],
    rename: Callable[[str, str], None],
) -> str:
    """A newcomer's name, numbered as if the `hidden` ids were free: a gap would give them away.

    One of those that is in the way goes to `rename`, with a lettered name that is free.
    """
    name = numbered(name, lambda id: id not in hidden and is_taken(id))
    if slug(name) in hidden:
        rename(slug(name), numbered(f"{name[:50]} A", is_taken))
    return name


def _is_negative(text: str) -> bool:
    """A minus sign is the one piece of punctuation that changes what is meant."""
    return re.match(r"\s*[-\u2010-\u2014\u2212]\d", text) is not None


def unknown(noun: str, typed: str, ids: Collection[str]) -> str:
    """Say that `typed` is none of `ids`, and what would work."""
    from difflib import get_close_matches

    typed = typed[:_LONGEST_QUOTE]
    complaint = f"unknown {noun} {typed!r}" if typed.strip() else f"no {noun} is named"
    if close := get_close_matches(slug(typed), ids, n=1):
        return f"{complaint}; did you mean {close[0]!r}?"
    if not ids:
        return f"{complaint}; there are none"
    more = ", ..." if len(ids) > _MOST_LISTED else ""
    return f"{complaint}; choose from {', '.join(list(ids)[:_MOST_LISTED])}{more}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(words: Iterable[str]) -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def percent(chance: SupportsFloat, decimals: int = 0) -> str:
    """Rounded, but never to a certainty that it is not."""
    shown, step = 100 * float(chance), 10**-decimals
    if chance not in (0, 1) and not step / 2 < shown < 100 - step / 2:
        return f"<{step:.{decimals}f}%" if shown < 50 else f">{100 - step:.{decimals}f}%"
    return f"{shown:.{decimals}f}%"
