"""Conditions: what each does, and how one with a value is given, rises and falls."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.amounts import read_amount
from swimtracker.core.fields import MAX_POINTS, Given
from swimtracker.core.handlers import health, roster
from swimtracker.core.model.effects import SHARED_PRESETS, Effect
from swimtracker.core.model.events import EffectBegan, ref
from swimtracker.core.model.figures import Part
from swimtracker.core.model.state import Encounter
from swimtracker.core.model.steps import AddEffect, RemoveEffect, Set
from swimtracker.core.refusal import Refusal
from swimtracker.rules.pf2e.model import Pf2Creature, Pf2Play, Pf2Traits, split_value

PERSISTENT = "persistent "
HIDDEN_PERCENT = 50
MOST_VALUE = 99
VALUED = (
    "frightened", "sickened", "clumsy", "enfeebled", "stupefied", "drained", "doomed", "slowed", "stunned",
)  # fmt: skip
TALLIES = ("dying", "wounded")  # conditions that are fields of the creature
PRESETS: dict[str, dict[str, Any]] = SHARED_PRESETS | {
    "off-guard": {"no_dex": True},
    "flat-footed": {"no_dex": True},
    "prone": {"prone": True, "attack": -2, "bonus_type": "circumstance"},
    "blinded": {"blind": True, "difficult": True},
    "concealed": {"concealment": 20},
    "hidden": {"concealment": HIDDEN_PERCENT},
    "invisible": {"concealment": HIDDEN_PERCENT},
    "immobilized": {"held": True},
    "difficult terrain": {"difficult": True},
    "fatigued": {"ac": -1, "saves": -1},
    "quickened": {},
    "bless": {"attack": 1},
    "raised shield": {"ac": 2, "bonus_type": "circumstance"},
    "blur": {"concealment": 20},
    "ink": {"concealment": HIDDEN_PERCENT, "blind": True},
    "no regeneration": {"no_regeneration": True},
    **{name: {} for name in (*VALUED, *TALLIES)},
    **{
        PERSISTENT + kind: {} for kind in ("bleed", "acid", "cold", "electricity", "fire", "mental", "poison")
    },
}
UNLISTED_PRESETS = frozenset({"flat-footed", "touch of the sea"})


def takes_value(name: str) -> bool:
    base, value = split_value(name)
    return not value and (base in (*VALUED, *TALLIES) or base.startswith(PERSISTENT))


def penalty(creature: Pf2Creature, *conditions: str) -> list[Part]:
    """The status penalties of those conditions, and of the two that bear on everything."""
    if not creature.effects:
        return []
    values = ((name, creature.value(name)) for name in ("frightened", "sickened", *conditions) if name)
    return [Part(f"{name} {value}", -value, "condition", True, "status") for name, value in values if value]


def why_off_guard(state: Encounter, creature: Pf2Creature) -> str:
    """To everyone. Empty if it isn't."""
    if not queries.conscious(state, creature):
        return "unconscious"
    for effect in creature.in_force:
        if effect.traits.no_dex or effect.traits.prone or effect.traits.paralysis:
            return effect.name
    if creature.is_gripped:
        return "grabbed"
    at_home = queries.swim_speed(creature) or creature.has_feat("underwater marauder")
    return "swimming" if not at_home and queries.swimming(state, creature) else ""


def miss_chance(state: Encounter, creature: Pf2Creature, other: Pf2Creature) -> int:
    if creature.id == other.id or creature.has_feat("blindsight"):
        return 0
    murk = queries.stretch_of(state, other).concealment if queries.place(state, other) == "under" else 0
    return max(murk, HIDDEN_PERCENT * creature.has("blind"), *(e.traits.concealment for e in other.in_force))


def effect_called(creature: Pf2Creature, name: str) -> Effect[Pf2Traits] | None:
    """The listed one, whatever its value."""
    return next(
        (each for each in creature.effects if split_value(each.name)[0] == split_value(name)[0]), None
    )


def made(name: str, traits: Pf2Traits) -> Effect[Pf2Traits]:
    """A missing value becomes 1. Refuses one that makes no sense."""
    base, value = split_value(name)
    is_dice = base.startswith(PERSISTENT)
    if not (is_dice or base in VALUED or base in TALLIES or base == "quickened"):
        return Effect(name, traits)
    if value:
        amount = read_amount(value)
        if (amount.low < 1 and not amount.throws) or amount.high > (MAX_POINTS if is_dice else MOST_VALUE):
            raise Refusal(f'The value of "{name}" is out of range.', "condition", code="out-of-range")
        if not (is_dice or value.isdigit()):
            raise Refusal(f'The value of "{name}" must be a whole number.', "condition", code="wrong-kind")
    named = name if value or base == "quickened" else f"{name} 1"
    return Effect(named, replace(traits, by_name=True))


