"""From what is typed into a cell to the steps that it means."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.amounts import Amount
from swimtracker.core.dice import MAX_TOTAL
from swimtracker.core.fields import fields_of
from swimtracker.core.model import steps
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.rolling import Roller, TypedDice
from swimtracker.ui.session import try_out
from swimtracker.ui.table.rows import Column
from swimtracker.ui.widgets.numbers import amount_within, describe, hit_points_in
from swimtracker.wording.words import counted

_HELP = {
    Column.HP: "-7 or 2d6 is damage, +4 heals, and 12 sets its hit points.",
    Column.BREATH: "Type its rounds of air, or d13 for the DC of its next check.",
    Column.AC: "Type its own AC without its effects.",
    Column.SWIM: "Type the Swim total on its sheet without its effects.",
    Column.PLACE: 'Type a depth in feet, "surface" or "land".',
}


class _Meaning(NamedTuple):
    words: str
    make_steps: Callable[[int], list[steps.Step]]  # from what `amount` comes to
    amount: Amount | None = None
    purpose: str = ""  # of any dice in `amount`, for the log
    kind: type[steps.Damage | steps.Heal] | None = None  # if it is damage or healing


def editable(state: Encounter, creature: Creature, column: Column) -> bool:
    if column is Column.BREATH:
        return not queries.can_breathe(state, creature)
    return column not in (Column.ODDS, Column.STATUS)


def starting_text(state: Encounter, creature: Creature, column: Column) -> str:
    """Hit points start empty: there "-3" means damage, and not the present value."""
    modifier = state.rules.movement.swim_modifier(state, creature)
    values: dict[Column, object] = {
        Column.INIT: creature.initiative,
        Column.NAME: creature.name,
        Column.PLACE: creature.depth if creature.in_water else "land",
        Column.ALONG: creature.x,
        Column.BREATH: creature.air,
        Column.AC: creature.ac,
        Column.SWIM: modifier.total - modifier.tracked,
    }
    value = values.get(column)
    return "" if value is None else str(value)


def preview(state: Encounter, creatures: Sequence[Creature], column: Column, text: str) -> str:
    """What Enter would do. A UserError says why it can't, for any roll of the dice in it."""
    if text.strip() == starting_text(state, creatures[0], column):
        return state.rules.in_terms(_HELP.get(column, ""))
    meaning = _meaning(state, creatures, column, text.strip())
    for value in {meaning.amount.low, meaning.amount.high} if meaning.amount else {0}:
        try_out(state, meaning.make_steps(value))
    return meaning.words


def steps_for(
    state: Encounter, creatures: Sequence[Creature], column: Column, text: str, roller: Roller
) -> list[steps.Step]:
    """For the edited creature, which comes first. Damage and healing go to all of `creatures`."""
    if text.strip() == starting_text(state, creatures[0], column):
        return []
    preview(state, creatures, column, text)
    meaning, dice = _meaning(state, creatures, column, text.strip()), TypedDice(roller)
    if meaning.kind and meaning.amount:
        return hit_point_steps(meaning.kind, creatures, meaning.amount)
    meant = meaning.make_steps(dice.roll(meaning.amount, meaning.purpose) if meaning.amount else 0)
    return [*dice.steps, *meant]


def hit_point_steps(
    kind: type[steps.Damage | steps.Heal], creatures: Sequence[Creature], amount: Amount, **keys: bool
) -> list[steps.Step]:
    """Dice are left to the rules, so that they can be corrected. The session has all the steps share them."""
    value = amount.text if amount.throws else max(0, amount.low)
    return [kind(who=each.id, amount=value, **keys) for each in creatures]


def _meaning(state: Encounter, creatures: Sequence[Creature], column: Column, text: str) -> _Meaning:
    creature, word = creatures[0], text.lower().replace("−", "-").replace("–", "-")
    match column:
        case Column.NAME:
            return _Meaning("", lambda _: [steps.Set(who=creature.id, changes={"name": text})])
        case Column.HP if word.startswith("=") or word.isdecimal():
            return _setting(state, creature, "current_hp", word.removeprefix("="))
        case Column.HP:
            return _damage_or_healing(creatures, word)
        case Column.PLACE:
            return _place(state, creature, word)
        case Column.ALONG:
            along = _setting(state, creature, "x", word)
            return along._replace(make_steps=lambda x: [steps.PlaceAt(who=creature.id, x=x)])
        case Column.BREATH:
            dc = re.fullmatch(r"d[a-z]*\s*(.*)", word)
            return _setting(
                state,
                creature,
                state.rules.breath.gauge(creature).key if dc else "air",
                dc[1] if dc else word,
            )
        case Column.SWIM:
            return _swim(state, creature, word)
    key = "initiative" if column is Column.INIT else "ac"
    if not word:
        return _Meaning("Leave it empty", lambda _: [steps.Set(who=creature.id, changes={key: None})])
    return _setting(state, creature, key, word)


def _setting(state: Encounter, creature: Creature, key: str, text: str) -> _Meaning:
    about = fields_of(type(creature))[key].about
    amount, label = amount_within(text, about.low, about.high), state.rules.in_terms(about.label)
    return _Meaning(
        f"{label}: set to {describe(amount)}",
        lambda value: [steps.Set(who=creature.id, changes={key: value})],
        amount,
        f"{creature.name}: {label}",
    )


def _damage_or_healing(creatures: Sequence[Creature], word: str) -> _Meaning:
    amount = hit_points_in(word[1:] if word[0] in "+-" else word)
    kind, what = (steps.Heal, "healing") if word[0] == "+" else (steps.Damage, "damage")
    whom = creatures[0].name if len(creatures) == 1 else counted(len(creatures), "creature")
    return _Meaning(
        f"{describe(amount, what)} to {whom}",
        lambda value: [kind(who=each.id, amount=max(0, value)) for each in creatures],
        amount,
        kind=kind,
    )


def _place(state: Encounter, creature: Creature, word: str) -> _Meaning:
    if word in ("land", "on land", "deck", "on deck"):
        return _Meaning("Put it on land", lambda _: [steps.PlaceAt(who=creature.id, in_water=False)])
    feet = "0" if word == "surface" else word.removeprefix("under").removesuffix("ft")
    return _setting(state, creature, "depth", feet)._replace(
        make_steps=lambda depth: [steps.PlaceAt(who=creature.id, depth=depth, in_water=True)]
    )


def _swim(state: Encounter, creature: Creature, word: str) -> _Meaning:
    """Sets the game's own Swim field so that the sheet comes to the typed total."""
    amount, key = amount_within(word, -MAX_TOTAL, MAX_TOTAL), state.rules.movement.swim_key
    without = replace(creature, **{fields_of(type(creature))[key].attribute: 0})
    rest = state.rules.movement.swim_modifier(state, without)
    return _Meaning(
        f"Swim on its sheet: set to {describe(amount)}",
        lambda total: [steps.Set(who=creature.id, changes={key: total - (rest.total - rest.tracked)})],
        amount,
        f"{creature.name}: Swim",
    )
