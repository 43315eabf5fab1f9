"""Trait rolls: simple ones against a target, and contested ones against a node or the network."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from math import lcm
from typing import ClassVar, Literal, Self

from nightdeck.dice.die import Die, Throw
from nightdeck.engine.checks import Check, signed
from nightdeck.engine.events import Part
from nightdeck.engine.state import Value
from nightdeck.engine.sums import Term, added_up
from nightdeck.errors import BadInput
from nightdeck.games.cyberspace.aces import NEVER, Series, reaching, roll_acing

DIE_TYPES = (4, 6, 8, 10, 12)
USUAL_TARGET = 4
RAISE = 4
WILD_DIE = 6
_NET = re.compile(r"([1-9]\d{0,3})(?:[\s,]+([1-9]\d{0,3}))?(?:\s*vs\s*([1-9]\d{0,3}))?", re.I)


@cache
def named_die(role: str, sides: int) -> Die[int]:
    return Die(f"{role} d{sides}", range(1, sides + 1))


def stepped(sides: int, steps: int) -> int:
    """Some die types up or down, and never past a d4 or a d12 (ruling ice-dice)."""
    return min(DIE_TYPES[-1], max(DIE_TYPES[0], sides + 2 * steps))


class Trait(Value, frozen=True):
    sides: int
    modifiers: tuple[Term, ...] = ()
    wild_card: bool = True

    @property
    def modifier(self) -> int:
        return added_up(self.modifiers)

    def dice(self, whose: str = "") -> list[Die[int]]:
        """The skill die, then any wild die. Each has its own name, since a 1 differs on them."""
        skill = named_die(f"{whose}skill", self.sides)
        return [skill, named_die(f"{whose}wild", WILD_DIE)] if self.wild_card else [skill]

    def __str__(self) -> str:
        kind = "Wild Card" if self.wild_card else "Extra"
        return f"d{self.sides}{f'{self.modifier:+}' if self.modifier else ''} ({kind})"


class Result(Value, frozen=True):
    outcome: Literal["critical failure", "failure", "tie", "success"]
    total: int
    opposing: int | None = None
    """The opponent's total, if it came to their roll."""
    raises: int = 0
    skill_die_one: bool = False
    """It draws a challenge, even on a success (ruling kept-one)."""

    @property
    def success(self) -> bool:
        return self.outcome == "success"

    @property
    def successes(self) -> int:
        """One for the success, and one for each raise."""
        return self.success + self.raises

    @property
    def verdict(self) -> str:
        raises = {0: "", 1: " with a raise"}.get(self.raises, f" with {self.raises} raises")
        return f"{self.outcome}{raises}"

    @property
    def critical(self) -> bool:
        return self.outcome == "critical failure"

    @property
    def failed(self) -> bool:
        """A tie has not (ruling contest-tie)."""
        return self.outcome == "failure" or self.critical


