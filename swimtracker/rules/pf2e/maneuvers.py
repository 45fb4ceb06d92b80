"""Grapple, Trip, Reposition and Escape."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import asdict, replace

from swimtracker.core import queries
from swimtracker.core.checks import roll_amount
from swimtracker.core.dice import Outcome, passed
from swimtracker.core.handlers import holds as shared_holds
from swimtracker.core.handlers import movement
from swimtracker.core.model.events import Checked
from swimtracker.core.model.figures import Part
from swimtracker.core.model.state import Encounter, Spot
from swimtracker.core.refusal import Refusal
from swimtracker.d20 import damage, grips
from swimtracker.d20.reach import need_target
from swimtracker.rules.pf2e import checks, conditions
from swimtracker.rules.pf2e.economy import ECONOMY, attack_penalty
from swimtracker.rules.pf2e.health import knock_prone
from swimtracker.rules.pf2e.model import Pf2Attack, Pf2Creature, Pf2Play, creature_in, turn_of
from swimtracker.rules.pf2e.steps import Attach, Escape, Grapple, Maneuver, Reposition, Swim, Trip
from swimtracker.rules.pf2e.strikes import restrained


def holds(holder: Pf2Creature, victim: Pf2Creature) -> bool:
    """By a grip, and not by carrying it."""
    return victim.holder == holder.id and not victim.is_carried


def only_renews(holder: Pf2Creature, victim: Pf2Creature) -> bool:
    """Whether a Grapple of it needs no die."""
    return holds(holder, victim) and any(each.grabs for each in holder.attacks)


def earned_by(state: Encounter, step: Maneuver) -> Pf2Attack | None:
    """The Strike whose Grab or Knockdown the maneuver is, if it is one."""
    whom, attack = turn_of(state).just_hit or (None, None)
    if attack is None or whom != step.target:
        return None
    fits = attack.grabs if isinstance(step, Grapple) else isinstance(step, Trip) and attack.knocks_down
    return attack if fits else None


def _objections(
    state: Encounter, actor: Pf2Creature, target: Pf2Creature, step: Maneuver
) -> Iterator[Refusal]:
    yield from restrained(actor)
    if (feet := queries.distance(state, actor, target)) > actor.maneuver_reach:
        reason = f"{target.name} is {feet} ft away, and {actor.name} reaches {actor.maneuver_reach}."
        yield Refusal(reason, "maneuver", code="too-far")
    if grips.is_larger(target, actor.size, by=1):
        yield Refusal(
            f"{target.name} is over one size larger than {actor.name}.", "maneuver", code="too-large"
        )
    if isinstance(step, Trip) and queries.swimming(state, target):
        yield Refusal(f"{target.name} is swimming, and can't be tripped.", "trip", code="swimming")
    if isinstance(step, Grapple) and not holds(actor, target):
        if target.hold:
            yield Refusal(
                f"{state.creature(target.hold.holder).name} holds {target.name}.", "grapple", code="held"
            )
        if sum(not each.is_carried for each in state.held_by(actor)) >= actor.most_grips:
            yield Refusal(f"{actor.name} can hold no more.", "grapple", code="hands-full")


def _need_possible(play: Pf2Play, actor: Pf2Creature, step: Maneuver) -> None:
    target = play[step.target]
    need_target(play.state, actor, target)
    if carried := next((each for each in (actor, target) if each.is_carried), None):
        raise Refusal(f"{carried.name} is being carried.", "maneuver", code="carried")
    play.forbid_each(_objections(play.state, actor, target, step))


@contextmanager
def _attempt(play: Pf2Play, actor: Pf2Creature, step: Maneuver, against: str) -> Iterator[Outcome | None]:
    """What happens within follows from its check. None if it can't find its target."""
    target, attack = play[step.target], earned_by(play.state, step)
    is_free = attack and (attack.improved_grab if isinstance(step, Grapple) else attack.improved_knockdown)
    penalty = attack_penalty(play.state, actor, replace(step, map=step.map or 0) if attack else step)
    with ECONOMY.pay(play, actor, step, target.id, cost="free" if is_free else None, counts=attack is None):
        if (flat := checks.concealment_check(play, actor, target)) and not passed(flat.outcome):
            yield None
            return
        dc = checks.as_dc(checks.save_modifier(play.state, target, against))
        modifier = checks.athletics(actor, penalty, checks.said_by_gm(step.modifier))
        play.relies_on(target, against)
        check = checks.check(play, actor, step.do, dc, modifier, step.do, target=target)
        with play.because_of(check):
            yield check.outcome


