"""A character: their numbers, what they carry, and what has befallen them."""

from operator import attrgetter
from typing import Annotated, Literal

from msgspec import Meta, field

from nightdeck.engine.events import EVERYONE, GM_ONLY, Audience
from nightdeck.engine.state import FIXED, GM, MOST_COUNT, Count, Id, Line, Name, Record, Text
from nightdeck.games.beanstalk.adversaries.state import Power
from nightdeck.games.beanstalk.catalog import (
    INJURIES,
    TALENTS,
    Characteristic,
    CheckTag,
    Credits,
    Derived,
    InjuryId,
    Limb,
    Rating,
    SkillId,
    Span,
    Talent,
    TalentId,
)
from nightdeck.games.beanstalk.effects import Effect, Status, Timer
from nightdeck.games.beanstalk.favors.state import Ledger
from nightdeck.games.beanstalk.forge.state import Build
from nightdeck.games.beanstalk.gear.state import Armor, Deck, Item, Kit, Weapon
from nightdeck.games.beanstalk.network.state import Rig

FARTHEST_ZONE = 99

USUAL_GROUP = 3
"""The size of a minion group, unless one is given."""

WEEK = 7
"""In nights."""

Side = Literal["party", "opposition"]
Kind = Literal["player", "nemesis", "rival", "minions"]
Facet = Literal["strength", "flaw", "desire", "fear"]
Terms = Literal["compromise", "capitulation"]
Order = Literal["until-seen", "use", "ask", "never"]
Stance = Literal["firm", Terms]
Score = Annotated[int, Meta(ge=1, le=10)]
Members = Annotated[int, Meta(ge=0, le=20)]
Innate = dict[Derived, Annotated[int, Meta(ge=-MOST_COUNT, le=MOST_COUNT)]]


class Characteristics(Record):
    brawn: Score = 2
    agility: Score = 2
    intellect: Score = 2
    cunning: Score = 2
    willpower: Score = 2
    presence: Score = 2


class Motivations(Record):
    strength: Line = ""
    flaw: Line = ""
    desire: Line = ""
    fear: Line = ""


class Reminder(Record):
    """Something on one sheet that the rules do not apply, such as an ability from another book."""

    name: Name
    text: Text = ""
    on: Annotated[list[CheckTag], Meta(title="The checks that it is shown beside")] = []


class Suffered(Record):
    """An untreated Critical Injury."""

    injury: InjuryId
    lowers: Characteristic | None = None
    fatal_in: Timer | None = None
    retry_in: Annotated[Count, Meta(title="Nights until it can be treated again")] = 0
    limb: Annotated[Limb | None, Meta(title="The limb that is Crippled")] = None

    @property
    def lasting(self) -> list[Effect]:
        entry = INJURIES[self.injury]
        return [entry.limbs[self.limb]] if self.limb and entry.limbs else entry.lasting


_injury = attrgetter("injury")
_FROM_INJURIES = {effect.status for injury in INJURIES.values() for effect in injury.lasting}


class Turn(Record):
    """What is left of a turn that is under way."""

    action_used: bool = False
    maneuvers_taken: Count = 0
    free_maneuvers: Count = 1
    free_commands: Count = 0
    limited: bool = False
    """It allows an action or a maneuver, not both."""
    attacked: bool = False
    gear_handled: bool = False
    """A maneuver has gone on readying or stowing something."""
    moves_left: Count | None = None
    """How many more maneuvers may go on moving, if that is limited."""
    upkeep_due: bool = False
    """Crypsis has been used, and has not had its maneuver."""


