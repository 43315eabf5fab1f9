"""The total of the dice that are kept by rank, without listing every roll.

The faces are visited in order. The state is how many dice of each kind have yet to be given a
face, and it is dropped as soon as every kept place is filled, since the rest cannot matter.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, repeat
from math import comb, inf, lcm, prod
from operator import mul
from typing import Any

from nightdeck.dice.exact.budget import Budget, multiplying
from nightdeck.dice.exact.kinds import Dice, weight_of
from nightdeck.dice.exact.partial import Partial, joined, mixed
from nightdeck.dice.exact.polynomials import Weights, all_whole
from nightdeck.dice.exact.totals import Listed, Packed, Totals
from nightdeck.dice.intervals import Interval, combined
from nightdeck.dice.notation.modifiers import Keep, Rank, Step

Worths = Callable[[Sequence[Any]], Sequence[Any]]
"""For each of some values, what a die that shows it comes to: a number, or a `Partial`."""


def by_rank(step: Step) -> bool:
    """It keeps the same places whatever the dice show.

    Picking from both ends does not, since the two ends may pick the same one of some tied dice.
    """
    if not isinstance(step, Keep):
        return False
    ends = {pick.highest if isinstance(pick, Rank) else None for pick in step.picks}
    return len(ends) == 1 and None not in ends


def places_kept(size: int, keeps: Sequence[Step]) -> range:
    """Counted from the lowest die."""
    places = range(size)
    for step in keeps:
        assert isinstance(step, Keep)
        count, highest = max((p.count, p.highest) for p in step.picks if isinstance(p, Rank))
        cut = max(0, len(places) - count) if highest else count
        places = places[cut:] if highest != step.drop else places[:cut]
    return places


def kept_total(dice: Dice, kept: range, worths_of: Worths, budget: Budget) -> Partial:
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
        return _one_of(worths, _first_met(kinds, counts, faces, total, budget), total, budget)

    uncertain = [each for each in worths if type(each) is Partial]
    scale = lcm(*(each.total for each in uncertain))
    gains = {face: _scaled(each, scale) for face, each in zip(faces, worths, strict=True)}
    budget.hold(sum(map(len, gains.values())), scale.bit_length() * len(kept))
    total *= scale ** len(kept)
    outcomes = [n for gain in gains.values() for n in gain] or [0]
    lost = joined(each.lost for each in uncertain)
    if lost:
        others = combined(Interval.around(*outcomes, *lost), "*", Interval.around(len(kept) - 1))
        lost = combined(lost, "+", others)

    low, high = min(outcomes), max(outcomes)
    totals: Totals[Any]
    if len(kept) > 1 and high - low < 50 * len(outcomes) and all_whole(outcomes):
        below = lost.low if lost and lost.way > 0 else inf
        totals = Packed(low, high, len(kept), below, total, budget)
    else:
        totals = Listed(total, budget)
    weights = _walk(kinds, counts, places, gains, totals)
    mean = _mean(dice, kept, worths, budget) if lost else None
    return Partial(weights, total, lost, mean)


def _scaled(worth: Any, scale: int) -> Weights:
    if type(worth) is Partial:
        times = scale // worth.total
        return {n: ways * times for n, ways in worth.weights.items()}
    return {worth: scale}


def _mean(dice: Dice, kept: range, worths: Sequence[Any], budget: Budget) -> Fraction | None:
    """The mean is the same if each kept die is worth just its own mean, which is bounded."""
    means: list[Any] = [each.mean if type(each) is Partial else each for each in worths]
    if None in means:
        return None
    scale = lcm(*(mean.denominator for mean in means))
    scaled = kept_total(dice, kept, lambda _: [int(mean * scale) for mean in means], budget)
    return scaled.mean and scaled.mean / scale


def _first_met(
    kinds: Sequence[Weights], counts: Sequence[int], faces: list[Any], total: int, budget: Budget
) -> list[int]:
    """For each face, the ways in which some die shows it and none shows an earlier one."""
    budget.spend(len(faces) * len(kinds) * 2 * multiplying(*[total.bit_length() / 2] * 2))
    none_earlier = [1] * len(faces)
    for kind, count in zip(kinds, counts, strict=True):
        this_or_later = accumulate(map(kind.get, reversed(faces), repeat(0)))
        none_earlier = list(map(mul, none_earlier, map(pow, this_or_later, repeat(count))))
    return list(map(int.__sub__, none_earlier, [0, *none_earlier]))[::-1]


def _one_of(worths: Sequence[Any], ways: Sequence[int], total: int, budget: Budget) -> Partial:
    weights: Weights = {}
    uncertain = []
    for worth, weight in zip(worths, ways, strict=True):
        if weight and type(worth) is Partial:
            uncertain.append((Fraction(weight, total), worth))
        elif weight:
            weights[worth] = weights.get(worth, 0) + weight
    if not any(part.weights for _, part in uncertain):
        return Partial(weights, total, joined([part.lost for _, part in uncertain]))
    certain = sum(weights.values())
    return mixed([(Fraction(certain, total), Partial(weights, certain)), *uncertain], budget)


def _walk(
    kinds: Sequence[Weights],
    counts: tuple[int, ...],
    places: range,
    gains: Mapping[Any, Weights],
    totals: Totals[Any],
) -> Weights:
    size, last = sum(counts), places.stop
    filled = [0] * places.start + list(range(len(places) + 1))
    unvisited = [sum(kind.values()) for kind in kinds]
    states, finished = {counts: totals.one}, None
    add, useful = totals.add, totals.useful
    for face, gain in gains.items():
        totals.visit(gain)
        for n, kind in enumerate(kinds):
            if not (weight := kind.get(face)):
                continue
            later = unvisited[n] = unvisited[n] - weight
            totals.spend(len(states), len(kinds))
            # A state moves only to those before it here, so none is given this face twice.
            for state in sorted(states):
                if not (left := state[n]):
                    continue
                so_far = states[state] if later else states.pop(state)
                placed = size - sum(state)
                needed, before = last - placed, filled[placed]
                too_few = range(1 if later else left, min(left + 1, needed))
                for count in too_few:
                    gained = filled[placed + count] - before
                    if not (part := useful(so_far, gained)):
                        break
                    key = (*state[:n], left - count, *state[n + 1 :])
                    ways = comb(left, count) * weight**count
                    states[key] = add(states.get(key), part, ways, gained)
                gained = filled[-1] - before
                if left >= needed and (part := useful(so_far, gained)):
                    others = [*state[:n], 0, *state[n + 1 :]]
                    ways = _at_least(needed, left, weight, later) * prod(
                        map(pow, unvisited, others)
                    )
                    finished = add(finished, part, ways, gained)
    return totals.weights(finished) if finished else {}


def _at_least(needed: int, dice: int, hits: int, misses: int) -> int:
    """The ways in which at least so many of some dice hit."""
    too_few, term = 0, 1
    for count in range(needed):
        too_few = too_few * misses + term
        term = term * hits * (dice - count) // (count + 1)
    ways: int = (hits + misses) ** dice - too_few * misses ** (dice - needed + 1)
    return ways
