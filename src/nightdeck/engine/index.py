"""Which article of the rules reference a name or a check concerns.

It knows the book alone, so its answers are the same at every table and give nothing away.
"""

import re
from typing import Any

from nightdeck.engine.catalog import Catalog
from nightdeck.engine.checks import Check
from nightdeck.engine.topics import TOPIC, Topics
from nightdeck.names import slug

_AMOUNT = re.compile(r"-[0-9]+$")


def key_of(kind: str, id: str) -> str:
    return f"{kind}/{id}"


class Index:
    def __init__(self, catalog: Catalog, topics: Topics) -> None:
        written = topics.written()
        names = [
            (name, kind, id)
            for kind, entries in catalog.items()
            for id, entry in entries.items()
            for name in (entry.name, id)
        ]
        names += [(name, TOPIC, id) for id, topic in written.items() for name in topic.covers]
        self._keys: dict[str, dict[str, str]] = {}
        for name, kind, id in names:
            self._keys.setdefault(slug(name), {}).setdefault(kind, key_of(kind, id))
        self._first_topic = next((key_of(TOPIC, id) for id in written), "")

    def named(self, name: str, *likeliest: str) -> str:
        """The key for "Prone" or "Pierce 2", if any. The likeliest kinds settle a shared name."""
        id = slug(name)
        keys = self._keys.get(id) or self._keys.get(_AMOUNT.sub("", id), {})
        return next((keys[kind] for kind in (*likeliest, *keys) if kind in keys), "")

    def for_check(self, check: Check[Any]) -> str:
        """Checks that share a name, such as their skill's, differ in their title's first word."""
        by_title = self._keys.get(slug(check.title).partition("-")[0], {})
        keys = by_title | self._keys.get(slug(check.name), {})
        return keys.get(TOPIC) or keys.get("skill") or self._first_topic
