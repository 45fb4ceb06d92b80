"""Pathfinder: numbers, actions, the turn's Swim check, dives and Pierce the Waves."""

import pytest

from swimtracker.core.model.events import Acted, Checked
from tests.table import ashore, fish, pathfinder

ROUGH, STORMY = {"conditions": "rough"}, {"conditions": "stormy"}
SURE = {"swim": 30}  # passes every check with no die


def swim_modifier(table, name="Ada"):
    return table.state.rules.movement.swim_modifier(table.state, table[name]).total


@pytest.mark.parametrize(
    ("sheet", "total"),
    [
        ({"str": 7}, -2),
        ({"str": 0}, 0),
        ({"swim_class_skill": True}, 0),
        ({"str": 15, "swim_ranks": 2, "swim_class_skill": True, "armor_penalty": -4}, 3),
        ({"swim_ranks": 9, "feats": ["athletic"]}, 11),
        ({"swim_ranks": 10, "feats": ["Athletic"]}, 14),
        ({"swim_speed": 20}, 8),
        ({"swim": 3, "str": 20, "swim_speed": 20, "feats": ["Athletic"]}, 3),
    ],
)
def test_the_swim_modifier(sheet, total):
    assert swim_modifier(pathfinder(Ada=sheet)) == total


@pytest.mark.parametrize(("own", "total", "feet"), [(0, 9, 30), (10, 1, 30), (40, 1, 40)])
def test_a_granted_swim_speed_gives_its_bonus_only_to_one_that_had_none(own, total, feet):
    table = pathfinder(Ada={"swim": 1, "swim_speed": own}).effect("Ada", "touch of the sea")
    assert (swim_modifier(table), table.do("swim", to="ahead", action="move")["Ada"].x) == (total, feet)


@pytest.mark.parametrize(
    ("water", "sheet", "place"),
    [
        ({"depth": 5}, {}, "wading"),
        ({"depth": 6}, {}, "surface"),
        (ROUGH | {"depth": 3}, {}, "wading"),
        (ROUGH | {"depth": 4}, {}, "surface"),
        ({"depth": 3}, {"size": "small"}, "surface"),
        ({"depth": 3}, {"size": "small", "height": 4}, "wading"),
        (STORMY | {"depth": 12}, {"size": "huge"}, "wading"),
    ],
)
def test_who_can_stand(water, sheet, place):
    assert pathfinder(water, Ada=sheet).place("Ada") == place


@pytest.mark.parametrize(("water", "dc"), [({}, 10), (ROUGH, 15), (STORMY, 20), (STORMY | {"dc": 12}, 12)])
def test_the_dc_is_that_of_the_water(water, dc):
    assert pathfinder(water, Ada={}).end(20).check.dc.total == dc


@pytest.mark.parametrize(
    ("sheet", "action", "feet"),
    [
        ({}, "move", 5), ({}, "double", 10), ({}, "full", 15),
        ({"speed": 5}, "full", 5), ({"speed": 40}, "move", 10),
        (fish(), "move", 30), (fish(), "double", 60), (fish(), "full", 60), (fish(), "run", 120),
        ({"speed": 80, "current_hp": 0}, "move", 10),
    ],
)  # fmt: skip
def test_how_far_a_swim_goes(sheet, action, feet):
    assert pathfinder(Ada=SURE | sheet).do("swim", to="ahead", action=action)["Ada"].x == feet


@pytest.mark.parametrize(("depth", "cost"), [(5, "move action"), (10, "two moves"), (11, "full round")])
def test_a_swim_takes_the_cheapest_action_that_gets_as_far(depth, cost):
    assert pathfinder(Ada=SURE | {"depth": depth}).do("swim", to="air").told(Acted)[0].cost == cost


def test_after_an_attack_a_swim_is_a_move_action():
    assert pathfinder(Ada=SURE | {"depth": 30}).do("act").do("swim", to="air").at("Ada") == (0, 25)


def test_a_run_takes_a_swim_speed_a_straight_line_and_full_speed():
    pathfinder(Ada={}).refuses("no-speed", "swim", to="ahead", action="run")
    table = pathfinder(Eel=fish(depth=5))
    table.refuses("not-straight", "swim", to="air", action="run")
    table.effect("Eel", "entangled").refuses("half-speed", "swim", to="up", action="run")


