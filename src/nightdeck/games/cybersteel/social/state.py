"""This topic's part of the state."""

from nightdeck.engine.state import Record


class Social(Record):
    pass
