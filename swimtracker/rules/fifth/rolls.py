"""Attack rolls, saves and checks: what is added to each, and what gives it advantage.

A reason for advantage is a `Part` of +1, and one for disadvantage a `Part` of −1.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from swimtracker.core import queries
from swimtracker.core.checks import Shortcut, make_check
from swimtracker.core.dice import BonusDice, Keep, Outcome, passed
from swimtracker.core.model.events import Checked
from swimtracker.core.model.figures import Figure, Part, add_up
from swimtracker.d20.rolls import if_certain
from swimtracker.rules.fifth.conditions import dodges
from swimtracker.rules.fifth.model import SCORE_NAMES, SCORES, FifthCreature, FifthPlay, Score

RollKind = Literal["attack", "save", "check"]
# For each kind of roll: the level of exhaustion that gives disadvantage in 2014, and the effects' traits.
_TRAITS: dict[RollKind, tuple[int, str, str]] = {
    "attack": (3, "attack", "attacking"),
    "save": (3, "saves", ""),
    "check": (1, "", "checks"),
}


class D20Test(NamedTuple):
    """All that goes into one roll, but for the number to reach."""

    modifier: Figure
    reasons: tuple[Part, ...]
    bonus_dice: tuple[BonusDice, ...]

    @property
    def keep(self) -> Keep:
        ways = {each.value for each in self.reasons}
        return "one" if len(ways) != 1 else "best" if 1 in ways else "worst"


def advantage(label: str, rule: str = "advantage") -> Part:
    return Part(label, 1, rule)


def disadvantage(label: str, rule: str = "advantage") -> Part:
    return Part(label, -1, rule)


def modes_from(creature: FifthCreature, trait: str, label: str = "{}") -> Iterator[Part]:
    """The reasons that its effects give by that trait."""
    for effect in creature.effects:
        if mode := getattr(effect.traits, trait):
            yield (advantage if mode == "advantage" else disadvantage)(label.format(effect.name), "effect")


def d20_test(
    creature: FifthCreature, kind: RollKind, *parts: Part, reasons: Iterable[Part] = (), step: Any = None
) -> D20Test:
    """`parts` begin with the printed figure. `step` is given if its own keys count for this roll."""
    (tiring, bonus, mode), level = _TRAITS[kind], creature.exhaustion_level
    added, why, dice = list(parts), list(reasons), []
    for effect in creature.effects if bonus else ():
        if isinstance(value := getattr(effect.traits, bonus), str) and "d" in value:
            dice.append(BonusDice(effect.name, value))
        else:
            added.append(Part(effect.name, int(value), "effect", tracked=True))
    why += modes_from(creature, mode) if mode else ()
    if not creature.is_2014:
        added.append(Part("exhaustion", -2 * level, "exhaustion", tracked=True))
    elif level >= tiring:
        why.append(disadvantage("exhaustion", "exhaustion"))
    if step:
        added.append(Part("your modifier", step.modifier, "gm", tracked=True))
        why += [advantage("your call", "gm")] * step.advantage
        why += [disadvantage("your call", "gm")] * step.disadvantage
    return D20Test(add_up(*added), tuple(why), tuple(dice))


def roll(
    play: FifthPlay,
    creature: FifthCreature,
    name: str,
    dc: Figure,
    test: D20Test,
    rule: str,
    *,
    shortcut: Shortcut | None = None,
    needs_die: bool = False,
    **more: Any,
) -> Checked:
    """`more` goes to `make_check`."""
    if not (shortcut or needs_die or test.bonus_dice):
        shortcut = if_certain(dc, test.modifier)
    return make_check(
        play, creature, name, dc, test.modifier, rule, shortcut=shortcut, keep=test.keep,
        reasons=test.reasons, bonus_dice=test.bonus_dice, **more,
    )  # fmt: skip


def athletics(creature: FifthCreature) -> Part:
    return Part("Athletics", creature.athletics_total, "sheet")


def best_skill(creature: FifthCreature) -> Part:
    acrobatics = Part("Acrobatics", creature.acrobatics_total, "sheet")
    return max(athletics(creature), acrobatics, key=lambda part: part.value)


def _resisted(margin: int, die: int | None) -> Outcome:
    return "success"


def saves(
    play: FifthPlay,
    id: int,
    score: Score,
    dc: Figure,
    rule: str,
    *,
    name: str = "",
    reasons: Sequence[Part] = (),
    step: Any = None,
    may_resist: bool = False,
) -> bool:
    """Makes a save, listed by its score or its `name`. `may_resist`: by Legendary Resistance."""
    state, creature = play.state, play[id]
    if score not in dict(creature.saves):
        play.relies_on(creature, score)
    parts, why = [Part(SCORE_NAMES[SCORES.index(score)], creature.save_total(score), "sheet")], [*reasons]
    if score == "dex":
        parts.append(Part("cover", getattr(step, "cover", 0), "cover", tracked=True))
        why += [
            *modes_from(creature, "dex_saves"),
            *[advantage("dodging", "dodge")] * dodges(state, creature),
        ]
    test = d20_test(creature, "save", *parts, reasons=why, step=step)
    fails = score in ("str", "dex") and (
        creature.has("fails_saves") or not queries.conscious(state, creature)
    )
    if not (may_resist and creature.resistance_left):
        shortcut: Shortcut | None = "hopeless" if fails else None
        return passed(roll(play, creature, name or score, dc, test, rule, shortcut=shortcut).outcome)
    check = roll(
        play, creature, score, dc, test, rule, shortcut="certain" if fails else None, grade=_resisted
    )
    if fails or (check.total is not None and check.total < dc.total):
        left = str(play.update(id, resistance_spent=creature.resistance_spent + 1).resistance_left)
        play.tell(creature, "resists", "legendary", left)
    return True
