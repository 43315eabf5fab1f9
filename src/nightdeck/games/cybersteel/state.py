"""An operation, and the scene of it that is being played."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, field

from nightdeck.engine.catalog import Entry
from nightdeck.engine.state import FIXED, Count, Endings, Id, Line, Name, Record, State, Text
from nightdeck.games.cybersteel.board.state import Board
from nightdeck.games.cybersteel.book import Own
from nightdeck.games.cybersteel.campaign.state import Boxes, Campaign
from nightdeck.games.cybersteel.catalog import (
    ITEMS,
    RULINGS,
    SKILLS,
    TALENTS,
    WEAPONS,
    SkillId,
    Talent,
    Weapon,
)
from nightdeck.games.cybersteel.combatants import Combatant, Side
from nightdeck.games.cybersteel.effects import Amount
from nightdeck.games.cybersteel.ghosting.state import Ghosting
from nightdeck.games.cybersteel.mythos.state import Mythos
from nightdeck.games.cybersteel.social.state import Social
from nightdeck.games.cybersteel.stat_blocks import Percent
from nightdeck.games.cybersteel.steeljacking.state import Steeljacking

MOST_COMBATANTS = 200

Gain = Literal["time", "evidence", "access", "position", "resource", "exposure"]
Adjustment = Annotated[int, Meta(ge=-100, le=100)]


class Mark(Record):
    gain: Annotated[Gain, Meta(title="What the target gained")]
    what: Annotated[Line, Meta(title="What happened")] = ""


class Tracker(Record):
    """How much the target has worked out."""

    id: Id
    name: Name
    boxes: Boxes = 6
    response: Annotated[Line, Meta(title="What happens when it fills")] = ""
    marks: list[Mark] = []

    @property
    def full(self) -> bool:
        return len(self.marks) >= self.boxes


class Goal(Endings):
    summary: Line = ""
    defeat_opposition: bool = False
    objectives: dict[str, bool] = {}
    """Whether each is met. The GM can tick any, and a procedure ticks those that it resolves."""
    rounds: Annotated[Count, Meta(title="Rounds allowed (0 for no limit)")] = 0
    survive: Annotated[bool, Meta(title="Lasting out those rounds wins it")] = False

    @property
    def can_be_won(self) -> bool:
        return bool(self.objectives or self.defeat_opposition or (self.survive and self.rounds))


class Prepared(Record, kw_only=True):
    """A scene of the operation, as it will be when it opens."""

    id: str
    name: str
    briefing: str = ""
    notes: str = ""
    goal: Goal = field(default_factory=Goal)
    board: Board = field(default_factory=Board)
    cast: dict[str, Combatant] = {}
    surprised: Side | None = None
    result: str = ""
    """Empty until it opens, and "played" if it has been neither won nor lost."""


class Operation(Record):
    scenes: Annotated[dict[str, Prepared], FIXED] = {}
    """With none, the scene stands alone, and its result is the outcome."""
    current: Id = ""
    ended: Annotated[int, FIXED] = 0
    """How many operations this crew has finished."""
    recoveries_spent: Annotated[int, FIXED] = 0
    """In those that ended at this table, before full recovery gave them back."""
    routed: Annotated[bool, FIXED] = False
    """The latest scene to be decided ended with the whole crew down."""
    fought: Annotated[bool, FIXED] = False
    """There has been a fight since the last full recovery."""

    def is_at(self, scene: str) -> bool:
        """Whether what belongs to that scene, or with none to all, is here now."""
        return scene in ("", self.current) or not self.current

    def objectives_in(self, scene: str) -> list[str]:
        """Those of that scene or, with none, of all."""
        stages = [self.scenes[scene]] if scene else self.scenes.values()
        return [name for stage in stages for name in stage.goal.objectives]


class Fight(Record):
    round: int = 0
    """0 outside a fight."""
    opens: Side = "crew"
    up: Side = "crew"
    """Whose choice it is, if they have anybody left to choose."""
    next: str = ""
    """Who acts next, whichever side is up."""
    after_operator: bool = False
    """The last turn was an operator's, and no other has begun."""
    villain_acted: bool = False
    rounds_played: int = 0
    """In all of this table's fights."""


