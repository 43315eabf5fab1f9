"""The Save: one d10 to end an effect."""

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
from nightdeck.games.cybersteel.rolls.edges import edge_parts, net_edges

EDGE_BONUS = 2


class SaveResult(Value, frozen=True):
    total: int
    success: bool


@dataclass(frozen=True)
class Save(Check[SaveResult]):
    name: str
    title: str
    target: int
    modifiers: tuple[Term, ...] = ()
    edges: tuple[Term, ...] = ()
    results: tuple[str, str] = ("the effect continues", "the effect ends")
    """What a failure means, and a success."""

    knobs: ClassVar[Mapping[str, str]] = {"edge": "Edge", "bane": "Bane"}

    def result(self, face: int) -> SaveResult:
        # A Save has no Tier to shift, so a Double is worth no more (ruling save-modifiers).
        edge = max(-1, min(1, net_edges(self.edges)))
        total = face + EDGE_BONUS * edge + added_up(self.modifiers)
        return SaveResult(total, total >= self.target)

    def dice(self) -> Sequence[Die[int]]:
        return [d(10)]

    def roll(self, throw: Throw) -> SaveResult:
        return self.result(throw(d(10)))

    def read(self, net: str) -> SaveResult:
        return self.result(d(10).read(net))

    def describe(self, result: SaveResult) -> str:
        return f"{result.total} against {self.target}, {self.results[result.success]}"

    def passed(self, result: SaveResult) -> bool:
        return result.success

    def parts(self) -> Iterable[Part]:
        return signed(self.modifiers) + edge_parts(self.edges)

    def odds(self) -> Odds[SaveResult]:
        return Odds.of(map(self.result, d(10).faces))

    def chances(self, seat: str) -> Iterable[tuple[str, Fraction]]:
        yield "Success", self.odds().chance_that(self.passed)

    def adjusted(self, knobs: Mapping[str, int]) -> Self:
        edge = knobs.get("edge", 0) - knobs.get("bane", 0)
        return replace(self, edges=(*self.edges, ("GM", edge)))


def adds_attribute(rulings: Mapping[str, str]) -> bool:
    return rulings.get("save-modifiers") == "attribute"


def save(
    rulings: Mapping[str, str],
    *,
    attribute: Term | None = None,
    edges: Iterable[Term] = (),
    name: str = "save",
    title: str = "Save",
) -> Save:
    """`edges` holds only those that a rule grants to Saves by name."""
    target = 10 if rulings.get("save-target") == "ten" else 6
    modifiers = (attribute,) if attribute and adds_attribute(rulings) else ()
    return Save(name, title, target, modifiers, tuple(edges))
