"""Any number of one kind of die, such as those that explode in a run."""

from collections.abc import Iterator
from fractions import Fraction
from math import comb
from typing import NamedTuple

from nightdeck.dice.exact.budget import Budget, reducing
from nightdeck.dice.exact.kinds import DiceByKind, Kind, pay_for_parts, reduced, showing, weight_of
from nightdeck.dice.exact.series import Series
from nightdeck.dice.notation.picks import Rank


class Run(NamedTuple):
    kind: Kind
    number: Series

    def ahead(self, dice: DiceByKind, highest: bool) -> int:
        """How many of some other dice rank no later than any of these, whatever they show."""
        if highest:
            return sum(count for kind, count in dice if kind[0][0] >= self.kind[-1][0])
        return sum(count for kind, count in dice if kind[-1][0] <= self.kind[0][0])

    def best(self, rank: Rank, budget: Budget) -> Iterator[tuple[Fraction, DiceByKind]]:
        """What its highest or lowest few can be: some that beat a face, and the rest showing it.

        The last place goes to a face if too few dice beat it, but enough beat or show it.
        """
        if not (places := rank.count):
            yield Fraction(1), ()
            return
        faces = self.kind[::-1] if rank.highest else self.kind
        total, met, beating = weight_of(faces), 0, [Fraction(1)]
        for n, (face, weight) in enumerate(faces):
            pay_for_parts(self.kind, budget)
            better = reduced(sorted(faces[:n]))
            share, met = Fraction(met, met + weight), met + weight
            reaching = self.number.thinned(Fraction(met, total), budget).first(places, budget)
            bits = max(chance.denominator for chance in reaching).bit_length()
            budget.spend(len(beating) * places * (10_000 + 6 * reducing(bits, bits)))
            for count, chance in enumerate(beating):
                too_few = sum(
                    reaching[m] * comb(m, count) * share**count * (1 - share) ** (m - count)
                    for m in range(count, places)
                )
                yield chance - too_few, [(better, count), (showing(face), places - count)]
            beating = [*reaching]
        for count, chance in enumerate(beating):
            yield chance, [(self.kind, count)]
