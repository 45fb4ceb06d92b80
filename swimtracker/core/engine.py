"""The one way in to the rules."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from swimtracker.core import afflictions, facts, order, rescue, roster, scene, steps
from swimtracker.core.dice import Dice
from swimtracker.core.events import Event
from swimtracker.core.play import AnyPlay, Play
from swimtracker.core.refusal import Refusal
from swimtracker.core.ruleset import Ruleset
from swimtracker.core.state import Encounter
from swimtracker.core.steps import Action, Step

_SHARED: Mapping[type[Step], Callable[[AnyPlay, Any], None]] = {
    steps.Start: order.start,
    steps.End: order.end,
    steps.Delay: order.delay,
    steps.Reorder: order.reorder,
    steps.Damage: afflictions.damage,
    steps.Heal: afflictions.heal,
    steps.Fall: afflictions.fall,
    steps.AddEffect: afflictions.add_effect,
    steps.RemoveEffect: afflictions.remove_effect,
    steps.Attach: rescue.attach,
    steps.Detach: rescue.detach,
    steps.Add: roster.add,
    steps.Remove: roster.remove,
    steps.Set: roster.correct,
    steps.PlaceAt: roster.place,
    steps.Confirm: roster.confirm,
    steps.GiveOrders: roster.give_orders,
    steps.ChangeWater: scene.change_water,
    steps.LayWater: scene.lay_water,
    steps.ChangeSettings: scene.change_settings,
    steps.Retitle: scene.retitle,
    steps.Note: scene.note,
}


@cache
def steps_of(rules: Ruleset[Any]) -> Mapping[str, type[Any]]:
    """Every step of a game, by its name in a script."""
    kinds: list[type[Step]] = [*rules.actions, *rules.rulings, *_SHARED]
    return {kind.do: kind for kind in kinds}


def apply(state: Encounter, step: Step, dice: Dice) -> tuple[Encounter, tuple[Event, ...]]:
    """The encounter after the step, and what happened.

    Raises `Refusal` if the rules don't allow it, and `RollNeeded` if `dice` can't give a die.
    """
    if steps_of(state.rules).get(step.do) is not type(step):
        raise Refusal(f'{state.rules.title} has no such "{step.do}" step.')
    play: AnyPlay = Play(state, dice, force=step.force)
    if isinstance(step, Action):
        _act(play, step)
    else:
        (_SHARED.get(type(step)) or state.rules.rulings[type(step)])(play, step)
    order.keep_turn_valid(play)
    return play.state, tuple(play.events)


def _act(play: AnyPlay, step: Action) -> None:
    rules, so_far = play.state.rules, play.state.so_far
    current = order.whose_turn(play.state)
    actor = current if step.who is None else play[step.who]
    out_of_turn = actor.id != current.id
    if out_of_turn:
        play.forbid(f"It is {current.name}'s turn, not {actor.name}'s.", "order")
        play.change(so_far=rules.turn_type())
    if not facts.able(play.state, actor):
        play.forbid(f"{actor.name} is unable to act.", "status")
    rules.actions[type(step)](play, actor, step)
    if out_of_turn:
        rules.after_out_of_turn(play, actor.id)
        play.change(so_far=so_far)
