"""From an encounter to a script that sets the same scene."""

from collections.abc import Iterator, Mapping
from typing import Any

import tomli_w
from msgspec import Struct
from msgspec.structs import asdict, replace

from swimtracker.core import queries
from swimtracker.core.engine import steps_of
from swimtracker.core.fields import fields_of, values_of
from swimtracker.core.handlers import order, roster
from swimtracker.core.model import steps
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.water import Stretch
from swimtracker.scripts.read import Table


def write_script(state: Encounter) -> str:
    """The scene as TOML, with only the fields that aren't at their defaults.

    It is a prepared scene: the round, and whose turn it is, are left out. What else a script can't say
    becomes the nearest thing that it can; docs/reference/scripts.md lists those.
    """
    names = {creature.id: creature.name for creature in state.creatures}
    script = {
        "title": state.title,
        "rules": state.rules.name,
        "settings": _unlike(state.settings, state.rules.settings_type()),
        "water": [] if state.water == (Stretch(),) else [_unlike(each, Stretch()) for each in state.water],
        "creatures": [_creature_table(state, creature) for creature in state.creatures],
        "steps": [_step_table(state, step, names) for step in _steps(state)],
    }
    return tomli_w.dumps({key: value for key, value in script.items() if value})


def _unlike(struct: Struct, plain: Struct) -> Table:
    usual = values_of(plain)
    return {key: value for key, value in values_of(struct).items() if value != usual[key]}


def _creature_table(state: Encounter, creature: Creature) -> Table:
    rules, fields = state.rules, fields_of(type(creature))
    # Some defaults follow from other fields, as full air does from Constitution.
    derived = ("breathes", "init")
    implied = rules.sheet.with_defaults(
        {key: each for key, each in asdict(creature).items() if key not in derived}
    )
    plain = rules.creature_type(
        name="",
        **{key: implied[key] for key in derived if key in implied},
        current_hp=creature.max_hp,
        air=rules.breath.full(state, creature),
    )
    table = _unlike(creature, plain)
    for key, value in table.items():
        if fields[key].kind == "number":  # play can carry a figure past what may be typed
            table[key] = max(fields[key].about.low, min(value, fields[key].about.high))
    return table


def _steps(state: Encounter) -> Iterator[steps.Step]:
    yield from _reorders(state)
    for creature in state.creatures:
        yield from roster.condition_steps(state, creature)
        for effect in creature.effects:
            if effect.traits.has_saves:
                yield steps.Note(
                    text=f"{creature.name} saved against {effect.name} in each turn. Roll those yourself."
                )
        yield from _breath_steps(state, creature)
        if creature.orders != "none":
            yield steps.GiveOrders(who=creature.id, orders=creature.orders, target=creature.follows)
    for creature in state.creatures:
        if creature.holder is not None:
            carrier = state.creature(creature.holder)
            how = {} if creature.is_carried else {"carries": False}  # a key of any game with such grips
            force = bool(how) or not queries.able(state, carrier)
            attach = steps_of(state.rules)[steps.Attach.do]
            yield attach(who=creature.id, to=carrier.id, force=force, **how)
            if not creature.is_gripped:
                yield steps.Note(
                    text=f"{carrier.name} was towing {creature.name}. A grapple stands in for it."
                )


def _reorders(state: Encounter) -> Iterator[steps.Step]:
    """Creatures are listed in turn order, which settles true ties. These steps settle delays and drags."""
    latest: tuple[int, ...] = ()
    for number, creature in enumerate(state.creatures):
        natural = order.rank_of(creature)[:2]
        if natural < latest:
            yield steps.Reorder(who=creature.id, after=state.creatures[number - 1].id)
        latest = max(latest, natural)


def _breath_steps(state: Encounter, creature: Creature) -> Iterator[steps.Step]:
    keys = ("air", state.rules.breath.gauge(creature).key)
    spent = {key: value for key, value in _creature_table(state, creature).items() if key in keys}
    if spent and queries.can_breathe(state, replace(creature, effects=())):
        # It drew breath on being added, before its bad air was put on.
        yield steps.Set(who=creature.id, changes=spent)
    kind = queries.status_kind(state, creature)
    if kind.breathless and kind != queries.status_kind(state, state.rules.breath.refreshed(creature)):
        status = state.rules.health.status(creature)
        yield steps.Note(text=f"{creature.name} was {status}. Here it has yet to fail a check for breath.")
    if not kind.conscious and queries.conscious(state, state.rules.breath.refreshed(creature)):
        yield steps.AddEffect(who=creature.id, name="unconscious")


def _step_table(state: Encounter, step: steps.Step, names: Mapping[int, str]) -> Table:
    table: dict[str, Any] = {"do": step.do}
    for key, field in fields_of(type(step)).items():
        if (value := getattr(step, field.attribute)) != field.default:
            table[key] = names[value] if field.kind == "creature" else value
    if isinstance(step, steps.AddEffect) and step.traits:
        fields = fields_of(state.rules.traits_type)
        for key, value in _unlike(step.traits, state.rules.traits(step.name)).items():
            table[key] = 0 if value is None and fields[key].kind == "dice" else value
    if isinstance(step, steps.Patch):
        table |= step.changes
    # TOML has no null, so an effect that lacks its preset's `breathes` gets it back.
    return {key: value for key, value in table.items() if value is not None}
