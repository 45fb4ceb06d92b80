"""`apply`, through which every step is played."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from msgspec.structs import asdict

from swimtracker.core import queries
from swimtracker.core.dice import Dice, RollNeeded
from swimtracker.core.handlers import (
    environment,
    exploration,
    health,
    holds,
    order,
    roster,
    time_passing,
    turns,
)
from swimtracker.core.model import steps
from swimtracker.core.model.result import PlayedStep, Result
from swimtracker.core.model.state import Encounter
from swimtracker.core.model.steps import Action, Step
from swimtracker.core.play import AnyPlay, Play
from swimtracker.core.refusal import Refusal
from swimtracker.core.ruleset import Ruleset

_SHARED: Mapping[type[Step], Callable[[AnyPlay, Any], None]] = {
    steps.Start: turns.start,
    steps.End: turns.end,
    steps.Delay: turns.delay,
    steps.Wait: turns.wait,
    steps.ActNow: turns.act_now,
    steps.PassTime: time_passing.pass_time,
    steps.Rest: time_passing.rest,
    steps.Reorder: order.reorder,
    steps.Damage: health.damage,
    steps.Heal: health.heal,
    steps.Fall: health.fall,
    steps.AddEffect: health.add_effect,
    steps.RemoveEffect: health.remove_effect,
    steps.Attach: holds.attach,
    steps.Detach: holds.detach,
    steps.Unrope: holds.unrope,
    steps.Add: roster.add,
    steps.Update: roster.update,
    steps.Remove: roster.remove,
    steps.Set: roster.correct,
    steps.PlaceAt: roster.place,
    steps.Confirm: roster.confirm,
    steps.GiveOrders: roster.give_orders,
    steps.ChangeWater: environment.change_water,
    steps.LayWater: environment.lay_water,
    steps.ChangeSettings: environment.change_settings,
    steps.Retitle: environment.retitle,
    steps.Note: environment.note,
    steps.RollDice: environment.roll_dice,
}


@cache
def steps_of(rules: Ruleset) -> Mapping[str, Any]:
    """Every class of step in a game, by its name in a script."""
    own: list[type[Step]] = [*rules.actions, *rules.gm_steps]
    return {kind.do: kind for kind in (*own, *_SHARED, *own)}  # the game's own come first, and win


def apply(state: Encounter, step: Step, dice: Dice) -> Result:
    """The encounter after the step, and what happened.

    Raises `Refusal` if the rules don't allow it, and `RollNeeded` if `dice` can't give a die.
    """
    kind = steps_of(state.rules).get(step.do)
    if kind is None or not issubclass(kind, type(step)):
        raise Refusal(f'{state.rules.title} has no such "{step.do}" step.', code="no-such-step")
    if kind is not type(step):  # shared code made it, and the game's own has more keys
        step = kind(**asdict(step))
    play: AnyPlay = Play(state, dice, force=step.force)
    try:
        if isinstance(step, Action):
            _act(play, step)
        else:
            (state.rules.gm_steps.get(type(step)) or _SHARED[type(step)])(play, step)
        turns.keep_turn_valid(play)
        if state.rules.after_step:
            state.rules.after_step(play)
    except RollNeeded as needed:
        needed.so_far = Result(play.state, tuple(play.events), (), tuple(play.guesses))
        raise
    exploration.note_visits(play)
    return Result(
        play.state,
        tuple(play.events),
        (PlayedStep(step, tuple(play.rolls), state.round, state.turn),),
        tuple(play.guesses),
    )


def _act(play: AnyPlay, step: Action) -> None:
    rules, so_far = play.rules, play.state.so_far
    current = order.whose_turn(play.state)
    actor = current if step.who is None else play[step.who]
    out_of_turn = actor.id != current.id and rules.economy.needs_turn(actor, step)
    if out_of_turn:
        play.forbid(f"It is {current.name}'s turn, not {actor.name}'s.", "order", code="not-its-turn")
        play.change(so_far=rules.turn_type())
    if not queries.able(play.state, actor):
        play.forbid(f"{actor.name} is unable to act.", "status", code="unable")
    rules.actions[type(step)](play, actor, step)
    if out_of_turn:
        rules.economy.after_out_of_turn(play, actor.id)
        play.change(so_far=so_far)
