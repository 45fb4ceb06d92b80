"""Crossing a river: how long a swimmer has before the falls."""

from swimtracker.core import queries
from swimtracker.core.handlers.movement import adrift
from swimtracker.core.model.state import Creature, Encounter


def at_the_falls(state: Encounter, creature: Creature) -> bool:
    falls = queries.stretch_of(state, creature).falls
    return falls is not None and creature.downstream >= falls and queries.swimming(state, creature)


def rounds_to_falls(state: Encounter, creature: Creature) -> int | None:
    """How many ends of turn would take it there if it only drifts. None if nothing takes it there."""
    if at_the_falls(state, creature):
        return 0
    stretch = queries.stretch_of(state, creature)
    if stretch.falls is None or stretch.current_downstream <= 0:
        return None
    carrier = state.creature(creature.hold.holder) if creature.hold and creature.hold.carries else creature
    if not (queries.alive(state, carrier) and adrift(state, carrier)):
        return None
    return -((creature.downstream - stretch.falls) // stretch.current_downstream)
