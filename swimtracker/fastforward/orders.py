"""What a standing order has a creature do in its turn."""

from collections.abc import Iterator, Sequence
from typing import cast

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.model.events import Event, Moved
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.steps import ALONG_RIVER, SIDEWAYS, Action, Direction, Enter, Swim, Travel
from swimtracker.core.model.water import along_deck, deck_at, index_at, nearest_opening, slide
from swimtracker.core.options import way_to
from swimtracker.core.queries import REACH_FT, within_reach
from swimtracker.fastforward.stop_conditions import Reason
from swimtracker.odds.air import needs_water

_HEADINGS: dict[str, Direction] = {"ahead": "ahead", "back": "back", "air": "air"}


def leader_of(state: Encounter, creature: Creature) -> Creature | None:
    following = creature.orders == "follow" and creature.follows is not None
    return state.creature(cast(int, creature.follows)) if following else None


def ordered_step(state: Encounter, creature: Creature) -> Travel | None:
    """None if it has only to end its turn. The rules may still refuse the step."""
    if not queries.conscious(state, creature) or creature.holder is not None:
        return None
    if creature.orders in ("ahead", "back", "follow") and _should_surface(state, creature):
        return way_to(state, creature, to="air")
    if creature.orders == "none":
        return way_to(state, creature, to="air") if _can_come_up(state, creature) else None
    if leader := leader_of(state, creature):
        afloat = queries.swimming(state, creature)
        there = not queries.level_gap(creature, leader) and (creature.depth == leader.depth or not afloat)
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
    return next(
        (step for step in state.rules.offers.plain_actions(state, creature) if step.do == Enter.do), None
    )


def pending_step(state: Encounter, creature: Creature) -> Action | None:
    """The step that goes on with a task that it has begun. Following an order would drop the task."""
    return next((step for step in state.rules.offers.plain_actions(state, creature) if step.resumes), None)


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
    return None if to is None or creature.holder is not None else way_to(state, creature, to=to)


def _heading(state: Encounter, creature: Creature) -> Direction | None:
    seen = set()
    while (leader := leader_of(state, creature)) and creature.id not in seen:
        if abs(leader.x - creature.x) > REACH_FT:
            return "ahead" if leader.x > creature.x else "back"
        if abs(leader.downstream - creature.downstream) > REACH_FT:
            return ALONG_RIVER[leader.downstream > creature.downstream]
        if not within_reach(creature, leader):
            return "down" if leader.depth > creature.depth else "up"
        seen.add(creature.id)
        creature = leader
    return _HEADINGS.get(creature.orders)


def obstacle(state: Encounter, creature: Creature, within: int = 0) -> str | None:
    """What bars the way that it was told to go, within so many feet."""
    way = {"ahead": 1, "back": -1}.get(creature.orders, 0)
    if (leader := leader_of(state, creature)) and _barrier(state, creature, leader.x):
        way = 1 if leader.x > creature.x else -1
    return _barrier(state, creature, creature.x + way * (within + 1)) if way else None


def _barrier(state: Encounter, creature: Creature, goal: int) -> str | None:
    if slide(state.water, creature.x, goal) != goal:
        return "a blocked stretch"
    if not creature.in_water and along_deck(state.water, creature.x, goal) != goal:
        return "the water's edge"
    return None


class Arrivals:
    def __init__(self, state: Encounter) -> None:
        # A current may part it from a grate or a leader in every round. Closing that gap is no arrival.
        self._barred = {each.id for each in state.creatures if obstacle(state, each, _drift(state, each))}
        self._behind = {each.id for each in state.creatures if _far_behind(state, each)}
        # With no order these go for air by themselves, which the GM may not expect.
        self._unbidden = {
            each.id
            for each in state.creatures
            if each.orders == "none" and not queries.can_breathe(state, each)
        }

    def after_moving(self, state: Encounter, creature: Creature) -> Iterator[Reason]:
        """Where its own move has brought it, before any drift."""
        if not queries.conscious(state, creature):
            return
        if leader := leader_of(state, creature):
            if not within_reach(creature, leader):
                self._behind.add(creature.id)
            elif creature.id in self._behind:
                yield Reason(f"{creature.name} reached {leader.name}.", "news")
        if creature.id not in self._barred and (what := obstacle(state, creature)):
            yield Reason(f"{creature.name} came to {what}.", "news")

    def after_turn(self, before: Encounter, state: Encounter, events: Sequence[Event]) -> Iterator[Reason]:
        moved = {event.who.id for event in events if isinstance(event, Moved) and event.who}
        for new in (each for each in state.creatures if each.id in moved):
            if _is_watched(state, new) and (arrival := _arrival(before, before.creature(new.id), state, new)):
                yield Reason(f"{new.name} {arrival}.", "news")
            elif new.id in self._unbidden and queries.can_breathe(state, new):
                went = "came up" if queries.breathes(new, "air") else "went into the water"
                yield Reason(f"{new.name} {went} to breathe.", "aside")


def _is_watched(state: Encounter, creature: Creature) -> bool:
    """A foe's arrival only counts if it was sent there."""
    sent = creature.orders not in ("none", "hold") and queries.conscious(state, creature)
    return creature.side != "foe" or sent


def _arrival(before: Encounter, old: Creature, state: Encounter, new: Creature) -> str | None:
    was, now = queries.place(before, old), queries.place(state, new)
    was_roofed = queries.stretch_of(before, old).roof
    deck = deck_at(state.water, new.x)
    if deck and new.in_water and new.orders in SIDEWAYS and not deck_at(state.water, old.x):
        return f"reached the {deck.deck_kind or 'deck'}"
    if not (state.settings.stop_for_swims or was_roofed or new.orders == "air" or now == "wading"):
        return None  # coming up after a failed Swim is as little news as going under
    if not queries.can_breathe(before, old) and queries.can_breathe(state, new):
        return "reached air" if queries.breathes(new, "air") else "is in the water"
    if now == "wading" and was != now:
        return "is in the water" if was == "land" else "reached the shallows"
    if new.orders == "air" and was == "under" != now:
        return "reached the surface"
    still_holding = new.orders != "air" and not queries.can_breathe(state, new)
    if was_roofed and not queries.stretch_of(state, new).roof and still_holding:
        return "is out from under the roof"
    return None


def _far_behind(state: Encounter, creature: Creature) -> bool:
    """Whether it follows one that stays put, and is farther from it than one round's drift explains."""
    leader = leader_of(state, creature)
    if leader is None or leader.orders not in ("none", "hold") or within_reach(creature, leader):
        return False
    drift = _drift(state, creature)
    return (
        not drift or queries.level_gap(leader, creature) > drift + REACH_FT or leader.depth != creature.depth
    )


def _drift(state: Encounter, creature: Creature) -> int:
    adrift = creature.in_water and creature.rope is None
    return abs(queries.stretch_of(state, creature).current) if adrift else 0