def test_walking_is_at_full_speed_and_wading_at_half_with_no_check():
    table = pathfinder(ROUGH | {"depth": 2, "current": 10}, Ada=ashore())
    assert table.do("move", to="ahead").do("enter").end().do("wade", to="ahead").end().at("Ada") == (45, 0)


@pytest.mark.parametrize(
    ("taken", "refused"),
    [
        ("standard", "standard"), ("move", "full"), ("full", "move"),
        ("move move", "standard"), ("move standard", "move"), ("standard move", "move"),
    ],
)  # fmt: skip
def test_what_a_turn_holds(taken, refused):
    table = pathfinder(Ada=ashore())
    for action in taken.split():
        table.do("act", action=action)
    assert table.refuses("no-action", "act", action=refused).rule == "actions"


@pytest.mark.parametrize("wounds", [{"nonlethal": 10}, {"current_hp": 0}])
def test_the_staggered_and_disabled_have_one_short_action(wounds):
    table = pathfinder(Ada=SURE | wounds)
    table.refuses("no-action", "swim", to="ahead", action="double")
    table.refuses("no-action", "act", action="full")
    table.do("swim", to="ahead").refuses("no-action", "act", action="move")


@pytest.mark.parametrize(("die", "spot"), [(15, (5, 0)), (14, (0, 0)), (11, (0, 0)), (10, (0, 5))])
def test_a_failure_makes_no_progress_and_a_bad_one_goes_under(die, spot):
    assert pathfinder(ROUGH, Ada={}).do("swim", die, to="ahead", action="move").at("Ada") == spot


@pytest.mark.parametrize(("undertow", "sink", "depth"), [(12, 5, 12), (3, 5, 5), (3, 10, 10)])
def test_going_under_is_by_the_setting_or_the_undertow(undertow, sink, depth):
    table = pathfinder({"undertow": undertow}, settings={"sink": sink}, Ada={})
    assert table.end(1).at("Ada") == (0, depth)


def test_one_check_serves_the_turn():
    table = pathfinder(Ada={}).do("act", 10).do("swim", to="ahead").end()
    assert table.at("Ada") == (5, 0)


def test_after_a_failure_other_actions_go_ahead_but_not_swimming_or_climbing_out():
    table = pathfinder(Ada={}, Bo={"x": 5}).do("grab", 9, target="Bo")
    assert table.at("Bo") == (0, 0)
    table.refuses("failed-swim", "swim", to="ahead")
    table.refuses("failed-swim", "climb_out")


@pytest.mark.parametrize(("die", "place"), [(10, "land"), (9, "surface")])
def test_climbing_out_from_the_surface_takes_the_check_even_afloat(die, place):
    assert pathfinder(Ada={}).effect("Ada", "floating").do("climb_out", die).place("Ada") == place


def test_one_that_floats_checks_only_to_swim_and_never_goes_under():
    table = pathfinder(Ada={}).effect("Ada", "floating").do("act").end()
    assert table.do("swim", 1, to="ahead").at("Ada") == (0, 0)


def test_a_natural_roll_is_nothing_special_and_a_sure_check_takes_no_die():
    assert pathfinder({"dc": 21}, Ada={}).end(20).check.outcome == "failure"
    assert pathfinder(Ada={"swim": 9}).end().check.way == "certain"
    assert pathfinder(Ada={"swim": 8}).end(1).check.outcome == "failure"


def test_out_of_combat_a_swimmer_takes_ten_if_that_will_do_and_it_is_not_stormy():
    calm = {"threatened": False}
    assert pathfinder(ROUGH, settings=calm, Ada={"swim": 5}).end().check.die == 10
    assert pathfinder(ROUGH, settings=calm, Ada={"swim": 4}).end(12).check.way == "rolled"
    assert pathfinder(STORMY, settings=calm, Ada={"swim": 10}).end(12).check.way == "rolled"


def test_a_swim_speed_takes_ten_even_in_a_storm_but_never_to_aid():
    table = pathfinder(STORMY, Eel=fish(swim=10, in_water=False), Seal=fish(swim=0))
    assert table.do("dive", feet=5).check.way == "take 10"
    assert table.end().do("aid", 3, target="Eel").check.outcome == "failure"


