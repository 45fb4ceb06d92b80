"""One swimmer's chances of reaching air, each found the quickest way that is exact."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeVar
from weakref import proxy

from swimtracker.core.model.state import Encounter
from swimtracker.core.model.steps import Direction
from swimtracker.core.ruleset import Plan
from swimtracker.odds.backward import Backward
from swimtracker.odds.forward import PRECISION, Forward, Spread, Strategy
from swimtracker.odds.scene import Scene, split_phases
from swimtracker.odds.split_turns import SplitTurns
from swimtracker.odds.trial import Brancher
from swimtracker.odds.whole_turns import WholeTurns
from swimtracker.odds.work import MAX_ENTRIES, Work, check_size

TIE = 10 * PRECISION  # chances closer than this count as equal


def safe_mark(state: Encounter) -> float:
    """The lowest chance that counts as safe."""
    return state.settings.safe_chance / 100 - TIE


class Swimmer(Forward):
    """It takes the best swim in every turn. With `lasting`, only air that will last counts as reached."""

    def __init__(self, scene: Scene, brancher: Brancher, *, lasting: bool = False) -> None:
        phases = split_phases(scene)
        if phases:
            super().__init__(SplitTurns(scene.state, phases, brancher, lasting=lasting))
        else:
            super().__init__(WholeTurns(brancher, lasting=lasting))
        self.brancher = brancher
        # Once one swim is found to be this sure, no better one is looked for. Lasting air takes far
        # more work, and no best swim is named for it, so less will do there.
        self._sure = 1 - (1e-4 if lasting else 2 * PRECISION)
        self._backward: dict[Direction, Backward] = {}

    def chances(self, spreads: Sequence[Spread], to: Direction = "air") -> Work[list[float]]:
        found = []
        for spread in spreads:
            mark = self._sure if self._has_choice else None
            found.append((yield from self._keeping_to_one_swim(spread, to, mark)))
            if self._has_choice and found[-1] < self._sure:
                found = yield from self._choosing(spreads, to)
                break
        return [round(chance, 12) for chance in found]  # so that rounding errors leave a certainty at 1

    def chance_after(self, start: Spread, plan: Plan) -> Work[float]:
        """If it spends its first turn on that."""
        return (yield from self.chances([(yield from self.after(start, plan))]))[0]

    def chance_toward(self, start: Spread, to: Direction) -> Work[float]:
        return (yield from self.chances([start], to))[0]

    def safe_after(self, start: Spread, plan: Plan, mark: float) -> Work[bool]:
        return (yield from self.at_least((yield from self.after(start, plan)), mark))

    def at_least(self, spread: Spread, mark: float) -> Work[bool]:
        if (yield from self._keeping_to_one_swim(spread, "air", mark)) >= mark:
            return True
        return self._has_choice and (yield from self._choosing([spread], "air"))[0] >= mark

    def best_swims(self, start: Spread) -> Work[tuple[float, list[Plan]]]:
        """Its chance, and the first swims that give it, the cheapest first. None, if that turns on dice."""
        if len(start.swimming) != 1:
            return (yield from self.chance_toward(start, "air")), []
        (group,) = start.swimming
        swims = self.table(group).swims()
        spreads = []
        for swim in swims:
            spreads.append((yield from self.after(start, swim)))
        found = yield from self.chances(spreads)
        best = max(found)
        return best, [swim for swim, chance in zip(swims, found, strict=True) if chance >= best - TIE]

    def turns_to_spare(self, start: Spread, mark: float) -> Work[int | None]:
        """How many turns one that is safe now can wait. None if waiting alone brings it safely to air."""
        waited, entries = [start], 0
        while waited[-1].reached_air + waited[-1].undecided >= mark:
            if waited[-1].reached_air >= mark:
                return None
            waited.append((yield from self.after(waited[-1], ())))
            entries += sum([10 + len(positions) for positions in waited[-1].swimming.values()])
            check_size(entries)
        safe, unsafe = 0, len(waited) - 1
        while unsafe - safe > 1:
            middle = (safe + unsafe) // 2
            if (yield from self._keeping_to_one_swim(waited[middle], "air", mark)) >= mark:
                safe = middle
            else:
                unsafe = middle
        if not self._has_choice:
            return safe
        # Choosing between swims may buy a few turns more. That takes longer to work out, so it is tried last.
        stride, unsafe = 1, len(waited) - 1
        while unsafe - safe > 1:
            turns = min(safe + stride, (safe + unsafe) // 2)
            if (yield from self.at_least(waited[turns], mark)):
                safe, stride = turns, 2 * stride
            else:
                unsafe = turns
        return safe

    @property
    def _has_choice(self) -> bool:
        return self.model.most_swims > 1

    def _keeping_to_one_swim(self, spread: Spread, to: Direction, mark: float | None) -> Work[float]:
        """The best that it does by always taking the same swim: quick to find, and never above its chance."""
        best, tried = 0.0, 0
        while tried < self.model.most_swims and not (mark and best >= mark):
            best = max(best, (yield from self.chance(spread, _always(tried, to), mark)))
            tried += 1
        return best

    def _choosing(self, spreads: Sequence[Spread], to: Direction) -> Work[list[float]]:
        if to not in self._backward or not self._backward[to].reusable:
            self._backward[to] = Backward(proxy(self), to)  # so that no cycle keeps its large tables
        return self._backward[to].chances(spreads)


def _always(rank: int, to: Direction) -> Strategy:
    """Rank 0 is the most costly swim, which goes farthest."""
    return lambda table: table.swims(to)[max(0, len(table.swims_to_air) - 1 - rank)]


T = TypeVar("T")
Question = Callable[[Swimmer, Spread], Work[T]]


class Calculator:
    """For one creature. What it has worked out for one scene is used again for a later one.

    Every total of damage is a case of its own, which slows the choice between swims tenfold, though a
    healthy swimmer is seldom in danger from it. So where there is such a choice, a question is first asked
    with the most damage that the dice can deal, and with the least. If the answers agree, that is the answer.
    """

    def __init__(self, *, lasting: bool) -> None:
        self._lasting = lasting
        self._swimmers: dict[str, Swimmer] = {}

    @property
    def unknown_bonuses(self) -> frozenset[str]:
        return frozenset().union(*(each.brancher.unknown_bonuses for each in self._swimmers.values()))

    def ask(self, scene: Scene, question: Question[T]) -> Work[T]:
        rules = scene.state.rules
        if split_phases(scene) and len(rules.economy.swim_turns(scene.state, scene.swimmer)) > 1:
            unlucky = yield from self._ask(scene, question, "most")
            if not self._swimmers["most"].brancher.fixed_damage:
                return unlucky
            if _agree(unlucky, (yield from self._ask(scene, question, "least"))):
                return unlucky
        return (yield from self._ask(scene, question, "any"))

    def _ask(self, scene: Scene, question: Question[T], damage: Literal["any", "least", "most"]) -> Work[T]:
        swimmer = self._swimmers.get(damage)
        is_full = swimmer and len(swimmer.groups) > MAX_ENTRIES // 4  # after a long fast-forward
        if swimmer is None or is_full or (not split_phases(scene) and isinstance(swimmer.model, SplitTurns)):
            swimmer = self._swimmers[damage] = Swimmer(scene, Brancher(damage), lasting=self._lasting)
        return question(swimmer, swimmer.start(scene))


def _agree(one: object, other: object) -> bool:
    if isinstance(one, tuple) and isinstance(other, tuple):
        return all(map(_agree, one, other))
    if isinstance(one, float) and isinstance(other, float):
        return abs(one - other) <= 5 * PRECISION
    return one == other
