"""Where moves end, and who may make them."""

from swimtracker.core import queries
from swimtracker.core.model.events import Moved, ref
from swimtracker.core.model.figures import Figure, Part
from swimtracker.core.model.state import Creature, Encounter, Place, Spot
from swimtracker.core.model.steps import LEVEL, Travel
from swimtracker.core.model.water import along_deck, nearest_opening, slide, stretch_at
from swimtracker.core.play import AnyPlay
from swimtracker.core.refusal import Refusal

IN_WATER: tuple[Place, ...] = ("wading", "surface", "under")
_WHERE = {"land": "on land", "wading": "wading", "surface": "at the surface", "under": "under water"}


def need_place(state: Encounter, creature: Creature, places: tuple[Place, ...], verb: str) -> None:
    where = queries.place(state, creature)
    if where not in places:
        raise Refusal(
            f"{creature.name} is {_WHERE[where]}, and can't {verb} from there.", "moving", code="wrong-place"
        )


def need_open_water(play: AnyPlay, creature: Creature) -> None:
    if queries.stretch_of(play.state, creature).roof:
        play.forbid(f"The water is roofed where {creature.name} is.", "moving", code="roofed")


def need_freedom(play: AnyPlay, creature: Creature) -> None:
    """Refuses a move by a creature that is held, in place or by another. If the GM forces it, a hold ends."""
    if creature.has("immobile"):
        play.forbid(f"{creature.name} is held, and can't move.", "effect", code="held")
    if creature.hold:
        holder = play[creature.hold.holder]
        held = play.rules.in_terms("grappled" if creature.is_gripped else "towed")
        play.forbid(
            f"{creature.name} is {held} by {holder.name}, and can't move.",
            "rescue",
            code="carried",
        )
        play.let_go(creature.id)


