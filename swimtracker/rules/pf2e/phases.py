"""The start and the end of a turn, phase by phase."""

from collections.abc import Hashable

from swimtracker.core.checks import roll_amount
from swimtracker.core.declarations import Phase, reads_nothing
from swimtracker.core.dice import passed
from swimtracker.core.model.events import Harm
from swimtracker.core.model.figures import Part, add_up
from swimtracker.core.model.state import Encounter
from swimtracker.core.ruleset import OddsHints
from swimtracker.d20 import abilities, damage, water
from swimtracker.d20.grips import end_neglected_grips
from swimtracker.rules.pf2e import checks, conditions, health
from swimtracker.rules.pf2e.breath import BREATH, lose_air
from swimtracker.rules.pf2e.economy import regain_actions
from swimtracker.rules.pf2e.model import FIRST_BREATH_DC, Pf2Creature, Pf2Play, split_value
from swimtracker.rules.pf2e.movement import sink_and_drift

_BREATH_DC_STEP = 5
_PERSISTENT_DC = add_up(Part("to end it", 15, "persistent"))


def _heal_by_itself(play: Pf2Play, id: int) -> None:
    creature = play[id]
    amount = creature.fast_healing + creature.regeneration_now
    if amount and (creature.current_hp < creature.max_hp or creature.value("persistent bleed")):
        health.heal(play, id, amount)


def _hold_breath(play: Pf2Play, id: int) -> None:
    creature = play[id]
    if not creature.suffocating:
        lose_air(play, id, "air", BREATH.cost(creature))
        if creature.exerted:
            play.update(id, exerted=False)
        return
    earlier = creature.breath_dc - FIRST_BREATH_DC
    dc = add_up(Part("suffocating", FIRST_BREATH_DC, "breath"), Part("earlier saves", earlier, "breath"))
    outcome = checks.save(play, id, "fort", dc, "breath", name="breath")
    play.update(
        id,
        breath_dc=min(creature.breath_dc + _BREATH_DC_STEP, 999),
        exerted=False,
        dead=outcome == "critical failure",
    )
    if outcome == "failure":
        dice = f"{1 + max(0, earlier) // _BREATH_DC_STEP}d10"
        rolled = roll_amount(play, creature, dice, "breath", source="suffocation")
        health.take_blow(play, id, [Harm(rolled.amount, "suffocation", rolled.dice, rolled.total)])


def _suffer_persistent_damage(play: Pf2Play, id: int) -> None:
    for effect in play[id].in_force:
        name, dice = split_value(effect.name)
        if name.startswith(conditions.PERSISTENT) and not play[id].dead:
            rolled = roll_amount(play, play[id], dice or 1, "persistent", source=name)
            kind = name.removeprefix(conditions.PERSISTENT)
            damage.deal(play, id, damage.part_of(rolled, "persistent", "persistent", kind))
            if play[id].dead:
                return
            if passed(checks.flat(play, play[id], "flat", _PERSISTENT_DC, "persistent").outcome):
                conditions.end(play, id, [name], "persistent")


def _ease_fear(play: Pf2Play, id: int) -> None:
    conditions.lower(play, id, "frightened", 1)


def _air_and_healing(state: Encounter, creature: Pf2Creature) -> Hashable:
    return creature.air, creature.current_hp if creature.fast_healing or creature.regeneration else 0


START_PHASES = (
    Phase("healing", _heal_by_itself, depends_on=_air_and_healing),
    Phase("recovery", health.check_recovery, in_odds=False),  # one that is dying has no odds
    Phase("auras", abilities.suffer_auras, in_odds=False),
    Phase("actions", regain_actions, depends_on=reads_nothing),
)
END_PHASES = (
    Phase("water", sink_and_drift, moves=True, depends_on=_air_and_healing),
    Phase("breath", _hold_breath, depends_on=reads_nothing),
    Phase("persistent damage", _suffer_persistent_damage, depends_on=reads_nothing),
    Phase("repeated saves", abilities.repeat_saves, depends_on=reads_nothing),
    Phase("fear", _ease_fear, depends_on=reads_nothing),
    Phase("grips", end_neglected_grips, in_odds=False),
)


class Pf2Odds(OddsHints[Pf2Creature]):
    def essentials(self, creature: Pf2Creature) -> Pf2Creature:
        return water.only_swimming(creature, put_off=None)

    def hold_for(self, creature: Pf2Creature) -> bool:
        """Damage that stops regeneration puts on an effect that runs out."""
        return not creature.stops_regeneration

    def changed_by_moves(self, creature: Pf2Creature) -> tuple[str, ...]:
        return ("air", "exerted", *["current_hp"] * bool(creature.fast_healing or creature.regeneration))
