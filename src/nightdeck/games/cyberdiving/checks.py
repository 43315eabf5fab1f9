"""A d20 and a skill: against a target number, or against an ICE's own d20."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import ClassVar, Self

from nightdeck.dice.die import Die, Throw, d
from nightdeck.dice.odds import Odds
from nightdeck.engine.checks import Check, signed
from nightdeck.engine.events import Part
from nightdeck.engine.state import Value
from nightdeck.engine.sums import Term, added_up
from nightdeck.errors import BadInput

USUAL_TARGET = 15
"""Ours: the book leaves the core roll to rules that it does not print (ruling checks)."""
FOES_D20 = Die("foe's d20", range(1, 21))


class Result(Value, frozen=True):
    total: int
    against: int
    success: bool


@dataclass(frozen=True)
class D20Check(Check[Result]):
    name: str
    title: str
    modifiers: tuple[Term, ...]
    """The diver's skill, and all that is added to it."""

    knobs: ClassVar[Mapping[str, str]] = {"bonus": "1"}

    @abstractmethod
    def result(self, faces: Sequence[int]) -> Result:
        """What one face of each of `dice` means."""

    @property
    def bonus(self) -> int:
        return added_up(self.modifiers)

    def dice(self) -> Sequence[Die[int]]:
        return [d(20)]

    def roll(self, throw: Throw) -> Result:
        return self.result([throw(die) for die in self.dice()])

    def read(self, net: str) -> Result:
        typed, dice = net.casefold().split("vs"), self.dice()
        if len(typed) != len(dice):
            example = " vs ".join(["12", "7"][: len(dice)])
            raise BadInput(f"give each d20 before any bonus, such as {example!r}")
        return self.result([die.read(face.strip()) for die, face in zip(dice, typed, strict=True)])

    def describe(self, result: Result) -> str:
        return f"{result.total} against {result.against}"

    def passed(self, result: Result) -> bool:
        return result.success

    def parts(self) -> Iterable[Part]:
        return signed(self.modifiers)

    def odds(self) -> Odds[Result]:
        return Odds.of(map(self.result, product(*(die.faces for die in self.dice()))))

    def chances(self, seat: str) -> Iterable[tuple[str, Fraction]]:
        yield "Success", self.odds().chance_that(self.passed)

    def adjusted(self, knobs: Mapping[str, int]) -> Self:
        return replace(self, modifiers=(*self.modifiers, ("GM", knobs.get("bonus", 0))))


@dataclass(frozen=True)
class RollHigh(D20Check):
    target: int

    def result(self, faces: Sequence[int]) -> Result:
        total = faces[0] + self.bonus
        return Result(total, self.target, total >= self.target)

    def describe(self, result: Result) -> str:
        return f"{result.total} against TN {result.against}"


@dataclass(frozen=True)
class RollUnder(D20Check):
    def result(self, faces: Sequence[int]) -> Result:
        return Result(faces[0], self.bonus, faces[0] <= self.bonus)

    def describe(self, result: Result) -> str:
        return f"{result.total}, needing {result.against} or less"


@dataclass(frozen=True)
class Contest(D20Check):
    ice_bonus: int
    diver_wins_ties: bool

    def dice(self) -> Sequence[Die[int]]:
        return [d(20), FOES_D20]

    def result(self, faces: Sequence[int]) -> Result:
        diver, ice = faces[0] + self.bonus, faces[1] + self.ice_bonus
        return Result(diver, ice, diver > ice or (diver == ice and self.diver_wins_ties))


@dataclass(frozen=True)
class FixedDodge(D20Check):
    """Only the attacker rolls, and hits on equalling the Dodge as a diver does against ICE."""

    attack: int

    def dice(self) -> Sequence[Die[int]]:
        return [FOES_D20]

    def result(self, faces: Sequence[int]) -> Result:
        attack = faces[0] + self.attack
        return Result(self.bonus, attack, attack < self.bonus)


def stat_bonus(rulings: Mapping[str, str], stat: int) -> int:
    return stat // 2 - 1 if rulings.get("stat-bonus") == "half" else stat - 5


def skill_check(
    rulings: Mapping[str, str],
    skill: Term,
    *modifiers: Term,
    target: int | None = None,
    name: str = "skill",
    title: str = "Skill roll",
) -> D20Check:
    """`target` is a number that the book prints, such as an ICE's Dodge."""
    # The combat example rolls high against a printed number, so no reading changes that.
    if target is None and rulings.get("checks") == "roll-under":
        return RollUnder(name, title, (skill, *modifiers))
    return RollHigh(name, title, (skill, *modifiers), USUAL_TARGET if target is None else target)


def opposed_check(
    skill: Term, *modifiers: Term, against: int, name: str = "opposed", title: str = "Opposed roll"
) -> D20Check:
    """Such as Cyberstealth against Perception, where the diver must come out higher."""
    return Contest(name, title, (skill, *modifiers), against, diver_wins_ties=False)


def dodge_check(
    rulings: Mapping[str, str], cyberdiving: int, *modifiers: Term, wil: int | None, attack: int
) -> D20Check:
    terms = [("Cyberdiving", cyberdiving), *modifiers]
    if wil is not None and rulings.get("dodge") != "no-wil":
        terms.insert(1, ("WIL bonus", stat_bonus(rulings, wil)))
    if rulings.get("dodge") == "fixed":
        return FixedDodge("dodge", "Dodge", tuple(terms), attack)
    return Contest("dodge", "Dodge", tuple(terms), attack, diver_wins_ties=True)
