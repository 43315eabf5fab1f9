import pickle
import re

import pytest

from nightdeck import BadInput, roll
from nightdeck.dice.notation.parser import parse
from nightdeck.dice.notation.scanner import NotationError


@pytest.mark.parametrize(
    ("text", "column", "advice"),
    [
        ("", 1, "dice such as 2d6"),
        ("2d", 3, "number of sides"),
        ("2d6+", 5, "not the end"),
        ("1d0", 3, "from 1 to"),
        ("(2d6", 5, ") to close"),
        ("{2d6,1)", 7, "} to close"),
        ("2d6r1", 4, "ro1 to reroll once, or rr1"),
        ("2d6 >= 7", 5, "2d6>=7 to count dice, or (2d6)>=7 to test the total"),
        ("2d6>= 7", 4, "2d6>=7 to count dice, or (2d6)>=7"),
        ("2d6 >=7", 5, "2d6>=7 to count dice, or (2d6)>=7"),
        ("2d6! >= 5", 6, "2d6!cs>=5 to count dice"),
        ("2d6!=7", 4, "x="),
        ("1<2<3", 4, "brackets"),
        ("4d10>=8>=2", 8, "(10d10>=8)>=3"),
        ("4d10f1", 5, "one count of successes"),
        ("4d10>=8f1f2", 10, "one count of successes"),
        ("{4d6}kh1", 6, "write 4d6kh1"),
        ("{1d6+2d8}kh1", 10, "{1d6,1d8,1d8}kh1"),
        ("1d20 +5x", 8, "# before a comment"),
        ("1d20 to hit", 6, "# before a comment"),
        ("2d6x10", 4, "to multiply, write *"),
        ("(2d6)x10", 6, "to multiply, write *"),
        ("6d6s4", 5, "an operator"),
        ("6x4d6k3", 2, "an operator"),
        ("s8t4", 3, "an operator"),
        ("0s8", 1, "1 to 199 trait dice, as in 3s8"),
        ("max(1d6,1d8)", 1, "{a,b}kh1"),
        ("flor(1d6)", 1, "did you mean 'floor'"),
        ("floor(1,2)", 1, "one number"),
        ("4d6min", 7, "min2"),
        ("4d6rr1|", 8, "rr1|2"),
        ("1d6+@str", 5, "unknown variable 'str'"),
        ("\u0662d6", 1, "dice such as 2d6"),
        ("2d\uff16", 3, "number of sides"),
        ("1d6\u00b2", 4, "an operator"),
        ("1d6[\ud800]", 5, "not a printable"),
        ("1d6 # \x1b[2J", 7, "not a printable"),
        # What would never finish
        ("d1!", 1, "never finish"),
        ("1+d6rr<7", 3, "use ro"),
        ("d6!>0", 1, "use xo"),
        ("d2rr1|2", 1, "never finish"),
        ("dF!<2", 1, "never finish"),
        ("dTrr<=90", 1, "never finish"),
        ("d1000000000rr<5|>4", 1, "never finish"),
        ("1d(1d6)!", 1, "every face of a d1"),
        ("4d6rrl1", 4, "act once"),
        # What means nothing
        ("1/0", 2, "divide by zero"),
        ("6//(1d6-3)", 2, "{1d6-3}min1"),
        ("1/((d3/4-1/2)!=0)", 2, "divide by zero"),
        ("6%1dF", 2, "divide by zero"),
        ("1/(d999999-d999999)", 2, "{1d999999-1d999999}min1 needs no checking"),
        ("(d999999/d999999)d6", 1, "{floor(1d999999/1d999999)}min1 needs no checking"),
        ("6/(1d6!-100)", 2, "divide by zero"),
        ("2**0.5", 2, "whole number"),
        ("2**(1d4/2)", 2, "whole number"),
        ("(1d2-1)**-1", 8, "negative power"),
        ("(1d4-2)d6", 1, "at least 0"),
        ("(1d4/2)d6", 1, "must be whole"),
        ("1d(1d4-1)", 1, "at least 1"),
    ],
)
def test_an_error_points_at_the_column_and_says_what_would_work(text, column, advice):
    with pytest.raises(NotationError, match=re.escape(advice)) as caught:
        parse(text)

    assert caught.value.column == column
    assert str(caught.value).encode().endswith(b"\n" + b" " * (column - 1) + b"^")


