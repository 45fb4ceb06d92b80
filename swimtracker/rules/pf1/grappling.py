"""Pathfinder's grapple checks, and what a holder does with its victim."""

from collections.abc import Callable
from contextlib import ExitStack

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.checks import make_check, roll_amount
from swimtracker.core.dice import passed
from swimtracker.core.fields import normalize, pick
from swimtracker.core.handlers import holds, movement
from swimtracker.core.line.names import names
from swimtracker.core.model.events import Checked
from swimtracker.core.model.figures import Figure, Part, add_up, chain
from swimtracker.core.model.state import Encounter, Spot
from swimtracker.core.queries import from_effects
from swimtracker.core.refusal import Refusal
from swimtracker.d20 import damage, grips
from swimtracker.d20.abilities import effect_named
from swimtracker.d20.model import Escape
from swimtracker.d20.reach import too_far
from swimtracker.d20.rolls import naturals_decide
from swimtracker.rules.pf1 import blows
from swimtracker.rules.pf1.conditions import (
    against_the_off_balance,
    defence_changes,
    helpless,
    immersed,
    prone,
    score_penalty,
    swims_easily,
)
from swimtracker.rules.pf1.economy import ECONOMY, has_failed_its_swim
from swimtracker.rules.pf1.model import Attach, Grapple, Pf1Attack, Pf1Creature, Pf1Play, Swim
from swimtracker.rules.pf1.movement import allowance_of, in_steps_of_five, swim_allowance

MAINTAIN_BONUS = 5


def why_no_grip(state: Encounter, holder: Pf1Creature, target: Pf1Creature) -> Refusal | None:
    if not queries.alive(state, target):
        return Refusal(f"{target.name} is dead.", "grapple", code="dead")
    if bodiless := next((each for each in (holder, target) if each.swarm or each.incorporeal), None):
        reason = f"{bodiless.name} is {'a swarm' if bodiless.swarm else 'incorporeal'}: no grapple."
        return Refusal(reason, "swarm" if bodiless.swarm else "incorporeal", code="bodiless")
    busy = target if queries.has_room(state, holder) else holder
    if busy is holder or target.hold or state.held_by(target):
        why = "is held" if busy.hold else f"has hold of {names(state.held_by(busy)) or 'all that it can'}"
        return Refusal(f"{busy.name} {why} already.", "grapple", code="hands-full")
    return _moves_freely(target)


def try_to_grip(play: Pf1Play, holder: Pf1Creature, target: Pf1Creature, step: Grapple) -> None:
    """A step with no `target` is the grab that follows a hit."""
    by_limb, is_grab = _takes_by_limb(play, holder.id, step.limb), step.target is None
    check = _check(play, holder, target, "grapple", step.modifier, _limb_penalty(holder, by_limb))
    with play.because_of(check):
        if passed(check.outcome) and (
            is_grab or blows.gets_past_concealment(play, holder, target, melee=True)
        ):
            grips.grip(play, holder.id, target.id, by_limb=by_limb, using=step.using if is_grab else "")
            _constrict(play, play[holder.id], target.id, step)


def escape(play: Pf1Play, victim: Pf1Creature, step: Escape) -> None:
    grips.escape(
        play,
        victim,
        step,
        lambda play, victim, holder, step: _check(play, victim, holder, "escape", step.modifier),
    )


def grapple(play: Pf1Play, creature: Pf1Creature, step: Grapple) -> None:
    if ((step.to, step.x, step.depth) != (None, None, None)) != (step.then == "move"):
        raise Refusal(
            'then = "move" goes with "to", or with "x" and "depth".', "grapple", code="no-direction"
        )
    if step.target is None:
        _maintain(play, creature, step)
    elif step.then == "hold":
        _start(play, creature, play[step.target], step)
    else:
        reason = '"then" is for a grapple that it has already, so it takes no "target".'
        raise Refusal(reason, "grapple", code="conflict")


def _start(play: Pf1Play, holder: Pf1Creature, target: Pf1Creature, step: Grapple) -> None:
    holds.need_two(holder, target)
    if refusal := why_no_grip(play.state, holder, target):
        raise refusal
    play.forbid_each(too_far(play.state, holder, target.id, None))
    with ECONOMY.pay(play, holder, step, target.id):
        try_to_grip(play, play[holder.id], play[target.id], step)


