"""A character's gear, as their own seat and the GM see it."""

from typing import Literal

from msgspec import Struct

from nightdeck.engine.cards import Tag
from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.sums import Sum
from nightdeck.games.beanstalk import stats
from nightdeck.games.beanstalk.catalog import Goods, Interface
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.ranges import BANDS
from nightdeck.games.beanstalk.gear import carrying
from nightdeck.games.beanstalk.gear.belongings import WORN, Belonging, owned
from nightdeck.games.beanstalk.gear.giving import is_restricted
from nightdeck.games.beanstalk.gear.market import credits
from nightdeck.games.beanstalk.gear.shop import Shop, browse
from nightdeck.games.beanstalk.gear.state import Weapon, uses_brawn
from nightdeck.games.beanstalk.gear.wording import numbers, quality_tags
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.wear import damage_in_words

Where = Literal["carried", "body", "stashed"]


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
        self.damage = weapon.damage + stats.characteristic(user, "brawn") * uses_brawn(weapon)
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
        return quality_tags(self._weapon)

    @part
    def status(self) -> str:
        return "out of ammo" if self.empty else damage_in_words(self._weapon.wear)


class BelongingView(Struct):
    id: str
    name: str
    count: int
    where: Where

    numbers: str
    summary: str
    qualities: list[Tag]
    marks: list[str]
    trouble: str
    wear: int
    can_break: bool
    price: str
    encumbrance: int
    """Of one, before any allowance for wearing it."""


class GearView(Lazy):
    credits: int

    def __init__(self, scene: Scene, character: Character) -> None:
        self._scene, self._character, self.credits = scene, character, character.credits

    @part
    def weapons(self) -> list[WeaponView]:
        """Those that they have with them."""
        scene, user = self._scene, self._character
        return [WeaponView(scene, user, each) for each in user.weapons.values() if not each.stashed]

    @part
    def painkillers(self) -> int:
        patches = self._character.carried("slap-patch")
        return patches.count if patches else 0

    @part
    def purse(self) -> str:
        return credits(self.credits)

    @part
    def load(self) -> Sum:
        return carrying.load(self._character)

    @part
    def threshold(self) -> Sum:
        return carrying.threshold(self._character)

    @part
    def burden(self) -> str:
        """What their load costs them."""
        if not (over := carrying.excess(self._character)):
            return ""
        slow = ", and no free maneuver" * carrying.overloaded(self._scene, self._character)
        return f"Encumbered: {over} Setback on Brawn and Agility checks{slow}."

    @part
    def things(self) -> list[BelongingView]:
        return [self._thing(each) for each in owned(self._character).values()]

    def shop(self, shelf: str = "", query: str = "") -> Shop:
        return browse(self._scene, self._character, shelf, query)

    def _thing(self, belonging: Belonging) -> BelongingView:
        scene, owner, goods = self._scene, self._character, belonging.goods
        weapon = belonging.thing if isinstance(belonging.thing, Weapon) else None
        shown = WeaponView(scene, owner, weapon) if weapon else None
        marks = {
            "in hand": weapon and weapon.in_hand,
            "worn": belonging.id == WORN,
            "patched up": belonging.id in owner.kit.patched,
            "restricted": is_restricted(owner, goods),
        }
        return BelongingView(
            id=belonging.id,
            name=belonging.name,
            count=belonging.count,
            where=_where(belonging),
            numbers=shown.profile if shown else numbers(scene, goods),
            summary=weapon.note if weapon else goods.summary if isinstance(goods, Goods) else "",
            qualities=quality_tags(goods),
            marks=[mark for mark, holds in marks.items() if holds],
            trouble=shown.status if shown else damage_in_words(belonging.wear),
            wear=belonging.wear,
            can_break=not isinstance(belonging.thing, Interface),
            price=credits(goods.price),
            encumbrance=goods.encumbrance,
        )


def _where(belonging: Belonging) -> Where:
    if belonging.stashed:
        return "stashed"
    return "body" if belonging.in_the_body else "carried"
