"""Pathfinder's Swim checks, and the one that each turn calls for."""

from collections.abc import Mapping

from swimtracker.core import queries
from swimtracker.core.checks import make_check, pass_or_fail
from swimtracker.core.dice import Outcome, passed
from swimtracker.core.handlers import movement
from swimtracker.core.handlers.turns import use_up_aid
from swimtracker.core.model.events import Checked
from swimtracker.core.model.figures import Figure, Part, add_up
from swimtracker.core.model.state import Encounter
from swimtracker.d20.model import ability_modifier
from swimtracker.d20.rolls import if_certain, may_fail_badly
from swimtracker.rules.pf1.conditions import score_penalty, swims_easily, treading
from swimtracker.rules.pf1.model import Cover, Pf1Creature, Pf1Play, settings

SWIM_SPEED_BONUS = 8


def swim_modifier(state: Encounter, creature: Pf1Creature) -> Figure:
    if creature.swim is not None:
        parts = [Part("Swim", creature.swim, "sheet")]
    else:
        ranks = creature.swim_ranks
        parts = [
            Part("Strength", ability_modifier(creature.strength), "skill"),
            Part("ranks", ranks, "skill"),
            Part("class skill", 3 * (creature.swim_class_skill and ranks > 0), "skill"),
            Part("armor", creature.armor_penalty, "skill"),
            Part("Athletic", (4 if ranks >= 10 else 2) * creature.has_feat("athletic"), "athletic"),
            Part("swim speed", SWIM_SPEED_BONUS * (creature.swim_speed > 0), "swim-speed"),
        ]
    if not creature.swim_speed and queries.swim_speed(creature):
        parts.append(Part("granted swim speed", SWIM_SPEED_BONUS, "swim-speed", tracked=True))
    return add_up(*parts, score_penalty(creature, "str"), *queries.swim_adjustments(state, creature))


def swim_check(
    play: Pf1Play,
    id: int,
    kind: str,
    dc: Figure,
    *bonuses: Part,
    target: Pf1Creature | None = None,
    covers: Mapping[Outcome, Cover] | None = None,
) -> Checked:
    state, creature = play.state, play[id]
    modifier = add_up(*swim_modifier(state, creature).parts, *bonuses)
    stormy = queries.stretch_of(state, target or creature).conditions == "stormy"
    at_ease = bool(queries.swim_speed(creature)) or not (settings(state).threatened or stormy)
    takes_ten = at_ease and kind != "aid" and 10 + modifier.total >= dc.total
    check = make_check(
        play, creature, kind, dc, modifier, "swim-check" if kind == "swim" else kind,
        grade=may_fail_badly if kind in ("swim", "pierce") else pass_or_fail,
        shortcut=if_certain(dc, modifier) or ("take 10" if takes_ten else None), target=target,
        details=covers,
    )  # fmt: skip
    use_up_aid(play, id)
    return check


def record_turn_check(play: Pf1Play, id: int, outcome: Outcome) -> None:
    """Call it after any sinking, since only one that is treading water can be off balance."""
    play.mark(swim=outcome)
    if play[id].failed_swim == passed(outcome):
        play.update(id, failed_swim=not passed(outcome))


def turn_check(play: Pf1Play, id: int) -> bool:
    """Makes the turn's Swim check, unless it is made or excused. False if it failed just now."""
    creature = play[id]
    if play.so_far.swim is not None or swims_easily(creature):
        return True
    check = swim_check(play, id, "swim", add_up(queries.stretch_of(play.state, creature).swim_dc))
    if check.outcome == "bad failure":
        with play.because_of(check):
            movement.sink(play, id)
    record_turn_check(play, id, check.outcome)
    play.mark(swam=True)
    return passed(check.outcome)


def stay_afloat(play: Pf1Play, id: int) -> None:
    """The turn's check, for one that is treading water by its own efforts."""
    creature = play[id]
    is_free = queries.able(play.state, creature) and not movement.anchored(creature)
    if is_free and treading(play.state, creature):
        turn_check(play, id)
