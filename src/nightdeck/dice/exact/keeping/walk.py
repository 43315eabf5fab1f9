"""The total of the dice that are kept by rank, without listing every roll.

The faces are visited in order. The state is how many dice of each kind have yet to be given a
face, and it is dropped as soon as every kept place is filled, since the rest cannot matter.
"""

from collections.abc import Mapping, Sequence
from math import comb, prod
from operator import mul
from typing import Any

from nightdeck.dice.exact.budget import Budget, multiplying
from nightdeck.dice.exact.keeping.extremes import at_least
from nightdeck.dice.exact.keeping.running import RunningTotals
from nightdeck.dice.exact.kinds import Kind
from nightdeck.dice.exact.packing import cell_for, unpack
from nightdeck.dice.exact.polynomials import Weights, spread
from nightdeck.dice.exact.steps import places_picked
from nightdeck.dice.notation.modifiers import Keep
from nightdeck.dice.notation.picks import Match


def walk(
    kinds: Sequence[Weights],
    counts: tuple[int, ...],
    places: range,
    gains: Mapping[Any, Weights],
    totals: RunningTotals[Any],
    shared: int,
    budget: Budget,
) -> Weights:
    """`places` are those kept, in the order of `gains`. Each weight is divided by `shared`."""
    size, last = sum(counts), places.stop
    filled = [0] * places.start + list(range(len(places) + 1))
    unvisited = [sum(kind.values()) for kind in kinds]
    states, finished = {counts: totals.one}, None
    add, useful = totals.add, totals.useful
    bits = sum(map(mul, counts, map(int.bit_length, unvisited)))
    each_power, each_term = multiplying(bits / 2, bits / 2), 100 + multiplying(bits, bits / size)
    for face, gain in gains.items():
        totals.visit(gain)
        for n, kind in enumerate(kinds):
            if not (weight := kind.get(face)):
                continue
            later = unvisited[n] = unvisited[n] - weight
            work = len(states) * (900.0 + 200 * len(kinds))
            # A state moves only to those before it here, so none is given this face twice.
            for state in sorted(states):
                if not (left := state[n]):
                    continue
                so_far = states[state] if later else states.pop(state)
                placed = size - sum(state)
                needed, before = last - placed, filled[placed]
                # With no later face to show, they must all show this one.
                count = 1 if later else min(left, needed)
                ways = 1 if later else comb(left, count - 1) * weight ** (count - 1)
                head, tail = state[:n], state[n + 1 :]
                while count < needed and count <= left:
                    gained = filled[placed + count] - before
                    if not (part := useful(so_far, gained)):
                        break
                    ways = ways * weight * (left - count + 1) // count
                    key = (*head, left - count, *tail)
                    states[key] = add(states.get(key), part, ways, gained)
                    count, work = count + 1, work + 1000
                gained = filled[-1] - before
                if left >= needed and (part := useful(so_far, gained)):
                    work += 1000 + 2 * each_power + needed * each_term / 2
                    ways = at_least(needed, left, weight, later)
                    if head or tail:
                        ways *= prod(map(pow, unvisited, (*head, 0, *tail)))
                    finished = add(finished, part, ways // shared, gained)
                if work > budget.left:
                    break
            budget.spend(work)
    return totals.weights(finished) if finished else {}


def walk_every_face(
    kind: Kind, count: int, keep: Keep, worths: Sequence[int], total: int, budget: Budget
) -> Weights:
    """For like dice under any one keep. The state is how many show a lower face."""
    matches = [pick for pick in keep.picks if isinstance(pick, Match)]
    low, high = places_picked(keep.picks)
    # Each die fills as many cells as it adds over `least`, and one that is not kept adds 0.
    least, cell = min(0, *worths), cell_for(total)
    length = count * (max(0, *worths) - least) + 1
    budget.hold(length * count, 8 * cell)
    used = length if keep.drop or matches or least else min(count, low + high) * length / count
    budget.spend(len(kind) * count**2 * (600 + multiplying(2 * cell * used, count)) / 2)

    states = [1] + [0] * count
    for (face, weight), worth in zip(kind, worths, strict=True):
        is_matched = any(match(face) for match in matches)
        for lower in reversed(range(count)):
            ways, left = 1, count - lower
            for tied in range(1, left + 1):
                ways = ways * weight * (left - tied + 1) // tied
                # Among tied dice, both ends pick from the first thrown.
                picked = tied if is_matched else min(tied, max(0, low - lower, high - left + tied))
                kept = tied - picked if keep.drop else picked
                shift = 8 * cell * (kept * worth - tied * least)
                states[lower + tied] += states[lower] * ways << shift
    return spread(unpack(states[count], cell), least * count)
