"""The exact chance of getting out of a river before the falls, for one who swims for a bank in every turn."""

from collections import defaultdict
from collections.abc import Hashable
from functools import partial

from msgspec.structs import replace

from swimtracker.core import queries, river
from swimtracker.core.dice import Dice
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.steps import SIDEWAYS, Direction, Travel
from swimtracker.core.model.water import deck_at, slide, spans
from swimtracker.odds.scene import scene_of
from swimtracker.odds.trial import Brancher, Trial
from swimtracker.odds.work import RULE_EFFORT, Work, bounded

Chances = dict[Direction, float]
_NEGLIGIBLE = 1e-7  # in slack water a swim can go on for ever
_MOST_EFFORT = 3_000_000


def ways_out(state: Encounter, creature: Creature) -> list[Direction]:
    """Those in which a deck or shallows lie. None for one that the falls don't threaten."""
    if not river.rounds_to_falls(state, creature) or creature.hold or not queries.able(state, creature):
        return []
    can_stand = partial(state.rules.movement.can_stand, creature)
    edges = [
        int(max(start, min(creature.x, end)))
        for start, end, stretch in spans(state.water)
        if stretch.deck is not None or can_stand(stretch)
    ]
    sides = {x > creature.x for x in edges if x != creature.x and slide(state.water, creature.x, x) == x}
    return [to for to in SIDEWAYS if (to == "ahead") in sides]


def situation(state: Encounter, id: int) -> Encounter:
    """All that the chances depend on. Unlike those of reaching air, they count what is left of this turn."""
    alone, downstream = scene_of(state, id, count_from_one=True).state, state.creature(id).downstream
    creatures = tuple([replace(each, downstream=downstream) for each in alone.creatures])
    return replace(alone, creatures=creatures, so_far=state.so_far)


def key(state: Encounter, id: int) -> Hashable:
    return situation(state, id), tuple(ways_out(state, state.creature(id)))


def chances(state: Encounter, id: int) -> Work[Chances]:
    """For the current creature, by each way out."""
    found = {}
    for to in ways_out(state, state.creature(id)):
        found[to] = yield from bounded(_chance(situation(state, id), to), _MOST_EFFORT)
    return found


class _Crossing(Trial):
    """Here `reached_air` means that it is out of the river: it stands, or has a deck to hold."""

    def _judge(self) -> None:
        state, swimmer = self.state, self._conscious_swimmer()
        if swimmer is None or river.at_the_falls(state, swimmer):
            self.reached_air = False
        elif (place := queries.place(state, swimmer)) != "under":
            self.reached_air = True if place != "surface" or deck_at(state.water, swimmer.x) else None


def _chance(start: Encounter, to: Direction) -> Work[float]:
    reached, open_cases, brancher = 0.0, {start: 1.0}, Brancher()
    while sum(open_cases.values()) > _NEGLIGIBLE:
        cases, open_cases = open_cases, defaultdict(float)
        for state, weight in cases.items():
            for chance, trial in brancher.branches(partial(_round, state, to)):
                if trial.reached_air is None:
                    open_cases[replace(trial.state, visited=())] += weight * chance
                else:
                    reached += weight * chance * trial.reached_air
                yield 3 * RULE_EFFORT
    return reached


def _round(state: Encounter, to: Direction, dice: Dice) -> Trial:
    """The rest of its turn, and the start of its next. One that has gone under swims up first."""
    trial, swimmer = _Crossing(state, dice, lasting=False), state.creatures[0]
    is_under = queries.place(state, swimmer) == "under"
    comes_up = is_under and (not queries.can_breathe(state, swimmer) or deck_at(state.water, swimmer.x))
    for plan in reversed(state.rules.economy.swim_turns(state, swimmer)):  # the farthest that it has time for
        before = trial.state
        trial.act(tuple([replace(e, to=to) if isinstance(e, Travel) and not comes_up else e for e in plan]))
        if trial.state is not before:
            break
    trial.go_to_next_turn()
    return trial
