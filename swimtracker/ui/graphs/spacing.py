"""Spacing things along an axis, for both graphs."""

from collections.abc import Sequence
from itertools import accumulate

Span = tuple[float, float]  # from and to, as what lies at the left and right edges


def spread(wanted: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Positions near the rising ones wanted, at least `gap` apart. Neighbours share the shift.

    They lie between `low` and `high`, unless there are too many: then they overflow both ends.
    """
    pushed_on = accumulate(wanted, lambda before, each: max(each, before + gap))
    pushed_back = list(accumulate(reversed(wanted), lambda after, each: min(each, after - gap)))[::-1]
    return [
        clamped((on + back) / 2, (low + index * gap, high - (len(wanted) - 1 - index) * gap))
        for index, (on, back) in enumerate(zip(pushed_on, pushed_back, strict=True))
    ]


def clamped(value: float, limits: Span) -> float:
    """Midway, between limits that have crossed."""
    low, high = limits
    return max(low, min(high, value)) if low <= high else (low + high) / 2


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20… that is at least so much."""
    power = 1
    while 5 * power < least:
        power *= 10
    return next(step * power for step in (1, 2, 5) if step * power >= least)
