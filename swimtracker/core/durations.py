"""Lengths of time as people type them: 10, 2d4 rounds, 5 min, 1.5h."""

from string import ascii_lowercase

from swimtracker.core.amounts import Amount, read_converted
from swimtracker.core.fields import MAX_POINTS
from swimtracker.core.model.state import ROUND_SECONDS
from swimtracker.core.refusal import Refusal

_UNIT_SECONDS = {
    "rounds": ROUND_SECONDS,
    "rds": ROUND_SECONDS,
    "minutes": 60,
    "mins": 60,
    "hours": 3600,
    "hrs": 3600,
}


def is_unit(word: str) -> bool:
    """A single letter could as well begin a name."""
    return len(word) > 1 and any(name.startswith(word) for name in _UNIT_SECONDS)


def duration_in(text: str) -> Amount:
    """In rounds. The unit is that of the whole sum, and with none it is rounds."""
    text = text.strip().lower().removesuffix(".")
    figure = text.rstrip(ascii_lowercase)
    unit, figure = text[len(figure) :], figure.strip()
    seconds = next((each for name, each in _UNIT_SECONDS.items() if name.startswith(unit)), None)
    if seconds is None or not figure:
        raise Refusal(
            "Type a number of rounds, minutes or hours, as in 10, 5 minutes or 1 hour.", code="not-a-duration"
        )
    amount = read_converted(figure, seconds // ROUND_SECONDS)
    if amount.low < 1 or amount.high > MAX_POINTS:
        outside = amount.low if amount.low < 1 else amount.high
        raise Refusal(f"It must last from 1 to {MAX_POINTS} rounds, not {outside}.", code="out-of-range")
    return amount


def rounds_in(text: str) -> int:
    """A duration with no dice in it."""
    amount = duration_in(text)
    if amount.throws:
        raise Refusal("Type a fixed number of rounds, minutes or hours, as in 5 minutes.", code="no-duration")
    return amount.low


def in_words(rounds: int) -> str:
    """As in "7 rounds", "12 min" and "14 h". From ten minutes up, it is rounded down."""
    seconds = rounds * ROUND_SECONDS
    if seconds >= 7200 or seconds == 3600:
        return f"{seconds // 3600} h"
    if seconds >= 600 or (seconds > 60 and not seconds % 60):
        return f"{seconds // 60} min"
    return f"{rounds} round{'s' * (rounds != 1)}"
