"""The kinds of d20 roll that the games have in common."""

from typing import Any

from swimtracker.core.checks import Shortcut, make_check, pass_or_fail
from swimtracker.core.dice import Outcome
from swimtracker.core.model.events import Checked
from swimtracker.core.model.figures import Figure
from swimtracker.d20.model import D20Creature, D20Play


def may_fail_badly(margin: int, die: int | None) -> Outcome:
    return "bad failure" if margin <= -5 else pass_or_fail(margin, die)


def twenty_succeeds(margin: int, die: int | None) -> Outcome:
    return "success" if die == 20 else pass_or_fail(margin, die)


def naturals_decide(margin: int, die: int | None) -> Outcome:
    return "failure" if die == 1 else twenty_succeeds(margin, die)


def if_certain(dc: Figure, modifier: Figure) -> Shortcut | None:
    return "certain" if 1 + modifier.total >= dc.total else None


def ordinary_check(
    play: D20Play, creature: D20Creature, kind: str, dc: Figure, modifier: Figure, rule: str, **more: Any
) -> Checked:
    """One that needs no die if a 1 would pass. `more` goes to `make_check`."""
    return make_check(play, creature, kind, dc, modifier, rule, shortcut=if_certain(dc, modifier), **more)