def speed_stages(creature: Creature, label: str, feet: int, *, halved: bool = False) -> list[Part]:
    """The first parts of a move's distance: the speed, and any halving. Refuses a speed of 0."""
    stages = [Part(label, feet, "sheet")]
    if halved or creature.has("half_speed"):
        stages.append(Part("half speed", feet // 2, "status" if halved else "effect"))
    if not stages[-1].value:
        raise Refusal(f"{creature.name} has no speed for that.", "moving", code="no-speed")
    return stages


def destination(
    state: Encounter, creature: Creature, step: Travel, feet: int, *, level: bool = False
) -> Spot:
    """Where a move with this allowance ends. A `level` one goes sideways only."""
    if step.feet is not None:
        feet = min(feet, step.feet)
    goal_x, goal_depth = _goal(state, creature, step, feet, level)
    x = slide(state.water, creature.x, toward(creature.x, goal_x, feet))
    if not creature.in_water:
        x = along_deck(state.water, creature.x, x)
    bottom = stretch_at(state.water, x).depth
    depth, downstream = min(creature.depth, bottom), creature.downstream
    if x == goal_x:
        feet -= abs(x - creature.x)
        downstream = toward(downstream, _goal_downstream(state, creature, step, feet), feet)
        if goal_depth is not None and not level:
            depth = min(toward(depth, goal_depth, feet - abs(downstream - creature.downstream)), bottom)
    return Spot(x, depth, creature.in_water, downstream)


def _goal_downstream(state: Encounter, creature: Creature, step: Travel, feet: int) -> int:
    if step.target is not None:
        return state.creature(step.target).downstream
    return creature.downstream + feet * ((step.to == "downstream") - (step.to == "upstream"))


def _goal(
    state: Encounter, creature: Creature, step: Travel, feet: int, level: bool
) -> tuple[int, int | None]:
    has_spot = step.x is not None or step.depth is not None
    if (step.to is not None) + (step.target is not None) + has_spot != 1:
        reason = f'"{step.do}" needs either a direction ("to"), a "target", or a spot ("x" and "depth").'
        raise Refusal(reason, code="no-direction")
    if step.x is not None:
        return step.x, step.depth
    if step.target is not None:
        if step.target == creature.id:
            raise Refusal(f"{creature.name} can't be its own target.", code="own-target")
        target = state.creature(step.target)
        return target.x, target.depth
    if level and step.to not in LEVEL:
        raise Refusal(
            f'"{step.do}" goes sideways only: ahead, back, or toward a target.',
            "moving",
            code="sideways-only",
        )
    match step.to:
        case None:
            return creature.x, step.depth
        case "ahead":
            return creature.x + feet, None
        case "back":
            return creature.x - feet, None
        case "up":
            return creature.x, 0
        case "down":
            return creature.x, creature.depth + feet
        case "stay" | "upstream" | "downstream":
            return creature.x, None
    x = nearest_opening(state.water, creature.x, ahead=step.to != "air_back", back=step.to != "air_ahead")
    if x is None:
        way = "" if step.to == "air" else " that way"
        raise Refusal(
            f"There is no opening that {creature.name} can reach{way}.", "moving", code="no-opening"
        )
    return x, 0


def path_length(one: Spot, other: Spot) -> int:
    """The length of a move between them, which goes sideways, then along a river, and then up or down."""
    return abs(one.x - other.x) + abs(one.downstream - other.downstream) + abs(one.depth - other.depth)


def toward(start: int, goal: int, feet: int) -> int:
    return max(start - feet, min(goal, start + feet))


def relocate(
    play: AnyPlay, id: int, spot: Spot, how: str, rule: str, allowance: Figure | None = None
) -> None:
    """Puts a creature, and its load, at a spot: never below the bottom."""
    creature = play[id]
    depth = min(spot.depth, stretch_at(play.state.water, spot.x).depth) if spot.in_water else 0
    end = Spot(spot.x, depth, spot.in_water, spot.downstream)
    if end == creature.spot and allowance is None:
        return
    place = queries.place(play.state, creature, end)
    moved = Moved(
        rule=rule, who=ref(creature), how=how, start=creature.spot, end=end, place=place, allowance=allowance
    )
    with play.because_of(play.emit(moved)):
        play.update(id, x=end.x, depth=end.depth, in_water=end.in_water, downstream=end.downstream)
        for load in play.state.held_by(creature):
            if load.hold and load.hold.carries:
                relocate(play, load.id, end, "carried", "rescue")


def to_surface(play: AnyPlay, creature: Creature, how: str, rule: str = "moving") -> None:
    relocate(play, creature.id, creature.spot_at(0), how, rule)


def anchored(creature: Creature) -> bool:
    """Whether it is held, in place or by another, so that it neither sinks nor drifts."""
    return creature.hold is not None or creature.has("immobile")


def sink(play: AnyPlay, id: int, feet: int | None = None, rule: str = "sinking") -> None:
    """Sinks it by `feet`. The default is the encounter's `sink` setting, or the undertow if more."""
    creature = play[id]
    if creature.in_water and not anchored(creature) and not creature.has("floats"):
        if feet is None:
            feet = max(play.state.settings.sink, queries.stretch_of(play.state, creature).undertow)
        relocate(play, id, creature.spot_at(creature.depth + feet), "sink", rule)


def adrift(state: Encounter, creature: Creature) -> bool:
    """Whether a current would take it."""
    return (
        queries.swimming(state, creature)
        and not anchored(creature)
        and not creature.has("moored")
        and creature.rope is None
        and not state.rules.movement.holds_ground(state, creature)
    )


def drift(play: AnyPlay, id: int) -> None:
    creature = play[id]
    stretch = queries.stretch_of(play.state, creature)
    if stretch.current and adrift(play.state, creature):
        x = slide(play.state.water, creature.x, creature.x + stretch.current_along)
        downstream = creature.downstream + stretch.current_downstream
        relocate(play, id, Spot(x, creature.depth, True, downstream), "drift", "current")


def falling_dice(feet: int) -> int:
    """The number of d6 for a fall from this height."""
    return max(0, min(feet // 10, 20))
