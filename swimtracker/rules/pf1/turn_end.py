"""The end of a Pathfinder creature's turn, phase by phase."""

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.checks import roll_amount
from swimtracker.core.declarations import Phase, reads_nothing
from swimtracker.core.dice import passed
from swimtracker.core.handlers import movement
from swimtracker.core.model.events import Harm
from swimtracker.core.model.figures import Part, add_up
from swimtracker.core.ruleset import OddsHints
from swimtracker.d20.grips import end_neglected_grips
from swimtracker.rules.pf1 import hazards, health
from swimtracker.rules.pf1.breath import endurance, hold_breath
from swimtracker.rules.pf1.conditions import firm_footing
from swimtracker.rules.pf1.model import Pf1Creature, Pf1Play
from swimtracker.rules.pf1.swim_checks import stay_afloat, swim_check

ROUNDS_IN_AN_HOUR = 600
DYING_DC = add_up(Part("to stabilize", 10, "dying"))
FATIGUE_DC = add_up(Part("an hour's swim", 20, "fatigue"))


def _apply_current(play: Pf1Play, id: int) -> None:
    stay_afloat(play, id)
    if not queries.able(play.state, play[id]):
        movement.sink(play, id)
    if not firm_footing(play.state, play[id]):
        movement.drift(play, id)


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
    if (
        amount
        and not creature.drowning
        and (creature.current_hp < creature.full_hp or creature.nonlethal or _bleed_of(creature))
    ):
        health.heal(play, id, amount)


def _bleed_of(creature: Pf1Creature) -> str | None:
    """Of several, the one put on last."""
    return next(
        (each.traits.bleed for each in reversed(creature.effects) if each.traits.bleed is not None), None
    )


def _bleed(play: Pf1Play, id: int) -> None:
    if dice := _bleed_of(play[id]):
        rolled = roll_amount(play, play[id], dice, "bleed")
        health.damage(play, id, Harm(rolled.amount, "bleed", dice=rolled.dice, rolled=rolled.total))


def _pay_for_ferocity(play: Pf1Play, id: int) -> None:
    creature = play[id]
    if creature.current_hp < 0 and creature.has_feat("ferocity"):
        health.lose_hp(play, id, creature.current_hp - 1, "ferocity")


PHASES = (
    Phase("grip", end_neglected_grips, moves=True, depends_on=reads_nothing),
    Phase("current", _apply_current, moves=True, depends_on=lambda state, creature: health.status(creature)),
    Phase("breath", hold_breath, depends_on=reads_nothing),
    Phase("dying", _check_dying, depends_on=reads_nothing),  # one that began its turn dying has no odds
    Phase("fatigue", _check_fatigue, in_odds=False),
    Phase("healing", _heal_naturally, depends_on=reads_nothing),
    Phase("bleed", _bleed, depends_on=reads_nothing),
    Phase("ferocity", _pay_for_ferocity, depends_on=reads_nothing),
    Phase("rapids", hazards.rapids, depends_on=hazards.rapids_hit),
    Phase("cold", hazards.cold, depends_on=hazards.in_cold),
    Phase("pressure", hazards.pressure, depends_on=hazards.pressure_dice),
)


class Pf1Odds(OddsHints[Pf1Creature]):
    def essentials(self, creature: Pf1Creature) -> Pf1Creature:
        if creature.failed_swim or creature.swum or creature.attacks or creature.last_weapon:
            return replace(creature, failed_swim=False, swum=0, attacks=(), last_weapon=None)
        return creature

    def changed_by_moves(self, creature: Pf1Creature) -> tuple[str, ...]:
        strain = ("current_hp", "temp_hp", "stable") if health.status(creature) == "disabled" else ()
        return ("exerted", *strain)