def effect_of(play: Pf2Play, given: Given, dc: int | None = None) -> Effect[Pf2Traits]:
    """`dc` is that of the save that let it through."""
    own = {"retch_dc": dc} if split_value(given.name)[0] == "sickened" else {}
    return made(given.name, play.rules.traits(given.name, own | dict(given.keys)))


def give(play: Pf2Play, id: int, effect: Effect[Pf2Traits], rounds: int | None, rule: str) -> None:
    """By the rules: not to the immune, nor in place of a worse one."""
    if play[id].is_immune(effect.name):
        return
    effect, old = replace(effect, ends=health.ending_in(play, rounds)), effect_called(play[id], effect.name)
    if old is None or _weight(effect) >= _weight(old):
        put_on(play, id, effect, rule)


def give_named(play: Pf2Play, id: int, name: str, rule: str, rounds: int | None = None) -> None:
    give(play, id, effect_of(play, Given(name)), rounds, rule)


def _weight(effect: Effect[Pf2Traits]) -> tuple[object, ...]:
    """Its value, on average, and then how late it ends."""
    value = split_value(effect.name)[1]
    try:
        amount = read_amount(value or "0")
    except Refusal:  # a name of the GM's own, that only looks as if it had a value
        amount = read_amount("0")
    return amount.low + amount.high, effect.ends is None, effect.ends or ()


def put_on(play: Pf2Play, id: int, effect: Effect[Pf2Traits], rule: str) -> None:
    """In place of its namesake, whatever the value of that."""
    before, (name, value) = play[id], split_value(effect.name)
    if name in TALLIES:
        at_zero = {"current_hp": 0} if name == "dying" else {}
        roster.correct(play, Set(who=id, changes={name: int(value), **at_zero}))
        return
    health.put_on(play, id, effect, rule, instead_of=effect_called(before, effect.name))
    _lose_drained_hp(play, before)


def with_value(effect: Effect[Pf2Traits], value: int) -> Effect[Pf2Traits]:
    return replace(effect, name=f"{effect.name.rsplit(maxsplit=1)[0]} {value}")


def change(play: Pf2Play, id: int, old: Effect[Pf2Traits], new: Effect[Pf2Traits], rule: str) -> None:
    """For one that rises or falls, and so keeps its place."""
    before = play[id]
    if new.name != old.name:
        play.emit(
            EffectBegan(rule=rule, who=ref(before), name=new.name, rounds=None, seen_as=new.traits.seen_as)
        )
    play.update(id, effects=tuple([new if each == old else each for each in before.effects]))
    _lose_drained_hp(play, before)


def lower(play: Pf2Play, id: int, condition: str, by: int, rule: str = "condition") -> None:
    if by and (effect := effect_called(play[id], condition)):
        if (value := int(split_value(effect.name)[1] or 1) - by) > 0:
            change(play, id, effect, with_value(effect, value), rule)
        else:
            end(play, id, [condition], rule)


def end(play: Pf2Play, id: int, names: Iterable[str], rule: str) -> None:
    ended = set(names)
    health.take_off(play, id, lambda each: split_value(each.name)[0] in ended, rule)


def _lose_drained_hp(play: Pf2Play, before: Pf2Creature) -> None:
    creature = play[before.id]
    if (lost := before.max_hp - creature.max_hp) > 0 and creature.current_hp:
        play.update(creature.id, current_hp=max(1, creature.current_hp - lost))


def add_effect(play: Pf2Play, step: AddEffect[Any]) -> None:
    if split_value(step.name)[0] in TALLIES and step.rounds is not None:
        raise Refusal(f'"{step.name}" doesn\'t run out, and takes no "rounds".', "dying", code="conflict")
    effect = made(step.name, play.rules.traits(step.name) if step.traits is None else step.traits)
    put_on(play, step.who, replace(effect, ends=health.ending_of(play, step)), "gm")


def remove_effect(play: Pf2Play, step: RemoveEffect) -> None:
    """Its name needs no value."""
    effect, name = effect_called(play[step.who], step.name), split_value(step.name)[0]
    if name in TALLIES:
        roster.correct(play, Set(who=step.who, changes={name: 0}))
        return
    health.remove_effect(play, replace(step, name=effect.name) if effect else step)
