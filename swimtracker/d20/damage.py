"""Damage, from the dice to the target's hit points. Each part of a blow is reckoned apart."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from swimtracker.core.checks import Rolled, roll_amount
from swimtracker.core.dice import Total, number_of
from swimtracker.core.fields import normalize
from swimtracker.core.model.events import Harm
from swimtracker.core.model.figures import Part, chain
from swimtracker.core.refusal import Refusal
from swimtracker.d20.model import Attack, D20Creature, D20Play, Damage
from swimtracker.d20.ruleset import DamagePart, rules_of


def roll_for_hit(
    play: D20Play,
    attacker: D20Creature,
    target: D20Creature,
    attack: Attack,
    times: int = 1,
    *,
    doubled_later: bool = False,
    precision: str | None = None,
) -> Rolled:
    """Its `damage`, with dice and bonus so many `times`. For an unlisted attack, a player calls it out."""
    asked: dict[str, Any] = {"takes_total": True, "precision": precision}
    if attack.damage is not None:
        return roll_amount(
            play,
            attacker,
            attack.damage,
            "attack",
            times=times,
            against=target,
            doubled_later=doubled_later,
            **asked,
        )
    answer = play.roll(
        attacker, "damage", "attack", count=0, sides=0, against=target.id, times=1 + doubled_later, **asked
    )
    return Rolled(
        number_of(answer), called=True, precision=answer.precision if isinstance(answer, Total) else 0
    )


def part_of(rolled: Rolled, cause: str, rule: str, damage_type: str | None = None, **more: Any) -> DamagePart:
    """`more` has fields of the `DamagePart`, and of its `Harm`."""
    own = {key: more.pop(key) for key in DamagePart.__struct_fields__ if key in more}
    return DamagePart(
        harm=Harm(0, cause, rolled.dice, rolled.total, damage_type or "", **more),
        stages=(Part("called" if rolled.called else "rolled", rolled.amount, rule),),
        **own,
    )


def meets(words: Iterable[str], text: str | None) -> bool:
    """Whether the words hold all of one alternative in a text such as "good and silver or epic"."""
    had = set(map(normalize, words))
    alternatives = re.split(r"\bor\b", normalize(text or ""))
    return any({word.strip() for word in re.split(r"\band\b", each)} <= had for each in alternatives)


def damage_step(play: D20Play, step: Damage, to: str = "", **harm: Any) -> None:
    """The GM's. The dice are rolled once for all. `harm` has more fields of the `Harm`."""
    ids = (step.who,) if isinstance(step.who, int) else step.who
    if not ids:
        raise Refusal('"who" must name at least one creature.', "damage", code="missing")
    rolled = roll_amount(play, play[ids[0]] if len(ids) == 1 else None, step.amount, "gm", by_gm=True)
    part = part_of(rolled, "gm", "gm", step.damage_type, to=to, bypass=getattr(step, "bypass", False), **harm)
    for id in ids:
        deal(play, id, part)


def deal(play: D20Play, id: int, *parts: DamagePart) -> int:
    """As one blow. Returns what was left to take."""
    defences, harms = rules_of(play.state).defences, []
    for part in parts:
        working = chain(*part.stages, *defences.reckon(play, play[id], part))
        harms.append(replace(part.harm, amount=working.total, working=working))
    defences.take(play, id, harms)
    return sum(harm.amount for harm in harms)
