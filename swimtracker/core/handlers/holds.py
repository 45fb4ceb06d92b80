"""One creature's hold on another: a rescuer's tow, or a monster's grip. And the GM's steps on ropes."""

from collections.abc import Callable

from swimtracker.core import queries
from swimtracker.core.handlers.movement import relocate
from swimtracker.core.model.events import HoldBegan, RopeRemoved, ref
from swimtracker.core.model.state import Creature, Hold
from swimtracker.core.model.steps import Attach, Detach, Unrope
from swimtracker.core.play import AnyPlay
from swimtracker.core.refusal import Refusal


def hold(play: AnyPlay, id: int, how: Hold) -> None:
    """One that comes to be carried loses any other hold on it, and its own."""
    holder = play[how.holder]
    for each in (play[id], *play.state.held_by(play[id])) if how.carries else ():
        play.let_go(each.id)
    began = HoldBegan(rule="rescue", who=ref(holder), other=ref(play[id]), grip=how.kind == "grip")
    with play.because_of(play.emit(began)):
        play.update(id, hold=how)
        if how.carries:
            relocate(play, id, holder.spot, "carried", "rescue")


def attach(play: AnyPlay, step: Attach, by_limb: Callable[[], bool] = bool) -> None:
    """`by_limb` is asked once the holder has let go of whatever it must."""
    holder, victim = play[step.to], play[step.who]
    need_two(holder, victim)
    if not queries.able(play.state, holder):
        play.forbid(f"{holder.name} is unable to act, and can't grapple anyone.", "rescue", code="unable")
    need_free_hands(play, holder, victim, has_room=queries.has_room(play.state, holder))
    hold(play, victim.id, Hold(holder.id, "grip", by_limb=by_limb()))


def detach(play: AnyPlay, step: Detach) -> None:
    if play[step.who].hold is None:
        raise Refusal(f"Nobody grapples or tows {play[step.who].name}.", "rescue", code="not-carried")
    play.let_go(step.who)


def unrope(play: AnyPlay, step: Unrope) -> None:
    creature = play[step.who]
    if creature.rope is None:
        raise Refusal(f"{creature.name} is not on a rope.", "rope", code="no-rope")
    play.emit(RopeRemoved(rule="gm", who=ref(creature)))
    play.update(creature.id, rope=None, rope_downstream=0)


def need_two(creature: Creature, target: Creature) -> None:
    if creature.id == target.id:
        raise Refusal(f"{creature.name} can't be its own target.", code="own-target")


def need_free_hands(play: AnyPlay, holder: Creature, other: Creature, *, has_room: bool = False) -> None:
    """Refuses if either carries or is carried already. If the GM forces it, that hold ends."""
    for id in (other.id,) if has_room else (holder.id, other.id):
        creature = play[id]
        for each in (each for each in play.state.held_by(creature) if each.is_carried):
            play.forbid(f"{creature.name} already has hold of {each.name}.", "rescue", code="hands-full")
            play.let_go(each.id)
        if creature.hold and creature.is_carried:
            reason = f"{creature.name} is already held by {play[creature.hold.holder].name}."
            play.forbid(reason, "rescue", code="hands-full")
            play.let_go(id)
