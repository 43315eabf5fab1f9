"""Anybody or anything that can fight: its numbers, and what has happened to it."""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from nightdeck.engine.events import EVERYONE, GM_ONLY, Audience
from nightdeck.engine.state import FIXED, GM, Count, Id, Line, Name, Record, Text, part_of
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.catalog import (
    ARCHETYPES,
    COMPONENTS,
    INJURIES,
    Attribute,
    ComponentId,
    Cure,
    InjuryId,
    Span,
    WeaponId,
)
from nightdeck.games.cybersteel.effects import COMMANDS, CONDITIONS, NO_RULE, Amount, Effect, Rule
from nightdeck.games.cybersteel.stat_blocks import MOST_HELD, Stats
from nightdeck.games.cybersteel.tables import copy_of
from nightdeck.games.cybersteel.turn_state import Aim, FreeMove, ThisRound, Turn

DEATH_MARKS = 3
"""Either kind of mark settles it at this many."""
HEAVIEST_ARMOR = 4

Side = Literal["crew", "opposition"]
Cover = Literal["none", "cover", "fortified"]
Derived = Literal["maximum", "armor-tier", "speed", "stability", "recoveries", "recovery-value"]
Marks = Annotated[int, Meta(ge=0, le=DEATH_MARKS)]


def check_overrides(overrides: Mapping[Derived, int]) -> None:
    if overrides.get("maximum") == 0:
        raise ValueError("a maximum is 1 or more")
    if not 1 <= overrides.get("armor-tier", 1) <= HEAVIEST_ARMOR:
        raise ValueError(f"Armor Tier is from 1 to {HEAVIEST_ARMOR}")


class Suffered(Record):
    injury: InjuryId
    cure: Annotated[Cure, Meta(title="What it takes to remove")]
    mounts: Annotated[list[Name], Meta(title="What went with a severed limb", max_length=40)] = []


