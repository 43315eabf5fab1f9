"""The six symbol dice, pools of them, and what is left when their symbols cancel."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import add, mul
from typing import NamedTuple

from nightdeck.dice.die import Die, Throw
from nightdeck.dice.odds import Odds
from nightdeck.dice.symbols import tally_odds
from nightdeck.errors import BadInput
from nightdeck.names import counted, listed, unknown

MOST_DICE = 40
MOST_SYMBOLS = 99

SYMBOLS = {
    "s": "success",
    "a": "advantage",
    "tr": "triumph",
    "f": "failure",
    "t": "threat",
    "d": "despair",
}


def _die(name: str, faces: str) -> Die[str]:
    words = [" ".join(SYMBOLS.get(s, "blank") for s in face.split()) for face in faces.split(",")]
    return Die(name, tuple(words))


DICE = {
    die.name: die
    for die in (
        _die("proficiency", "-, s, s, s s, s s, a, s a, s a, s a, a a, a a, tr"),
        _die("ability", "-, s, s, s s, a, a, s a, a a"),
        _die("boost", "-, -, s, s a, a a, a"),
        _die("challenge", "-, f, f, f f, f f, t, t, f t, f t, t t, t t, d"),
        _die("difficulty", "-, f, f f, t, t, t, t t, f t"),
        _die("setback", "-, -, f, f, t, t"),
    )
}

_INITIALS = {name[0]: name for name in DICE}
_COLOUR_LETTERS = dict(zip("ygbrpk", DICE, strict=True))
_COLOURS = dict(zip(("yellow", "green", "blue", "red", "purple", "black"), DICE, strict=True))
_WORDS = {name: name for name in DICE} | _COLOURS
_EXAMPLES = {False: "2a1p2d", True: "2g1y2p"}


class Result(NamedTuple):
    """Net symbols. Negative `success` is Failure, and negative `advantage` is Threat.

    The Success of each Triumph and the Failure of each Despair are already counted in.
    """

    success: int = 0
    advantage: int = 0
    triumph: int = 0
    despair: int = 0

    @classmethod
    def of(cls, symbols: Counter[str]) -> "Result":
        """Cancel symbols as they lie on the table."""
        good, bad = symbols["triumph"], symbols["despair"]
        success = symbols["success"] + good - symbols["failure"] - bad
        return cls(success, symbols["advantage"] - symbols["threat"], good, bad)

    def plus(self, other: "Result") -> "Result":
        return Result(*map(add, self, other))

    @property
    def passed(self) -> bool:
        return self.success > 0

    @property
    def successes(self) -> int:
        return max(0, self.success)

    @property
    def advantages(self) -> int:
        return max(0, self.advantage)

    @property
    def threats(self) -> int:
        return max(0, -self.advantage)

    def named(self) -> dict[str, int]:
        """The symbols that are left, as the table would count them out."""
        shown = {
            "Success": self.success,
            "Failure": -self.success,
            "Advantage": self.advantage,
            "Threat": -self.advantage,
            "Triumph": self.triumph,
            "Despair": self.despair,
        }
        return {symbol: n for symbol, n in shown.items() if n > 0}

    def __str__(self) -> str:
        return ", ".join(f"{n} {symbol}" for symbol, n in self.named().items()) or "nothing left"


COUNTS_AS = {symbol: list(Result.of(Counter([symbol])).named()) for symbol in SYMBOLS.values()}
"""What each symbol on a die adds to a net result."""

_FACES = {face: Result.of(Counter(face.split())) for die in DICE.values() for face in die.faces}


class Pool(NamedTuple):
    proficiency: int = 0
    ability: int = 0
    boost: int = 0
    challenge: int = 0
    difficulty: int = 0
    setback: int = 0

    def dice(self) -> tuple[Die[str], ...]:
        return _picked_up(self)

    def roll(self, throw: Throw) -> Result:
        faces = [_FACES[throw(die)] for die in self.dice()]
        return Result(*map(sum, zip(*faces, strict=True)))

    def odds(self) -> Odds[Result]:
        """Every net result that can occur."""
        return _odds(self, Result._fields)

    def odds_of(self, *symbols: str) -> Odds[Result]:
        """The odds of some of the fields of a result, the others left at 0. This is far quicker."""
        return _remembered_odds(self, symbols)

    def most(self, symbol: str, sign: int = 1) -> int:
        """The most of one field that these dice can show, or with `sign` -1, of its opposite."""
        dice = self.dice()
        return sum(max(sign * getattr(_FACES[f], symbol) for f in die.faces) for die in dice)

    def __str__(self) -> str:
        dice = zip(self._fields, self, strict=True)
        return listed(f"{n} {name.title()}" for name, n in dice if n) or "no dice"


@lru_cache(maxsize=2048)
def _picked_up(pool: Pool) -> tuple[Die[str], ...]:
    return tuple(DICE[name] for name, n in zip(pool._fields, pool, strict=True) for _ in range(n))


def _odds(pool: Pool, symbols: Sequence[str]) -> Odds[Result]:
    wanted = [name in symbols for name in Result._fields]
    kept = {face: tuple(map(mul, result, wanted)) for face, result in _FACES.items()}
    return tally_odds([[kept[face] for face in die.faces] for die in pool.dice()], Result())


_remembered_odds = lru_cache(maxsize=2048)(_odds)


def upgraded(plain: int, better: int, upgrades: int) -> tuple[int, int]:
    """Dice of one side after upgrading. With no plain die left, an upgrade adds one."""
    for _ in range(upgrades):
        plain, better = (plain - 1, better + 1) if plain else (1, better)
    downgrades = min(better, max(0, -upgrades))
    return plain + downgrades, better - downgrades


def pool(text: str, colours: bool = False) -> Pool:
    """A pool in letters, "2a1p2d" or "aapdd", or in words: "2 ability, 1 boost" or "2 green".

    The letters are the dice's initials, or with `colours` those of g y b p r k. Nothing is
    guessed, since p is a good die in one scheme and a bad die in the other.
    """
    letters = _COLOUR_LETTERS if colours else _INITIALS
    dice: Counter[str] = Counter()
    for number, word in _counted_words(text, f"a pool, such as {_EXAMPLES[colours]}"):
        if name := _WORDS.get(word.removesuffix("s")):
            dice[name] += number
        elif set(word) <= set(letters):
            dice[letters[word[0]]] += number
            dice.update(letters[letter] for letter in word[1:])
        else:
            raise BadInput(_unknown_die(word, colours))
    if dice.total() > MOST_DICE:
        raise BadInput(f"{counted(dice.total(), 'die', 'dice')} is over the limit of {MOST_DICE}")
    return Pool(**dice)


def _unknown_die(word: str, colours: bool) -> str:
    initials = f"initials ({' '.join(_INITIALS)}, as in {_EXAMPLES[False]})"
    by_colour = f"colours ({' '.join(_COLOUR_LETTERS)}, as in {_EXAMPLES[True]})"
    now, other = (by_colour, initials) if colours else (initials, by_colour)
    complaint = unknown("die", word, _WORDS)
    stop = "" if complaint.endswith("?") else "."
    switch = "off" if colours else "on"
    return f"{complaint}{stop} Letters are read as {now}; turn colours {switch} for {other}."


def net_result(text: str) -> Result:
    """A result as a person says it: "2 successes, 1 threat", "2s 1t" or "nothing"."""
    symbols: Counter[str] = Counter()
    for number, word in _counted_words(text, 'a result, such as "2 successes, 1 threat"'):
        name = SYMBOLS.get(word) or next((s for s in SYMBOLS.values() if word.startswith(s)), "")
        if name:
            symbols[name] += number
        elif word not in ("nothing", "blank", "wash"):
            raise BadInput(unknown("symbol", word, SYMBOLS.values()))
    if symbols.total() > MOST_SYMBOLS:
        raise BadInput(f"{symbols.total()} symbols is over the limit of {MOST_SYMBOLS}")
    return Result(
        symbols["success"] - symbols["failure"],
        symbols["advantage"] - symbols["threat"],
        symbols["triumph"],
        symbols["despair"],
    )


def _counted_words(text: str, expected: str) -> Iterable[tuple[int, str]]:
    words = re.sub(r"[,+]|\band\b", " ", text[:1000].lower()).strip()
    if len(text) > 1000 or not re.fullmatch(r"(?:[0-9]{0,4}+\s*+[a-z]++\s*+)++", words):
        raise BadInput(f"expected {expected}, not {text[:60]!r}")
    return [(int(n or 1), word) for n, word in re.findall(r"([0-9]*)\s*([a-z]+)", words)]
