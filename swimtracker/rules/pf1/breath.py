"""Holding one's breath, and drowning."""

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.model.figures import Part, add_up
from swimtracker.core.model.state import Encounter
from swimtracker.core.ruleset import Breath, Gauge
from swimtracker.d20.water import spend_air
from swimtracker.rules.pf1 import health
from swimtracker.rules.pf1.model import FIRST_BREATH_DC, Pf1Creature, Pf1Play
from swimtracker.rules.pf1.rulebook import STATUSES


class Pf1Breath(Breath[Pf1Creature]):
    def full(self, state: Encounter, creature: Pf1Creature) -> int:
        return health.full_air(creature)

    def cost(self, creature: Pf1Creature) -> int:
        return 2 if creature.exerted else 1

    def is_out(self, creature: Pf1Creature) -> bool:
        return not creature.air or not STATUSES[health.status(creature)].conscious

    def gauge(self, creature: Pf1Creature) -> Gauge:
        return Gauge("DC", creature.breath_dc, FIRST_BREATH_DC, "breath_dc")

    def refreshed(self, creature: Pf1Creature) -> Pf1Creature:
        if creature.drowning or creature.exerted or creature.breath_dc != FIRST_BREATH_DC:
            return replace(creature, drowning=0, exerted=False, breath_dc=FIRST_BREATH_DC)
        return creature


BREATH = Pf1Breath()


def endurance(creature: Pf1Creature) -> Part:
    return Part("Endurance", 4 * creature.has_feat("endurance"), "endurance")


def hold_breath(play: Pf1Play, id: int) -> None:
    creature = play[id]
    if queries.can_breathe(play.state, creature):
        return
    play.life_depends_on(creature, "con")
    if not BREATH.is_out(creature):
        spend_air(play, id, BREATH.cost(creature), "air", exerted=False)
        return
    spend_air(play, id, creature.air, "senseless" if creature.air else "air", exerted=False)
    below_zero = min(creature.current_hp, 0) - 1
    if creature.drowning == 2:
        play.update(id, drowned=True)
    elif creature.drowning == 1:
        health.lose_hp(play, id, below_zero, "drowning", drowning=2)
    else:
        earlier = Part("earlier checks", creature.breath_dc - FIRST_BREATH_DC, "breath")
        dc = add_up(Part("holding its breath", FIRST_BREATH_DC, "breath"), earlier)
        held_on = health.con_check(play, creature, "breath", dc, endurance(creature))
        play.update(id, breath_dc=creature.breath_dc + 1)
        if not held_on and queries.conscious(play.state, creature):
            health.lose_hp(play, id, min(creature.current_hp, 0), "drowning", drowning=1, temp_hp=0)
        elif not held_on:
            health.lose_hp(play, id, below_zero, "drowning", drowning=2, temp_hp=0)
