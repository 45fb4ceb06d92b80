"""What a standing order has a creature do in its turn."""

from typing import cast

from swimtracker.core import facts
from swimtracker.core.options import way_to
from swimtracker.core.rescue import REACH_FT, within_reach
from swimtracker.core.state import Creature, Encounter
from swimtracker.core.steps import Direction, Travel

_HEADINGS: dict[str, Direction] = {"ahead": "ahead", "back": "back", "air": "air"}


def leader_of(state: Encounter, creature: Creature) -> Creature | None:
    following = creature.orders == "follow" and creature.follows is not None
    return state.creature(cast(int, creature.follows)) if following else None


def ordered_step(state: Encounter, creature: Creature) -> Travel | None:
    """None if it has only to end its turn. The rules may still refuse the step."""
    if not facts.conscious(state, creature) or creature.carrier is not None:
        return None
    if leader := leader_of(state, creature):
        afloat = facts.swimming(state, creature)
        there = creature.x == leader.x and (creature.depth == leader.depth or not afloat)
        return None if there else way_to(state, creature, target=leader.id)
    to = _HEADINGS.get(creature.orders)
    if to is None or (to == "air" and facts.place(state, creature) != "under"):
        return None
    return way_to(state, creature, to=to)


def likely_step(state: Encounter, creature: Creature) -> Travel | None:
    """Its next step without a target, for looking a turn ahead: a follower goes as its leader does."""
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
