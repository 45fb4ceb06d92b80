"""How far a Pathfinder creature moves, and its cliff dive."""

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.dice import Outcome, passed
from swimtracker.core.handlers import movement, plain_actions
from swimtracker.core.handlers.movement import IN_WATER, destination, need_place
from swimtracker.core.model import steps
from swimtracker.core.model.figures import Figure, Part, add_up, chain
from swimtracker.core.model.water import deck_height, stretch_at
from swimtracker.core.refusal import Refusal
from swimtracker.core.ruleset import Route
from swimtracker.d20 import water
from swimtracker.d20.model import SIZES, ability_modifier
from swimtracker.d20.rolls import ordinary_check
from swimtracker.rules.pf1 import health
from swimtracker.rules.pf1.conditions import firm_footing, prone, score_penalty, swims_easily
from swimtracker.rules.pf1.economy import ECONOMY, obstacle
from swimtracker.rules.pf1.model import PRESSURE_FT, Cost, Dive, Glide, Pf1Creature, Pf1Play, Swim
from swimtracker.rules.pf1.swim_checks import record_turn_check, swim_check, swim_modifier

HASTE_FT = 30
_HEAVY_LOADS = (115, 130, 150, 175, 200, 230, 260, 300, 350, 400)  # in pounds, for Strength 11 to 20
_LOAD_EIGHTHS = (1, 2, 4, 6, 8, 16, 32, 64, 128)  # by size


class Pf1Movement(water.D20Movement[Pf1Creature]):
    swim_key = "swim"
    pressure_depth: int | None = PRESSURE_FT
    swim_modifier = staticmethod(swim_modifier)
    holds_ground = staticmethod(firm_footing)

    def stays_on_bottom(self, creature: Pf1Creature) -> bool:
        return creature.weighted

    def need_strength(self, play: Pf1Play, creature: Pf1Creature, load: Pf1Creature, lifts: bool) -> None:
        pounds = sum(_weight(play[each.id]) for each in (load, *play.state.held_by(load)))
        most = _heavy_load(creature) * (2 if lifts else 10)
        if pounds > most:
            reason = f"That is {pounds:,} lb, and {creature.name} can {'lift' if lifts else 'drag'} {most:,}."
            play.forbid(reason, "load", code="too-heavy")

    def route(self, play: Pf1Play, creature: Pf1Creature, step: steps.Travel) -> Route:
        if isinstance(step, Swim):
            return _swim(play, creature, step)
        if isinstance(step, steps.Wade):
            return _wade(play, creature, step)
        if isinstance(step, Glide):
            return _glide(play, creature, step)
        need_place(play.state, creature, ("land",), "walk")
        allowance = _on_foot(play, creature, allowance_of(creature, "speed", creature.speed))
        return Route(
            step, allowance, destination(play.state, creature, step, allowance.total, level=True), "moving"
        )

    def check(self, play: Pf1Play, id: int, kind: str, dc: Figure, target: Pf1Creature | None) -> Outcome:
        creature = play[id]
        if kind == "aid":
            return swim_check(play, id, kind, dc, target=target).outcome
        strength = ability_modifier(creature.strength)
        if kind == "haul":
            parts = [Part("Strength", strength, "sheet")]
        elif creature.climb is None:
            parts = [Part("Strength", strength, "skill"), Part("armor", creature.armor_penalty, "skill")]
        else:
            parts = [Part("Climb", creature.climb, "sheet")]
        modifier = add_up(*parts, score_penalty(creature, "str"))
        rule = "deck" if kind == "climb" else kind
        return ordinary_check(play, creature, kind, dc, modifier, rule, target=target).outcome


def _weight(creature: Pf1Creature) -> int:
    above_medium = SIZES.index(creature.size) - SIZES.index("medium")
    usual = 200 * 8**above_medium if above_medium >= 0 else {"small": 50, "tiny": 5}.get(creature.size, 1)
    return usual if creature.weight is None else creature.weight


def _heavy_load(creature: Pf1Creature) -> int:
    tens, units = divmod(creature.strength - 11, 10)
    pounds: int = 10 * creature.strength if tens < 0 else _HEAVY_LOADS[units] * 4**tens
    return pounds * _LOAD_EIGHTHS[SIZES.index(creature.size)] // 8


def _on_foot(play: Pf1Play, creature: Pf1Creature, allowance: Figure) -> Figure:
    return chain(*allowance.parts, Part("crawling", 5, "prone")) if prone(play.state, creature) else allowance


def stand(play: Pf1Play, creature: Pf1Creature, step: steps.Stand) -> None:
    water.stand(play, creature, step, in_place=prone(play.state, creature))


def in_steps_of_five(feet: int) -> Part:
    return Part("in steps of 5 ft", max(5, feet - feet % 5), "rounding")


