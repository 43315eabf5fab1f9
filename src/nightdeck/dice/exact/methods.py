"""The odds of one term, some dice or a group: by a short cut if it has one, or else by stages."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from math import ceil, gcd

from msgspec.structs import replace

from nightdeck.dice.die import Die
from nightdeck.dice.exact.budget import Budget, reducing
from nightdeck.dice.exact.keeping.consecutive import plain_kept
from nightdeck.dice.exact.keeping.extremes import extreme_of
from nightdeck.dice.exact.partial import Partial, mixed
from nightdeck.dice.exact.polynomials import binomial, plain_dice
from nightdeck.dice.exact.pool import Pool
from nightdeck.dice.exact.runs import Run
from nightdeck.dice.exact.series import Series
from nightdeck.dice.exact.stages import term_total
from nightdeck.dice.exact.steps import is_per_die, keeps_by_rank, places_kept, rank_of
from nightdeck.dice.exact.term import Term
from nightdeck.dice.exact.totals import Total
from nightdeck.dice.intervals import ANYWHERE
from nightdeck.dice.notation.modifiers import Explode, Keep, Modifiers, Tally, is_one_for_one
from nightdeck.dice.notation.picks import Rank, faces_picked

_DEPTH_A_DIE = 6
"""The depth to add for each kept die after the first."""
_DICE_A_FACE = 5
"""From so many dice for each face and each die dropped, `all_but_few` is quicker."""
_PICKING_SIGNS = ("<", "<=", "==", ">=", ">")
_ONE_END = ((Rank(True, 1),), (Rank(False, 1),))


def dice_odds(count: int | Series, die: Die[int], modifiers: Modifiers, budget: Budget) -> Total:
    if not count:
        return Partial.certain(0)
    if isinstance(count, int) and (plain := _plain(count, die, modifiers, budget)):
        return plain
    if best := _one_kept(count, die, modifiers, budget):
        return best
    modifiers = _uncompounded(modifiers)
    term = Term(die, modifiers, budget)
    if term.compounding:
        usual_count = count if isinstance(count, int) else ceil(count.mean)
        # The last explosion that is listed goes to make a clear edge.
        margin = len(die.faces).bit_length()
        with budget.deeper_by(depth_for_keeping(usual_count, modifiers) + margin):
            term.follow_compounding()
    if isinstance(count, int):
        return term_total(term, Pool(((term.fresh, count),)))
    return term_total(term, Pool((), (Run(term.fresh, count),)))


def _plain(count: int, die: Die[int], modifiers: Modifiers, budget: Budget) -> Partial | None:
    """Dice that are only added up, only counted against a number, or only kept from one end."""
    faces, sides = die.faces, len(die.faces)
    assert type(faces) is range
    match modifiers.steps, modifiers.tally:
        case (), None:
            weights = plain_dice(count, faces, budget)
        case (), Tally(hits, None) if hits and hits.sign in _PICKING_SIGNS:
            picked = faces_picked(die, (hits,))
            weights = binomial(count, picked, sides - picked, budget)
        case (Keep((Rank(highest, n),), drop),), None:
            kept = count - n if drop else min(count, n)
            if kept < 1 or (drop and count >= _DICE_A_FACE * sides * n):
                return None
            weights = plain_kept(count, faces, kept, highest != drop, budget)
        case _:
            return None
    return Partial(weights, sides**count)


def _one_kept(
    count: int | Series, die: Die[int], modifiers: Modifiers, budget: Budget
) -> Total | None:
    """The best or the worst of dice that take no notice of each other until then."""
    if (highest := _end_kept(modifiers)) is None:
        return None
    each, keep = modifiers.steps[:-1], modifiers.steps[-1:]
    if all(map(is_one_for_one, each)):
        if not isinstance(count, int):
            return None
        with budget.deeper_by(highest * (count.bit_length() - 1)):
            one = dice_odds(1, die, Modifiers(each), budget).listed(budget)
        return extreme_of([(one, count)], highest, budget)
    if isinstance(count, int) or not all(is_per_die(s) and type(s) is not Keep for s in each):
        return None
    # Each die and those that it brings come down to their own best, which is then one die.
    if (one := dice_odds(1, die, modifiers, budget).listed(budget)).lost:
        return None
    term = Term(None, Modifiers(keep), budget)
    return term_total(term, Pool((), (Run(term.folded(one.weights), count),)))


def _end_kept(modifiers: Modifiers) -> bool | None:
    """True if they end in "kh1", and False if they end in "kl1"."""
    last = modifiers.steps[-1] if modifiers.steps and not modifiers.tally else None
    if type(last) is Keep and not last.drop and last.picks in _ONE_END:
        return rank_of(last).highest
    return None


def _uncompounded(modifiers: Modifiers) -> Modifiers:
    """In a plain sum it is all one which die an explosion is added to, and "!" has a mean."""
    last = modifiers.steps[-1] if modifiers.steps and not modifiers.tally else None
    if not (isinstance(last, Explode) and last.style == "!!"):
        return modifiers
    return Modifiers((*modifiers.steps[:-1], replace(last, style="!")))


def depth_for_keeping(count: int, modifiers: Modifiers) -> int:
    """A guess that saves a second try: any one kept die must be followed as far as their total."""
    keeps = list(filter(keeps_by_rank, modifiers.steps))
    if modifiers.tally or not keeps:
        return 0
    return _DEPTH_A_DIE * max(0, len(places_kept(count, keeps)) - 1) + count.bit_length() - 1


def group_odds(
    entries: Sequence[tuple[Partial, int]], modifiers: Modifiers, budget: Budget
) -> Partial:
    highest, ways = _end_kept(modifiers), {each.lost.way for each, _ in entries if each.lost}
    if highest is not None and len(modifiers.steps) == 1 and len(ways) < 2:
        return extreme_of(entries, highest, budget)
    term = Term(None, modifiers, budget)
    term.set_edges([entry for entry, _ in entries])
    dice, placed = [], Fraction(1)
    for entry, count in entries:
        budget.go_through(entry.weights, entry.total.bit_length(), times=4)
        # Taking out a common factor is slow if it is long, as the first few weights will show.
        shared = gcd(*islice(entry.weights.values(), 3)).bit_length()
        budget.spend(len(entry.weights) * reducing(shared, entry.total.bit_length()))
        if entry.lost == ANYWHERE:
            placed *= (1 - Fraction(entry.missing, entry.total)) ** count
        dice.append((term.folded(entry.with_far), count))
    if not placed:
        return Partial({}, 1, ANYWHERE)
    total = term_total(term, Pool(tuple(dice))).listed(budget)
    return total if placed == 1 else mixed([(placed, total)], budget, ANYWHERE)
