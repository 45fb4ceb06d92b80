"""Questions about a creature whose answers are the same in every game."""

from typing import Literal

from swimtracker.core.declarations import StatusKind
from swimtracker.core.model.figures import Part, stacked
from swimtracker.core.model.state import Creature, Encounter, Place, Spot
from swimtracker.core.model.water import Stretch, deck_height, stretch_at

LOW_AIR_ROUNDS = 5
AID_BONUS = 2
REACH_FT = 5  # of a hand, and the least of any attack
Danger = Literal["breathing", "holding", "low", "out"]


def stretch_of(state: Encounter, creature: Creature) -> Stretch:
    return stretch_at(state.water, creature.x)


def place(state: Encounter, creature: Creature, at: Spot | None = None) -> Place:
    """Where it is, or where it would be `at` another spot."""
    spot = at or creature
    if not spot.in_water:
        return "land"
    if spot.depth > 0:
        return "under"
    stretch = stretch_at(state.water, spot.x)
    if stretch.roof:
        return "under"
    return "wading" if state.rules.movement.can_stand(creature, stretch) else "surface"


def distance(state: Encounter, one: Creature, other: Creature) -> int:
    """For reach and range: the largest of the gaps sideways, downstream and in height."""
    return max(level_gap(one, other), abs(height(state, one) - height(state, other)))


def level_gap(one: Creature | Spot, other: Creature | Spot) -> int:
    """The larger of the gaps sideways and downstream."""
    return max(abs(one.x - other.x), abs(one.downstream - other.downstream))


def within_reach(one: Creature, other: Creature) -> bool:
    """Of a helping hand."""
    return level_gap(one, other) <= REACH_FT and abs(one.depth - other.depth) <= REACH_FT


def has_room(state: Encounter, creature: Creature) -> bool:
    """Whether it could grip one more."""
    held = state.held_by(creature)
    return creature.hold is None and len(held) < creature.most_grips and all(each.is_gripped for each in held)


def height(state: Encounter, creature: Creature) -> int:
    """Above the surface."""
    return -creature.depth if creature.in_water else deck_height(state.water, creature.x)


def swimming(state: Encounter, creature: Creature) -> bool:
    return place(state, creature) in ("surface", "under")


def breathes(creature: Creature, what: Literal["air", "water"]) -> bool:
    if creature.breathes in (what, "both"):
        return True
    return bool(creature.effects) and any(effect.traits.breathes == what for effect in creature.effects)


def can_breathe(state: Encounter, creature: Creature) -> bool:
    """Whether it has something to breathe where it is, or needs nothing."""
    if creature.breathes == "none" or (creature.in_water and breathes(creature, "water")):
        return True
    return place(state, creature) != "under" and breathes(creature, "air") and not creature.has("no_air")


def status_kind(state: Encounter, creature: Creature) -> StatusKind:
    return state.rules.statuses[state.rules.health.status(creature)]


def alive(state: Encounter, creature: Creature) -> bool:
    return status_kind(state, creature).gravity != "dead"


def conscious(state: Encounter, creature: Creature) -> bool:
    return status_kind(state, creature).conscious


def able(state: Encounter, creature: Creature) -> bool:
    """Whether it can act."""
    return conscious(state, creature) and not creature.has("cannot_act")


def danger(state: Encounter, creature: Creature) -> Danger:
    """How short of air it is."""
    if can_breathe(state, creature):
        return "breathing"
    if state.rules.breath.is_out(creature):
        return "out"
    return "low" if creature.air <= LOW_AIR_ROUNDS else "holding"


def swim_speed(creature: Creature) -> int:
    """The best of its own swim speed and any that effects give it, before halving."""
    return max([creature.swim_speed, *[effect.traits.swim_speed for effect in creature.effects]])


def party(state: Encounter) -> list[Creature]:
    """The party's own members, without what they have summoned."""
    return [each for each in state.creatures if each.side == "party" and not each.has("leaves")]


def waiting(state: Encounter) -> list[Creature]:
    """Those that could act now, since they wait or have readied an action."""
    return [
        each
        for each in state.creatures
        if (each.waiting and alive(state, each))
        or (each.readied is not None and each.id != state.turn and able(state, each))
    ]


def allied(one: Creature, other: Creature) -> bool:
    """Whether they are on one side, counting neutrals with the party. Used for hints, not rules."""
    return (one.side == "foe") == (other.side == "foe")


def asked(state: Encounter, creature: Creature) -> bool:
    """Whether the window asks for its rolls, and doesn't make them itself."""
    if creature.dice == "side":
        return bool(getattr(state.settings, f"ask_{creature.side}"))
    return creature.dice == "ask"


def from_effects(creature: Creature, trait: str, *, stacks: bool = False) -> list[Part]:
    """What its effects add, by the name of a trait such as "swim". `stacks`: whatever their types."""
    parts = [
        Part(each.label, value * max(1, each.level), "effect", True, each.traits.stacks_as)
        for each in creature.in_force
        if (value := getattr(each.traits, trait))
    ]
    return stacked(parts) if len(parts) > 1 and not stacks else parts


def swim_adjustments(state: Encounter, creature: Creature) -> list[Part]:
    """What effects, towing and aid add to its Swim checks."""
    parts = from_effects(creature, "swim")
    if not all(each.is_gripped for each in state.held_by(creature)):
        parts.append(Part("towing", state.settings.tow_penalty, "towing", tracked=True))
    if creature.helpers:
        parts.append(Part("aid", AID_BONUS * creature.helpers, "aided", tracked=True))
    return parts
