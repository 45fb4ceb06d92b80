import pytest

from swimtracker.core.handlers.flood import Forecast, forecasts
from tests.table import Table, ashore, both_games, fish, pathfinder

ROOM = {"depth": 4, "rises": 3, "ceiling": 12}


def next_round(table):
    return table.end(times=len(table.order))


@both_games
def test_the_water_rises_from_round_two_and_is_roofed_once_full(game):
    table, seen = Table(game, ROOM, Ada=fish()), []
    for _ in range(5):
        seen.append((table.state.water[0].depth, table.state.water[0].roof))
        next_round(table)
    assert seen == [(4, False), (7, False), (10, False), (12, True), (12, True)]


@both_games
def test_draining_gives_air_back_and_stops_at_one_foot(game):
    table = Table(
        game,
        {"depth": 6, "ceiling": 6, "roof": True, "rises": -4},
        Ada={"swim_speed": 10, "depth": 3, "air": 3},
    )
    assert (next_round(table).place("Ada"), table["Ada"].air > 3) == ("wading", True)
    assert next_round(table).state.water[0].depth == 1


@both_games
def test_those_below_keep_their_height_above_the_bottom(game):
    table = next_round(Table(game, ROOM, Ada=fish(depth=3), Bo=fish()))
    assert (table.at("Ada"), table.at("Bo")) == ((0, 6), (0, 0))


@pytest.mark.parametrize(
    ("weighted", "effect", "depth"),
    [(False, "cursed", 0), (True, "cursed", 7), (True, "floating", 0), (False, "grappled", 7)],
)
def test_the_chained_and_the_heavy_stay_on_the_bottom(weighted, effect, depth):
    assert next_round(pathfinder(ROOM, Ada={"weighted": weighted}).effect("Ada", effect)).at("Ada") == (
        0,
        depth,
    )


@both_games
def test_a_deck_goes_under_with_whoever_stands_on_it(game):
    table = next_round(Table(game, ROOM | {"deck": 3}, Ada=ashore()))
    assert (table.state.water[0].deck, table.place("Ada")) == (0, "land")
    assert (next_round(table).state.water[0].deck, table.place("Ada")) == (None, "surface")


def test_the_forecast_says_who_loses_their_footing_when_and_it_comes_true():
    room = {"depth": 1, "rises": 1, "ceiling": 9, "deck": 6}
    table = pathfinder(room, Ada=fish(), Pip=fish(size="small"), Cy=fish(in_water=False))
    footing = ((table["Pip"].id, 2), (table["Ada"].id, 5), (table["Cy"].id, 7))
    assert forecasts(table.state) == [Forecast(0, 8, footing)]
    for rounds in range(1, 9):
        next_round(table)
        afloat = {table[name].id for name in table.order if table.place(name) in ("surface", "under")}
        assert afloat == {id for id, when in footing if when <= rounds}
    assert forecasts(table.state) == []
