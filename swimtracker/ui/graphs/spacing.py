"""Spacing things along an axis, for both graphs. Unlike `canvas`, this doesn't load pyqtgraph."""

from collections.abc import Mapping, Sequence
from math import inf

Extent = tuple[float, float]


class Spacing:
    """Rules of the form "this comes at least so far after that", for items numbered from 0.

    Each of `ranks` is a list of items, and all of a rank come at least `gap` after all of the rank before.
    `also_after` gives, for an item, any items listed before it that it must clear, and by how much.

    The mean, the least and the greatest of two solutions are solutions too. The methods rest on that.
    """

    def __init__(
        self,
        ranks: Sequence[Sequence[int]],
        gap: float,
        also_after: Mapping[int, Sequence[tuple[int, float]]] | None = None,
    ) -> None:
        self._count, self._dividers = sum(map(len, ranks)), len(ranks)
        self._rules: list[tuple[int, int, float]] = []  # earlier, later, least distance
        # A divider after each rank stands for all of it, so that no rule is needed for each pair.
        for divider, rank in enumerate(ranks, self._count):
            for item in rank:
                if divider > self._count:
                    self._rules.append((divider - 1, item, gap))
                self._rules += [(other, item, least) for other, least in (also_after or {}).get(item, ())]
            self._rules += [(item, divider, 0) for item in rank]

    def nearest(self, wanted: Sequence[float]) -> list[float]:
        """Positions near those wanted. Items that crowd each other share the shift."""
        return [(a + b) / 2 for a, b in zip(self._pushed_on(wanted), self._pushed_back(wanted), strict=True)]

    def within(self, positions: Sequence[float], limits: Sequence[Extent]) -> tuple[list[float], bool]:
        """A solution moved inside each item's limits, and whether all fit. Too many overflow both ends."""
        lows = self._pushed_on([low for low, _ in limits])
        highs = self._pushed_back([high for _, high in limits])
        moved = [
            max(low, min(high, position)) if low <= high else (low + high) / 2
            for position, low, high in zip(positions, lows, highs, strict=True)
        ]
        return moved, all(low <= high + 1e-6 for low, high in zip(lows, highs, strict=True))

    def _pushed_on(self, starts: Sequence[float]) -> list[float]:
        positions = [*starts, *[-inf] * self._dividers]
        for earlier, later, least in self._rules:
            if positions[later] < positions[earlier] + least:
                positions[later] = positions[earlier] + least
        return positions[: self._count]

    def _pushed_back(self, starts: Sequence[float]) -> list[float]:
        positions = [*starts, *[inf] * self._dividers]
        for earlier, later, least in reversed(self._rules):
            if positions[earlier] > positions[later] - least:
                positions[earlier] = positions[later] - least
        return positions[: self._count]


Span = tuple[float, float]  # what lies at the left and right edges


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20… that is at least so much."""
    power = 1
    while 5 * power < least:
        power *= 10
    return next(step * power for step in (1, 2, 5) if step * power >= least)
