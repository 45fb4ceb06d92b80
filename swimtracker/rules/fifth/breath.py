"""Holding one's breath: exhaustion in 2024, and drowning in 2014."""

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.model.events import Harm
from swimtracker.core.model.state import Encounter
from swimtracker.core.ruleset import Breath, Gauge
from swimtracker.d20.water import spend_air
from swimtracker.rules.fifth.model import FifthCreature, FifthPlay, settings


class FifthBreath(Breath[FifthCreature]):
    def full(self, state: Encounter, creature: FifthCreature) -> int:
        return max(5, 10 * (1 + creature.modifier("con"))) if creature.breath is None else creature.breath

    def cost(self, creature: FifthCreature) -> int:
        return 1 + creature.exertion

    def is_out(self, creature: FifthCreature) -> bool:
        return not creature.air

    def gauge(self, creature: FifthCreature) -> Gauge:
        return Gauge("Airless", creature.airless, 0, "airless", is_check=False)

    def refreshed(self, creature: FifthCreature) -> FifthCreature:
        if creature.airless or creature.drowning or creature.exertion or creature.suffocating:
            return replace(creature, airless=0, drowning=False, exertion=0, suffocating=False)
        return creature


BREATH = FifthBreath()


def turns_before_drowning(creature: FifthCreature) -> int:
    """In 2014: how many more airless turns it can end before it drowns as the next one begins."""
    return max(1, creature.modifier("con")) - creature.airless


def when_it_drowns(creature: FifthCreature) -> str:
    left = turns_before_drowning(creature)
    return f"after {left} more turn{'s' * (left > 1)}" if left > 0 else "as its next turn starts"


def hold_breath(play: FifthPlay, id: int) -> None:
    creature = play[id]
    if queries.can_breathe(play.state, creature):
        return
    play.life_depends_on(creature, "con")
    spend_air(play, id, BREATH.cost(creature), "air", exertion=0)
    if creature.air:
        return
    if creature.is_2014:
        if turns_before_drowning(creature) > 0:
            when = when_it_drowns(play.update(id, airless=creature.airless + 1))
            play.tell(creature, "airless", "breath", when)
    elif not creature.is_immune("exhaustion"):
        level = str(creature.exhaustion_level + 1)
        play.tell(creature, "exhausted", "breath", level)
        play.update(id, airless=creature.airless + 1)


def speak(play: FifthPlay, caster: FifthCreature) -> None:
    if settings(play.state).speech_ends_breath and caster.air and not queries.can_breathe(play.state, caster):
        spend_air(play, caster.id, caster.air, "speech", exertion=0)


def starts_drowning(creature: FifthCreature) -> bool:
    return creature.is_2014 and not creature.drowning and turns_before_drowning(creature) <= 0


def drown(play: FifthPlay, creature: FifthCreature) -> None:
    if creature.current_hp:
        play.emit(Harm(creature.current_hp, "drowning").event(creature, 0))
    dies = not (creature.makes_death_saves or creature.regeneration)
    play.update(creature.id, current_hp=0, drowning=True, stable=False, dead=dies)
