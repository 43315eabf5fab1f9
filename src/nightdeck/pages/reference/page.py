"""The reference as one reader has it: a search, or one article."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache, partial
from typing import Any
from urllib.parse import urlencode

from nightdeck.engine.catalog import own_entries
from nightdeck.engine.game import Book, Game
from nightdeck.engine.index import key_of
from nightdeck.engine.master import GameMaster
from nightdeck.engine.seat import Seat
from nightdeck.engine.topics import TOPIC
from nightdeck.pages.reference.articles import RULING, Article, of_entry, of_ruling, of_topic
from nightdeck.pages.reference.search import LONGEST_QUERY, search
from nightdeck.pages.render import render

PAGE_LENGTH = 24


class Reference:
    """With a seat, it follows that table, and the GM's has the GM's own entries too."""

    def __init__(self, book: Book, seat: Seat[Any] | None = None) -> None:
        self.book = book
        self.at_table = seat is not None
        self._topics = topics = book.topics.filled_in(seat.house if seat else None)
        readings = seat.readings if seat else {}
        rulings = (
            of_ruling(id, ruling, readings.get(id, ruling.default))
            for id, ruling in book.rulings.items()
        )
        self.articles = {
            **{a.key: a for a in (of_topic(id, topic) for id, topic in topics.items())},
            **{a.key: a for a in _own(book, seat)},
            **_catalogue(book),
            **{a.key: a for a in rulings},
        }

    def related(self, article: Article) -> dict[str, list[Article]]:
        about = (key_of(TOPIC, id) for id, t in self._topics.items() if article.kind in t.kinds)
        others = [self.articles[key] for key in (*article.see, *about)]
        return {
            "Rulings in force": [other for other in others if other.kind == RULING],
            "See also": [other for other in others if other.kind != RULING],
        }

    def document(self, query: Mapping[str, str], way_out: str = "") -> str:
        """The query has `rules`, the key of an article, or else `q`, `kind` and `skip`."""
        key, typed, kind = (query.get(name, "") for name in ("rules", "q", "kind"))
        everything = self.articles.values()
        kinds = Counter([article.kind for article in everything])
        kind = kind if kind in kinds else ""
        found = search([a for a in everything if a.kind == kind] if kind else everything, typed)
        skip = int(query["skip"]) if re.fullmatch("[0-9]{1,6}", query.get("skip", "")) else 0
        end, link = skip + PAGE_LENGTH, partial(_address, q=typed, kind=kind)
        return render(
            "reference.html",
            self.book if isinstance(self.book, Game) else None,
            reference=self,
            opened=self.articles.get(key),
            missing=bool(key) and key not in self.articles,
            typed=typed,
            longest=LONGEST_QUERY,
            kind=kind,
            kinds=kinds,
            total=len(found),
            found=found[skip:end],
            more=link(skip=end) if end < len(found) else "",
            address=link,
            way_out=way_out,
        )


def _address(key: str = "", **wanted: object) -> str:
    """It is relative, so the same link serves at a seat and away from any table."""
    given = {name: value for name, value in wanted.items() if value}
    return "?" + urlencode({"rules": key, **given}, safe="/")


@cache
def _catalogue(book: Book) -> dict[str, Article]:
    articles = (
        of_entry(kind, id, entry)
        for kind, entries in book.catalog.items()
        for id, entry in entries.items()
    )
    return {article.key: article for article in articles}


def _own(book: Book, seat: Seat[Any] | None) -> Iterator[Article]:
    """Each is listed under the kind that the catalogue gives to its model, if it has that."""
    tables = own_entries(seat.editable).tables if isinstance(seat, GameMaster) else {}
    for shelf, table in tables.items():
        for id, entry in table.items():
            kinds = (k for k, e in book.catalog.items() if type(e.get(entry.like)) is type(entry))
            kind = next(kinds, shelf)
            yield of_entry(kind, id, entry, _catalogue(book).get(key_of(kind, entry.like)))
