"""Numbers that can explain themselves."""

from collections.abc import Sequence

from swimtracker.core.fields import Record


class Part(Record, frozen=True):
    label: str
    value: int
    rule: str  # a key of the ruleset's rulebook
    tracked: bool = False  # kept by the tracker, so not in a total that a player calls out
    type: str = ""  # of a bonus or penalty; see `stacked`


class Figure(Record, frozen=True):
    """A DC, modifier or distance, with where it came from.

    The parts of a sum add up: rough water 15, height +10. Those of a `chain` each replace the one
    before: speed 30, a quarter of it 7, rounded 5.
    """

    total: int
    parts: tuple[Part, ...]
    chain: bool = False

    @property
    def tracked(self) -> int:
        return sum(part.value for part in self.parts if part.tracked)


def add_up(first: Part, *more: Part) -> Figure:
    """The sum of the parts. Those after the first are left out if they are 0."""
    parts = (first, *[part for part in more if part.value])
    return Figure(sum([part.value for part in parts]), parts)


def stacked(parts: Sequence[Part]) -> list[Part]:
    """Those that count. Of each type, only the best bonus and the worst penalty do; the untyped all do."""
    typed = sorted((part for part in parts if part.type), key=lambda part: -abs(part.value))
    strongest = {(part.type, part.value > 0): part for part in reversed(typed)}
    return [part for part in parts if not part.type or strongest[part.type, part.value > 0] is part]


def chain(*stages: Part) -> Figure:
    """A figure whose total is its last stage. Stages that change nothing are left out."""
    parts = [stages[0]]
    for stage in stages[1:]:
        if stage.value != parts[-1].value:
            parts.append(stage)
    return Figure(parts[-1].value, tuple(parts), chain=True)
