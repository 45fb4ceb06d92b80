import pytest

from tests.table import Table, ashore, both_games, fish, pathfinder

PIER = [{"length": 10, "deck": 3, "climb_dc": 12}, {"length": 5, "deck": 1}, {"current": 5}]


@both_games
def test_once_there_is_a_deck_climbing_out_needs_one(game):
    assert Table(game, *PIER, Ada=fish(x=16)).refuses("no-deck", "climb_out").forceable
    assert Table(game, *PIER, Ada=fish(x=15)).do("climb_out").place("Ada") == "land"


@both_games
@pytest.mark.parametrize("room", [{"rises": 1}, {"ceiling": 40}])
def test_with_no_decks_only_a_room_that_floods_has_nothing_to_climb(game, room):
    assert Table(game, Ada=fish()).do("climb_out").place("Ada") == "land"
    Table(game, room, Ada=fish()).refuses("no-deck", "climb_out")


@both_games
@pytest.mark.parametrize(("die", "place"), [(11, "surface"), (12, "land")])
def test_a_climb_may_need_a_check(game, die, place):
    assert Table(game, *PIER, Ada=fish(x=5)).do("climb_out", die).place("Ada") == place


@both_games
def test_a_walk_stops_where_the_decks_end(game):
    assert Table(game, *PIER, Ada=ashore(speed=30)).do("move", to="ahead").at("Ada") == (15, 0)


def test_entering_falling_and_diving_take_the_height_of_the_deck():
    cliff = {"deck": 30}
    assert pathfinder(cliff, Ada=ashore()).do("enter", 2)["Ada"].nonlethal == 2
    assert pathfinder(cliff, Ada=ashore()).do("fall", 3, who="Ada")["Ada"].nonlethal == 3
    assert pathfinder(cliff, Ada=ashore()).do("dive", {"total": 25}).check.dc.total == 25


@both_games
def test_one_on_a_rope_does_not_drift_until_it_is_taken_off(game):
    table = (
        Table(game, *PIER, Ada=ashore(x=15), Bo={"x": 65}).do("rope", target="Bo").effect("Bo", "floating")
    )
    assert (table["Bo"].rope, table.end(times=2).at("Bo")) == (15, (65, 0))
    assert table.do("unrope", who="Bo").end(times=2).at("Bo") == (70, 0)
    table.refuses("no-rope", "unrope", who="Bo")


@both_games
@pytest.mark.parametrize(("code", "bo"), [("too-far", {"x": 51}), ("cannot-catch", {"x": 10, "depth": 5})])
def test_a_rope_must_reach_and_be_caught(game, code, bo):
    Table(game, Ada=ashore(), Bo=bo).refuses(code, "rope", target="Bo")


@both_games
def test_a_rope_is_tied_on_anyone_within_reach(game):
    table = Table(game, Ada=ashore(), Bo={"depth": 5}).effect("Bo", "unconscious")
    assert table.do("rope", target="Bo")["Bo"].rope == 0


@both_games
@pytest.mark.parametrize(
    ("water", "start", "end"),
    [
        ({}, (20, 4), (14, 0)),
        ({}, (3, 0), (0, 0)),
        ({}, (20, 15), (20, 5)),
        ({"roof": True}, (20, 4), (10, 4)),
    ],
)
def test_a_haul_draws_it_up_and_then_in(game, water, start, end):
    table = Table(game, water, Ada=ashore(), Bo={"x": start[0], "depth": start[1], "rope": 0})
    assert (table.do("haul", 5, target="Bo").at("Bo"), table["Bo"].in_water) == (end, True)


@both_games
@pytest.mark.parametrize(("die", "place"), [(9, "surface"), (10, "land")])
def test_the_last_haul_lifts_it_out_with_its_load(game, die, place):
    light = {"weight": 100} if game == "pf1" else {}
    table = Table(game, {"conditions": "rough"}, Ada=ashore(), Bo={"rope": 0} | light, Cy=light).do(
        "attach", who="Cy", to="Bo"
    )
    table.do("haul", die, target="Bo")
    assert (table.place("Bo"), table.place("Cy"), table["Bo"].rope) == (place, place, 0)