def attach(play: Pf1Play, step: Attach) -> None:
    holds.attach(play, step, lambda: _takes_by_limb(play, step.to, step.limb))


def _takes_by_limb(play: Pf1Play, id: int, chosen: bool) -> bool:
    return chosen or play[id].tenacious or bool(play.state.held_by(play[id]))


def _limb_penalty(holder: Pf1Creature, by_limb: bool) -> Part:
    return Part("by a limb", -20 * (by_limb and not holder.tenacious), "limb", tracked=True)


def _moves_freely(target: Pf1Creature) -> Refusal | None:
    if target.has("free_moving"):
        return Refusal(
            f"{target.name} moves freely, and can't be grappled.", "free-moving", code="moves-freely"
        )
    return None


def _maintain(play: Pf1Play, creature: Pf1Creature, step: Grapple) -> None:
    id, victims = creature.id, _victims(play, creature.id)
    if not victims:
        reason = f'{creature.name} is grappling nobody. To start one, name a "target".'
        raise Refusal(reason, "grapple", code="not-gripped")
    for refusal in filter(None, map(_moves_freely, victims)):
        raise refusal
    attacks = {each.id: _damaging_attack(creature, step, each) for each in victims}
    drag = _plan_drag(play, creature, step) if step.then == "move" else None
    with ECONOMY.pay(play, creature, step, victims[0].id), ExitStack() as stack:
        for victim in victims:
            limb = _limb_penalty(creature, bool(victim.hold and victim.hold.by_limb))
            maintaining = Part("maintaining", MAINTAIN_BONUS, "grapple", tracked=True)
            check = _check(play, play[id], play[victim.id], "grapple", step.modifier, maintaining, limb)
            if len(victims) == 1:  # then all that follows is told with its check
                stack.enter_context(play.because_of(check))
            if passed(check.outcome):
                grips.keep_up(play, victim.id)
            else:
                with play.because_of(check):
                    play.let_go(victim.id)
        if drag and _victims(play, id):
            drag()
        for victim in _victims(play, id) if step.then == "pin" else ():
            assert victim.hold
            play.tell(creature, "pin", "grapple", other=victim)
            play.update(victim.id, hold=replace(victim.hold, pinned=True))
        for victim in _victims(play, id):
            if attack := attacks[victim.id]:
                blows.deal(play, play[id], victim.id, attack, step)
            _constrict(play, play[id], victim.id, step)


def _victims(play: Pf1Play, id: int) -> list[Pf1Creature]:
    return [play[each.id] for each in play.state.held_by(play[id]) if each.is_gripped]


def _constrict(play: Pf1Play, holder: Pf1Creature, id: int, step: Grapple) -> None:
    words = frozenset(map(normalize, ("bludgeoning", *step.counts_as)))
    if holder.constrict is not None:
        rolled = roll_amount(play, holder, holder.constrict, "constrict", against=play[id])
        weakness = score_penalty(holder, "str")
        part = damage.part_of(rolled, "constrict", "constrict", dealer=holder)
        part = part.changed(weakness.label, max(0, rolled.amount + weakness.value), weakness.rule)
        damage.deal(play, id, replace(part, kind="bludgeoning", words=words, bypass=step.bypass))
    if holder.constrict_extra is not None:
        rolled = roll_amount(play, holder, holder.constrict_extra, "constrict", against=play[id])
        part = damage.part_of(rolled, "extra", "constrict", holder.constrict_extra_type, dealer=holder)
        damage.deal(play, id, replace(part, words=words, bypass=step.bypass))


def _damaging_attack(creature: Pf1Creature, step: Grapple, victim: Pf1Creature) -> Pf1Attack | None:
    """The attack whose damage a maintained grip deals, if it deals any."""
    grabbing = [each for each in creature.attacks if each.grab]
    if not (grabbing or step.then == "damage"):
        return None
    if step.using:
        name = pick(step.using, [each.name for each in creature.attacks], "attack")
        return next(each for each in creature.attacks if each.name == name)
    began = [each for each in grabbing if victim.hold and each.name == victim.hold.using]
    if melee := began or grabbing or [each for each in creature.attacks if each.melee]:
        return melee[0]
    raise Refusal(f"{creature.name} has no listed attack to deal damage with.", "grapple", code="no-attack")


