"""A character's sheet, which only their own seat and the GM may read."""

from typing import get_args

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.sums import Sum
from nightdeck.games.beanstalk import stats
from nightdeck.games.beanstalk.catalog import QUALITIES, SKILLS, TALENTS, Characteristic
from nightdeck.games.beanstalk.combat.ranges import BANDS
from nightdeck.games.beanstalk.gear import belongings
from nightdeck.games.beanstalk.network.state import DAMAGE_STEPS, MAJOR
from nightdeck.games.beanstalk.network.views import RigView, rig_view
from nightdeck.games.beanstalk.state import Character, Scene, Weapon

_UNRATED = ("auto-fire", "knockdown", "stun-damage")


class Tag(Struct):
    name: str
    detail: str = ""
    serious: bool = False


class SkillView(Struct):
    id: str
    name: str
    group: str
    score: int
    ranks: int


class TalentView(Struct):
    name: str
    summary: str
    automation: str
    used: bool


class WeaponView(Lazy):
    id: str
    name: str
    damage: int
    """With its user's Brawn, if it adds that."""
    reach: int
    """As an index of `BANDS`."""
    ratings: dict[str, int]
    training: tuple[int, int]
    """Its user's characteristic and ranks."""
    in_hand: bool
    empty: bool
    broken: bool

    def __init__(self, scene: Scene, user: Character, weapon: Weapon) -> None:
        self._weapon = weapon
        self.id, self.name = weapon.id, weapon.name
        self.damage = weapon.damage + (stats.characteristic(user, "brawn") if weapon.melee else 0)
        self.reach, self.ratings = BANDS.index(weapon.range), dict(weapon.qualities)
        self.training = stats.training(scene, user, weapon.skill)
        self.in_hand, self.empty, self.broken = weapon.in_hand, weapon.empty, weapon.wear >= MAJOR

    @part
    def profile(self) -> str:
        weapon = self._weapon
        skill = SKILLS[weapon.skill].name
        return f"{skill}, damage {self.damage}, Crit {weapon.crit}, {weapon.range}"

    @part
    def qualities(self) -> list[Tag]:
        return [
            Tag(QUALITIES[id].name + ("" if id in _UNRATED else f" {n}"), QUALITIES[id].summary)
            for id, n in self.ratings.items()
        ]

    @part
    def status(self) -> str:
        wear = self._weapon.wear
        return "out of ammo" if self.empty else DAMAGE_STEPS[wear] if wear else ""


class Sheet(Lazy):
    painkillers: int
    repair_patches: int
    kits: list[str]
    credits: int
    notes: str

    def __init__(self, scene: Scene, character: Character) -> None:
        self._scene, self._character = scene, character
        self.painkillers, self.credits = character.painkillers, character.credits
        self.repair_patches, self.notes = character.repair_patches, character.notes
        self.kits = ["Medkit"] * character.medkit + ["Toolkit"] * character.toolkit

    @part
    def characteristics(self) -> dict[str, int]:
        names = get_args(Characteristic)
        return {name: stats.characteristic(self._character, name) for name in names}

    @part
    def derived(self) -> dict[str, Sum]:
        scene, character = self._scene, self._character
        sums = {"soak": stats.soak(character), "wound_threshold": stats.wound_threshold(character)}
        if character.takes_strain:
            sums["strain_threshold"] = stats.strain_threshold(character)
        sums["melee_defense"] = stats.defense(scene, character, melee=True)
        sums["ranged_defense"] = stats.defense(scene, character, melee=False)
        return sums

    @part
    def skills(self) -> list[SkillView]:
        return [
            SkillView(id, s.name, s.group, *stats.training(self._scene, self._character, id))
            for id, s in SKILLS.items()
        ]

    @part
    def talents(self) -> list[TalentView]:
        used = self._character.used
        return [
            TalentView(f"{t.name} {n}" if t.ranked else t.name, t.summary, t.automation, id in used)
            for id, n in self._character.talents.items()
            if n and (t := TALENTS[id])
        ]

    @part
    def weapons(self) -> list[WeaponView]:
        scene, user = self._scene, self._character
        return [WeaponView(scene, user, weapon) for weapon in user.weapons.values()]

    @part
    def rig(self) -> RigView | None:
        return rig_view(self._character.rig) if self._character.rig else None

    @part
    def gear(self) -> dict[str, str]:
        return belongings(self._character)