class Combatant(Stats, kw_only=True):
    id: Id
    name: Name
    concept: Line = ""
    notes: Text = ""
    model: Id = ""
    """For a machine, the entry that it was built from, which a product line may list."""
    side: Annotated[Side, FIXED]
    seat: Id = GM
    controller: Id = ""
    """For a Controlled Machine, whose action pool it spends. It then has no turn of its own."""
    secret: Annotated[bool, Meta(title="Unknown to the players")] = False
    called: Annotated[str, Meta(max_length=60), FIXED] = ""
    """While it is secret, the name that its own was numbered from."""
    left: Annotated[bool, FIXED] = False

    at: Annotated[Hex | None, FIXED] = None
    aboard: Id = ""
    cover: Annotated[Cover, Meta(title="Cover, where there is no map")] = "none"
    found_by: Annotated[list[str], FIXED] = []
    """Those who have detected it since it last hid."""

    harm: Annotated[Count, Meta(title="Rūḥ or Énergeia lost")] = 0
    temporary: Annotated[Count, Meta(title="Temporary Rūḥ or Énergeia")] = 0
    recoveries_spent: Amount = 0
    victories: Amount = 0
    overrides: Annotated[dict[Derived, Count], Meta(title="Numbers set by the GM")] = {}
    effects: list[Effect] = []
    injuries: list[Suffered] = []
    components: dict[ComponentId, Literal["impaired", "disabled"]] = {}
    mounts_hit: Annotated[list[str], FIXED] = []
    """The weapons that are out of action while its Weapon component is disabled."""
    stability_marks: Marks = 0
    death_marks: Marks = 0
    out: Annotated[bool, Meta(title="Out at 0, with no death saves")] = False
    falls: Annotated[list[str], FIXED] = []
    """What put it down, each time."""
    lost_in_all: Annotated[int, FIXED] = 0
    """Every point that it has ever lost, whatever it has regained."""

    heat: Amount = 0
    ammo_spent: dict[WeaponId, Amount] = {}
    rounds_fired: Annotated[list[str], FIXED] = []
    """The kinds of special ammunition that it has fired in this fight."""
    used: dict[str, Span] = {}
    """Limited Talents that are used up, each with what must end before it comes back."""
    villain_actions_used: Amount = 0

    turn: Turn | None = None
    bonus_actions: Annotated[Amount, Meta(title="Main Actions earned by Criticals")] = 0
    free_move: Annotated[FreeMove | None, FIXED] = None
    aim: Annotated[Aim | None, FIXED] = None
    this_round: Annotated[ThisRound, FIXED] = field(default_factory=ThisRound)

    def __post_init__(self) -> None:
        if self.secret and self.seat != GM:
            raise ValueError("what a player plays cannot be secret")
        if self.overrides:
            check_overrides(self.overrides)

    @classmethod
    def of(cls, stats: Stats, **identity: Any) -> "Combatant":
        return cls(**part_of(copy_of(stats), Stats), **identity)

    @property
    def is_operator(self) -> bool:
        return self.seat == self.id

    @property
    def is_machine(self) -> bool:
        return self.body != "living"

    @property
    def witnesses(self) -> Audience:
        """Who may know what it does."""
        return GM_ONLY if self.secret else EVERYONE

    @property
    def insiders(self) -> Audience:
        """Who may know its numbers."""
        return EVERYONE if self.side == "crew" and not self.secret else GM_ONLY

    def score(self, attribute: Attribute) -> int:
        score: int = getattr(self.attributes, attribute)
        return score

    # Rūḥ and Énergeia

    @property
    def vital(self) -> str:
        return "Énergeia" if self.is_machine else "Rūḥ"

    @property
    def full(self) -> int:
        """Its maximum while nothing lowers that. Harm is counted down from here."""
        if "maximum" in self.overrides:
            return self.overrides["maximum"]
        if self.durability or not self.archetype:
            return self.durability or 1
        archetype = ARCHETYPES[self.archetype]
        return archetype.ruh + archetype.growth * (self.level - 1)

    @property
    def maximum(self) -> int:
        if not self.effects or "maximum" in self.overrides:
            return self.full
        return max(1, self.full - sum([effect.rule.frailer for effect in self.effects]))

    @property
    def current(self) -> int:
        left = max(0, self.full - self.harm)
        return min(left, self.maximum) if self.effects else left

    def set_current(self, points: int) -> None:
        self.harm = self.full - max(0, min(points, self.maximum))

    @property
    def vulnerable(self) -> bool:
        return self.harm > 0 and 2 * self.current <= self.maximum

    @property
    def critical(self) -> bool:
        return self.harm > 0 and 4 * self.current <= self.maximum

    @property
    def dead(self) -> bool:
        """Or, of a machine, destroyed."""
        return self.death_marks >= DEATH_MARKS

    @property
    def beaten(self) -> bool:
        """Nothing more is rolled for it, or put on it."""
        return self.out or self.dead

    @property
    def dying(self) -> bool:
        if self.harm < self.full or self.is_machine:
            return False
        return not (self.beaten or self.stability_marks >= DEATH_MARKS)

    @property
    def down(self) -> bool:
        if self.death_marks >= DEATH_MARKS or (self.harm and self.harm >= self.full):
            return True
        return self.body == "vehicle" and self.has_injury("engine-failure")

    @property
    def able(self) -> bool:
        return not (self.left or self.down)

    def come_round(self) -> None:
        self.stability_marks, self.death_marks, self.out = 0, 0, False

    # What it is under

    def lasting_conditions(self) -> list[str]:
        """Those that come with its injuries and damaged components."""
        sources = [INJURIES[each.injury].conditions for each in self.injuries]
        sources += [COMPONENTS[id].conditions for id in self.components]
        return [id for conditions in sources for id in conditions]

    def has(self, condition: str) -> bool:
        for effect in self.effects:
            if effect.condition == condition:
                return True
        return bool(self.injuries or self.components) and condition in self.lasting_conditions()

    @property
    def turned(self) -> bool:
        """It is Compelled to attack its own side."""
        return bool(self.effects) and any(e.command == "turn-on-its-allies" for e in self.effects)

    def has_injury(self, injury: str) -> bool:
        return any(each.injury == injury for each in self.injuries)

    def mount_disabled(self, id: str) -> bool:
        return id in self.mounts_hit and self.components.get("weapon") == "disabled"

    def mount_severed(self, id: str) -> bool:
        return any(id in each.mounts for each in self.injuries)

    def mount_unusable(self, id: str) -> bool:
        return self.mount_disabled(id) or self.mount_severed(id)

    def lose(self, condition: str) -> None:
        self.effects = [effect for effect in self.effects if effect.condition != condition]

    def rules(self) -> list[tuple[str, Rule]]:
        """All that holds whoever it is dealing with, each with its source."""
        return list(self._rules()) if self.effects or self.injuries or self.components else []

    def _rules(self) -> Iterator[tuple[str, Rule]]:
        applied = [effect.condition for effect in self.effects if effect.condition]
        for id in dict.fromkeys(applied + self.lasting_conditions()):
            yield from ((CONDITIONS[id].name, rule) for rule in CONDITIONS[id].rules)
        for effect in self.effects:
            if not effect.versus and effect.rule != NO_RULE:
                yield effect.source, effect.rule
            if effect.command:
                yield effect.name, COMMANDS[effect.command].rule
        for suffered in self.injuries:
            injury = INJURIES[suffered.injury]
            yield from ((injury.name, rule) for rule in injury.rules)
        for id, state in self.components.items():
            component = COMPONENTS[id]
            rules = component.impaired if state == "impaired" else component.disabled
            yield from ((f"{component.name} {state}", rule) for rule in rules)

    def forbidden_by(self, tags: Collection[str]) -> str:
        """What rules out an action with these tags, if anything does."""
        for source, rule in self.rules():
            if rule.forbids and any(tag in tags for tag in rule.forbids):
                return source
        return ""

    def load(self, weapon: str, ammunition: str) -> None:
        """What comes out of the gun becomes a spare."""
        spares = [*self.spare_ammunition, self.ammunition.pop(weapon, "standard")]
        if ammunition in spares:
            spares.remove(ammunition)
        self.spare_ammunition = [id for id in spares if id != "standard"][-MOST_HELD:]
        if ammunition != "standard":
            self.ammunition[weapon] = ammunition

    def lose_rounds(self, ammunition: str) -> None:
        """One load: a spare if there is one, so that the gun stays loaded."""
        if ammunition in self.spare_ammunition:
            self.spare_ammunition.remove(ammunition)
        elif gun := next((id for id, kind in self.ammunition.items() if kind == ammunition), ""):
            del self.ammunition[gun]

    def regain(self, *spans: Span) -> None:
        """Limited Talents come back, now that these have ended."""
        self.used = {id: until for id, until in self.used.items() if until not in spans}


def other(side: Side) -> Side:
    return "crew" if side == "opposition" else "opposition"
