"""One of the swimmer's turns, played by the rules with one fall of the dice.

A turn here begins where the last one ended: first effects run out and the water rises, then the swimmer
starts its turn and acts, and then come the phases of its end of turn.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Literal, TypeVar

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.declarations import Phase
from swimtracker.core.dice import Answer, Answers, Dice, Keep, Request, face_weights
from swimtracker.core.engine import apply
from swimtracker.core.handlers import flood, turns
from swimtracker.core.model.effects import Rank
from swimtracker.core.model.state import Creature, Encounter, Turn
from swimtracker.core.model.steps import Action, Swim
from swimtracker.core.model.water import Water
from swimtracker.core.play import Play
from swimtracker.core.refusal import Refusal
from swimtracker.core.ruleset import Plan
from swimtracker.odds.air import final_water, has_lasting_air, opening_toward
from swimtracker.odds.scene import OWN_TURN, SWIMMER, counted_phases
from swimtracker.odds.work import TooManyCases

# What happens between two of its turns, in order: a moment at which effects run out, or None for the flood.
Interval = tuple[tuple[int, Rank] | None, ...]


def interval_before(round: int, creatures: Iterable[Creature], *, water_rises: bool) -> Interval:
    """What happens before the swimmer's turn in that round."""
    ends = {effect.ends for each in creatures for effect in each.effects if effect.ends}
    due = sorted([moment for moment in ends if moment <= (round, OWN_TURN)])
    last_round = [moment for moment in due if moment[0] < round]
    return (*last_round, *[None] * water_rises, *due[len(last_round) :])


def toward_lasting_air(water: Water, x: int, action: Action) -> Action:
    """A swim to air goes to the nearest opening. This sends it past one that the flood will close."""
    if not (isinstance(action, Swim) and action.to and action.to.startswith("air")):
        return action
    goal = opening_toward(final_water(water), x, action.to)
    if goal is None or goal == x or goal == opening_toward(water, x, action.to):
        return action
    return replace(action, to="ahead" if goal > x else "back", feet=abs(goal - x))


class UndeclaredWrite(Exception):
    """A fault in a game: it changed what it said that it wouldn't. See `Phase` and `OddsHints`."""


class Trial(Play[Creature, Turn]):
    """Each part does nothing once the swimmer has reached air or fallen unconscious.

    With `lasting`, only air that lasts counts as reached; other air just refills its breath.
    """

    def __init__(self, state: Encounter, dice: Dice, *, lasting: bool) -> None:
        super().__init__(state, dice)
        self._lasting = lasting
        self.reached_air: bool | None = None  # None while that is still open
        self.took_breath = False
        self._judge()
        if self.took_breath and self.reached_air is None:
            self.put(self[SWIMMER])  # it may stand for a class of bodies, and have come with too little air

    def pass_interval(self, interval: Interval) -> None:
        for moment in interval:
            if self.reached_air is None:
                if moment is None:
                    flood.rise(self)
                else:
                    turns.expire_effects(self, moment)
                self._judge()

    def start_turn(self) -> None:
        if self.reached_air is None:
            self.change(so_far=self.rules.economy.new_turn(self[SWIMMER]))
        if SWIMMER not in self.state.begun:
            self.run_phases(phase for phase in self.rules.start_phases if phase.in_odds)

    def go_to_turn(self, *, water_rises: bool) -> None:
        self.pass_interval(interval_before(self.state.round, self.state.creatures, water_rises=water_rises))
        self.start_turn()

    def go_to_next_turn(self) -> None:
        """Ends this one first."""
        self.run_phases(counted_phases(self.rules))
        if self.reached_air is None:
            turns.use_up_aid(self, SWIMMER)
            self.change(round=self.state.round + 1, begun=frozenset())
            self.go_to_turn(water_rises=True)

    def act(self, plan: Plan) -> None:
        """Takes each action of the plan that isn't refused."""
        for action in plan:
            if self.reached_air is not None:
                return
            if self._lasting:
                action = toward_lasting_air(self.state.water, self[SWIMMER].x, action)
            with suppress(Refusal):
                result = apply(self.state, action, self._dice)
                self.state = result.state
                self.events += result.events
                self._judge()

    def run_phases(self, phases: Iterable[Phase]) -> None:
        for phase in phases:
            if self.reached_air is not None:
                return
            before = self.state
            phase.run(self, SWIMMER)
            if self.state is not before:
                self._judge()

    def need_declared(self, before: Encounter) -> None:
        """Raises if it has changed the water since, or put on an effect that runs out."""
        if self.state.water != before.water:
            raise UndeclaredWrite("the water was changed")
        endings = {each.ends for each in self[SWIMMER].effects if each.ends}
        if endings and not endings <= {each.ends for each in before.creatures[0].effects}:
            raise UndeclaredWrite("an effect that runs out was put on")

    def _conscious_swimmer(self) -> Creature | None:
        """None also for a summoned creature that has left."""
        first = self.state.creatures[0] if self.state.creatures else None
        return first if first and first.id == SWIMMER and queries.conscious(self.state, first) else None

    def _judge(self) -> None:
        if any(each.downstream for each in self.state.creatures):  # air is as near all along a river
            self.change(creatures=tuple([replace(each, downstream=0) for each in self.state.creatures]))
        state, swimmer = self.state, self._conscious_swimmer()
        if swimmer is None:
            self.reached_air = False
        elif queries.can_breathe(state, swimmer):
            self.took_breath = True
            if not self._lasting or has_lasting_air(state, swimmer):
                self.reached_air = True


