"""How far a creature gets: the Swim check's degrees, and what each foot costs."""

from typing import Any

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.dice import Outcome, passed
from swimtracker.core.fields import MAX_FEET
from swimtracker.core.handlers import movement, plain_actions
from swimtracker.core.handlers.turns import use_up_aid
from swimtracker.core.model import steps
from swimtracker.core.model.figures import Figure, Part, add_up, chain
from swimtracker.core.model.state import Encounter
from swimtracker.core.model.water import deck_height
from swimtracker.core.ruleset import Route
from swimtracker.d20 import water
from swimtracker.rules.pf2e import checks, health
from swimtracker.rules.pf2e.breath import lose_air
from swimtracker.rules.pf2e.economy import ECONOMY, need
from swimtracker.rules.pf2e.model import Pf2Creature, Pf2Play, settings, turn_of
from swimtracker.rules.pf2e.steps import Aid, Dive, Move, Stand, Swim

SQUARE_FT = 5
_STRONG_CURRENT_FT = 20
_AID_DC = add_up(Part("aiding", 15, "aid"))
_AID: dict[Outcome, int] = {"critical success": 2, "success": 1, "critical failure": -1}


def _squares(feet: int) -> int:
    return feet - feet % SQUARE_FT


def is_towing(state: Encounter, creature: Pf2Creature) -> bool:
    return not all(each.is_gripped for each in state.held_by(creature))


def is_on_bottom(state: Encounter, creature: Pf2Creature) -> bool:
    under = queries.place(state, creature) == "under"
    return under and creature.depth == queries.stretch_of(state, creature).depth


def swim_modifier(state: Encounter, creature: Pf2Creature) -> Figure:
    return checks.athletics(
        creature,
        *checks.from_effects(creature, "swim"),
        Part("towing", state.settings.tow_penalty * is_towing(state, creature), "towing", tracked=True),
        Part("aid", creature.aid * bool(creature.helpers), "aided", True, "circumstance"),
        total=creature.swim_total,
    )


def _is_easy(state: Encounter, creature: Pf2Creature) -> bool:
    stretch = queries.stretch_of(state, creature)
    is_still = (
        stretch.conditions == "calm" and stretch.dc is None and not (stretch.current or stretch.undertow)
    )
    return is_still and not is_towing(state, creature)


