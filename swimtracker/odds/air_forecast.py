"""When a creature's air runs out, if it stays where it is and only holds on."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from math import inf

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.dice import Answers
from swimtracker.core.handlers import flood
from swimtracker.core.handlers.turns import run_phases
from swimtracker.core.model.effects import Rank
from swimtracker.core.model.events import BreathHeld
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.play import AnyPlay, Play
from swimtracker.odds.scene import SWIMMER, counted_phases, next_round, scene_of

_BEFORE_ALL: Rank = (-(10**9),)  # the water rises before the first turn of a round


def forecast(state: Encounter, who_id: int) -> int | None:
    """The round in which its air counts down to 0. None if that never comes, or has come already."""
    creature = state.creature(who_id)
    if not queries.alive(state, creature):
        return None
    last = _last_turn_of_air(state, creature)
    if last is None or last >= _turns_until_leaving(state, creature):
        return None
    return next_round(state, who_id) + last


def air_ends_in(state: Encounter, creature: Creature) -> int | None:
    """How many turns it has before the first in which it can't breathe. None if it always can."""
    for turns, later_state, later in _changes(state, creature):
        if not queries.can_breathe(later_state, later):
            return turns
    return None


def _turns_until_leaving(state: Encounter, creature: Creature) -> float:
    """How many turns a summoned creature has left; infinite for any other."""
    ends = [effect.ends for effect in creature.effects if effect.traits.leaves and effect.ends]
    return _turns_before(state, creature, min(ends)) if ends else inf


def leaves_with_air(state: Encounter, creature: Creature) -> bool:
    """Whether it is a summoned creature that will be gone before its air runs out."""
    if _turns_until_leaving(state, creature) == inf or state.rules.breath.is_out(creature):
        return False
    return forecast(state, creature.id) is None


def _turns_before(state: Encounter, creature: Creature, moment: tuple[int, Rank]) -> int:
    round, point = moment
    return max(0, round - next_round(state, creature.id) + (point > creature.rank))


def _changes(state: Encounter, creature: Creature) -> Iterator[tuple[int, Encounter, Creature]]:
    """How things are now and after each change that may give or take its air, with its turns until then."""
    yield 0, state, creature
    moments = {effect.ends for effect in creature.effects if effect.ends}
    flood_moment, flooded = None, None
    if queries.stretch_of(state, creature).rises and (found := _flooding(_bare(state, creature))):
        flood_moment, flooded = (max(state.round, 1) + found[0], _BEFORE_ALL), found[1]
        moments.add(flood_moment)
    later_state, later = state, creature
    for moment in sorted(moments):
        if flooded and moment == flood_moment:
            later_state, (moved,) = flooded, flooded.creatures
            later = replace(later, depth=moved.depth, in_water=moved.in_water)
        else:
            later = replace(later, effects=tuple([each for each in later.effects if each.ends != moment]))
        yield _turns_before(state, creature, moment), later_state, later


def _bare(state: Encounter, creature: Creature) -> Encounter:
    """The creature alone, without what changes from turn to turn, so that `_flooding` can keep its answer."""
    alone = scene_of(state, creature.id).state
    effects = tuple([replace(effect, ends=None) for effect in creature.effects])
    return replace(alone, round=1, creatures=(replace(alone.creatures[0], effects=effects, air=0),))


@lru_cache(maxsize=256)  # asked for each creature at each key press
def _flooding(state: Encounter) -> tuple[int, Encounter] | None:
    """In how many rounds rising or draining water takes or gives its air, and how things are then."""

    def after(rounds: int) -> Encounter:
        water = tuple([replace(each, rises=each.rises * rounds) for each in state.water])
        play: AnyPlay = Play(replace(state, water=water), Answers())
        flood.rise(play)
        return play.state

    def can_breathe(then: Encounter) -> bool:
        return queries.can_breathe(then, replace(then.creatures[0], effects=()))

    def changed(rounds: int) -> bool:
        return can_breathe(after(rounds)) != can_breathe(state)

    if not changed(flood.FORECAST_ROUNDS):
        return None
    rounds = bisect_left(range(flood.FORECAST_ROUNDS), True, key=changed)
    return rounds, after(rounds)


def _last_turn_of_air(state: Encounter, creature: Creature) -> int | None:
    """Counted from 0."""
    rules = state.rules
    last: int | None = None
    holding = refilled = False
    for turns, later_state, later in _changes(state, creature):
        if last is not None and last < turns:
            break
        if queries.can_breathe(later_state, later):
            last, holding, refilled = None, False, True
        elif not holding:
            if refilled:
                later = replace(rules.breath.refreshed(later), air=rules.breath.full(later_state, later))
            last, holding = (turns + _turns_of_air(later_state, later) - 1 if later.air else None), True
    return last


def _turns_of_air(state: Encounter, creature: Creature) -> int:
    rules = state.rules
    left = creature.air - rules.breath.cost(creature)
    if rules.breath.is_out(creature):  # a game may take all the air of the unconscious at once
        alone = replace(creature, id=SWIMMER, hold=None)
        lowest = Answers(otherwise=lambda request: request.count)
        play: AnyPlay = Play(replace(state, creatures=(alone,), turn=SWIMMER), lowest)
        run_phases(play, SWIMMER, [phase for phase in counted_phases(rules) if not phase.moves])
        left = next((event.air for event in play.events if isinstance(event, BreathHeld)), left)
    return 1 + max(0, -(-left // rules.breath.cost(rules.breath.refreshed(creature))))