class House(Record):
    """Numbers that the book does not print. These defaults are Nightdeck's own."""

    untrained: Annotated[Percent, Meta(title="Percentage in a Skill that is not on a sheet")] = 20
    hard: Annotated[Adjustment, Meta(title="Points added to a Hard check")] = -20
    hide_skill: Annotated[SkillId, Meta(title="Skill to Hide")] = "shadowing"
    search_skill: Annotated[SkillId, Meta(title="Skill to Search or detect")] = "investigation"
    repair_skill: Annotated[SkillId, Meta(title="Skill for Field Repair")] = "fabrication"
    heat_limit: Annotated[int, Meta(ge=1, le=20, title="Heat that Overheats")] = 3
    usual_range: Annotated[int, Meta(ge=2, le=200, title="Hexes between sides, with no map")] = 8
    hazard_damage: Annotated[Amount, Meta(title="Damage from a hazard on the map")] = 3
    drop: Annotated[Amount, Meta(title="Hexes fallen from a drop on the map")] = 3
    adversaries_drop: Annotated[bool, Meta(title="Adversaries make no death saves")] = True
    grab_save: Annotated[bool, Meta(title="A Maneuver buys a save against a Grab")] = True
    players_edit: Annotated[
        Literal["between-operations", "between-fights", "never"],
        Meta(title="When players may write on their own sheets"),
    ] = "between-operations"
    hijack_rank: Annotated[int, Meta(ge=0, le=5, title="Cyber Operations Rank to Hijack")] = 2
    hijack_cost: Annotated[Literal["main", "maneuver"], Meta(title="What Hijack takes")] = "main"
    hijack_turns: Annotated[int, Meta(ge=1, le=20, title="Later turns that a Hijack lasts")] = 2
    hijack_marks: Annotated[int, Meta(ge=0, le=4, title="Detection for a failed Hijack")] = 1
    tether_limit: Annotated[int, Meta(ge=1, le=9, title="Traces that find an access point")] = 3
    link_range: Annotated[int, Meta(ge=1, le=999, title="Hexes that a Remote Link reaches")] = 80
    ew_skill: Annotated[SkillId, Meta(title="Skill for ECM and ECCM")] = "electronic-surveillance"
    burn_skill: Annotated[SkillId, Meta(title="Skill to Field Treat a Burn")] = "medicine"
    reposition: Annotated[Amount, Meta(title="Hexes of an interlock's free reposition")] = 2


class Scene(State, kw_only=True):
    briefing: Text = ""
    notes: Annotated[Text, Meta(title="The GM's notes")] = ""
    goal: Goal = field(default_factory=Goal)
    result: Id = ""
    """How this scene went. The outcome is that of the whole operation."""
    house: House = field(default_factory=House)
    operation: Operation = field(default_factory=Operation)
    trackers: Annotated[dict[str, Tracker], Meta(title="Scene Trackers")] = {}
    characters: dict[str, Combatant] = {}
    board: Annotated[Board, Meta(title="The map")] = field(default_factory=Board)
    surprised: Annotated[Side, Meta(title="The side that is unready")] | None = None
    fight: Annotated[Fight, FIXED] = field(default_factory=Fight)

    campaign: Campaign = field(default_factory=Campaign)
    social: Annotated[Social, Meta(title="The Social Track")] = field(default_factory=Social)
    ghosting: Ghosting = field(default_factory=Ghosting)
    steeljacking: Steeljacking = field(default_factory=Steeljacking)
    mythos: Mythos = field(default_factory=Mythos)
    own: Annotated[Own, Meta(title="Your own entries")] = field(default_factory=Own)

    def switched(self, ruling: str) -> bool:
        """Whether this table plays by a ruling's other reading."""
        entry = RULINGS[ruling]
        return ruling in self.rulings and self.rulings[ruling] != entry.default

    @property
    def round(self) -> int:
        return self.fight.round

    @property
    def skills(self) -> Mapping[str, Entry]:
        return SKILLS | self.own.skill if self.own.skill else SKILLS

    @property
    def items(self) -> Mapping[str, Entry]:
        return ITEMS | self.own.item if self.own.item else ITEMS

    def talent(self, id: str) -> Talent:
        """A weapon is one too."""
        return TALENTS.get(id) or self.own.talent.get(id) or self.weapon(id)

    def weapon(self, id: str) -> Weapon:
        return WEAPONS.get(id) or self.own.weapon[id]

    def mounts(self, combatant: Combatant) -> dict[str, Talent]:
        """Its weapons and, on a machine, the Talents that deal damage."""
        talents = combatant.talents if combatant.is_machine else []
        built_in = {id: talent for id in talents if (talent := self.talent(id)).tier_1.damage}
        return {**{id: self.weapon(id) for id in combatant.weapons}, **built_in}

    def carries(self, combatant: Combatant, item: str) -> str:
        """The id under which they have the book's item, or one of the GM's that is like it."""
        like = [item, *(id for id, entry in self.own.item.items() if entry.like == item)]
        return next((id for id in like if combatant.gear.get(id)), "")

    def operators(self) -> list[Combatant]:
        return [c for c in self.characters.values() if c.seat == c.id]

    def present(self, to: Combatant | None = None) -> list[Combatant]:
        """Everyone in the scene whom the players know of, and `to` even if they do not."""
        return [c for c in self.characters.values() if not c.left and (not c.secret or c is to)]

    def allies(self, combatant: Combatant) -> list[Combatant]:
        """Those on the same side, the fallen and the combatant included."""
        return [c for c in self.present(combatant) if c.side == combatant.side]

    def foes(self, combatant: Combatant) -> list[Combatant]:
        """Those who can still act."""
        side, everyone = combatant.side, self.characters.values()
        return [c for c in everyone if c.side != side and not (c.secret or c.left or c.down)]

    def riders(self, vehicle: Combatant) -> list[Combatant]:
        return [c for c in self.characters.values() if c.aboard == vehicle.id]

    def is_surprised(self, combatant: Combatant) -> bool:
        return self.surprised == combatant.side and self.round == 1

    def pool_of(self, combatant: Combatant) -> Combatant:
        """Whose turn it acts on."""
        return self.characters.get(combatant.controller, combatant)

    def sharing_turn(self, combatant: Combatant) -> list[Combatant]:
        """The combatant and its Controlled Machines."""
        id = combatant.id
        return [combatant, *[c for c in self.characters.values() if c.controller == id]]
