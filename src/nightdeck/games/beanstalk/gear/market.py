"""How hard a thing is to find here, and the bargaining over its price."""

from collections.abc import Iterator
from dataclasses import dataclass

from nightdeck.engine.sums import Sum
from nightdeck.games.beanstalk.catalog import FORMIDABLE, Goods
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.effects import Modifier, Named
from nightdeck.games.beanstalk.gear.giving import is_restricted
from nightdeck.games.beanstalk.gear.state import Copied, Place
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.spends import (
    DESPAIR,
    Spend,
    Symbols,
    advantage,
    general_spends,
    on_next_check,
    roll_symbols,
    threat,
)
from nightdeck.games.beanstalk.state import Scene

PLACES: dict[Place, tuple[str, int]] = {
    "metropolis": ("Metropolis or trade hub", -1),
    "mid-size": ("Mid-size city", 0),
    "rural": ("Rural, or tightly regulated", 1),
    "frontier": ("Frontier, or the goods are banned", 2),
    "war-zone": ("War zone", 3),
    "wasteland": ("Wasteland", 4),
}
"""Each with what it adds to rarity."""

TOP_RARITY = 10
MOST_HAGGLING = 5
"""In steps, either way."""


def credits(amount: int) -> str:
    return f"₡{amount:,}"


def rarity_here(scene: Scene, goods: Goods | Copied, contacts: int = 0) -> Sum:
    place = PLACES[scene.market.place]
    return Sum.of([("listed", goods.rarity), place, ("Know Somebody", -contacts)])


@dataclass(frozen=True)
class Search:
    """One character's look for a seller, or for a buyer, of one thing."""

    scene: Scene
    character: Character
    goods: Goods | Copied
    contacts: int = 0
    """What Know Somebody takes off the rarity."""

    @property
    def rarity(self) -> Sum:
        return rarity_here(self.scene, self.goods, self.contacts)

    @property
    def black_market(self) -> bool:
        return is_restricted(self.character, self.goods)

    @property
    def stocked(self) -> bool:
        """Any shop has it, at list price."""
        return not self.black_market and self.rarity.value <= self.scene.market.stocked

    def check(self, name: str, title: str) -> SkillCheck:
        rarity = self.rarity.value
        modifiers: list[Named] = [difficulty(min(FORMIDABLE, rarity // 2), f"rarity {rarity}")]
        if rarity > TOP_RARITY and not self.scene.switched("rarity-past-ten"):
            modifiers.append(("Rarity past 10", Modifier(upgrade_difficulty=rarity - TOP_RARITY)))
        skill = "streetwise" if self.black_market else "negotiation"
        title = f"{title} ({self.scene.skills[skill].name})"
        return skill_check(self.scene, self.character, skill, *modifiers, name=name, title=title)


def attempt_key(scene: Scene, deal: str, id: str) -> str:
    """Among a character's limited uses. Somewhere else, the same search is a new one."""
    return f"{deal}/{scene.market.place}/{id}"


@dataclass
class Bargain:
    """The price that the symbols of a check leave on the table."""

    search: Search
    price: int
    selling: bool = False
    steps: int = 0
    """In the character's favor."""

    @property
    def agreed(self) -> int:
        percent = self.steps * self.search.scene.market.haggle
        return max(0, self.price * (100 + percent if self.selling else 100 - percent) // 100)

    async def roll(self, check: SkillCheck) -> Symbols:
        character = self.search.character
        return await roll_symbols(self.search.scene, character, check, character.insiders)

    async def haggle(self, symbols: Symbols, *, on: bool) -> None:
        """Spend the symbols. With no deal `on`, there is no price to move."""

        def standing() -> str:
            return f"The price stands at {credits(self.agreed)}." if on else ""

        await symbols.spend(lambda: self._spends(on), standing)

    def _spends(self, on: bool) -> Iterator[Spend]:
        scene, character = self.search.scene, self.search.character
        better, worse = ("more", "less") if self.selling else ("less", "more")
        verb, percent = "Get" if self.selling else "Pay", scene.market.haggle

        def move(steps: int) -> None:
            self.steps += steps

        def contact() -> None:
            on_next_check(character, "A contact", Modifier(boost=1), "negotiation", "streetwise")

        if on and self.steps < MOST_HAGGLING:
            yield Spend("bargain", f"{verb} {percent}% {better}", advantage(1), lambda: move(1))
        label = "A friendly contact: Boost your next Negotiation or Streetwise"
        yield Spend("contact", label, advantage(2), contact, once=True)
        if not self.selling:
            yield Spend("lead", "Hear of a better model", advantage(2), once=True)
        if on and self.steps > -MOST_HAGGLING:
            yield Spend("markup", f"{verb} {percent}% {worse}", threat(1), lambda: move(-1))
        yield Spend("heat", "Somebody takes an interest", threat(2), once=True)
        if self.search.black_market:
            yield Spend("sting", "It is a sting", DESPAIR, once=True)
        yield from general_spends(scene, character)
