"""The odds of an expression, and the questions that people ask of them."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, cached_property
from itertools import accumulate
from random import Random
from typing import Literal, NamedTuple

from nightdeck.dice.exact.arithmetic import combined
from nightdeck.dice.exact.budget import Budget
from nightdeck.dice.exact.evaluation import ONE_IN, at_depth, best_within, deepened, worked_out
from nightdeck.dice.exact.ordering import in_order
from nightdeck.dice.exact.partial import Partial
from nightdeck.dice.notation.parser import parse
from nightdeck.dice.notation.spans import span_of
from nightdeck.dice.notation.tree import Chain, Expression, Node, descendants
from nightdeck.dice.numbers import COMPARISONS, Number
from nightdeck.dice.odds import Odds
from nightdeck.dice.sampling import sampled_totals
from nightdeck.errors import BadInput


class Bounds(NamedTuple):
    """A chance that is not known exactly, but lies between these."""

    low: Fraction
    high: Fraction

    def __float__(self) -> float:
        return float((self.low + self.high) / 2)


Chance = Fraction | Bounds


class Versus(NamedTuple):
    higher: Chance
    equal: Chance
    lower: Chance


class Distribution:
    """`weights` out of `total` for each listed outcome, lowest first, of some `precision`:

    - "exact". If some chance lies `beyond` the list, questions about it are still answered exactly.
    - "bounds". Each is at least its weight, and at most that plus `beyond`.
    - "sampled". They are counts from `total` random rolls.
    """

    def __init__(
        self,
        source: Expression | str,
        odds: Partial,
        budget: Budget | None = None,
        *,
        sampled: bool = False,
    ) -> None:
        """Only odds whose `source` is an expression can be followed past their list."""
        self._source, self._odds = source, odds
        self._way = odds.lost.way if odds.lost else 0
        self.precision: Literal["exact", "bounds", "sampled"] = (
            "sampled" if sampled else "bounds" if odds.lost and not self._way else "exact"
        )
        self.total = odds.total
        self.weights: dict[Number, int] = in_order(odds, budget or Budget(math.inf))
        if self._way:
            self._drop_the_far_end()

    @classmethod
    def of(cls, title: str, odds: Odds[int]) -> "Distribution":
        """Odds that were found without notation, such as those of a symbol pool."""
        return cls(title, Partial(dict(odds.weights), odds.total))

    def _drop_the_far_end(self) -> None:
        """The list stops as soon as little remains."""
        weights, remains = dict(self.weights), self._odds.missing
        little = (self.total - 1) // ONE_IN
        for n in reversed(self.weights) if self._way > 0 else self.weights:
            remains += weights[n]
            if remains > little:
                break
            del weights[n]
        self.weights = weights

    @property
    def expression(self) -> str:
        """In a spelling that has one meaning, whatever dialect it was typed in."""
        return str(self._source)

    @property
    def _node(self) -> Node | None:
        return self._source.root if isinstance(self._source, Expression) else None

    def __repr__(self) -> str:
        return (
            f"<Distribution of {self.expression}: {len(self.weights)} outcomes, {self.precision}>"
        )

    @cached_property
    def outcomes(self) -> dict[Number, Fraction]:
        return {n: Fraction(ways, self.total) for n, ways in self.weights.items()}

    @cached_property
    def beyond(self) -> Fraction:
        """The chance of all that is not listed."""
        return Fraction(self.total - sum(self.weights.values()), self.total)

    def chance(self, outcome: Number | float) -> Chance:
        return self._chance("==", outcome)

    def at_least(self, outcome: Number | float) -> Chance:
        return self._chance(">=", outcome)

    def at_most(self, outcome: Number | float) -> Chance:
        return self._chance("<=", outcome)

    def _chance(self, sign: str, typed: Number | float) -> Chance:
        odds, holds = self._odds, COMPARISONS[sign]
        if isinstance(typed, float) and not math.isfinite(typed):
            return Fraction(holds(0, typed))
        outcome = Fraction(repr(typed)) if isinstance(typed, float) else typed

        def is_placed(odds: Partial) -> bool:
            return not (odds.lost and odds.lost.holds(outcome))

        if self._way and self._node and not is_placed(odds):
            odds = worked_out(self._node, Budget(), is_placed)
        ways = sum(ways for n, ways in odds.weights.items() if holds(n, outcome))
        if self.precision == "bounds":
            return Bounds(Fraction(ways, odds.total), Fraction(ways + odds.missing, odds.total))
        if odds.lost and holds(odds.lost.way * math.inf, outcome):
            ways += odds.missing
        return Fraction(ways, odds.total)

    def against(self, other: "Distribution") -> Versus:
        """The chances that this comes out higher than, equal to and lower than the other."""
        budget = Budget()

        @cache
        def both(depth: int) -> tuple[Partial, Partial]:
            return self._at_depth(budget), other._at_depth(budget)

        def compared(sign: str, budget: Budget) -> Partial:
            ours, theirs = both(budget.depth)
            return combined(ours, sign, theirs, budget)

        def chance(sign: str) -> Chance:
            return Distribution(sign, deepened(compared, sign, budget)).chance(1)

        return Versus(*map(chance, (">", "==", "<")))

    def _at_depth(self, budget: Budget) -> Partial:
        budget.settles_for_bounds = self.precision == "bounds"
        return at_depth(self._node, budget) if self._node and self._odds.lost else self._odds

    @property
    def mean(self) -> Fraction | None:
        """Exact, or nothing. `approximate_mean` is there for the rest."""
        return None if self.precision == "sampled" else self._odds.mean

    @property
    def variance(self) -> Fraction | None:
        """Exact, or nothing."""
        return None if self._odds.lost or self.precision == "sampled" else self._moments[1]

    @property
    def approximate_mean(self) -> float | None:
        if (mean := self._odds.mean) is not None:
            return float(mean) if abs(mean) < 10**300 else None
        return None if self._is_too_wild else float(self._moments[0])

    @property
    def deviation(self) -> float | None:
        """The standard deviation, to the precision of a float or of the list."""
        return None if self._is_too_wild else math.sqrt(self._moments[1])

    @cached_property
    def _moments(self) -> tuple[Fraction, Fraction]:
        placed = sum(self._odds.weights.values())
        mean = Fraction(self._odds.moment(1), placed)
        return mean, Fraction(self._odds.moment(2), placed) - mean**2

    @cached_property
    def _is_too_wild(self) -> bool:
        """A float cannot hold its moments, or what is not listed could outweigh what is."""
        odds = self._odds
        farthest = max(map(abs, odds.weights))
        if farthest > 10**150:
            return True
        if not (odds.lost and self._node):
            return False
        chains = (node for node in descendants(self._node) if isinstance(node, Chain))
        exponents = (node for chain in chains for sign, node in chain.rest if sign == "**")
        if any(span_of(exponent).magnitude == math.inf for exponent in exponents):
            return True
        return bool(1000 * odds.missing * farthest**2 > odds.moment(2) + odds.total)

    def percentile(self, percent: Number | float) -> Number:
        """The lowest outcome that is reached or undercut in at least this percent of rolls."""
        if not 0 <= percent <= 100 or (self._odds.lost and not 1e-6 <= percent <= 100 - 1e-6):
            ends = "; open-ended dice have no 0th or 100th" if self._odds.lost else ""
            raise BadInput(f"a percentile is from 0 to 100{ends}")
        ways = Fraction(str(percent)) * self.total / 100
        return list(self.weights)[bisect_left(self._up_to_each, ways)]

    @cached_property
    def _up_to_each(self) -> list[int]:
        unlisted = self.total - sum(self.weights.values())
        return list(accumulate(self.weights.values(), initial=unlisted * (self._way < 0)))[1:]


def odds(
    expression: str, *, dialect: str = "default", variables: Mapping[str, object] | None = None
) -> Distribution:
    """The odds of an expression such as "4d6kh3". Raises `TooCostly` where `estimate` would do."""
    parsed = parse(expression, dialect, variables)
    budget = Budget()
    return Distribution(parsed, best_within(parsed.root, budget), budget)


def estimate(
    expression: str,
    *,
    seed: int | None = None,
    dialect: str = "default",
    variables: Mapping[str, object] | None = None,
) -> Distribution:
    """Counts from random rolls: up to 20,000, and fewer where they would take over a second."""
    parsed = parse(expression, dialect, variables)
    counts = sampled_totals(parsed, Random(seed))
    return Distribution(parsed, Partial(dict(counts), counts.total()), sampled=True)
