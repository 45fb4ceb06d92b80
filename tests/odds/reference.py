"""The odds the slow and plain way: whole encounters, every face of every die, and only `apply`.

It shares no code with the product's odds. Run `python -m tests.odds.reference GAME FIRST LAST` to compare
the two on the random scenes with those seeds.
"""

import sys
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import pairwise, product

from msgspec.structs import replace

from swimtracker import odds
from swimtracker.core import queries
from swimtracker.core.dice import Answers, RollNeeded
from swimtracker.core.engine import apply
from swimtracker.core.model import steps
from swimtracker.core.model.events import Breathed, BreathHeld, Removed, StatusChanged
from swimtracker.core.refusal import Refusal
from tests.odds.scenes import find, random_scene

UNLIKELY = 1e-7


def fate(state, who):
    """1 if it has air, 0 if it can't swim for it, and None while that is open."""
    creature = state.creature(who)
    if queries.can_breathe(state, creature) and queries.alive(state, creature):
        return 1.0
    return None if queries.conscious(state, creature) else 0.0


def outcome(result, who, lasting=False):
    """The encounter after a step; or 1 or 0, if in the course of it the swimmer had air or passed out."""
    state = result.state

    def out(event):
        fainted = isinstance(event, StatusChanged) and not state.rules.statuses[event.new].conscious
        return fainted or isinstance(event, Removed)

    own = [event for event in result.events if event.who and event.who.id == who]
    for event, following in pairwise([*own, None]):
        if out(event):
            return 0.0
        if isinstance(event, Breathed) and not lasting:
            return float(not (isinstance(following, StatusChanged) and out(following)))
    creature = state.creature(who)
    untimed = replace(creature, effects=tuple(each for each in creature.effects if not each.ends))
    if queries.can_breathe(state, creature) and (not lasting or queries.can_breathe(state, untimed)):
        return 1.0
    return state


def _merged(state, who):
    """Without what only counts time or keeps records, so that the same plight is met again."""
    if isinstance(state, float):
        return state
    creature = state.creature(who)
    same = replace(creature, swum=0) if hasattr(creature, "swum") else creature
    timed = any(effect.ends for each in state.creatures for effect in each.effects)
    creatures = tuple(same if each is creature else each for each in state.creatures)
    return replace(state, creatures=creatures, round=state.round if timed else 1, visited=())


def results(state, who, step, lasting, given=()):
    """Each outcome of the step, with its chance."""
    try:
        return {outcome(apply(state, step, Answers(given)), who, lasting): 1.0}
    except RollNeeded as needed:
        request = needed.request
    count, counts = {"one": (request.count, sum), "best": (2, max), "worst": (2, min)}[request.keep]
    rolls = [counts(faces) for faces in product(range(1, request.sides + 1), repeat=count)]
    if request.outcomes and not request.bonus_dice:  # faces with one outcome do the same
        rolls = [request.outcomes.index(request.outcomes[face - 1]) + 1 for face in rolls]
    found = Counter()
    for roll, ways in Counter(rolls).items():
        for after, share in results(state, who, step, lasting, (*given, roll)).items():
            found[after] += share * ways / len(rolls)
    return found


def swims(state, who, to="air"):
    """The game's ways to spend a turn on swimming, each a tuple of steps."""
    plans = state.rules.economy.swim_turns(state, state.creature(who))
    return [
        tuple(replace(each, to=to) if isinstance(each, steps.Swim) else each for each in plan)
        for plan in plans
    ]


def has_choice(state):
    """Judged by a creature that nothing hinders."""
    fresh = state.rules.creature_type(name="")
    return len(state.rules.economy.swim_turns(state, fresh)) > 1


def tolerance(state):
    return 1e-6 if has_choice(state) else 3e-4  # going forward drops the least likely cases


def chance(state, who, first=(), to="air", lasting=False, merge=True):
    """Its first turns go on the plans in `first` (an empty one: it waits), and the rest on the best swim.

    With `lasting`, air that it owes to a timed effect doesn't count. `merge` saves time, but is only
    right in a game whose rules don't read the round.
    """
    with suppress(Refusal):
        state = apply(state, steps.Detach(who=who), Answers()).state
    if not lasting and (known := fate(state, who)) is not None:
        return known
    ends = cache(lambda state: results(state, who, steps.End(), lasting))

    @cache
    def turn(state, plan):
        acted, found = {state: 1.0}, Counter()
        for step in plan:
            before, acted = acted, Counter()
            for then, share in before.items():
                following = {then: 1.0}
                with suppress(Refusal):
                    following = following if isinstance(then, float) else results(then, who, step, lasting)
                for after, part in following.items():
                    acted[after] += share * part
        for then, share in acted.items():
            for after, part in ({then: 1.0} if isinstance(then, float) else ends(then)).items():
                found[_merged(after, who) if merge else after] += share * part
        return found

    def choices(state, first):
        """The plans that the current creature may take, and what is left of `first` afterwards."""
        return (first[:1] or swims(state, who, to), first[1:]) if state.turn == who else ([()], first)

    @cache
    def with_best_swims(state, first):
        if isinstance(state, float):
            return state
        options, rest = choices(state, first)
        return max(
            sum(share * with_best_swims(after, rest) for after, share in turn(state, plan).items())
            for plan in options
        )

    if has_choice(state):
        return with_best_swims(state, tuple(first))
    # With no choice of swims it can go forward, which also ends where lucky saves could go on for ever.
    reached, cases = 0.0, {(state, tuple(first)): 1.0}
    while cases:
        before, cases = cases, Counter()
        for (state, first), share in before.items():
            if isinstance(state, float):
                reached += share * state
            elif share > UNLIKELY:
                (plan,), rest = choices(state, first)
                for after, part in turn(state, plan).items():
                    cases[after, rest] += share * part
    return reached


def round_of_last_air(state, who, rounds):
    """Found by ending so many rounds of turns, with the best of luck."""
    luck = Answers(otherwise=lambda request: request.count * request.sides)
    events = apply(state, steps.End(times=rounds * len(state.creatures)), luck).events
    spent = (each for each in events if isinstance(each, BreathHeld) and each.who.id == who and not each.air)
    return next((event.round for event in spent), None)


def compare(rules, seeds):
    """The seeds whose scenes come out wrong, and the number of scenes that were in doubt."""
    wrong, in_doubt = [], 0
    for seed in seeds:
        state = random_scene(seed, rules)
        if not any(each.name == "Ada" for each in state.creatures):
            continue
        who = find(state).id
        right = chance(state, who)
        in_doubt += 0.001 < right < 0.999
        if abs(odds.finish(odds.reach_air(state, who)) - right) > tolerance(state):
            wrong.append(seed)
    return wrong, in_doubt


if __name__ == "__main__":
    print("wrong: {}; in doubt: {}".format(*compare(sys.argv[1], range(*map(int, sys.argv[2:])))))