class Character(Record, kw_only=True):
    id: Id
    name: Name
    concept: Line = ""
    kind: Annotated[Kind, FIXED]
    side: Annotated[Side, FIXED]
    secret: Annotated[bool, Meta(title="Unknown to the players")] = False
    unseen: Annotated[bool, FIXED] = False
    """They are in plain sight, and in the middle of something that the players cannot see."""
    owner: Annotated[str, FIXED] = ""
    """For a companion, the player's character on whose turn it acts, and whose seat plays it."""

    characteristics: Characteristics
    skills: dict[SkillId, Rating] = {}
    """For minions, any rank lists the skill, and the size of the group sets the real one."""
    talents: dict[TalentId, Rating] = {}
    chosen: Annotated[dict[TalentId, list[Line]], Meta(title="Chosen with talents")] = {}
    own_talents: Annotated[dict[str, Talent], FIXED] = {}
    """A copy of the entry for each of their talents that is the GM's own."""
    orders: Annotated[dict[TalentId, Order], Meta(title="Standing orders for talents")] = {}
    seen_using: Annotated[list[TalentId], Meta(title="Talents that the players have seen")] = []
    reminders: list[Reminder] = []
    build: Build | None = None
    """How the forge made them. With none, their numbers were typed in."""
    power: Power | None = None
    favors: Ledger = field(default_factory=Ledger)
    wound_threshold: Annotated[Count, Meta(title="Wound threshold before talents")]
    strain_threshold: Annotated[Count, Meta(title="Strain threshold before talents")] = 0
    innate: Annotated[Innate, Meta(title="Innate, beyond gear and talents")] = {}
    overrides: dict[Derived, Count] = {}
    silhouette: Rating = 1
    members: Members = 1
    bioroid: Annotated[bool, Meta(title="Bioroid: mended with Mechanics")] = False

    motivations: Motivations = field(default_factory=Motivations)
    learned: Annotated[list[Facet], Meta(title="Facets that the other side knows")] = []
    misread: Annotated[dict[Facet, Line], Meta(title="Facets that it has wrong")] = {}
    stance: Annotated[Stance, FIXED] = "firm"
    """Where strain has brought them in the present talk, or had in the last."""

    weapons: dict[str, Weapon] = {}
    armor: Armor = field(default_factory=Armor)
    rig: Rig | None = None
    decks: dict[str, Deck] = {}
    items: dict[str, Item] = {}
    kit: Kit = field(default_factory=Kit)
    credits: Credits = 0
    notes: Text = ""

    wounds: Count = 0
    strain: Count = 0
    injuries: list[Suffered] = []
    doses: Annotated[Count, Meta(title="Painkillers taken since resting")] = 0
    out_from_wounds: Annotated[bool, FIXED] = False
    out_from_strain: Annotated[bool, FIXED] = False
    falls: Annotated[list[str], FIXED] = []
    """What put them down, for each time in this encounter."""
    effects: list[Effect] = []
    used: dict[str, Span] = {}
    """Limited abilities that are used up, each with what must end before it comes back."""

    zone: Annotated[int, Meta(ge=-FARTHEST_ZONE, le=FARTHEST_ZONE)] | None = 0
    """Nowhere, for someone who takes part only over the Network."""
    stride: Annotated[tuple[str, bool, int] | None, FIXED] = None
    """A move that takes more maneuvers: relative to whom, whether closer, and how many so far."""
    ready: Annotated[bool, Meta(title="Sees the fight coming, and rolls Cool")] = False
    mounted: bool = False
    aimed: Annotated[int, Meta(ge=0, le=2)] = 0
    called_shot: bool = False
    turn: Turn | None = None
    last_acted: Annotated[int, Meta(ge=0, title="Round of their latest turn")] = 0
    left: Annotated[bool, Meta(title="Has left the scene")] = False

    def __post_init__(self) -> None:
        if self.secret and self.seat != GM:
            raise ValueError("a player's character cannot be secret")

    @property
    def seat(self) -> str:
        return self.id if self.kind == "player" else self.owner or GM

    @property
    def witnesses(self) -> Audience:
        """Who may know what this character does."""
        return GM_ONLY if self.secret or self.unseen else EVERYONE

    @property
    def insiders(self) -> Audience:
        """Who may know this character's numbers."""
        return EVERYONE if self.side == "party" and not self.secret else GM_ONLY

    # These are asked thousands of times in a simulated scene, where a generator costs more than
    # the few things that it would look through.

    @property
    def dead(self) -> bool:
        return bool(self.injuries) and "dead" in map(_injury, self.injuries)

    @property
    def alive(self) -> bool:
        """For minions, at least one of them is."""
        return bool(self.members) and not self.dead

    @property
    def down(self) -> bool:
        if self.out_from_wounds or self.out_from_strain or not self.members:
            return True
        for effect in self.effects:
            if effect.status == "unconscious":
                return True
        return self.dead if self.injuries else False

    @property
    def able(self) -> bool:
        return not (self.left or self.down)

    @property
    def draft(self) -> bool:
        """They are still in the forge, and so have not entered the scene."""
        return self.build is not None and self.build.draft

    @property
    def machine(self) -> bool:
        """A bioroid, or an adversary that is Mechanical."""
        return self.bioroid or bool(self.rank("mechanical"))

    @property
    def takes_strain(self) -> bool:
        return self.kind in ("player", "nemesis")

    @property
    def deep(self) -> bool:
        return self.rig is not None and self.rig.deep and self.rig.on_bmi

    def held_talents(self) -> list[tuple[str, Talent, int]]:
        """Each one's id, entry and ranks."""
        own = self.own_talents
        return [(id, own.get(id) or TALENTS[id], n) for id, n in self.talents.items() if n]

    def talent(self, rule: str) -> Talent:
        """The book's entry, or the GM's own that they hold in its place."""
        own = self.own_talents.values()
        return next((talent for talent in own if talent.like == rule), TALENTS[rule])

    def rank(self, rule: str) -> int:
        """In one of the book's talents, counting the GM's own that are like it."""
        ranks = self.talents.get(rule, 0)
        for id, talent in self.own_talents.items() if self.own_talents else ():
            ranks += self.talents.get(id, 0) * (talent.like == rule)
        return ranks

    def carried(self, kind: str) -> Item | None:
        """An item of this kind that they have to hand and can use."""
        for item in self.items.values():
            if item.kind == kind and item.usable:
                return item
        return None

    def under(self, rule: str) -> Effect | None:
        for effect in self.effects:
            if effect.rule == rule:
                return effect
        return None

    def felt_injuries(self) -> list[Suffered]:
        ignored = [effect.ignores for effect in self.effects] if self.injuries else []
        return [suffered for suffered in self.injuries if suffered.injury not in ignored]

    def all_effects(self) -> list[tuple[str, Effect]]:
        """Passing effects, and those of Critical Injuries, each with its source."""
        effects = [(effect.source, effect) for effect in self.effects]
        for suffered in self.felt_injuries():
            effects += [(INJURIES[suffered.injury].name, effect) for effect in suffered.lasting]
        return effects

    @property
    def statuses(self) -> list[Status]:
        if not self.injuries:
            return [effect.status for effect in self.effects if effect.status]
        return [effect.status for _, effect in self.all_effects() if effect.status]

    def has(self, status: Status) -> bool:
        for effect in self.effects:
            if effect.status == status:
                return True
        return bool(self.injuries) and status in _FROM_INJURIES and status in self.statuses

    def lose(self, status: Status) -> None:
        self.effects = [effect for effect in self.effects if effect.status != status]

    def shed(self, *rules: str) -> None:
        self.effects = [effect for effect in self.effects if effect.rule not in rules]

    def regain(self, *spans: Span) -> None:
        """Limited abilities come back, now that these have ended."""
        self.used = {id: until for id, until in self.used.items() if until not in spans}

    def lose_aim(self) -> None:
        self.aimed, self.called_shot = 0, False


def other(side: Side) -> Side:
    return "party" if side == "opposition" else "opposition"
