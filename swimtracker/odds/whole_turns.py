"""The model for a game whose phases don't all declare what they read: every turn is played whole.

The body is the entire scene, so a phase may read or change anything in it. That is exact, but slow.
A body is taken once its turn has started, since the swimmer chooses its swim after that.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from swimtracker.core.dice import Dice
from swimtracker.core.model.state import Encounter
from swimtracker.core.ruleset import Plan
from swimtracker.odds.model import MoveOutcomes, MoveTable, Position, TurnEnd
from swimtracker.odds.scene import SWIMMER, Scene
from swimtracker.odds.trial import Brancher, Trial
from swimtracker.odds.work import MAX_ENTRIES, RULE_EFFORT, Numbering, Work

_ONLY_POSITION: Position = (0, 0, True)


class WholeTurns:
    """A move's cost is the number of the scene that it leads to."""

    def __init__(self, brancher: Brancher, *, lasting: bool) -> None:
        self.most_swims = 1
        self._brancher = brancher
        self.turn_ends: dict[int, dict[int, TurnEnd]] = defaultdict(dict)
        self.move_class = range(MAX_ENTRIES + 1)
        self._lasting = lasting
        self._states: Numbering[Encounter] = Numbering()
        self._tables: dict[int, MoveTable] = {}
        self._bodies: dict[MoveTable, int] = {}

    def start(self, scene: Scene) -> tuple[int, TurnEnd, Position]:
        def started(dice: Dice) -> Trial:
            trial = Trial(scene.state, dice, lasting=self._lasting)
            trial.go_to_turn(water_rises=scene.water_rises_first)
            return trial

        return 0, self._outcomes(self._brancher.branches(started)), _ONLY_POSITION

    def next_time(self, time: int) -> int:
        return time

    def table(self, time: int, body: int) -> MoveTable:
        if body not in self._tables:
            state = self._states.by_number[body]
            swims = state.rules.economy.swim_turns(state, state.creature(SWIMMER))
            table = self._tables[body] = MoveTable(swims, (0, 0))
            self._bodies[table] = body
            self.most_swims = max(self.most_swims, len(swims))
        return self._tables[body]

    def find_move(self, table: MoveTable, plan: Plan, position: Position) -> Work[MoveOutcomes]:
        trials = []
        for branch in self._brancher.branches(partial(self._turn, self._bodies[table], plan)):
            trials.append(branch)
            yield 2 * RULE_EFFORT
        reached, ways = self._outcomes(trials)
        move = table.moves[plan][position] = reached, tuple([(*way, position) for way in ways])
        return move

    def find_turn_end(self, body: int, cost: int) -> Work[TurnEnd]:
        yield 1
        return 0.0, ((1.0, cost),)

    def _outcomes(self, trials: Iterable[tuple[float, Trial]]) -> TurnEnd:
        reached = 0.0
        ways: dict[int, float] = defaultdict(float)
        for chance, trial in trials:
            if trial.reached_air is None:
                ways[self._states[replace(trial.state, visited=())]] += chance
            else:
                reached += chance * trial.reached_air
        return reached, tuple([(chance, body) for body, chance in ways.items()])

    def _turn(self, body: int, plan: Plan, dice: Dice) -> Trial:
        trial = Trial(self._states.by_number[body], dice, lasting=self._lasting)
        trial.act(plan)
        trial.go_to_next_turn()
        return trial
