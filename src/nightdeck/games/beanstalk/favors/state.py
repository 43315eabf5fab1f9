"""The favors that a character owes and is owed."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from nightdeck.engine.state import FIXED, Count, Line, Name, Record

Size = Literal["small", "regular", "big"]
SIZES: tuple[Size, ...] = get_args(Size)
Way = Literal["owed", "owing"]
"""Whether the character is owed the favor, or is the one who owes it."""
Term = Literal["encounter", "session"]
Short = Annotated[str, Meta(max_length=60)]
"""A name that may be left out."""

STARTING_DEBT = "starting-debt"
UNNAMED_CREDITOR = "a faction"


class Favor(Record):
    way: Annotated[Way, Meta(title="Owed to them, or owing")]
    size: Size
    contact: Name
    """The other party: a person or a faction."""
    note: Line = ""
    until: Annotated[Term | None, FIXED] = None
    """It lapses at the end of this."""


class Ledger(Record):
    faction: Annotated[Short, Meta(title="The faction that they belong to")] = ""
    refusals: Annotated[Count, Meta(title="Times that they have let it down")] = 0
    ties: Annotated[dict[str, Short], Meta(title="Organizations chosen with talents")] = {}
    favors: dict[str, Favor] = {}
    written: Annotated[int, FIXED] = 0
    """How many lines it has ever had, so that a late tap cannot reach a newer one."""


class Custom(Record):
    """A faction's own idea of how big a favor some job is."""

    faction: Name
    job: Name
    size: Size


def set_starting_debt(ledger: Ledger, faction: str, size: Size | None) -> None:
    """A character starts with one debt at most, so this replaces the last. No size means none."""
    ledger.favors.pop(STARTING_DEBT, None)
    if size:
        owed_to = faction.strip()[:60] or UNNAMED_CREDITOR
        ledger.favors[STARTING_DEBT] = Favor("owing", size, owed_to, "The starting debt")
