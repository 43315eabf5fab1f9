"""Up to four expressions or pools, side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations

from nightdeck.dice import distribution, summary
from nightdeck.dice.distribution import Distribution, Versus
from nightdeck.engine.checks import PoolKind
from nightdeck.engine.state import GM
from nightdeck.errors import BadInput, TooCostly
from nightdeck.pages.chart import Chart

MOST_COMPARED = 4
MEASURES = {"chance": "Exactly", "at_least": "At least", "at_most": "At most"}
_MOST_POINTS = 120


@dataclass
class Compared:
    text: str
    kind: str
    odds: Distribution | None = None
    chances: list[tuple[str, Fraction]] = field(default_factory=list)
    rows: list[summary.Row] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)
    caveat: str = ""
    problem: str = ""
    can_estimate: bool = False


@dataclass(frozen=True)
class Comparison:
    entries: list[Compared]
    chart: Chart | None
    contests: list[tuple[int, int, Versus]]


def compare(
    typed: Sequence[tuple[str, str]], pools: Mapping[str, PoolKind], measure: str, *, estimate: bool
) -> Comparison:
    """`typed` holds each text with its kind: a dialect, or one of `pools`."""
    entries = [_worked(Compared(text, kind), pools, estimate) for text, kind in typed]
    series = {n: _series(entry, measure) for n, entry in enumerate(entries) if entry.odds}
    contests = []
    for (n, one), (m, other) in combinations(enumerate(entries), 2):
        if one.odds and other.odds:
            try:
                contests.append((n, m, one.odds.against(other.odds)))
            except TooCostly:
                break
    return Comparison(entries, Chart.of(series) if series else None, contests)


def _worked(entry: Compared, pools: Mapping[str, PoolKind], estimate: bool) -> Compared:
    if not entry.text.strip():
        return entry
    try:
        if pool := pools.get(entry.kind):
            check, odds = pool.check(entry.text), pool.odds(entry.text)
            entry.chances = list(check.chances(GM))
            title = f"{check.title}: {pool.measure}"
            entry.odds = Distribution.of(title, odds)
        else:
            entry.odds = _notation(entry, estimate)
    except BadInput as error:
        entry.problem, entry.can_estimate = str(error), isinstance(error, TooCostly)
        return entry
    entry.rows, entry.facts = summary.bars(entry.odds, _MOST_POINTS), summary.facts(entry.odds)
    entry.caveat = summary.caveat(entry.odds, entry.rows)
    return entry


def _notation(entry: Compared, estimate: bool) -> Distribution:
    try:
        return distribution.odds(entry.text, dialect=entry.kind)
    except TooCostly:
        if not estimate:
            raise
        return distribution.estimate(entry.text, dialect=entry.kind)


def _series(entry: Compared, measure: str) -> list[tuple[int | Fraction, float]]:
    if measure == "chance":
        # Outcomes that are taken together share their chance, so that curves stay comparable.
        return [(Fraction(r.low + r.high, 2), r.chance / r.outcomes) for r in entry.rows]
    return [
        (r.low, r.at_least) if measure == "at_least" else (r.high, r.at_most) for r in entry.rows
    ]
