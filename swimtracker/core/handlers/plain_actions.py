"""The actions that every game has. A game's `Economy` pays for them, and its `Movement` has the figures."""

from collections.abc import Callable
from typing import Any

from swimtracker.core import queries
from swimtracker.core.dice import passed
from swimtracker.core.handlers.holds import hold, need_free_hands, need_two
from swimtracker.core.handlers.movement import (
    IN_WATER,
    need_freedom,
    need_open_water,
    need_place,
    relocate,
    to_surface,
    toward,
)
from swimtracker.core.model import steps
from swimtracker.core.model.events import RopeTied, ref
from swimtracker.core.model.figures import Part, add_up
from swimtracker.core.model.state import Creature, Hold, Spot
from swimtracker.core.model.water import deck_at, deck_height, slide
from swimtracker.core.play import AnyPlay
from swimtracker.core.queries import REACH_FT
from swimtracker.core.refusal import Refusal

AID_DC = add_up(Part("aiding another", 10, "aid"))
THROW_FT = 50
HAUL_FT = 10
HAUL_DC_CHANGE = -5


def travel(play: AnyPlay, creature: Creature, step: steps.Travel) -> None:
    route = play.rules.movement.route(play, creature, step)
    need_freedom(play, creature)
    with play.rules.economy.pay(play, creature, route.step, step.target) as goes_ahead:
        if goes_ahead:
            relocate(play, creature.id, route.end, step.do, route.rule, route.allowance)


def need_entry(play: AnyPlay, creature: Creature, verb: str) -> None:
    need_place(play.state, creature, ("land",), verb)
    need_open_water(play, creature)
    need_freedom(play, creature)


def enter(play: AnyPlay, creature: Creature, step: steps.Enter) -> None:
    """From a deck, it takes the damage of a fall."""
    need_entry(play, creature, "enter the water")
    with play.rules.economy.pay(play, creature, step):
        to_surface(play, creature, "enter")
        if height := deck_height(play.state.water, creature.x):
            play.rules.health.fall(play, creature.id, height)


def climb_out(play: AnyPlay, creature: Creature, step: steps.ClimbOut) -> None:
    need_place(play.state, creature, IN_WATER, "climb out")
    if queries.place(play.state, creature) == "under":
        play.forbid(
            f"{creature.name} is under water, and must surface before climbing out.",
            "moving",
            code="under-water",
        )
    water, stretch = play.state.water, queries.stretch_of(play.state, creature)
    deck = deck_at(water, creature.x)
    # With no deck anywhere, the GM judges where there is land, except in a room that floods.
    if not deck and (any(each.deck is not None for each in water) or stretch.rises or stretch.ceiling):
        play.forbid(f"There is nothing for {creature.name} to climb onto here.", "deck", code="no-deck")
    need_freedom(play, creature)
    with play.rules.economy.pay(play, creature, step) as goes_ahead:
        if goes_ahead and deck and deck.climb_dc is not None:
            dc = add_up(Part("this climb", deck.climb_dc, "deck"))
            goes_ahead = passed(play.rules.movement.check(play, creature.id, "climb", dc, None))
        if goes_ahead:
            relocate(play, creature.id, creature.spot_at(0, in_water=False), step.do, "moving")


def stand(play: AnyPlay, creature: Creature, step: steps.Stand) -> None:
    need_place(play.state, creature, ("under",), "stand up")
    stretch = queries.stretch_of(play.state, creature)
    if stretch.roof or not play.rules.movement.can_stand(creature, stretch):
        why = "roofed" if stretch.roof else "too deep to stand in"
        raise Refusal(f"The water is {why} where {creature.name} is.", "moving", code="cannot-stand")
    need_freedom(play, creature)
    with play.rules.economy.pay(play, creature, step):
        to_surface(play, creature, "stand")


def act(play: AnyPlay, creature: Creature, step: steps.Act) -> None:
    with play.rules.economy.pay(play, creature, step):
        pass


def prepare(play: AnyPlay, creature: Creature, step: steps.Prepare) -> None:
    """The action is taken with `act_now`, at any time before its next turn."""
    with play.rules.economy.pay(play, creature, step):
        play.update(creature.id, readied=step.text)


def grab(play: AnyPlay, creature: Creature, step: steps.Grab) -> None:
    target = play[step.target]
    need_reach(play, creature, target)
    if target.has("immobile") or (target.hold and not target.is_carried):
        play.forbid(f"{target.name} is held, and can't be towed.", "rescue", code="held")
    need_free_hands(play, creature, target)
    with play.rules.economy.pay(play, creature, step, target.id):
        hold(play, target.id, Hold(creature.id, "tow"))


