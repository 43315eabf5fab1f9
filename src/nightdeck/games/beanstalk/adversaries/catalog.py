"""Ready adversaries, and the packages that others are built from. Each is read when first used."""

from collections import UserDict
from functools import cache, cached_property
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from nightdeck.engine.catalog import Catalog, Entry
from nightdeck.engine.state import Record
from nightdeck.games.beanstalk.adversaries.state import Tier
from nightdeck.games.beanstalk.catalog import table

Keys = dict[str, Any]
"""An adversary, or part of one, as a scenario file has it."""
Group = Literal["array", "defense", "skills", "talent", "equipment"]
Role = Literal["muscle", "shooter", "law", "sneak", "talker", "hacker", "specialist", "boss"]
Circle = Literal["street", "corporate", "napd", "network", "machine", "transport", "society"]


class Package(Record):
    name: str
    group: Group
    power: tuple[int, int, int] = (0, 0, 0)
    """What it adds to Combat, Social and General."""
    gives: Keys = {}
    excludes: str = ""
    """Only one of the packages with the same word here can be taken."""
    roles: list[Role] = []
    """Those for which the generator may pick it."""
    plural: str = ""
    """What minions with these skills are called."""
    ours: bool = False


class Sheet(Record):
    """Set apart, since the rules reference shows an entry's other fields to the players."""

    keys: Keys


class Adversary(Entry, kw_only=True):
    tier: Tier
    circle: Annotated[Circle, Meta(title="Found among")]
    sheet: Sheet


@cache
def packages() -> dict[str, Package]:
    return table("packages", Package)


class _Ready(UserDict[str, Adversary]):
    def __init__(self) -> None:
        """Without UserDict's own, which would set `data`."""

    @cached_property
    def data(self) -> dict[str, Adversary]:  # type: ignore[override]
        return {id: _entry(**keys) for id, keys in table("adversaries", Keys).items()}


def _entry(circle: str, **keys: Any) -> Adversary:
    listed = {"name": keys["name"], "summary": keys["concept"], "tier": keys["kind"], "ours": True}
    return msgspec.convert(listed | {"circle": circle, "sheet": {"keys": keys}}, Adversary)


READY = _Ready()
KINDS: Catalog = {"adversary": READY}
