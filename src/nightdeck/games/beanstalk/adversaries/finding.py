"""Searching the ready adversaries, and the GM's own."""

from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from nightdeck.games.beanstalk.adversaries.catalog import READY, Adversary
from nightdeck.games.beanstalk.adversaries.keys import spelled_out
from nightdeck.games.beanstalk.state import Character, Scene
from nightdeck.pages.reference.search import LONGEST_QUERY, Words, search

KEPT = "kept"
"""The circle of the GM's own."""


class Listing(Struct):
    id: str
    tier: str
    circle: str
    words: Words


def found(scene: Scene, query: str, tier: str, circle: str) -> list[Listing]:
    """The best matches first, and of equal ones the GM's own."""
    listings = [*map(_of_kept, scene.kept.values()), *_ready()]
    if tier:
        listings = [listing for listing in listings if listing.tier == tier]
    if circle:
        listings = [listing for listing in listings if listing.circle == circle]
    return search(listings, query[:LONGEST_QUERY])


@cache
def _ready() -> list[Listing]:
    return [_of_ready(id, READY[id]) for id in sorted(READY, key=lambda id: READY[id].name)]


def _of_ready(id: str, entry: Adversary) -> Listing:
    keys = spelled_out(entry.sheet.keys)
    basis = "built" if "power" in keys else "estimated"
    held = (keys.get(key, ()) for key in ("skills", "talents", "gear", "weapons"))
    names = (each["name"] if isinstance(each, dict) else each for things in held for each in things)
    return _listing(id, entry.name, entry.tier, entry.circle, [entry.summary, basis, *names])


def _of_kept(c: Character) -> Listing:
    basis = c.power.basis if c.power else "estimated"
    rest = c.concept, basis, *c.skills, *c.talents, *c.items, *c.decks, *c.weapons
    return _listing(c.id, c.name, c.kind, KEPT, rest)


def _listing(id: str, name: str, tier: str, circle: str, rest: Iterable[str]) -> Listing:
    return Listing(id, tier, circle, Words.of(name, (), [tier, circle, *rest]))