@dataclass(frozen=True)
class TraitRoll(Check[Result]):
    name: str
    title: str
    trait: Trait
    target: int = USUAL_TARGET
    opponent: Trait | None = None
    wins_ties: bool = False
    benny_on_critical: bool = True

    knobs: ClassVar[Mapping[str, str]] = {"bonus": "1"}

    def result(
        self, best: int, opposing: int | None = None, skill_die: int | None = None
    ) -> Result:
        """`best` and `opposing` are each side's better die, with its aces and no modifier."""
        total = best + self.trait.modifier
        if self.trait.wild_card and best == 1:
            return Result("critical failure", total)
        one = (skill_die or best) == 1
        if total < self.target:
            return Result("failure", total, skill_die_one=one)
        if self.opponent is None or opposing is None:
            return Result("success", total, None, (total - self.target) // RAISE, one)
        return self.contest(total, opposing + self.opponent.modifier, one)

    def contest(self, total: int, theirs: int, one: bool) -> Result:
        """A total that has reached its target, against the opponent's."""
        if total > theirs or (total == theirs and self.wins_ties):
            return Result("success", total, theirs, (total - theirs) // RAISE, one)
        return Result("tie" if total == theirs else "failure", total, theirs, skill_die_one=one)

    def _opposing_dice(self) -> list[Die[int]]:
        return self.opponent.dice("foe's ") if self.opponent else []

    def _is_contested_at(self, best: int) -> bool:
        """A roll that has already failed is not answered (ruling contest)."""
        return self.opponent is not None and self.result(best).success

    def dice(self) -> Sequence[Die[int]]:
        return self.trait.dice() + self._opposing_dice()

    def roll(self, throw: Throw) -> Result:
        mine = [roll_acing(die, throw) for die in self.trait.dice()]
        answering = self._opposing_dice() if self._is_contested_at(max(mine)) else []
        opposing = max((roll_acing(die, throw) for die in answering), default=None)
        return self.result(max(mine), opposing, skill_die=mine[0])

    def read(self, net: str) -> Result:
        mine, opposing = self._typed(net)
        return self.result(max(mine), opposing, skill_die=mine[0])

    def _typed(self, net: str) -> tuple[list[int], int | None]:
        """The better die, or the skill die and the wild die; then "vs" and the opponent's best."""
        match = _NET.fullmatch(net.strip())
        if not match or (match[2] and not self.trait.wild_card) or (match[3] and not self.opponent):
            against = " vs 5" if self.opponent else ""
            both = f", or both dice as in '1 7{against}'" if self.trait.wild_card else ""
            raise BadInput(f"give the roll with aces and no modifier, as in '7{against}'{both}")
        mine = [int(total) for total in (match[1], match[2]) if total]
        if not match[3] and self._is_contested_at(max(mine)):
            raise BadInput(f"give the opponent's roll too, as in '{match[0]} vs 5'")
        return mine, int(match[3]) if match[3] else None

    def doubt(self, net: str) -> str:
        mine, opposing = self._typed(net)
        dice = self.trait.dice()
        claims = [(mine[0], dice)] if len(mine) == 1 else [(mine[0], dice[:1]), (mine[1], dice[1:])]
        if opposing:
            claims.append((opposing, self._opposing_dice()))
        for total, sources in claims:
            if all(total % len(die.faces) == 0 for die in sources):
                return f"A {sources[0].name} cannot stop at {total}: it aces, so roll on and add."
        return ""

    def describe(self, result: Result) -> str:
        if result.outcome == "critical failure":
            return "critical failure, with a 1 on both dice"
        against = self.target if result.opposing is None else f"a roll of {result.opposing}"
        challenge = "; a 1 on the skill die draws a challenge" if result.skill_die_one else ""
        return f"{result.total} against {against}, {result.verdict}{challenge}"

    def passed(self, result: Result) -> bool | None:
        """A tie is no failure, and has none of a failure's fallout (ruling contest-tie)."""
        return None if result.outcome == "tie" else result.success

    def notable(self, result: Result) -> bool:
        return result.critical or (result.raises > 1 and self.passed(result) is True)

    def parts(self) -> Iterable[Part]:
        return signed(self.trait.modifiers)

    def with_modifier(self, term: Term) -> Self:
        trait = Trait(self.trait.sides, (*self.trait.modifiers, term), self.trait.wild_card)
        return replace(self, trait=trait)

    def adjusted(self, knobs: Mapping[str, int]) -> Self:
        return self.with_modifier(("GM", knobs.get("bonus", 0)))

    def chances(self, seat: str) -> Iterable[tuple[str, Fraction]]:
        success = self.chance(lambda result: result.success)
        yield "Success", success
        yield "Raise", self.chance(lambda result: result.raises > 0)
        if self.opponent:
            yield "Tie", self.chance(lambda result: result.outcome in ("tie", "success")) - success
        yield "Critical failure", self._critical_chance
        yield "Skill die one", Fraction(1, self.trait.sides) - self._critical_chance
        with_benny = self.chance(lambda result: result.success, benny=True)
        yield "Success with Benny", with_benny
        yield "Benny gain", with_benny - success

    @property
    def _critical_chance(self) -> Fraction:
        is_critical = self.result(1).outcome == "critical failure"
        return is_critical * (1 - reaching(self.trait.dice(), 2).first())

    def chance(self, good: Callable[[Result], bool], *, benny: bool = False) -> Fraction:
        """The chance of a `good` result: one that any higher roll would also give.

        With `benny`, a roll that falls short is made once more, and the opponent's stands.
        """
        mine, theirs = self.trait.dice(), self._opposing_dice()
        step = lcm(*(len(die.faces) for die in self.dice()))
        may_retry = Series.constant(1 - self._critical_chance * (not self.benny_on_critical))

        def beating(least: int) -> Series:
            once = reaching(mine, least, step)
            return once + (may_retry - once) * once if benny else once

        def meeting_and_beating(opposing: int, least: int) -> Series:
            met = reaching(theirs, opposing, step) - reaching(theirs, opposing + 1, step)
            return met * beating(least)

        if self.opponent is None:
            return beating(self._least_roll(good, None)).first()
        # From here up neither the target nor a critical failure matters, so each point more
        # for the opponent asks exactly one more of the roller, and the series hold.
        steady = max(1, max(self.target, self.trait.modifier + 2) - self.opponent.modifier)
        low = (meeting_and_beating(n, self._least_roll(good, n)) for n in range(1, steady))
        least = self._least_roll(good, steady)
        high = (meeting_and_beating(steady + n, least + n) for n in range(step))
        return sum(low, NEVER).first() + sum(high, NEVER).total()

    def _least_roll(self, good: Callable[[Result], bool], opposing: int | None) -> int:
        rolls = range(1, 2**30)
        return rolls[bisect_left(rolls, True, key=lambda best: good(self.result(best, opposing)))]


def trait_roll(
    rulings: Mapping[str, str],
    trait: Trait,
    *,
    target: int = USUAL_TARGET,
    opponent: Trait | None = None,
    name: str = "trait",
    title: str = "Trait roll",
) -> TraitRoll:
    wins_ties = rulings.get("contest-tie") == "persona-wins"
    benny_on_critical = rulings.get("critical") != "no-benny"
    return TraitRoll(name, title, trait, target, opponent, wins_ties, benny_on_critical)
