"""Two ways of holding the running totals of kept dice, while their faces are visited in turn."""

from math import ceil
from typing import Any, Protocol, TypeVar

from nightdeck.dice.exact.budget import MOST_BITS_IN_HAND, Budget, multiplying, too_costly
from nightdeck.dice.exact.packing import cell_for, pack, unpack
from nightdeck.dice.exact.polynomials import Weights, all_whole, convolve, spread

T = TypeVar("T")
_SHORT_BITS = 2000


class RunningTotals(Protocol[T]):
    one: T

    def visit(self, gain: Weights) -> None:
        """From now on, each die that is kept adds this."""

    def useful(self, so_far: T, dice: int) -> T:
        """The totals that will still be wanted after so many more dice."""

    def add(self, to: T | None, so_far: T, ways: int, dice: int) -> T:
        """`to`, and `so_far` with so many more dice in so many ways. Only size is paid for here."""

    def weights(self, totals: T) -> Weights: ...


class Packed:
    """One big integer, for totals that are close together. Only those `below` are wanted."""

    def __init__(
        self, low: int, high: int, kept: int, below: Any, total: int, budget: Budget
    ) -> None:
        self.one = 1
        self._low, self._kept, self._budget = low, kept, budget
        self._cell = cell_for(total)
        self._is_cut = below <= high * kept
        length = max(0, ceil(below) - low * kept) if self._is_cut else (high - low) * kept + 1
        budget.hold(length, 8 * self._cell)
        self._bits, self._in_hand = 8 * self._cell * length, 0
        self._is_long = self._is_cut or self._bits > _SHORT_BITS

    def visit(self, gain: Weights) -> None:
        least = min(gain, default=self._low)
        self._shift = (least - self._low) * 8 * self._cell
        self._powers = [1, pack(gain, least, self._cell) if len(gain) > 1 else sum(gain.values())]

    def useful(self, so_far: int, dice: int) -> int:
        if not self._is_cut:
            return so_far
        room = self._bits - self._shift * dice
        if room <= 0 or (dice and not self._powers[1]):
            return 0
        return so_far & ((1 << room) - 1) if so_far.bit_length() > room else so_far

    def add(self, to: int | None, so_far: int, ways: int, dice: int) -> int:
        if self._powers[1] != 1:
            ways *= self._power(dice)
        shift = self._shift * dice
        if self._is_long:
            bits = so_far.bit_length()
            self._budget.spend(bits * (ways.bit_length() + 30) / 900 + (bits + shift) / 15)
        more = so_far * ways << shift
        if to:
            return to + more
        self._in_hand += self._bits
        if self._in_hand > MOST_BITS_IN_HAND:
            raise too_costly()
        return more

    def _power(self, dice: int) -> int:
        powers = self._powers
        while len(powers) <= dice:
            self._budget.spend(multiplying(powers[-1].bit_length(), powers[1].bit_length()))
            powers.append(powers[-1] * powers[1] & ((1 << self._bits) - 1))
        return powers[dice]

    def weights(self, totals: int) -> Weights:
        wanted = totals & ((1 << self._bits) - 1)
        return spread(unpack(wanted, self._cell), self._low * self._kept)


class Listed:
    """A dict, for totals that are far apart or fractions."""

    def __init__(self, total: int, budget: Budget) -> None:
        self.one: Weights = {0: 1}
        self._bits, self._budget = total.bit_length(), budget
        self._weighing = multiplying(self._bits / 2, self._bits / 2)

    def visit(self, gain: Weights) -> None:
        self._powers = [self.one, gain]
        self._size = max((n.numerator.bit_length() for n in gain), default=0)
        self._each = self._weighing + self._size / 2 + (200 if all_whole(gain) else 5000)

    def useful(self, so_far: Weights, dice: int) -> Weights:
        return so_far

    def add(self, to: Weights | None, so_far: Weights, ways: int, dice: int) -> Weights:
        to, powers = to or {}, self._powers
        while len(powers) <= dice:
            powers.append(convolve(powers[-1], powers[1], self._budget))
        self._budget.spend(500 + (1 + len(so_far) * len(powers[dice])) * self._each)
        for gained, more in powers[dice].items() if ways else ():
            more *= ways
            for n, weight in so_far.items():
                to[n + gained] = to.get(n + gained, 0) + weight * more
        self._budget.check_size(len(to), self._bits + self._size)
        return to

    def weights(self, totals: Weights) -> Weights:
        return totals
