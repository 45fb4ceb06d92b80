"""Casting, and abilities that work on their targets unless they save."""

from collections.abc import Sequence

from swimtracker.core import queries
from swimtracker.core.checks import roll_amount
from swimtracker.core.handlers.health import ending_in, put_on
from swimtracker.core.model.effects import Effect
from swimtracker.core.model.events import DiceRolled, GameEvent, ref
from swimtracker.core.refusal import Refusal
from swimtracker.d20.model import Ability, Cast, D20Creature, D20Play, Save
from swimtracker.d20.ruleset import Working, rules_of


def cast(play: D20Play, caster: D20Creature, step: Cast) -> None:
    with play.rules.economy.pay(play, caster, step):
        if not rules_of(play.state).saves.casting_holds(play, play[caster.id], step):
            play.emit(GameEvent(rule="casting", who=ref(caster), what="spell-lost"))


def save(play: D20Play, step: Save) -> None:
    """The GM's step, for an ability that nobody lists."""
    if not step.who:
        raise Refusal('"who" must name at least one creature.', "save", code="missing")
    keys = {key: getattr(step, key) for key in ("dc", "damage", "half", "effect", "rounds")}
    work(play, Ability(name="", save=step.kind, **keys), step.who)


def work(play: D20Play, ability: Ability, targets: Sequence[int]) -> None:
    damage = None if ability.damage is None else roll_amount(play, None, ability.damage, "save")
    if damage and damage.dice:
        play.emit(
            DiceRolled(rule="save", text="Damage", dice=damage.dice, shown=damage.shown, total=damage.total)
        )
    for id in targets:
        if queries.alive(play.state, play[id]):
            rules_of(play.state).saves.work_on(play, id, Working(ability, damage))


def give(play: D20Play, id: int, name: str, rounds: int | None, rule: str) -> None:
    """Puts on a condition, by the rules."""
    put_on(play, id, Effect(name, play.rules.traits(name), ending_in(play, rounds)), rule)
