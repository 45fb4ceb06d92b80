"""The fast odds against two slow ways to the same figure: following every roll, and playing it out."""

from contextlib import suppress
from functools import cache
from math import sqrt

import pytest

from swimtracker import odds
from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply, steps_of
from swimtracker.core.model.steps import End
from swimtracker.core.refusal import Refusal
from swimtracker.odds.swimmer import Swimmer
from swimtracker.odds.trial import Brancher
from swimtracker.rolling import Roller
from tests.odds import reference
from tests.odds.scenes import ONLOOKER, effect, find, outlook, scene, tunnel
from tests.table import every_game

# The reference takes minutes over some scenes.
QUICK_SEEDS = {"pf1": [*range(40, 67), *range(74, 101)], "5e": range(2, 60)}


@every_game
def test_random_scenes(game):
    seeds = QUICK_SEEDS.get(game, range(2, 24))
    wrong, in_doubt = reference.compare(game, seeds)
    assert not wrong
    assert in_doubt > len(seeds) / 4


def test_every_figure_under_a_roof():
    diver = {"con": 6, "swim": 5, "x": 25, "depth": 5, "air": 6, "breath_dc": 15}
    state = scene(diver, water=tunnel(40, current=3, depth=10), safe_chance=80)
    who, found = find(state).id, outlook(state)
    double, full = (reference.chance(state, who, [swim]) for swim in reference.swims(state, who))
    assert found.reach_air == pytest.approx(max(double, full), abs=1e-6)
    assert found.best.action == ("double" if double >= full else "full")
    attack = (steps_of(state.rules)["act"](),)
    assert found.if_attacking == pytest.approx(reference.chance(state, who, [attack]), abs=1e-6)
    assert found.going_on == pytest.approx(reference.chance(state, who, to="air_ahead"), abs=1e-6)
    assert found.turning_back == pytest.approx(reference.chance(state, who, to="air_back"), abs=1e-6)


@pytest.mark.parametrize(
    "state",
    [
        scene({"swim": 3, "depth": 25, "air": 12}),
        scene({"swim": 3, "depth": 25, "air": 12}, safe_chance=60, steps=[effect("shaken", 3)]),
        scene({"hp": 3, "depth": 20, "athletics": 3}, rules="newera", save_every=8, safe_chance=90),
    ],
)
def test_the_last_safe_round_is_safe_and_the_next_is_not(state):
    who, spare = find(state).id, outlook(state).turns_to_spare
    assert spare > 0
    safe = state.settings.safe_chance / 100
    assert (
        reference.chance(state, who, [()] * spare) >= safe > reference.chance(state, who, [()] * (spare + 1))
    )


def test_an_attack_that_wounds_tells_when_diehard_runs_out():
    steps = [effect("diehard", 2), {"do": "damage", "who": "Ada", "amount": 10}]
    state = scene({"swim": 5, "depth": 5, "air": 4}, steps=steps)
    right = reference.chance(state, find(state).id, [(steps_of(state.rules)["act"](),)])
    assert outlook(state).if_attacking == pytest.approx(right, abs=1e-6)


@cache
def best_swim(odds_key):
    swimmer = Swimmer(odds_key, Brancher())
    start = swimmer.start(odds_key)
    swims = swimmer.table(*start.swimming).swims()
    return swims[0] if len(swims) == 1 else odds.finish(swimmer.best_swims(start))[1][0]


def plays_out(state, who, roller):
    while not isinstance(state, float):
        if state.turn == who:
            with suppress(Refusal):
                (swim,) = best_swim(odds.odds_key(state, who))
                state = reference.outcome(apply(state, swim, Answers(otherwise=roller)), who)
        if not isinstance(state, float):
            state = reference.outcome(apply(state, End(), Answers(otherwise=roller)), who)
    return state


@pytest.mark.parametrize(
    ("rules", "diver", "settings"),
    [
        ("pf1", {"swim": 3, "air": 4, "breath_dc": 14}, {}),
        ("newera", {"hp": 12, "athletics": -1}, {"save_every": 3}),
    ],
)
def test_many_play_throughs(rules, diver, settings):
    steps = [effect("stunned", 1), {"do": "end"}, effect("shaken", 4), effect("floating", 6)]
    creatures = ONLOOKER | {"name": "Bo"}, diver | {"name": "Ada", "x": 30, "depth": 10}
    state = scene(*creatures, rules=rules, water=tunnel(200, current=2, depth=15), steps=steps, **settings)
    who, roller, games = find(state).id, Roller(7), 1000
    chance = outlook(state).reach_air
    assert 0.1 < chance < 0.9
    share = sum(plays_out(state, who, roller) for _ in range(games)) / games
    assert share == pytest.approx(chance, abs=3 * sqrt(chance * (1 - chance) / games))
