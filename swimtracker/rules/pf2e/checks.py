"""Four degrees of success, and the figures that checks are made with and against."""

from collections.abc import Iterable
from typing import Any

from swimtracker.core import queries
from swimtracker.core.checks import flat_check, make_check
from swimtracker.core.dice import Outcome
from swimtracker.core.model.events import Checked
from swimtracker.core.model.figures import Figure, Part, add_up, stacked
from swimtracker.core.model.state import Encounter
from swimtracker.rules.pf2e.conditions import HIDDEN_PERCENT, miss_chance, penalty, why_off_guard
from swimtracker.rules.pf2e.model import SAVE_NAMES, Pf2Creature, Pf2Play

DEGREES: tuple[Outcome, ...] = ("critical failure", "failure", "success", "critical success")
WORSENS_BY = dict(zip(DEGREES, (2, 1, -1, -2), strict=True))  # dying, and a poison's stage
_UNCONSCIOUS = Part("unconscious", -4, "condition", True, "status")
_SAVE_CONDITIONS = {"fort": "drained", "ref": "clumsy", "will": "stupefied"}


def _shifted(outcome: Outcome, by: int) -> Outcome:
    return DEGREES[max(0, min(DEGREES.index(outcome) + by, len(DEGREES) - 1))]


def degree(margin: int, die: int | None) -> Outcome:
    return _shifted(DEGREES[(margin > -10) + (margin >= 0) + (margin >= 10)], (die == 20) - (die == 1))


def one_better(margin: int, die: int | None) -> Outcome:
    return _shifted(degree(margin, die), 1)


def one_worse(margin: int, die: int | None) -> Outcome:
    return _shifted(degree(margin, die), -1)


def summed(first: Part, *more: Part) -> Figure:
    return add_up(first, *stacked([each for each in more if each.value]))


def from_effects(creature: Pf2Creature, trait: str) -> list[Part]:
    return queries.from_effects(creature, trait, stacks=True)


def said_by_gm(modifier: int) -> Part:
    return Part("the GM's modifier", modifier, "gm", tracked=True)


def check(
    play: Pf2Play, creature: Pf2Creature, kind: str, dc: Figure, modifier: Figure, rule: str, **more: Any
) -> Checked:
    """`more` goes to `make_check`."""
    return make_check(play, creature, kind, dc, modifier, rule, grade=more.pop("grade", degree), **more)


def flat(
    play: Pf2Play, creature: Pf2Creature, kind: str, dc: Figure, rule: str, target: Pf2Creature | None = None
) -> Checked:
    return flat_check(play, creature, kind, dc, rule, 20, target, grade=degree)


def concealment_check(play: Pf2Play, creature: Pf2Creature, target: Pf2Creature) -> Checked | None:
    """None where it has no miss chance."""
    if not (chance := miss_chance(play.state, creature, target)):
        return None
    dc = Part("hidden" if chance >= HIDDEN_PERCENT else "concealed", 1 + chance // 5, "concealment")
    return flat(play, creature, "concealment", add_up(dc), "concealment", target)


def athletics(creature: Pf2Creature, *more: Part, total: int | None = None) -> Figure:
    own = Part("Athletics", creature.athletics if total is None else total, "sheet")
    return summed(own, *penalty(creature, "enfeebled"), *more)


def save_modifier(state: Encounter, creature: Pf2Creature, kind: str, more: Iterable[Part] = ()) -> Figure:
    parts = [*penalty(creature, _SAVE_CONDITIONS[kind]), *from_effects(creature, "saves"), *more]
    if kind == "ref":
        parts += [
            *from_effects(creature, "reflex"),
            *[_UNCONSCIOUS] * (not queries.conscious(state, creature)),
        ]
    return summed(Part(SAVE_NAMES[kind], getattr(creature, kind), "sheet"), *parts)


def save(
    play: Pf2Play,
    id: int,
    kind: str,
    dc: Figure,
    rule: str,
    more: Iterable[Part] = (),
    *,
    name: str = "",
    **keys: Any,
) -> Outcome:
    """`name` is that of the check, where it isn't the save's own."""
    creature = play[id]
    play.life_depends_on(creature, kind)
    modifier = save_modifier(play.state, creature, kind, more)
    return check(play, creature, name or kind, dc, modifier, rule, **keys).outcome


def as_dc(modifier: Figure) -> Figure:
    """As in a Fortitude DC."""
    own, *more = modifier.parts
    return add_up(Part(f"{own.label} DC", 10 + own.value, own.rule), *more)


def armor_class(
    state: Encounter, creature: Pf2Creature, cover: int = 0, off_guard: str | None = None
) -> Figure:
    """`off_guard` says why it is, to this attacker."""
    why = why_off_guard(state, creature) if off_guard is None else off_guard
    label = "off-guard in water" if why == "swimming" else "off-guard"
    return summed(
        Part("AC", creature.ac or 0, "sheet"),
        Part(label, -2 * bool(why), "off-guard", True, "circumstance"),
        Part("cover", cover, "cover", True, "circumstance"),
        *penalty(creature, "clumsy"),
        *[_UNCONSCIOUS] * (not queries.conscious(state, creature)),
        *from_effects(creature, "ac"),
    )
