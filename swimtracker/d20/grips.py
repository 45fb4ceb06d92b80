"""Starting, losing and escaping a grip."""

from collections.abc import Callable
from typing import Any

from swimtracker.core.dice import passed
from swimtracker.core.handlers.holds import hold
from swimtracker.core.model.events import Checked
from swimtracker.core.model.state import Hold
from swimtracker.core.refusal import Refusal
from swimtracker.d20.model import SIZES, D20Creature, D20Play, Escape, Size


def is_larger(creature: D20Creature, size: Size, by: int = 0) -> bool:
    """Whether it is more than so many sizes above that one."""
    return SIZES.index(creature.size) > SIZES.index(size) + by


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


def escape(
    play: D20Play, victim: D20Creature, step: Escape, make_check: Callable[..., Checked | None]
) -> None:
    """`make_check` takes the play, the victim, its holder and the step. None frees it with no check."""
    if victim.hold is None or not victim.is_gripped:
        raise Refusal(
            f"{victim.name} isn't {play.rules.in_terms('grappled')}.", "grapple", code="not-gripped"
        )
    with play.rules.economy.pay(play, victim, step, victim.hold.holder):
        check = make_check(play, victim, play[victim.hold.holder], step)
        if check is None:
            play.let_go(victim.id)
        elif passed(check.outcome):
            with play.because_of(check):
                play.let_go(victim.id)