def test_the_current_carries_even_a_good_swimmer_and_may_bring_it_to_air():
    table = pathfinder({"length": 10, "roof": True, "current": 15}, {}, Ada=SURE | {"air": 1})
    assert (table.end().at("Ada"), table["Ada"].air) == ((15, 0), 20)


def test_the_helpless_sink_even_from_wading_and_then_drift():
    table = pathfinder({"depth": 2, "current": 10}, Ada={}).effect("Ada", "paralyzed")
    assert table.end().at("Ada") == (10, 2)


def test_the_weighted_walk_the_bottom_with_no_check_or_drift():
    table = pathfinder(
        {"depth": 10, "length": 10, "current": 20}, {"depth": 25}, Ada={"weighted": True, "depth": 10}
    )
    assert table.end().do("wade", to="ahead").at("Ada") == (15, 25)
    table.do("place", who="Ada", depth=20).refuses("wrong-place", "wade", to="ahead")


def test_a_good_dive_allows_one_glide_and_stands_as_the_turns_check():
    table = pathfinder(ROUGH, Ada=ashore(swim=10))
    assert table.do("dive", 15, feet=29).check.dc.total == 25
    assert table.do("glide", to="down").at("Ada") == (0, 30)
    table.refuses("no-glide", "glide", to="up")
    assert table.end().told(Checked) == []
    assert (table["Ada"].current_hp, table["Ada"].swum) == (10, 0)


def test_a_glide_is_at_the_swim_speed_if_that_is_more():
    table = pathfinder(Eel=fish(swim_speed=50, in_water=False)).do("dive", feet=10)
    assert table.do("glide", to="ahead")["Eel"].x == 50


def test_a_failed_dive_takes_the_falling_dice_and_ends_at_the_surface():
    table = pathfinder(Ada=ashore()).do("dive", 1, 7, feet=20)
    assert (table.check.outcome, table["Ada"].current_hp, table.place("Ada")) == ("failure", 3, "surface")
    table.refuses("no-glide", "glide", to="down")
    table.refuses("failed-swim", "swim", to="ahead")


def test_a_dive_needs_open_water_twice_the_divers_height():
    table = pathfinder({"depth": 11}, Ada=ashore())
    table.refuses("too-shallow", "dive", feet=10)
    table.do("water", depth=12, roof=True).refuses("roofed", "dive", feet=10)
    assert table.do("water", roof=False).do("dive", 15, feet=10).place("Ada") == "surface"


@pytest.mark.parametrize(
    ("bottom", "depth", "covers"),
    [(30, 0, [0, 8, 16]), (4, 0, [0, 8, 16]), (3, 0, [0, 0, 0]), (30, 5, [2, "total", "total"])],
)
def test_the_cover_left_after_piercing_the_waves(bottom, depth, covers):
    def cover(die):
        table = pathfinder({"depth": bottom}, Ada=ashore(), Eel={"cmd": 5, "depth": depth})
        return table.do("pierce", die, target="Eel").check.detail

    assert [cover(die) for die in (15, 11, 10)] == covers


@pytest.mark.parametrize(("by", "dc"), [("cmd", 23), ("water", 40)])
def test_piercing_takes_the_whole_turn_against_either_dc(by, dc):
    table = pathfinder(
        {"length": 5}, ROUGH, settings={"pierce_dc": by}, Ada=ashore(), Eel={"cmd": 13, "x": 9}
    )
    assert table.do("pierce", 2, target="Eel").check.dc.total == dc
    table.refuses("no-action", "move", to="back")


def test_piercing_goes_from_land_into_water_and_by_the_targets_weather():
    table = pathfinder(
        {"length": 5},
        STORMY,
        settings={"threatened": False},
        Ada=ashore(swim=10),
        Bo=ashore(),
        Eel={"x": 9},
        Cy={},
    )
    table.refuses("not-in-water", "pierce", target="Bo")
    assert table.do("pierce", 4, target="Eel").check.way == "rolled"
    assert table.do("pierce", target="Cy", force=True).check.way == "take 10"
    table.refuses("wrong-place", "pierce", who="Cy", target="Eel", force=True)
