"""The verbs that every game has: one for each of its steps, and one for each effect."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from swimtracker.core import targets
from swimtracker.core.engine import steps_of
from swimtracker.core.fields import Field, fields_of, normalize, read
from swimtracker.core.idle_turns import end_idle_turn
from swimtracker.core.line.arguments import (
    Arguments,
    Incomplete,
    one_of,
    read_arguments,
    title,
    with_its_value,
)
from swimtracker.core.line.names import names
from swimtracker.core.line.words import Words, as_typed, best_matches
from swimtracker.core.model import steps
from swimtracker.core.model.state import Creature
from swimtracker.core.offers import Focus, Offer, Verb, all_of
from swimtracker.core.options import rescue
from swimtracker.core.refusal import Refusal

EFFECT = steps.AddEffect.do  # the groups of verbs
# The window has a command or an editor for each of these.
_NO_VERB = (
    steps.Start, steps.End, steps.Wait, steps.ActNow, steps.Add, steps.Patch, steps.LayWater, steps.AddEffect,
    steps.Confirm, steps.Update,
)  # fmt: skip
_RARE = (steps.Reorder, steps.Retitle, steps.PlaceAt, steps.Attach, steps.Remove, steps.Delay)


def shared_verbs(focus: Focus) -> Iterator[Verb]:
    state = focus.state
    for kind in steps_of(state.rules).values():
        needs_a_turn = issubclass(kind, steps.Action | steps.Delay)
        has_tables = any(each.item for each in fields_of(kind).values())
        if not (issubclass(kind, _NO_VERB) or has_tables or (needs_a_turn and state.current is None)):
            reads = read_action if issubclass(kind, steps.Action) else read_gm_step
            name = state.rules.in_terms(kind.label).lower()
            yield Verb(
                name,
                partial(reads, kind),
                kind.do,
                aliases=(kind.do,),
                is_listed=not issubclass(kind, _RARE),
                is_default=True,
            )
    yield Verb("", _read_bare_dice, is_bare=True)
    yield Verb("", _read_bare_damage, is_bare=True)
    known = {name: None for name in state.rules.presets if name not in state.rules.unlisted_presets}
    in_scene = {effect.name: effect.traits for each in state.creatures for effect in each.effects}
    for name, traits in (
        known | {name: each for name, each in in_scene.items() if normalize(name) not in known}
    ).items():
        yield Verb(name, partial(_read_effect, name, traits), EFFECT, is_listed=False)
    yield Verb(EFFECT, _read_new_effect, EFFECT, rank=2, is_default=True)


def own_fields(kind: type[steps.Step], *but: str) -> list[Field]:
    return [each for key, each in fields_of(kind).items() if key not in ("force", "who", *but)]


def out_of_turn(focus: Focus) -> dict[str, Any]:
    """The keys that let the actor act, if it isn't its turn."""
    return {} if focus.actor.id == focus.state.turn else {"who": focus.actor.id, "force": True}


def read_action(kind: type[steps.Action], focus: Focus, words: Words) -> Offer:
    fields = {each.key: each for each in own_fields(kind)}
    found = read_arguments(focus, fields.values(), words)
    values, named = found.values, found.everyone
    if named and "target" not in fields:
        raise Refusal(f"{kind.label} takes no target.", code="unknown")
    if len(found.named) > 1:
        raise Refusal("Name one creature.", code="conflict")
    if named:
        values["target"] = one_of(focus, named).id
    elif "target" in fields and fields["target"].required and "target" not in values:
        values["target"] = _likeliest(focus, kind.do).id
    if issubclass(kind, steps.Travel) and not values.keys() & {"to", "target", "x", "depth"}:
        is_river = any(each.crosswise for each in focus.state.water)
        raise Incomplete(
            "Say which way, or to whom.", (*steps.UPRIGHT, *(steps.LEVEL if is_river else steps.SIDEWAYS))
        )
    _need_required(focus, fields.values(), found)
    target = [focus.state.creature(values["target"])] if "target" in values else []
    if issubclass(kind, steps.Grab) and not out_of_turn(focus):
        return rescue(focus.state, focus.actor, target[0]).offer
    return Offer(kind(**values, **out_of_turn(focus)), title(kind.label, target, found.said))


def _likeliest(focus: Focus, do: str) -> Creature:
    found = targets.likeliest(focus.state, focus.actor, do, [each.id for each in focus.chosen])
    if found is None:
        raise Refusal("There is nobody else here.", code="no-target")
    return found


def _need_required(focus: Focus, fields: Iterable[Field], found: Arguments) -> None:
    for each in fields:
        if each.required and each.attribute not in found.values:
            raise Incomplete(f"Add: {focus.state.rules.in_terms(each.about.label)}.", each.choices)


