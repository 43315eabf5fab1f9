"""One attack as the weapon has it: the roll, and the hits that it can buy.

What a hit does is left to a subclass, such as `Strike` for a character.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import ClassVar, Generic, Protocol, Self, TypeVar

from nightdeck.engine.events import EVERYONE, Audience, tell
from nightdeck.engine.lazy import part
from nightdeck.engine.requests import Option, pick
from nightdeck.engine.sums import Sum, Term
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat import guided, weapons
from nightdeck.games.beanstalk.combat.attack_check import AUTO_FIRE, MELEE_ATTACK
from nightdeck.games.beanstalk.combat.menu import combat_spends
from nightdeck.games.beanstalk.combat.mishaps import weapon_mishaps
from nightdeck.games.beanstalk.combat.ranges import engaged_foes, reveal
from nightdeck.games.beanstalk.combat.windows import (
    Aimed,
    Empowering,
    Landed,
    Offering,
    ShotsFired,
    Spraying,
)
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Modifier
from nightdeck.games.beanstalk.gear.state import Weapon
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.rolling import roll_check
from nightdeck.games.beanstalk.social.composure import come_to_blows
from nightdeck.games.beanstalk.spends import Spend, Symbols, advantage, on_next_check
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.windows import RoundEnds, answers, react

ACTIVATION = advantage(2)
"""What it takes to set off a quality that names no other price."""


class Mark(Protocol):
    """Anything that can be attacked."""

    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=Mark)


@dataclass
class Salvo(Generic[T]):
    scene: Scene
    attacker: Character
    weapon: Weapon
    target: T
    result: Result = field(default_factory=Result)
    auto_fire: bool = False
    hits: int = 0
    audience: Audience = EVERYONE

    homing: ClassVar[str]
    """The rule of the effect that waits for Guided. `home_in` must be its reaction."""
    critical: ClassVar[str] = "Critical Injury"

    def __post_init__(self) -> None:
        self.symbols = Symbols(self.scene, self.attacker, self.result, self.audience)
        self.prefix = ""
        """Of the ids of its spends, when it shares a roll with another weapon."""
        self.bonus: list[Term] = []
        """Added to the damage of the first hit alone."""
        self.blasted = False
        self.harmed: dict[str, T] = {}
        """Those who took the kind of harm that lets a Critical be bought."""
        self.bought_criticals: Counter[str] = Counter()

    async def hit(self, target: T, dealt: Sum, *, blast: bool = False) -> None:
        """Land one hit, in personal-scale points. It counts in `hits`, and maybe `harmed`."""
        raise NotImplementedError

    async def inflict_criticals(self) -> None:
        raise NotImplementedError

    def can_suffer_critical(self, victim: T) -> bool:
        return True

    def in_the_blast(self) -> Sequence[T]:
        return [] if self.result.passed else [self.target]

    def in_range(self) -> Sequence[T]:
        """Whom Auto-fire can hit."""
        return [self.target]

    def beside_the_target(self) -> Sequence[T]:
        """It, and the others like it within short range of it."""
        return [self.target]

    def target_spends(self) -> Iterator[Spend]:
        return iter(())

    def table_spends(self, symbols: Symbols) -> Iterator[Spend]:
        return combat_spends(symbols, None)

    @classmethod
    def recall(cls, scene: Scene, attacker: Character, weapon: str, target: str) -> Self | None:
        """The attack that these ids name, unless the weapon or the target is gone."""
        raise NotImplementedError

    @property
    def is_combat_check(self) -> bool:
        """A Quickhack is an attack, but talents for combat checks do nothing for it."""
        return self.scene.skills[self.weapon.skill].group == "combat"

    def rating(self, quality: str) -> int:
        """The weapon's, or what a talent gives it if that is more."""
        return max(self.weapon.rating(quality), self._given.get(quality, 0))

    @part
    def _given(self) -> dict[str, int]:
        return dict(answers(self.attacker, Empowering(self.scene, self.attacker, self.weapon)))

    def damage(self, result: Result, *more: Term) -> Sum:
        return weapons.damage(self.scene, self.attacker, self.weapon, result, *more)

    def times_bought(self, spend: str) -> int:
        return self.symbols.bought.count(self.prefix + spend)

    async def attack(self, check: SkillCheck) -> None:
        """The whole of an attack made in the open."""
        scene, attacker, weapon = self.scene, self.attacker, self.weapon
        reveal(attacker)
        come_to_blows(scene)
        tell(EVERYONE, lambda: f"{attacker.name} attacks {self.target.name}: {self.arms}.")
        if attacker.turn:
            attacker.turn.attacked = True
        await self.roll(check)
        attacker.lose("hidden")
        for foe in [] if weapon.melee else engaged_foes(scene, attacker):
            source = f"{attacker.name} fired while engaged"
            on_next_check(foe, source, Modifier(boost=1), MELEE_ATTACK)

    @property
    def arms(self) -> str:
        return self.weapon.name

    async def roll(self, check: SkillCheck) -> None:
        check, result = await roll_check(self.scene, self.attacker, check, audience=self.audience)
        self.auto_fire = AUTO_FIRE in check.tags
        self.fire()
        await self.play_out(check, result)

    def fire(self) -> None:
        weapons.fire(self.scene, self.weapon)

    async def play_out(self, check: SkillCheck, result: Result) -> None:
        """All that follows from the dice."""
        scene, attacker = self.scene, self.attacker
        self.result, self.symbols = result, Symbols(scene, attacker, result, self.audience, check)
        if self.is_combat_check:
            await react(attacker, Aimed(self))
            for foe in [] if self.weapon.melee else scene.foes(attacker):
                await react(foe, ShotsFired(self, foe))
        if result.passed:
            await self.land()
        if self.is_combat_check:
            await react(attacker, Landed(self))
        await self.symbols.spend(self.menu)
        await self.inflict_criticals()

    async def land(self) -> None:
        await self.hit(self.target, self.damage(self.result, *self.bonus))

    def menu(self) -> Iterator[Spend]:
        if self.symbols.has_any(good=True):
            yield from self.criticals()
            yield from self.qualities()
            yield from self.talent_spends()
        yield from self.target_spends()
        yield from self.mishaps()
        yield from self.table_spends(self.symbols)

    def criticals(self) -> Iterator[Spend]:
        for id, victim in self.harmed.items() if self.weapon.crit else ():
            if self.can_suffer_critical(victim):
                again = "+10 to the " if self.bought_criticals[id] else ""
                yield Spend(
                    "critical" if victim is self.target else f"critical-{id}",
                    f"{again}{self.critical} to {victim.name}",
                    advantage(self.weapon.crit),
                    partial(self.bought_criticals.update, [id]),
                )

    def qualities(self) -> Iterator[Spend]:
        passed = self.result.passed
        if self.can_blast:
            price = ACTIVATION if passed else advantage(3)
            yield Spend("blast", f"Blast {self.rating('blast')}", price, self.blast)
        if passed and self.auto_fire and self.attacker.able and self.in_range():
            yield Spend("auto-fire", "Auto-fire: another hit", ACTIVATION, self._spray)
        if passed and self.times_bought("linked") < self.rating("linked"):
            again = partial(self.hit_one_of, [self.target])
            yield Spend("linked", "Linked: another hit", ACTIVATION, again)
        yield from guided.spends(self)

    def talent_spends(self) -> Iterator[Spend]:
        offered = answers(self.attacker, Offering(self)) if self.is_combat_check else ()
        return chain.from_iterable(offered)

    def mishaps(self) -> Iterator[Spend]:
        return weapon_mishaps(self.weapon)

    @property
    def can_blast(self) -> bool:
        return bool(self.rating("blast") and not self.blasted and self.in_the_blast())

    def blast_damage(self) -> Sum:
        successes = self.result.successes if self.scene.switched("blast") else 0
        terms = [("Blast", self.rating("blast")), ("Success", successes)]
        return weapons.scaled(self.weapon, terms)

    async def blast(self) -> None:
        self.blasted = True
        for victim in self.in_the_blast():
            await self.hit(victim, self.blast_damage(), blast=True)

    async def hit_one_of(self, among: Sequence[T]) -> None:
        options = [(Option(each.id, each.name), each) for each in among]
        victim = await pick(self.attacker, "whom", "Who is hit?", options)
        await self.hit(victim, self.damage(self.result))

    async def _spray(self) -> None:
        await self.hit_one_of(self.in_range())
        await react(self.attacker, Spraying(self))

    @classmethod
    async def home_in(cls, end: RoundEnds, _: int) -> None:
        await guided.home_in(cls, end)
