"""Spending the symbols left after a check, and the spends that any check allows."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from itertools import chain

from msgspec import Struct

from nightdeck.engine.events import EVERYONE, Audience, tell
from nightdeck.engine.requests import Option, ask, pick
from nightdeck.engine.state import THE_GM, Piece
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.harm import heal_strain, strain
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Effect, Modifier
from nightdeck.games.beanstalk.gear.belongings import damage
from nightdeck.games.beanstalk.gear.carrying import tools_used
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.rolling import Tweak, roll_check
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.windows import Spending, SpendingAgainst, answers, react
from nightdeck.games.beanstalk.turns import MOST_MANEUVERS


class Price(Struct, frozen=True):
    """Advantage or Triumph for the roller to spend, Threat or Despair for the GM."""

    good: bool
    plain: int = 0
    special: int = 0

    def __str__(self) -> str:
        plain, special = ("Advantage", "Triumph") if self.good else ("Threat", "Despair")
        return f"{self.plain} {plain}" if self.plain else f"{self.special} {special}"


@cache
def advantage(amount: int) -> Price:
    return Price(True, plain=amount)


@cache
def threat(amount: int) -> Price:
    return Price(False, plain=amount)


TRIUMPH = Price(True, special=1)
DESPAIR = Price(False, special=1)


class Spend(Struct, frozen=True):
    id: str
    label: str
    price: Price
    apply: Callable[[], Awaitable[None] | None] = lambda: None
    """Does it. Without one, the spend is narrated and nothing more."""
    once: bool = False
    audience: Audience | None = None
    """Who learns of it, if not all who saw the roll."""


Menu = Callable[[], Iterable[Spend]]
"""Lists the spends afresh after each one, since one may open or close another."""

_ALWAYS = Option("other", "Something else", takes_note=True), Option("done", "Done")


@lru_cache(maxsize=1024)
def _option(id: str, label: str, price: Price) -> Option:
    """Much the same menu comes back after every roll."""
    return Option(id, label, str(price))


@cache
def _said(good: bool, plain: int, special: int) -> str:
    prices = Price(good, plain=plain), Price(good, special=special)
    return " and ".join(str(price) for price in prices if price.plain or price.special)


@dataclass
class Symbols:
    """What is left to spend from one check."""

    scene: Scene
    roller: Character
    result: Result
    audience: Audience
    check: SkillCheck | None = None
    """What was rolled, for the talents that care. A loose check's leftovers have none."""
    bought: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        result = self.result
        self._plain = {True: result.advantages, False: result.threats}
        self._special = {True: result.triumph, False: result.despair}

    def charge(self, price: Price) -> Price | None:
        """What paying would take. A Triumph or Despair stands in for one cost of any size."""
        if price.plain and self._plain[price.good] >= price.plain:
            return price
        special = price.special or 1
        return Price(price.good, special=special) if self._special[price.good] >= special else None

    def has_exactly(self, price: Price) -> bool:
        """Whether the price can be paid in its own symbols, with nothing standing in."""
        return self.charge(price) == price

    def has_any(self, *, good: bool) -> bool:
        return bool(self._plain[good] or self._special[good])

    def left(self, good: bool) -> str:
        return _said(good, self._plain[good], self._special[good])

    async def buy(self, spend: Spend, note: str = "") -> None:
        paid = self.charge(spend.price)
        assert paid
        self._plain[paid.good] -= paid.plain
        self._special[paid.good] -= paid.special
        self.bought.append(spend.id)
        told = self.audience if spend.audience is None else spend.audience
        cover = (lambda: f"{paid} is spent.") if self.audience == EVERYONE else None
        tell(told, lambda: f"{paid}: {note or spend.label}", others=cover)
        if rest := spend.apply():
            await rest

    async def spend(self, menu: Menu, standing: Callable[[], str] = str) -> None:
        """The roller spends Advantage and Triumph, and then the GM spends Threat and Despair.

        `standing` says what the spender should bear in mind.
        """

        def with_talents() -> Iterable[Spend]:
            return chain(*answers(self.roller, Spending(self)), menu(), self._breakages())

        await self._spend(self.roller, True, with_talents, standing)
        if (target := self.target) and target.able:
            await react(target, SpendingAgainst(self, target))
        await self._spend(THE_GM, False, with_talents, standing)

    def _breakages(self) -> Iterator[Spend]:
        if self.check and self._special[False]:
            for tool in tools_used(self.roller, self.check.tags):
                label = f"The {tool.name} is damaged one step"
                yield Spend(f"break-{tool.id}", label, DESPAIR, partial(damage, self.roller, tool))

    @property
    def target(self) -> Character | None:
        return self.scene.characters.get(self.check.target) if self.check else None

    async def _spend(
        self, spender: Piece, good: bool, menu: Menu, standing: Callable[[], str]
    ) -> None:
        while self.has_any(good=good):
            spends = {
                spend.id: (spend, paid)
                for spend in menu()
                if spend.price.good == good
                and not (spend.once and spend.id in self.bought)
                and (paid := self.charge(spend.price))
            }
            options = [_option(id, spend.label, paid) for id, (spend, paid) in spends.items()]
            options += _ALWAYS
            whose = "" if good else f" from {self.roller.name}'s roll"
            question = f"Spend {self.left(good)}{whose}. {standing()}".strip()
            chosen = await ask(spender, "spend", question, options)
            if chosen.id == "done":
                return
            if chosen.id == "other":
                price = await self._name_price(spender, good)
                await self.buy(Spend("other", "Something else", price), chosen.note)
            else:
                await self.buy(spends[chosen.id][0])

    async def _name_price(self, spender: Piece, good: bool) -> Price:
        prices = [Price(good, plain=n + 1) for n in range(self._plain[good])]
        prices += [Price(good, special=1)] if self._special[good] else []
        options = [(Option(str(p).lower().replace(" ", "-"), str(p)), p) for p in prices]
        return await pick(spender, "price", "What does that cost?", options)


