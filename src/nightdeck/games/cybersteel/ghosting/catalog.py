"""The Ghosting actions, the defenders, and the chapter's smaller lists."""

from typing import Annotated, Literal

from nightdeck.engine.catalog import Catalog, Entry
from nightdeck.engine.schema import one_of
from nightdeck.games.cybersteel.tables import table

Kind = Literal["sensor", "channel", "user", "file", "lock", "system"]


class GhostingAction(Entry, kw_only=True):
    group: Literal["Observe", "Manipulate", "Dominate"]
    rank: int
    targets: list[Kind] = []
    lasts: Literal["now", "sustained", "scene", "turns"] = "now"
    successes: int = 1
    marks: int = 1
    """Detection, on a failure."""
    state: str = ""
    """What its Anchor then is."""
    virtual: str = ""
    real: str = ""
    failure: str = ""


class GhostTalent(Entry, kw_only=True):
    performs: str


class DefenderKind(Entry, kw_only=True):
    """The book gives their duties. The numbers are ours."""

    percent: int
    deploys_at: int
    damage: int


def _list(name: str) -> dict[str, Entry]:
    return table(f"ghosting/{name}", Entry)


VERBS = table("ghosting/actions", GhostingAction)
VerbId = Annotated[str, one_of("Ghosting action", VERBS)]
GHOST_TALENTS = table("ghosting/talents", GhostTalent)
GhostTalentId = Annotated[str, one_of("Ghost Talent", GHOST_TALENTS)]
DEFENDERS = table("ghosting/defenders", DefenderKind)
DefenderId = Annotated[str, one_of("defender", DEFENDERS)]
DEFENDER_ACTIONS = _list("defender-actions")
ENVIRONMENTS = _list("environments")
LOCATIONS = _list("locations")
DETECTION = _list("detection")
EXITS = _list("exits")

KINDS: Catalog = {
    "ghosting-action": VERBS,
    "ghost-talent": GHOST_TALENTS,
    "environment": ENVIRONMENTS,
    "location": LOCATIONS,
    "detection": DETECTION,
    "defender": DEFENDERS,
    "defender-action": DEFENDER_ACTIONS,
    "exit": EXITS,
}
