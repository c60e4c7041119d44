"""Every way in which the Fugitive may have spent her unseen cards, held as the bits of one int.

Unseen cards of one pile differ only in being odd or even. So each pile is two bins of slots:
as many that may be even as the pile has unseen even cards, and the rest. A way is a count of the
slots used in each bin, read as the digits of a bit's place; spending a card is then one shift.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

UNSPENT = 1


@dataclass(frozen=True, slots=True)
class Bin:
    size: int
    stride: int
    room: int
    """The ways in which this bin is not full."""


class Budget:
    def __init__(self, drawn: Sequence[int], evens: Sequence[int]) -> None:
        """For each pile: how many of her cards from it are unseen, and how many can be even."""
        sizes = []
        for count, even in zip(drawn, evens, strict=True):
            sizes += [min(count, even), count - min(count, even)]
        strides = [1]
        for size in sizes:
            strides.append(strides[-1] * (size + 1))
        self._strides = strides
        bins = [
            Bin(size, strides[n], self._repeated((1 << size * strides[n]) - 1, strides[n + 1]))
            for n, size in enumerate(sizes)
        ]
        self._bins = bins
        self.even = [each for each in bins[::2] if each.size]
        self.odd = [each for each in bins[1::2] if each.size]
        self.all = self.even + self.odd

    def bins_for(self, pile: int, even: bool) -> list[Bin]:
        return [each for each in self._bins[2 * pile : 2 * pile + 2 - even] if each.size]

    def within(self, limits: Sequence[int]) -> int:
        """The ways that take no more from each pile than its limit."""
        ways = 1
        for pile, limit in enumerate(limits):
            even, odd = self._bins[2 * pile : 2 * pile + 2]
            ways = sum(
                ways << evens * even.stride + odds * odd.stride
                for evens in range(min(even.size, limit) + 1)
                for odds in range(min(odd.size, limit - evens) + 1)
            )
        return ways

    def _repeated(self, pattern: int, width: int) -> int:
        total = self._strides[-1]
        while width < total:
            pattern |= pattern << width
            width *= 2
        return pattern & ((1 << total) - 1)


def spend(ways: int, bins: Iterable[Bin]) -> int:
    """The ways after one more card from any of these bins."""
    after = 0
    for each in bins:
        after |= (ways & each.room) << each.stride
    return after


def unspend(ways: int, bins: Iterable[Bin]) -> int:
    """The ways from which one more card from these bins leads to `ways`."""
    before = 0
    for each in bins:
        before |= (ways >> each.stride) & each.room
    return before
