"""Whom a creature most likely goes for."""

from collections.abc import Container

from swimtracker.core import queries
from swimtracker.core.handlers.movement import path_length
from swimtracker.core.model import steps
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.queries import REACH_FT


def grip_partner(state: Encounter, creature: Creature) -> Creature | None:
    """The one whose grip it is in, or else the first that it has in its own."""
    if creature.hold and creature.is_gripped:
        return state.creature(creature.hold.holder)
    return next((each for each in state.held_by(creature) if each.is_gripped), None)


def _is_a_threat(state: Encounter, creature: Creature) -> bool:
    """One that is hidden counts only once it has given itself away by a grapple."""
    is_noticed = not creature.hidden or grip_partner(state, creature) is not None
    return is_noticed and queries.conscious(state, creature)


def enemies(state: Encounter, creature: Creature) -> list[Creature]:
    """Those noticed and still conscious, and any in a grip with it. The likeliest target comes first."""
    partner = grip_partner(state, creature)

    def unlikeliness(other: Creature) -> tuple[int, ...]:
        feet = max(REACH_FT, queries.distance(state, creature, other))
        across_the_surface = feet > REACH_FT and other.in_water != creature.in_water
        return other is not partner, across_the_surface, feet, other.is_gripped, other.current_hp

    def is_target(other: Creature) -> bool:
        return queries.alive(state, other) if other is partner else _is_a_threat(state, other)

    found = [other for other in state.creatures if not queries.allied(creature, other) and is_target(other)]
    return sorted(found, key=unlikeliness)


def likely_destination(state: Encounter, creature: Creature) -> Creature | None:
    """Whom it most likely wants to reach: a friend who is short of air, or else the nearest enemy."""
    found = [
        other
        for other in state.creatures
        if other is not creature
        and other.in_water == creature.in_water
        and queries.alive(state, other)
        and (
            queries.danger(state, other) in ("low", "out")
            if queries.allied(creature, other)
            else _is_a_threat(state, other)
        )
    ]
    return min(
        found,
        key=lambda other: (not queries.allied(creature, other), path_length(creature.spot, other.spot)),
        default=None,
    )


def likeliest(state: Encounter, actor: Creature, do: str, picked: Container[int]) -> Creature | None:
    """For the target of a step: one that the GM has picked, or else the nearest that it makes sense for."""

    def unlikeliness(other: Creature) -> tuple[bool | int, ...]:
        first = other.id not in picked, not queries.alive(state, other)
        if do == steps.Delay.do:
            return (*first, other.id in state.done or other.waiting)
        helping = do in (steps.Grab.do, steps.Aid.do, steps.ThrowRope.do, steps.Haul.do)
        wrong_side = queries.allied(actor, other) != helping
        no_rope = do == steps.Haul.do and other.rope is None
        comforts = not other.in_water, queries.able(state, other), queries.can_breathe(state, other)
        needs_no_help = helping and sum(comforts)
        return (
            wrong_side and helping,
            *first,
            no_rope,
            wrong_side,
            needs_no_help,
            path_length(actor.spot, other.spot),
        )

    return min((each for each in state.creatures if each.id != actor.id), key=unlikeliness, default=None)
