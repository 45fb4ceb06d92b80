"""What a Pathfinder action costs: a share of the turn, the turn's Swim check, and air."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from swimtracker.core import queries
from swimtracker.core.dice import Outcome, passed
from swimtracker.core.handlers import order
from swimtracker.core.model import steps
from swimtracker.core.model.events import Harm
from swimtracker.core.model.state import Encounter
from swimtracker.core.ruleset import Economy, Plan
from swimtracker.d20.water import spend_air
from swimtracker.rules.pf1 import health
from swimtracker.rules.pf1.conditions import is_surprise_round, swims_easily
from swimtracker.rules.pf1.model import Cost, Pf1Creature, Pf1Play, Pf1Turn, Pierce, Swim, Use
from swimtracker.rules.pf1.swim_checks import stay_afloat, turn_check

_COST_NAMES: dict[Cost, str] = {
    "move": "move action", "standard": "standard action", "double": "two moves", "full": "full round",
    "run": "run", "free": "free action",
}  # fmt: skip


class Pf1Economy(Economy[Pf1Creature]):
    def new_turn(self, creature: Pf1Creature) -> Pf1Turn:
        return Pf1Turn(began_dying=health.status(creature) == "dying")

    @contextmanager
    def pay(
        self,
        play: Pf1Play,
        actor: Pf1Creature,
        step: steps.Action,
        target: int | None = None,
        text: str = "",
        cost: Cost | None = None,
    ) -> Iterator[bool]:
        so_far, cost = play.so_far, cost or _cost_of(step)
        is_swim = isinstance(step, Swim) or (
            isinstance(step, steps.ClimbOut) and queries.swimming(play.state, actor)
        )
        if is_swim and has_failed_its_swim(so_far, actor):
            reason = f"{actor.name} failed this turn's Swim check, and makes no progress."
            play.forbid(reason, "swim-check", code="failed-swim")
        moves = step.is_movement or (isinstance(step, Use) and step.to)
        for victim in play.state.held_by(actor) if moves else ():
            if victim.hold and victim.hold.won:
                reason = f"{actor.name} holds {victim.name}, and can move only by a grapple check."
                play.forbid(reason, "grapple", code="holding")
        if why_not := obstacle(play.state, actor, cost):
            play.forbid(why_not, "actions", code="no-action")
        text = step.text if isinstance(step, steps.Act) else text
        with play.acting(actor, step, _COST_NAMES[cost], "actions", target, text=text):
            if cost == "free":
                yield True
                return
            spent = so_far.actions_spent + (1 if cost in ("move", "standard") else 2)
            play.mark(acted=True, actions_spent=spent, standard=so_far.standard or cost == "standard")
            if not step.is_movement:
                stay_afloat(play, actor.id)
            yield not is_swim or turn_check(play, actor.id)
            if cost in ("standard", "full", "run"):
                play.update(actor.id, exerted=True)
            if cost == "standard" and health.status(actor) == "disabled":
                health.damage(play, actor.id, Harm(1, "strain"))

    def after_out_of_turn(self, play: Pf1Play, id: int) -> None:
        if play[id].exerted:
            spend_air(play, id, 1, "air", exerted=False)

    def begin_readied(self, play: Pf1Play, id: int, before: int) -> None:
        """It has one action, makes no second Swim check, and from now on acts just before the other."""
        creature, others = play[id], [each for each in play.state.creatures if each.id != id]
        swim: Outcome | None = "failure" if creature.failed_swim else "success"
        play.change(so_far=Pf1Turn(actions_spent=1, swim=swim if id in play.state.done else None))
        play.tell(creature, "interrupts", "readied")
        at = others.index(play[before])
        order.place_after(play, id, others[at - 1] if at else None)

    def actions_left(self, state: Encounter, creature: Pf1Creature) -> str:
        if not obstacle(state, creature, "full"):
            return "a full turn"
        if not obstacle(state, creature, "standard"):
            return "a standard or move action"
        return "no action" if obstacle(state, creature, "move") else "a move action"

    def swim_turns(self, state: Encounter, creature: Pf1Creature) -> list[Plan]:
        if _limited_by(creature) or creature.has("move_only"):
            return [(Swim(to="air", action="move"),)]
        return [(Swim(to="air", action="double"),), (Swim(to="air", action="full"),)]


ECONOMY = Pf1Economy()


def _cost_of(step: steps.Action) -> Cost:
    if isinstance(step, Pierce):
        return "full"
    return getattr(step, "action", "move" if isinstance(step, steps.Movement | steps.Grab) else "standard")


def has_failed_its_swim(so_far: Pf1Turn, creature: Pf1Creature) -> bool:
    return so_far.swim is not None and not passed(so_far.swim) and not swims_easily(creature)


def obstacle(
    state: Encounter, creature: Pf1Creature, cost: Cost, so_far: Pf1Turn | None = None
) -> str | None:
    """Why the turn has no room for such an action, if it hasn't."""
    so_far, long = so_far or cast(Pf1Turn, state.so_far), cost not in ("move", "standard")
    if creature.surprised and state.round == 1:
        return f"{creature.name} is surprised, and can't act in this round."
    if creature.has("move_only") and (so_far.acted or cost != "move"):
        return f"{creature.name} can take only one move action."
    if cost == "free":
        return None
    if so_far.acted or long:
        limit = _limited_by(creature) or "in a surprise round" * is_surprise_round(state)
        if limit:
            return f"{creature.name} is {limit}, and has only one move or standard action."
    if so_far.actions_spent >= 2:
        return f"{creature.name} has no action left in this turn."
    if long and so_far.actions_spent:
        return f"{creature.name} has acted already, and that takes the whole turn."
    if cost == "standard" and so_far.standard:
        return f"{creature.name} has taken a standard action already."
    return None


def _limited_by(creature: Pf1Creature) -> str | None:
    """The status or effect that leaves it only one action."""
    status = health.status(creature)
    if status in ("staggered", "disabled"):
        return status
    return next((each.name for each in creature.in_force if each.traits.one_action), None)
