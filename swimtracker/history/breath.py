"""Each creature's air, round by round, read from the events. The window's graph and the log's both draw it.

Round r runs from r − 1 to r along the axis, so a point at r is the air left when that round is over.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec import Struct

from swimtracker.core.model.events import Breathed, BreathHeld, Checked, Event, Ref


class AirPoint(NamedTuple):
    at: float  # rounds gone by
    air: int
    held: bool  # it held its breath on the way here from the point before
    round: int


class BreathTrace(Struct):
    who: Ref  # as of its latest event
    full_air: int = 0  # the most that a full breath has been
    points: list[AirPoint] = []  # empty if it never held its breath
    checks: list[Checked] = []  # of every kind
    events: list[Event] = []  # all that the points and checks were read from

    def add(self, event: Breathed | BreathHeld | Checked) -> None:
        self.events.append(event)
        if isinstance(event, Checked):
            self.checks.append(event)
            return
        round, last = event.round, self.points[-1] if self.points else None
        start = max(round - 1, last.at if last else 0)
        if last is None or (last.at, last.air) != (start, event.before):
            self.points.append(AirPoint(start, event.before, False, round))
        if isinstance(event, BreathHeld):
            self.full_air = max(self.full_air, event.full)
            self.points.append(AirPoint(round, event.air, True, round))
        else:
            self.points.append(AirPoint(max(start, round - 0.5), event.air, False, round))


def add_to_traces(traces: dict[int, BreathTrace], events: Iterable[Event]) -> None:
    """Extends the traces, which go by creature id, with events that come after all those read so far."""
    for event in events:
        if isinstance(event, BreathHeld | Breathed | Checked) and event.who:
            if event.who.id not in traces:
                traces[event.who.id] = BreathTrace(event.who)
            traces[event.who.id].who = event.who
            traces[event.who.id].add(event)


def runs(points: Sequence[AirPoint]) -> Iterator[tuple[bool, list[AirPoint]]]:
    """Splits a line into the parts where breath was held (True) and those between. They share their ends."""
    for held, run in groupby(pairwise(points), key=lambda pair: pair[1].held):
        pairs = list(run)
        yield held, [pairs[0][0], *(end for _, end in pairs)]


def corners(points: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    """The same line, without the points along a straight part."""
    if len(points) < 3:
        return list(points)
    bends = [
        (x1, y1)
        for (x0, y0), (x1, y1), (x2, y2) in zip(points, points[1:], points[2:], strict=False)
        if abs((y1 - y0) * (x2 - x1) - (y2 - y1) * (x1 - x0)) > 1e-6
    ]
    return [points[0], *bends, points[-1]]
