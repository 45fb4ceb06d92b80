"""Carrying the chances forward, turn by turn, for a swimmer that makes no choices."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from swimtracker.core.ruleset import Plan
from swimtracker.odds.model import Model, MoveTable, Position
from swimtracker.odds.scene import Scene
from swimtracker.odds.work import Work, check_size

PRECISION = 1e-7  # turns are played until less than this is still undecided
NEGLIGIBLE = 1e-11  # a case less likely than this is dropped
_BATCH = 100

Strategy = Callable[[MoveTable], Plan]


class Group(Struct, gc=False):
    """Bodies that move alike and are as likely at one position as at another, so they are moved as one."""

    time: int
    bodies: tuple[int, ...]
    shares: tuple[float, ...]  # they add up to 1


class Spread(NamedTuple):
    """All that may have become of the swimmer so far. In the cases that are missing, it fell unconscious."""

    reached_air: float
    swimming: dict[int, dict[Position, float]]  # by the number of a group

    @property
    def undecided(self) -> float:
        return sum([sum(positions.values()) for positions in self.swimming.values()])


class Forward:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.groups: list[Group] = []
        self._singles: dict[tuple[int, int], int] = {}  # the groups of one, by time and body
        self._next: dict[tuple[int, int, bool], tuple[float, list[tuple[float, int]]]] = {}

    def start(self, scene: Scene) -> Spread:
        """For the scene that the model was made for, or one that the same swimmer has come to since."""
        time, (reached, ways), position = self.model.start(scene)
        return Spread(reached, {self._single(time, body): {position: chance} for chance, body in ways})

    def table(self, group: int) -> MoveTable:
        return self.model.table(self.groups[group].time, self.groups[group].bodies[0])

    def after(self, spread: Spread, plan: Plan) -> Work[Spread]:
        """One turn later."""
        return self._turn(spread, lambda table: plan)

    def chance(self, spread: Spread, strategy: Strategy, mark: float | None = None) -> Work[float]:
        """Of reaching air. With a `mark`, it only goes far enough to tell which side of that it is on."""
        while (undecided := spread.undecided) > PRECISION:
            if mark is not None and not spread.reached_air < mark <= spread.reached_air + undecided:
                break
            spread = yield from self._turn(spread, strategy)
        return spread.reached_air

    def _turn(self, spread: Spread, strategy: Strategy) -> Work[Spread]:
        reached = spread.reached_air
        swimming: dict[int, dict[Position, float]] = {}
        for group, positions in spread.swimming.items():
            table = self.table(group)
            plan = strategy(table)
            known = table.moves[plan]
            by_cost: dict[int, dict[Position, float]] = defaultdict(lambda: defaultdict(float))
            for count, (position, share) in enumerate(positions.items(), 1):
                if share > NEGLIGIBLE:
                    move = known.get(position) or (yield from self.model.find_move(table, plan, position))
                    reached += share * move[0]
                    for chance, cost, end in move[1]:
                        by_cost[cost][end] += share * chance
                if not count % _BATCH:
                    yield _BATCH
            for cost, ends in by_cost.items():
                # With several costs the groups would multiply in every turn, so they are taken apart.
                key = group, cost, len(by_cost) == 1
                breathes, ways = self._next.get(key) or (yield from self._pay(*key))
                if breathes:
                    reached += breathes * sum(ends.values())
                for chance, then in ways:
                    swimming[then] = _added(swimming.get(then), ends, chance)
                    yield 1 + len(ends) // 8
            yield 8 + len(positions) % _BATCH
        return Spread(reached, swimming)

    def _pay(self, group: int, cost: int, together: bool) -> Work[tuple[float, list[tuple[float, int]]]]:
        """The chance that paying the cost brings a breath, and the groups that it may lead to otherwise."""
        model, paying, known = self.model, self.groups[group], self.model.turn_ends[cost]
        reached = 0.0
        chances: dict[int, float] = defaultdict(float)
        for count, (body, share) in enumerate(zip(paying.bodies, paying.shares, strict=True), 1):
            breathes, bodies = known.get(body) or (yield from model.find_turn_end(body, cost))
            reached += share * breathes
            for chance, then in bodies:
                chances[then] += share * chance
            if not count % _BATCH:
                yield _BATCH
        time = model.next_time(paying.time)
        kept = [body for body, chance in chances.items() if chance > NEGLIGIBLE]
        if together and len(kept) > 1 and len(set(map(model.move_class.__getitem__, kept))) == 1:
            total = sum([chances[body] for body in kept])
            ways = [(total, self._add(Group(time, tuple(kept), tuple([chances[b] / total for b in kept]))))]
        else:
            ways = [(chances[body], self._single(time, body)) for body in kept]
        self._next[group, cost, together] = reached, ways
        return reached, ways

    def _single(self, time: int, body: int) -> int:
        if (time, body) not in self._singles:
            self._singles[time, body] = self._add(Group(time, (body,), (1.0,)))
        return self._singles[time, body]

    def _add(self, group: Group) -> int:
        check_size(len(self.groups))
        self.groups.append(group)
        return len(self.groups) - 1


def _added(
    positions: dict[Position, float] | None, more: dict[Position, float], chance: float
) -> dict[Position, float]:
    if positions is None and chance == 1:
        return more
    total = dict(positions or {})
    for position, share in more.items():
        total[position] = total.get(position, 0.0) + share * chance
    return total
