"""Nexus zones, and what the Mythos has done to each of its subjects."""

from typing import Annotated, Literal

from msgspec import Meta, field

from nightdeck.engine.state import FIXED, Id, Line, Name, Record, Text
from nightdeck.games.cybersteel.effects import Amount, ConditionId
from nightdeck.games.cybersteel.mythos.catalog import Boon, BurnId, GearId, Intensity, SchoolId

EXPOSURE_BOXES, SURGING = 3, 3
MOST_ZONES, MOST_GEAR = 20, 10
Treatment = Literal["untreated", "stabilized", "field-treated"]
Few = Annotated[int, Meta(ge=0, le=12)]


class Attunement(Record):
    """This part of a stat block."""

    tolerance: Annotated[int, Meta(ge=0, le=10, title="Mythos Tolerance")] = 0
    tier: Annotated[int, Meta(ge=0, le=3, title="Exposure Tier (0 for none)")] = 0
    gear: Annotated[
        list[GearId], Meta(title="Protective gear and Focuses", max_length=MOST_GEAR)
    ] = []


class Channeling(Record):
    """This part of a Talent."""

    method: Literal["mantike", "logos"] = "mantike"
    school: SchoolId | None = None
    vocal: bool = False
    gesture: bool = False
    posture: bool = False
    focus: Annotated[GearId, Meta(title="The Focus that it needs")] | None = None
    sensing: Annotated[bool, Meta(title="It senses the Mythos")] = False
    blessing: Annotated[bool, Meta(title="It is a Blessing")] = False
    contains: Annotated[bool, Meta(title="From Tier 2 it contains a Nexus")] = False
    exposure: Annotated[Few, Meta(title="Exposure that it marks on its user")] = 0
    burns: Annotated[int, Meta(ge=1, le=3, title="Burns for Overloading past Tolerance")] = 1
    overload: Boon | None = None
    nexus_1: Annotated[Boon, Meta(title="Nexus 1, in place of its School's")] | None = None
    nexus_2: Annotated[Boon, Meta(title="Nexus 2, in place of its School's")] | None = None
    nexus_3: Annotated[Boon, Meta(title="Nexus 3, in place of its School's")] | None = None


class Burn(Record):
    burn: Annotated[BurnId, FIXED]
    treatment: Annotated[Treatment, FIXED] = "untreated"


class Subject(Record):
    exposure: Annotated[int, Meta(ge=0, le=EXPOSURE_BOXES - 1, title="Exposure marks")] = 0
    overloads: Annotated[Amount, Meta(title="Overload Used")] = 0
    shielded: Annotated[Amount, Meta(title="Marks that Exposure Shield has ignored")] = 0
    contained: Annotated[Amount, Meta(title="Containment Uses spent")] = 0
    attention: Annotated[Amount, Meta(title="Faction Attention")] = 0
    burns: Annotated[list[Burn], FIXED] = []
    signs: Annotated[list[str], FIXED] = []
    jammed: Annotated[list[str], FIXED] = []
    """Gear that is out until the operation ends."""


class Stay(Record):
    rounds: int = 0
    arriving: bool = False
    """Whatever Exposure going in brings has yet to be marked."""
    overwhelmed: list[str] = []
    """Gear whose Intensity Limit has been passed."""


class Consequence(Record):
    what: Line = ""
    damage: Annotated[Amount, Meta(title="Mythos damage")] = 0
    condition: ConditionId | None = None
    exposure: Annotated[Few, Meta(title="Exposure marks")] = 0
    escalates: Annotated[bool, Meta(title="It adds an escalation mark")] = False
    burn: Annotated[bool, Meta(title="It causes a Burn")] = False


class ZonePlan(Record, kw_only=True):
    name: Name
    intensity: Intensity = 1
    signs: Annotated[Line, Meta(title="What can be seen and measured")] = ""
    safe_interval: Annotated[Few, Meta(title="Safe interval, in rounds (0 for no limit)")] = 4
    surge_every: Annotated[Few, Meta(title="Rounds between surges (0 for none)")] = 3
    surge: Consequence = field(default_factory=lambda: Consequence(exposure=1, escalates=True))
    skill: Annotated[Line, Meta(title="Containment Skill")] = "fabrication"
    difficulty: Annotated[int, Meta(ge=-100, le=100, title="Points added to that check")] = 0
    segments: Annotated[int, Meta(ge=1, le=12, title="Containment segments")] = 3
    failure: Annotated[Consequence, Meta(title="Failed containment")] = field(
        default_factory=lambda: Consequence(escalates=True)
    )
    escalates_at: Annotated[int, Meta(ge=1, le=12, title="Marks that raise Intensity")] = 3
    objective: Annotated[Line, Meta(title="The objective that containing it meets")] = ""
    exit: Annotated[Line, Meta(title="How to withdraw")] = ""
    cause: Annotated[Text, Meta(title="What is really behind it")] = ""
    secret: Annotated[bool, Meta(title="Unknown to the players")] = False
    called: Annotated[str, Meta(max_length=60), FIXED] = ""
    """While it is secret, the name that its own was numbered from."""


class Zone(ZonePlan, kw_only=True):
    id: Id
    scene: Id = ""
    done: Annotated[Few, Meta(title="Segments completed")] = 0
    escalation: Annotated[Few, Meta(title="Escalation marks")] = 0
    since_surge: Annotated[Few, Meta(title="Rounds since the last surge")] = 0
    held_off: Annotated[bool, Meta(title="The next surge is prevented")] = False
    inside: Annotated[dict[str, Stay], FIXED] = {}
    entered: Annotated[list[str], FIXED] = []
    """Those who have been in it unprotected at Intensity 3."""

    @property
    def contained(self) -> bool:
        return self.done >= self.segments

    @property
    def felt(self) -> int:
        """Its Intensity, for as long as it is not contained."""
        return 0 if self.contained else self.intensity


class Mythos(Record):
    zones: Annotated[dict[str, Zone], Meta(title="Nexus zones")] = {}
    subjects: Annotated[dict[str, Subject], Meta(title="Exposure and Overload")] = {}
    objects: Annotated[dict[str, Few], Meta(title="Exposure marks on objects")] = {}
