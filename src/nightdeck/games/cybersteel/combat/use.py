"""One use of a Talent or a weapon, from its declaration to its Tier."""

from dataclasses import dataclass, field

from nightdeck.engine.sums import Term
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.catalog import (
    AMMUNITION,
    WEAPON_CLASSES,
    Ammunition,
    Component,
    Talent,
    Weapon,
)
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.state import Scene


@dataclass(slots=True)
class Use:
    scene: Scene
    actor: Combatant
    id: str
    talent: Talent
    target: Combatant
    """For an area, whoever it is aimed at, unless it has a `point`."""
    component: Component = "main"
    point: Hex | None = None
    gun: str = ""
    """For a Talent that fires, the one that was chosen."""
    burst: bool = False
    called: str = ""
    """The component that a Called Shot is for."""
    prefix: str = ""
    edges: list[Term] = field(default_factory=list)
    cover: int | None = None
    """The GM's word, in place of what the map says."""
    tier: int = 1
    critical: bool = False
    weapon_id: str = field(init=False)
    weapon: Weapon | None = field(init=False)

    def __post_init__(self) -> None:
        if isinstance(self.talent, Weapon):
            self.weapon_id, self.weapon = self.id, self.talent
        elif self.talent.fires and (held := guns(self.scene, self.actor)):
            self.weapon_id = self.gun or min(held, key=self.actor.mount_unusable)
            self.weapon = self.scene.weapon(self.weapon_id)
        else:
            self.weapon_id, self.weapon = "", None

    @property
    def title(self) -> str:
        on = "" if self.target is self.actor or self.point else f" on {self.target.name}"
        gun = f" ({self.scene.weapon(self.gun).name})" if self.gun else ""
        return f"{self.prefix}{self.talent.name}{gun}{on}"

    @property
    def hostile(self) -> bool:
        return self.talent.target == "enemy"

    @property
    def rounds(self) -> str:
        """What does not fit the weapon counts as Standard."""
        if not (self.actor.ammunition and (weapon := self.weapon) and weapon.weapon_class):
            return "standard"
        loaded = self.actor.ammunition.get(self.weapon_id, "standard")
        return loaded if AMMUNITION[loaded].only in ("", weapon.weapon_class) else "standard"

    @property
    def ammunition(self) -> Ammunition:
        return AMMUNITION[self.rounds]

    @property
    def damage_type(self) -> str:
        return self.ammunition.damage_type or self.talent.damage_type

    @property
    def rider(self) -> Combatant | None:
        """Whom a Called Shot at an exposed operator is for."""
        if self.called != "exposed-operator":
            return None
        return next(
            (c for c in self.scene.present() if c.aboard == self.target.id and c.able), None
        )

    @property
    def reach(self) -> int:
        weapon = self.weapon
        if self.talent.shape in ("line", "cone"):
            return self.talent.size
        if weapon and weapon.weapon_class:
            return WEAPON_CLASSES[weapon.weapon_class].maximum
        return self.talent.reach

    @property
    def ranged(self) -> bool:
        weapon = self.weapon
        return bool(weapon.weapon_class) if weapon else self.reach > 1

    @property
    def ammo(self) -> int:
        """The uses that it takes from its weapon."""
        weapon = self.weapon
        if not weapon or weapon.reload == "standard":
            return 0
        return 1 if weapon.reload == "single-shot" else self.talent.ammo + self.burst

    @property
    def heat(self) -> int:
        return self.talent.heat + (self.burst and not self.ammo)

    @property
    def tags(self) -> tuple[str, ...]:
        weapon, tags = self.weapon, [self.component, *self.talent.tags]
        if self.hostile:
            tags += ["attack", "ranged" if self.ranged else "melee"]
        if weapon:
            tags += ["weapon", "two-handed" if weapon.two_handed else "one-handed"]
            tags += ["gun"] * bool(weapon.weapon_class)
        elif self.actor.is_machine and self.id in self.scene.mounts(self.actor):
            tags += ["weapon", *["gun"] * self.ranged]
        if weapon or self.talent.attribute in ("power", "reflex"):
            tags.append("physical")
        if self.talent.control == "routine":
            tags.append("routine")
        if self.talent.channeling:
            tags += ["mythos", f"channels:{self.id}"]
        return (*tags, *["heat"] * bool(self.heat), *["burst"] * self.burst)


def guns(scene: Scene, combatant: Combatant) -> list[str]:
    return [id for id in dict.fromkeys(combatant.weapons) if scene.weapon(id).weapon_class]


def ammo_left(scene: Scene, combatant: Combatant, id: str) -> int:
    weapon = scene.weapon(id)
    capacity = weapon.uses if weapon.reload == "limited" else 1
    return max(0, capacity - combatant.ammo_spent.get(id, 0))
