"""A combatant's own numbers, for the seat that plays it."""

from collections import Counter

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.state import GM, part_of
from nightdeck.engine.sums import Sum
from nightdeck.games.cybersteel import own_sheet, stats
from nightdeck.games.cybersteel.catalog import (
    AMMUNITION,
    ARCHETYPES,
    WEAPON_CLASSES,
    Talent,
    Weapon,
)
from nightdeck.games.cybersteel.combat.use import Use, ammo_left
from nightdeck.games.cybersteel.combatants import Combatant, Derived
from nightdeck.games.cybersteel.ghosting.catalog import GHOST_TALENTS, GhostTalent
from nightdeck.games.cybersteel.ghosting.runs import has_talent
from nightdeck.games.cybersteel.stat_blocks import Stats
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.turns import COMPONENT_NAMES
from nightdeck.pages.inspector import Inspection


class SkillView(Struct):
    name: str
    percent: int
    rank: int


class Power(Struct):
    """A weapon or a Talent, as its holder would use it."""

    id: str
    entry: Talent
    reach: int
    best_within: int
    """The farthest that it goes with no Bane for range."""
    gun: str
    ammunition: str
    ammo_left: int | None
    used_up: bool

    @property
    def cost(self) -> str:
        cost = self.entry.cost
        name = cost if cost == "reaction" else COMPONENT_NAMES[cost]
        return name[0].upper() + name[1:]

    @property
    def range(self) -> str:
        if self.entry.cost == "reaction":
            return ""
        if self.entry.target == "self":
            return "self"
        if self.best_within < self.reach:
            return f"Ideal {self.best_within}, Maximum {self.reach}"
        return f"{self.reach} hexes" if self.reach > 1 else "adjacent"

    @property
    def lines(self) -> list[str]:
        if self.entry.cost == "reaction":
            return []
        return [str(self.entry.line(n)) for n in ((1, 2, 3) if self.entry.attribute else (1,))]


class Sheet(Lazy):
    def __init__(self, scene: Scene, combatant: Combatant, seat: str) -> None:
        self._scene, self._combatant, self._seat = scene, combatant, seat

    @part
    def printed(self) -> Stats:
        """The stat block, before anything that it is under."""
        return Stats(**part_of(self._combatant, Stats))

    @property
    def closed_because(self) -> str:
        """Why its player may not write on it now, if they may not."""
        return own_sheet.closed_because(self._scene)

    @property
    def sections(self) -> dict[str, tuple[str, ...]]:
        return own_sheet.SECTIONS

    def form(self, path: str = "") -> Inspection:
        return own_sheet.form(self._scene, self._combatant, path)

    @part
    def archetype(self) -> str:
        id = self._combatant.archetype
        return ARCHETYPES[id].name if id else ""

    @part
    def notes(self) -> str:
        """A machine's are the GM's, whoever has bought or Hijacked it."""
        return self._combatant.notes if self._seat in (GM, self._combatant.id) else ""

    @part
    def speed(self) -> int:
        return stats.speed(self._combatant)

    @part
    def numbers(self) -> dict[Derived, tuple[str, Sum]]:
        """Those that are worked out, and that the GM can set instead."""
        me = self._combatant
        numbers: dict[Derived, tuple[str, Sum]] = {
            "maximum": (f"Maximum {me.vital}", stats.maximum_sum(me)),
            "armor-tier": ("Armor Tier", stats.armor_sum(self._scene, me)),
            "speed": ("Speed", stats.speed_sum(me)),
            "stability": ("Stability", stats.stability(me)),
        }
        if me.is_operator:
            numbers["recoveries"] = "Recoveries an operation", stats.recoveries(self._scene, me)
            numbers["recovery-value"] = "Recovery Value", stats.recovery_value(me)
        return numbers

    @part
    def weapon_tier(self) -> int:
        return stats.weapon_tier(self._scene, self._combatant)

    @part
    def damage_bonus(self) -> str:
        level = stats.level_added(self._scene, self._combatant)
        return f"Damage gains the Attribute, and {level} for the Level."

    @part
    def heat(self) -> int:
        return self._combatant.heat

    @part
    def recoveries(self) -> int:
        return stats.recoveries_left(self._scene, self._combatant)

    @part
    def victories(self) -> int:
        return self._combatant.victories

    @part
    def skills(self) -> dict[str, SkillView]:
        me, untrained = self._combatant, self._scene.house.untrained
        return {
            id: SkillView(skill.name, me.skills.get(id, untrained), me.ranks.get(id, 0))
            for id, skill in self._scene.skills.items()
        }

    @part
    def gear(self) -> dict[str, int]:
        return {self._scene.items[id].name: n for id, n in self._combatant.gear.items() if n}

    @part
    def spare_ammunition(self) -> dict[str, int]:
        return Counter(AMMUNITION[id].name for id in self._combatant.spare_ammunition)

    @part
    def weapons(self) -> list[Power]:
        return [self._power(id, self._scene.weapon(id)) for id in self._combatant.weapons]

    @part
    def talents(self) -> list[Power]:
        return [self._power(id, self._scene.talent(id)) for id in self._combatant.talents]

    @part
    def ghost_talents(self) -> list[GhostTalent]:
        me = self._combatant
        return [GHOST_TALENTS[id] for id in me.link.talents if has_talent(me, id)]

    @part
    def villain_actions(self) -> list[Power]:
        """Those that are left, in order."""
        left = self._combatant.villain_actions[self._combatant.villain_actions_used :]
        return [self._power(id, self._scene.talent(id)) for id in left]

    def _power(self, id: str, talent: Talent) -> Power:
        scene, me = self._scene, self._combatant
        use = Use(scene, me, id, talent, me)
        gun = use.weapon and use.weapon.weapon_class
        counted = isinstance(talent, Weapon) and talent.reload != "standard"
        return Power(
            id,
            talent,
            use.reach,
            min(WEAPON_CLASSES[gun].ideal, use.reach) if gun else use.reach,
            use.weapon_id if gun else "",
            use.ammunition.name if gun else "",
            ammo_left(scene, me, id) if counted else None,
            id in me.used,
        )
