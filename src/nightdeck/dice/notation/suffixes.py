"""Reads the modifiers that follow some dice or a group."""

import re
from typing import Literal, cast

from msgspec.structs import replace

from nightdeck.dice.notation.modifiers import (
    Clamp,
    Explode,
    Keep,
    Match,
    Modifiers,
    Picks,
    Rank,
    Reroll,
    Step,
    Style,
    Tally,
    by_value,
)
from nightdeck.dice.notation.scanner import VARIABLE, Scanner

MOST_MODIFIERS = 100
MOST_LIMIT = 1000

_COUNT = rf"[0-9]+|{VARIABLE}"
_RANK = re.compile(rf"([hl])(?!im)({_COUNT})?")
_MATCH = re.compile(rf"(<=|>=|==?|<|>)(-?[0-9]+|{VARIABLE})")
_BARE = re.compile(f"({_COUNT})")
_SIGNED = re.compile(rf"(-?[0-9]+|{VARIABLE})")
_OR = re.compile(r"\|")
_LIMIT = re.compile(rf"lim({_COUNT})")
_LIMIT_FIRST = re.compile(r"([0-9]+)(?=[<>=])")
# "2d6>1d6" and "2d6>2.5" compare totals, and are not a count with something after it.
_COUNTS = re.compile(rf"(?:<=|>=|==?|<|>)(?:-?[0-9]++|{VARIABLE})(?!d[0-9%(]|\.)")


