"""An adversary's power, and an encounter's budget."""

from typing import Annotated, Literal

from msgspec import Meta

from nightdeck.engine.state import FIXED, Record

Tier = Literal["minions", "rival", "nemesis"]
Level = Annotated[int, Meta(ge=1, le=99)]
Condition = Literal["big_guns", "armored", "multi_hit", "alone"]
"""What raises a challenge rating."""


class Power(Record):
    """For minions, that of a group of three."""

    combat: Level = 1
    social: Level = 1
    general: Level = 1
    basis: Annotated[Literal["built", "estimated", "given"], FIXED] = "given"
    packages: Annotated[list[str], FIXED] = []


class Budget(Record):
    """A condition that is left empty is worked out from the scene."""

    challenge: Annotated[Level, Meta(title="Challenge rating, from your own table")] | None = None
    big_guns: bool | None = None
    armored: bool | None = None
    multi_hit: bool | None = None
    alone: bool | None = None
