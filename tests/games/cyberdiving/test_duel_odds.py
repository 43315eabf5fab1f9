"""The duel's exact distribution, from the book's tables and the rulings, against bots playing it.

Nothing here is taken from the engine. Kira's Sovereign Edge never misses and pushes the Scorpion
10 ft, which its Speed of 20 ft makes up, so each attacks once a second until it is destroyed.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import sqrt

import pytest

from tests.games.cyberdiving.plays import plays

PLAYS = 3000
SCORPION_HP, SCORPION_ATTACK, SCORPION_INITIATIVE = 30, 14, 2
WIL_BONUS, CYBERDIVING, SHIELD = 8 - 5, 14, 2 * 4
KIRAS_INITIATIVE = (3 - 5) + 5  # Her REF bonus, and her deck's Tech Level.
BURN_EVERY, BURN = 10, Fraction(2, 6)


def dice(count, sides):
    totals = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    return {total: Fraction(ways, sides**count) for total, ways in totals.items()}


def chance_to_beat(sides, bonus, other_bonus):
    """That one die and its bonus come out strictly higher than another."""
    pairs = product(range(1, sides + 1), repeat=2)
    return Fraction(sum(a + bonus > b + other_bonus for a, b in pairs), sides**2)


SCORPION_FIRST = chance_to_beat(6, SCORPION_INITIATIVE, KIRAS_INITIATIVE)  # Divers win ties.


@cache
def swings(hp=SCORPION_HP):
    """How many it takes. Damage beyond the last HP is lost."""
    if hp <= 0:
        return {0: Fraction(1)}
    odds = Counter()
    for rolled, chance in dice(4, 6).items():
        for more, then in swings(hp - rolled - WIL_BONUS).items():
            odds[more + 1] += chance * then
    return odds


def sting(lost, burns):
    """The HP and INT lost after one more attack. Each INT lost is one less Cyberdiving."""
    hits = chance_to_beat(20, SCORPION_ATTACK, CYBERDIVING - burns + WIL_BONUS)
    yield (lost, burns), 1 - hits
    for rolled, chance in dice(2, 6).items():
        now = lost + max(0, rolled - SHIELD)
        burn = BURN * (now // BURN_EVERY - lost // BURN_EVERY)
        yield (now, burns + 1), hits * chance * burn
        yield (now, burns), hits * chance * (1 - burn)


@cache
def stings(count):
    if not count:
        return {(0, 0): Fraction(1)}
    odds = Counter()
    for before, chance in stings(count - 1).items():
        for after, then in sting(*before):
            odds[after] += chance * then
    return odds


@cache
def exact():
    """The chance of each number of seconds with each number of HP lost."""
    odds = Counter()
    for seconds, chance in swings().items():
        for attacks, order in (seconds, SCORPION_FIRST), (seconds - 1, 1 - SCORPION_FIRST):
            for (lost, _), then in stings(attacks).items():
                odds[seconds, lost] += chance * order * then
    return +odds


@pytest.fixture(scope="module")
def played():
    return plays("cyberdiving/duel", "aggressive", PLAYS)


def test_the_working_agrees_with_what_can_be_done_by_hand():
    assert sum(exact().values()) == 1
    # She is 1 ahead, so it needs to roll 2 more: 4 + 3 + 2 + 1 ways.
    assert Fraction(10, 36) == SCORPION_FIRST
    # A swing is 7 to 27, against 30 HP.
    assert set(swings()) == {2, 3, 4, 5}
    # Five stings of at most 12 - 8 cannot take her 40 HP, so she never loses.
    assert max(lost for _, lost in exact()) == 20


def test_the_bot_attacks_once_a_second_and_does_nothing_else(played):
    seconds = sum(tally.measures["seconds"] for tally in played.tallies)

    assert played.outcomes == {"won": PLAYS}
    assert played.taken == {"jack_in": PLAYS, "attack": seconds, "end_turn": seconds - PLAYS}


def test_seconds_and_hp_lost_follow_the_exact_distribution(played):
    seen = Counter((it.measures["seconds"], it.measures["hp_lost"]) for it in played.tallies)
    expected = {cell: PLAYS * chance for cell, chance in exact().items()}
    common = [cell for cell, count in expected.items() if count >= 10]
    cells = [(seen[cell], expected[cell]) for cell in common]
    cells.append((PLAYS - sum(n for n, _ in cells), PLAYS - sum(n for _, n in cells)))

    chi_square = sum((n - due) ** 2 / due for n, due in cells)

    assert seen.keys() <= expected.keys()
    # The seeds are fixed. With others, a true engine would pass 9,999 times in 10,000.
    assert len(cells) - 1 == 10
    assert chi_square < 35.56


@pytest.mark.parametrize(("index", "measure"), [(0, "seconds"), (1, "hp_lost")])
def test_each_mean_is_within_four_standard_errors(played, index, measure):
    mean = sum(cell[index] * chance for cell, chance in exact().items())
    variance = sum((cell[index] - mean) ** 2 * chance for cell, chance in exact().items())

    seen = Fraction(sum(tally.measures[measure] for tally in played.tallies), PLAYS)

    assert abs(seen - mean) < 4 * sqrt(variance / PLAYS)
