"""The reference as one reader has it: a search, or one article."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache, partial
from typing import Any
from urllib.parse import urlencode

from msgspec import json

from nightdeck.engine.catalog import OwnEntries, own_entries
from nightdeck.engine.game import Book, Game
from nightdeck.engine.index import key_of
from nightdeck.engine.master import GameMaster
from nightdeck.engine.seat import Seat
from nightdeck.engine.topics import TOPIC
from nightdeck.pages.reference.articles import RULING, Article, of_entry, of_ruling, of_topic
from nightdeck.pages.reference.search import LONGEST_QUERY, search
from nightdeck.pages.render import render

PAGE_LENGTH = 24
BEST_FEW = 8
"""The first page of a search, which is drawn again at every key."""


class Reference:
    """With a seat, it follows that table, and the GM's has the GM's own entries too."""

    def __init__(self, book: Book, seat: Seat[Any] | None = None) -> None:
        self.book = book
        self.at_table = seat is not None
        house, readings = (seat.house, seat.readings) if seat else (None, {})
        own = own_entries(seat.settled) if isinstance(seat, GameMaster) else None
        house_type: type = type(house)
        self._everything = [
            *_topics(book, house_type, json.encode(house)),
            *(_own(book, type(own), json.encode(own)) if own else ()),
            *_catalogue(book).values(),
            *_rulings(book, tuple(readings.items())),
        ]

    @cached_property
    def articles(self) -> dict[str, Article]:
        return {article.key: article for article in self._everything}

    @property
    def kinds(self) -> Counter[str]:
        return Counter([article.kind for article in self._everything])

    def related(self, article: Article) -> dict[str, list[Article]]:
        topics = self.book.topics.written()
        about = (key_of(TOPIC, id) for id, t in topics.items() if article.kind in t.kinds)
        others = [self.articles[key] for key in (*article.see, *about)]
        return {
            "Rulings in force": [other for other in others if other.kind == RULING],
            "See also": [other for other in others if other.kind != RULING],
        }

    def document(self, query: Mapping[str, str], way_out: str = "") -> str:
        """The query has `rules`, the key of an article, or else `q`, `kind` and `skip`.

        With `found`, it gives only what changes as a person types.
        """
        key, typed, kind = (query.get(name, "") for name in ("rules", "q", "kind"))
        of_kind = [article for article in self._everything if article.kind == kind] if kind else []
        kind, opened = kind if of_kind else "", self.articles.get(key) if key else None
        found = search(of_kind or self._everything, typed)
        skip = int(query["skip"]) if re.fullmatch("[0-9]{1,6}", query.get("skip", "")) else 0
        end = skip + (BEST_FEW if typed and not skip else PAGE_LENGTH)
        link = partial(_address, q=typed, kind=kind)
        return render(
            "reference_found.html" if "found" in query else "reference.html",
            self.book if isinstance(self.book, Game) else None,
            reference=self,
            opened=opened,
            missing=bool(key) and not opened,
            typed=typed,
            longest=LONGEST_QUERY,
            kind=kind,
            total=len(found),
            found=found[skip:end],
            more=link(skip=end) if end < len(found) else "",
            address=link,
            way_out=way_out,
        )


def prepare(book: Book) -> None:
    """Index the book ahead of its first search."""
    Reference(book).document({"found": ""})


def _address(key: str = "", **wanted: object) -> str:
    """It is relative, so the same link serves at a seat and away from any table."""
    given = {name: value for name, value in wanted.items() if value}
    return "?" + urlencode({"rules": key, **given}, safe="/")


# What a table adds seldom changes between two keys. It comes encoded, so as to be a cache's key.


@lru_cache(maxsize=32)
def _topics(book: Book, kind: type, house: bytes) -> list[Article]:
    topics = book.topics.filled_in(json.decode(house, type=kind))
    return [of_topic(id, topic) for id, topic in topics.items()]


@lru_cache(maxsize=32)
def _rulings(book: Book, in_force: tuple[tuple[str, str], ...]) -> list[Article]:
    readings, rulings = dict(in_force), book.rulings.items()
    return [of_ruling(id, ruling, readings.get(id, ruling.default)) for id, ruling in rulings]


@cache
def _catalogue(book: Book) -> dict[str, Article]:
    articles = (
        of_entry(kind, id, entry, book.catalog)
        for kind, entries in book.catalog.items()
        for id, entry in entries.items()
    )
    return {article.key: article for article in articles}


@lru_cache(maxsize=8)
def _own(book: Book, of: type[OwnEntries], own: bytes) -> list[Article]:
    """Each is listed under the kind that the catalogue gives to its model, if it has that."""
    articles = []
    for shelf, table in json.decode(own, type=of).tables.items():
        for id, entry in table.items():
            kinds = (k for k, e in book.catalog.items() if type(e.get(entry.like)) is type(entry))
            kind = next(kinds, shelf)
            model = _catalogue(book).get(key_of(kind, entry.like))
            articles.append(of_entry(kind, id, entry, book.catalog, model))
    return articles
