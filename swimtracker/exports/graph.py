"""The breath graph of the HTML log, as shapes for its SVG.

Each creature has a strip with a scale of its own, so 600 rounds of air beside 6 both read, no label meets
another, and no colour is needed on paper.
"""

from collections.abc import Iterable
from itertools import pairwise
from math import ceil

from msgspec import Struct

from swimtracker.core.dice import passed
from swimtracker.core.model.events import Event
from swimtracker.core.ruleset import Ruleset
from swimtracker.history.breath import AirPoint, BreathTrace, add_to_traces, corners, runs

WIDTH, HEIGHT = 600, 40  # of one strip's plot
_MAX_TICKS = 12


class Strip(Struct, frozen=True):
    name: str
    top: int  # the air at the top of its scale
    lines: list[list[tuple[float, float]]]  # one for each time that it held its breath
    checks: list[tuple[float, bool]]  # along the foot: where, and whether passed
    breaths: list[tuple[float, float]]


class Graph(Struct, frozen=True):
    strips: list[Strip]
    ticks: list[tuple[float, int]]  # where each numbered round ends
    width: int = WIDTH
    height: int = HEIGHT


def breath_graph(rules: Ruleset, events: Iterable[Event]) -> Graph:
    """With a strip for each creature that held its breath, the party first."""
    by_id: dict[int, BreathTrace] = {}
    add_to_traces(by_id, events)
    traces = [trace for trace in by_id.values() if any(point.held for point in trace.points)]
    traces.sort(key=lambda trace: trace.who.side != "party")
    if not traces:
        return Graph([], [])
    start = int(min(trace.points[0].at for trace in traces))
    end = max(start + 1, *(ceil(trace.points[-1].at) for trace in traces))

    def across(rounds: float) -> float:
        return round((rounds - start) / (end - start) * WIDTH, 1)

    def strip(trace: BreathTrace) -> Strip:
        top = max(1, trace.full_air, *(point.air for point in trace.points))

        def placed(points: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
            return [(across(at), round(HEIGHT * (1 - air / top), 1)) for at, air in points]

        breath_checks = (each for each in trace.checks if rules.checks[each.check].stakes == "breath")
        checks = {(across(each.round), passed(each.outcome)) for each in breath_checks}
        failures_last = sorted(checks, key=lambda check: (not check[1], check[0]))  # so they are drawn on top
        lines = [placed(corners([(each.at, each.air) for each in line])) for line in _lines(trace.points)]
        breaths = placed((each.at, each.air) for each in _breaths(trace.points))
        return Strip(trace.who.name, top, lines, failures_last, breaths)

    steps = (size * 10**power for power in range(10) for size in (1, 2, 5))
    step = next(step for step in steps if (end - start) / step <= _MAX_TICKS)
    ticks = [(across(at), at) for at in range(start + step - start % step, end + 1, step)]
    return Graph([strip(trace) for trace in traces], ticks)


def _lines(points: list[AirPoint]) -> list[list[AirPoint]]:
    """One for each time that it held its breath, up to the breath that ended it."""
    found: list[list[AirPoint]] = []
    for held, run in runs(points):
        if held:
            found.append(run)
        elif found and (breaths := _breaths(run)) and breaths[0].at - run[0].at < 1:
            found[-1] += run[1 : run.index(breaths[0], 1) + 1]
    return found


def _breaths(points: list[AirPoint]) -> list[AirPoint]:
    return [point for before, point in pairwise(points) if point.air > before.air and not point.held]