@pytest.mark.parametrize(
    ("dialect", "text", "advice"),
    [
        ("avrae", "{1d8,1d6}kh1", "a group is written (1d8,1d6)"),
        ("foundry", "(1d8,1d6)kh", "a group is written {1d8,1d6}"),
        ("foundry", "2d6!!", "not '!!' in the foundry dialect"),
    ],
)
def test_an_error_in_a_dialect_is_put_in_its_terms(dialect, text, advice):
    with pytest.raises(NotationError, match=re.escape(advice)):
        parse(text, dialect)


def test_a_term_takes_a_hundred_modifiers_and_no_more():
    assert roll("1d6" + "min2" * 100, dice=[1]).total == 2
    with pytest.raises(NotationError, match="100 modifiers"):
        parse("1d6" + "min2" * 101)


@pytest.mark.parametrize(
    ("dialect", "text"),
    [
        ("avrae", "1D20"),
        ("avrae", "2d6e"),
        ("avrae", "4dF"),
        ("avrae", "(2)d6"),
        ("avrae", "2**2"),
        ("avrae", "floor(1)"),
        ("avrae", "1d20+@str"),
        ("avrae", "2d6!"),
        ("roll20", "4d6min2"),
        ("roll20", "7//2"),
        ("roll20", "s8"),
        ("roll20", "1/@{none}"),
        ("roll20", "1%@{none}"),
        ("roll20", "@{low}d6"),
        ("foundry", "1d20 to hit"),
        ("default", "2d6 >= @str"),
        ("default", "4d6kh@low"),
        ("default", "1d6+@name"),
        ("default", "1d6+@huge"),
        ("default", "1d6+@nan"),
    ],
)
def test_what_a_dialect_or_a_variable_cannot_do_is_refused(dialect, text):
    sheet = {"str": 3, "none": 0, "low": -1, "name": "Kit", "huge": 10**5000, "nan": float("nan")}
    with pytest.raises(NotationError):
        parse(text, dialect, sheet)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("6/(2*1d6-7)", "4", 6),
        ("6/{1d6-3}min1", "3", 6),
        ("2**(2*1d4/2)", "3", 8),
        ("1d(2*1d4%2+2)!", "1 2 1", 3),
        ("1d(1d6+1)!", "1 2 1", 3),
    ],
)
def test_what_only_looks_meaningless_is_rolled(text, faces, total):
    assert roll(text, dice=faces).total == total


def named(value):
    return value[:24]


@pytest.mark.parametrize(
    ("dialect", "text", "limit"),
    [
        ("default", "1+" * 1000 + "1", "2,000 characters"),
        ("default", "(" * 500 + "1" + ")" * 500, "40 levels"),
        ("default", "-" * 1000 + "1", "40 levels"),
        ("default", "1**" * 500 + "1", "40 levels"),
        ("roll20", "7%" * 500 + "3", "40 chained"),
        ("avrae", "1<" * 500 + "3", "40 chained"),
        ("default", "100001d6", "100,000 dice"),
        ("default", "60000d6+60000d6", "100,000 dice"),
        ("default", "1d6!+" + "9" * 1000 + "d6", "100,000 dice"),
        ("default", "1d1000000!>1", "100,000 dice"),
        ("default", "1d(1d1000000+1)!>1", "100,000 dice"),
        ("default", "(1d10000!>1)d6", "100,000 dice"),
        ("default", "1d6" + "min6xo6" * 40, "100,000 dice"),
        ("default", "0d999999999" + "!>1" * 90 + "+200000d6", "100,000 dice"),
        ("default", "100000d6" + "dl1" * 50, "dice times"),
        ("default", "1d6" + "kh1" * 101, "100 modifiers"),
        ("default", "1d" + "9" * 1000, "sides"),
        ("default", "1d90000!!>1", "in a row"),
        ("default", "199s8+" * 300 + "1", "1,000 entries"),
        ("roll20", "{100d6+100d8}k1+" * 100 + "1", "1,000 entries"),
        ("default", "6/1d6!dl" + "9" * 400, "30 digits"),
        ("default", "9**9**9", "10,000 digits"),
        ("default", "9**9999*" * 200 + "1", "30,000 digits"),
        ("default", "1/(2*40d100kh20-999)+" * 90 + "1", "too long to check"),
    ],
    ids=named,
)
def test_a_limit_is_stated(dialect, text, limit):
    with pytest.raises(BadInput, match=limit):
        parse(text, dialect)


