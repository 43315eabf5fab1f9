"""A character's gear, as their own seat and the GM see it."""

from nightdeck.engine.lazy import Lazy, part
from nightdeck.games.beanstalk import stats
from nightdeck.games.beanstalk.catalog import QUALITIES
from nightdeck.games.beanstalk.combat.ranges import BANDS
from nightdeck.games.beanstalk.gear.giving import belongings
from nightdeck.games.beanstalk.gear.state import Weapon
from nightdeck.games.beanstalk.network.state import DAMAGE_STEPS
from nightdeck.games.beanstalk.state import Character, Scene
from nightdeck.games.beanstalk.tags import Tag

_UNRATED = ("auto-fire", "knockdown", "stun-damage")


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
        self._scene, self._weapon = scene, weapon
        self.id, self.name = weapon.id, weapon.name
        self.damage = weapon.damage + (stats.characteristic(user, "brawn") if weapon.melee else 0)
        self.reach, self.ratings = BANDS.index(weapon.range), dict(weapon.qualities)
        self.training = stats.training(scene, user, weapon.skill)
        self.in_hand, self.empty, self.broken = weapon.in_hand, weapon.empty, not weapon.usable

    @part
    def profile(self) -> str:
        weapon = self._weapon
        skill = self._scene.skills[weapon.skill].name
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


class GearView(Lazy):
    credits: int

    def __init__(self, scene: Scene, character: Character) -> None:
        self._scene, self._character, self.credits = scene, character, character.credits

    @part
    def weapons(self) -> list[WeaponView]:
        scene, user = self._scene, self._character
        return [WeaponView(scene, user, weapon) for weapon in user.weapons.values()]

    @part
    def painkillers(self) -> int:
        patches = self._character.carried("slap-patch")
        return patches.count if patches else 0

    @part
    def belongings(self) -> dict[str, str]:
        return belongings(self._character)