def aid(play: AnyPlay, creature: Creature, step: steps.Aid) -> None:
    need_reach(play, creature, play[step.target])
    with play.rules.economy.pay(play, creature, step, step.target):
        if passed(play.rules.movement.check(play, creature.id, "aid", AID_DC, play[step.target])):
            play.update(step.target, helpers=play[step.target].helpers + 1)


def need_reach(play: AnyPlay, creature: Creature, target: Creature) -> None:
    need_two(creature, target)
    for each in (creature, target):
        if not each.in_water:
            play.forbid(f"{each.name} is not in the water.", "reach", code="not-in-water")
    if not queries.within_reach(creature, target):
        play.forbid(
            f"{target.name} is more than {REACH_FT} ft from {creature.name}.", "reach", code="too-far"
        )


def release(play: AnyPlay, creature: Creature, step: steps.Release) -> None:
    """It is free. One that is towed may let go too."""
    held = [each for each in play.state.held_by(creature) if step.target in (None, each.id)]
    if step.target is not None and not held:
        raise Refusal(
            f"{creature.name} has no hold on {play[step.target].name}.", "rescue", code="not-carried"
        )
    if not held and creature.hold is None:
        raise Refusal(f"{creature.name} neither holds anyone nor is held.", "rescue", code="not-carried")
    if not held and creature.hold and creature.is_gripped:
        holder = play[creature.hold.holder]
        reason = f"{creature.name} is {play.rules.in_terms('grappled')} by {holder.name}."
        play.forbid(reason, "rescue", code="gripped")
    for each in held or [creature]:
        play.let_go(each.id)


def throw_rope(play: AnyPlay, creature: Creature, step: steps.ThrowRope) -> None:
    state, target = play.state, play[step.target]
    need_two(creature, target)
    need_place(state, creature, ("land", "wading"), "throw a rope")
    feet = queries.distance(state, creature, target)
    if feet > THROW_FT:
        play.forbid(
            f"{target.name} is {feet} ft away, and a rope reaches {THROW_FT}.", "rope", code="too-far"
        )
    can_catch = queries.able(state, target) and queries.place(state, target) in ("surface", "wading")
    if feet > REACH_FT and not can_catch:  # one that is near is tied on
        play.forbid(
            f"To catch a rope, {target.name} must be at the surface or wading, and able to act.",
            "rope",
            code="cannot-catch",
        )
    with play.rules.economy.pay(play, creature, step, target.id):
        play.emit(RopeTied(rule="rope", who=ref(creature), other=ref(target), x=creature.x))
        play.update(target.id, rope=creature.x, rope_downstream=creature.downstream)


def haul(play: AnyPlay, creature: Creature, step: steps.Haul) -> None:
    target = play[step.target]
    need_two(creature, target)
    need_place(play.state, creature, ("land", "wading"), "haul")
    if target.rope is None:
        raise Refusal(f"{target.name} is not on a rope.", "haul", code="no-rope")
    if not target.in_water:
        raise Refusal(f"{target.name} is not in the water.", "haul", code="not-in-water")
    post = Spot(target.rope, 0, downstream=target.rope_downstream)
    if queries.level_gap(creature, post) > REACH_FT:
        play.forbid(
            f"{creature.name} is more than {REACH_FT} ft from where the rope is made fast.",
            "haul",
            code="too-far",
        )
    if target.has("immobile"):
        play.forbid(f"{target.name} is held, and can't be hauled.", "haul", code="held")
    if target.hold:
        play.forbid(f"{play[target.hold.holder].name} has hold of {target.name}.", "haul", code="carried")
    stretch = queries.stretch_of(play.state, target)
    if target.spot == post and not stretch.roof and not creature.in_water:
        end = target.spot_at(0, in_water=False)
    else:
        up = 0 if stretch.roof else min(target.depth, HAUL_FT)
        x = slide(play.state.water, target.x, toward(target.x, target.rope, HAUL_FT - up))
        left = HAUL_FT - up - abs(x - target.x) if x == post.x else 0
        end = Spot(x, target.depth - up, downstream=toward(target.downstream, post.downstream, left))
    play.rules.movement.need_strength(play, creature, target, not end.in_water)
    dc = add_up(play.rules.swim_dc(stretch), Part("hauling", HAUL_DC_CHANGE, "haul"))
    with play.rules.economy.pay(play, creature, step, target.id):
        if passed(play.rules.movement.check(play, creature.id, "haul", dc, target)):
            play.let_go(target.id)  # only a forced haul finds it held
            relocate(play, target.id, end, "hauled", "haul")


PLAIN_ACTIONS: dict[type[steps.Action], Callable[[AnyPlay, Creature, Any], None]] = {
    steps.Enter: enter,
    steps.ClimbOut: climb_out,
    steps.Stand: stand,
    steps.Grab: grab,
    steps.Aid: aid,
    steps.ThrowRope: throw_rope,
    steps.Haul: haul,
    steps.Release: release,
}
