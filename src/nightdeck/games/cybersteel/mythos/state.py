"""This topic's part of the state."""

from typing import Annotated, Literal

from msgspec import Meta

from nightdeck.engine.state import Record


class Attunement(Record):
    """This part of a stat block."""

    tolerance: Annotated[int, Meta(ge=0, le=10, title="Mythos Tolerance")] = 0


class Channeling(Record):
    """This part of a Talent."""

    method: Literal["mantike", "logos"] = "mantike"


class Mythos(Record):
    pass
