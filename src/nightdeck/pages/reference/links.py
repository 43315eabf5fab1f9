"""Where a name on a table's page leads in the reference.

Links come from the book alone, so they are the same at every table and give nothing away.
"""

import re
from functools import cached_property
from urllib.parse import urlencode

from nightdeck.engine.game import Book
from nightdeck.names import slug
from nightdeck.pages.reference.articles import TOPIC

_AMOUNT = re.compile(r"-[0-9]+$")


def address(key: str = "", **search: object) -> str:
    """It is relative, so the same link serves at a seat and away from any table."""
    given = {name: value for name, value in search.items() if value}
    return "?" + urlencode({"rules": key, **given}, safe="/")


class Links:
    def __init__(self, book: Book) -> None:
        self._book = book

    def to(self, name: str, kind: str = "") -> str:
        """The article on "Prone" or "Pierce 2", if there is one. `kind` settles a shared name."""
        id = slug(name)
        by_kind = self._by_name.get(id) or self._by_name.get(_AMOUNT.sub("", id), {})
        return by_kind.get(kind) or next(iter(by_kind.values()), "")

    def to_check(self, name: str, title: str) -> str:
        """Checks that share a name, such as their skill's, differ in their title's first word."""
        by_kind = self._by_name.get(slug(title).partition("-")[0], {})
        by_kind = by_kind | self._by_name.get(slug(name), {})
        return by_kind.get(TOPIC) or by_kind.get("skill") or self._first_topic

    @cached_property
    def _first_topic(self) -> str:
        return next((address(f"{TOPIC}/{id}") for id in self._book.topics.written()), "")

    @cached_property
    def _by_name(self) -> dict[str, dict[str, str]]:
        topics, catalog = self._book.topics.written(), self._book.catalog
        named = [(name, TOPIC, id) for id, topic in topics.items() for name in topic.covers]
        for kind, entries in catalog.items():
            named += [(name, kind, id) for id, e in entries.items() for name in (e.name, id)]
        links: dict[str, dict[str, str]] = {}
        for name, kind, id in named:
            links.setdefault(slug(name), {}).setdefault(kind, address(f"{kind}/{id}"))
        return links
