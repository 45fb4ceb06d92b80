"""What a standing order has a creature do in its turn."""

from typing import cast

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.handlers.rescue import REACH_FT, within_reach
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.steps import SIDEWAYS, Action, Direction, Enter, Swim, Travel
from swimtracker.core.model.water import index_at, nearest_opening
from swimtracker.core.options import way_to
from swimtracker.odds.air import needs_water

_HEADINGS: dict[str, Direction] = {"ahead": "ahead", "back": "back", "air": "air"}


def leader_of(state: Encounter, creature: Creature) -> Creature | None:
    following = creature.orders == "follow" and creature.follows is not None
    return state.creature(cast(int, creature.follows)) if following else None


def ordered_step(state: Encounter, creature: Creature) -> Travel | None:
    """None if it has only to end its turn. The rules may still refuse the step."""
    if not queries.conscious(state, creature) or creature.carrier is not None:
        return None
    if creature.orders in ("ahead", "back", "follow") and _should_surface(state, creature):
        return way_to(state, creature, to="air")
    if creature.orders == "none":
        return way_to(state, creature, to="air") if _can_come_up(state, creature) else None
    if leader := leader_of(state, creature):
        afloat = queries.swimming(state, creature)
        there = creature.x == leader.x and (creature.depth == leader.depth or not afloat)
        return None if there else way_to(state, creature, target=leader.id)
    to = _HEADINGS.get(creature.orders)
    if to is None or (to == "air" and queries.place(state, creature) != "under"):
        return None
    step = way_to(state, creature, to=to)
    return _stopping_for_air(state, creature, step) if to in SIDEWAYS else step


def back_to_water(state: Encounter, creature: Creature) -> Action | None:
    """For a water breather on land that has no order."""
    if creature.orders != "none" or creature.in_water or not needs_water(state, creature):
        return None
    return next((step for step in state.rules.candidates(state, creature) if step.do == Enter.do), None)


def pending_step(state: Encounter, creature: Creature) -> Action | None:
    """The step that goes on with a task that it has begun. Following an order would drop the task."""
    return next((step for step in state.rules.candidates(state, creature) if step.resumes), None)


def past_last_roof(state: Encounter, creature: Creature) -> bool:
    """Whether no roof is left the way that it was told to go."""
    if creature.orders not in SIDEWAYS or queries.stretch_of(state, creature).roof:
        return False
    index = index_at(state.water, creature.x)
    return not any(
        each.roof for each in (state.water[index:] if creature.orders == "ahead" else state.water[:index])
    )


def _can_come_up(state: Encounter, creature: Creature) -> bool:
    """Whether it holds its breath under water, and there is air to make for."""
    holding = queries.place(state, creature) == "under" and not queries.can_breathe(state, creature)
    return holding and nearest_opening(state.water, creature.x) is not None


def _should_surface(state: Encounter, creature: Creature) -> bool:
    """Whether it is under open water, and either short of air or under only because it sank."""
    above = replace(creature, depth=0)
    if queries.can_breathe(state, creature) or not queries.can_breathe(state, above):
        return False
    if queries.danger(state, creature) != "holding":
        return True
    by_choice = creature.orders == "follow" or queries.swim_speed(creature)
    return not by_choice and isinstance(way_to(state, creature, to="ahead"), Swim)


def _stopping_for_air(state: Encounter, creature: Creature, step: Travel) -> Travel:
    """The step, cut short at the next opening if the creature is holding its breath under a roof."""
    if queries.can_breathe(state, creature) or not queries.stretch_of(state, creature).roof:
        return step
    ahead = step.to == "ahead"
    opening = nearest_opening(state.water, creature.x, ahead=ahead, back=not ahead)
    if opening is None:
        return step
    if isinstance(step, Swim):
        return replace(step, to="air_ahead" if ahead else "air_back")
    return replace(step, feet=abs(opening - creature.x))


def likely_step(state: Encounter, creature: Creature) -> Travel | None:
    """Its next step, for the odds. They know of no other creature, so a follower gets a direction instead."""
    if leader_of(state, creature) is None:
        return ordered_step(state, creature)
    to = _heading(state, creature)
    return None if to is None or creature.carrier is not None else way_to(state, creature, to=to)


def _heading(state: Encounter, creature: Creature) -> Direction | None:
    seen = set()
    while (leader := leader_of(state, creature)) and creature.id not in seen:
        if abs(leader.x - creature.x) > REACH_FT:
            return "ahead" if leader.x > creature.x else "back"
        if not within_reach(creature, leader):
            return "down" if leader.depth > creature.depth else "up"
        seen.add(creature.id)
        creature = leader
    return _HEADINGS.get(creature.orders)
