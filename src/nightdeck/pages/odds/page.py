"""The odds page as an address asks for it, with a link that opens it again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from nightdeck.engine.game import Book
from nightdeck.engine.plain_checks import kinds_of
from nightdeck.pages.odds import loose_check
from nightdeck.pages.odds.comparison import MEASURES, MOST_COMPARED, compare
from nightdeck.pages.render import render


@dataclass(frozen=True)
class OddsPage:
    books: Sequence[Book]
    query: Mapping[str, str]
    shared_address: str
    """It holds the key that opens this page to anybody."""

    def comparison(self, typed: Sequence[tuple[str, str]]) -> str:
        """`typed` holds each text with its kind of dice."""
        pools = {id: pool for book in self.books for id, pool in book.pools.items()}
        given = [(text, kind or "default") for text, kind in typed if text.strip()][:MOST_COMPARED]
        measure = self.query["show"] if self.query.get("show") in MEASURES else "chance"
        estimate = "estimate" in self.query
        # One empty row invites the next.
        rows = [*given, ("", given[-1][1] if given else "default")][:MOST_COMPARED]
        asked = [pair for text, kind in given for pair in (("e", text), ("k", kind))]
        asked += [("show", measure), *([("estimate", "1")] if estimate else [])]
        return self._render(
            "odds.html",
            asked,
            chosen=None,
            comparison=compare(rows, pools, measure, estimate=estimate),
            pools=pools,
            measures=MEASURES,
            measure=measure,
            estimate=estimate,
        )

    def check(self, book: Book) -> str:
        form = loose_check.fill_in(book, self.query)
        return self._render(
            "loose_check.html",
            list(form.query.items()),
            chosen=book.id,
            form=form,
            kinds=kinds_of(book),
            prefixes={"argument": loose_check.ARGUMENT, "ruling": loose_check.RULING},
            most_characters=loose_check.MOST_CHARACTERS,
            # A browser sent to the address it is at only scrolls, so each roll needs another.
            next_roll="2" if self.query.get("roll") == "1" else "1",
        )

    def _render(self, template: str, asked: Sequence[tuple[str, str]], **values: object) -> str:
        key = self.query.get("key", "")

        def link(**fields: str) -> str:
            return "/odds?" + urlencode(fields | ({"key": key} if key else {}))

        share = f"{self.shared_address}&{urlencode(asked)}"
        return render(template, books=self.books, key=key, link=link, share=share, **values)
