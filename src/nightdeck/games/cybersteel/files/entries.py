"""The keys in which a scenario file writes a combatant, a Scene Tracker and a scene."""

from typing import Annotated, Literal

from msgspec import Meta, field

from nightdeck.engine.state import Count, Line, Name, Record, Text
from nightdeck.games.cybersteel.board.hexes import HexName
from nightdeck.games.cybersteel.board.painting import Several
from nightdeck.games.cybersteel.campaign.state import Boxes
from nightdeck.games.cybersteel.catalog import ComponentId, Span
from nightdeck.games.cybersteel.combat.conditions import MOST_EFFECTS
from nightdeck.games.cybersteel.combatants import Derived, Marks, Side, Suffered, check_overrides
from nightdeck.games.cybersteel.effects import Amount, Effect
from nightdeck.games.cybersteel.stat_blocks import Stats
from nightdeck.games.cybersteel.state import Mark

Few = Meta(max_length=100)


class WrittenDown(Stats, kw_only=True):
    """A stat block, with all that outlasts a fight."""

    concept: Line = ""
    notes: Text = ""
    harm: Count = 0
    recoveries_spent: Amount = 0
    victories: Amount = 0
    overrides: dict[Derived, Count] = {}
    model: Line = ""
    injuries: Annotated[list[Suffered], Few] = []
    components: dict[ComponentId, Literal["impaired", "disabled"]] = {}
    mounts_hit: Annotated[list[Name], Few] = []
    effects: Annotated[list[Effect], Meta(max_length=MOST_EFFECTS)] = []
    used: dict[Name, Span] = {}
    stability_marks: Marks = 0
    death_marks: Marks = 0

    def __post_init__(self) -> None:
        check_overrides(self.overrides)


class CombatantEntry(WrittenDown, kw_only=True):
    name: Name
    controller: Name | None = None


class AdversaryEntry(CombatantEntry, kw_only=True):
    at: Annotated[str, Meta(max_length=500)] = ""
    """A hex for each of them."""
    number: Annotated[int, Meta(ge=1, le=100)] | None = None
    secret: bool = False
    called: Name | None = None
    """What the players will know a secret one as, if not by its name."""
    ally: bool = False


class GoalEntry(Record):
    summary: Line = ""
    defeat_opposition: bool = False
    objectives: Annotated[list[Name], Few] = []
    rounds: Count = 0
    survive: bool = False
    won: Line = ""
    lost: Line = ""


class MapEntry(Record):
    rows: Annotated[str, Meta(max_length=20_000)]
    entry: Annotated[list[HexName], Few] = []
    stormy: bool = False
    outlines: Annotated[dict[str, Several], Few] = {}
    """The hexes of a Nexus zone, by its name, or of a sensor, as "its HIN: its name"."""


class TrackerEntry(Record):
    name: Name = "Scene Tracker"
    boxes: Boxes = 6
    response: Line = ""
    marks: Annotated[list[Mark], Meta(max_length=8)] | None = None
    """In place of those that lasting effects would open it with."""


class SceneEntry(Record, kw_only=True):
    name: Name
    briefing: Text = ""
    notes: Text = ""
    goal: GoalEntry = field(default_factory=GoalEntry)
    map: MapEntry | None = None
    surprised: Side | None = None
    opposition: Annotated[list[AdversaryEntry], Few] = []
