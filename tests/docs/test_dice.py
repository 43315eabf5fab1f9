"""Every roll that the pages on notation and odds quote is read, in its dialect, as they say."""

import re
from contextlib import nullcontext

import pytest

from nightdeck import BadInput, TooCostly, odds, roll
from nightdeck.dice.notation.dialects import DIALECTS
from tests.docs.pages import page, rows, sections, spans

NOTATION = sections("notation.md")
VARIABLES = {"str": 3, "hit bonus": 2, "abilities.dex.mod": 1, "level": 4}
# A piece of notation in a sentence, as a whole roll. After it is the dialect, if not the default.
PIECES = {
    "f1": "4d6cs>4f1",
    "lim": "4d6!lim2",
    "ro": "4d6ro1",
    "rem(a,b)": "rem(7,2)",
    "**": "2**3",
    "//": "7//2",
    "%": "7%2",
    "* / // %": "8*3/2//5%3",
    "+ -": "1+2-3",
    "< <= > >= == !=": "(1<2)+(1<=2)+(1>2)+(1>=2)+(1==2)+(1!=2)",
    **{name: f"{name}(7/2)" for name in ("floor", "ceil", "round", "trunc", "abs")},
}
NOT_ROLLS = {
    *("nightdeck roll", "expression"),
    "a",  # An argument of rem.
    *("+", "-", "0", "00"),  # Stated faces, which have a test below.
}


def rolls_in(*headings):
    quoted = (code for heading in headings for code in spans(NOTATION[heading]))
    return sorted({*quoted} - NOT_ROLLS)


def reads(text, dialect="default"):
    try:
        roll(text, dialect=dialect, variables=VARIABLES, seed=1)
    except BadInput:
        return False
    return True


def test_no_section_is_passed_over():
    assert [*NOTATION] == ["", "Dice", "Modifiers", "Arithmetic", "Dialects", "What is refused"]


@pytest.mark.parametrize("text", rolls_in("", "Dice", "Arithmetic"))
def test_a_roll_is_read(text):
    assert reads(PIECES.get(text, text))


@pytest.mark.parametrize("text", rolls_in("Modifiers"))
def test_a_modifier_is_read(text):
    assert reads(PIECES.get(text, text if re.match(r"\d+d", text) else f"4d6{text}"))


def test_stated_faces():
    assert roll("3dF+d100", dice="+ - 0 00").total == 100


@pytest.mark.parametrize("text", rolls_in("What is refused"))
def test_a_roll_is_refused(text):
    assert reads(PIECES[text]) if text in PIECES else not reads(text)


# How each dialect writes a row of the table of dialects, where that is not its first cell.
SPELLINGS = {
    "`<2` in a modifier": ["2d6ro<2", "2d6ro<2", "2d6r<2", "2d6ro<2"],
    "`{4d6+3d8}kh1`": [*["{4d6+3d8}kh1"] * 3, "(4d6+3d8)kh1"],
    "`8d4kh4!`": ["8d4kh4!", "8d4kh4!", "8d4kh4x", "8d4kh4e4"],
    "`x2=6`, `r1=1`": ["4d6!6lim2+4d6ro1lim1", None, "4d6x2=6+4d6r1=1", None],
    "A comment": ["d6 # hit", "d6 hit", "d6 # hit", "d6 hit"],
}


@pytest.mark.parametrize("row", rows("notation.md", "Text | `default`"), ids=lambda row: row[0])
def test_each_dialect_reads_or_refuses_what_its_column_says(row):
    first, *cells = row
    for dialect, text, cell in zip(
        DIALECTS, SPELLINGS.get(first) or spans(first) * 4, cells, strict=True
    ):
        assert bool(text) == bool(cell)
        if text:
            assert reads(text, dialect) != cell.startswith("refused"), dialect
        if (total := re.match(r"-?\d+(/\d+)?(?=:|$)", cell)) and "d" not in text:
            assert str(roll(text, dialect=dialect).total) == total[0]


def test_where_a_dialect_departs_from_its_original():
    quoted = spans(NOTATION["Dialects"].partition("departs")[2])
    assert quoted == ["1/49*49", "foundry", "sf", "min", "max", "avrae", "e", "eh1", "()"]
    assert {roll("1/49*49", dialect=dialect).total for dialect in DIALECTS} == {1}
    assert reads("4d6min2max5", "foundry")
    assert not reads("4d6sf<3", "foundry")
    assert not reads("4d6eh1", "avrae")
    assert not reads("()", "avrae")


def examples(cell):
    return [code for code in spans(cell) if re.search(r"[ds]\d", code)]


EXACT = examples(rows("odds.md", "`precision`")[0][1])
BOUNDED = [text for row in rows("odds.md", "A roll gives bounds if") for text in examples(row[1])]
WITHIN, PAST = (
    [text for row in rows("odds.md", "Kind of roll") for text in examples(row[n])] for n in (1, 2)
)


def test_no_roll_with_odds_is_passed_over():
    """A game's checks are commands, which test_commands.py runs."""
    text = page("odds.md").replace(sections("odds.md")["A game's checks"], "")
    assert {*examples(text)} == {*EXACT, *BOUNDED, *WITHIN, *PAST}


@pytest.mark.parametrize("text", [*EXACT, *BOUNDED])
def test_odds_have_the_precision_that_is_listed(text):
    assert odds(text).precision == ("exact" if text in EXACT else "bounds")


@pytest.mark.parametrize("text", [*WITHIN, *PAST])
def test_odds_are_on_that_side_of_the_limit(text):
    with pytest.raises(TooCostly) if text in PAST else nullcontext():
        assert odds(text).weights
