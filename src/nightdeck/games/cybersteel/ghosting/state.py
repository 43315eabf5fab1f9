"""This topic's part of the state."""

from typing import Annotated

from msgspec import Meta

from nightdeck.engine.state import Record


class NeuralLink(Record):
    """This part of a stat block."""

    tier: Annotated[int, Meta(ge=0, le=4, title="Tier (0 for none)")] = 0


class Ghosting(Record):
    pass