def read_gm_step(kind: type[steps.Step], focus: Focus, words: Words) -> Offer:
    """It is taken for each that is named or, with no name, selected."""
    state, fields = focus.state, own_fields(kind)
    if kind is steps.RemoveEffect:
        return _read_removal(focus, words)
    found = read_arguments(focus, fields, words)
    other = next(
        (each for each in fields if each.kind == "creature" and each.attribute not in found.values), None
    )
    is_grip = issubclass(kind, steps.Attach)
    if other and len(found.named) > is_grip:  # the last name is the other's
        found.values[other.attribute] = (last := one_of(focus, found.named.pop())).id
        found.said.append(f"{other.about.label.lower()} {last.name}")
    elif other and other.required:
        last = focus.actor if is_grip else _likeliest(focus, kind.do)
        found.values[other.attribute] = last.id
        found.said.append(f"{other.about.label.lower()} {last.name}")
    _need_required(focus, fields, found)
    who = fields_of(kind).get("who")
    if who is None or not who.required:
        creatures = found.everyone[:1] if who else []
        keys: dict[str, Any] = {"who": creatures[0].id} if creatures else {}
        if found.everyone != creatures:
            raise Refusal(f"{kind.label} takes no such names.", code="unknown")
        then = end_idle_turn if kind is steps.Delay else None
        return Offer(kind(**found.values, **keys), title(kind.label, creatures, found.said), then=then)
    creatures = found.everyone or _unnamed(kind, focus)
    taken = [kind(who=each.id, **found.values) for each in creatures]  # type: ignore[call-arg]
    then = end_idle_turn if kind is steps.Remove and state.current in creatures else None
    return all_of(taken, title(kind.label, creatures, found.said), then=then)


def _unnamed(kind: type[steps.Step], focus: Focus) -> list[Creature]:
    """Whom a step of the GM's is for, where the line names nobody."""
    creatures = list(focus.chosen if issubclass(kind, steps.Damage) else focus.subjects)
    if issubclass(kind, steps.Attach):
        creatures = [_likeliest(focus, kind.do)]
    elif kind in (steps.Detach, steps.Unrope):
        tied = [
            each
            for each in focus.state.creatures
            if (each.hold if kind is steps.Detach else each.rope) is not None
        ]
        creatures = (
            [each for each in tied if each in (*focus.subjects, *focus.chosen)] or tied[:1] or creatures
        )
    if not creatures:
        raise Incomplete("Say whom.", (each.name for each in focus.state.creatures))
    return creatures


def _read_bare_dice(focus: Focus, words: Words) -> Offer:
    if len(words) != 1 or not words[0].is_number:
        raise Refusal("These are no dice.", code="unknown")
    return read_gm_step(steps.RollDice, focus, words)


def _read_bare_damage(focus: Focus, words: Words) -> Offer:
    """As in "12 fire skum". Without the verb, it needs a name."""
    kind = steps_of(focus.state.rules)[steps.Damage.do]
    if not (words and words[0].is_number and read_arguments(focus, own_fields(kind), words).named):
        raise Refusal("This is no damage.", code="unknown")
    return read_gm_step(kind, focus, words)


def _read_effect(name: str, usual: Any, focus: Focus, words: Words) -> Offer:
    rules = focus.state.rules
    rounds, own = fields_of(steps.AddEffect)["rounds"], fields_of(rules.traits_type).values()
    is_known = rules.takes_value(name) or normalize(name) in rules.presets
    name, words = with_its_value(focus, name, words)
    # A number that is neither its value nor says "rounds" could be meant as either.
    found = read_arguments(focus, [rounds, *own], words, ["rounds"] * (not rules.takes_value(name)))
    creatures = found.everyone or _unnamed(steps.AddEffect, focus)
    keys = read(steps.AddEffect, {"name": name}) | {"rounds": found.values.pop("rounds", None)}
    traits = replace(usual or rules.traits(name), **found.values)
    said = [*found.said, *["only a reminder"] * (traits == rules.traits_type() and not is_known)]
    taken = [steps.AddEffect(who=each.id, traits=traits, **keys) for each in creatures]
    return all_of(taken, title(f"Effect “{name}”", creatures, said))


def _read_new_effect(focus: Focus, words: Words) -> Offer:
    """Its name runs up to a number, "on", "for", a creature's name or an effect's key."""
    keys, state = fields_of(focus.state.rules.traits_type), focus.state

    def ends_the_name(at: int) -> bool:
        rest = words[at:]
        if rest[0].is_number or rest[0].text in ("on", "for", "party", "foes", *keys):
            return True
        return bool(
            best_matches(rest, [*(each.name for each in state.creatures), *(e for e in keys if "_" in e)])[0]
        )

    if not words:
        raise Incomplete("Type its name.")
    count = next((at for at in range(1, len(words)) if ends_the_name(at)), len(words))
    return _read_effect(as_typed(words, count), None, focus, words[count:])


def _read_removal(focus: Focus, words: Words) -> Offer:
    state = focus.state
    worn = list(dict.fromkeys(effect.name for each in state.creatures for effect in each.effects))
    count, matches = best_matches(words, worn)
    if not worn:
        raise Refusal("Nobody has an effect.", code="no-effect")
    if len(matches) != 1:
        raise Incomplete("Say which effect.", () if words else worn)
    having = [each for each in state.creatures if any(effect.name == matches[0] for effect in each.effects)]
    named = read_arguments(focus, [], words[count:]).everyone
    creatures = [each for each in having if each in (named or focus.subjects)] or ([] if named else having)
    if not creatures:
        raise Refusal(f"“{matches[0]}” isn't on {names(named)}.", code="no-effect")
    taken = [steps.RemoveEffect(who=each.id, name=matches[0]) for each in creatures]
    return all_of(taken, title(f"Take “{matches[0]}” off", creatures, ()))
