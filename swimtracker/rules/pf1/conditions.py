"""The effects that Pathfinder knows by name, and how a creature stands: the terms that its rules share."""

from typing import Any

from swimtracker.core import queries
from swimtracker.core.handlers.movement import anchored
from swimtracker.core.model.effects import SHARED_PRESETS
from swimtracker.core.model.state import Encounter
from swimtracker.rules.pf1.model import Pf1Creature

_SHAKEN = {"swim": -2, "con": -2, "attack": -2, "saves": -2}
_HINDERED = {"attack": -2, "ac": -2, "reflex": -2}
_TIRED = ("swim", "attack", "damage", "ac", "reflex")
PRESETS: dict[str, dict[str, Any]] = SHARED_PRESETS | {
    "stunned": {"cannot_act": True, "no_dex": True, "ac": -2},
    "dazed": {"cannot_act": True},
    "grappled": _HINDERED | {"held": True},
    "entangled": _HINDERED | {"half_speed": True},
    "fatigued": dict.fromkeys(_TIRED, -1),
    "exhausted": dict.fromkeys(_TIRED, -3) | {"half_speed": True},
    "shaken": _SHAKEN,
    "frightened": _SHAKEN,
    "sickened": _SHAKEN | {"damage": -2},
    "staggered": {"one_action": True},
    "nauseated": {"one_action": True},
    "blinded": {"swim": -4, "ac": -2, "no_dex": True},
    "flat-footed": {"no_dex": True},
    "bleed": {"bleed": 1},
    "no regeneration": {"no_regeneration": True},
    "diehard": {"fights_on": True},
    "mage armor": {"armor": 4},
    "shield": {"armor": 4},
    "shield of faith": {"ac": 2},
    "bless": {"attack": 1},
    "inspire courage": {"attack": 1, "damage": 1},
    "haste": {"attack": 1, "ac": 1, "reflex": 1},
}


def firm_footing(state: Encounter, creature: Pf1Creature) -> bool:
    return creature.weighted and creature.depth == queries.stretch_of(state, creature).depth


def treading(state: Encounter, creature: Pf1Creature) -> bool:
    return (
        queries.swimming(state, creature) and not creature.has("floats") and not firm_footing(state, creature)
    )


def immersed(state: Encounter, creature: Pf1Creature) -> bool:
    """Swimming, or wading at least chest deep."""
    if queries.place(state, creature) == "wading":
        return 3 * queries.stretch_of(state, creature).depth >= 2 * creature.height_ft
    return creature.in_water


def swims_easily(creature: Pf1Creature) -> bool:
    """Whether it has a swim speed or moves freely."""
    return bool(queries.swim_speed(creature)) or creature.has("free_moving")


def off_balance(state: Encounter, creature: Pf1Creature) -> bool:
    return (
        creature.failed_swim
        and treading(state, creature)
        and not (anchored(creature) or swims_easily(creature))
    )


def helpless(state: Encounter, creature: Pf1Creature) -> bool:
    return not queries.conscious(state, creature) or creature.has("paralysis")


def in_grip(state: Encounter, creature: Pf1Creature) -> bool:
    """On either side of one. Towing is no grip."""
    return creature.is_gripped or any(each.is_gripped for each in state.held_by(creature))


def pinned(creature: Pf1Creature) -> bool:
    return creature.hold is not None and creature.hold.pinned


def denied_dex(state: Encounter, creature: Pf1Creature) -> bool:
    return (
        pinned(creature)
        or creature.has("no_dex")
        or helpless(state, creature)
        or off_balance(state, creature)
    )