T = TypeVar("T")
MAX_DICE_TOTAL = 600  # 100d6


class Brancher:
    """With `damage` "least" or "most", every roll of damage is taken to come out so."""

    def __init__(self, damage: Literal["any", "least", "most"] = "any") -> None:
        self._damage = damage
        self.fixed_damage = False  # whether that has happened
        self.unknown_bonuses: set[str] = set()  # the checks whose bonus wasn't known, and counted as 0

    @property
    def assumes_worst(self) -> bool:
        return self.fixed_damage and self._damage == "most"

    def branches(self, run: Callable[[Dice], T]) -> Iterator[tuple[float, T]]:
        """What `run` returns for each outcome of each check and each sum of other dice, with its chance."""
        to_try: list[tuple[float, list[Answer]]] = [(1.0, [])]
        chance = 1.0

        def take_first_answer(request: Request) -> int:
            nonlocal chance
            if request.purpose == "damage" and self._damage != "any":
                self.fixed_damage = True
                return request.count * (request.sides if self._damage == "most" else 1)
            if request.modifier_unknown:
                self.unknown_bonuses.add(request.purpose)
            # With bonus dice to come, any face may turn out differently from the next.
            outcomes = tuple(range(request.sides)) if request.bonus_dice else request.outcomes
            (first, share), *others = _answers(outcomes, request.keep, request.count, request.sides)
            to_try.extend((chance * part, [*given, answer]) for answer, part in others)
            chance *= share
            return first

        while to_try:
            chance, given = to_try.pop()
            dice = Answers(given, take_first_answer)
            given = dice.given  # which grows with each roll
            result = run(dice)
            yield chance, result


@lru_cache(maxsize=256)
def _answers(outcomes: tuple[Hashable, ...], keep: Keep, count: int, sides: int) -> list[tuple[int, float]]:
    """One answer for each different result, with the chance of that result."""
    if outcomes:
        weights, ways = face_weights(sides, keep), Counter[Hashable]()
        for outcome, weight in zip(outcomes, weights, strict=True):
            ways[outcome] += weight
        return [(outcomes.index(each) + 1, weight / sum(weights)) for each, weight in ways.items()]
    if count * sides > MAX_DICE_TOTAL:
        raise TooManyCases
    sums = Counter({0: 1})
    for _ in range(count):
        before, sums = sums, Counter()
        for total, times in before.items():
            for face in range(1, sides + 1):
                sums[total + face] += times
    return [(total, times / sides**count) for total, times in sums.items()]
