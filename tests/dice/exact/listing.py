"""Odds found the slow way, by making the roller roll every sequence of faces."""

from collections import Counter
from fractions import Fraction
from heapq import heappop, heappush
from itertools import product

from nightdeck.dice.notation.parser import parse
from nightdeck.dice.notation.rolling import roll_with


class NeedsMore(Exception):
    pass


def every_roll(text, most_rolls, dialect="default"):
    """The chance of each total, likeliest rolls first, and the chance of the rolls left untried."""
    parsed, found, waiting = parse(text, dialect), Counter(), [(1, ())]
    while waiting and most_rolls > 0:
        one_in, faces = heappop(waiting)
        most_rolls -= 1
        try:
            found[roll_with(parsed, _stating(faces)).total, one_in] += 1
        except NeedsMore as need:
            die, count = need.args
            for more in product(die.faces, repeat=min(count, 2)):
                heappush(waiting, (one_in * len(die.faces) ** len(more), faces + more))
    chances = Counter()
    for (total, one_in), rolls in found.items():
        chances[total] += Fraction(rolls, one_in)
    return chances, 1 - chances.total()


def _stating(faces):
    used = 0

    def draw(die, count):
        nonlocal used
        used += count
        if used > len(faces):
            raise NeedsMore(die, used - len(faces))
        return list(faces[used - count : used])

    return draw
