"""Watches each creature's air, the rising water and the falls, for a reason to stop."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from swimtracker.core import queries, river
from swimtracker.core.handlers import flood
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.steps import Action
from swimtracker.core.model.water import index_at, nearest_opening
from swimtracker.fastforward.orders import likely_step
from swimtracker.fastforward.stop_conditions import Reason
from swimtracker.odds.air import final_water, needs_water, no_opening
from swimtracker.odds.air_forecast import leaves_with_air
from swimtracker.odds.questions import air_will_end, holds_breath, shut_in
from swimtracker.odds.scene import scene_of
from swimtracker.odds.swimmer import Calculator, Question, Swimmer, safe_mark
from swimtracker.odds.work import TooManyCases, Work, bounded
from swimtracker.wording.words import counted, listed

T = TypeVar("T")


class AirWatch:
    """Gives each warning once, and again only after the creature has been out of that danger."""

    def __init__(self) -> None:
        self._calculators: dict[tuple[int, bool], Calculator] = {}  # by id, and whether air must last
        self._unsafe: set[tuple[int, bool]] = set()
        self._low: set[int] = set()

    def warnings(self, state: Encounter) -> Work[list[Reason]]:
        found = []
        for creature in state.creatures:
            if creature.side == "foe" or leaves_with_air(state, creature):
                continue
            yield 5
            holding = holds_breath(state, creature)
            needs_air = holding and not needs_water(state, creature)
            for lasting, at_risk in ((False, needs_air), (True, _needs_other_air(state, creature))):
                key = creature.id, lasting
                if not at_risk:
                    self._unsafe.discard(key)
                elif key not in self._unsafe:
                    said = yield from self._safety(state, creature, lasting)
                    if said:
                        self._unsafe.add(key)
                        found.append(said)
            if not (holding and _low_on_air(state, creature)):
                self._low.discard(creature.id)
            elif creature.id not in self._low:
                self._low.add(creature.id)
                found.append(_air_left(state, creature))
        return [Reason(said, "danger") for said in found]

    def best_swim(self, state: Encounter, creature: Creature) -> Work[Action | None]:
        """The one swim to air that is better than the others, if there is one."""
        if not holds_breath(state, creature) or shut_in(state, creature):
            return None
        if len(state.rules.economy.swim_turns(state, creature)) == 1:
            return None
        try:
            _, best = yield from self._ask(state, creature, False, Swimmer.best_swims)
        except TooManyCases:
            return None
        return best[0][0] if len(best) == len(best[0]) == 1 else None

    def _safety(self, state: Encounter, creature: Creature, lasting: bool) -> Work[str | None]:
        """A warning, if one more turn on its order would leave it below the safe chance."""
        name, goal = creature.name, " to start for air that lasts" if lasting else ""
        in_flood = lasting and _nearest_air_will_close(state, creature)
        if creature.orders == "air" and not in_flood:  # it is on its way already
            return None
        if creature.in_water and no_opening(state.water, creature.x, lasting=lasting):
            return None if in_flood else f"There is no opening that {name} can reach."
        step = None if creature.orders == "air" else likely_step(state, creature)
        safe_next_turn = partial(Swimmer.safe_after, plan=(step,) if step else (), mark=safe_mark(state))
        safe_now = partial(Swimmer.at_least, mark=safe_mark(state))
        try:
            if (yield from self._ask(state, creature, lasting, safe_next_turn)):
                return None
            if (yield from self._ask(state, creature, lasting, safe_now)):
                return f"This is {name}'s last safe round{goal}."
        except TooManyCases:
            return f"{name}'s last safe round takes too long to work out."
        return f"{name} is past the last safe round{goal}."

    def _ask(self, state: Encounter, creature: Creature, lasting: bool, question: Question[T]) -> Work[T]:
        calculator = self._calculators.setdefault((creature.id, lasting), Calculator(lasting=lasting))
        return bounded(calculator.ask(scene_of(state, creature.id), question))


def short_of_air(state: Encounter) -> Iterator[str]:
    """Said again at every stop for as long as it holds, so that lesser news never hides it."""
    for creature in state.creatures:
        if (
            creature.side == "foe"
            or queries.can_breathe(state, creature)
            or not queries.alive(state, creature)
        ):
            continue
        if not queries.conscious(state, creature):
            yield f"{creature.name} is {state.rules.health.status(creature)}."
        elif (not creature.air or _low_on_air(state, creature)) and not leaves_with_air(state, creature):
            yield _air_left(state, creature)


def _needs_other_air(state: Encounter, creature: Creature) -> bool:
    """Whether the air that it has, or would come up to, won't last."""
    diving = holds_breath(state, creature) and creature.in_water
    return air_will_end(state, creature) or (diving and _nearest_air_will_close(state, creature))


