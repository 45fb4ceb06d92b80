"""Whom an attack, a touch or a grapple can be aimed at."""

from collections.abc import Iterator

from swimtracker.core import queries
from swimtracker.core.handlers.holds import need_two
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.refusal import Refusal
from swimtracker.d20.model import Attack, D20Creature


def need_target(state: Encounter, attacker: D20Creature, target: Creature) -> None:
    need_two(attacker, target)
    if not queries.alive(state, target):
        raise Refusal(f"{target.name} is dead.", "attack", code="dead")


def need_ac(target: Creature) -> None:
    if target.ac is None:
        raise Refusal(f"{target.name} has no AC.", "attack", code="no-ac", missing=(target.id, "ac"))


def too_far(
    state: Encounter, attacker: D20Creature, target_id: int, using: Attack | None
) -> Iterator[Refusal]:
    """The objection to a melee attack, or to a grapple, from beyond its reach."""
    target, reach = state.creature(target_id), attacker.reach_with(using)
    if (using is None or using.melee) and (feet := queries.distance(state, attacker, target)) > reach:
        reason = f"{target.name} is {feet} ft away, and {attacker.name} reaches {reach} ft."
        yield Refusal(reason, "attack" if using else "grapple", code="too-far")