def _swim_route(state: Encounter, creature: Pf2Creature, step: steps.Travel, critical: bool) -> Route:
    if own := queries.swim_speed(creature):
        stages = movement.speed_stages(creature, "swim Speed", own)
    else:
        stages = movement.speed_stages(creature, "Speed", creature.speed)
        feet = 10 + SQUARE_FT * (max(0, stages[-1].value - 20) // 20 + critical)
        stages.append(Part("a critical success" if critical else "a success", feet, "swim"))
    reached, is_slowed = _bought(state, creature, step, stages[-1].value)
    stages += [Part("difficult terrain", reached, "terrain")] * is_slowed
    return Route(step, chain(*stages), movement.destination(state, creature, step, reached), "swim")


def _bought(state: Encounter, creature: Pf2Creature, step: steps.Travel, allowance: int) -> tuple[int, bool]:
    """The feet that the allowance buys, one leg of the way after another, and whether any cost more."""
    goal = movement.destination(state, creature, step, MAX_FEET)
    stretch = queries.stretch_of(state, creature)
    least = 2 if creature.has("difficult") else 1
    against = 3 if abs(stretch.current) >= _STRONG_CURRENT_FT else 2
    feet, left = 0, allowance
    legs = (
        (goal.x - creature.x, stretch.current_along),
        (goal.downstream - creature.downstream, stretch.current_downstream),
    )
    for gap, flow in legs:
        cost = against if gap * flow < 0 else least
        if abs(gap) > _squares(left // cost):
            return feet + _squares(left // cost), cost > 1
        feet, left = feet + abs(gap), left - abs(gap) * cost
    if goal.depth == creature.depth:
        return feet, False
    cost = 2 if queries.swim_speed(creature) or settings(state).slow_vertical else least
    return feet + _squares(left // cost), cost > 1


class Pf2Movement(water.D20Movement[Pf2Creature]):
    swim_key = "swim"
    swim_modifier = staticmethod(swim_modifier)

    def staying_afloat(self, state: Encounter, creature: Pf2Creature) -> Swim | None:
        return Swim(to="stay") if would_sink(state, creature) else None

    def holds_ground(self, state: Encounter, creature: Pf2Creature) -> bool:
        is_strong = queries.swim_speed(creature) > 0 and queries.able(state, creature)
        return _is_anchored(state, creature) or (is_strong and not settings(state).current_always)

    def route(self, play: Pf2Play, creature: Pf2Creature, step: Any) -> Route:
        """For a swim, as far as a success takes it."""
        state = play.state
        if isinstance(step, Swim):
            movement.need_place(state, creature, movement.IN_WATER, "swim")
            return _swim_route(state, creature, step, _is_easy(state, creature))
        on_bottom = not isinstance(step, Move) and is_on_bottom(state, creature)
        if not on_bottom:
            movement.need_place(
                state, creature, ("land",) if isinstance(step, Move) else ("wading",), step.do
            )
        stages = movement.speed_stages(creature, "Speed", creature.speed)
        speed = stages[-1].value
        if on_bottom:
            stages.append(Part("along the bottom", speed // 3, "terrain"))
        elif creature.in_water or creature.has("difficult"):
            stages.append(Part("difficult terrain", speed // 2, "terrain"))
        stages.append(Part("whole squares", _squares(stages[-1].value), "terrain"))
        stages += [Part("crawling", SQUARE_FT, "prone")] * creature.has("prone")
        end = movement.destination(state, creature, step, stages[-1].value, level=True)
        return Route(step, chain(*stages), replace(end, depth=MAX_FEET) if on_bottom else end, "moving")

    def check(self, play: Pf2Play, id: int, kind: str, dc: Figure, target: Pf2Creature | None) -> Outcome:
        creature, rule = play[id], "deck" if kind == "climb" else kind
        return checks.check(play, creature, kind, dc, checks.athletics(creature), rule, target=target).outcome


def swim(play: Pf2Play, creature: Pf2Creature, step: Swim) -> None:
    id, route = creature.id, play.rules.movement.route(play, creature, step)
    movement.need_freedom(play, creature)
    with ECONOMY.pay(play, creature, step, step.target):
        if not queries.swim_speed(creature):
            outcome = _swim_check(play, play[id])
            if outcome == "critical failure":
                lose_air(play, id, "swim")
            if not passed(outcome):
                return
            route = _swim_route(play.state, creature, step, outcome == "critical success")
        play.mark(swam=True)
        movement.relocate(play, id, route.end, step.do, route.rule, route.allowance)


def _swim_check(play: Pf2Play, creature: Pf2Creature) -> Outcome:
    state = play.state
    dc = add_up(state.rules.swim_dc(queries.stretch_of(state, creature)))
    modifier = swim_modifier(state, creature)
    easy: dict[str, Any] = {}
    if _is_easy(state, creature):
        easy = {"shortcut": "certain", "when_certain": "critical success"}
    outcome = checks.check(play, creature, "swim", dc, modifier, "swim", **easy).outcome
    use_up_aid(play, creature.id)
    return outcome


def dive(play: Pf2Play, creature: Pf2Creature, step: Dive) -> None:
    plain_actions.need_entry(play, creature, "dive")
    feet = deck_height(play.state.water, creature.x) if step.feet is None else step.feet
    with ECONOMY.pay(play, creature, step):
        movement.to_surface(play, creature, "dive", "falling")
        health.land(play, creature.id, feet, health.DIVE_FREE_FT)


def stand(play: Pf2Play, creature: Pf2Creature, step: Stand) -> None:
    water.stand(play, creature, step, in_place=creature.has("prone"))


def aid(play: Pf2Play, creature: Pf2Creature, step: Aid) -> None:
    target = play[step.target]
    plain_actions.need_reach(play, creature, target)
    need(play, creature, "reaction")
    with ECONOMY.pay(play, creature, step, target.id):
        play.update(creature.id, reactions=1)
        if bonus := _AID.get(play.rules.movement.check(play, creature.id, "aid", _AID_DC, target)):
            play.update(target.id, helpers=1, aid=bonus)


def _is_anchored(state: Encounter, creature: Pf2Creature) -> bool:
    return movement.anchored(creature) or any(not each.is_carried for each in state.held_by(creature))


def would_sink(state: Encounter, creature: Pf2Creature) -> bool:
    """For want of a Swim, if its turn ended now."""
    so_far = turn_of(state)
    stays_up = queries.swim_speed(creature) or so_far.swam or so_far.just_entered or creature.has("floats")
    if stays_up or not queries.swimming(state, creature) or _is_anchored(state, creature):
        return False
    return not is_on_bottom(state, creature)


def sink_and_drift(play: Pf2Play, id: int) -> None:
    state, creature = play.state, play[id]
    if not creature.in_water or _is_anchored(state, creature):
        return
    if not queries.able(state, creature) or would_sink(state, creature):
        movement.sink(play, id)
    if settings(state).current_always or not play.so_far.swam:
        movement.drift(play, id)
