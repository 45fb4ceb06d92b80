"""Turn order, and where it stands.

The order is the creatures sorted by `rank`. The next turn goes to the first living one that hasn't had
its turn in this round, so no edit of the order can give anyone two, or none.
"""

from typing import Any

from msgspec.structs import replace

from swimtracker.core.dice import Total, kept_die, total_of
from swimtracker.core.model.effects import Effect, Rank
from swimtracker.core.model.events import InitiativeRolled, Reordered, ref
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.steps import Reorder
from swimtracker.core.play import AnyPlay
from swimtracker.core.refusal import Refusal

_UNROLLED = 1_000_000  # sorts after any initiative
_LONGEST_RANK = 500


def rank_of(creature: Creature) -> Rank:
    if creature.initiative is None:
        return (_UNROLLED, 0, creature.id)
    return (-creature.initiative, -creature.tie_break, creature.id)


def now(state: Encounter) -> tuple[int, Rank]:
    """The round, and the point that the order has reached. Before the start, the top of round 1."""
    current = state.current
    return max(state.round, 1), (current.rank if current else ())


def rounds_left(state: Encounter, effect: Effect[Any]) -> int | None:
    """The rounds until the effect ends, rounded up. None if it has no end."""
    if effect.ends is None:
        return None
    round, point = now(state)
    # Moving the current creature up the order doesn't take the round back.
    return max(1, effect.ends[0] - round + (effect.ends[1] > (state.reached or point)))


def whose_turn(state: Encounter) -> Creature:
    if not state.started:
        raise Refusal("The fight hasn't started yet.", "order", code="not-started")
    current = state.current
    if current is None:
        raise Refusal("Nobody is left alive to have a turn.", "order", code="nobody-alive")
    return current


def sort(play: AnyPlay) -> None:
    play.change(creatures=tuple(sorted(play.state.creatures, key=lambda creature: creature.rank)))


def take_rank(play: AnyPlay, id: int) -> None:
    """Gives it its place by initiative, which is rolled if the fight is on and it has none."""
    creature = play[id]
    if creature.initiative is None and play.state.started:
        modifier, keep, reasons = play.rules.sheet.initiative(creature)
        answer = play.roll(
            creature, "initiative", "initiative", modifier=modifier, keep=keep, reasons=reasons
        )
        die = None if isinstance(answer, Total) else kept_die(answer, keep)
        total = total_of(answer, modifier, keep)
        play.emit(
            InitiativeRolled(rule="initiative", who=ref(creature), die=die, modifier=modifier, total=total)
        )
        creature = replace(creature, initiative=total)
    play.put(replace(creature, rank=rank_of(creature)))
    sort(play)


def reorder(play: AnyPlay, step: Reorder) -> None:
    if step.after == step.who:
        raise Refusal(f"{play[step.who].name} can't come after itself.", "order", code="own-target")
    move_after(play, play[step.who], None if step.after is None else play[step.after], delayed=False)


def move_after(play: AnyPlay, creature: Creature, after: Creature | None, *, delayed: bool) -> None:
    play.emit(
        Reordered(rule="delay" if delayed else "gm", who=ref(creature), other=ref(after), delayed=delayed)
    )
    place_after(play, creature.id, after)


def place_before(play: AnyPlay, id: int, before: Creature) -> None:
    """Moves it directly in front of that one, and so past any effect that runs out earlier."""
    play.change(serial=play.state.serial + 1)
    rank = (*before.rank[:-1], before.rank[-1] - 1, play.state.serial)
    play.update(id, rank=rank, initiative=before.initiative)
    sort(play)


def place_after(play: AnyPlay, id: int, after: Creature | None) -> None:
    """Moves it directly behind `after` in the order or, with None, to the top."""
    play.change(serial=play.state.serial + 1)
    neighbour = after or play.state.creatures[0]
    # A longer rank sorts directly after the one that it extends, and a newer serial before an older one.
    rank = (*(after.rank if after else neighbour.rank[:2]), -play.state.serial)
    if len(rank) > _LONGEST_RANK:
        raise Refusal(
            f"Too many delays after {neighbour.name}. Set a new initiative.", "order", code="too-many"
        )
    play.update(id, rank=rank, initiative=neighbour.initiative)
    sort(play)
