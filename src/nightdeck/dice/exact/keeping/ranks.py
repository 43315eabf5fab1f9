"""Keeping by rank: which places are kept, and the quickest way to their total."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import dropwhile
from math import gcd, inf, lcm, prod
from operator import mul, sub
from typing import Any

from nightdeck.dice.exact.budget import Budget
from nightdeck.dice.exact.keeping.assorted import first_few
from nightdeck.dice.exact.keeping.consecutive import shortfalls
from nightdeck.dice.exact.keeping.extremes import first_met, nth_met, one_of
from nightdeck.dice.exact.keeping.running import Listed, Packed, RunningTotals
from nightdeck.dice.exact.keeping.walk import walk, walk_every_face
from nightdeck.dice.exact.kinds import DiceByKind, Kind, weight_of
from nightdeck.dice.exact.partial import Partial, joined
from nightdeck.dice.exact.polynomials import Weights, all_whole, spread
from nightdeck.dice.intervals import Interval, combined
from nightdeck.dice.notation.modifiers import Keep

Worths = Callable[[Sequence[Any]], Sequence[Any]]
"""For each of some values, what a die that shows it comes to: a number, or a `Partial`."""


def kept_total(dice: DiceByKind, kept: range, worths_of: Worths, budget: Budget) -> Partial:
    if not kept:
        return Partial.certain(0)
    size = sum([count for _, count in dice])
    from_the_top = size - kept.start < kept.stop
    places = range(size - kept.stop, size - kept.start) if from_the_top else kept
    kinds, counts = [dict(kind) for kind, _ in dice], tuple([count for _, count in dice])
    faces = sorted(set().union(*kinds), reverse=from_the_top)
    sizes = [weight_of(kind) for kind, _ in dice]
    budget.hold(len(faces), sum(map(mul, counts, map(int.bit_length, sizes))))
    budget.spend(len(faces) * (300 * len(dice) + (300 if all_whole(faces[1:-1]) else 30_000)))
    total, worths = prod(map(pow, sizes, counts)), worths_of(faces)
    if places.stop == 1:
        return one_of(worths, first_met(kinds, counts, faces, total, budget), total, budget)
    if len(dice) == 1:
        weights, way = [*map(kinds[0].__getitem__, faces)], -1 if from_the_top else 1
        if len(kept) == 1:
            return one_of(worths, nth_met(places.stop, weights, size, budget), total, budget)
        if not places.start and _are_consecutive(worths, weights, way):
            found = shortfalls(weights, size, len(kept), budget)
            return Partial(spread(found, worths[0] * len(kept), way), total)
    worth_of = dict(zip(faces, worths, strict=True))
    if len(dice) > 1 and size <= 2 * len(dice) and not places.start and _are_close(worths):
        each_die = [kind for kind, count in zip(kinds, counts, strict=True) for _ in range(count)]
        return Partial(first_few(each_die, len(kept), worth_of, total, budget), total)
    odds = _in_general(kinds, counts, places, worth_of, total, budget)
    return odds.with_mean(_mean(dice, kept, worths, budget)) if odds.lost else odds


def picked_total(
    kind: Kind, count: int, keep: Keep, worths_of: Worths, budget: Budget
) -> Partial | None:
    """The total after a keep of any sort, such as one from both ends, if it can be packed."""
    worths, edge = [*worths_of([value for value, _ in kind])], inf
    if type(far := worths[-1]) is Partial and far.span.way > 0 and not far.weights:
        # A far-out die stands at its edge, and the totals that it could be part of are cut off.
        worths[-1] = edge = far.span.low
    if not _are_close([0, *worths]):
        return None
    edge += count * min(0, *worths)
    budget.hold(len(kind), count * weight_of(kind).bit_length())
    total = weight_of(kind) ** count
    weights = walk_every_face(kind, count, keep, worths, total, budget)
    return Partial({n: ways for n, ways in weights.items() if n < edge}, total, Interval(edge, inf))


def _in_general(
    kinds: Sequence[Weights],
    counts: tuple[int, ...],
    kept: range,
    worths: Mapping[Any, Any],
    total: int,
    budget: Budget,
) -> Partial:
    uncertain = [each for each in worths.values() if type(each) is Partial]
    scale = lcm(*(each.total for each in uncertain))
    gains = {face: _scaled(each, scale) for face, each in worths.items()}
    budget.hold(sum(map(len, gains.values())), scale.bit_length() * len(kept))
    total *= scale ** len(kept)
    outcomes = [n for gain in gains.values() for n in gain] or [0]
    lost = joined(each.lost for each in uncertain)
    if lost:
        others = combined(Interval.around(*outcomes, *lost), "*", Interval.around(len(kept) - 1))
        lost = combined(lost, "+", others)

    low, high, shared = min(outcomes), max(outcomes), 1
    totals: RunningTotals[Any]
    if len(kept) > 1 and _are_close(outcomes):
        below = lost.low if lost and lost.way > 0 else inf
        if below != inf:
            shared = _shared_factor(kinds, counts, kept, gains, below)
        totals = Packed(low, high, len(kept), below, total // shared, budget)
    else:
        totals = Listed(total, budget)
    weights = walk(kinds, counts, kept, gains, totals, shared, budget)
    return Partial(weights, total // shared, lost)


def _are_consecutive(worths: Sequence[Any], weights: Sequence[int], way: int) -> bool:
    is_even = len({*weights[:-1]}) == 1
    return is_even and all_whole(worths) and {*map(sub, worths[1:], worths)} == {way}


def _are_close(worths: Sequence[Any]) -> bool:
    """Close enough to be packed without much waste."""
    return all_whole(worths) and max(worths) - min(worths) < 50 * len(worths)


def _shared_factor(
    kinds: Sequence[Weights],
    counts: Sequence[int],
    places: range,
    gains: Mapping[Any, Weights],
    below: Any,
) -> int:
    """A factor of every weight `below` some total, where most dice must show one of the last faces.

    Open-ended dice have a huge denominator for the sake of their far faces, and this cancels it.
    """
    faces = list(dropwhile(lambda face: all(n * len(places) >= below for n in gains[face]), gains))
    shared = 1
    for kind, count in zip(kinds, counts, strict=True):
        if weights := [kind[face] for face in faces if face in kind]:
            shared *= gcd(sum(kind.values()), *weights) ** max(0, count - places.stop + 1)
    return shared


def _scaled(worth: Any, scale: int) -> Weights:
    if type(worth) is Partial:
        times = scale // worth.total
        return {n: ways * times for n, ways in worth.weights.items()}
    return {worth: scale}


def _mean(dice: DiceByKind, kept: range, worths: Sequence[Any], budget: Budget) -> Fraction | None:
    """The mean is the same if each kept die is worth just its own mean, which is bounded."""
    means: list[Any] = [each.mean if type(each) is Partial else each for each in worths]
    if None in means:
        return None
    scale = lcm(*(mean.denominator for mean in means))
    scaled = kept_total(dice, kept, lambda _: [int(mean * scale) for mean in means], budget)
    return scaled.mean and scaled.mean / scale
