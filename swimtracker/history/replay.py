"""Correcting a past roll, and playing again the steps that came after it."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.dice import Answer, Answers, Dice, Request, Roll, RollNeeded, Total, number_of
from swimtracker.core.engine import apply
from swimtracker.core.model import steps
from swimtracker.core.model.events import Added, Checked, Event, RollCorrected, StepLeftOut, ref
from swimtracker.core.model.result import PlayedStep, Result, combine
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.refusal import Refusal
from swimtracker.history.timeline import Entry, History


class NewRollNeeded(RollNeeded):
    """A replayed step needs a roll that it didn't have."""

    def __init__(self, request: Request, round: int) -> None:
        super().__init__(request)
        self.round = round


class LeftOut(NamedTuple):
    """A step that no longer fits."""

    entry: Entry
    event: StepLeftOut


class NewRoll(NamedTuple):
    """A roll that the replay needed, and that the fight didn't have."""

    request: Request
    round: int
    answer: Answer


class Correction(Struct):
    """How the fight would stand. The history is unchanged until `record`."""

    state: Encounter
    replayed: list[tuple[Entry, Result]] = []  # each with the entry it replaces
    corrected: list[RollCorrected] = []
    left_out: list[LeftOut] = []
    new_rolls: list[NewRoll] = []
    idle_turns: list[Creature] = []  # whose new turn passed with nothing done

    def record(self, history: History) -> None:
        """Adds it as one thing to undo."""
        events = [*self.corrected, *(each.event for each in self.left_out)]
        history.amend(self.replayed, tuple([replace(event, round=self.state.round) for event in events]))


def amend_step(history: History, entries: Sequence[Entry], given: Dice, new_dice: Dice) -> Correction:
    """Gives the step of the first entry a whole new list of rolls, as a script's `amend` does.

    The others are then played in their order, by whoever has the turn.
    """
    assert entries[0].played
    replay = _Replay(history, entries, new_dice)
    old, new = entries[0].played[0].rolls, replay.play_corrected(given).rolls
    if old or new:
        replay.note(old, new)
    replay.play_in_order()
    return replay.finish()


def correct_roll(
    history: History,
    entry: Entry,
    roll: Roll,
    answer: Answer,
    new_dice: Dice,
    also: Iterable[tuple[Roll, Answer]] = (),
) -> Correction:
    """Changes one roll of `entry`. Each later step stays in the turn of the creature that took it.

    `also` has new answers for later rolls that were copied from this one. Raises `NewRollNeeded` if
    `new_dice` can't give a roll that is now needed.
    """
    assert entry.played
    index = next(at for at, played in enumerate(entry.played) if any(each is roll for each in played.rolls))
    entries = [each for each in history.line if each.id >= entry.id]
    checks = history.state.rules.checks
    attacks = {name for name, kind in checks.items() if kind.aimed and not kind.follow_up}
    replay = _Replay(history, entries, new_dice, [(roll, answer), *also], attacks)
    replay.play_in_order(index)
    replay.play_corrected()
    was = roll.answer
    if isinstance(answer, Total) and answer.plus and not (isinstance(was, Total) and was.plus):
        # A bonus was added, so the log tells of the total without it and with it.
        was, answer = answer.total, answer.total + answer.plus.value
    replay.note([replace(roll, answer=was)], [replace(roll, answer=answer)])
    replay.play_by_turns()
    return replay.finish()


class PastRoll(NamedTuple):
    entry: Entry
    roll: Roll


def rolls_of(entry: Entry) -> list[PastRoll]:
    return [PastRoll(entry, roll) for played in entry.played or () for roll in played.rolls]


def latest_rolls(history: History) -> Iterator[PastRoll]:
    """Every roll that can be corrected, the latest first."""
    return (each for entry in reversed(history.line) for each in reversed(rolls_of(entry)))


class _Pending(NamedTuple):
    """A step that has yet to be played again."""

    entry: Entry
    played: PlayedStep | None  # None for the notes of an earlier correction, which are only carried over
    added: int | None  # the id of the creature that it added


