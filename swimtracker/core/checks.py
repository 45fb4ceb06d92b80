"""Making a d20 check. A ruleset says what each result means, and when no die is needed."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Literal

from swimtracker.core.dice import Outcome, Total, passed, total_of
from swimtracker.core.model.events import Checked, Cover, ref
from swimtracker.core.model.figures import Figure
from swimtracker.core.model.state import Creature
from swimtracker.core.play import AnyPlay

Grade = Callable[[int, int | None], Outcome]  # from the margin over the DC, and the die if it is known
Shortcut = Literal["certain", "take 10", "hopeless"]


@lru_cache(maxsize=1024)
def _outcomes(grade: Grade, edge: int) -> tuple[Outcome, ...]:
    return tuple(grade(face + edge, face) for face in range(1, 21))


def make_check(
    play: AnyPlay,
    creature: Creature,
    kind: str,
    *,
    dc: Figure,
    modifier: Figure,
    grade: Grade,
    rule: str,
    shortcut: Shortcut | None = None,
    target: Creature | None = None,
    covers: Mapping[Outcome, Cover] | None = None,
    means: str = "",
    modifier_unknown: bool = False,
) -> Outcome:
    die = called = total = None
    outcome: Outcome
    way: Shortcut | Literal["rolled", "called"]
    if shortcut:
        way = shortcut
        outcome = "failure" if shortcut == "hopeless" else "success"
        chance = float(passed(outcome))
        if shortcut == "take 10":
            die, total = 10, 10 + modifier.total
    else:
        outcomes = _outcomes(grade, modifier.total - dc.total)
        chance = sum(map(passed, outcomes)) / len(outcomes)
        answer = play.roll(
            creature,
            kind,
            rule,
            dc=dc,
            modifier=modifier,
            outcomes=outcomes,
            modifier_unknown=modifier_unknown,
            against=target.id if target else None,
            means=means,
        )
        if isinstance(answer, Total):
            way, called = "called", answer.total
        else:
            way, die = "rolled", answer
        total = total_of(answer, modifier)
        outcome = grade(total - dc.total, die)
    play.emit(
        Checked(
            rule=rule,
            who=ref(creature),
            other=ref(target),
            check=kind,
            dc=dc,
            modifier=modifier,
            way=way,
            die=die,
            called=called,
            total=total,
            outcome=outcome,
            chance=chance,
            means=means,
            cover=covers[outcome] if covers else None,
        )
    )
    return outcome
