"""Speed, what each foot costs, and the check in rough water."""

from typing import cast

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.dice import Outcome, passed
from swimtracker.core.handlers import movement
from swimtracker.core.handlers.turns import use_up_aid
from swimtracker.core.model import steps
from swimtracker.core.model.figures import Figure, Part, add_up, chain
from swimtracker.core.model.state import Encounter, Place
from swimtracker.core.model.water import stretch_at
from swimtracker.core.refusal import Refusal
from swimtracker.core.ruleset import Route
from swimtracker.d20 import water
from swimtracker.d20.model import SIZES
from swimtracker.d20.rolls import may_fail_badly
from swimtracker.rules.fifth import rolls
from swimtracker.rules.fifth.conditions import swim_speed
from swimtracker.rules.fifth.model import FifthCreature, FifthPlay, FifthTurn

STEP_FT = 5  # what it counts as to enter the water or to climb out
_PLACES: dict[str, tuple[Place, ...]] = {"swim": movement.IN_WATER, "wade": ("wading",), "move": ("land",)}


def speed(creature: FifthCreature, do: str) -> Figure:
    """For the move of that name."""
    swims = creature.in_water and do in ("swim", "climb_out", "stand") and swim_speed(creature)
    feet, level = swims or creature.speed, creature.exhaustion_level
    stages = [Part("swim speed" if swims else "speed", feet, "sheet")]
    if creature.has("hasted"):
        stages.append(Part("double speed", feet := 2 * feet, "effect"))
    if creature.has("half_speed"):
        stages.append(Part("half speed", feet := feet // 2, "effect"))
    if creature.is_2014:
        feet = 0 if level >= 5 else feet // 2 if level >= 2 else feet
    else:
        feet = max(0, feet - 5 * level)
    return chain(*stages, Part("exhaustion", feet, "exhaustion"))


def movement_left(state: Encounter, creature: FifthCreature, do: str) -> Figure:
    so_far, pace = cast(FifthTurn, state.so_far), speed(creature, do)
    whole = 0 if so_far.is_readied and so_far.action else pace.total * (1 + so_far.dashes)
    return chain(*pace.parts, Part("Dash", whole, "dash"), Part("left", max(0, whole - so_far.feet), "speed"))


def cost_of_a_foot(state: Encounter, creature: FifthCreature, do: str) -> int:
    is_hard = (do == "wade" and not creature.has("free_moving")) or (
        do in ("swim", "climb_out") and not swim_speed(creature)
    )
    cost = 1 + creature.has("prone") + is_hard
    if all(_is_light(creature, cast(FifthCreature, load)) for load in state.held_by(creature)):
        return cost
    return 2 * cost if creature.is_2014 else cost + 1


def _is_light(carrier: FifthCreature, load: FifthCreature) -> bool:
    size = SIZES.index(load.size)
    return size <= SIZES.index(carrier.size) - 2 or (size <= SIZES.index("tiny") and not carrier.is_2014)


def cost_of(play: FifthPlay, creature: FifthCreature, step: steps.Action) -> int:
    """The movement that it spends, in feet. Refuses a move for which it has too little left."""
    state, per_foot = play.state, cost_of_a_foot(play.state, creature, step.do)
    if isinstance(step, steps.Travel):
        end = MOVEMENT.route(play, creature, step).end
        start = replace(creature.spot, depth=min(creature.depth, stretch_at(state.water, end.x).depth))
        feet = per_foot * movement.path_length(start, end)  # following a rising bottom is free
    elif isinstance(step, steps.Stand):
        feet = _need_speed(creature, step.do) // 2
    else:
        feet = _need_speed(creature, step.do) and per_foot * STEP_FT
    left = movement_left(state, creature, step.do).total
    if left < (per_foot if isinstance(step, steps.Travel) else feet):
        reason = f"{creature.name} has {f'only {left} ft of' if left else 'no'} movement left."
        play.forbid(reason, "speed", code="no-action")
    return feet


def _need_speed(creature: FifthCreature, do: str) -> int:
    if not (feet := speed(creature, do).total):
        raise Refusal(f"{creature.name} has no speed for that.", "speed", code="no-speed")
    return feet


def _swim_test(state: Encounter, creature: FifthCreature) -> rolls.D20Test:
    added = [each for each in queries.swim_adjustments(state, creature) if each.rule != "aided"]
    helped = [rolls.advantage("helped", "aided")] * bool(creature.helpers)
    return rolls.d20_test(creature, "check", rolls.athletics(creature), *added, reasons=helped)


class FifthMovement(water.D20Movement[FifthCreature]):
    swim_key = "athletics"

    def swim_modifier(self, state: Encounter, creature: FifthCreature) -> Figure:
        return _swim_test(state, creature).modifier

    def route(self, play: FifthPlay, creature: FifthCreature, step: steps.Travel) -> Route:
        state, do = play.state, step.do
        movement.need_place(state, creature, _PLACES[do], "walk" if do == "move" else do)
        _need_speed(creature, do)
        left, per_foot = movement_left(state, creature, do), cost_of_a_foot(state, creature, do)
        if left.total < per_foot:  # it goes only if the GM forces it, and then by its whole speed
            left = speed(creature, do)
        allowance = chain(
            *left.parts, Part(f"at {per_foot} ft for each", left.total // per_foot, "foot-cost")
        )
        end = movement.destination(state, creature, step, allowance.total, level=do != "swim")
        return Route(step, allowance, end, "speed")

    def check(self, play: FifthPlay, id: int, kind: str, dc: Figure, target: FifthCreature | None) -> Outcome:
        if kind == "aid":
            return "success"
        test = rolls.d20_test(play[id], "check", rolls.athletics(play[id]))
        return rolls.roll(
            play, play[id], kind, dc, test, "deck" if kind == "climb" else kind, target=target
        ).outcome


MOVEMENT = FifthMovement()


def needs_swim_check(state: Encounter, creature: FifthCreature) -> bool:
    is_rough = state.rules.is_checked(queries.stretch_of(state, creature))
    return is_rough and cast(FifthTurn, state.so_far).swim_passed is None and not swim_speed(creature)


def make_swim_check(play: FifthPlay, creature: FifthCreature) -> bool:
    dc, test = add_up(queries.stretch_of(play.state, creature).swim_dc), _swim_test(play.state, creature)
    check = rolls.roll(play, creature, "swim", dc, test, "swim-check", grade=may_fail_badly)
    use_up_aid(play, creature.id)
    play.mark(swim_passed=passed(check.outcome))
    if check.outcome == "bad failure":
        with play.because_of(check):
            movement.sink(play, creature.id)
    return passed(check.outcome)


def stand(play: FifthPlay, creature: FifthCreature, step: steps.Stand) -> None:
    stretch = queries.stretch_of(play.state, creature)
    surfaces = creature.depth and not stretch.roof and MOVEMENT.can_stand(creature, stretch)
    water.stand(play, creature, step, in_place=creature.has("prone") and not surfaces)
