"""The start and the end of a Pathfinder creature's turn, phase by phase."""

from collections.abc import Hashable

from swimtracker.core.checks import roll_amount
from swimtracker.core.declarations import Phase, reads_nothing
from swimtracker.core.dice import passed
from swimtracker.core.model.events import Harm
from swimtracker.core.model.figures import Part, add_up
from swimtracker.core.model.state import Encounter
from swimtracker.core.recovery import ROUNDS_IN_AN_HOUR
from swimtracker.core.ruleset import OddsHints
from swimtracker.d20 import abilities, water
from swimtracker.d20.grips import end_neglected_grips
from swimtracker.rules.pf1 import hazards, health
from swimtracker.rules.pf1.breath import endurance, hold_breath
from swimtracker.rules.pf1.conditions import denied_dex
from swimtracker.rules.pf1.model import Pf1Creature, Pf1Play
from swimtracker.rules.pf1.swim_checks import stay_afloat, swim_check

DYING_DC = add_up(Part("to stabilize", 10, "dying"))
FATIGUE_DC = add_up(Part("an hour's swim", 20, "fatigue"))


def _apply_current(play: Pf1Play, id: int) -> None:
    stay_afloat(play, id)
    water.sink_and_drift(play, id)


def _check_dying(play: Pf1Play, id: int) -> None:
    creature = play[id]
    if play.so_far.began_dying and health.status(creature) == "dying" and not health.regenerates(creature):
        wounds = Part("negative hit points", creature.current_hp, "dying", tracked=True)
        if health.con_check(play, creature, "dying", DYING_DC, wounds):
            play.update(id, stable=True)
        else:
            health.lose_hp(play, id, creature.current_hp - 1, "dying")


def _check_fatigue(play: Pf1Play, id: int) -> None:
    creature = play[id]
    if play.so_far.swam and creature.con:
        an_hour = play.update(id, swum=creature.swum + 1).swum % ROUNDS_IN_AN_HOUR == 0
        if an_hour and not passed(swim_check(play, id, "fatigue", FATIGUE_DC, endurance(creature)).outcome):
            health.roll_damage(play, id, 1, 6, "fatigue", "fatigue", nonlethal=True)


def _heal_naturally(play: Pf1Play, id: int) -> None:
    creature = play[id]
    amount = creature.fast_healing + creature.regeneration_now
    if not amount or creature.drowning:
        return
    is_hurt = creature.current_hp < creature.max_hp or creature.nonlethal or _bleed_of(creature)
    if is_hurt or abilities.effect_named(creature, health.HYPOTHERMIA):
        health.heal(play, id, amount)


def _bleed_of(creature: Pf1Creature) -> str | None:
    """Of several, the one put on last."""
    return next(
        (each.traits.bleed for each in reversed(creature.effects) if each.traits.bleed is not None), None
    )


def _bleed(play: Pf1Play, id: int) -> None:
    if dice := _bleed_of(play[id]):
        rolled = roll_amount(play, play[id], dice, "bleed", source="bleeding")
        health.damage(play, id, Harm(rolled.amount, "bleed", dice=rolled.dice, rolled=rolled.total))


def _pay_for_ferocity(play: Pf1Play, id: int) -> None:
    creature = play[id]
    if creature.current_hp < 0 and creature.has_feat("ferocity"):
        health.lose_hp(play, id, creature.current_hp - 1, "ferocity")


def _begin(play: Pf1Play, id: int) -> None:
    creature = play[id]
    had_turn = creature.had_turn or not (creature.surprised and play.state.round == 1)
    if (had_turn, 0) != (creature.had_turn, creature.reactions):
        play.update(id, had_turn=had_turn, reactions=0)


def _what_swimming_reads(state: Encounter, creature: Pf1Creature) -> Hashable:
    return health.status(creature), creature.penalty("str")


START_PHASES = (Phase("begin", _begin, in_odds=False),)
PHASES = (
    Phase("grip", end_neglected_grips, moves=True, depends_on=reads_nothing),
    Phase("current", _apply_current, moves=True, depends_on=_what_swimming_reads),
    Phase("breath", hold_breath, depends_on=reads_nothing),
    Phase("dying", _check_dying, depends_on=reads_nothing),  # one that began its turn dying has no odds
    Phase("fatigue", _check_fatigue, in_odds=False),
    Phase("healing", _heal_naturally, depends_on=reads_nothing),
    Phase("bleed", _bleed, depends_on=reads_nothing),
    Phase("ferocity", _pay_for_ferocity, depends_on=reads_nothing),
    Phase("rapids", hazards.rapids, depends_on=hazards.rapids_hit),
    Phase("cold", hazards.cold, depends_on=hazards.in_cold),
    Phase("pressure", hazards.pressure, depends_on=hazards.pressure_dice),
    Phase("auras", abilities.work_auras, in_odds=False),
    Phase("repeated saves", abilities.repeat_saves, depends_on=denied_dex),
)


class Pf1Odds(OddsHints[Pf1Creature]):
    def essentials(self, creature: Pf1Creature) -> Pf1Creature:
        return water.only_swimming(creature, surprised=False, had_turn=True, failed_swim=False, swum=0)

    def hold_for(self, creature: Pf1Creature) -> bool:
        """A poison may put on effects that run out, and cold that stops regeneration does."""
        repeats = [each.traits.repeat for each in creature.effects if each.traits.repeat]
        return not (
            creature.stops_regeneration or any(each.doses and each.ability.effect for each in repeats)
        )

    def changed_by_moves(self, creature: Pf1Creature) -> tuple[str, ...]:
        strain = ("current_hp", "temp_hp", "stable") if health.status(creature) == "disabled" else ()
        return ("exerted", *strain)