async def roll_symbols(
    scene: Scene,
    roller: Character,
    check: SkillCheck,
    audience: Audience | None = None,
    tweaks: Sequence[Tweak] = (),
) -> Symbols:
    """Roll a check, and give its result with nothing spent yet."""
    audience = roller.witnesses if audience is None else audience
    check, result = await roll_check(scene, roller, check, audience=audience, tweaks=tweaks)
    return Symbols(scene, roller, result, audience, check)


async def pick_character(chooser: Piece, question: str, among: Sequence[Character]) -> Character:
    return await pick(chooser, "whom", question, [(Option(c.id, c.name), c) for c in among])


async def pick_up_to(
    chooser: Piece, most: int, question: str, among: Sequence[Character]
) -> list[Character]:
    """Nobody is asked when there is enough to go round."""
    if len(among) <= most:
        return list(among)
    picked: list[Character] = []
    for n in range(most):
        left = [each for each in among if each not in picked]
        picked.append(await pick_character(chooser, f"{question} ({n + 1} of {most})", left))
    return picked


async def narrate(narrator: Piece, question: str) -> str:
    """What they write for the table, which may be nothing."""
    write = Option("write", "Tell the table", takes_note=True)
    return (await ask(narrator, "narrate", question, [write])).note


def on_next_check(character: Character, source: str, dice: Modifier, *tags: str) -> None:
    character.effects.append(Effect(source, dice=dice, on=list(tags), once=True))


def general_spends(scene: Scene, roller: Character) -> Iterator[Spend]:
    """What the symbols of any check can buy."""

    def free_maneuver() -> None:
        assert roller.turn
        roller.turn.free_maneuvers += 1

    if roller.strain:
        yield Spend(
            "recover",
            "Recover 1 strain",
            advantage(1),
            lambda: heal_strain(scene, roller, 1, "Advantage"),
        )
    turn = roller.turn
    room = turn and turn.maneuvers_taken + turn.free_maneuvers < MOST_MANEUVERS
    if room and not roller.has("immobilized"):
        yield Spend("maneuver", "Gain a free maneuver", advantage(2), free_maneuver)
    yield Spend(
        "strain",
        f"{roller.name} suffers 1 strain",
        threat(1),
        lambda: strain(scene, roller, 1, "Threat"),
    )
