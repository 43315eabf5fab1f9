"""How a character was made, and the XP that the party has earned."""

from nightdeck.engine.state import Record


class Build(Record):
    pass


class Journal(Record):
    pass