def allowance_of(
    creature: Pf1Creature, label: str, speed: int, share: str = "", quarters: int = 4, rule: str = ""
) -> Figure:
    speed = max(speed, creature.fly_speed * creature.incorporeal)
    hasted = speed + min(speed, HASTE_FT) * creature.has("hasted")
    _, *halved = movement.speed_stages(creature, label, hasted, halved=health.status(creature) == "disabled")
    stages = [Part(label, speed, "sheet"), Part("hasted", hasted, "effect"), *halved]
    feet = stages[-1].value * quarters // 4
    return chain(*stages, Part(share, feet, rule), in_steps_of_five(feet))


def swim_allowance(creature: Pf1Creature, cost: Cost) -> Figure:
    if cost == "double":
        one = swim_allowance(creature, "move")
        return chain(*one.parts, Part("two moves", 2 * one.total, "actions"))
    if swims_easily(creature):
        own = queries.swim_speed(creature)
        share, quarters = {"move": ("", 4), "full": ("twice that", 8), "run": ("four times that", 16)}[cost]
        return allowance_of(
            creature,
            "swim speed" if own else "speed",
            own or creature.speed,
            share,
            quarters,
            "swim-speed" if own else "free-moving",
        )
    share, quarters = ("a quarter of it", 1) if cost == "move" else ("half of it", 2)
    return allowance_of(creature, "speed", creature.speed, share, quarters, "swim-distance")


def _swim(play: Pf1Play, creature: Pf1Creature, step: Swim) -> Route:
    """Unless it names an action, it takes the cheapest that gets as far as any."""
    need_place(play.state, creature, IN_WATER, "swim")
    if step.action == "run":
        _need_to_run(play, creature, step)

    def route_by(cost: Cost) -> Route:
        allowance = swim_allowance(creature, cost)
        end = destination(play.state, creature, step, allowance.total)
        return Route(replace(step, action=cost), allowance, end, "swim-distance")

    if step.action or obstacle(play.state, creature, "full"):
        return route_by(step.action or "move")
    routes = [route_by("move"), route_by("double"), route_by("full")]
    farthest = max(routes, key=lambda each: each.allowance.total)
    return next(each for each in routes if each.end == farthest.end)


def _need_to_run(play: Pf1Play, creature: Pf1Creature, step: Swim) -> None:
    if not queries.swim_speed(creature):
        reason = f"{creature.name} has no swim speed, and can't run in the water."
        raise Refusal(reason, "swim-speed", code="no-speed")
    if step.to not in ("up", "down", *steps.LEVEL):
        reason = "A run goes in a straight line: up, down, ahead or back."
        play.forbid(reason, "swim-speed", code="not-straight")
    if creature.has("half_speed") or creature.has("no_run"):
        play.forbid(f"{creature.name} is too hindered to run.", "actions", code="half-speed")


def _wade(play: Pf1Play, creature: Pf1Creature, step: steps.Wade) -> Route:
    on_bottom = firm_footing(play.state, creature)
    if not on_bottom:
        need_place(play.state, creature, ("wading",), "wade")
    quarters = 4 if creature.has("free_moving") else 2
    allowance = allowance_of(creature, "speed", creature.speed, "half of it", quarters, "wading")
    allowance = _on_foot(play, creature, allowance)
    end = destination(play.state, creature, step, allowance.total, level=True)
    if on_bottom:
        return Route(
            step, allowance, replace(end, depth=stretch_at(play.state.water, end.x).depth), "footing"
        )
    return Route(step, allowance, end, "wading")


def _glide(play: Pf1Play, creature: Pf1Creature, step: Glide) -> Route:
    need_place(play.state, creature, IN_WATER, "glide")
    if not play.so_far.may_glide:
        play.forbid("A glide comes once, in the turn of a successful cliff dive.", "dive", code="no-glide")
    play.mark(may_glide=False)
    allowance = allowance_of(creature, "speed", max(creature.speed, queries.swim_speed(creature)))
    return Route(step, allowance, destination(play.state, creature, step, allowance.total), "dive")


def dive(play: Pf1Play, creature: Pf1Creature, step: Dive) -> None:
    plain_actions.need_entry(play, creature, "dive")
    stretch, needed = queries.stretch_of(play.state, creature), 2 * creature.height_ft
    if stretch.depth < needed:
        reason = f"{creature.name} needs {needed} ft of water to dive, and has {stretch.depth}."
        play.forbid(reason, "dive", code="too-shallow")
    feet = deck_height(play.state.water, creature.x) if step.feet is None else step.feet
    dc = add_up(stretch.swim_dc, Part(f"{feet} ft down", 5 * (feet // 10), "dive"))
    with ECONOMY.pay(play, creature, step):
        outcome = swim_check(play, creature.id, "dive", dc).outcome
        movement.to_surface(play, creature, "dive", "dive")
        record_turn_check(play, creature.id, outcome)
        play.mark(may_glide=passed(outcome))
        if not (passed(outcome) or creature.incorporeal):
            health.roll_damage(play, creature.id, movement.falling_dice(feet), 6, "dive", "dive")
