"""Three actions and a reaction, the multiple attack penalty, and the air that an action costs."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

from swimtracker.core import queries
from swimtracker.core.handlers import plain_actions, turns
from swimtracker.core.model import steps
from swimtracker.core.model.figures import Part
from swimtracker.core.model.state import Encounter
from swimtracker.core.refusal import Refusal
from swimtracker.core.ruleset import Economy, Plan
from swimtracker.d20 import abilities
from swimtracker.rules.pf2e import conditions
from swimtracker.rules.pf2e.breath import lose_air
from swimtracker.rules.pf2e.model import (
    ACTION,
    ACTIONS,
    Cost,
    Pf2Ability,
    Pf2Creature,
    Pf2Play,
    Pf2Turn,
    settings,
    turn_of,
)
from swimtracker.rules.pf2e.steps import Act, Cast, Dive, Enter, Escape, MakeAttack, Maneuver, Swim, Use

_SPENT = "◇"


def cost_in_words(cost: Cost) -> str:
    if isinstance(cost, int):
        return f"{cost} action{'s' * (cost > 1)}"
    return "free action" if cost == "free" else cost


def _ability_of(actor: Pf2Creature, step: steps.Action) -> Pf2Ability | None:
    return cast(Pf2Ability, abilities.named(actor, step.using)) if isinstance(step, Use) else None


def cost_of(actor: Pf2Creature, step: steps.Action) -> Cost:
    ability = _ability_of(actor, step)
    cost: Cost = ability.cost if ability else getattr(step, "action", 1) if step.needs_turn else "reaction"
    return "free" if getattr(step, "free", False) and cost != "reaction" else cost


def actions_left(state: Encounter) -> int:
    so_far = turn_of(state)
    return max(0, so_far.actions - so_far.spent)


def obstacles(state: Encounter, actor: Pf2Creature, cost: Cost) -> Iterator[Refusal]:
    if actor.value("stunned"):
        yield Refusal(f"{actor.name} is stunned.", "stunned", code="no-action")
    elif cost == "reaction" and actor.reactions:
        yield Refusal(f"{actor.name} has spent its reaction.", "reaction", code="no-reaction")
    elif isinstance(cost, int) and cost > (left := actions_left(state)):
        has = f"only {cost_in_words(left)}" if left else "no action"
        yield Refusal(f"{actor.name} has {has} left in this turn.", "actions", code="no-action")


def need(play: Pf2Play, actor: Pf2Creature, cost: Cost) -> None:
    play.forbid_each(obstacles(play.state, actor, cost))


def attack_penalty(state: Encounter, actor: Pf2Creature, step: Any, *, agile: bool = False) -> Part:
    """A total that a player calls out holds it already, unless the setting says otherwise."""
    made = 0 if cost_of(actor, step) == "reaction" else turn_of(state).attacks
    earlier = min(2, made if step.map is None else step.map)
    return Part("multiple attacks", -earlier * (4 if agile else 5), "map", tracked=settings(state).add_map)


def _regained(creature: Pf2Creature) -> tuple[int, int]:
    """The actions that it gets as its turn starts, and those that it would with nothing to hinder it."""
    whole = ACTIONS + bool(creature.value("quickened"))
    return max(0, whole - max(creature.value("slowed"), creature.value("stunned"))), whole


def regain_actions(play: Pf2Play, id: int) -> None:
    actions, whole = _regained(play[id])
    play.mark(actions=actions)
    if play[id].reactions or play[id].put_off is not None:
        play.update(id, reactions=0, put_off=None)
    conditions.lower(play, id, "stunned", whole, "stunned")


class Pf2Economy(Economy[Pf2Creature]):
    readied_is_a_turn = False

    def new_turn(self, creature: Pf2Creature) -> Pf2Turn:
        return Pf2Turn(actions=_regained(creature)[0] if creature.put_off is None else creature.put_off)

    def needs_turn(self, actor: Pf2Creature, step: steps.Action) -> bool:
        return cost_of(actor, step) != "reaction"

    @contextmanager
    def pay(
        self,
        play: Pf2Play,
        actor: Pf2Creature,
        step: steps.Action,
        target: int | None = None,
        *,
        cost: Cost | None = None,
        counts: bool | None = None,
    ) -> Iterator[bool]:
        """`counts`: whether it adds to the multiple attack penalty, if not as its kind of step does."""
        id, ability, cost = actor.id, _ability_of(actor, step), cost or cost_of(actor, step)
        is_spell = isinstance(step, Cast) or (ability is not None and ability.level is not None)
        if counts is None:
            is_attack = isinstance(step, MakeAttack | Maneuver | Escape) or getattr(step, "attack", False)
            counts = is_attack or bool(ability and ability.touch)
        if not isinstance(step, MakeAttack):  # its objections have this
            need(play, actor, cost)
        text = ability.name if ability else getattr(step, "text", "")
        told = Cast() if is_spell else step
        with play.acting(actor, told, cost_in_words(cost), "actions", target, text=text):
            if cost == "reaction":
                play.update(id, reactions=1)
            else:
                so_far, spent = play.so_far, cost if isinstance(cost, int) else 0
                enters = isinstance(step, Enter | Dive)
                play.mark(acted=True, spent=so_far.spent + spent, just_hit=None, just_entered=enters)
            yield True
            if cost != "reaction" and (counts or is_spell):
                play.mark(attacks=play.so_far.attacks + counts)
                if not queries.can_breathe(play.state, play[id]):
                    play.update(id, exerted=True)
            if (step.is_movement or (ability and ability.move)) and play[id].spot != actor.spot:
                for victim in play.state.held_by(actor):
                    if not victim.is_carried:
                        play.let_go(victim.id)
            is_subtle = ability.has_tag("subtle") if ability else getattr(step, "subtle", False)
            if getattr(step, "speaks", False) or (is_spell and not is_subtle):
                lose_air(play, id, "speaking", None)

    def after_out_of_turn(self, play: Pf2Play, id: int) -> None:
        if play[id].exerted:
            lose_air(play, id, "air")
            play.update(id, exerted=False)

    def begin_readied(self, play: Pf2Play, id: int, before: int) -> None:
        """One action, for its reaction."""
        need(play, play[id], "reaction")
        play.change(so_far=Pf2Turn(actions=1, swam=True))
        play.tell(play.update(id, reactions=1), "interrupts", "readied")

    def actions_left(self, state: Encounter, creature: Pf2Creature) -> str:
        so_far, left = turn_of(state), 0 if creature.value("stunned") else actions_left(state)
        marks = ACTION * left + _SPENT * (max(ACTIONS, so_far.actions) - left)
        return f"{marks} {cost_in_words(left) if left else 'no action'}".replace(" ", "\N{NO-BREAK SPACE}")

    def cost_of_offer(self, costs: Sequence[str]) -> str:
        return ACTION * sum(int(each[0]) for each in costs if each[0].isdigit()) or next(iter(costs), "")

    def swim_turns(self, state: Encounter, creature: Pf2Creature) -> list[Plan]:
        return [(Swim(to="air"),) * (ACTIONS + 1)]  # the last is refused, unless it is quickened

    def attacking_turn(self) -> Plan:
        return (Act(attack=True),)


ECONOMY = Pf2Economy()


def release(play: Pf2Play, creature: Pf2Creature, step: steps.Release) -> None:
    need(play, creature, "free")
    plain_actions.release(play, creature, step)


def put_off(play: Pf2Play, step: steps.Delay | steps.Wait) -> None:
    """It keeps the actions that it regained."""
    if creature := cast(Pf2Creature | None, play.state.current):
        need(play, creature, "free")
        play.update(creature.id, put_off=play.so_far.actions)
    if isinstance(step, steps.Delay):
        turns.delay(play, step)
    else:
        turns.wait(play, step)
