"""Reads the modifiers that follow some dice or a group."""

import re
from typing import Literal

from msgspec.structs import replace

from nightdeck.dice.die import Die
from nightdeck.dice.notation.limits import MOST_LIMIT, MOST_MODIFIERS
from nightdeck.dice.notation.modifiers import (
    NO_MODIFIERS,
    Clamp,
    Explode,
    Keep,
    Modifiers,
    Reroll,
    Step,
    Style,
    Tally,
)
from nightdeck.dice.notation.picks import Match, Picks, Rank, by_value, faces_picked
from nightdeck.dice.notation.scanner import COMPARED_NUMBER, VARIABLE, Scanner
from nightdeck.dice.notation.tree import Node

_COUNT = rf"[0-9]+|{VARIABLE}"
_SIGNED = rf"-?[0-9]+|{VARIABLE}"
_PICK = re.compile(rf"(?:([hl])(?!im)({_COUNT})?|([<>=]=?)({_SIGNED})|({_COUNT}))(?=(\|)?)")
_TEST = re.compile(rf"([<>=]=?|!=)({_SIGNED})|({_COUNT})")
_BOUND = re.compile(f"({_SIGNED})")
_LIMIT = re.compile(rf"lim({_COUNT})")
_LIMIT_FIRST = re.compile(r"([0-9]+)(?=[<>=])")
_COUNTS = re.compile(rf"[<>=]=?{COMPARED_NUMBER}")
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


