"""Stretches, places, moves and breathing."""

import pytest

from swimtracker.core.model.events import Breathed, Moved
from swimtracker.core.model.water import Stretch, index_at
from tests.table import Table, ashore, both_games, first_games, fish, pathfinder

ICE, GRATE = {"roof": True, "length": 20}, {"blocked": True, "length": 5}


@pytest.mark.parametrize(
    ("first", "second", "owner"),
    [
        ({}, {}, 1),
        ({}, {"roof": True}, 0),
        ({"roof": True}, {"roof": True}, 1),
        ({"roof": True}, {"blocked": True}, 0),
        ({"blocked": True}, {"roof": True}, 1),
    ],
)
def test_a_border_goes_to_the_unblocked_then_the_unroofed_then_the_later(first, second, owner):
    assert index_at((Stretch(length=10, **first), Stretch(**second)), 10) == owner


def test_the_first_and_last_stretches_never_end():
    water = (Stretch(length=10), Stretch(length=10))
    assert [index_at(water, x) for x in (-500, 9, 11, 500)] == [0, 0, 1, 1]


@both_games
def test_place_follows_from_where_a_creature_is(game):
    table = Table(
        game, {"depth": 3, "length": 10}, {"length": 10}, ICE,
        Ada=ashore(), Bo={}, Cy={"depth": 1}, Dov={"x": 15}, Eel={"x": 25},
    )  # fmt: skip
    assert [table.place(name) for name in table.order] == ["land", "wading", "under", "surface", "under"]


@pytest.mark.parametrize(
    ("to", "spot"),
    [
        ("up", (0, 0)),
        ("air", (0, 0)),
        ("down", (0, 25)),
        ("ahead", (30, 10)),
        ("back", (-30, 10)),
        ("stay", (0, 10)),
    ],
)
def test_a_straight_move_stops_at_the_surface_or_the_bottom(to, spot):
    assert pathfinder({"depth": 25}, Eel=fish(depth=10)).do("swim", to=to, action="move").at("Eel") == spot


@first_games
def test_feet_lowers_an_allowance_and_never_raises_it(game):
    table = Table(game, Eel=fish())
    assert table.do("swim", to="ahead", feet=7).at("Eel") == (7, 0)
    assert table.do("swim", to="ahead", feet=900).at("Eel") == ({"pf1": 37, "newera": 67}[game], 0)


def test_a_move_toward_a_creature_goes_sideways_first():
    table = pathfinder(Eel=fish(), Bo={"x": 40, "depth": 25})
    assert table.do("swim", target="Bo", action="move").at("Eel") == (30, 0)
    assert table.do("swim", target="Bo", action="move").at("Eel") == (40, 20)


@pytest.mark.parametrize(
    ("x", "to", "opening"),
    [(15, "air", 10), (25, "air", 30), (20, "air", 30), (15, "air_ahead", 30), (25, "air_back", 10)],
)
def test_under_a_roof_air_is_at_the_nearest_opening_and_ahead_on_a_tie(x, to, opening):
    table = pathfinder({"length": 10}, ICE, {}, Eel=fish(x=x, depth=5))
    assert table.do("swim", to=to).at("Eel") == (opening, 0)


def test_an_opening_behind_a_grate_is_no_opening():
    table = pathfinder({"length": 10}, ICE, GRATE, {}, Eel=fish(x=29))
    table.refuses("no-opening", "swim", to="air_ahead")
    assert table.do("swim", to="air").at("Eel") == (10, 0)


@both_games
def test_a_grate_stops_moves_and_drift_from_either_side(game):
    table = Table(game, {"length": 10}, GRATE, {"current": -50}, Eel=fish(), Bo=fish(x=30))
    table.effect("Bo", "stunned").do("swim", to="ahead").end(times=2)
    assert (table["Eel"].x, table["Bo"].x) == (10, 15)


@both_games
def test_depth_is_cut_to_the_bottom_for_free(game):
    table = Table(game, {"length": 10}, {"depth": 8}, Eel=fish(depth=99))
    assert table.at("Eel") == (0, 30)
    assert table.do("swim", to="ahead", feet=20).at("Eel") == (20, 8)
    assert table.do("water", stretch=2, depth=6).at("Eel") == (20, 6)
    assert [event.how for event in table.told(Moved)] == ["bottom"]


