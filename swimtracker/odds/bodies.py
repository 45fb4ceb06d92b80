"""A swimmer's air and health, apart from where it is, and what the end of a turn does to them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import astuple, replace

from swimtracker.core import queries
from swimtracker.core.declarations import Phase
from swimtracker.core.dice import Dice
from swimtracker.core.model.events import StatusChanged
from swimtracker.core.model.state import Creature, Encounter, Turn
from swimtracker.core.play import with_full_breath
from swimtracker.odds.air import as_effects_end
from swimtracker.odds.model import Position, TurnEnd
from swimtracker.odds.scene import SWIMMER, PhaseSplit
from swimtracker.odds.trial import Brancher, Trial, UndeclaredWrite
from swimtracker.odds.work import RULE_EFFORT, Numbering, Work

AirAndHealth = tuple[Creature, ...]  # the swimmer and any load, both at x = 0 and depth 0
_ALWAYS_DECLARED = ("effects", "helpers")  # beside what the game says that its moves change


class Changes(NamedTuple):
    """What a move did to the swimmer, besides moving it."""

    took_breath: bool
    fields: tuple[tuple[str, Any], ...]  # the name and new value of each that changed
    load: tuple[Creature, ...]
    so_far: Turn


def placed(creatures: Iterable[Creature], position: Position) -> tuple[Creature, ...]:
    x, depth, in_water = position
    return tuple([replace(each, x=x, depth=depth, in_water=in_water) for each in creatures])


def position_of(creature: Creature) -> Position:
    return creature.x, creature.depth, creature.in_water


class Bodies:
    def __init__(self, state: Encounter, phases: PhaseSplit, brancher: Brancher, *, lasting: bool) -> None:
        assert state.rules.odds
        self._hints = state.rules.odds
        self._state, self._phases, self._brancher, self._lasting = state, phases, brancher, lasting
        self._bodies: Numbering[AirAndHealth] = Numbering()
        self._move_classes: Numbering[Hashable] = Numbering()
        self._costs: Numbering[Hashable] = Numbering()
        self._cost_examples: list[tuple[Changes, Encounter]] = []  # the first move that had each cost
        self.move_class: list[int] = []  # of each body
        self.examples: list[AirAndHealth] = []  # the first body of each class; moves are played with it
        self.turn_ends: dict[int, dict[int, TurnEnd]] = defaultdict(dict)  # by cost and body

    def number(self, creatures: Iterable[Creature]) -> int:
        body = self._body_of(creatures)
        number = self._bodies[body]
        if number == len(self.move_class):
            self.move_class.append(self._move_classes[self._what_moving_reads(body)])
            if self.move_class[-1] == len(self.examples):
                self.examples.append(body)
        return number

    def changes(self, move_class: int, trial: Trial) -> Changes:
        """What a trial did to the example of that class."""
        before = self.examples[move_class][0]
        declared = (*_ALWAYS_DECLARED, *self._hints.changed_by_moves(before))
        if trial.took_breath:
            before = self._hints.essentials(with_full_breath(self._state, before))
        after, *load = self._body_of(trial.state.creatures)
        fields = []
        if after != before:
            pairs = zip(after.__struct_fields__, astuple(before), astuple(after), strict=True)
            fields = [(name, new) for name, old, new in pairs if new != old]
        if undeclared := [name for name, _ in fields if name not in declared]:
            raise UndeclaredWrite(f"a move changed {', '.join(undeclared)}")
        return Changes(trial.took_breath, tuple(fields), tuple(load), trial.so_far)

    def cost(self, move_class: int, changes: Changes, state: Encounter, position: Position) -> int:
        """For a move that ends there, in the water of `state`. Moves that end alike share a number."""
        swimmer = replace(self.examples[move_class][0], **dict(changes.fields))
        state = replace(state, creatures=placed((swimmer, *changes.load), position), so_far=changes.so_far)
        swimmer = state.creatures[0]
        surroundings = queries.place(state, swimmer), _read_by(self._phases.others, state, swimmer)
        cost = self._costs[move_class, changes.took_breath, changes.fields, changes.load, surroundings]
        if cost == len(self._cost_examples):
            self._cost_examples.append((changes, state))
        return cost

    def find_turn_end(self, body: int, cost: int) -> Work[TurnEnd]:
        changes, state = self._cost_examples[cost]
        swimmer = self._bodies.by_number[body][0]
        if changes.took_breath:
            swimmer = with_full_breath(state, swimmer)
        swimmer = replace(swimmer, **dict(changes.fields))
        state = replace(state, creatures=placed((swimmer, *changes.load), position_of(state.creatures[0])))
        reached = 0.0
        ways: dict[int, float] = defaultdict(float)
        for chance, trial in self._brancher.branches(partial(self._end_turn, state)):
            if self._brancher.assumes_worst and any(isinstance(each, StatusChanged) for each in trial.events):
                pass  # counts as lost: less damage might have left it in a status that is worse for swimming
            elif trial.reached_air is None:
                ways[self.number(trial.state.creatures)] += chance
            else:
                reached += chance * trial.reached_air
            yield RULE_EFFORT
        turn_end = self.turn_ends[cost][body] = reached, tuple([(ways[each], each) for each in ways])
        return turn_end

    def _end_turn(self, state: Encounter, dice: Dice) -> Trial:
        trial = Trial(state, dice, lasting=self._lasting)
        trial.run_phases(self._phases.others)
        if trial.reached_air is None:
            trial.need_declared(state)
            if position_of(trial[SWIMMER]) != position_of(state.creatures[0]):
                raise UndeclaredWrite("a phase moved the swimmer")
        return trial

    def _body_of(self, creatures: Iterable[Creature]) -> AirAndHealth:
        return placed(map(self._hints.essentials, creatures), (0, 0, True))

    def _what_moving_reads(self, body: AirAndHealth) -> Hashable:
        """Also after each effect ends, since that may change the status of one body and not of another."""
        swimmer, state = body[0], self._state
        phases = (*state.rules.start_phases, *self._phases.moving)
        health = [
            (queries.conscious(state, later), _read_by(phases, state, later))
            for later in as_effects_end(swimmer)
        ]
        written = [
            getattr(swimmer, name) for name in (*_ALWAYS_DECLARED, *self._hints.changed_by_moves(swimmer))
        ]
        return tuple(written), body[1:], tuple(health)


def _read_by(phases: Iterable[Phase], state: Encounter, creature: Creature) -> Hashable:
    return tuple([phase.depends_on(state, creature) for phase in phases if phase.depends_on])
