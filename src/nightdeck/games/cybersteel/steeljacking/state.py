"""This topic's part of the state."""

from typing import Literal

from nightdeck.engine.state import Record


class Jack(Record):
    """This part of a stat block."""

    series: Literal["none", "series-i", "series-iii"] = "none"


class Steeljacking(Record):
    pass
