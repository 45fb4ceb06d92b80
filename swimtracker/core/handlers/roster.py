"""Adding, correcting and removing creatures."""

from collections.abc import Mapping
from itertools import count
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.carry_over import carrying, with_lasting_of
from swimtracker.core.fields import fields_of, normalize, read, values_of
from swimtracker.core.handlers import order
from swimtracker.core.handlers.health import take_off, tell_of_effect
from swimtracker.core.handlers.movement import relocate
from swimtracker.core.model.events import Added, Change, Corrected, Removed, Value, ref
from swimtracker.core.model.state import MAX_CREATURES, NOW, Creature, Encounter, Side, Spot, new_encounter
from swimtracker.core.model.steps import (
    Add,
    AddEffect,
    Confirm,
    GiveOrders,
    PlaceAt,
    Remove,
    Set,
    Step,
    Update,
)
from swimtracker.core.play import AnyPlay, settled
from swimtracker.core.refusal import Refusal
from swimtracker.core.ruleset import Ruleset

_LONGEST_LOGGED = 200


def build(rules: Ruleset, given: Mapping[str, Any], state: Encounter | None = None) -> Creature:
    """A creature from its script fields, or a refusal that names the field at fault."""
    values = rules.sheet.with_defaults(read(rules.creature_type, given, whole=True))
    state = state or new_encounter(rules)
    creature = rules.creature_type(**values)
    unhurt = replace(creature, current_hp=creature.max_hp, air=rules.breath.full(state, creature))
    creature = rules.health.corrected(unhurt, replace(unhurt, **values))
    _need_possible(state, creature)
    _need_dry(creature.spot)
    return cast(Creature, creature)


def sheet_of(creature: Creature) -> dict[str, Any]:
    """Its script fields without those that belong to this scene: what a library keeps."""
    fields = fields_of(type(creature))
    return {
        key: value
        for key, value in values_of(creature).items()
        if fields[key].about.group != NOW and value is not None
    }


def condition_steps(state: Encounter, creature: Creature) -> list[Step]:
    """The steps that put its effects and status on a copy of it that has the same id."""
    effects = [
        AddEffect(who=creature.id, name=each.name, rounds=order.rounds_left(state, each), traits=each.traits)
        for each in creature.effects
    ]
    return [*effects, *state.rules.health.restoring(creature)]


def with_sheet(state: Encounter, old: Creature, fields: Mapping[str, Any]) -> Creature:
    """It has lost as many hit points as before, but a new sheet neither fells it nor brings it round."""
    sheet = build(state.rules, fields, state)
    printed = [each.attribute for each in fields_of(type(old)).values() if each.about.group != NOW]
    new = replace(old, **{key: getattr(sheet, key) for key in printed})
    hp = old.current_hp if old.current_hp <= 0 else max(1, old.current_hp + new.max_hp - old.max_hp)
    return replace(new, current_hp=hp)


def changes_between(old: Struct, new: Struct) -> tuple[Change, ...]:
    fields, before = fields_of(type(old)), values_of(old)
    return tuple(
        Change(key, fields[key].about.label, _briefly(before[key]), _briefly(value))
        for key, value in values_of(new).items()
        if value != before[key]
    )


def _briefly(value: Any) -> Value:
    """A field's value as the log keeps it: a stat block is cut short, and an attack is its name."""
    if isinstance(value, dict):
        return tuple(f"{name} {amount}" for name, amount in value.items())
    if isinstance(value, tuple):
        return tuple(str(each["name"] if isinstance(each, dict) else each) for each in value)
    if isinstance(value, str) and len(value) > _LONGEST_LOGGED:
        return value[:_LONGEST_LOGGED] + "…"
    return cast(Value, value)


def add(play: AnyPlay, step: Add) -> None:
    state = play.state
    if len(state.creatures) >= MAX_CREATURES:
        raise Refusal(f"An encounter holds at most {MAX_CREATURES} creatures.", code="too-many")
    creature = carrying(state, build(state.rules, step.creature, state), step.carried)
    _need_unique(state, creature)
    creature = replace(
        creature,
        id=state.serial + 1,
        colour=_free_colour(state, creature.side),
        depth=min(creature.depth, queries.stretch_of(state, creature).depth),
        air=min(creature.air, state.rules.breath.most(state, creature)),
        assumed=step.assumed,
    )
    play.change(serial=creature.id, creatures=(*state.creatures, settled(state, creature)))
    play.emit(Added(rule="gm", who=ref(creature), spot=creature.spot, place=queries.place(state, creature)))
    for effect in creature.effects:
        tell_of_effect(play, creature, effect, "gm")
    if step.after is None:
        order.take_rank(play, creature.id)
    else:
        order.place_after(play, creature.id, play[step.after])
    if state.current and play[creature.id].rank < state.current.rank:
        play.change(done=state.done | {creature.id})


def update(play: AnyPlay, step: Update) -> None:
    state, rules, old = play.state, play.rules, play[step.who]
    new = replace(with_sheet(state, old, step.creature), assumed=step.assumed)
    if step.carried is not None:
        new = with_lasting_of(rules, new, carrying(state, build(rules, step.creature, state), step.carried))
        own = [each for each in old.effects if each.name in step.keeps]
        new = replace(new, effects=(*(each for each in new.effects if each.name not in step.keeps), *own))
    if (new.side == "party") != (old.side == "party"):
        new = replace(new, colour=_free_colour(state, new.side))
    is_full = old.air == rules.breath.full(state, old)
    full = rules.breath.full(state, new)
    new = replace(new, air=full if is_full else min(old.air, full))
    _need_unique(state, new)
    _tell_correction(play, old, new)
    take_off(play, old.id, lambda effect: effect not in new.effects, "gm")
    for effect in (each for each in new.effects if each not in old.effects):
        tell_of_effect(play, new, effect, "gm")
    play.put(new)


