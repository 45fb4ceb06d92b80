"""What came of playing one or more steps."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from swimtracker.core.dice import Roll
from swimtracker.core.model.events import Event
from swimtracker.core.model.state import Encounter
from swimtracker.core.model.steps import Step


class PlayedStep(Struct, frozen=True):
    step: Step
    rolls: tuple[Roll, ...]
    round: int  # these two as they were before the step
    turn: int | None


class Result(Struct, frozen=True):
    state: Encounter
    events: tuple[Event, ...]
    played: tuple[PlayedStep, ...]
    # Each assumed figure that it used: a creature's id, and the key.
    guesses: tuple[tuple[int, str], ...] = ()


def combine(results: Sequence[Result]) -> Result:
    """Results that follow one another, as one."""
    events: list[Event] = []
    played: list[PlayedStep] = []
    for result in results:
        for each in result.played:
            rolls = tuple([replace(roll, event=roll.event + len(events)) for roll in each.rolls])
            played.append(replace(each, rolls=rolls))
        events += result.events
    return Result(
        results[-1].state, tuple(events), tuple(played), sum((each.guesses for each in results), ())
    )