def _steps_of(entries: Sequence[Entry]) -> Iterator[_Pending]:
    for entry in entries:
        if entry.do == "amend":
            yield _Pending(entry, None, None)
        added = (event.who.id for event in entry.events if isinstance(event, Added) and event.who)
        for played in entry.played or ():
            yield _Pending(entry, played, next(added, None) if isinstance(played.step, steps.Add) else None)


class _KeptRolls:
    """Gives each old roll again: in the same step, to the same creature, purpose and dice.

    A check named in `attacks` begins a strike, and the rolls from there to the next belong to that strike,
    whichever step of the undo group now makes it. So if the first of two hits becomes a miss, the second
    keeps its own damage, even where the target has changed and it has moved into another step.
    """

    def __init__(
        self,
        pending: Iterable[_Pending],
        new_dice: Callable[[Request], Answer],
        new_answers: Iterable[tuple[Roll, Answer]],
        attacks: Container[str],
    ) -> None:
        self._new_dice, self._attacks = new_dice, attacks
        self._strikes = Counter[Hashable]()  # made so far, by turn, attacker and name
        self._kept: dict[Hashable, deque[Answer]] = defaultdict(deque)
        answers = {id(roll): answer for roll, answer in new_answers}  # two rolls may be equal
        for each in pending:
            self.begin(each)
            for roll in each.played.rolls if each.played else ():
                check = each.entry.events[roll.event] if roll.purpose in attacks else None
                key = self._key(roll, check.using if isinstance(check, Checked) else "")
                self._kept[key].append(answers.get(id(roll), roll.answer))
        self._strikes.clear()

    def begin(self, pending: _Pending) -> Dice:
        """The dice for one step."""
        played = pending.played
        self._turn = pending.entry.before, played and played.round, played and played.turn
        self._owner: Hashable = id(played)
        return self

    def roll(self, request: Request) -> Answer:
        kept = self._kept[self._key(request, request.using)]
        return kept.popleft() if kept else self._new_dice(request)

    def _key(self, roll: Roll | Request, means: str) -> Hashable:
        if roll.purpose in self._attacks:
            self._strikes[strike := (self._turn, roll.who, means)] += 1
            self._owner = strike, self._strikes[strike]
        return self._owner, roll.who, roll.purpose, roll.count, roll.sides


