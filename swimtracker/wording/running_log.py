"""The lines of the log beside the table, kept up to date as steps are taken and undone.

Only the latest steps are read, and earlier ones on request, so a long fight opens as fast as a short one.
"""

from typing import NamedTuple

from swimtracker.core.model.events import Event
from swimtracker.core.model.steps import Note
from swimtracker.history.timeline import History, opening_index
from swimtracker.wording.downed import fold_downed, mark_downed, unconscious_ids
from swimtracker.wording.lines import LogLine, lines

PAGE = 60  # steps read at a time
_MAX_PAGES = 6  # read in search of enough lines, where the steps have few
SET_UP = LogLine("Setting up (click to show)", "quiet", "order")
EventPlace = tuple[int, int]  # an entry's id, and an index among its events


class _Step(NamedTuple):
    entry_id: int
    events: tuple[Event, ...]
    lines: list[tuple[LogLine, bool]]  # each with whether it is about a foe that is down

    @property
    def begins_a_round(self) -> bool:
        return any(line.style == "heading" for line, _ in self.lines)


class RunningLog:
    def __init__(self, history: History) -> None:
        self.history = history
        self.lines: list[LogLine] = []
        self._shows_set_up = False
        self._first = 0  # the place in the history's line of the first step read
        self._steps: list[_Step] = []
        self._read_the_latest()

    def update(self) -> int:
        """Catches up with the history. Returns how many lines at the start are surely as they were."""
        line, kept = self.history.line, len(self._steps)
        while kept and not (
            self._first + kept <= len(line)
            and line[self._first + kept - 1].id == self._steps[kept - 1].entry_id
        ):
            kept -= 1
        new = len(line) - self._first - kept
        if kept == len(self._steps) and not new:
            return len(self.lines)
        too_few = kept < PAGE // 2 and self.has_earlier  # to scroll, which would put the rest out of reach
        if not kept or new > PAGE or too_few or self._first < self._floor():
            self._read_the_latest()
            return 0
        self._steps[kept:] = self._read(self._first + kept, len(line))
        return self._fold_from(kept)

    @property
    def has_earlier(self) -> bool:
        return self._first > self._floor()

    def read_earlier(self) -> None:
        before = sum(len(step.lines) for step in self._steps)
        for _ in range(_MAX_PAGES):
            first = max(self._floor(), self._first - PAGE)
            self._steps[:0], self._first = self._read(first, self._first), first
            if not self.has_earlier or sum(len(step.lines) for step in self._steps) - before >= PAGE // 2:
                break
        self._fold_from(0)

    def show_set_up(self) -> None:
        self._shows_set_up = True
        self.read_earlier()

    def places(self, line: LogLine) -> list[EventPlace]:
        """Where each event that the line tells is in the history."""
        told = set(map(id, line.events))
        return [
            (step.entry_id, index)
            for step in self._steps
            for index, event in enumerate(step.events)
            if id(event) in told
        ]

    def find(self, place: EventPlace) -> int | None:
        """The index of the line that tells this event. Reads as far back as that takes."""
        entry_id, index = place
        while self._first and not (self._steps and self._steps[0].entry_id <= entry_id):
            self._shows_set_up |= not self.has_earlier
            self.read_earlier()
        events = next((step.events for step in self._steps if step.entry_id == entry_id), ())
        for wanted in events[index:]:  # some events have no line, and then the next will do
            for number in reversed(range(len(self.lines))):
                if any(event is wanted for event in self.lines[number].events):
                    return number
        return None

    def _floor(self) -> int:
        """Once the fight is on, the log starts with its first round."""
        return 0 if self._shows_set_up or not self.history.head.round else opening_index(self.history) + 1

    def _read_the_latest(self) -> None:
        self._first, self._steps = len(self.history.line), []
        self.read_earlier()

    def _read(self, start: int, end: int) -> list[_Step]:
        line, rules = self.history.line, self.history.state.rules
        down = unconscious_ids(line[max(0, start - 1)].state)
        steps = []
        for entry in line[start:end]:
            events = entry.events
            steps.append(_Step(entry.id, events, mark_downed(rules, lines(rules, events), down)))
        return steps

    def _folded_set_up(self) -> list[LogLine]:
        """The GM's notes stay in sight, since they were written for use in the fight."""
        entries = self.history.line[: self._first]
        notes = [event for entry in entries if entry.do == Note.do for event in entry.events]
        return [SET_UP, *lines(self.history.state.rules, notes)]

    def _fold_from(self, changed: int) -> int:
        """Makes the lines anew from the start of the round of this step. Returns where that is."""
        start = next((at for at in reversed(range(changed)) if self._steps[at].begins_a_round), None)
        told = [each for step in self._steps[start:] for each in step.lines]
        if start is None:
            self.lines, kept = self._folded_set_up() if self._first and not self.has_earlier else [], 0
        else:
            told = told[next(at for at, (line, _) in enumerate(told) if line.style == "heading") :]
            kept = next(at for at in reversed(range(len(self.lines))) if self.lines[at] is told[0][0])
            del self.lines[kept:]
        self.lines += fold_downed(self.history.state.rules, told)
        return kept
