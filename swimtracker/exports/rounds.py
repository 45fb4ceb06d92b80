"""The events round by round, with the quiet rounds folded."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from swimtracker.core.dice import passed
from swimtracker.core.model import events as ev
from swimtracker.core.model.events import Attempted
from swimtracker.core.ruleset import Ruleset
from swimtracker.exports.contents import Contents
from swimtracker.wording import checks, clauses
from swimtracker.wording.downed import fold_downed, mark_downed
from swimtracker.wording.lines import LogLine, lines
from swimtracker.wording.words import clock, counted, listed, number

Round = tuple[int, list[ev.Event]]
SHORTEST_ROUTINE = 6  # fewer rounds of plain swimming are worth reading roll by roll
_NOTHING = LogLine("Nothing happens.", "quiet", "order")


class Section(Struct, frozen=True):
    """One round, or several quiet ones."""

    first: int
    last: int
    lines: list[LogLine]

    @property
    def folded(self) -> bool:
        return self.last > self.first

    @property
    def heading(self) -> str:
        if self.folded:
            return f"Rounds {self.first}–{self.last}"
        return f"Round {self.first}" if self.first else "Setting up"

    @property
    def time(self) -> str:
        return f"{'to ' * self.folded}{clock(self.last)}" if self.last else ""


class _Activity(IntEnum):
    IDLE = 0  # nobody does anything, and no die is rolled
    ROUTINE = 1  # they swim on, and pass their checks
    EVENTFUL = 2


def sections(log: Contents) -> list[Section]:
    """The fight comes first, and the setting up last."""
    rounds = [
        (round, [event for event in events if not isinstance(event, ev.RoundBegan)])
        for round, events in groupby(log.events, key=lambda event: event.round)
    ]
    if rounds and not lines(log.rules, rounds[-1][1]):
        rounds.pop()  # it has only just begun
    down: set[int] = set()
    found = [_section(log.rules, run, down) for run in _runs(log.rules, rounds)]
    return sorted(found, key=lambda section: section.first == 0)


def _runs(rules: Ruleset, rounds: list[Round]) -> Iterator[list[Round]]:
    """The rounds, gathered into what each section tells."""
    rated = [
        (max((_activity(rules, each) for each in events), default=_Activity.IDLE), (round, events))
        for round, events in rounds
    ]
    for quiet, group in groupby(rated, key=lambda each: each[0] < _Activity.EVENTFUL):
        streak = list(group)
        if quiet and sum(activity is _Activity.ROUTINE for activity, _ in streak) >= SHORTEST_ROUTINE:
            yield [round for _, round in streak]
            continue
        for activity, alike in groupby(streak, key=lambda each: each[0]):
            run = [round for _, round in alike]
            yield from [run] if activity is _Activity.IDLE else ([round] for round in run)


def _activity(rules: Ruleset, event: ev.Event) -> _Activity:
    match event:
        case ev.TurnEnded() | ev.BreathHeld() | ev.WaterRose(full=False, deck_lost=False):
            return _Activity.IDLE
        case ev.Checked() if rules.checks[event.check].routine and passed(event.outcome):
            return _Activity.ROUTINE if event.way in ("rolled", "called") else _Activity.IDLE
        case Attempted() if rules.checks[event.check].routine and passed(event.outcome):
            return _Activity.ROUTINE
        case ev.Acted() if clauses.travel_verb(rules, event.do):
            return _Activity.ROUTINE
        case ev.Moved() if clauses.travel_verb(rules, event.how) and not _crosses_the_surface(event):
            return _Activity.IDLE if event.how == "drift" else _Activity.ROUTINE
    return _Activity.EVENTFUL


def _crosses_the_surface(move: ev.Moved) -> bool:
    return bool(move.start.depth) != bool(move.end.depth) or move.start.in_water != move.end.in_water


def _section(rules: Ruleset, run: list[Round], down: set[int]) -> Section:
    events = [event for _, each in run for event in each]
    if len(run) > 1:
        told = [*_water_levels(rules, events), *_summaries(rules, events)]
    else:
        told = fold_downed(rules, mark_downed(rules, lines(rules, events), down))
    return Section(run[0][0], run[-1][0], told or [_NOTHING])


def _water_levels(rules: Ruleset, events: Iterable[ev.Event]) -> list[LogLine]:
    """Where the water that rose or drained has come to."""
    latest = {event.stretch: event for event in events if isinstance(event, ev.WaterRose)}
    return [replace(line, style="quiet") for line in lines(rules, list(latest.values()))]


def _summaries(rules: Ruleset, events: Iterable[ev.Event]) -> list[LogLine]:
    """A line for each creature that did anything."""
    own: dict[ev.Ref, list[ev.Event]] = defaultdict(list)
    for event in events:
        if event.who and not isinstance(event, ev.TurnEnded | ev.Acted):
            own[event.who].append(event)
    found = []
    for who, its in own.items():
        said = [*_way_gone(rules, its), *_air_spent(its), *_checks_passed(rules, its)]
        text = f"{who.name} {listed(said) if len(said) < 3 else '; '.join(said)}."
        found.append(LogLine(text, "quiet", its[0].rule, secret=who.hidden))
    return found


def _way_gone(rules: Ruleset, events: list[ev.Event]) -> list[str]:
    moves = [event for event in events if isinstance(event, ev.Moved)]
    verbs = list(
        dict.fromkeys(clauses.travel_verb(rules, move.how) for move in moves if move.start != move.end)
    )
    if not verbs:
        return [clauses.moved(rules, move) for move in moves[:1]]
    way = clauses.route(moves[0].start, moves[-1].end, moves[-1].place)
    return [f"{listed(verbs)} {f'{way} in all' if way else 'to and fro'}"]


def _air_spent(events: list[ev.Event]) -> list[str]:
    held = [event for event in events if isinstance(event, ev.BreathHeld)]
    return [clauses.held(held[0].before, held[-1].air)] if held else []


def _checks_passed(rules: Ruleset, events: list[ev.Event]) -> list[str]:
    """No roll is lost: those with the same figures share a clause."""
    alike: dict[object, list[ev.Checked]] = defaultdict(list)
    for event in events:
        if isinstance(event, ev.Checked):
            alike[event.check, event.way, event.modifier, event.dc].append(event)
    without_figures = Counter(event.check for event in events if isinstance(event, Attempted))
    said = [_passes(rules, check, times) for check, times in without_figures.items()]
    for same in alike.values():
        first = same[0]
        how = {
            "rolled": f"rolling {', '.join(str(each.die) for each in same)}",
            "called": f"calling {', '.join(number(each.called or 0) for each in same)}",
            "take 10": "taking 10",
        }.get(first.way, "with no roll")
        said.append(
            f"{_passes(rules, first.check, len(same))} at {checks.bonus(rules, first)} "
            f"{checks.against(rules, first)}, {how}"
        )
    return said


def _passes(rules: Ruleset, check: str, times: int) -> str:
    return f"passes {counted(times, f'{rules.checks[check].title} check')}"