class Suffixes:
    """The modifiers of one term, as they are read."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._dialect = scanner.dialect
        self._steps: list[Step] = []
        self._hits: Match | None = None
        self._misses: Match | None = None
        self._sort: Literal["", "sa", "sd"] = ""
        self.margin: Match | None = None

    def read(self) -> Modifiers:
        scanner, dialect, previous = self._scanner, self._dialect, ""
        while found := scanner.take(dialect.modifier):
            word = found[0]
            if not word and dialect.has_extensions and not _COUNTS.match(scanner.text, found.end()):
                break
            meaning, start = dialect.words[word], found.start()
            if step := self._step(word, meaning, start):
                self._add(step, joins=meaning == previous and meaning in dialect.joined)
            previous = meaning
            if len(self._steps) > MOST_MODIFIERS:
                raise scanner.error(f"the limit is {MOST_MODIFIERS} modifiers on one term", start)
        if dialect.explodes_and_rerolls_first:
            self._steps.sort(key=lambda step: isinstance(step, Keep))
        tally = Tally(self._hits, self._misses) if self._hits or self._misses else None
        return Modifiers(tuple(self._steps), tally, self._sort)

    def _add(self, step: Step, *, joins: bool) -> None:
        last = self._steps[-1] if joins else None
        if last and not isinstance(last, Clamp) and not isinstance(step, Clamp) and last.picks:
            if step.picks:
                self._steps[-1] = replace(last, picks=last.picks + step.picks)
                return
        self._steps.append(step)

    def _step(self, word: str, meaning: str, start: int) -> Step | None:
        match meaning:
            case "keep" | "drop":
                return self._keep(drop=meaning == "drop")
            case "keep faces" | "drop faces":
                return Keep(self._required(word), drop=meaning == "drop faces")
            case "!" | "xo" | "!!" | "!p":
                return self._explode(cast(Style, meaning), word, start)
            case "explode faces":
                return Explode("!", self._by_value(self._required(word), start))
            case "add one":
                return Explode("xo", self._required(word), 1)
            case "ro" | "rr":
                return self._reroll(start, until_clear=meaning == "rr")
            case "min" | "max":
                if not (found := self._scanner.take(_SIGNED)):
                    raise self._scanner.error(f"{word!r} needs a number, as in {word}2")
                return Clamp(meaning == "min", self._scanner.whole_number(found, 1))
            case "ambiguous":
                faces = "|".join(str(pick).removeprefix("=") for pick in self._picks()) or "1"
                advice = f"write ro{faces} to reroll once, or rr{faces} to reroll until clear"
                raise self._scanner.error(f"'r' means two things; {advice}", start)
            case "sa" | "sd":
                self._sort = meaning
            case _:
                self._score(word, meaning, start)
        return None

    def _keep(self, *, drop: bool) -> Keep:
        found = self._scanner.take(_BARE)
        first = Rank(not drop, self._count(found, 1)) if found else self._pick()
        if self._dialect.keeping_none_keeps_one and isinstance(first, Rank):
            first = replace(first, count=first.count or 1)
        return Keep(self._more(first or Rank(not drop, 1)), drop)

    def _explode(self, style: Style, word: str, start: int) -> Explode:
        scanner = self._scanner
        if word == "!" and self._dialect.has_extensions and scanner.text.startswith("!=", start):
            advice = "write x= to explode on a face, or put the dice in brackets to compare them"
            raise scanner.error(f"'!=' means two things here; {advice}", start)
        picks, limit = self._limited_picks()
        if limit is not None and style in ("!!", "!p"):
            raise scanner.error(f"{style!r} takes no limit; use ! or xo", start)
        return Explode(style, picks if style == "xo" else self._by_value(picks, start), limit)

    def _reroll(self, start: int, *, until_clear: bool) -> Reroll:
        picks, limit = self._limited_picks()
        if until_clear:
            self._by_value(picks, start)
        lowest_first = limit is not None and bool(self._steps or not by_value(picks))
        return Reroll(picks or (Match("==", 1),), until_clear, limit, lowest_first)

    def _score(self, word: str, meaning: str, start: int) -> None:
        scanner = self._scanner
        match = Match(word) if meaning == "parity" else self._match()
        if meaning == "highlight":
            return
        if match is None:
            raise scanner.error(f"expected a number to compare with, as in {word}>=5", start)
        if meaning == "margin":
            self.margin = match
        elif meaning in ("cancel", "deduct"):
            if self._misses or (meaning == "cancel" and not self._hits):
                raise scanner.error("failures cancel one count of successes: 10d10>=8f1", start)
            self._misses = match
        elif self._hits and self._dialect.words.get("cs") != "recount":
            advice = "to let failures cancel write 10d10>=8f1, and to test the count (10d10>=8)>=3"
            raise scanner.error(f"these dice are counted already; {advice}", start)
        else:
            self._hits = match

    def _limited_picks(self) -> tuple[Picks, int | None]:
        scanner, dialect = self._scanner, self._dialect
        found = scanner.take(_LIMIT_FIRST) if dialect.number_before_comparison_is_a_limit else None
        picks = self._picks()
        found = scanner.take(_LIMIT) if dialect.has_extensions else found
        limit = self._count(found, 1) if found else None
        if found and limit and limit > MOST_LIMIT:
            raise scanner.error(f"a limit can be {MOST_LIMIT} at most", found.start())
        return picks, limit

    def _required(self, word: str) -> Picks:
        if not (picks := self._picks()):
            raise self._scanner.error(
                f"{word!r} needs to be told which dice, as in {word}6 or {word}>4"
            )
        return picks

    def _by_value(self, picks: Picks, start: int) -> Picks:
        if not by_value(picks):
            problem = "there is always a highest and a lowest die, so this would never finish"
            raise self._scanner.error(f"{problem}; name faces, or act once with ro or xo", start)
        return picks

    def _picks(self) -> Picks:
        first = self._pick()
        return self._more(first) if first else ()

    def _more(self, first: Match | Rank) -> Picks:
        picks = [first]
        while self._dialect.has_extensions and self._scanner.take(_OR):
            if not (pick := self._pick()):
                raise self._scanner.error("expected another face after '|', as in rr1|2")
            picks.append(pick)
        return tuple(picks)

    def _pick(self) -> Match | Rank | None:
        if found := self._scanner.take(_RANK):
            return Rank(found[1] == "h", self._count(found, 2) if found[2] else 1)
        return self._match()

    def _match(self) -> Match | None:
        scanner = self._scanner
        if found := scanner.take(_BARE):
            return Match("==", scanner.whole_number(found, 1))
        if not (found := scanner.take(_MATCH)):
            return None
        sign = found[1]
        if sign == "=" or (sign in "<>" and self._dialect.comparisons_include_the_number):
            sign += "="
        return Match(sign, scanner.whole_number(found, 2))

    def _count(self, found: re.Match[str], group: int) -> int:
        if (count := self._scanner.whole_number(found, group)) < 0:
            raise self._scanner.error("a number of dice cannot be negative", found.start(group))
        return count