def grapple(play: Pf2Play, holder: Pf2Creature, step: Grapple) -> None:
    _need_possible(play, holder, step)
    id = step.target
    if only_renews(holder, play[id]):
        with ECONOMY.pay(play, holder, step, id, counts=False):
            play.tell(holder, "renews", "grab", other=play[id])
            grips.keep_up(play, id)
        return
    with _attempt(play, holder, step, "fort") as outcome:
        if passed(outcome):
            is_critical = outcome == "critical success"
            if not holds(holder, play[id]):
                play.let_go(id)  # only a forced one finds it held
            grips.grip(play, holder.id, id, carries=False, pinned=is_critical)
            if is_critical:
                play.tell(play[id], "restrained", "restrained")
        elif outcome and holds(holder, play[id]):
            play.let_go(id)


def attach(play: Pf2Play, step: Attach) -> None:
    """The GM's word."""
    if step.carries:
        shared_holds.need_free_hands(play, play[step.to], play[step.who])  # it carries only one
        shared_holds.attach(play, step)
        return
    _need_possible(play, play[step.to], Grapple(target=step.who))
    play.let_go(step.who)
    grips.grip(play, step.to, step.who, carries=False)


def trip(play: Pf2Play, actor: Pf2Creature, step: Trip) -> None:
    _need_possible(play, actor, step)
    with _attempt(play, actor, step, "ref") as outcome:
        if passed(outcome):
            knock_prone(play, step.target, "trip")
        if outcome == "critical success":
            rolled = roll_amount(play, actor, "1d6", "trip", against=play[step.target])
            part = damage.part_of(rolled, "extra", "trip", "bludgeoning", dealer=actor)
            damage.deal(play, step.target, part)
        elif outcome == "critical failure":
            knock_prone(play, actor.id, "trip")


def reposition(play: Pf2Play, actor: Pf2Creature, step: Reposition) -> None:
    _need_possible(play, actor, step)
    with _attempt(play, actor, step, "fort") as outcome:
        for feet in (10, 5)[outcome != "critical success" :] if passed(outcome) else ():
            target = play[step.target]
            spot = _pushed(play.state, target, step, feet)
            if queries.distance(play.state, actor, replace(target, **asdict(spot))) <= actor.maneuver_reach:
                movement.relocate(play, target.id, spot, "dragged", "reposition")
                break


def _pushed(state: Encounter, target: Pf2Creature, step: Reposition, feet: int) -> Spot:
    if target.in_water or step.to not in ("up", "down"):
        return movement.destination(state, target, Swim(to=step.to), feet)
    falls_in = step.to == "down" and not queries.stretch_of(state, target).roof
    return replace(target.spot, in_water=falls_in)


def escape(play: Pf2Play, victim: Pf2Creature, step: Escape) -> None:
    if play.so_far.stuck:
        play.forbid(f"{victim.name} critically failed to Escape in this turn.", "escape", code="no-action")
    grips.escape(play, victim, step, _escape_check)


def _escape_check(play: Pf2Play, victim: Pf2Creature, holder: Pf2Creature, step: Escape) -> Checked:
    is_nimble = victim.escape_total > victim.athletics
    modifier = checks.summed(
        Part("Escape", victim.escape_total, "sheet"),
        attack_penalty(play.state, victim, step),
        *conditions.penalty(victim, "clumsy" if is_nimble else "enfeebled"),
        checks.said_by_gm(step.modifier),
    )
    dc = checks.as_dc(checks.athletics(holder))
    shortcut = "certain" if victim.has("free_moving") else None
    check = checks.check(play, victim, "escape", dc, modifier, "escape", target=holder, shortcut=shortcut)
    play.mark(stuck=check.outcome == "critical failure")
    return check


def end_lost_grips(play: Pf2Play) -> None:
    """Those on the dead, and those that are out of reach."""
    for victim in play.state.creatures:
        if victim.hold and not victim.is_carried:
            holder = creature_in(play.state, victim.hold.holder)
            if play[victim.id].dead or queries.distance(play.state, holder, victim) > holder.maneuver_reach:
                play.let_go(victim.id)
