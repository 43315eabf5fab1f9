"""Generated expressions, and text that is nearly or not at all an expression."""

from contextlib import suppress
from fractions import Fraction
from random import Random
from unittest.mock import patch

import d20
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from nightdeck import BadInput, roll
from nightdeck.dice.die import d
from nightdeck.dice.notation.dialects import DIALECTS
from nightdeck.dice.notation.parser import parse
from nightdeck.dice.notation.picks import Match, faces_picked
from nightdeck.dice.notation.tree import FATE, TENS

seeded = settings(
    max_examples=250,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
# Drawing each choice through Hypothesis would allow a tenth as many expressions in the time.
seeds = st.integers(0, 2**32)

PICKS = ["", "", "1", "2", "6", "<3", ">4", ">=5", "<=2", "=3", "=-1", "h1", "l2", "1|2", "2lim2"]
AVRAE_PICKS = ["1", "2", "4", "<3", ">3", "h1", "l2", "h2"]


class Writer:
    """Writes expressions from a dialect's own words. Not every one is valid."""

    def __init__(self, dialect, seed):
        self.dialect, self.random = DIALECTS[dialect], Random(seed)
        self.is_avrae = dialect == "avrae"

    def one(self, *options):
        return self.random.choice(options)

    def modifiers(self, words):
        picks = AVRAE_PICKS if self.is_avrae else PICKS
        count = self.one(0, 1, 1, 2, 3)
        return "".join(self.one(*words) + self.one(*picks) for _ in range(count))

    def dice(self):
        others = () if self.is_avrae else ("F", "(1d4+2)")
        dice = f"{self.one('', 0, 1, 2, 4)}d{self.one(4, 6, 6, 10, '%', *others)}"
        return dice + self.modifiers(self.dialect.words)

    def expression(self, depth=3):
        kind = self.one("dice", "dice", "number", *["operator"] * 2, "group", "other")
        if kind == "dice" or not depth:
            return self.dice()
        if kind == "number":
            return self.one("0", "1", "2", "7", "0.5", "2.25")
        inner = self.expression(depth - 1)
        if kind == "operator":
            sign = self.one("+", "-", *self.dialect.operators)
            return f"{inner}{self.one('', ' ')}{sign}{self.expression(depth - 1)}"
        if kind == "group":
            entries = inner + self.one("", ",", f",{self.expression(depth - 1)}")
            group = f"({entries})" if self.is_avrae else f"{{{entries}}}"
            return group + self.modifiers("kp" if self.is_avrae else ("k", "d", "cs", "min"))
        others = () if self.is_avrae else (f"floor({inner})", f"abs({inner})d6", "2s8w4")
        return self.one(f"({inner})", f"-{inner}", f"({inner})[Cold iron]", *others)


def readable(dialect, seed, tries=15):
    writer = Writer(dialect, seed)
    for _ in range(tries):
        with suppress(BadInput):
            yield (text := writer.expression()), parse(text, dialect)


@seeded
@given(st.sampled_from(list(DIALECTS)), seeds)
def test_the_printed_form_parses_back_to_the_same_tree(dialect, seed):
    for text, parsed in readable(dialect, seed):
        assert parse(str(parsed)).root == parsed.root, text


WRAPPINGS = [
    *["(X)", "-X", "X%7", "X*2%7", "1**X", "1**-X", "X>d6", "d6<X", "X[a]", "(X)[a]", "abs(X)"],
    *["X+d%", "X+9s8", "X+@x", "{X,s8}k1", "(X,d4)kh1", "{X}k1", "abs(X)d1", "X+{9d6+9d8}k1"],
]


@settings(seeded, max_examples=100)
@given(st.sampled_from(list(DIALECTS)), seeds)
def test_an_expression_grown_up_to_the_limits_still_parses_back(dialect, seed):
    random, text, parsed = Random(seed), "d6", parse("d6")
    wrappings = random.sample(WRAPPINGS, 2)
    with suppress(BadInput):
        while True:
            for _ in range(1 + len(text) // 40):
                text = random.choice(wrappings).replace("X", text)
            parsed = parse(text, dialect, {"x": "-1/3"} if "@" in text else None)

    assert parse(str(parsed)).root == parsed.root


@seeded
@given(seeds)
def test_the_avrae_dialect_agrees_with_d20_on_the_same_faces(seed):
    for text, _ in readable("avrae", seed):
        ours = roll(text, dialect="avrae", seed=seed)
        faces = [die.face - (die.die != "dT") for die in ours.dice]
        with patch("random.randrange", side_effect=faces) as thrown:
            theirs = d20.roll(text)
        # d20 works in floats, which can fall just short of a whole number.
        assume("/" not in text or theirs.total == int(round(Fraction(theirs.expr.total), 9)))

        assert (ours.total, len(faces)) == (theirs.total, thrown.call_count), text


@seeded
@given(
    st.sampled_from([d(1), d(6), d(30), FATE, TENS]),
    st.lists(st.builds(Match, st.sampled_from(["<", "<=", ">", ">=", "=="]), st.integers(-2, 32))),
)
def test_counting_picked_faces_agrees_with_trying_each(die, picks):
    assert faces_picked(die, picks) == sum(any(pick(n) for pick in picks) for n in die.faces)


PIECES = [
    *"0126dwhl(){},[]#\\@| \n\u0663\ud800\u0130",
    *["20", "999999", "9" * 400, "1.5", "d6", "2d6", "dF", "d%", "s8"],
    *["[a]", "@x", "@{y}", "lim", "floor(", "rem("],
    *DIALECTS["default"].words,
    *DIALECTS["default"].operators,
]


def outcome(text, dialect):
    try:
        rolled = roll(text, dialect=dialect, seed=1, variables={"x": 2, "y": "-1/2"})
    except BadInput as error:
        return str(error).encode()
    return f"{rolled} {rolled.expression} {len(rolled.dice)}".encode()


@seeded
@given(st.text(st.characters(exclude_categories=())), st.sampled_from(list(DIALECTS)))
def test_any_text_gives_a_result_or_our_own_error(text, dialect):
    assert outcome(text, dialect)
    assert outcome(f"1d6 #{text}", dialect)


@seeded
@given(st.sampled_from(list(DIALECTS)), seeds)
def test_a_damaged_expression_gives_the_same_result_or_error_each_time(dialect, seed):
    writer, texts = Writer(dialect, seed), []
    for _ in range(10):
        text = writer.expression()
        cut = writer.random.randrange(len(text) + 1)
        texts.append(text[:cut] + writer.one(*PIECES) + text[cut + writer.one(0, 1, 2) :])
    first = {text: outcome(text, dialect) for text in texts}

    assert {text: outcome(text, dialect) for text in reversed(texts)} == first
