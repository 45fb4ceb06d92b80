"""The chances of a swimmer that takes, in each turn, whichever swim is best.

Which is best depends on what comes later, so this works backward. It first finds every *case* (a time
and a body) that the swimmer can come to. Then it works out the chance from every position in the last
cases, and from those the chances in the ones before.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from itertools import zip_longest
from operator import add, itemgetter, mul
from typing import Any, NamedTuple

from swimtracker.core.model.steps import Direction
from swimtracker.odds.forward import Forward, Spread
from swimtracker.odds.model import Model, MoveOutcomes, MoveTable, Position, TurnEnd
from swimtracker.odds.work import MAX_EFFORT, Numbering, TooManyCases, Work

_BLOCK = 256  # positions that are summed in one go
_POSITIONS_PER_EFFORT = 2
_MAX_VALUES_KEPT = 500_000  # about 16 MB


class _Block(NamedTuple):
    """One swim from a run of positions, as columns, since `map` sums those far faster than a loop does."""

    reached_air: tuple[float, ...]
    # For each way: its chance from each position, and a function that picks out the chances at its ends.
    ways: list[tuple[tuple[float, ...], Callable[[list[float]], Any]]]


class _Moves:
    """A table's swims from each position.

    Positions are numbered as they are found, so the ones that a case can be at come first.
    """

    def __init__(
        self, table: MoveTable, to: Direction, starts: Numbering[Position], ends: Numbering[Position]
    ) -> None:
        self._table, self._swims, self.starts, self.ends = table, table.swims(to), starts, ends
        self._rows: list[list[MoveOutcomes]] = [[] for _ in self._swims]
        self._blocks: list[list[_Block]] = []
        self._shape = 0, 0  # the numbers of starts and ends that the blocks were made for
        self.costs: Numbering[int] = Numbering()
        self.reach = [(0, 0)]  # at index n: how many ends and how many costs the first n positions lead to

    def explore(self, model: Model, size: int) -> Work[None]:
        ends, costs = self.ends, self.costs
        swims = [(swim, self._table.moves[swim]) for swim in self._swims]
        for position in self.starts.by_number[len(self.reach) - 1 : size]:
            last = self.reach[-1][0] - 1
            for (swim, known), row in zip(swims, self._rows, strict=True):
                move = known.get(position) or (yield from model.find_move(self._table, swim, position))
                row.append(move)
                for _, cost, end in move[1]:
                    costs[cost]  # numbers it
                    last = max(last, ends[end])
            self.reach.append((last + 1, len(costs)))
            yield 6

    def best_chances(self, size: int, later: list[float]) -> Work[list[float]]:
        """From the first `size` positions. `later` has the chance from every end, for each cost in turn."""
        if self._shape != (len(self.reach), len(self.ends)):
            self._shape, self._blocks = (len(self.reach), len(self.ends)), []
        found: list[float] = []
        for index in range(-(-size // _BLOCK)):
            if index == len(self._blocks):
                self._blocks.append([])
                for row in self._rows:
                    self._blocks[-1].append(self._block(row[index * _BLOCK : (index + 1) * _BLOCK]))
                    yield len(self._blocks[-1][0].reached_air)
            found += _best(self._blocks[index], later)
            yield 10 + len(self._blocks[index][0].reached_air) // _POSITIONS_PER_EFFORT
        return found

    def _block(self, moves: list[MoveOutcomes]) -> _Block:
        reached_air, ways = zip(*moves, strict=True)
        ends, costs, width = self.ends, self.costs, len(self.ends)
        block = _Block(reached_air, [])
        for column in zip_longest(*ways):
            indexes = [costs[way[1]] * width + ends[way[2]] if way else 0 for way in column]
            # The spare index keeps the result a tuple when there is only one position.
            block.ways.append((tuple([way[0] if way else 0.0 for way in column]), itemgetter(*indexes, 0)))
        return block


class Backward:
    """It keeps its results, and works out only what a later question adds."""

    def __init__(self, forward: Forward, to: Direction) -> None:
        self._forward, self._model, self._to = forward, forward.model, to
        self._positions: dict[int, Numbering[Position]] = defaultdict(Numbering)  # for each water
        self._tables: dict[MoveTable, _Moves] = {}
        self._cases: Numbering[tuple[int, int]] = Numbering()
        # These five are by the number of a case.
        self._moves: list[_Moves] = []
        self._sizes: list[int] = []  # how many positions it can be at
        self._turn_ends: list[tuple[TurnEnd, ...]] = []  # for each cost; they lead to cases, not bodies
        self._next: list[tuple[int, ...]] = []  # the cases that those lead to
        self._values: dict[int, Sequence[float]] = {}  # the chance of reaching air from each position
        self._unsolved: set[int] = set()  # the cases that are new, or have more positions than before
        self._unexplored: list[int] = []  # a heap of those whose new positions are still to be looked at
        self._in_heap: set[int] = set()
        self.reusable = True  # False if it was too large to keep its results, or was stopped halfway

    def chances(self, spreads: Sequence[Spread]) -> Work[list[float]]:
        """Of reaching air, from each spread."""
        self.reusable = False
        asked = []
        for index, spread in enumerate(spreads):
            for number, positions in spread.swimming.items():
                group = self._forward.groups[number]
                for body, share in zip(group.bodies, group.shares, strict=True):
                    case = self._case(group.time, body)
                    numbers = [self._moves[case].starts[position] for position in positions]
                    self._grow(case, 1 + max(numbers))
                    asked.append((index, case, share, numbers, positions.values()))
                    yield 5 + len(positions)
        yield from self._explore()
        values = sum(self._sizes)
        if values > MAX_EFFORT * _POSITIONS_PER_EFFORT:
            raise TooManyCases
        yield from self._solve(None if values <= _MAX_VALUES_KEPT else {each[1] for each in asked})
        found = [spread.reached_air for spread in spreads]
        for index, case, share, numbers, chances in asked:
            found[index] += share * sum(map(mul, chances, map(self._values[case].__getitem__, numbers)))
            yield 2 + len(numbers) // 10
        self.reusable = values <= _MAX_VALUES_KEPT
        return found

    def _case(self, time: int, body: int) -> int:
        case = self._cases[time, body]
        if case == len(self._moves):
            table = self._model.table(time, body)
            if table not in self._tables:
                starts, ends = (self._positions[water] for water in table.waters)
                self._tables[table] = _Moves(table, self._to, starts, ends)
            self._moves.append(self._tables[table])
            self._sizes.append(0)
            self._turn_ends.append(())
            self._next.append(())
        return case

    def _grow(self, case: int, size: int) -> None:
        if size > self._sizes[case]:
            self._sizes[case] = size
            self._unsolved.add(case)
            if case not in self._in_heap:
                self._in_heap.add(case)
                heappush(self._unexplored, case)

    def _explore(self) -> Work[None]:
        """Finds every case and position to come."""
        model, sizes = self._model, self._sizes
        while self._unexplored:
            case = heappop(self._unexplored)
            self._in_heap.remove(case)
            time, body = self._cases.by_number[case]
            moves, size = self._moves[case], sizes[case]
            if size >= len(moves.reach):
                yield from moves.explore(model, size)
            ends, costs = moves.reach[size]
            for cost in moves.costs.by_number[len(self._turn_ends[case]) : costs]:
                reached, bodies = model.turn_ends[cost].get(body) or (
                    yield from model.find_turn_end(body, cost)
                )
                later = model.next_time(time)
                ways = tuple([(chance, self._case(later, then)) for chance, then in bodies])
                self._turn_ends[case] += ((reached, ways),)
                self._next[case] += tuple([then for _, then in ways])
            for then in self._next[case]:
                if ends > sizes[then]:
                    self._grow(then, ends)
            yield 10

    def _solve(self, only_keep: set[int] | None) -> Work[None]:
        """Works out each unsolved case after all those that it leads to."""
        unsolved, self._unsolved = self._unsolved, set()
        uses: Counter[int] = Counter()  # how many links lead to each
        for case in unsolved:
            uses.update(self._next[case])
            yield 2
        left = uses.copy()
        order = [case for case in unsolved if case not in uses]
        for case in order:  # which grows
            for then in self._next[case]:
                left[then] -= 1
                if not left[then] and then in unsolved:
                    order.append(then)
            yield 2
        if len(order) < len(unsolved):  # the swimmer can come back to a case, so there is no last one
            raise TooManyCases
        for case in reversed(order):
            later = yield from self._later(case)
            found = yield from self._moves[case].best_chances(self._sizes[case], later)
            self._values[case] = tuple(found)
            if only_keep is not None:
                for then in self._next[case]:
                    uses[then] -= 1
                    if not uses[then] and then not in only_keep:
                        del self._values[then]

    def _later(self, case: int) -> Work[list[float]]:
        """The chance from each end of a move, for each cost still to pay."""
        moves, values = self._moves[case], self._values
        width, size = len(moves.ends), moves.reach[self._sizes[case]][0]
        later = [0.0] * (width * len(moves.costs))
        for number, (reached, ways) in enumerate(self._turn_ends[case]):
            for first in range(0, size, 8 * _BLOCK):
                last = min(first + 8 * _BLOCK, size)
                total: Sequence[float] = [reached] * (last - first)
                for chance, then in ways:
                    part = values[then][first:last]
                    total = (
                        part if chance == 1 else [a + chance * b for a, b in zip(total, part, strict=True)]
                    )
                later[number * width + first : number * width + last] = total
                yield 1 + len(total) * len(ways) // 50
        yield len(later) // 200
        return later


def _best(swims: list[_Block], later: list[float]) -> Iterable[float]:
    """For each position, the chance with the best of the swims."""
    best: Iterable[float] | None = None
    for reached_air, ways in swims:
        total: Iterable[float] = reached_air
        for shares, pick in ways:
            if any(picked := pick(later)):  # far from air, nearly all are 0
                total = map(add, total, map(mul, shares, picked))
        best = total if best is None else [a if a > b else b for a, b in zip(best, total, strict=True)]
    return best or ()
