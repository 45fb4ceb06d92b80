"""Playing a script into a history."""

import dataclasses

from msgspec.structs import replace

from swimtracker.core.dice import Answer, Answers, Request
from swimtracker.core.engine import apply, steps_of
from swimtracker.core.fields import normalize, shown
from swimtracker.core.model import steps
from swimtracker.core.model.events import Added, Event, StepLeftOut
from swimtracker.core.model.state import MAX_CREATURES, new_encounter
from swimtracker.errors import UserError
from swimtracker.history.replay import LeftOut, amend_step
from swimtracker.history.timeline import Entry, History
from swimtracker.rolling import Roller
from swimtracker.rules import ruleset
from swimtracker.scripts.read import Script, Table, at, read_amend, read_step, step_name, value_of

# Time and memory grow with the turns played, and each turn's share with the creatures in the scene.
MAX_TURNS = 200_000
MAX_CREATURE_TURNS = 5_000_000


def play_script(script: Script, *, start: bool = True) -> History:
    """With `start` off, a script in which nobody takes a turn stays a prepared scene."""
    roller = Roller(script.seed)
    state = new_encounter(ruleset(script.rules), script.title)
    added: list[Event] = []
    for place, step in _set_up(script):
        with at(place):
            result = apply(state, step, Answers())
            state, events = result.state, result.events
            added += (event for event in events if isinstance(event, Added))
    history = History(state, tuple(added))
    names = []
    for number, table in enumerate(script.steps, 1):
        with at(f"step {number}"):
            names.append(step_name(state, table))
    _need_playable_length(script, names)
    if "start" not in names and (start or any(_takes_a_turn(history, name) for name in names)):
        history.record("start", [apply(state, steps.Start(), Answers(otherwise=roller))])
    player = _Player(history, roller)
    for number, (name, table) in enumerate(zip(names, script.steps, strict=True), 1):
        with at(f"step {number}"):
            player.play(number, name, table)
    return history


def _set_up(script: Script) -> list[tuple[str, steps.Step]]:
    """The steps that build the scene, each with its place in the script."""
    found: list[tuple[str, steps.Step]] = [("settings", steps.ChangeSettings(changes=script.settings))]
    if script.water:
        found.append(("water", steps.LayWater(water=tuple(script.water))))
    for number, creature in enumerate(script.creatures, 1):
        name = value_of(creature, "name")
        label = f' ("{name[:60]}")' if isinstance(name, str) else ""
        found.append((f"creature {number}{label}", steps.Add(creature=creature)))
    return found


def _need_playable_length(script: Script, names: list[str]) -> None:
    """Refuses a script that would play for too long, before any of it is played."""
    most = _most_steps(min(len(script.creatures) + names.count("add"), MAX_CREATURES))
    length = 0
    for number, table in enumerate(script.steps, 1):
        times = value_of(table, "times")
        # A wrong `times` is reported when its step is read.
        length += times if isinstance(times, int) and 1 <= times <= steps.MAX_TURNS_AT_ONCE else 1
        if length > most:
            raise UserError(
                f"step {number}: a script with this many creatures may play at most {most:,} steps, "
                'counting each of the "times" of an end'
            )


