"""The Power Roll: 2d10 and an Attribute, read as one of three Tiers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar, Self

from nightdeck.dice.die import Die, Throw, d
from nightdeck.dice.odds import Odds
from nightdeck.engine.checks import Check, signed
from nightdeck.engine.events import Part
from nightdeck.engine.state import Value
from nightdeck.engine.sums import Term, added_up
from nightdeck.games.cybersteel.rolls.edges import NAMES, edge_parts, net_edges

TIER_2, TIER_3 = 11, 16
CRITICAL = 20
_BONUS = {1: 2, -1: -2}
_TIER_SHIFT = {2: 1, -2: -1}
_NATURAL = Die("roll of 2d10", range(2, 21))


class PowerResult(Value, frozen=True):
    natural: int
    total: int
    tier: int
    critical: bool


@dataclass(frozen=True)
class PowerRoll(Check[PowerResult]):
    name: str
    title: str
    modifiers: tuple[Term, ...]
    edges: tuple[Term, ...] = ()
    any_action_earns: bool = True
    """A Critical earns its Main Action whatever kind of action it was rolled for."""

    knobs: ClassVar[Mapping[str, str]] = {"edge": "Edge", "bane": "Bane", "bonus": "1"}

    def result(self, natural: int) -> PowerResult:
        edge = net_edges(self.edges)
        total = natural + added_up(self.modifiers) + _BONUS.get(edge, 0)
        if natural == CRITICAL:
            return PowerResult(natural, total, tier=3, critical=True)
        tier = 3 if total >= TIER_3 else 2 if total >= TIER_2 else 1
        tier = max(1, min(3, tier + _TIER_SHIFT.get(edge, 0)))
        return PowerResult(natural, total, tier, critical=False)

    def dice(self) -> Sequence[Die[int]]:
        return [d(10), d(10)]

    def roll(self, throw: Throw) -> PowerResult:
        return self.result(sum(throw(die) for die in self.dice()))

    def read(self, net: str) -> PowerResult:
        """The two dice added together, before any modifier."""
        return self.result(_NATURAL.read(net))

    def describe(self, result: PowerResult) -> str:
        if result.critical:
            proviso = "" if self.any_action_earns else " if this was one"
            return f"Tier 3, a Critical (natural 20): take another Main Action{proviso}"
        edge = NAMES[net_edges(self.edges)]
        return f"Tier {result.tier} (total {result.total}{edge and f' with {edge}'})"

    def notable(self, result: PowerResult) -> bool:
        return result.critical

    def parts(self) -> Iterable[Part]:
        return signed(self.modifiers) + edge_parts(self.edges)

    def odds(self) -> Odds[PowerResult]:
        return Odds.of(self.result(a + b) for a in d(10).faces for b in d(10).faces)

    def chances(self, seat: str) -> Iterable[tuple[str, Fraction]]:
        odds = self.odds()
        for tier in (3, 2, 1):
            yield f"Tier {tier}", odds.chance_that(lambda result: result.tier == tier)
        yield "Critical", odds.chance_that(lambda result: result.critical)

    def adjusted(self, knobs: Mapping[str, int]) -> Self:
        return replace(
            self,
            modifiers=(*self.modifiers, ("GM", knobs.get("bonus", 0))),
            edges=(*self.edges, ("GM", knobs.get("edge", 0) - knobs.get("bane", 0))),
        )


def power_roll(
    rulings: Mapping[str, str],
    attribute: Term,
    *modifiers: Term,
    edges: Iterable[Term] = (),
    name: str = "power",
    title: str = "Power Roll",
) -> PowerRoll:
    any_action_earns = rulings.get("critical") != "main-actions"
    return PowerRoll(name, title, (attribute, *modifiers), tuple(edges), any_action_earns)
