"""What the d20 games do alike in the water: standing, spending air, sinking and drifting."""

from typing import Any, TypeVar

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.handlers import movement, plain_actions
from swimtracker.core.handlers.health import take_off
from swimtracker.core.model.events import BreathHeld, ref
from swimtracker.core.model.steps import Stand
from swimtracker.core.model.water import Stretch
from swimtracker.core.ruleset import Movement
from swimtracker.d20.model import D20Creature, D20Play

C = TypeVar("C", bound=D20Creature)


class D20Movement(Movement[C]):
    def can_stand(self, creature: C, stretch: Stretch, /) -> bool:
        height = creature.height_ft
        return 2 * stretch.depth <= height or (stretch.conditions == "calm" and stretch.depth < height)


def stand(play: D20Play, creature: D20Creature, step: Stand, *, in_place: bool) -> None:
    """`in_place`: it only gets up from prone. Otherwise it also stands up out of shallow water."""
    if in_place:
        movement.need_freedom(play, creature)
        with play.rules.economy.pay(play, creature, step):
            pass
    else:
        plain_actions.stand(play, creature, step)
    take_off(play, creature.id, lambda effect: effect.traits.prone, "prone")


def spend_air(play: D20Play, id: int, rounds: int, rule: str, **changes: Any) -> None:
    """`changes` are more fields of the creature."""
    creature = play[id]
    air, full = max(0, creature.air - rounds), play.rules.breath.full(play.state, creature)
    play.emit(BreathHeld(rule=rule, who=ref(creature), before=creature.air, air=air, full=full))
    play.update(id, air=air, **changes)


def sink_and_drift(play: D20Play, id: int) -> None:
    """A phase. Only one that can't act sinks."""
    if not queries.able(play.state, play[id]):
        movement.sink(play, id)
    movement.drift(play, id)


def only_swimming(creature: C, **changes: Any) -> C:
    """For a game's `OddsHints.essentials`: without what it fights with, and with those `changes`."""
    return replace(
        creature, attacks=(), abilities=(), last_weapon=None, used=(), recharging=(), reactions=0,
        safe_from=(), **changes,
    )  # fmt: skip