def _most_steps(creatures: int) -> int:
    return min(MAX_TURNS, MAX_CREATURE_TURNS // max(creatures, 1))


def _takes_a_turn(history: History, name: str) -> bool:
    kind = steps_of(history.state.rules).get(name)
    return kind is not None and issubclass(kind, steps.Action | steps.End | steps.Delay)


class ListedRolls(Answers):
    """A step's `rolls`, where two d20s of which one is kept are two entries."""

    def roll(self, request: Request) -> Answer:
        first = super().roll(request)
        if request.keep == "one" or not isinstance(first, int):
            return first
        second = super().roll(replace(request, keep="one"))
        if not isinstance(second, int):
            raise UserError("After the first of two dice comes the second. A total stands for both.")
        return first, second


class _Player:
    def __init__(self, history: History, roller: Roller) -> None:
        self._history, self._roller = history, roller
        self._first = history.head.id  # undo goes no farther back
        self._numbers: dict[int, int] = {}  # of the step in the script, by the id of its entry
        self._left_out: dict[int, list[Entry]] = {}  # all that is left out, after the amend with each number
        self._replayed = 0

    def play(self, number: int, name: str, table: Table) -> None:
        if name == "amend":
            self._amend(number, table)
        elif name in ("undo", "redo"):
            self._undo_or_redo(name, table)
        else:
            step, rolls = read_step(self._history.state, table)
            dice = ListedRolls(rolls, self._roller)
            result = apply(self._history.state, step, dice)
            _need_all_used(rolls, dice)
            self._history.record(name, [result])
            self._numbers[self._history.head.id] = number

    def _undo_or_redo(self, name: str, table: Table) -> None:
        history = self._history
        if extra := [key for key in table if normalize(key) != "do"]:
            raise UserError(f'unknown key "{extra[0]}": {name} takes none')
        if not (history.redo() if name == "redo" else history.head.id != self._first and history.undo()):
            raise UserError(f"there is nothing to {name}")

    def _amend(self, number: int, table: Table) -> None:
        history, (wanted, rolls) = self._history, read_amend(table)
        if not 1 <= wanted < number:
            raise UserError(f'"step" must be the number of an earlier step, not {shown(wanted)}')
        entries, still_left_out = self._entries_from(wanted)
        self._count_replay(entries)
        dice = ListedRolls(rolls, self._roller)
        correction = amend_step(history, entries, dice, Answers(otherwise=self._roller))
        _need_all_used(rolls, dice)
        correction.left_out = [
            LeftOut(entry, replace(event, number=self._number_of(entry)))
            for entry, event in correction.left_out
        ]
        first_new = len(history.entries)
        correction.record(history)
        for id, (old, _) in enumerate(correction.replayed, first_new):
            self._numbers[id] = self._number_of(old)
        self._numbers[history.head.id] = number
        self._left_out[number] = [*still_left_out, *(each.entry for each in correction.left_out)]

    def _entries_from(self, wanted: int) -> tuple[list[Entry], list[Entry]]:
        """The entries to replay, from step `wanted` on, and those before it that stay left out.

        A later step that an earlier amend left out may fit now, so it is tried again.
        """
        line = {self._number_of(each): each for each in self._history.line if each.id in self._numbers}
        if wanted not in line or line[wanted].do == "amend":
            raise UserError(
                f"step {wanted} can't be amended: it was undone or left out, or is an undo, redo or amend",
                code="cannot-amend",
            )
        amends = [number for number, each in line.items() if each.do == "amend"]
        left_out = {self._number_of(each): each for each in self._left_out[amends[-1]]} if amends else {}
        later = sorted(number for number in line | left_out if number >= wanted)
        return (
            [left_out.get(number) or _without_left_out(line[number], wanted) for number in later],
            [each for number, each in left_out.items() if number < wanted],
        )

    def _number_of(self, entry: Entry) -> int:
        return self._numbers[entry.id]

    def _count_replay(self, entries: list[Entry]) -> None:
        """Each amend plays part of the script again, so a few lines could ask for any amount of work."""
        for entry in entries:
            self._replayed += sum(getattr(each.step, "times", 1) for each in entry.played or ()) or 1
        if self._replayed > (most := _most_steps(len(self._history.state.creatures))):
            raise UserError(f"its amends may replay at most {most:,} steps in all", code="too-long")


def _without_left_out(entry: Entry, after: int) -> Entry:
    """Drops an earlier amend's word that a step after this number was left out."""
    events = [e for e in entry.events if not (isinstance(e, StepLeftOut) and (e.number or 0) > after)]
    return dataclasses.replace(entry, events=tuple(events))


def _need_all_used(rolls: list[Answer], dice: Answers) -> None:
    if dice.used < len(rolls):
        raise UserError(f'"rolls" lists {len(rolls)}, but the rules asked for {dice.used or "none"}')