@both_games
def test_walking_and_wading_go_sideways_from_their_own_places(game):
    table = Table(game, {"depth": 2}, Ada=ashore(), Bo={"x": 3, "depth": 2})
    table.refuses("sideways-only", "move", to="down")
    table.refuses("wrong-place", "wade", to="ahead")
    table.refuses("wrong-place", "swim", to="ahead")
    table.do("enter").refuses("wrong-place", "move", to="ahead")
    assert table.do("wade", target="Bo").at("Ada") == (3, 0)


@both_games
def test_a_move_needs_one_way_to_go_and_a_speed(game):
    table = Table(game, Ada=ashore(speed=0), Bo={})
    table.refuses("no-speed", "move", to="ahead")
    table.do("set", who="Ada", speed=10).refuses("no-direction", "move")
    table.refuses("no-direction", "move", to="ahead", target="Bo")
    table.refuses("own-target", "move", target="Ada")


@both_games
def test_nobody_enters_or_falls_through_a_roof(game):
    table = Table(game, ICE, Ada=ashore())
    table.refuses("roofed", "enter")
    table.refuses("roofed", "fall", who="Ada", feet=5)


@both_games
def test_standing_up_takes_shallow_open_water_and_no_check(game):
    table = Table(game, {"depth": 3}, Ada={"depth": 3})
    table.refuses("under-water", "climb_out")
    table.do("water", roof=True).refuses("cannot-stand", "stand")
    table.do("water", roof=False, depth=9).refuses("cannot-stand", "stand")
    assert table.do("water", depth=3).do("stand").place("Ada") == "wading"
    assert table.do("climb_out").place("Ada") == "land"


@both_games
@pytest.mark.parametrize(
    ("breathes", "holding"), [("air", "under"), ("water", "land"), ("both", ""), ("none", "")]
)
def test_breath_is_held_only_where_there_is_nothing_to_breathe(game, breathes, holding):
    spots = {"land": ashore(), "surface": {}, "under": {"depth": 5}}
    table = Table(game, **{name: fish(breathes=breathes, air=5, **spot) for name, spot in spots.items()})
    table.end(times=3)
    assert [name for name in spots if table[name].air == 4] == holding.split()


@first_games
def test_a_breath_between_two_actions_refills_air_and_resets_the_dc(game):
    table = Table(game, Seal=fish(breathes="air", depth=5, air=1, breath_dc=14))
    (breathed,) = table.do("swim", to="up").told(Breathed)
    table.do("swim", to="down", feet=5)
    full = {"pf1": 20, "newera": 10}[game]
    assert (breathed.before, table["Seal"].air, table["Seal"].breath_dc) == (1, full, 10)


@both_games
def test_a_roof_that_breaks_lets_those_under_it_breathe(game):
    table = Table(game, ICE, Ada={"air": 1})
    assert table["Ada"].air == 1
    assert table.do("water", roof=False)["Ada"].air > 1


@both_games
def test_stretches_can_be_added_and_removed_around_the_creatures(game):
    table = Table(game, Ada={"depth": 20})
    table.refuses("too-many", "lay_water", water=[])
    table.refuses("out-of-range", "water", stretch=2, depth=5)
    table.do("lay_water", water=[{"name": "Ford", "depth": 4}, {}, {"name": "Sea"}])
    assert ([each.name for each in table.state.water], table.at("Ada")) == (["Ford", "", "Sea"], (0, 4))
    table.do("lay_water", water=[{"name": "Ford", "depth": 4}, {"name": "Sea"}])
    assert [(event.how, event.stretch) for event in table.events] == [("removed", 2)]


@both_games
def test_laying_the_water_anew_gives_no_breath_on_the_way(game):
    roofed = {"roof": True, "length": 20}
    table = Table(game, {"length": 20}, roofed, Ada={"x": 30, "air": 1})
    assert table.do("lay_water", water=[roofed, roofed, {}])["Ada"].air == 1


@both_games
def test_the_dead_draw_no_breath_and_stay_where_they_are(game):
    table = Table(game, {"current": 10}, Eel=fish(), Bo={"depth": 5, "air": 1}).do(
        "damage", who="Bo", amount=99
    )
    assert table.end(times=2).at("Bo") == (0, 5)
    assert table.do("place", who="Bo", depth=0)["Bo"].air == 1
