"""Vehicles, and who is aboard."""

from nightdeck.engine.state import Record


class Traffic(Record):
    pass
