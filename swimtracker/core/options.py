"""What a creature can do now, found by trying each action with the best of luck."""

from msgspec import Struct

from swimtracker.core import facts
from swimtracker.core.dice import Answers, Total
from swimtracker.core.engine import apply
from swimtracker.core.events import Acted, Checked, Moved
from swimtracker.core.refusal import Refusal
from swimtracker.core.state import Encounter
from swimtracker.core.steps import Action


class Option(Struct, frozen=True):
    step: Action
    refusal: Refusal | None = None
    cost: str = ""
    move: Moved | None = None  # if its checks succeed
    checks: tuple[Checked, ...] = ()
    air: int = 0  # what the turn will cost in air, if nothing else follows


def preview(state: Encounter, step: Action) -> Option:
    # A called-out total beats any DC, so that even a hopeless swim shows how far it would go.
    lucky = Answers(otherwise=lambda request: Total(999) if request.dc else request.count)
    try:
        after, events = apply(state, step, lucky)
    except Refusal as refusal:
        return Option(step, refusal)
    id = state.turn if step.who is None else step.who
    own = [event for event in events if event.who and event.who.id == id]
    actor = next(creature for creature in after.creatures if creature.id == id)
    return Option(
        step,
        cost=next((event.cost for event in own if isinstance(event, Acted)), ""),
        move=next((event for event in own if isinstance(event, Moved)), None),
        checks=tuple(event for event in own if isinstance(event, Checked)),
        air=0 if facts.can_breathe(after, actor) else state.rules.air_cost(actor),
    )


def options(state: Encounter) -> list[Option]:
    """For the current creature. Moves that lead nowhere, and actions that make no sense, are left out."""
    creature = state.current
    if creature is None or not facts.able(state, creature):
        return []
    tried = [preview(state, step) for step in state.rules.candidates(state, creature)]
    return [
        option
        for option in tried
        if (option.refusal is None or option.refusal.forceable)
        and not (option.move and option.move.start == option.move.end)
    ]
