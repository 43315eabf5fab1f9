"""The odds of an expression, and the questions that people ask of them."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import Literal, NamedTuple

from nightdeck.dice.chance import drawing_from, system_draw
from nightdeck.dice.exact.arithmetic import combined
from nightdeck.dice.exact.budget import Budget
from nightdeck.dice.exact.evaluation import ONE_IN, worked_out
from nightdeck.dice.exact.partial import Partial
from nightdeck.dice.notation.parser import parse
from nightdeck.dice.notation.rolling import roll_with
from nightdeck.dice.notation.spans import span_of
from nightdeck.dice.notation.tree import Chain, Node, descendants
from nightdeck.dice.numbers import COMPARISONS, Number, whole_if_possible
from nightdeck.errors import BadInput

MOST_SAMPLES = 20_000
_MOST_SAMPLED_WORK = 500_000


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
    """`weights` out of `total` for each listed outcome, lowest first. `precision` says what they are:

    - "exact". If some chance lies `beyond` the list, questions about it are still answered exactly.
    - "bounds". Each is at least its weight, and at most that plus `beyond`.
    - "sampled". They are counts from `total` random rolls.
    """

    def __init__(
        self, expression: str, odds: Partial, node: Node | None = None, *, sampled: bool = False
    ) -> None:
        self.expression = expression
        self._odds, self._node = odds, node
        self._way = odds.lost.way if odds.lost else 0
        self.precision: Literal["exact", "bounds", "sampled"]
        self.precision = (
            "sampled" if sampled else "bounds" if odds.lost and not self._way else "exact"
        )
        self.total = odds.total
        outcomes = sorted(odds.weights)
        if self._way:
            outcomes = self._until_little_remains(outcomes[:: self._way])[:: self._way]
        if outcomes and type(outcomes[0]) is type(outcomes[-1]) is type(sum(outcomes)) is int:
            in_order = len(outcomes) == len(odds.weights) and outcomes == list(odds.weights)
            self.weights = odds.weights if in_order else {n: odds.weights[n] for n in outcomes}
        else:
            self.weights = {whole_if_possible(n): odds.weights[n] for n in outcomes}

    def _until_little_remains(self, outcomes: list[Number]) -> list[Number]:
        listed = list(accumulate(map(self._odds.weights.__getitem__, outcomes)))
        return outcomes[: bisect_left(listed, self.total - (self.total - 1) // ONE_IN) + 1]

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

    def _chance(self, sign: str, outcome: Number | float) -> Chance:
        odds, holds = self._odds, COMPARISONS[sign]
        if self._way and self._node and odds.lost and odds.lost.holds(outcome):
            odds = worked_out(
                self._node, Budget(), lambda odds: not (odds.lost and odds.lost.holds(outcome))
            )
        ways = sum(ways for n, ways in odds.weights.items() if holds(n, outcome))
        if self.precision == "bounds":
            return Bounds(Fraction(ways, odds.total), Fraction(ways + odds.missing, odds.total))
        return Fraction(
            ways + odds.missing * holds(self._way * math.inf if self._way else 0, outcome),
            odds.total,
        )

    def against(self, other: "Distribution") -> Versus:
        """The chances that this comes out higher than, equal to and lower than the other."""
        chances = []
        for sign in (">", "==", "<"):
            if (self._odds.lost or other._odds.lost) and self._node and other._node:
                odds = worked_out(Chain(self._node, ((sign, other._node),)), Budget())
            else:
                odds = combined(self._odds, sign, other._odds, Budget())
            chances.append(Distribution(sign, odds).chance(1))
        return Versus(*chances)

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
        return self._approximately(
            self._odds.mean if self._odds.mean is not None else self._moments[0]
        )

    @property
    def deviation(self) -> float | None:
        """The standard deviation, to the precision of a float or of the list."""
        variance = self._approximately(self._moments[1])
        return None if variance is None else math.sqrt(variance)

    @cached_property
    def _moments(self) -> tuple[Fraction, Fraction]:
        weights = self._odds.weights
        total = sum(weights.values())
        mean = Fraction(sum(n * ways for n, ways in weights.items()), total)
        return mean, Fraction(sum(n * n * ways for n, ways in weights.items()), total) - mean**2

    def _approximately(self, number: Fraction) -> float | None:
        # What is not listed can outweigh all that is, if it is an exponent.
        nodes = descendants(self._node) if self._node and self._odds.lost else ()
        powers = (
            node.rest[0][1] for node in nodes if isinstance(node, Chain) and node.rest[0][0] == "**"
        )
        runs_away = any(span_of(exponent).magnitude == math.inf for exponent in powers)
        return None if runs_away or abs(number) > 1e300 else float(number)

    def percentile(self, percent: Number | float) -> Number:
        """The lowest outcome that is reached or undercut in at least this percent of rolls."""
        if not 0 <= percent <= 100 or (self._odds.lost and not 1e-6 <= percent <= 100 - 1e-6):
            ends = "; open-ended dice have no 0th or 100th" if self._odds.lost else ""
            raise BadInput(f"a percentile is from 0 to 100{ends}")
        unlisted = self.total - sum(self.weights.values())
        below = list(accumulate(self.weights.values(), initial=unlisted * (self._way < 0)))[1:]
        return list(self.weights)[bisect_left(below, Fraction(str(percent)) * self.total / 100)]


def odds(
    expression: str, *, dialect: str = "default", variables: Mapping[str, object] | None = None
) -> Distribution:
    """The odds of an expression such as "4d6kh3". Raises `TooCostly` where `estimate` would do."""
    parsed = parse(expression, dialect, variables)
    return Distribution(str(parsed), worked_out(parsed.root, Budget()), parsed.root)


def estimate(
    expression: str,
    *,
    seed: int | None = None,
    dialect: str = "default",
    variables: Mapping[str, object] | None = None,
) -> Distribution:
    """Counts from as many random rolls as take about a second."""
    parsed = parse(expression, dialect, variables)
    draw = system_draw if seed is None else drawing_from(Random(seed))
    work = parsed.dice + 5 * sum(1 for _ in descendants(parsed.root))
    rolls = max(5, min(MOST_SAMPLES, int(_MOST_SAMPLED_WORK / work)))
    counts = Counter(roll_with(parsed, draw).total for _ in range(rolls))
    return Distribution(str(parsed), Partial(dict(counts), rolls), sampled=True)
