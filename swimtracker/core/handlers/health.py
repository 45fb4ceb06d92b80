"""The GM's steps on one creature's health: damage, healing, falls and effects."""

from collections.abc import Callable, Iterable
from typing import Any

from swimtracker.core import queries
from swimtracker.core.checks import Rolled, roll_amount
from swimtracker.core.fields import normalize, pick
from swimtracker.core.handlers import order
from swimtracker.core.handlers.movement import need_open_water, to_surface
from swimtracker.core.model.effects import Effect, Rank
from swimtracker.core.model.events import EffectBegan, EffectEnded, Harm, Healed, ref
from swimtracker.core.model.state import Creature
from swimtracker.core.model.steps import AddEffect, Damage, Fall, Heal, RemoveEffect
from swimtracker.core.model.water import deck_height
from swimtracker.core.play import AnyPlay
from swimtracker.core.refusal import Refusal

MAX_EFFECTS = 100


def damage(play: AnyPlay, step: Damage) -> None:
    rolled = roll_amount(play, play[step.who], step.amount, "gm", by_gm=True)
    play.rules.health.damage(play, step.who, Harm(rolled.amount, "gm", rolled.dice, rolled.total))


def roll_healing(play: AnyPlay, step: Heal) -> Rolled:
    creature = play[step.who]
    if not queries.alive(play.state, creature):
        play.forbid(f"{creature.name} is dead, and can't be healed.", "damage", code="dead")
    return roll_amount(play, creature, step.amount, "gm", purpose="healing", by_gm=True)


def heal(play: AnyPlay, step: Heal) -> None:
    rolled = roll_healing(play, step)
    give_hit_points(play, step.who, rolled, temp=step.temp)


def give_hit_points(play: AnyPlay, id: int, rolled: Rolled, *, temp: bool) -> None:
    creature = play[id]
    if temp:
        play.emit(
            Healed(
                rule="damage",
                who=ref(creature),
                amount=rolled.amount,
                dice=rolled.dice,
                temp=True,
                hp=creature.current_hp,
            )
        )
        play.update(creature.id, temp_hp=max(creature.temp_hp, rolled.amount))
    else:
        play.rules.health.heal(play, creature.id, rolled.amount, rolled.dice)


def fall(play: AnyPlay, step: Fall) -> None:
    creature = play[step.who]
    need_open_water(play, creature)
    if creature.is_carried:
        play.let_go(creature.id)
    to_surface(play, creature, "fall", "falling")
    feet = deck_height(play.state.water, creature.x) if step.feet is None else step.feet
    play.rules.health.fall(play, step.who, feet)


def ending_in(play: AnyPlay, rounds: int | None) -> tuple[int, Rank] | None:
    """When an effect of so many rounds would end, if it were put on now."""
    round, point = order.now(play.state)
    play.change(reached=max(play.state.reached, point))
    return None if rounds is None else (round + rounds, point)


def tell_of_effect(play: AnyPlay, creature: Creature, effect: Effect[Any], rule: str) -> None:
    rounds = effect.ends and max(1, effect.ends[0] - order.now(play.state)[0])
    play.emit(
        EffectBegan(
            rule=rule, who=ref(creature), name=effect.label, rounds=rounds, seen_as=effect.traits.seen_as
        )
    )


def tell_of_endings(
    play: AnyPlay, creature: Creature, ended: Iterable[Effect[Any]], rule: str, *, expired: bool = False
) -> None:
    for effect in ended:
        name, seen_as = effect.label, effect.traits.seen_as
        play.emit(EffectEnded(rule=rule, who=ref(creature), name=name, expired=expired, seen_as=seen_as))


def put_on(
    play: AnyPlay, id: int, effect: Effect[Any], rule: str, instead_of: Effect[Any] | None = None
) -> None:
    """In place of any of that name, or else of the one given."""
    creature = play[id]
    tell_of_effect(play, creature, effect, rule)
    replaced = normalize((instead_of or effect).name)
    others = [each for each in creature.effects if normalize(each.name) != replaced]
    if len(others) >= MAX_EFFECTS:
        raise Refusal(f"A creature can have at most {MAX_EFFECTS} effects.", code="too-many")
    play.update(id, effects=(*others, effect))


def take_off(play: AnyPlay, id: int, over: Callable[[Any], object], rule: str) -> None:
    """Ends each of its effects for which `over` is true."""
    creature = play[id]
    if ended := [each for each in creature.effects if over(each)]:
        tell_of_endings(play, creature, ended, rule)
        play.update(id, effects=tuple([each for each in creature.effects if each not in ended]))


def ending_of(play: AnyPlay, step: AddEffect[Any]) -> tuple[int, Rank] | None:
    rounds = step.rounds
    if isinstance(rounds, str):
        rolled = roll_amount(play, play[step.who], rounds, "gm", purpose="duration", by_gm=True)
        rounds = max(1, rolled.total)
    return ending_in(play, rounds)


def add_effect(play: AnyPlay, step: AddEffect[Any]) -> None:
    traits = play.rules.traits(step.name) if step.traits is None else step.traits
    put_on(play, step.who, Effect(step.name, traits, ending_of(play, step)), "gm")


def remove_effect(play: AnyPlay, step: RemoveEffect) -> None:
    creature = play[step.who]
    name = pick(step.name, (effect.name for effect in creature.effects), f"effect on {creature.name},")
    take_off(play, creature.id, lambda effect: effect.name == name, "gm")
