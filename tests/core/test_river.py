"""Crossing a river: the current runs downstream, square to the picture."""

import pytest

from swimtracker import odds
from swimtracker.core import queries, river
from swimtracker.core.model.events import Moved
from swimtracker.core.model.state import Spot
from swimtracker.core.moves_to_spot import move_toward
from swimtracker.core.options import options
from swimtracker.fastforward.runner import Advance
from swimtracker.odds import crossing
from swimtracker.odds.work import finish
from tests.fights import random_fight
from tests.table import Table, ashore, both_games, fish, pathfinder

BANK = {"length": 10, "depth": 3, "deck": 1}


def across(**keys):
    return BANK, {"length": 30, "depth": 20, "current": 20, "crosswise": True} | keys, BANK


def spot(table, name):
    return table[name].x, table[name].downstream, table[name].depth


@both_games
def test_drift_helps_nobody_toward_a_bank_and_takes_the_load_along(game):
    table = Table(game, *across(), Ada={"x": 20}, Bo={"x": 20}).effect("Ada", "floating")
    table.do("attach", who="Bo", to="Ada").end()
    assert spot(table, "Ada") == spot(table, "Bo") == (20, 20, 0)


@both_games
def test_the_gap_downstream_counts_for_reach(game):
    table = Table(game, *across(), Ada=fish(x=20), Bo=fish(x=25, downstream=15))
    assert queries.distance(table.state, table["Ada"], table["Bo"]) == 15
    table.refuses("too-far", "grab", target="Bo")


@pytest.mark.parametrize(("feet", "end"), [(5, (20, 0, 0)), (20, (25, 10, 0)), (30, (25, 15, 5))])
def test_a_move_to_a_target_goes_sideways_then_downstream_then_down(feet, end):
    table = pathfinder(*across(), Ada=fish(x=15), Bo=fish(x=25, downstream=15, depth=10))
    assert spot(table.do("swim", target="Bo", feet=feet), "Ada") == end


def test_upstream_and_downstream_are_directions_in_the_water_and_on_a_bank():
    table = pathfinder(*across(), Ada=ashore(x=10), Bo=fish(x=20))
    assert spot(table.do("move", to="downstream"), "Ada") == (10, 30, 0)
    assert spot(table.do("enter"), "Ada") == (10, 30, 0)
    table.end(20)
    assert spot(table.do("swim", to="upstream", feet=15), "Bo") == (20, -15, 0)


def test_a_haul_closes_the_gap_downstream_last_and_lifts_only_when_there_is_none():
    table = pathfinder(*across(), Ada=ashore(x=10, downstream=30), Bo=fish(x=15, downstream=45))
    table.do("rope", target="Bo")
    ends = []
    for _ in range(3):
        table.end().end().do("haul", 20, target="Bo")
        ends.append((*spot(table, "Bo"), table["Bo"].in_water))
    assert ends == [(10, 40, 0, True), (10, 30, 0, True), (10, 30, 0, False)]


def test_a_haul_is_made_from_where_the_rope_is_fast():
    table = pathfinder(*across(), Ada=ashore(x=10, downstream=30), Bo=fish(x=15, rope=10))
    table.refuses("too-far", "haul", target="Bo")


@pytest.mark.parametrize(
    ("fields", "rounds"),
    [({}, 3), ({"downstream": 30}, 1), ({"downstream": 50}, 0), ({"rope": 10}, None), ({"x": 5}, None)],
)
def test_the_rounds_to_the_falls(fields, rounds):
    table = pathfinder(*across(falls=50), Ada=fish(x=20) | fields)
    assert river.rounds_to_falls(table.state, table["Ada"]) == rounds


@both_games
def test_fast_forward_stops_a_round_before_the_falls_and_again_at_them(game):
    state = Table(game, *across(falls=90), Ada={"x": 20}).effect("Ada", "floating").state
    for downstream, said in ((80, "Ada is a round from the falls."), (100, "Ada is at the falls.")):
        advance = Advance(state, lambda request: request.sides, None)
        finish(advance.run())
        state = advance.results[-1].state
        assert (state.creatures[0].downstream, advance.reason) == (downstream, said)


@both_games
@pytest.mark.parametrize("seed", range(6))
def test_only_a_real_move_the_current_a_haul_or_the_gm_changes_how_far_downstream(game, seed):
    for attempt in random_fight(game, seed):
        for move in (each for each in attempt.events if isinstance(each, Moved)):
            if not (move.allowance or move.how in ("drift", "placed", "carried", "hauled")):
                assert move.end.downstream == move.start.downstream, move


def test_one_on_the_bank_is_offered_to_follow_a_friend_who_is_swept_away():
    table = pathfinder(*across(), Ada=ashore(x=10), Bo={"x": 20, "downstream": 60})
    first = options(table.state)[0]
    assert (first.offer.title, first.move.end.downstream) == ("Move downstream, after Bo", 30)


def test_a_drag_along_the_river_is_a_real_move():
    table = pathfinder(*across(), Ada=fish(x=20))
    assert move_toward(table.state, Spot(30, 0, downstream=-10)).after.creatures[0].spot == Spot(
        30, 0, True, -10
    )


@pytest.mark.parametrize(("falls", "ahead", "back"), [(20, 0, 0.8), (40, 0.64, 0.96), (60, 0.896, 0.992)])
def test_the_chance_of_getting_out_before_the_falls(falls, ahead, back):
    """At +5 she passes 4 checks in 5, for 15 ft each, and never goes under. It is 25 ft ahead, and 5 back."""
    table = pathfinder(*across(falls=falls), Ada={"x": 15, "swim": 5})
    assert finish(crossing.chances(table.state, table["Ada"].id)) == pytest.approx(
        {"ahead": ahead, "back": back}
    )


@both_games
def test_the_odds_of_air_are_those_of_any_other_current(game):
    def chance(crosswise):
        table = Table(
            game, {"depth": 200, "current": 10, "crosswise": crosswise}, Ada={"depth": 60, "air": 1}
        )
        return finish(odds.outlook(table.state, table["Ada"].id)).reach_air

    assert chance(True) == pytest.approx(chance(False))


@both_games
def test_the_dead_have_no_countdown_to_the_falls(game):
    table = Table(game, *across(falls=100), Bo=ashore(), Ada={"x": 20})
    assert river.rounds_to_falls(table.state, table["Ada"]) == 5
    assert river.rounds_to_falls(table.do("damage", who="Ada", amount=99).state, table["Ada"]) is None
