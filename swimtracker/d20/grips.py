"""Starting, losing and escaping a grip."""

from typing import Any

from swimtracker.core import queries
from swimtracker.core.dice import passed
from swimtracker.core.handlers.holds import hold, need_two
from swimtracker.core.line.names import names
from swimtracker.core.model.state import Encounter, Hold
from swimtracker.core.refusal import Refusal
from swimtracker.d20.attacks import too_far
from swimtracker.d20.model import SIZES, D20Creature, D20Play, Escape, Grapple, Size
from swimtracker.d20.ruleset import rules_of


def why_no_grip(state: Encounter, holder: D20Creature, target: D20Creature) -> Refusal | None:
    if not queries.alive(state, target):
        return Refusal(f"{target.name} is dead.", "grapple", code="dead")
    return rules_of(state).grips.objection(state, holder, target)


def hands_full(state: Encounter, holder: D20Creature, target: D20Creature) -> Refusal | None:
    """The usual objection: the holder has no room, or the target holds or is held already."""
    for each, is_free in (
        (holder, queries.has_room(state, holder)),
        (target, target.hold is None and not state.held_by(target)),
    ):
        if not is_free:
            why = "is held" if each.hold else f"has hold of {names(state.held_by(each)) or 'all that it can'}"
            return Refusal(f"{each.name} {why} already.", "grapple", code="hands-full")
    return None


def is_larger(creature: D20Creature, size: Size, by: int = 0) -> bool:
    """Whether it is more than so many sizes above that one."""
    return SIZES.index(creature.size) > SIZES.index(size) + by


def grapple(play: D20Play, holder: D20Creature, step: Grapple) -> None:
    if step.target is None:
        raise Refusal('"target" is missing', code="missing")
    target = play[step.target]
    need_two(holder, target)
    if refusal := why_no_grip(play.state, holder, target):
        raise refusal
    play.forbid_each(too_far(play.state, holder, target.id, None))
    with play.rules.economy.pay(play, holder, step, target.id):
        rules_of(play.state).grips.try_to_grip(play, play[holder.id], play[target.id], step)


def grip(play: D20Play, holder_id: int, victim_id: int, **how: Any) -> None:
    """Takes a grip that was won in the fight. `how` has more fields of the `Hold`."""
    hold(play, victim_id, Hold(holder_id, "grip", won=True, **how))
    if play.state.turn == holder_id:
        keep_up(play, victim_id)


def keep_up(play: D20Play, victim_id: int) -> None:
    play.mark(kept_grips=(*play.so_far.kept_grips, victim_id))


def end_neglected_grips(play: D20Play, id: int) -> None:
    """A phase, for a game in which a grip must be won anew in each turn."""
    for victim in play.state.held_by(play[id]):
        if victim.hold and victim.hold.won and victim.id not in play.so_far.kept_grips:
            play.let_go(victim.id)


def escape(play: D20Play, victim: D20Creature, step: Escape) -> None:
    if victim.hold is None or not victim.is_gripped:
        raise Refusal(
            f"{victim.name} isn't {play.rules.in_terms('grappled')}.", "grapple", code="not-gripped"
        )
    with play.rules.economy.pay(play, victim, step, victim.hold.holder):
        check = rules_of(play.state).grips.try_to_escape(play, victim, play[victim.hold.holder], step)
        if check is None:
            play.let_go(victim.id)
        elif passed(check.outcome):
            with play.because_of(check):
                play.let_go(victim.id)
