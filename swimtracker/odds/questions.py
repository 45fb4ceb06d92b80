"""What the table asks: will it reach air, which way, and how long can it wait?"""

from collections.abc import Generator, Hashable
from functools import partial
from typing import Any

from msgspec import Struct

from swimtracker.core import queries
from swimtracker.core.engine import steps_of
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.steps import Act, Action, Direction, Swim
from swimtracker.core.options import preview
from swimtracker.odds.air import has_lasting_air, no_opening
from swimtracker.odds.scene import Scene, next_round, scene_of, split_phases
from swimtracker.odds.swimmer import Calculator, Swimmer, safe_mark
from swimtracker.odds.work import TooManyCases, Work, bounded, in_slices


class Outlook(Struct, frozen=True):
    """A creature's chances from a fresh turn. It names no round, so it holds as long as `odds_key` does."""

    reach_air: float
    # Only for one that breathes now but won't for good. The figures below are then for lasting air too.
    reach_lasting_air: float | None = None
    best: Action | None = None  # the swim to take now; None if it can make none, or can breathe
    if_attacking: float | None = None  # None if it can't act
    going_on: float | None = None  # these two only under a roof
    turning_back: float | None = None
    turns_to_spare: int | None = None  # that it can wait and still be safe; None if past that, or no limit
    past_safe: bool = False  # even now its chance is below the safe one
    complete: bool = True  # False if some figures were left out
    unknown_bonuses: frozenset[str] = frozenset()  # the checks whose bonus counted as 0


def holds_breath(state: Encounter, creature: Creature) -> bool:
    return not queries.can_breathe(state, creature) and queries.conscious(state, creature)


def air_will_end(state: Encounter, creature: Creature) -> bool:
    """Whether it swims and can breathe, but only until an effect runs out or the water rises."""
    if not (creature.effects or queries.stretch_of(state, creature).rises):
        return False
    return (
        queries.can_breathe(state, creature)
        and queries.swimming(state, creature)
        and queries.conscious(state, creature)
        and not has_lasting_air(state, creature)
    )


def shut_in(state: Encounter, creature: Creature, to: Direction = "air") -> bool:
    """Whether no opening that way can be reached, now or later. For `air_will_end`, none that lasts."""
    return creature.in_water and no_opening(
        state.water, creature.x, to, lasting=air_will_end(state, creature)
    )


def odds_key(state: Encounter, who_id: int) -> Hashable:
    """Where this is equal, so are the odds."""
    creature = state.creature(who_id)
    if holds_breath(state, creature) or air_will_end(state, creature):
        return scene_of(state, who_id, count_from_one=True)
    return _breathes(state, creature)


def outlook(state: Encounter, who_id: int, *, brief: bool = False) -> Generator[None, None, Outlook]:
    """With `brief`, only the chance and the best swim. May raise `TooManyCases`."""
    return in_slices(_outlook(state, who_id, brief))


def reach_air(state: Encounter, who_id: int) -> Generator[None, None, float]:
    """Its chance to breathe before it falls unconscious, if it swims for air. May raise `TooManyCases`."""
    if not holds_breath(state, state.creature(who_id)):
        return _breathes(state, state.creature(who_id))
    return (yield from outlook(state, who_id, brief=True)).reach_air


def last_safe_round(state: Encounter, who_id: int, found: Outlook) -> int | None:
    """The latest round in which it can start for air and be safe, if until then it only ends its turns."""
    return None if found.turns_to_spare is None else next_round(state, who_id) + found.turns_to_spare


def _breathes(state: Encounter, creature: Creature) -> float:
    return float(queries.can_breathe(state, creature) and queries.alive(state, creature))


def _outlook(state: Encounter, who_id: int, brief: bool) -> Work[Outlook]:
    creature = state.creature(who_id)
    lasting = air_will_end(state, creature)
    if not (lasting or holds_breath(state, creature)):
        return Outlook(_breathes(state, creature), past_safe=not _breathes(state, creature))
    scene, mark = scene_of(state, who_id), safe_mark(state)
    calculator = Calculator(lasting=lasting)
    figures: dict[str, Any] = {}
    chance = 0.0
    if not (split_phases(scene) and shut_in(state, creature)):  # an undeclared phase might free it
        try:
            chance, plans = yield from bounded(calculator.ask(scene, Swimmer.best_swims))
        except TooManyCases:
            if lasting:  # that it can breathe now is still known
                return Outlook(1.0, complete=False)
            raise
        if plans and not lasting and _allowed(scene, plans[0][0]):
            figures["best"] = next(each for each in plans[0] if isinstance(each, Swim))
        figures["complete"] = not brief
        try:
            if not brief:
                yield from bounded(
                    _other_figures(calculator, scene, figures, mark if chance >= mark else None)
                )
        except TooManyCases:
            figures["complete"] = False
    return Outlook(
        reach_air=1.0 if lasting else chance,
        reach_lasting_air=chance if lasting else None,
        past_safe=chance < mark,
        unknown_bonuses=calculator.unknown_bonuses,
        **figures,
    )


def _allowed(scene: Scene, action: Action) -> bool:
    return preview(scene.state, action).refusal is None


def _other_figures(
    calculator: Calculator, scene: Scene, figures: dict[str, Any], mark: float | None
) -> Work[None]:
    """Adds each to `figures` as it is found, so that those are kept if a later one is too much work."""
    state, creature = scene.state, scene.swimmer
    attack = steps_of(state.rules).get(Act.do)
    plan = state.rules.economy.attacking_turn() or ((attack(),) if attack else ())
    if plan and holds_breath(state, creature) and _allowed(scene, plan[0]):
        attacking = partial(Swimmer.chance_after, plan=plan)
        figures["if_attacking"] = yield from calculator.ask(scene, attacking)
    if mark is not None:
        waiting = partial(Swimmer.turns_to_spare, mark=mark)
        figures["turns_to_spare"] = yield from calculator.ask(scene, waiting)
    if creature.in_water and queries.stretch_of(state, creature).roof:
        ways: dict[str, Direction] = {"going_on": "air_ahead", "turning_back": "air_back"}
        for name, to in ways.items():
            if shut_in(state, creature, to):
                figures[name] = 0.0
            else:
                figures[name] = yield from calculator.ask(scene, partial(Swimmer.chance_toward, to=to))