def _free_colour(state: Encounter, side: Side) -> int:
    """The party's slots count up from 0 and others' down from −1, so hidden foes never change the party's."""
    taken = {each.colour for each in state.creatures}
    return next(slot for slot in (count() if side == "party" else count(-1, -1)) if slot not in taken)


def remove(play: AnyPlay, step: Remove) -> None:
    take_out(play, step.who, "gm")


def take_out(play: AnyPlay, id: int, rule: str) -> None:
    creature = play[id]
    for each in (*play.state.held_by(creature), creature):
        play.let_go(each.id)
    play.rules.health.before_leaving(play, id)
    play.emit(Removed(rule=rule, who=ref(creature)))
    for follower in play.state.creatures:
        if follower.follows == creature.id:
            play.update(follower.id, orders="none", follows=None)
    play.change(
        creatures=tuple(each for each in play.state.creatures if each.id != creature.id),
        begun=play.state.begun - {creature.id},
        done=play.state.done - {creature.id},
        turn=None if play.state.turn == creature.id else play.state.turn,
    )


def correct(play: AnyPlay, step: Set) -> None:
    state, rules = play.state, play.rules
    values = read(rules.creature_type, step.changes)
    spot = {key: values.pop(key) for key in ("x", "depth", "in_water", "downstream") if key in values}
    old = play[step.who]
    new = replace(old, **values)
    if "current_hp" not in values:
        new = replace(new, current_hp=old.current_hp + new.max_hp - old.max_hp)
    if (new.side == "party") != (old.side == "party"):
        new = replace(new, colour=_free_colour(state, new.side))
    full = rules.breath.full(state, new)
    corrected = {normalize(key) for key in step.changes}
    if "air" not in values and (more := full - rules.breath.full(state, old)):
        # A figure that was only assumed has been the true one all along, so it has spent as much as before.
        was_assumed = not corrected.isdisjoint(dict(old.assumed))
        new = replace(new, air=min(max(0, new.air + more * was_assumed), full))
    new = rules.health.corrected(old, new)
    _need_possible(state, new)
    if step.force and (namesake := _namesake(state, new)):  # they trade names
        _tell_correction(play, namesake, play.update(namesake.id, name=old.name))
    else:
        _need_unique(state, new)
    _tell_correction(play, old, new)
    play.put(replace(new, assumed=tuple(each for each in old.assumed if each[0] not in corrected)))
    if (new.initiative, new.tie_break) != (old.initiative, old.tie_break):
        order.take_rank(play, old.id)
    if spot:
        place(play, PlaceAt(who=old.id, **spot))
        # Set again, because it may have drawn breath at the old spot before it was moved.
        play.update(
            old.id, **{key: values[key] for key in ("air", rules.breath.gauge(old).key) if key in values}
        )


def place(play: AnyPlay, step: PlaceAt) -> None:
    creature = play[step.who]
    in_water = (creature.in_water or bool(step.depth)) if step.in_water is None else step.in_water
    depth = (creature.depth if in_water else 0) if step.depth is None else step.depth
    downstream = creature.downstream if step.downstream is None else step.downstream
    spot = Spot(creature.x if step.x is None else step.x, depth, in_water, downstream)
    _need_dry(spot)
    if creature.is_carried:
        play.let_go(creature.id)
    relocate(play, creature.id, spot, "placed", "gm")


def confirm(play: AnyPlay, step: Confirm) -> None:
    play.update(step.who, assumed=())


def give_orders(play: AnyPlay, step: GiveOrders) -> None:
    following = step.orders == "follow"
    if following and (step.target is None or step.target == step.who):
        raise Refusal('To follow, it needs someone else as its "target".', code="no-target")
    follows = play[step.target].id if following and step.target is not None else None
    play.update(step.who, orders=step.orders, follows=follows)


def _need_possible(state: Encounter, creature: Creature) -> None:
    if creature.current_hp > creature.max_hp:
        raise Refusal(
            f'"current_hp" can\'t be above full hit points ({creature.max_hp}); raise "hp" first',
            code="above-full",
        )
    most = state.rules.breath.most(state, creature)
    if creature.air > most:
        raise Refusal(
            f'"air" can\'t be above {most} rounds for {creature.name}, and is {creature.air}',
            code="above-full",
        )


def _need_dry(spot: Spot) -> None:
    if spot.depth and not spot.in_water:
        raise Refusal(
            '"depth" must be 0 on land; leave it out, or set "in_water" to true', code="depth-on-land"
        )


def _tell_correction(play: AnyPlay, old: Creature, new: Creature) -> None:
    if changes := tuple(sorted(changes_between(old, new), key=lambda each: each.label)):
        # Hiding and revealing are both secrets.
        play.emit(
            Corrected(rule="gm", who=ref(replace(new, hidden=old.hidden or new.hidden)), changes=changes)
        )


def _namesake(state: Encounter, creature: Creature) -> Creature | None:
    name = normalize(creature.name)
    return next(
        (each for each in state.creatures if each.id != creature.id and normalize(each.name) == name), None
    )


def _need_unique(state: Encounter, creature: Creature) -> None:
    if _namesake(state, creature):
        raise Refusal(
            f'There is a "{creature.name}" already; each creature needs a name of its own.', code="name-taken"
        )
