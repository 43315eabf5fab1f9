"""What a table keeps of each character, and of the devices that they carry."""

from typing import Annotated, Literal

from msgspec import Meta

from nightdeck.engine.schema import one_of
from nightdeck.engine.state import FIXED, GM, Count, Id, Line, Name, Record, Text
from nightdeck.games.aetherfall import catalog
from nightdeck.games.aetherfall.catalog import (
    AnalogId,
    BookSkillId,
    DispositionId,
    Fault,
    Points,
    Rating,
    Reliability,
    SkillId,
    Speed,
    SpellId,
    StatId,
    VehicleId,
    WeaponId,
)

MOST_OF_A_KIND = 40

Stat = Annotated[int, Meta(ge=-10, le=10)]
Level = Annotated[int, Meta(ge=0, le=20)]
Station = Annotated[int, Meta(ge=-10, le=10)]
"""These three leave room beyond the book's ranges, for what the GM allows."""
Harm = Literal["wounds", "exhaustion"]
Minutes = Annotated[int, Meta(ge=0, le=24 * 60)]
Reckoned = Annotated[int, FIXED]
"""A number that only the rules move."""
CountsLeft = Annotated[int, Meta(ge=1, le=100_000)]


class Design(Record, kw_only=True):
    """A device as it is built: the book's five steps, how it is used, and the balance test."""

    name: Name
    function: Annotated[Line, Meta(title="1. The one thing that it does")] = ""
    mimics: Annotated[Line, Meta(title="2. The spell that it mimics")] = ""
    analog: Annotated[AnalogId, Meta(title="3. Its tier, for a Galvanic rating of 0 to 3")] = "weak"
    rating: Annotated[Rating | None, Meta(title="Or a rating of your own")] = None
    reliability: Annotated[
        Reliability, Meta(title="4. Reliability: 50 fragile, 65 field-ready, 80 robust")
    ] = 65
    drawback: Annotated[Line, Meta(title="5. Its drawback")] = ""
    setup: Annotated[Minutes, Meta(title="Minutes to set up")] = 0
    charges: Annotated[Count | None, Meta(title="Charges, if it runs out")] = None
    sustained: Annotated[bool, Meta(title="It keeps running, and pulses")] = False
    minutes: Annotated[Minutes, Meta(title="Minutes that it runs, or 0 for no limit")] = 0
    combat_pulse: Annotated[Speed | None, Meta(title="Counts between pulses in a fight")] = None
    contains: Annotated[bool, Meta(title="It is a containment field")] = False
    rarity: catalog.RarityId = "common"
    faction: Annotated[Line, Meta(title="The faction that made it")] = ""
    replaces_ability: Annotated[bool, Meta(title="Would it make an ability pointless?")] = False
    too_cheap: Annotated[bool, Meta(title="Would it cost too little to use?")] = False
    too_clean: Annotated[bool, Meta(title="Would it leave no new problem behind?")] = False

    @property
    def galvanic(self) -> int:
        return catalog.ANALOGS[self.analog].rating if self.rating is None else self.rating


class Built(Design, kw_only=True):
    """One device of a design, wherever it is."""

    fault: Fault | None = None
    fails_after: Annotated[Minutes, Meta(title="Your secret timer: minutes until it fails")] = 0


class Device(Built, kw_only=True):
    set_up_in: Id = ""
    """The zone where it stands, or nothing while it is carried."""
    ran: Annotated[int | None, FIXED] = None
    """Counts since it was switched on, while it is on."""
    pulsed_at: Reckoned = 0
    """What `ran` was at its last pulse."""

    def put_away(self) -> None:
        self.ran, self.set_up_in = None, ""


class Sheet(Record, kw_only=True):
    """A character, wherever they are."""

    name: Name
    concept: Line = ""
    stats: dict[StatId, Stat] = {}
    skills: dict[SkillId, Level] = {}
    skill_stats: Annotated[dict[SkillId, StatId], Meta(title="Skills on another stat")] = {}
    targets: Annotated[dict[SkillId, Points], Meta(title="Targets typed in")] = {}
    tier_size: Annotated[Speed | None, Meta(title="Size of a tier, if typed in")] = None
    overrides: Annotated[dict[Harm, Speed], Meta(title="Size of one kind's tiers")] = {}
    wounds: Count = 0
    exhaustion: Count = 0
    weapons: Annotated[list[WeaponId], Meta(max_length=MOST_OF_A_KIND)] = []
    spells: Annotated[list[SpellId], Meta(max_length=MOST_OF_A_KIND)] = []
    path: Annotated[Literal["scholarly", "wild"], Meta(title="Caster's path")] = "scholarly"
    vehicle: VehicleId = "on-foot"
    disposition: DispositionId = "neutral"
    secret: Annotated[bool, Meta(title="Secret from the players")] = False
    called: Annotated[str, Meta(max_length=60), FIXED] = ""
    """What a secret NPC is to be called when it is revealed, while it has a working name."""
    notes: Annotated[Text, Meta(title="Your notes")] = ""
    faults: dict[WeaponId, Fault] = {}
    wild_effects: dict[Annotated[str, one_of("wild effect", catalog.WILD_EFFECTS)], Count] = {}
    swayed: Annotated[dict[BookSkillId, Name], Meta(title="Swayed for now, and by whom")] = {}
    effects: Annotated[dict[Name, CountsLeft | None], Meta(max_length=MOST_OF_A_KIND), FIXED] = {}
    """What the GM has put on them, each with the counts that it has left if it ever ends."""


class Character(Sheet, kw_only=True):
    id: Id
    player: Annotated[bool, FIXED]
    zone: Id
    station: Station = 0
    renamed_in_secret: Annotated[bool, FIXED] = False
    """An id is made from a name, and shows in a phone's address bar. So this one has to change."""
    last_hurt_by: Id = ""
    devices: dict[str, Device] = {}

    @property
    def seat(self) -> str:
        return self.id if self.player else GM

    def refresh(self) -> None:
        """Take off all that play has left on them, but for wild effects and spent charges."""
        self.wounds = self.exhaustion = 0
        self.last_hurt_by, self.faults, self.swayed, self.effects = "", {}, {}, {}
        for device in self.devices.values():
            device.put_away()
            device.fault = None
