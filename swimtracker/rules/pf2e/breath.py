"""Air, and suffocating without it."""

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.model.state import Encounter
from swimtracker.core.ruleset import Breath, Gauge
from swimtracker.d20.water import spend_air
from swimtracker.rules.pf2e.model import FIRST_BREATH_DC, Pf2Creature, Pf2Play

_BREATH_CONTROL_TIMES = 25


class Pf2Breath(Breath[Pf2Creature]):
    def full(self, state: Encounter, creature: Pf2Creature) -> int:
        if creature.breath is not None:
            return creature.breath
        rounds = max(1, 5 + creature.con_mod)
        return rounds * _BREATH_CONTROL_TIMES if creature.has_feat("breath control") else rounds

    def cost(self, creature: Pf2Creature) -> int:
        return 2 if creature.exerted else 1

    def is_out(self, creature: Pf2Creature) -> bool:
        return not creature.air

    def gauge(self, creature: Pf2Creature) -> Gauge:
        return Gauge("DC", creature.breath_dc, FIRST_BREATH_DC, "breath_dc")

    def refreshed(self, creature: Pf2Creature) -> Pf2Creature:
        if creature.exerted or creature.breath_dc != FIRST_BREATH_DC:
            return replace(creature, exerted=False, breath_dc=FIRST_BREATH_DC)
        return creature


BREATH = Pf2Breath()


def lose_air(play: Pf2Play, id: int, rule: str, rounds: int | None = 1) -> None:
    """With None, all of it. Only one that lives and can't breathe loses any."""
    state, creature = play.state, play[id]
    if creature.air and not creature.dead and not queries.can_breathe(state, creature):
        play.life_depends_on(creature, "con_mod")
        spend_air(play, id, creature.air if rounds is None else rounds, rule)