@pytest.mark.parametrize(
    ("dialect", "text", "total"),
    [
        ("default", "1+" * 999 + "1", 1000),
        ("default", "1" + "[a]" * 600, 1),
        ("default", "1/(2*1d1-1)+" * 150 + "1", 151),
        ("roll20", "7%4+" * 222 + "0", 666),
        ("default", "{(" * 19 + "1" + "[a]*1+0)>0,}kh1" * 19, 1),
        ("avrae", "1" + ">0" * 39, 1),
        ("default", "1**" * 20 + "1", 1),
    ],
    ids=lambda value: named(str(value)),
)
def test_the_longest_and_deepest_expressions_roll_print_and_read_back(dialect, text, total):
    rolled = roll(text, dialect=dialect)

    assert str(rolled).endswith(f" = {total}")
    assert parse(rolled.expression) == rolled.parsed


@pytest.mark.parametrize(
    ("dialect", "text", "limit"),
    [
        ("default", "d%+" * 400 + "1", "2,000 characters"),
        ("default", "199s8+199s8", "2,000 characters"),
        ("default", "@n+" * 70 + "1", "2,000 characters"),
        ("roll20", "7%4+" * 223 + "0", "2,000 characters"),
        ("default", "1**" * 30 + "1", "40 levels"),
        ("avrae", "(" * 37 + "1" + ">0" * 38 + ",)kh1" * 37, "40 levels"),
        ("roll20", "{d6+" + "9" * 40 + "}>5", "30 digits"),
        ("avrae", "(100000d6)" + "pl1kh99999" * 20, "dice times"),
    ],
    ids=named,
)
def test_the_limits_hold_for_the_printed_form_too(dialect, text, limit):
    with pytest.raises(BadInput, match=f"{limit}.*in full|in full.*{limit}"):
        parse(text, dialect, {"n": 10**29} if "@" in text else None)


@pytest.mark.parametrize(
    ("base", "most"),
    [
        # A base of n bits can be raised to 33,220 / n. An operator may add a bit.
        ("2", 33_220),
        ("1d16", 8305),
        ("(1d16/8)", 4152),
        ("(0.25**2)", 8305),
    ],
)
def test_a_power_may_come_to_ten_thousand_digits(base, most):
    assert str(parse(f"{base}**{most}")).endswith(f"**{most}")
    with pytest.raises(BadInput, match="10,000 digits"):
        parse(f"{base}**{most + 1}")


def test_a_very_long_integer_prints():
    assert str(roll("10**9000")).endswith(" = 1" + "0" * 9000)
    assert repr(roll("10**-9000")).endswith(" = 1/1" + "0" * 9000 + ">")


def test_an_unknown_dialect_is_never_guessed():
    with pytest.raises(BadInput, match="did you mean 'foundry'"):
        roll("d6", dialect="fondry")


def test_an_error_can_cross_to_another_process():
    with pytest.raises(NotationError) as caught:
        parse("2d6r1")

    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_sides_that_have_only_bounds_are_refused_like_any_that_can_be_one():
    with pytest.raises(BadInput, match="never finish"):
        parse("(1d10ro<1000odd)d(2d20!!k>2odd+1)x")


def test_a_power_that_a_rare_run_takes_past_the_limit_is_refused_as_it_is_rolled():
    with pytest.raises(BadInput, match="limit of 10,000 digits"):
        roll("(10**100)**d2!", dice=[2] * 50 + [1])
