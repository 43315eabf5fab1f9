"""A check as a value: the pool that its modifiers add up to, and its odds."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, Self

from msgspec import Struct

from nightdeck.dice.die import Die, Throw
from nightdeck.engine.checks import Check
from nightdeck.engine.events import EVERYONE, Audience, Part, hears
from nightdeck.engine.lazy import part
from nightdeck.games.beanstalk.catalog import DIFFICULTIES
from nightdeck.games.beanstalk.dice import COUNTS_AS, Pool, Result, net_result, upgraded
from nightdeck.games.beanstalk.effects import NO_CHANGE, Modifier, Named, combined


class Stake(Struct, frozen=True):
    """A consequence that follows from the net Success alone, and who may know its odds."""

    label: str
    follows: Callable[[Result], bool]
    audience: Audience = EVERYONE


@dataclass
class SkillCheck(Check[Result]):
    """It is never changed in place. Freezing it would treble the cost of making one."""

    name: str
    title: str
    modifiers: tuple[Named, ...]
    tags: frozenset[str] = frozenset()
    stakes: tuple[Stake, ...] = ()
    notes: tuple[str, ...] = ()
    without_boosts: bool = False
    pass_or_fail: bool = True
    skill: str = ""
    target: str = ""
    """The id of the character whom it is aimed at, if any."""
    repeated: bool = False
    """It has been rolled before, so what was gained since is not in it, and is kept."""

    knobs: ClassVar[Mapping[str, str]] = {
        "boost": "Boost",
        "setback": "Setback",
        "difficulty": "Difficulty",
        "upgrade_ability": "Ability upgrade",
        "upgrade_difficulty": "Difficulty upgrade",
    }
    symbols: ClassVar[Mapping[str, Sequence[str]]] = COUNTS_AS

    def plus(self, *modifiers: Named) -> Self:
        return replace(self, modifiers=self.modifiers + modifiers) if modifiers else self

    def staking(self, *stakes: Stake) -> Self:
        return replace(self, stakes=self.stakes + stakes)

    def adjusted(self, knobs: Mapping[str, int]) -> Self:
        return self.plus(("GM", Modifier(**knobs)))

    @part
    def _dice_and_symbols(self) -> tuple[Pool, Result]:
        changes = tuple([modifier for _, modifier in self.modifiers])
        return _added_up(changes, self.without_boosts)

    @property
    def pool(self) -> Pool:
        return self._dice_and_symbols[0]

    @property
    def automatic(self) -> Result:
        return self._dice_and_symbols[1]

    def dice(self) -> Sequence[Die[str]]:
        return self.pool.dice()

    def roll(self, throw: Throw) -> Result:
        return self.pool.roll(throw).plus(self.automatic)

    def read(self, net: str) -> Result:
        return net_result(net).plus(self.automatic)

    def doubt(self, net: str) -> str:
        for symbol, amount in net_result(net)._asdict().items():
            if abs(amount) > self.pool.most(symbol, 1 if amount > 0 else -1):
                return f"A pool of {self.pool} cannot show {Result(**{symbol: amount})}."
        return ""

    def passed(self, result: Result) -> bool | None:
        return result.passed if self.pass_or_fail else None

    def notable(self, result: Result) -> bool:
        return bool(result.triumph or result.despair)

    def parts(self) -> Iterable[Part]:
        return [Part(source, str(mod)) for source, mod in self.modifiers if mod != NO_CHANGE]

    def reminders(self) -> Iterable[str]:
        return self.notes

    def chance(self, symbol: str, holds: Callable[[Result], object]) -> Fraction:
        """The chance of something that depends on one field of the result."""
        return self.pool.odds_of(symbol).chance_that(lambda net: holds(net.plus(self.automatic)))

    def chances(self, seat: str) -> Iterator[tuple[str, Fraction]]:
        yield (
            "Success" if self.pass_or_fail else "Any Success",
            self.chance("success", lambda result: result.passed),
        )
        for stake in self.stakes:
            if hears(seat, stake.audience):
                yield stake.label, self.chance("success", stake.follows)
        if self.pool.proficiency:
            yield "Triumph", self.chance("triumph", lambda result: result.triumph)
        if self.pool.challenge or self.automatic.despair:
            yield "Despair", self.chance("despair", lambda result: result.despair)


@lru_cache(maxsize=2048)
def _added_up(modifiers: tuple[Modifier, ...], without_boosts: bool) -> tuple[Pool, Result]:
    """Dice are added and removed first, and then upgraded."""
    total = combined(modifiers)
    ability, proficiency = upgraded(max(0, total.ability), 0, total.upgrade_ability)
    difficulty, challenge = upgraded(max(0, total.difficulty), 0, total.upgrade_difficulty)
    boost = 0 if without_boosts else max(0, total.boost)
    pool = Pool(proficiency, ability, boost, challenge, difficulty, max(0, total.setback))
    success = total.success - total.failure - total.despair
    return pool, Result(success, total.advantage - total.threat, 0, total.despair)


def difficulty(rank: int, reason: str = "") -> Named:
    name = DIFFICULTIES[min(rank, len(DIFFICULTIES) - 1)]
    return f"{name} ({reason})" if reason else name, Modifier(difficulty=rank)