class _Replay:
    def __init__(
        self,
        history: History,
        entries: Sequence[Entry],
        new_dice: Dice,
        new_answers: Iterable[tuple[Roll, Answer]] = (),
        attacks: Container[str] = (),
    ) -> None:
        assert entries[0].base is not None
        self._correction = Correction(history.entries[entries[0].base].state)
        self._pending = deque(_steps_of(entries))
        self._new_dice = new_dice
        self._kept = _KeptRolls(self._pending, self._roll_anew, new_answers, attacks)
        self._old_serial = history.state.serial
        self._corrected_round = 0
        self._results: list[tuple[Entry, Result]] = []

    @property
    def _state(self) -> Encounter:
        return self._correction.state

    def play_corrected(self, dice: Dice | None = None) -> PlayedStep:
        """By default with its kept rolls. Unlike a later step, this one must not be refused."""
        pending = self._pending.popleft()
        assert pending.played
        self._corrected_round = pending.played.round
        dice = dice or self._kept.begin(pending)
        return self._apply(pending.entry, pending.played.step, dice, pending.added).played[0]

    def _roll_anew(self, request: Request) -> Answer:
        answer = self._new_dice.roll(request)
        self._correction.new_rolls.append(NewRoll(request, max(self._state.round, 1), answer))
        return answer

    def note(self, old: Sequence[Roll], new: Sequence[Roll]) -> None:
        changed = next((now for was, now in zip(old, new, strict=False) if was != now), (new or old)[0])
        roller = self._find(changed.who)
        self._correction.corrected.append(
            RollCorrected(
                rule="gm",
                who=ref(roller),
                purpose=changed.purpose,
                in_round=self._corrected_round,
                old=tuple([number_of(roll.answer) for roll in old]),
                new=tuple([number_of(roll.answer) for roll in new]),
            )
        )

    def play_in_order(self, count: int | None = None) -> None:
        for _ in range(len(self._pending) if count is None else count):
            self._play(self._pending.popleft())

    def play_by_turns(self) -> None:
        """The correction may have changed the order, or who is alive to have a turn."""
        while self._pending:
            first = self._pending[0]
            if first.played is None or self._is_now(first.played):
                self._play(self._pending.popleft())
            elif not self._is_to_come(first.played):
                self._play_without_its_turn(self._pending.popleft(), first.played)
            elif (index := self._next_of_this_turn()) is not None:
                pending = self._pending[index]
                del self._pending[index]
                self._play(pending)
            else:
                assert self._state.current
                if not self._state.so_far.acted:
                    self._correction.idle_turns.append(self._state.current)
                self._apply(first.entry, steps.End(), Answers(otherwise=self._roll_anew))

    def finish(self) -> Correction:
        self._keep(*self._results.pop(), self._old_serial)
        for _, group in groupby(self._results, key=lambda pair: pair[0].id):
            entries, results = zip(*group, strict=True)
            self._correction.replayed.append((entries[0], combine(results)))
        return self._correction

    def _is_now(self, played: PlayedStep) -> bool:
        return (played.round, played.turn) == (self._state.round, self._state.turn)

    def _is_to_come(self, played: PlayedStep) -> bool:
        state = self._state
        if state.turn is None or played.turn is None or played.round < state.round:
            return False
        creature = self._find(played.turn)
        if creature is None or not queries.alive(state, creature):
            return played.round > state.round
        return played.round > state.round or creature.id not in state.done

    def _next_of_this_turn(self) -> int | None:
        for index, each in enumerate(self._pending):
            if each.played and each.played.round > self._state.round:
                break
            if each.played and self._is_now(each.played):
                return index
        return None

    def _play_without_its_turn(self, pending: _Pending, played: PlayedStep) -> None:
        """What the GM did in that turn still happens. What the creature did must not fall to another."""
        step = played.step
        if isinstance(step, steps.Action) and step.needs_turn and step.who in (None, played.turn):
            self._leave_out(pending, played, "It no longer has that turn.")
        elif not isinstance(step, steps.End | steps.Delay | steps.Wait):
            self._play(pending)

    def _play(self, pending: _Pending) -> None:
        if pending.played is None:
            notes: list[Event] = [replace(each, round=self._state.round) for each in pending.entry.events]
            self._results.append((pending.entry, Result(self._state, tuple(notes), ())))
            return
        try:
            self._apply(pending.entry, pending.played.step, self._kept.begin(pending), pending.added)
        except Refusal as refusal:
            self._leave_out(pending, pending.played, str(refusal))

    def _apply(self, entry: Entry, step: steps.Step, dice: Dice, added: int | None = None) -> Result:
        """An added creature gets the id that it had, since later steps and rolls go by that."""
        before = self._state
        try:
            result = apply(before if added is None else replace(before, serial=added - 1), step, dice)
        except RollNeeded as needed:
            raise NewRollNeeded(needed.request, max(before.round, 1)) from None
        self._keep(entry, result, before.serial)
        return result

    def _keep(self, entry: Entry, result: Result, serial: int) -> None:
        """No number up to `serial` will be given out again."""
        if result.state.serial < serial:
            result = replace(result, state=replace(result.state, serial=serial))
        self._correction.state = result.state
        self._results.append((entry, result))

    def _leave_out(self, pending: _Pending, played: PlayedStep, reason: str) -> None:
        who = getattr(played.step, "who", None)
        if who is None and isinstance(played.step, steps.Action | steps.End | steps.Delay | steps.Wait):
            who = played.turn
        creature = self._find(who) if isinstance(who, int) else None
        event = StepLeftOut(
            rule="gm", who=ref(creature), do=played.step.do, in_round=played.round, reason=reason
        )
        self._correction.left_out.append(LeftOut(pending.entry, event))

    def _find(self, id: int) -> Creature | None:
        return next((each for each in self._state.creatures if each.id == id), None)
