"""What the calculations need to know of a swimmer's turns.

Between two turns a swimmer is at a *position*, at a *time*, with a *body*: everything else about it, such
as its air and hit points. A turn is a *move*, which takes it to a new position at some *cost*, such as a
round of exertion in cold water. Paying that cost gives the next body. Times, bodies and costs are numbers
that the model hands out. A body's *move class* is the little about it that does affect its moves.

`SplitTurns` uses this division to play far fewer cases. `WholeTurns` makes no use of it, and so assumes
nothing about the game.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct, field
from msgspec.structs import replace

from swimtracker.core.model.steps import Direction, Swim
from swimtracker.core.ruleset import Plan
from swimtracker.odds.scene import Scene
from swimtracker.odds.work import Work

Position = tuple[int, int, bool]  # x, depth, and whether it is in the water
# Each of these two is the chance of reaching air, and the other ways that it can go. What is missing from
# a total of 1 is the chance of falling unconscious.
MoveOutcomes = tuple[float, tuple[tuple[float, int, Position], ...]]  # each way: its chance, cost and end
TurnEnd = tuple[float, tuple[tuple[float, int], ...]]  # each way: its chance, and the next body


class MoveTable(Struct, eq=False):
    """The moves found so far for a turn. Times and bodies that move alike share one."""

    swims_to_air: list[Plan]  # to choose from, the cheapest first
    waters: tuple[int, int]  # a number for the water that its moves start in, and for the one they end in
    moves: dict[Plan, dict[Position, MoveOutcomes]] = field(default_factory=lambda: defaultdict(dict))

    def swims(self, to: Direction = "air") -> list[Plan]:
        if to == "air":
            return self.swims_to_air
        return [
            tuple([replace(each, to=to) if isinstance(each, Swim) else each for each in plan])
            for plan in self.swims_to_air
        ]


class Model(Protocol):
    """It keeps all that it has found, so later questions about the same swimmer are cheaper."""

    most_swims: int  # that any turn so far has had to choose from
    turn_ends: dict[int, dict[int, TurnEnd]]  # those found so far, by cost and body

    @property
    def move_class(self) -> Sequence[int]:
        """A number for each body. Those with the same number always move alike."""

    def start(self, scene: Scene) -> tuple[int, TurnEnd, Position]:
        """The time, the bodies that it may start with, and the position."""

    def next_time(self, time: int) -> int: ...

    def table(self, time: int, body: int) -> MoveTable: ...

    def find_move(self, table: MoveTable, plan: Plan, position: Position) -> Work[MoveOutcomes]:
        """Works out a move that the table lacks, and adds it."""

    def find_turn_end(self, body: int, cost: int) -> Work[TurnEnd]:
        """Works out an end of turn that `turn_ends` lacks."""
