"""All that a table of Aetherfall keeps."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field

from nightdeck.engine.catalog import OwnEntries
from nightdeck.engine.schema import one_of
from nightdeck.engine.state import FIXED, Count, Endings, Id, Line, Name, Record, State, Text
from nightdeck.games.aetherfall import catalog
from nightdeck.games.aetherfall.catalog import RULINGS, Dice, Speed
from nightdeck.games.aetherfall.characters import Character, Minutes, Reckoned

COUNTS_A_MINUTE = 60
MOST_ACCUMULATION, MOST_BANDS = 9999, 20

Side = Literal["party", "opposition"]
Tracking = Literal["exploration", "roleplay"]
Accumulation = Annotated[int, Meta(ge=-MOST_ACCUMULATION, le=MOST_ACCUMULATION)]
Baseline = Annotated[int, Meta(ge=-99, le=99)]
BackingLevel = Annotated[int, Meta(ge=-10, le=10)]
"""The last two leave room beyond the book's ranges, for what the GM allows."""


class Zone(Record, kw_only=True):
    id: Id
    name: Name
    description: Line = ""
    location: Annotated[catalog.LocationId | None, Meta(title="The kind of place")] = None
    baseline: Baseline = 0
    accumulation: Accumulation = 0
    shown: Annotated[bool, Meta(title="Players know of it from anywhere")] = False
    next_to: Annotated[list[str], FIXED] = []
    decaying: Reckoned = 0
    """Counts toward the next point of decay."""
    entered_on: Reckoned = 0
    """The last game night on which one of the party came in."""

    @property
    def net(self) -> int:
        return self.baseline + self.accumulation


class Token(Record):
    """An action that has been declared, and resolves on the count that it is due."""

    action: str
    arguments: dict[str, Any]
    label: str
    start: int
    due: int
    waived: bool
    """The GM allowed it despite what stood in its way, which is then not tested again."""


class Boundary(Record):
    """Where on the track another zone begins."""

    band: int
    zone: Id


class Runner(Record):
    """Somebody's place in a chase or a fight."""

    id: Id
    side: Annotated[Side, FIXED]
    band: Annotated[int, Meta(ge=0, le=MOST_BANDS, title="Bands from the rear")]
    penalty: Annotated[Count, Meta(title="Counts added to the next action")] = 0
    token: Annotated[Token | None, FIXED] = None
    resolving: Annotated[str, FIXED] = ""
    """The label of their token, from when its count comes until it is done."""
    sputtering: bool = False
    out: Annotated[bool, FIXED] = False
    ahead: Annotated[list[Boundary], FIXED] = []
    """The boundaries that the quarry has met and they have yet to cross, in that order."""


class Track(Record):
    quarry: Annotated[Side | None, FIXED]
    """The side that flees. A fight has none."""
    runners: dict[str, Runner] = {}
    count: Reckoned = 0
    complicated_at: Reckoned = 0
    """The count at which the GM last had a chance to add a complication."""
    escaping: Annotated[bool, FIXED] = False

    @property
    def front(self) -> Side:
        """The side at the higher bands. Nobody of the other gets past it."""
        return self.quarry or "opposition"


class Society(Record, kw_only=True):
    name: Name = "The Society"
    patron: Line = ""
    ledger: Annotated[str, one_of("Ledger", catalog.LEDGER)] = "level"
    drift: Annotated[Count, Meta(title="Game nights without pay")] = 0
    paid: Annotated[bool, Meta(title="Paid tonight")] = False
    backing: BackingLevel = 3


class Goal(Endings, kw_only=True):
    summary: Line = ""
    beat: Annotated[list[str], FIXED] = []
    """The NPCs to catch, to get away from, or to put down or to flight."""
    reach: Id = ""
    minutes: Annotated[Minutes, Meta(title="Minutes allowed, or 0 for no limit")] = 0


class House(Record, kw_only=True):
    """Our own numbers, for what the book leaves to its other chapters or to the GM."""

    complication_every: Annotated[
        Count, Meta(title="Counts between complications; 0 for never")
    ] = 3
    casting_speed: Annotated[Speed, Meta(title="Counts to cast a spell")] = 4
    device_speed: Annotated[Speed, Meta(title="Counts to use a device")] = 3
    clearing_speed: Annotated[Speed, Meta(title="Counts to clear a jam")] = 4
    spell_die: Annotated[int, Meta(ge=2, le=20, title="A spell's stand-in die, one a tier")] = 6
    crash_damage: Annotated[Dice, Meta(title="Stand-in damage for a crash")] = "2d6"


class Own(OwnEntries):
    skill: dict[str, catalog.Skill] = {}
    spell: dict[str, catalog.Spell] = {}
    weapon: dict[str, catalog.Weapon] = {}
    vehicle: dict[str, catalog.Vehicle] = {}


class Scene(State, kw_only=True):
    briefing: Text = ""
    notes: Text = ""
    characters: dict[str, Character] = {}
    zones: dict[str, Zone] = {}
    track: Track | None = None
    society: Society = field(default_factory=Society)
    goal: Goal = field(default_factory=Goal)
    consequences: list[Line] = []
    balance_shown: Annotated[bool, Meta(title="Players see each zone's number")] = True
    tracking: Annotated[Tracking, Meta(title="Off the track")] = "exploration"
    all_dice_wait: Annotated[bool, Meta(title="Every roll waits, for real dice")] = False
    house: House = field(default_factory=House)
    own: Own = field(default_factory=Own)
    clock: Reckoned = 0
    """Counts since the scene began."""
    night: Reckoned = 1
    results: Annotated[dict[str, bool], FIXED] = {}
    """Whether the party beat each NPC that it last met on the track."""
    acquaintances: Annotated[dict[str, str], FIXED] = {}
    """The disposition of each NPC of an earlier scene, for when they are met again."""

    def reading(self, ruling: str) -> str:
        return self.rulings.get(ruling) or RULINGS[ruling].default

    def switched(self, ruling: str) -> bool:
        return self.reading(ruling) != RULINGS[ruling].default

    def party(self) -> list[Character]:
        return [character for character in self.characters.values() if character.player]

    def runner(self, id: str) -> Runner | None:
        """Their place on the track, while they are on it."""
        runner = self.track.runners.get(id) if self.track else None
        return runner if runner and not runner.out else None

    def skill(self, id: str) -> catalog.Skill:
        return self.own.skill.get(id) or catalog.SKILLS[id]

    def spell(self, id: str) -> catalog.Spell:
        return self.own.spell.get(id) or catalog.SPELLS[id]

    def weapon(self, id: str) -> catalog.Weapon:
        return self.own.weapon.get(id) or catalog.WEAPONS[id]

    def vehicle(self, id: str) -> catalog.Vehicle:
        return self.own.vehicle.get(id) or catalog.VEHICLES[id]
