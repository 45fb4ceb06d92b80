"""Rapids, cold and pressure, at the end of a Pathfinder creature's turn."""

from collections.abc import Iterator
from typing import cast

from swimtracker.core import queries
from swimtracker.core.checks import roll_amount
from swimtracker.core.dice import passed
from swimtracker.core.fields import Given
from swimtracker.core.model.figures import Part, add_up
from swimtracker.core.model.state import Encounter
from swimtracker.core.ruleset import Reminder
from swimtracker.d20 import abilities, damage
from swimtracker.rules.pf1 import health
from swimtracker.rules.pf1.conditions import swims_easily
from swimtracker.rules.pf1.model import PRESSURE_FT, Pf1Creature, Pf1Play, Pf1Turn
from swimtracker.rules.pf1.powers import saving_throw

TURNS_IN_A_MINUTE = 10
_RAPIDS = {"fast": (3, True), "rocks": (6, False)}  # the sides of the die, and whether it is nonlethal


def rapids(play: Pf1Play, id: int) -> None:
    if kind := rapids_hit(play.state, play[id]):
        sides, nonlethal = _RAPIDS[kind]
        health.roll_damage(play, id, 1, sides, "rapids", "rapids", nonlethal=nonlethal)


def cold(play: Pf1Play, id: int) -> None:
    creature = play[id]
    turns = creature.cold_turns + 1 if in_cold(play.state, creature) else 0
    if turns != creature.cold_turns:
        play.update(id, cold_turns=turns % TURNS_IN_A_MINUTE)
    if turns == TURNS_IN_A_MINUTE:
        rolled = roll_amount(play, creature, "1d6", "cold", source="the cold")
        part = damage.part_of(rolled, "cold", "cold", "cold", to=health.NONLETHAL)
        if damage.deal(play, id, part) and not creature.is_immune("fatigued"):
            abilities.give(play, id, Given(health.HYPOTHERMIA), None, "cold")


def pressure(play: Pf1Play, id: int) -> None:
    creature = play[id]
    turns = creature.deep_turns + 1 if _under_pressure(creature) else 0
    if turns != creature.deep_turns:
        play.update(id, deep_turns=turns)
    if turns and turns % TURNS_IN_A_MINUTE == 0:
        earlier = Part("earlier saves", turns // TURNS_IN_A_MINUTE - 1, "pressure")
        check = saving_throw(
            play, play[id], "fort", add_up(Part("pressure", 15, "pressure"), earlier), "pressure"
        )
        if not passed(check.outcome):
            with play.because_of(check):
                health.roll_damage(play, id, pressure_dice(play.state, creature), 6, "pressure", "pressure")


def countdowns(state: Encounter, creature: Pf1Creature) -> Iterator[Reminder]:
    """Each counts its own ends of turn, the next one being 1."""
    if (kind := _rapids_at(state, creature)) and not swims_easily(creature):
        sides, nonlethal = _RAPIDS[kind]
        text = f"A failed Swim check here deals 1d{sides}{' nonlethal' * nonlethal} damage."
        yield Reminder(text, "rapids", "in rapids")
    if in_cold(state, creature):
        left = TURNS_IN_A_MINUTE - creature.cold_turns
        text = "When this runs out, the cold deals 1d6 nonlethal damage, and fatigues it."
        yield Reminder(text, "cold", f"cold in {left}", left <= 2)
    if _under_pressure(creature):
        left = TURNS_IN_A_MINUTE - creature.deep_turns % TURNS_IN_A_MINUTE
        text = f"When this runs out, a Fortitude save, or {creature.depth // PRESSURE_FT}d6 damage."
        yield Reminder(text, "pressure", f"pressure in {left}", left <= 2)


def rapids_hit(state: Encounter, creature: Pf1Creature) -> str | None:
    """The kind of rapids that it is in, if it has failed this turn's Swim check."""
    swim = cast(Pf1Turn, state.so_far).swim
    failed = swim is not None and not passed(swim)
    return _rapids_at(state, creature) if failed else None


def pressure_dice(state: Encounter, creature: Pf1Creature) -> int:
    """How many d6 a failed save would cost it here."""
    return creature.depth // PRESSURE_FT if _under_pressure(creature) else 0


def _exposed(creature: Pf1Creature) -> bool:
    is_at_home = creature.swim_speed or creature.aquatic or creature.incorporeal
    return creature.in_water and creature.con > 0 and not is_at_home


def _rapids_at(state: Encounter, creature: Pf1Creature) -> str | None:
    is_in_them = _exposed(creature) and queries.swimming(state, creature)
    return queries.stretch_of(state, creature).rapids if is_in_them else None


def in_cold(state: Encounter, creature: Pf1Creature) -> bool:
    return _exposed(creature) and queries.stretch_of(state, creature).cold


def _under_pressure(creature: Pf1Creature) -> bool:
    return creature.depth >= PRESSURE_FT and _exposed(creature) and not creature.has("free_moving")
