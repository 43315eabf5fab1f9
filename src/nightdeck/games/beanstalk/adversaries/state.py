"""An adversary's power, and an encounter's budget."""

from nightdeck.engine.state import Record


class Power(Record):
    pass


class Budget(Record):
    pass
