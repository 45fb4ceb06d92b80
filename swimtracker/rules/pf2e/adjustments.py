"""Elite and weak. A creature's figures always hold its adjustment, and `adjusted_by` says that they do."""

from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from swimtracker.core.amounts import plus
from swimtracker.core.fields import read
from swimtracker.core.handlers import roster
from swimtracker.core.line.arguments import read_arguments
from swimtracker.core.line.words import Words
from swimtracker.core.model.steps import Set
from swimtracker.core.offers import Focus, Offer, Verb, all_of
from swimtracker.core.refusal import Refusal
from swimtracker.rules.pf2e.model import Pf2Ability, Pf2Attack, Pf2Creature, Pf2Play

_FIGURES = ("ac", "init", "fort", "ref", "will", "athletics", "swim", "escape", "spell_dc", "spell_attack")
_SIGNS = {"elite": 1, "weak": -1, None: 0}
_HP_STEPS = {1: (2, 5, 20), -1: (3, 6, 21)}  # the levels from which it is 15, 20 and 30, and no longer 10


def adjusted(creature: Pf2Creature) -> Pf2Creature:
    """With its figures as its `adjust` says. It keeps the damage that it has taken."""
    added, sign = dict(creature.adjusted_by), _SIGNS[creature.adjust]
    had = added.get("steps", 0)
    if sign == had:
        return creature
    level, hp = creature.level - added.get("level", 0), max(1, creature.full_hp - added.get("hp", 0))
    new = replace(_changed(creature, sign - had), level=level, full_hp=hp, adjusted_by=())
    if sign:
        more_hp = max(1 - hp, sign * (10, 15, 20, 30)[sum(level >= step for step in _HP_STEPS[sign])])
        levels = sign * (2 if (level < 1 if sign > 0 else level == 1) else 1)
        kept = (("steps", sign), ("level", levels), ("hp", more_hp))
        new = replace(new, level=level + levels, full_hp=hp + more_hp, adjusted_by=kept)
    hp_now = max(min(1, creature.current_hp), creature.current_hp + new.max_hp - creature.max_hp)
    return replace(new, current_hp=hp_now if creature.current_hp else 0)


def with_adjustment(values: dict[str, Any]) -> dict[str, Any]:
    """The attributes of a new creature. Any hit points that it is said to have now stay as they are."""
    if not values.get("adjust"):
        return values
    plain = Pf2Creature(**values)
    changes = asdict(adjusted(plain)).items()
    return values | {key: new for key, new in changes if new != getattr(plain, key) and key != "current_hp"}


def correct(play: Pf2Play, step: Set) -> None:
    """A new adjustment is told in one line, and not figure by figure."""
    if "adjust" not in step.changes:
        roster.correct(play, step)
        return
    others = {key: value for key, value in step.changes.items() if key != "adjust"}
    roster.correct(play, replace(step, changes=others))
    old = play[step.who]
    new = adjusted(replace(old, **read(Pf2Creature, {"adjust": step.changes["adjust"]})))
    if new != old:
        said = f"{new.adjust or 'normal'} (level {new.level}, {new.max_hp} hp)"
        play.tell(new, "tally", "adjustment", said)
        play.put(new)


def _read_verb(word: str, focus: Focus, words: Words) -> Offer:
    """As in "elite croc". It is for each that is named or, with no name, selected."""
    creatures = read_arguments(focus, [], words).everyone or list(focus.subjects)
    if not creatures:
        raise Refusal("Say whom.", code="no-target")
    taken = [Set(who=each.id, changes={"adjust": word if word in _SIGNS else None}) for each in creatures]
    return all_of(taken, f"Make {', '.join(each.name for each in creatures)} {word}")


VERBS = [
    Verb(word, partial(_read_verb, word), "adjust", is_listed=False) for word in ("elite", "weak", "normal")
]


def _changed(creature: Pf2Creature, steps: int) -> Pf2Creature:
    by = 2 * steps

    def attack(each: Pf2Attack) -> Pf2Attack:
        return replace(each, bonus=each.bonus + by, damage=each.damage and plus(each.damage, by))

    def ability(each: Pf2Ability) -> Pf2Ability:
        is_limited = each.uses is not None or each.recharge is not None
        return replace(
            each,
            dc=each.dc and max(1, each.dc + by),
            bonus=each.bonus + by * bool(each.touch),
            damage=each.damage and plus(each.damage, by * (1 + is_limited)),
        )

    figures = {key: value + by for key in _FIGURES if (value := getattr(creature, key)) is not None}
    if creature.spell_dc is not None:
        figures["spell_dc"] = max(1, figures["spell_dc"])
    attacks, abilities = tuple(map(attack, creature.attacks)), tuple(map(ability, creature.abilities))
    return replace(creature, attacks=attacks, abilities=abilities, **figures)
