"""Rolling an expression many times, where its exact odds would cost too much."""

import time
from collections import Counter
from random import Random

from nightdeck.dice.notation.rolling import roll_with
from nightdeck.dice.notation.tree import Dice, Expression, Group, descendants
from nightdeck.dice.numbers import Number

_MOST_ROLLS = 20_000
_MOST_WORK = 400_000
_MOST_SECONDS = 0.9


def sampled_totals(parsed: Expression, random: Random) -> Counter[Number]:
    counts: Counter[Number] = Counter()
    # The count of rolls lets a seed repeat. The clock is for arithmetic on huge numbers.
    deadline = time.thread_time() + _MOST_SECONDS
    for _ in range(max(1, min(_MOST_ROLLS, int(_MOST_WORK / _work_of_a_roll(parsed))))):
        counts[roll_with(parsed, lambda die, count: random.choices(die.faces, k=count)).total] += 1
        if time.thread_time() > deadline:
            break
    return counts


def _work_of_a_roll(parsed: Expression) -> float:
    nodes = list(descendants(parsed.root))
    modifiers = [node.modifiers for node in nodes if isinstance(node, Dice | Group)]
    steps = [len(each.steps) + bool(each.tally) for each in modifiers]
    return parsed.dice * (1 + 2 * max(steps, default=0)) / 7 + 5 * (len(nodes) + sum(steps))
