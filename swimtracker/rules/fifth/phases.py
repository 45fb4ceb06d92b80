"""The start and the end of a turn, phase by phase."""

from collections.abc import Hashable

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.checks import roll_amount
from swimtracker.core.declarations import Phase, reads_nothing
from swimtracker.core.handlers.health import take_off
from swimtracker.core.model.figures import Part, add_up
from swimtracker.core.model.state import Encounter
from swimtracker.core.ruleset import OddsHints
from swimtracker.d20 import abilities, damage, water
from swimtracker.d20.model import among, with_amount
from swimtracker.rules.fifth import breath, health, rolls
from swimtracker.rules.fifth.conditions import KNOCKED_OUT
from swimtracker.rules.fifth.model import FifthCreature, FifthPlay

FRIGID_DC = add_up(Part("frigid water", 10, "frigid"))
_MINUTE = 10  # rounds


def _begin(play: FifthPlay, id: int) -> None:
    if play[id].reactions or play[id].legendary_spent:
        play.update(id, reactions=0, legendary_spent=0)
    take_off(play, id, lambda effect: effect.traits.until_turn, "duration")


def _recharge(play: FifthPlay, id: int) -> None:
    waiting = {
        each.name: each for each in play[id].abilities if abilities.is_recharging(play.state, play[id], each)
    }
    for name, ability in waiting.items():
        die = roll_amount(play, play[id], "1d6", "recharge", purpose="recharge").total
        is_back = die >= (ability.recharge or 1)
        what = "recharges" if is_back else "fails-to-recharge"
        play.tell(play[id], what, "recharge", f"{name} ({die} on 1d6)")
        if is_back:
            play.update(id, recharging=with_amount(play[id].recharging, name, 0))


def _fight_for_life(play: FifthPlay, id: int) -> None:
    """Drowning, regeneration, and the death save of one that was down before either."""
    was_down = health.status(play[id]) in ("dying", "drowning")
    if breath.starts_drowning(play[id]):
        breath.drown(play, play[id])
    _regenerate(play, play[id])
    if was_down and health.status(play[id]) in ("dying", "drowning"):
        health.make_death_save(play, id)


def _regenerate(play: FifthPlay, creature: FifthCreature) -> None:
    amount = creature.regeneration + creature.fast_healing * (creature.current_hp > 0)
    is_hurt = creature.current_hp < creature.max_hp or abilities.effect_named(creature, KNOCKED_OUT)
    if amount and is_hurt and not (creature.dead or creature.drowning or creature.has("no_regeneration")):
        play.rules.health.heal(play, creature.id, amount)
    if creature.regeneration and not play[creature.id].current_hp:
        play.update(creature.id, dead=True)


def _constrict(play: FifthPlay, id: int) -> None:
    for victim_id in [each.id for each in play.state.held_by(play[id])]:
        victim = play[victim_id]
        if (grip := victim.grip) and grip.constrict is not None and queries.alive(play.state, victim):
            rolled = roll_amount(play, play[id], grip.constrict, "sheet")
            part = damage.part_of(rolled, "constrict", "sheet", grip.damage_type, dealer=play[id])
            damage.deal(play, victim_id, replace(part, words=frozenset(grip.words)))


def in_frigid_water(state: Encounter, creature: FifthCreature) -> bool:
    if not (queries.stretch_of(state, creature).cold and queries.swimming(state, creature)):
        return False
    resists = creature.has("resists_all") or among([*creature.resist, *creature.immune], "cold")
    return not (creature.swim_speed or resists)


def turns_to_frigid_save(creature: FifthCreature) -> int:
    return _MINUTE * (creature.con + 1) - creature.cold_turns


def _chill(play: FifthPlay, id: int) -> None:
    creature = play[id]
    if not in_frigid_water(play.state, creature):
        if creature.cold_turns:
            play.update(id, cold_turns=0)
    elif turns_to_frigid_save(creature) > 1:
        play.update(id, cold_turns=creature.cold_turns + 1)
    else:
        play.update(id, cold_turns=_MINUTE * creature.con)
        if not (rolls.saves(play, id, "con", FRIGID_DC, "frigid") or creature.is_immune("exhaustion")):
            level = str(creature.exhaustion_level + 1)
            play.tell(creature, "exhausted", "frigid", level)
            play.update(id, exhaustion=creature.exhaustion + 1)


def _save_again(play: FifthPlay, id: int) -> None:
    abilities.repeat_saves(play, id, shared=True)


def _end_surprise(play: FifthPlay, id: int) -> None:
    if play[id].surprised:
        play.update(id, surprised=False)


def _what_swimming_reads(state: Encounter, creature: FifthCreature) -> Hashable:
    return creature.exhaustion_level, breath.starts_drowning(creature)


START_PHASES = (
    Phase("begin", _begin, in_odds=False),
    Phase("recharge", _recharge, in_odds=False),
    Phase("life", _fight_for_life, depends_on=_what_swimming_reads),
    Phase("auras", abilities.suffer_auras, in_odds=False),
    Phase("constrict", _constrict, in_odds=False),
)
END_PHASES = (
    Phase("current", water.sink_and_drift, moves=True, depends_on=reads_nothing),
    Phase("breath", breath.hold_breath, depends_on=reads_nothing),
    Phase("frigid water", _chill, depends_on=in_frigid_water),
    Phase("repeated saves", _save_again, depends_on=reads_nothing),
    Phase("surprise", _end_surprise, in_odds=False),
)


class FifthOdds(OddsHints[FifthCreature]):
    def essentials(self, creature: FifthCreature) -> FifthCreature:
        """Nothing wounds a swimmer that is left alone, so healing doesn't matter either."""
        effects = creature.effects
        if not creature.is_gripped and any(each.traits.of_grip for each in effects):
            effects = tuple([each for each in effects if not each.traits.of_grip])
        return water.only_swimming(
            creature, surprised=False, regeneration=0, fast_healing=0, grip=None, effects=effects
        )

    def changed_by_moves(self, creature: FifthCreature) -> tuple[str, ...]:
        return "exertion", "suffocating"
