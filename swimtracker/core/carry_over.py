"""What a creature takes from one scene to the next beside its sheet: wounds, effects and spent uses."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from swimtracker.core.handlers.order import now, rounds_left
from swimtracker.core.model.effects import Effect
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.refusal import Refusal
from swimtracker.core.ruleset import Ruleset

C = TypeVar("C", bound=Creature)
Carried = dict[str, Any]  # plain JSON, by attribute; what it lacks is as on a fresh creature


def lasting(rules: Ruleset) -> tuple[str, ...]:
    return ("current_hp", "temp_hp", "effects", *rules.recovery.lasting)


def with_lasting_of(rules: Ruleset, creature: C, other: Creature) -> C:
    return replace(creature, **{each: getattr(other, each) for each in lasting(rules)})


def before_the_start(state: Encounter, creature: C) -> C:
    """With as long left of everything as it has now, in an encounter that hasn't started."""
    effects = [
        each if (left := rounds_left(state, each)) is None else replace(each, ends=(1 + left, ()))
        for each in creature.effects
    ]
    moved: C = state.rules.recovery.counted_from_round_1(creature, now(state)[0])
    return replace(moved, effects=tuple(effects))


def carried_by(state: Encounter, creature: Creature, fresh: Creature) -> Carried:
    """`fresh` is the same creature, newly made from its sheet."""
    creature = before_the_start(state, creature)
    values = {key: getattr(creature, key) for key in lasting(state.rules)}
    differing = {key: value for key, value in values.items() if value != getattr(fresh, key)}
    found: Carried = msgspec.json.decode(msgspec.json.encode(differing))
    return found


def carrying(state: Encounter, fresh: C, carried: Mapping[str, Any]) -> C:
    """The effects are counted from the present moment."""
    if not carried:
        return fresh
    hints = {each.name: each.type for each in msgspec.structs.fields(fresh)}
    hints["effects"] = tuple[Effect[state.rules.traits_type], ...]  # type: ignore[name-defined]
    known = [key for key in lasting(state.rules) if key in carried]
    try:
        creature = replace(fresh, **{key: msgspec.convert(carried[key], hints[key]) for key in known})
    except msgspec.ValidationError as error:
        raise Refusal(f"What is kept of {fresh.name}'s wounds can't be read.", code="damaged") from error
    round, point = now(state)
    effects = [replace(e, ends=e.ends and (e.ends[0] + round - 1, point)) for e in creature.effects]
    moved: C = state.rules.recovery.counted_from_round_1(creature, 2 - round)
    return replace(moved, effects=tuple(effects))