def _last_chance(play: Pf1Play, id: int, step: Grapple, end: Spot) -> None:
    """Each victim that would be dragged into danger gets a free try to escape."""
    for victim in _victims(play, id):
        there = replace(victim, x=end.x, depth=end.depth, in_water=end.in_water)
        loses_air = queries.can_breathe(play.state, victim) and not queries.can_breathe(play.state, there)
        if queries.able(play.state, victim) and (loses_air if step.hazardous is None else step.hazardous):
            check = _check(
                play, victim, play[id], "escape", 0, Part("dragged into danger", 4, "hazardous", tracked=True)
            )
            if passed(check.outcome):
                with play.because_of(check):
                    play.let_go(victim.id)


def _plan_drag(play: Pf1Play, creature: Pf1Creature, step: Grapple) -> Callable[[], None]:
    """Refuses a move that it can't make. The result makes it, from where the Swim check has left it."""
    if creature.has("immobile"):
        play.forbid(f"{creature.name} is held, and can't move.", "effect", code="held")
    if not creature.in_water and step.to == "down":
        movement.need_open_water(play, creature)

        def drag_in() -> None:
            _last_chance(play, creature.id, step, creature.spot_at(0))
            movement.relocate(play, creature.id, creature.spot_at(0), "enter", "grapple")

        return drag_in
    allowance, how = _drag_allowance(creature), "swim" if creature.in_water else "move"

    def end() -> Spot:
        way = Swim(to=step.to, x=step.x, depth=step.depth)
        return movement.destination(
            play.state, play[creature.id], way, allowance.total, level=not creature.in_water
        )

    def drag() -> None:
        if not (creature.in_water and has_failed_its_swim(play.so_far, creature)):
            _last_chance(play, creature.id, step, end())
            movement.relocate(play, creature.id, end(), how, "grapple", allowance)

    end()  # refuses a direction that it can't take
    return drag


def _drag_allowance(creature: Pf1Creature) -> Figure:
    whole = (
        swim_allowance(creature, "move")
        if creature.in_water
        else allowance_of(creature, "speed", creature.speed)
    )
    if creature.in_water and not swims_easily(creature):
        return whole
    half = whole.total // 2
    return chain(*whole.parts, Part("half of it, dragging", half, "grapple"), in_steps_of_five(half))


def _check(
    play: Pf1Play,
    creature: Pf1Creature,
    other: Pf1Creature,
    kind: str,
    modifier: int,
    *more: Part,
) -> Checked:
    state = play.state
    own = creature.escape if kind == "escape" else creature.grapple
    bonus = creature.cmb if own is None else own
    is_stunned = kind == "grapple" and effect_named(other, "stunned") is not None
    floundering = immersed(state, creature) and not swims_easily(creature)
    roll = add_up(
        Part(f"{kind} bonus", bonus or 0, "sheet"),
        Part("your modifier", modifier, "gm", tracked=True),
        *from_effects(creature, "attack"),
        Part("in water", -2 * floundering, "grapple-in-water", tracked=True),
        against_the_off_balance(state, other),
        score_penalty(creature, "str"),
        Part("prone", -4 * prone(state, creature), "prone", tracked=True),
        Part("target stunned", 4 * is_stunned, "grapple", tracked=True),
        *more,
    )
    cmd = add_up(
        Part("CMD", other.cmd, "sheet"),
        *defence_changes(state, other),
        score_penalty(other, "str"),
        Part("prone", -4 * prone(state, other), "prone", tracked=True),
    )
    play.relies_on(other, "cmd")
    certain = creature.has("free_moving") if kind == "escape" else helpless(state, other)
    return make_check(
        play, creature, kind, cmd, roll, kind, grade=naturals_decide, shortcut="certain" if certain else None,
        target=other, modifier_unknown=bonus is None,
    )  # fmt: skip
