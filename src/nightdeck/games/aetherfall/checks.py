"""Percentile checks: their targets, margins and criticals."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import ClassVar, Self

from nightdeck.dice.die import Die, Throw, d
from nightdeck.dice.odds import Odds
from nightdeck.engine.checks import Check, signed
from nightdeck.engine.events import Part
from nightdeck.engine.state import GM, Value
from nightdeck.engine.sums import Term, added_up
from nightdeck.errors import BadInput
from nightdeck.games.aetherfall.catalog import ATTITUDES

D100 = d(100)
FUMBLE = 100
_CRITICAL_FACES = ((76, 3), (51, 2), (26, 1))
"""From each target up, how many of the highest successes are critical (ruling crit-range)."""


class Result(Value, frozen=True):
    roll: int
    success: bool
    margin: int
    critical: bool = False
    fumble: bool = False


@cache
def _high_criticals(target: int, wider: bool) -> range:
    highest = min(target, FUMBLE - 1)
    faces = next((n + wider for low, n in _CRITICAL_FACES if highest >= low), 0)
    return range(highest - faces + 1, highest + 1)


@dataclass(frozen=True)
class PercentileCheck(Check[Result]):
    name: str
    title: str
    base: Term
    modifiers: tuple[Term, ...] = ()
    by_character: bool = True
    """Only a character's own roll has criticals and fumbles (ruling extremes)."""
    wider_criticals: bool = False
    veiled: Term | None = None
    """A modifier that only the GM knows, so no target, margin or chance may give it away."""
    reminder: str = ""

    knobs: ClassVar[Mapping[str, str]] = {"tens": "10%", "fives": "5%"}

    @property
    def target(self) -> int:
        return self.base[1] + added_up(self.modifiers) + (self.veiled[1] if self.veiled else 0)

    def result(self, roll: int) -> Result:
        target = self.target
        margin = target - roll
        if not self.by_character:
            return Result(roll, margin >= 0, margin)
        if roll == 1:
            return Result(roll, True, max(0, margin), critical=True)
        if roll == FUMBLE:
            return Result(roll, False, margin, fumble=True)
        critical = roll in _high_criticals(target, self.wider_criticals)
        return Result(roll, margin >= 0, margin, critical)

    def dice(self) -> Sequence[Die[int]]:
        return [D100]

    def roll(self, throw: Throw) -> Result:
        return self.result(throw(D100))

    def read(self, net: str) -> Result:
        return self.result(D100.read(net.strip()))

    def describe(self, result: Result) -> str:
        if self.veiled:
            return f"{result.roll}, {'success' if result.success else 'failure'}"
        rolled = f"{result.roll} against {self.target}"
        if not result.success:
            return f"{rolled}, {'fumble' if result.fumble else 'failure'}"
        return f"{rolled}, {'critical' if result.critical else 'success'}, margin {result.margin}"

    def passed(self, result: Result) -> bool:
        return result.success

    def notable(self, result: Result) -> bool:
        return self.by_character and not self.veiled and (result.critical or result.fumble)

    def parts(self) -> Iterable[Part]:
        yield Part(self.base[0], f"{self.base[1]}%")
        yield from signed(self.modifiers, "%")
        if self.veiled:
            yield Part(self.veiled[0], "known to the GM")

    def reminders(self) -> Iterable[str]:
        return [self.reminder] if self.reminder else []

    def odds(self) -> Odds[Result]:
        return Odds.of(map(self.result, D100.faces))

    def chances(self, seat: str) -> Iterable[tuple[str, Fraction]]:
        if self.veiled and seat != GM:
            return
        odds = self.odds()
        yield "Success", odds.chance_that(self.passed)
        if self.by_character:
            yield "Critical", odds.chance_that(lambda result: result.critical)
            yield "Fumble", odds.chance_that(lambda result: result.fumble)

    def adjusted(self, knobs: Mapping[str, int]) -> Self:
        points = 10 * knobs.get("tens", 0) + 5 * knobs.get("fives", 0)
        return replace(self, modifiers=(*self.modifiers, ("GM", points)))


@dataclass(frozen=True)
class Hazard(PercentileCheck):
    """The flat chance of something bad. To roll under it is to suffer it."""

    by_character: bool = False

    def describe(self, result: Result) -> str:
        return f"{result.roll} against {self.target}, {'it comes' if result.success else 'none'}"

    def passed(self, result: Result) -> bool:
        return not result.success

    def chances(self, seat: str) -> Iterable[tuple[str, Fraction]]:
        yield self.title, self.odds().chance_that(lambda result: result.success)


@dataclass(frozen=True)
class WildCheck(PercentileCheck):
    """Two rolls, of which the farther from the target counts (ruling caster-path)."""

    def _wildness(self, roll: int) -> tuple[int, int]:
        return abs(self.target - roll), -roll

    def _kept(self, *rolls: int) -> Result:
        return self.result(max(rolls, key=self._wildness))

    def dice(self) -> Sequence[Die[int]]:
        return [D100, D100]

    def roll(self, throw: Throw) -> Result:
        return self._kept(throw(D100), throw(D100))

    def read(self, net: str) -> Result:
        rolls = net.replace(",", " ").split()
        if len(rolls) != len(self.dice()):
            raise BadInput("a wild caster rolls twice; give both, such as '42 77'")
        return self._kept(*map(D100.read, rolls))

    def odds(self) -> Odds[Result]:
        """A roll counts when it is paired with itself, or either way round with a nearer one."""
        nearest_first = sorted(D100.faces, key=self._wildness)
        weights = {self.result(roll): 2 * n + 1 for n, roll in enumerate(nearest_first)}
        return Odds(weights, len(D100.faces) ** 2)


def skill_terms(stat: int, level: int) -> list[Term]:
    """The book's (10 + stat) x level + 30, multiplied out."""
    if level == 0:  # That would give a flat 30, so it is (5 + stat) x 5 (ruling level-zero).
        return [("unskilled", 25), ("stat", 5 * stat)]
    return [("base", 30), (f"for level {level}", 10 * level), ("stat", stat * level)]


@cache
def skill_target(stat: int, level: int) -> Term:
    training = f"Level {level}" if level else "Unskilled"
    return f"{training}, stat {stat:+}", added_up(skill_terms(stat, level))


def stat_target(stat: int) -> Term:
    return f"Stat {stat:+}", (5 + stat) * 10


def disposition_modifier(rulings: Mapping[str, str], disposition: str, *, etiquette: bool) -> Term:
    exempt = etiquette and rulings.get("disposition-scope") == "not-etiquette"
    attitude = ATTITUDES[disposition]
    return attitude.name, 0 if exempt else attitude.modifier


def has_wider_criticals(rulings: Mapping[str, str]) -> bool:
    return rulings.get("crit-range") == "example"


def character_check(
    rulings: Mapping[str, str],
    base: Term,
    *modifiers: Term,
    name: str = "check",
    title: str = "Check",
) -> PercentileCheck:
    wider = has_wider_criticals(rulings)
    return PercentileCheck(name, title, base, modifiers, wider_criticals=wider)


def consequence_check(chance: Term, *modifiers: Term) -> PercentileCheck:
    title = "Consequence check"
    return PercentileCheck("consequence", title, chance, modifiers, by_character=False)
