"""The moves that a drag of the current token makes."""

import pytest

from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.core.model.events import HoldEnded
from swimtracker.core.model.state import Spot
from swimtracker.core.moves_to_spot import move_toward
from swimtracker.core.options import follow_ups
from swimtracker.core.refusal import Refusal
from tests.table import Table, ashore, both_games, every_game, fish, pathfinder

SHORE = ({"length": 20, "depth": 3, "deck": 1}, {"length": 40}, {"depth": 3, "deck": 1})
in_reefside = pytest.mark.parametrize("game", ["reefside"])


def land(x):
    return Spot(x, 0, in_water=False)


def outcome(table, goal):
    """What the moves are called, and where they end if all goes well."""
    tried = move_toward(table.state, goal)
    assert not tried.refusal
    return tried.offer.title, tried.after.current.spot


@every_game
def test_a_swimmer_goes_to_the_very_spot(game):
    table = Table(game, Ada={"x": 10, "depth": 10})
    assert outcome(table, Spot(13, 6)) == ("Swim", Spot(13, 6))


@pytest.mark.parametrize(("game", "feet"), [("pf1", 15), ("newera", 9), ("reefside", 10)])
def test_it_falls_short_when_the_turn_is_used_up(game, feet):
    assert outcome(Table(game, Ada={"depth": 10}), Spot(90, 10)) == ("Swim", Spot(feet, 10))


@both_games
def test_it_walks_to_the_edge_before_it_enters_the_water(game):
    table = Table(game, *SHORE, Ada=ashore(x=15))
    title, end = outcome(table, Spot(20, 0))
    assert (title.split(", ")[1:], end) == (["enter the water"], Spot(20, 0))


@in_reefside
def test_in_a_game_with_no_walking_it_enters_where_it_stands(game):
    table = Table(game, *SHORE, Ada=ashore(x=15))
    assert outcome(table, Spot(20, 0)) == ("Enter the water, swim", Spot(20, 0))


@every_game
def test_it_swims_to_the_near_edge_and_climbs_out(game):
    table = Table(game, *SHORE, Ada={"x": 55})
    assert outcome(table, land(60)) == ("Swim, climb out", land(60))


def test_it_passes_by_a_bank_that_does_not_lead_there():
    assert outcome(pathfinder(*SHORE, Ada={"x": 20}), land(70)) == ("Swim", Spot(35, 0))


@pytest.mark.parametrize(
    ("ada", "goal", "title"),
    [
        (ashore(x=-40), land(15), "Move"),
        ({"x": 0}, Spot(15, 0), "Wade"),
        ({"x": 0, "depth": 3}, Spot(10, 0), "Stand up, wade"),
        ({"x": 10}, land(0), "Climb out, move"),
        (fish(x=0), Spot(50, 10), "Swim"),
    ],
)
def test_it_takes_the_moves_that_suit_the_place(ada, goal, title):
    assert outcome(pathfinder(*SHORE, Ada=ada), goal) == (title, goal)


def test_with_no_land_in_the_picture_a_diver_only_surfaces():
    assert outcome(pathfinder(Ada={"depth": 5}), land(0)) == ("Swim", Spot(0, 0))
    assert outcome(pathfinder(Ada={}), land(0)) == ("Climb out", land(0))


def test_from_under_a_hull_it_makes_for_open_water():
    water = ({"length": 20}, {"length": 40, "deck": 3, "roof": True}, {})
    table = pathfinder(*water, Ada=fish(x=30, depth=5))
    assert outcome(table, land(30)) == ("Swim, climb out", land(20))


@every_game
def test_a_grate_stops_it_and_no_action_is_spent_on_going_nowhere(game):
    water = ({"length": 10}, {"length": 5, "blocked": True}, {})
    assert outcome(Table(game, *water, Ada={"x": 5}), Spot(30, 0)) == ("Swim", Spot(10, 0))
    with pytest.raises(Refusal, match="no farther"):
        move_toward(Table(game, *water, Ada={"x": 10}).state, Spot(30, 0))


@in_reefside
def test_a_failed_check_ends_the_moves(game):
    state = Table(game, Ada={"depth": 10}).state
    offer, dice = move_toward(state, Spot(10, 10)).offer, Answers([1, 20])
    assert list(follow_ups(apply(state, offer.step, dice), offer.then, dice)) == []


@every_game
def test_one_that_is_held_is_refused_and_one_that_holds_takes_its_load_along(game):
    table = Table(game, Ada={}, Bo={}).do("attach", who="Ada", to="Bo")
    refusal = move_toward(table.state, Spot(5, 0)).refusal
    assert refusal.forceable and "Bo" in str(refusal)
    tried = move_toward(Table(game, Bo={}, Ada={}).do("attach", who="Ada", to="Bo").state, Spot(5, 0))
    assert [each.spot for each in tried.after.creatures] == [Spot(5, 0)] * 2
    assert not any(isinstance(each, HoldEnded) for each in tried.events)


def test_a_grip_that_was_won_is_moved_by_a_grapple_check():
    table = pathfinder(Eel=fish(side="foe", cmb=5, depth=5), Ada={"cmd": 10, "depth": 5, "swim": 30})
    table.do("grapple", 20, target="Ada").end().end()
    tried = move_toward(table.state, Spot(5, 30))
    assert (tried.offer.title, [each.check for each in tried.checks]) == ("Drag Ada", ["grapple"])
    assert [each.spot for each in tried.after.creatures] == [Spot(5, 15)] * 2


def test_a_script_names_one_goal():
    table = pathfinder(Ada=fish(x=5))
    table.refuses("no-direction", "swim", to="down", x=10)
    assert table.do("swim", depth=10).at("Ada") == (5, 10)
    assert table.do("swim", x=-5).at("Ada") == (-5, 10)
    pathfinder(Ada=ashore()).refuses("sideways-only", "move", depth=5)