def _nearest_air_will_close(state: Encounter, creature: Creature) -> bool:
    opening = nearest_opening(state.water, creature.x)
    return opening is not None and nearest_opening(final_water(state.water), opening) != opening


def _air_left(state: Encounter, creature: Creature) -> str:
    rounds = counted(creature.air, "round")
    if needs_water(state, creature):
        return f"{creature.name} needs water, and has {rounds} of breath left."
    return f"{creature.name} has {rounds} of air left."


def _low_on_air(state: Encounter, creature: Creature) -> bool:
    """In a game where air counts down again before each save, it is low half of the time.

    So only two of those countdowns count: the first, and any before a save that is bound to fail.
    """
    gauge = state.rules.breath.gauge(creature)
    is_lost = queries.danger(state, creature) == "out" or not queries.conscious(state, creature)
    bound_to_fail = creature.air > 0 and is_lost
    return creature.air <= queries.LOW_AIR_ROUNDS and (bound_to_fail or gauge.value <= gauge.fresh)


# The warning and what is said afterwards. The names of all who share a threat go in together.
_WORDS = {
    "footing": (
        "Next round the water will be too deep for {} to stand.",
        "The water is too deep for {} to stand.",
    ),
    "air": ("Next round the water will fill {}, and leave no air.", "The water has filled {}."),
}


class _Threat(NamedTuple):
    loss: str  # a key of _WORDS
    name: str  # of the creature, or of the stretch
    only_to_foes: bool


class FloodWatch:
    def __init__(self, state: Encounter) -> None:
        self._round = state.round
        self._threats = list(_threats(state))  # the GM has seen these, so they are not warned of again

    def check(self, state: Encounter) -> list[Reason]:
        """Call it before and after each end of turn. A new warning stops the run before the water rises."""
        known, self._threats = self._threats, list(_threats(state))
        came_true = known if state.round != self._round else []
        self._round = state.round
        new = [threat for threat in self._threats if threat not in known]
        return [*_reasons(came_true, warning=False), *_reasons(new, warning=True)]


def _reasons(threats: list[_Threat], *, warning: bool) -> Iterator[Reason]:
    for loss, (before, afterwards) in _WORDS.items():
        if alike := [threat for threat in threats if threat.loss == loss]:
            said = (before if warning else afterwards).format(listed([threat.name for threat in alike]))
            if all(threat.only_to_foes for threat in alike):
                yield Reason(said, "news" if warning else "aside", at_once=warning)
            else:
                yield Reason(said, "danger", at_once=warning)


def _threats(state: Encounter) -> Iterator[_Threat]:
    """What the next rise of the water will do. Foes that are down don't count."""
    if not any(stretch.rises > 0 for stretch in state.water):
        return
    watched = [each for each in state.creatures if each.side != "foe" or queries.conscious(state, each)]
    for forecast in flood.forecasts(state):
        affected = [each for each in watched if _gets_air_from(state, each, forecast.stretch)]
        if forecast.full_in == 1 and affected:
            name = state.water[forecast.stretch].name or f"stretch {forecast.stretch + 1}"
            yield _Threat("air", name, all(each.side == "foe" for each in affected))
        for creature in watched:
            if (creature.id, 1) in forecast.footing and not _at_home_in_water(creature):
                yield _Threat("footing", creature.name, creature.side == "foe")


def _gets_air_from(state: Encounter, creature: Creature, stretch: int) -> bool:
    """Whether it needs air of its own, and the nearest is in that stretch."""
    opening = nearest_opening(state.water, creature.x)
    here = opening is not None and index_at(state.water, opening) == stretch
    return here and creature.breathes == "air" and queries.alive(state, creature)


def _at_home_in_water(creature: Creature) -> bool:
    return creature.breathes != "air" and queries.swim_speed(creature) > 0


class FallsWatch:
    def __init__(self, state: Encounter) -> None:
        self._known = _near_the_falls(state)  # the GM has seen these

    def check(self, state: Encounter) -> list[Reason]:
        """Call it before and after each end of turn, since a swim may have led into faster water."""
        known, self._known = self._known, _near_the_falls(state)
        return [
            Reason(
                f"{each.name} is {'a round from' if self._known[each.id] else 'at'} the falls.",
                "news" if each.side == "foe" else "danger",
                at_once=True,
            )
            for each in state.creatures
            if each.id in self._known and self._known[each.id] != known.get(each.id)
        ]


def _near_the_falls(state: Encounter) -> dict[int, int]:
    """By id, the rounds that each has left, if that is 1 or none."""
    rounds = {
        each.id: river.rounds_to_falls(state, each) for each in state.creatures if queries.alive(state, each)
    }
    return {id: left for id, left in rounds.items() if left is not None and left <= 1}
