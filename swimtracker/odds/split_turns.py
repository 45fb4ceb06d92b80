"""The fast model, for a game whose phases declare what they read.

Where a turn takes a swimmer doesn't depend on how much air it has, and what the turn does to its air doesn't
depend on just where it is. So the move is played once for each position, and the rest once for each body,
instead of the whole turn for every pair of them.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import partial
from math import isinf
from typing import NamedTuple, cast

from msgspec import Struct, field
from msgspec.structs import replace

from swimtracker.core.dice import Answers, Dice
from swimtracker.core.handlers import flood
from swimtracker.core.handlers.turns import use_up_aid
from swimtracker.core.model.events import Moved
from swimtracker.core.model.state import Encounter
from swimtracker.core.model.water import Water, index_at, nearest_opening, spans
from swimtracker.core.ruleset import Plan
from swimtracker.odds.air import as_effects_end, final_water, no_opening
from swimtracker.odds.bodies import Bodies, Changes, placed, position_of
from swimtracker.odds.model import MoveOutcomes, MoveTable, Position, TurnEnd
from swimtracker.odds.scene import OWN_TURN, SWIMMER, PhaseSplit, Scene
from swimtracker.odds.trial import Brancher, Interval, Trial, UndeclaredWrite, interval_before
from swimtracker.odds.work import RULE_EFFORT, Numbering, Work, check_size


class Room(Struct, gc=False):
    """Feet from the start of a move to the borders of its stretch, the surface and the bottom."""

    back: float
    ahead: float
    up: int
    down: int
    down_anywhere: int  # to the level of the highest bottom of any stretch


class Pattern(NamedTuple):
    reached_air: float  # the chance
    # Each other way: its chance, the number of its changes, how far it goes ahead and down, and `in_water`.
    ways: tuple[tuple[float, int, int, int, bool], ...]
    extent: tuple[int, int, int, int]  # the most feet that any way goes back, ahead, up and down


def extent_of(start: Position, passed: Sequence[Position]) -> tuple[int, int, int, int]:
    xs, depths, _ = zip(start, *passed, strict=True)
    return start[0] - min(xs), max(xs) - start[0], start[1] - min(depths), max(depths) - start[1]


class Patterns:
    """Each is kept under a key for all that decides the move, but for the room that it has.

    One that touched the surface holds only at the same depth, and one that touched the bottom only at the
    same height above it. One that touched a border holds only at the same x, and clear of top and bottom.
    """

    def __init__(self) -> None:
        self._inside: dict[Hashable, dict[tuple[int | None, int | None], Pattern]] = defaultdict(dict)
        self._at_border: dict[Hashable, Pattern] = {}

    def keep(self, key: Hashable, room: Room, pattern: Pattern) -> None:
        back, ahead, up, down = pattern.extent
        if back < room.back and ahead < room.ahead:
            touched = None if up < room.up else room.up, None if down < room.down else room.down
            self._inside[key][touched] = pattern
        elif up < room.up and down < room.down_anywhere:
            self._at_border[key, room.back, room.ahead] = pattern

    def find(self, key: Hashable, room: Room) -> Pattern | None:
        inside = self._inside[key]
        for same_up, same_down in ((None, None), (room.up, None), (None, room.down), (room.up, room.down)):
            if pattern := inside.get((same_up, same_down)):
                back, ahead, up, down = pattern.extent
                if (
                    back < room.back
                    and ahead < room.ahead
                    and (same_up is not None or up < room.up)
                    and (same_down is not None or down < room.down)
                ):
                    return pattern
        pattern = self._at_border.get((key, room.back, room.ahead))
        if pattern and pattern.extent[2] < room.up and pattern.extent[3] < room.down_anywhere:
            return pattern
        return None


_NO_HOPE: MoveOutcomes = (0.0, ())


class _Time(NamedTuple):
    """Once no effect is left to end, both rounds are 0, so that turns in still water are all one time."""

    round: int
    last_round: int  # the last one before whose turn an effect may end
    water: int
    water_rises: bool  # before the turn
    begun: frozenset[int] = frozenset()  # has the swimmer, if the phases of the turn's start are over


class _Table(MoveTable, kw_only=True):
    move_class: int
    interval: Interval
    begun: frozenset[int]
    kind: int  # tables of one kind differ only in the depth of the water, so they share patterns
    shallowest: int  # the least depth of any stretch, after the interval
    starts: dict[Position, "_Start | MoveOutcomes"] = field(default_factory=dict)
    # By the number of a move's changes, and the stretch, depth and `in_water` at its end.
    costs: dict[tuple[int, int, int, bool], int] = field(default_factory=dict)


class _Start(Struct, gc=False):
    """Where its turn finds the swimmer, after the interval."""

    position: Position
    stretch: int
    room: Room
    key: int  # for its patterns


class SplitTurns:
    def __init__(self, state: Encounter, phases: PhaseSplit, brancher: Brancher, *, lasting: bool) -> None:
        self.most_swims = 1
        self._brancher = brancher
        self._state, self._phases, self._lasting = state, phases, lasting
        self._borders = [(start, end) for start, end, _ in spans(state.water)]
        self._bodies = Bodies(state, phases, brancher, lasting=lasting)
        self.move_class, self.turn_ends = self._bodies.move_class, self._bodies.turn_ends
        self._patterns = Patterns()
        self._waters: Numbering[Water] = Numbering()
        self._times: Numbering[_Time] = Numbering()
        self._changes: Numbering[Changes] = Numbering()
        self._keys: Numbering[Hashable] = Numbering()
        self._next_times: dict[int, int] = {}
        self._tables: dict[tuple[int, int], _Table] = {}  # by time and move_class
        self._shared_tables: dict[Hashable, _Table] = {}  # by the arguments of `_new_table`
        self._headings: dict[tuple[int, int], tuple[int, Hashable]] = {}  # by water and x

    def start(self, scene: Scene) -> tuple[int, TurnEnd, Position]:
        state = scene.state
        ends = [effect.ends for each in state.creatures for effect in each.effects if effect.ends]
        last = max([round + (point > OWN_TURN) for round, point in ends] + [state.round]) if ends else 0
        time = _Time(
            state.round if ends else 0, last, self._waters[state.water], scene.water_rises_first, state.begun
        )
        return (
            self._times[time],
            (0.0, ((1.0, self._bodies.number(state.creatures)),)),
            position_of(scene.swimmer),
        )

    def next_time(self, time: int) -> int:
        if time not in self._next_times:
            now = self._times.by_number[time]
            round, last = (now.round + 1, now.last_round) if now.round < now.last_round else (0, 0)
            water = self._risen(now.water) if now.water_rises else now.water
            self._next_times[time] = self._times[_Time(round, last, water, self._risen(water) != water)]
        return self._next_times[time]

    def table(self, time: int, body: int) -> MoveTable:
        move_class = self.move_class[body]
        table = self._tables.get((time, move_class))
        if table is None:
            now, example = self._times.by_number[time], self._bodies.examples[move_class]
            key = (
                now.water,
                move_class,
                interval_before(now.round, example, water_rises=now.water_rises),
                now.begun,
            )
            table = self._shared_tables.get(key) or self._new_table(*key)
            self._tables[time, move_class] = self._shared_tables[key] = table
        return table

    def find_turn_end(self, body: int, cost: int) -> Work[TurnEnd]:
        return self._bodies.find_turn_end(body, cost)

    def find_move(self, table: MoveTable, plan: Plan, position: Position) -> Work[MoveOutcomes]:
        table = cast(_Table, table)
        start = table.starts.get(position)
        if start is None:
            start = table.starts[position] = self._start(table, position)
            check_size(len(table.starts))
            yield RULE_EFFORT // 2 if table.interval else 2
        if isinstance(start, _Start):
            pattern = self._patterns.find((start.key, plan), start.room)
            if pattern is None:
                pattern = yield from self._play(table, plan, position, start)
                self._patterns.keep((start.key, plan), start.room, pattern)
            move = self._move(table, start, pattern)
        else:
            move = start
        table.moves[plan][position] = move
        yield 5
        return move

    def _risen(self, water: int) -> int:
        return self._waters[tuple(map(flood.risen, self._waters.by_number[water]))]

    def _new_table(self, water: int, move_class: int, interval: Interval, begun: frozenset[int]) -> _Table:
        moments = tuple([moment for moment in interval if moment])
        swimmer = self._bodies.examples[move_class][0]
        if moments:
            swimmer = next(
                later
                for later in as_effects_end(swimmer)
                if not any(effect.ends in moments for effect in later.effects)
            )
        swims = self._state.rules.economy.swim_turns(self._state, swimmer)
        self.most_swims = max(self.most_swims, len(swims))
        after = self._risen(water) if None in interval else water
        stretches = self._waters.by_number[after]
        kind = self._keys[move_class, moments, begun, tuple([each.roof for each in stretches])]
        shallowest = min(each.depth for each in stretches)
        return _Table(
            swims,
            (water, after),
            move_class=move_class,
            interval=interval,
            begun=begun,
            kind=kind,
            shallowest=shallowest,
        )

    def _trial(self, table: _Table, position: Position, dice: Dice) -> Trial:
        """Played up to the swimmer's turn."""
        creatures = placed(self._bodies.examples[table.move_class], position)
        water = self._waters.by_number[table.waters[0]]
        state = replace(self._state, water=water, creatures=creatures, begun=table.begun)
        trial = Trial(state, dice, lasting=self._lasting)
        trial.pass_interval(table.interval)
        return trial

    def _start(self, table: _Table, position: Position) -> _Start | MoveOutcomes:
        """A move instead, if the outcome is decided before the swimmer can act."""
        took_breath = False
        if table.interval:
            trial = self._trial(table, position, Answers())
            if trial.reached_air is not None:
                return float(trial.reached_air), ()
            position, took_breath = position_of(trial[SWIMMER]), trial.took_breath
        x, depth, in_water = position
        if (table.waters[1], x) not in self._headings:
            self._headings[table.waters[1], x] = self._heading(self._waters.by_number[table.waters[1]], x)
        index, heading = self._headings[table.waters[1], x]
        if heading is None and in_water:
            return _NO_HOPE
        stretch, (first, last) = self._waters.by_number[table.waters[1]][index], self._borders[index]
        shallows = self._state.rules.movement.can_stand(self._bodies.examples[table.move_class][0], stretch)
        key = self._keys[table.kind, index, heading, in_water, took_breath, shallows and stretch.depth]
        room = Room(x - first, last - x, depth, stretch.depth - depth, table.shallowest - depth)
        return _Start(position, index, room, key)

    def _heading(self, water: Water, x: int) -> tuple[int, Hashable]:
        """Its stretch, and which way a swim to air goes from there; None if it will never find any."""
        if no_opening(water, x, lasting=self._lasting):
            return index_at(water, x), None
        goals = [nearest_opening(water, x), nearest_opening(final_water(water), x)]
        sides = [None if goal is None else (goal > x) - (goal < x) for goal in goals]
        return index_at(water, x), (*sides, goals[0] == goals[1])

    def _play(self, table: _Table, plan: Plan, position: Position, start: _Start) -> Work[Pattern]:
        x, depth, _ = start.position
        reached, passed = 0.0, []
        ways: dict[tuple[int, int, int, bool], float] = defaultdict(float)
        for chance, trial in self._brancher.branches(partial(self._turn, table, plan, position)):
            passed += [(e.end.x, e.end.depth, e.end.in_water) for e in trial.events if isinstance(e, Moved)]
            if trial.reached_air is None:
                after = trial[SWIMMER]
                changes = self._changes[self._bodies.changes(table.move_class, trial)]
                ahead = 0 if self._out_to_sea(start.stretch, x, after.x) else after.x - x
                ways[changes, ahead, after.depth - depth, after.in_water] += chance
            else:
                reached += chance * trial.reached_air
            yield 2 * RULE_EFFORT
        found = tuple([(chance, *way) for way, chance in ways.items()])
        return Pattern(reached, found, extent_of(start.position, passed))

    def _turn(self, table: _Table, plan: Plan, position: Position, dice: Dice) -> Trial:
        trial = self._trial(table, position, dice)
        before = trial.state
        trial.start_turn()
        if trial.reached_air is None and trial.state.creatures is not before.creatures:
            swims = trial.rules.economy.swim_turns(trial.state, trial[SWIMMER])
            if swims != table.swims_to_air or (trial.rolls and len(swims) > 1):
                raise UndeclaredWrite("the start of a turn bears on the choice of a swim")
        trial.act(plan)
        trial.run_phases(self._phases.moving)
        if trial.reached_air is None:
            trial.need_declared(before)
            use_up_aid(trial, SWIMMER)
        return trial

    def _out_to_sea(self, index: int, x: int, later: int) -> bool:
        """Whether both lie in endless open water whose current leads nowhere else, so that x can't matter."""
        stretch, (start, end) = self._state.water[index], self._borders[index]
        endless = stretch.current_along != 0 and isinf(end if stretch.current > 0 else start)
        return endless and not (stretch.roof or stretch.ceiling) and start < x < end and start < later < end

    def _move(self, table: _Table, start: _Start, pattern: Pattern) -> MoveOutcomes:
        x, depth, _ = start.position
        room, water = start.room, self._waters.by_number[table.waters[1]]
        ways = []
        for chance, changes, ahead, down, in_water in pattern.ways:
            end = x + ahead, depth + down, in_water
            stretch = start.stretch if -room.back < ahead < room.ahead else index_at(water, end[0])
            key = changes, stretch, end[1], in_water
            cost = table.costs.get(key)
            if cost is None:
                state, changed = replace(self._state, water=water), self._changes.by_number[changes]
                cost = table.costs[key] = self._bodies.cost(table.move_class, changed, state, end)
            ways.append((chance, cost, end))
        return pattern.reached_air, tuple(ways)
