"""NewEra's checks."""

from swimtracker.core import queries
from swimtracker.core.checks import Shortcut, make_check
from swimtracker.core.dice import Outcome
from swimtracker.core.handlers.turns import use_up_aid
from swimtracker.core.model.figures import Figure, Part, add_up
from swimtracker.core.model.state import Encounter
from swimtracker.rules.newera.model import NewEraCreature, NewEraPlay


def _grade(margin: int, die: int | None) -> Outcome:
    if die == 20:
        return "critical success"
    if die == 1:
        return "critical failure"
    return "success" if margin >= 0 else "failure"


def check(
    play: NewEraPlay,
    id: int,
    kind: str,
    dc: Figure,
    modifier: Figure,
    rule: str,
    target: NewEraCreature | None = None,
    *,
    hopeless: bool = False,
) -> Outcome:
    shortcut: Shortcut | None = "hopeless" if hopeless else "certain" if modifier.total > dc.total else None
    return make_check(
        play, play[id], kind, dc, modifier, rule, grade=_grade, shortcut=shortcut, target=target
    ).outcome


def swim_modifier(state: Encounter, creature: NewEraCreature) -> Figure:
    return add_up(
        Part("Athletics", creature.athletics, "swim-check"),
        Part("Swimming", creature.swimming, "swim-check"),
        *queries.swim_adjustments(state, creature),
    )


def swim_check(
    play: NewEraPlay, id: int, kind: str, dc: Figure, rule: str, target: NewEraCreature | None = None
) -> Outcome:
    outcome = check(play, id, kind, dc, swim_modifier(play.state, play[id]), rule, target)
    use_up_aid(play, id)
    return outcome


def other_check(
    play: NewEraPlay, id: int, kind: str, dc: Figure, *parts: Part, hopeless: bool = False
) -> Outcome:
    """One to which its Swimming specialty adds while it swims. Its rule has the name of its kind."""
    specialty = Part("Swimming", play[id].swimming * queries.swimming(play.state, play[id]), "task")
    return check(play, id, kind, dc, add_up(*parts, specialty), kind, hopeless=hopeless)
