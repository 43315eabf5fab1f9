"""The Marks that an NPC can have, and the circumstances of an exchange."""

from typing import Annotated

from nightdeck.engine.catalog import Catalog, Entry
from nightdeck.engine.schema import one_of
from nightdeck.games.cybersteel.tables import table


class Mark(Entry):
    job_locked: bool


class Circumstance(Entry):
    points: int


_MARKS = table("marks", Mark)
MARKS = dict(enumerate(_MARKS.values(), 1))
CIRCUMSTANCES = table("circumstances", Circumstance)
CircumstanceId = Annotated[str, one_of("circumstance", CIRCUMSTANCES)]

KINDS: Catalog = {"npc-mark": _MARKS, "circumstance": CIRCUMSTANCES}
