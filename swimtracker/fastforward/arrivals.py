"""Noticing when a creature has got where it was going, or can get no farther."""

from collections.abc import Iterator, Sequence

from swimtracker.core import queries
from swimtracker.core.handlers.rescue import REACH_FT, within_reach
from swimtracker.core.model.events import Event, Moved
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.steps import SIDEWAYS
from swimtracker.core.model.water import along_deck, deck_at, slide
from swimtracker.fastforward.orders import leader_of
from swimtracker.fastforward.stop_conditions import Reason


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
    return not drift or abs(leader.x - creature.x) > drift + REACH_FT or leader.depth != creature.depth


def _drift(state: Encounter, creature: Creature) -> int:
    adrift = creature.in_water and creature.rope is None
    return abs(queries.stretch_of(state, creature).current) if adrift else 0
