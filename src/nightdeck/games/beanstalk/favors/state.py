"""The favors that a character owes and is owed."""

from nightdeck.engine.state import Record


class Ledger(Record):
    pass
