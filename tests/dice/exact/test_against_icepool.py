from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d, highest, lowest

from nightdeck import odds

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
CUT = 60


def chances(die):
    return {n: Fraction(ways, die.denominator()) for n, ways in die.items() if ways}


@st.composite
def single_dice(draw):
    sides = draw(st.sampled_from([4, 6, 8, 12]))
    text, die = f"d{sides}", d(sides)
    for step in draw(st.lists(st.sampled_from(["ro<", "rr<", "min", "max"]), max_size=3)):
        n = draw(st.integers(2, sides))
        again = d(sides).reroll(range(n), depth="inf") if step == "rr<" else d(sides)
        if step == "min":
            die = die.clip(min_outcome=n)
        elif step == "max":
            die = die.clip(max_outcome=n)
        else:
            die = die.map(dict.fromkeys(range(n), again))
        text += f"{step}{n}"
    return text, die


@seeded
@given(single_dice(), st.integers(1, 24), st.integers(0, 2), st.integers(0, 4))
def test_dropping_from_either_end(one, count, low, high):
    text, die = one
    count += low + high

    expected = die.pool(count)[low : count - high].sum()
    assert odds(f"{count}{text}dl{low}dh{high}").outcomes == chances(expected)


@seeded
@given(single_dice(), st.integers(1, 60), st.integers(1, 8))
def test_sums_and_counts(one, count, target):
    text, die = one

    assert odds(f"{count}{text}").outcomes == chances(count @ die)
    assert odds(f"{count}{text}cs>={target}").outcomes == chances(count @ (die >= target))


@seeded
@given(st.lists(single_dice(), min_size=3, max_size=7), st.integers(1, 3), st.booleans())
def test_groups(entries, keep, best):
    texts, dice = zip(*entries, strict=True)

    expected = (highest if best else lowest)(*dice, keep=keep)
    assert odds(f"{{{','.join(texts)}}}k{'lh'[best]}{keep}").outcomes == chances(expected)


def acing(sides, depth=9):
    return d(sides).explode(depth=depth)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("6d6!", lambda: 6 @ acing(6)),
        ("s8", lambda: highest(acing(8), acing(6))),
        ("3s8", lambda: highest(*[acing(8)] * 3, acing(6), keep=3)),
        ("12d6!!kh4", lambda: acing(6).highest(12, 4)),
        ("4d6!!kl2", lambda: acing(6).lowest(4, 2)),
        ("5d6!!dl1dh1", lambda: acing(6).middle(5, 3)),
        ("(d6!)d4", lambda: acing(6) @ d(4)),
        ("(d6!+1)d4", lambda: (acing(6) + 1) @ d(4)),
        ("(d4!)d4!", lambda: sum_of_rolled_count(acing(4, 15), acing(4, 15))),
        ("d6!+d8!+d20", lambda: acing(6) + acing(8) + d(20)),
        ("(2d4)d6!", lambda: (2 @ d(4)) @ acing(6)),
        ("2d6!*3", lambda: (2 @ acing(6)) * 3),
        ("(d3)d4!!min3", lambda: d(3) @ acing(4, 15).clip(min_outcome=3)),
        ("2d4ro1!!min5", lambda: 2 @ d(4).reroll([1], depth=1).map({4: 4 + acing(4, 15)}).clip(5)),
        ("3d4!!kh1|l1", lambda: acing(4, 15).pool(3).expand().map(both_ends, star=False)),
        ("d6!*d4", lambda: acing(6) * d(4)),
        ("8d6kh3!", lambda: d(6).pool(8).highest(3).expand().map(each_six_exploding, star=False)),
    ],
)
def test_open_ended_dice_below_where_icepool_cuts_them_off(text, expected):
    found = odds(text)

    assert found.precision == "exact"
    theirs = chances(expected())
    assert [found.chance(n) for n in range(CUT)] == [theirs.get(n, 0) for n in range(CUT)]


def sum_of_rolled_count(count, die):
    """`count @ die`, with all that reaches the cut lumped together, which is far quicker."""
    sums = [0 @ die]
    for _ in range(count.max_outcome()):
        sums.append((sums[-1] + die).clip(max_outcome=CUT))
    return count.map(dict(enumerate(sums)))


def both_ends(dice):
    """Of dice that are all tied, both ends pick the same one."""
    return sum({min(dice), max(dice)})


def each_six_exploding(kept):
    return kept.count(6) @ acing(6) + sum(kept)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3d20kh1", lambda: d(20).highest(3)),
        ("3d20kl1", lambda: d(20).lowest(3)),
        ("4dTdh1", lambda: (10 * d(10) - 10).lowest(4, 3)),
        ("(d4)d6kh2", lambda: d(4).map(lambda count: d(6).highest(count, 2))),
        ("30d6dl1", lambda: d(6).highest(30, 29)),
        ("30d6dh1", lambda: d(6).lowest(30, 29)),
        (
            "30d6dl1>=3f1",
            lambda: d(6).map({1: -1, 2: 0} | dict.fromkeys(range(3, 7), 1)).highest(30, 29),
        ),
        ("30d20kh10", lambda: d(20).highest(30, 10)),
        ("40d8kl25", lambda: d(8).lowest(40, 25)),
        ("20d8ro1kh9", lambda: d(8).reroll([1], depth=1).highest(20, 9)),
        ("9d20dl4dh4", lambda: d(20).middle(9, 1)),
    ],
)
def test_large_keeps(text, expected):
    assert odds(text).outcomes == chances(expected())


def with_two_more_at_most(dice):
    """Each 3 on a d3 brings another, until two have been added."""

    def more(waiting, left):
        if not (waiting and left):
            return 0
        return d(3).map(lambda face: face + more(waiting - (face != 3), left - 1))

    return sum(dice) + more(dice.count(3), 2)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10d10rol2", lambda: d(10).highest(10, 8) + 2 @ d(10)),
        ("(3d6-9)*(2d8-7)", lambda: (3 @ d(6) - 9) * (2 @ d(8) - 7)),
        ("floor(3*(2d6-5)/4)", lambda: 3 * (2 @ d(6) - 5) // 4),
        ("ceil((2d6-5)/d3)", lambda: -((5 - 2 @ d(6)) // d(3))),
        ("3d3x3lim2", lambda: d(3).pool(3).expand().map(with_two_more_at_most, star=False)),
        ("(d20)d20", lambda: d(20) @ d(20)),
        ("(d4-1)d6>=5", lambda: (d(4) - 1) @ (d(6) >= 5)),
    ],
)
def test_rerolls_by_rank_products_and_rolled_counts(text, expected):
    assert odds(text).outcomes == chances(expected())