class Suffixes:
    """The modifiers of one term, as they are read. A group has no die."""

    margin: Match | None = None
    _hits: Match | None = None
    _misses: Match | None = None
    _counts_failures = False
    _sort: Literal["", "sa", "sd"] = ""

    def __init__(self, scanner: Scanner, die: Die[int] | Node | None) -> None:
        self._scanner = scanner
        self._dialect = scanner.dialect
        self._die = die
        self._steps: list[Step] = []

    def read(self, found: re.Match[str] | None) -> Modifiers:
        """From the first modifier's word, which has been found and not yet taken."""
        scanner, dialect, steps, previous = self._scanner, self._dialect, self._steps, ""
        while found:
            word = found[0]
            start, scanner.place = found.span()
            if not word and dialect.has_extensions and not _COUNTS.match(scanner.text, start):
                break
            meaning = dialect.words[word]
            if step := self._step(word, meaning, start):
                steps.append(step)
                if meaning == previous and meaning in dialect.joined:
                    self._join_last_two()
                if len(steps) > MOST_MODIFIERS:
                    raise scanner.error(f"the limit is {MOST_MODIFIERS} modifiers a term", start)
            previous, found = meaning, dialect.modifier.match(scanner.text, scanner.place)
        if dialect.explodes_and_rerolls_first:
            steps.sort(key=lambda step: isinstance(step, Keep))
        tally = Tally(self._hits, self._misses) if self._hits or self._misses else None
        if steps or tally or self._sort:
            return Modifiers(tuple(steps), tally, self._sort)
        return NO_MODIFIERS

    def _join_last_two(self) -> None:
        first, second = self._steps[-2:]
        assert not isinstance(first, Clamp)
        assert not isinstance(second, Clamp)
        if first.picks and second.picks:
            self._steps[-2:] = [replace(first, picks=first.picks + second.picks)]

    def _step(self, word: str, meaning: str, start: int) -> Step | None:
        match meaning:
            case "keep" | "drop":
                return self._keep(drop=meaning == "drop")
            case "!" | "xo" | "!!" | "!p":
                return self._explode(meaning, word, start)
            case "ro" | "rr":
                return self._reroll(start, until_clear=meaning == "rr")
            case "min" | "max":
                if not (found := self._scanner.take(_BOUND)):
                    raise self._scanner.error(f"{word!r} needs a number, as in {word}2")
                return Clamp(meaning == "min", self._scanner.whole_number(found, 1))
            case "keep faces" | "drop faces":
                return Keep(self._required(word), drop=meaning == "drop faces")
            case "explode faces":
                return Explode("!", self._by_value(self._required(word), start))
            case "add one":
                return Explode("xo", self._required(word), 1)
            case "ambiguous":
                faces = "|".join(str(pick).removeprefix("=") for pick in self._picks()) or "1"
                advice = f"write ro{faces} to reroll once, or rr{faces} to reroll until clear"
                raise self._scanner.error(f"'r' means two things; {advice}", start)
            case "explode or compare":
                advice = "write x= to explode on a face, or put the dice in brackets to compare"
                raise self._scanner.error(f"'!=' means two things here; {advice}", start)
            case "sa" | "sd":
                self._sort = meaning
            case "highlight":
                self._test()
            case "margin":
                self.margin = self._test() or self._missing(word)
            case "cancel" | "deduct":
                self._deduct(word, start, needs_a_count=meaning == "cancel")
            case _:
                self._count(word, meaning, start)
        return None

    def _keep(self, *, drop: bool) -> Keep:
        picks = self._picks(counting_highest=not drop)
        keeps_one = self._dialect.keeping_none_keeps_one and picks and _picks_none(picks[0])
        if keeps_one:
            picks = (replace(picks[0], count=1),)
        return Keep(picks or (Rank(not drop, 1),), drop)

    def _explode(self, style: Style, word: str, start: int) -> Explode:
        scanner = self._scanner
        picks, limit = self._limited_picks()
        if word == "x" and scanner.text[start + 1 : start + 2].isdigit():
            self._check_not_a_product(picks, start)
        if limit is not None and style in ("!!", "!p"):
            raise scanner.error(f"{style!r} takes no limit; use ! or xo", start)
        if picks and style != "xo":
            self._by_value(picks, start)
        return Explode(style, picks, limit)

    def _check_not_a_product(self, picks: Picks, start: int) -> None:
        """Whoever writes 2d6x10 means times ten, and would never see that nothing happened."""
        die, is_first = self._die, self._dialect.has_extensions and not self._steps
        if is_first and isinstance(die, Die) and not faces_picked(die, picks):
            problem = f"x explodes, and a {die.name} never shows that; to multiply, write *"
            raise self._scanner.error(problem, start)

    def _reroll(self, start: int, *, until_clear: bool) -> Reroll:
        picks, limit = self._limited_picks()
        if until_clear:
            self._by_value(picks, start)
        lowest_first = limit is not None and bool(self._steps or not by_value(picks))
        return Reroll(picks or (Match("==", 1),), until_clear, limit, lowest_first)

    def _count(self, word: str, meaning: str, start: int) -> None:
        if self._dialect.counts_afresh:
            self._misses = None
        elif self._hits:
            advice = "to let failures cancel write 10d10>=8f1, and to test the count (10d10>=8)>=3"
            raise self._scanner.error(f"these dice are counted already; {advice}", start)
        self._hits = Match(word) if meaning == "parity" else self._test() or self._extreme(word)
        self._counts_failures = word == "cf"

    def _deduct(self, word: str, start: int, *, needs_a_count: bool) -> None:
        if self._misses or (needs_a_count and not self._hits):
            raise self._scanner.error("failures cancel one count of successes: 10d10>=8f1", start)
        self._misses = self._test() or self._failures(word)

    def _failures(self, word: str) -> Match:
        """With no number after it, "df" deducts whatever the count took to be failures."""
        hits = self._hits
        if not hits:
            return self._extreme(word)
        if word != "df" or hits.sign not in _OPPOSITES:
            return self._missing(word)
        return hits if self._counts_failures else Match(_OPPOSITES[hits.sign], hits.number)

    def _extreme(self, word: str) -> Match:
        """With no number after it, a success is the highest face and a failure the lowest."""
        if not (word and isinstance(self._die, Die)):
            return self._missing(word)
        return Match("==", self._die.faces[-1 if word == "cs" else 0])

    def _missing(self, word: str) -> Match:
        raise self._scanner.error(f"expected a number to compare with, as in {word}>=5")

    def _limited_picks(self) -> tuple[Picks, int | None]:
        scanner, dialect = self._scanner, self._dialect
        found = scanner.take(_LIMIT_FIRST) if dialect.number_before_comparison_is_a_limit else None
        picks = self._picks()
        if "lim" in scanner.text and dialect.has_extensions:
            found = scanner.take(_LIMIT)
        if not found:
            return picks, None
        if (limit := self._how_many(found, 1)) > MOST_LIMIT:
            raise scanner.error(f"a limit can be {MOST_LIMIT} at most", found.start())
        return picks, limit

    def _required(self, word: str) -> Picks:
        if not (picks := self._picks()):
            problem = f"{word!r} needs to be told which dice, as in {word}6 or {word}>4"
            raise self._scanner.error(problem)
        return picks

    def _by_value(self, picks: Picks, start: int) -> Picks:
        if not by_value(picks):
            problem = "there is always a highest and a lowest die, so this cannot be repeated"
            raise self._scanner.error(f"{problem}; name faces, or act once with ro or ra", start)
        return picks

    def _picks(self, counting_highest: bool | None = None) -> Picks:
        """A bare number is a face, unless told that it counts the highest or the lowest dice."""
        scanner = self._scanner
        picks: Picks = ()
        while found := _PICK.match(scanner.text, scanner.place):
            scanner.place = found.end()
            if rank := found[1]:
                picks += (Rank(rank == "h", self._how_many(found, 2) if found[2] else 1),)
            elif sign := found[3]:
                picks += (self._compared(sign, scanner.whole_number(found, 4)),)
            elif counting_highest is None:
                picks += (Match("==", scanner.whole_number(found, 5)),)
            else:
                picks += (Rank(counting_highest, self._how_many(found, 5)),)
            if found[6] is None or not self._dialect.has_extensions:
                return picks
            scanner.place += 1
        if picks:
            raise scanner.error("expected another face after '|', as in rr1|2")
        return picks

    def _test(self) -> Match | None:
        if not (found := self._scanner.take(_TEST)):
            return None
        sign = found[1]
        return self._compared(sign or "=", self._scanner.whole_number(found, 2 if sign else 3))

    def _compared(self, sign: str, number: int) -> Match:
        if sign == "=" or (len(sign) == 1 and self._dialect.comparisons_include_the_number):
            sign += "="
        return Match(sign, number)

    def _how_many(self, found: re.Match[str], group: int) -> int:
        if (count := self._scanner.whole_number(found, group)) < 0:
            raise self._scanner.error("a number of dice cannot be negative", found.start(group))
        return count


def _picks_none(pick: Match | Rank) -> bool:
    return isinstance(pick, Rank) and not pick.count
