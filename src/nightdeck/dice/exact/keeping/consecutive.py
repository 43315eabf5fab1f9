"""The best few of many ordinary dice, in closed form."""

from collections.abc import Sequence
from itertools import accumulate
from math import comb
from operator import sub

from nightdeck.dice.exact.budget import Budget, multiplying
from nightdeck.dice.exact.polynomials import Weights, plain_dice, spread


def plain_kept(count: int, faces: range, kept: int, highest: bool, budget: Budget) -> Weights:
    """The total of the highest or lowest few dice, whose faces are equally likely."""
    if kept == count:
        return plain_dice(count, faces, budget)
    sides, best_first = len(faces), faces[::-1] if highest else faces
    bits = count * sides.bit_length()
    budget.hold(sides, bits)
    if kept == 1:
        # All the dice are among the worst n faces in n ** count ways.
        budget.spend(sides * multiplying(bits / 2, bits / 2))
        among = [n**count for n in range(sides, -1, -1)]
        return dict(zip(best_first, map(sub, among, among[1:]), strict=True))
    found = shortfalls([1] * sides, count, kept, budget)
    return spread(found, kept * best_first[0], best_first.step)


def shortfalls(weights: Sequence[int], count: int, kept: int, budget: Budget) -> list[int]:
    """The ways in which the kept dice fall 0, 1, 2 and so on short of their best total.

    The faces, best first, are 1 apart, and all but the last weigh the same. If the last place goes
    to face t and j dice beat it, those add (1 - x**t)**j / (1 - x)**j. Only the tops differ from
    face to face, so the divisions are shared, and each is a running sum.
    """
    length, bits = kept * (len(weights) - 1) + 1, count * sum(weights).bit_length()
    budget.hold(length, bits)
    budget.spend(length * kept * (150 + bits / 20 + multiplying(bits, kept)) / 2)
    budget.spend(3 * len(weights) * multiplying(bits / 2, bits / 2))

    from_each = [*accumulate(reversed(weights), initial=0)][::-1]
    spare = count - kept
    # For each face, the ways in which the dice that do not beat it fill the places that are left.
    filling = [weight**spare for weight in from_each[:-1]]
    one_short = [weight ** (spare + 1) for weight in from_each[1:]]
    found, signs = [0] * length, [(-1) ** n * comb(kept, n) for n in range(kept + 1)]
    for beating in reversed(range(kept)):
        found, signs = [*accumulate(found)], [*accumulate(signs[:-1])]
        places, orders = kept - beating, comb(count, beating) * weights[0] ** beating
        short_orders = comb(spare + places - 1, spare)
        for face, weight in enumerate(weights):
            filling[face] = filling[face] * from_each[face] - short_orders * one_short[face]
            one_short[face] *= weight
            ways, at = filling[face] * orders, face * places
            for sign in signs:
                found[at] += sign * ways
                at += face
    return found
