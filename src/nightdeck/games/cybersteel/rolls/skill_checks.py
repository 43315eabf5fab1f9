"""The Skill Check: d100, at or under a percentage."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import ClassVar, Self

from nightdeck.dice.die import Die, Throw
from nightdeck.dice.odds import Odds
from nightdeck.engine.checks import Check, signed
from nightdeck.engine.events import Part
from nightdeck.engine.state import Value
from nightdeck.engine.sums import Term, added_up
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.rolls.edges import edge_parts, net_edges

MOST_SOCIAL_ADJUSTMENT = 10
TENS, ONES = Die("tens die", range(10)), Die("ones die", range(10))
HOLDER_TENS, HOLDER_ONES = Die("holder's tens die", range(10)), Die("holder's ones die", range(10))
_TYPED = Die("d100", range(101))


class SkillResult(Value, frozen=True):
    roll: int
    success: bool


@dataclass(frozen=True)
class SkillCheck(Check[SkillResult]):
    name: str
    title: str
    rating: Term
    modifiers: tuple[Term, ...] = ()
    edges: tuple[Term, ...] = ()
    edge_points: int = 5
    social: bool = False
    double_zero: int = 100

    knobs: ClassVar[Mapping[str, str]] = {"edge": "Edge", "bane": "Bane", "fives": "5%"}

    @cached_property
    def percentage(self) -> int:
        adjustment = added_up(self.modifiers)
        adjustment += self.edge_points * net_edges(self.edges)
        if self.social:
            adjustment = max(-MOST_SOCIAL_ADJUSTMENT, min(MOST_SOCIAL_ADJUSTMENT, adjustment))
        return self.rating[1] + adjustment

    def result(self, digits: int) -> SkillResult:
        """`digits` is what the two dice show, from 00 to 99."""
        roll = digits or self.double_zero
        return SkillResult(roll, roll <= self.percentage and roll != 100)

    def dice(self) -> Sequence[Die[int]]:
        return [TENS, ONES]

    def roll(self, throw: Throw) -> SkillResult:
        return self.result(10 * throw(TENS) + throw(ONES))

    def read(self, net: str) -> SkillResult:
        return self.result(_TYPED.read(net.strip()) % 100)

    def describe(self, result: SkillResult) -> str:
        always = ", which always fails," if result.roll == 100 else ""
        return f"{result.roll}{always} against {self.percentage}%"

    def passed(self, result: SkillResult) -> bool:
        return result.success

    def parts(self) -> Iterable[Part]:
        flat = signed(self.modifiers, "%")
        return [Part(self.rating[0], f"{self.rating[1]}%"), *flat, *edge_parts(self.edges)]

    def odds(self) -> Odds[SkillResult]:
        return Odds.of(map(self.result, range(100)))

    def chances(self, seat: str) -> Iterable[tuple[str, Fraction]]:
        yield "Success", _chance_of_passing(self)

    def adjusted(self, knobs: Mapping[str, int]) -> Self:
        return replace(
            self,
            modifiers=(*self.modifiers, ("GM", 5 * knobs.get("fives", 0))),
            edges=(*self.edges, ("GM", knobs.get("edge", 0) - knobs.get("bane", 0))),
        )


@lru_cache(maxsize=1024)
def _chance_of_passing(check: SkillCheck) -> Fraction:
    """A screen shows the same several at every tap."""
    return check.odds().chance_that(check.passed)


class OpposedResult(Value, frozen=True):
    challenger: SkillResult
    holder: SkillResult
    success: bool


@dataclass(frozen=True)
class OpposedCheck(Check[OpposedResult]):
    """One operator tries to take what another holds (ruling opposed-check)."""

    name: str
    title: str
    challenger: SkillCheck
    holder: SkillCheck
    higher_wins: bool = False

    knobs: ClassVar[Mapping[str, str]] = SkillCheck.knobs

    def result(self, mine: SkillResult, theirs: SkillResult) -> OpposedResult:
        better = mine.roll > theirs.roll if self.higher_wins else mine.roll < theirs.roll
        return OpposedResult(mine, theirs, mine.success and (better or not theirs.success))

    def dice(self) -> Sequence[Die[int]]:
        return [TENS, ONES, HOLDER_TENS, HOLDER_ONES]

    def roll(self, throw: Throw) -> OpposedResult:
        mine = self.challenger.roll(throw)
        return self.result(mine, self.holder.result(10 * throw(HOLDER_TENS) + throw(HOLDER_ONES)))

    def read(self, net: str) -> OpposedResult:
        mine, both, theirs = net.casefold().partition("vs")
        if not both:
            raise BadInput("give both rolls, the holder's last, such as '47 vs 12'")
        return self.result(self.challenger.read(mine), self.holder.read(theirs))

    def describe(self, result: OpposedResult) -> str:
        mine, theirs = (
            self.challenger.describe(result.challenger),
            self.holder.describe(result.holder),
        )
        control = "control changes hands" if result.success else "the holder keeps control"
        return f"{mine}, the holder {theirs}; {control}"

    def passed(self, result: OpposedResult) -> bool:
        return result.success

    def parts(self) -> Iterable[Part]:
        return [*self.challenger.parts(), *self.holder.parts()]

    def odds(self) -> Odds[OpposedResult]:
        mine, theirs = self.challenger.odds(), self.holder.odds()
        return Odds.of(self.result(a, b) for a in mine.weights for b in theirs.weights)

    def chances(self, seat: str) -> Iterable[tuple[str, Fraction]]:
        yield "Success", self.odds().chance_that(self.passed)

    def adjusted(self, knobs: Mapping[str, int]) -> Self:
        return replace(self, challenger=self.challenger.adjusted(knobs))


def skill_check(
    rulings: Mapping[str, str],
    rating: Term,
    *modifiers: Term,
    edges: Iterable[Term] = (),
    social: bool = False,
    name: str = "skill",
    title: str = "Skill Check",
) -> SkillCheck:
    edge_points = 10 if rulings.get("edge-on-d100") == "ten" else 5
    double_zero = 0 if social and rulings.get("d100-range") == "social-zero" else 100
    return SkillCheck(
        name, title, rating, modifiers, tuple(edges), edge_points, social, double_zero
    )


def opposed_check(
    rulings: Mapping[str, str], challenger: SkillCheck, holder: SkillCheck
) -> OpposedCheck:
    higher_wins = rulings.get("opposed-check") == "higher"
    title = f"Opposed {challenger.title}"
    return OpposedCheck(challenger.name, title, challenger, holder, higher_wins)
