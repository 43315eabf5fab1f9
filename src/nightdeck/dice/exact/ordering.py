"""The last step: outcomes in order, with the work of showing them paid for."""

import math

from nightdeck.dice.exact.budget import Budget, multiplying
from nightdeck.dice.exact.partial import Partial
from nightdeck.dice.exact.polynomials import Weights, all_whole
from nightdeck.dice.numbers import Number, whole_if_possible


def in_order(odds: Partial, budget: Budget) -> dict[Number, int]:
    """Odds that were quick to find may still take long to sort and write out, so that is paid."""
    weights = odds.weights
    if all_whole(weights):
        outcomes = sorted(weights)
        if outcomes != [*weights]:
            weights = {n: weights[n] for n in outcomes}
    else:
        _pay_for_fractions(odds, budget)
        weights = _fractions_in_order(weights)
        outcomes = [*weights]
    bits = odds.total.bit_length()
    size = (abs(outcomes[0].numerator) | abs(outcomes[-1].numerator)).bit_length()
    budget.spend(len(weights) * (bits * bits / 4 + size * size) / 3000)
    return weights


def _fractions_in_order(weights: Weights) -> Weights:
    """Fractions are slow to compare, and no two agree to twice the places of a denominator."""
    places = 2 * max(n.denominator for n in weights).bit_length()
    items = sorted(weights.items(), key=lambda it: (it[0].numerator << places) // it[0].denominator)
    return {whole_if_possible(n): ways for n, ways in items}


def _pay_for_fractions(odds: Partial, budget: Budget) -> None:
    """Outcomes that are fractions are slow to sort, and their mean can be enormous."""
    budget.go_through(odds.weights, 0, times=3)
    common = 1
    for denominator in {n.denominator for n in odds.weights}:
        common = math.lcm(common, denominator)
        budget.spend(8 * multiplying(common.bit_length(), denominator.bit_length()))
    budget.spend(common.bit_length() ** 2 / 50)
