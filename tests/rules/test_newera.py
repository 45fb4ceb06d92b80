import pytest
from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.model.events import Acted, Checked, Reminded
from swimtracker.core.options import options
from swimtracker.fastforward.runner import Advance
from swimtracker.importers.games import importer_for
from swimtracker.odds import finish
from swimtracker.rules import RULESETS
from tests.table import ashore, fish, newera

ROUGH = {"conditions": "rough"}


def cost(table):
    return table.told(Acted)[0].cost


def points(table):
    return table.status("Ada"), table["Ada"].current_hp, table["Ada"].life


@pytest.mark.parametrize(
    ("die", "athletics", "outcome"),
    [(20, -15, "critical success"), (1, 10, "critical failure"), (10, 0, "success"), (2, 0, "failure")],
)
def test_natural_rolls_are_critical(die, athletics, outcome):
    assert newera(Ada={"athletics": athletics}).do("swim", die, to="down").check.outcome == outcome


def test_a_modifier_above_the_difficulty_needs_no_die():
    assert newera(Ada={"athletics": 8, "swimming": 3}).do("swim", to="down").check.way == "certain"


@pytest.mark.parametrize(("depth", "place"), [(4, "wading"), (5, "surface")])
def test_four_feet_can_be_waded(depth, place):
    assert newera({"depth": depth}, Ada={}).place("Ada") == place


@pytest.mark.parametrize(
    ("do", "bottom", "sheet", "feet"),
    [
        ("move", 30, ashore(), 15),
        ("wade", 2, {}, 7),
        ("swim", 30, {}, 7),
        ("swim", 30, fish(swim_speed=8), 24),
    ],
)
def test_how_far_three_frames_go(do, bottom, sheet, feet):
    assert newera({"depth": bottom}, Ada={"speed": 5} | sheet).do(do, to="ahead")["Ada"].x == feet


def test_a_move_takes_the_fewest_frames_that_get_as_far_and_no_more_than_are_left():
    table = newera(Ada=ashore(frames=4))
    assert cost(table.do("move", to="ahead", feet=7)) == "2 frames"
    table.refuses("no-action", "move", to="ahead", frames=3)
    assert table.do("move", to="ahead", frames=1)["Ada"].x == 13
    table.do("enter").refuses("no-action", "climb_out")


@pytest.mark.parametrize(("bottom", "frames"), [(30, "2 frames"), (4, "1 frame")])
@pytest.mark.parametrize(
    "step", [{"do": "act"}, {"do": "grab", "target": "Bo"}, {"do": "aid", "target": "Bo"}]
)
def test_anything_but_movement_takes_a_frame_more_while_swimming(bottom, frames, step):
    assert cost(newera({"depth": bottom}, Ada={"athletics": 11}, Bo={}).do(**step)) == frames


def test_swimming_takes_three_feet_of_water():
    table = newera({"depth": 2}, Ada={})
    table.refuses("too-shallow", "swim", to="ahead")
    assert table.do("water", depth=3).do("swim", to="ahead")["Ada"].x == 9


@pytest.mark.parametrize(
    ("here", "there", "dc"),
    [
        ({}, ROUGH, 15),
        ({"conditions": "stormy"}, ROUGH, 20),
        ({"current": 1}, {}, 10),
        ({}, {"undertow": 1, "dc": 13}, 13),
        ({}, {"roof": True}, 10),
    ],
)
def test_a_swim_is_checked_against_the_harder_of_its_two_ends(here, there, dc):
    assert newera(here | {"length": 5}, there, Ada={}).do("swim", 20, to="ahead").check.dc.total == dc


def test_one_success_covers_the_turn_and_holds_against_the_water():
    table = newera({"current": 10, "undertow": 5}, Ada={}).do("swim", 10, to="ahead", frames=1)
    assert table.do("swim", to="ahead").end().at("Ada") == (9, 0)


def test_a_failure_spends_one_frame_and_the_water_has_its_way():
    table = newera({"current": 10, "undertow": 3}, Ada={}).do("swim", 9, to="ahead")
    assert cost(table) == "1 frame"
    table.refuses("failed-swim", "swim", to="ahead")
    assert not table.do("act").told(Acted)[0].unfinished
    assert table.end().at("Ada") == (10, 3)


@pytest.mark.parametrize(
    ("bottom", "sheet", "effect", "spot"),
    [
        (30, {}, "cursed", (10, 3)),
        (30, fish(), "cursed", (0, 0)),
        (30, fish(), "stunned", (10, 5)),
        (4, {}, "cursed", (0, 0)),
        (4, {}, "stunned", (10, 4)),
    ],
)
def test_what_the_water_does_to_one_that_made_no_check(bottom, sheet, effect, spot):
    table = newera({"depth": bottom, "current": 10, "undertow": 3}, Ada=sheet).effect("Ada", effect)
    assert table.end().at("Ada") == spot


def running(*water):
    return newera(*water, Ada=ashore(hp=30, agility=2, swimming=9)).do("move", to="ahead", frames=1)


def test_a_dive_comes_straight_after_a_move():
    newera(Ada=ashore()).refuses("no-run-up", "dive", dc=10)
    running().do("act").refuses("no-run-up", "dive", dc=10)
    running().end().refuses("no-run-up", "dive", dc=10)


@pytest.mark.parametrize(
    ("keys", "rolls", "lost", "place"),
    [
        ({}, [10], 0, "surface"),
        ({}, [9], 6, "surface"),
        ({"through": True}, [9], 6, "land"),
        ({"feet": 30}, [9, 11], 5, "surface"),
        ({"feet": 30}, [1, 11], 11, "surface"),
        ({"feet": 9}, [1], 0, "surface"),
    ],
)
def test_what_a_dive_costs(keys, rolls, lost, place):
    table = running().do("dive", *rolls, dc=12, **keys)
    assert (30 - table["Ada"].current_hp, table.place("Ada"), table.effects("Ada")) == (lost, place, [])


def test_a_botched_horizontal_dive_costs_the_next_turn():
    table = running().do("dive", 1, dc=12, through=True).end()
    table.refuses("unable", "act")
    assert (table["Ada"].current_hp, table.end().effects("Ada")) == (24, [])


def test_only_a_horizontal_dive_goes_in_under_a_roof():
    table = running({"roof": True})
    table.refuses("roofed", "dive", dc=5, feet=10)
    table.refuses("conflict", "dive", dc=5, feet=10, through=True)
    assert table.do("dive", 10, dc=5).place("Ada") == "under"


def test_a_fall_deals_half_the_dice():
    assert newera(Ada=ashore()).do("fall", 9, who="Ada", feet=20)["Ada"].current_hp == 6


def test_a_long_task_is_checked_when_its_last_frame_is_spent():
    table = newera(Ada={"swimming": 2}).do("act", frames=4, dc=12, modifier=4, surface=True)
    table.refuses("no-action", "continue")
    check = table.end().do("continue", {"total": 16}).check
    assert (cost(table), check.modifier.total, check.total, check.outcome) == ("2 frames", 1, 11, "failure")
    table.refuses("no-task", "continue")


def test_a_task_on_firm_ground_has_neither_specialty_nor_penalty():
    table = newera({"depth": 2}, Ada={"swimming": 2}).do("act", 10, dc=12, modifier=4, surface=True)
    assert table.check.modifier.total == 4


def test_any_other_action_but_letting_go_drops_a_task():
    table = newera(Ada=ashore(), Bo={}).do("attach", who="Bo", to="Ada").do("act", frames=9).do("release")
    assert table.end(times=2).do("continue")["Ada"].task.frames == 3
    assert "dropped-task" in [event.rule for event in table.end(times=2).do("enter").events]
    table.refuses("no-task", "continue")


def diver(**sheet):
    return newera(settings={"save_every": 3}, Ada={"depth": 10, "hp": 30} | sheet)


def test_a_save_comes_every_so_many_turns_and_gets_harder():
    table = diver(endurance=1, hold_breath=2, swimming=3).effect("Ada", "cold", con=-1)
    saves = [
        (each.round, each.dc.total, each.modifier.total) for each in table.end(5, 6, times=6).told(Checked)
    ]
    assert (saves, table["Ada"].air, table.status("Ada")) == ([(3, 10, 5), (6, 11, 5)], 3, "ok")


def test_a_critical_save_lasts_three_minutes():
    assert diver(air=1).end(20)["Ada"].air == 30
    assert diver(air=1).do("settings", save_every=50).end(20)["Ada"].air == 50


def test_after_one_failed_save_all_fail_until_it_breathes():
    table = diver(air=1).end(9, 7)
    assert points(table) == ("suffocating", 23, 0)
    assert table.do("heal", who="Ada", amount=1).told(Reminded)[0].rule == "only-air"
    assert (table.end(4, times=3).check.die, points(table)) == (None, ("suffocating", 20, 0))
    assert points(table.do("place", who="Ada", depth=0)) == ("ok", 20, 0)


def test_the_unconscious_fail_with_no_die_however_good():
    assert diver(air=1, endurance=30).effect("Ada", "unconscious").end(12)["Ada"].current_hp == 18


def test_damage_goes_through_hit_points_into_life():
    table = newera(Ada={"life": 6, "temp_hp": 2})
    table.refuses("no-nonlethal", "damage", who="Ada", amount=1, nonlethal=True)
    table.refuses("out-of-range", "set", who="Ada", current_hp=-1)
    assert points(table.do("damage", who="Ada", amount=13)) == ("dying", 0, 5)
    assert points(table.do("heal", who="Ada", amount=2)) == ("ok", 2, 5)
    assert points(table.do("damage", who="Ada", amount=50)) == ("dead", 0, 0)


@pytest.mark.parametrize(
    ("life", "die", "after"), [(8, 13, ("ok", 1, 8)), (8, 12, ("dying", 0, 3)), (4, 12, ("dead", 0, 0))]
)
def test_dying_is_checked_from_its_next_turn_on(life, die, after):
    table = newera(Ada=ashore(life=life, endurance=2, swimming=9)).do("damage", who="Ada", amount=10).end()
    assert points(table.end(die)) == after


def test_one_that_is_dying_is_not_out_of_air_before_a_save_fails():
    table = newera(Ada={"depth": 10, "hp": 5, "life": 20}).do("damage", who="Ada", amount=5)
    assert (table.status("Ada"), queries.danger(table.state, table["Ada"])) == ("dying", "holding")


@pytest.mark.parametrize(("spent", "frames"), [(0, [None, 1]), (2, [None])])
def test_a_run_up_is_offered_after_act_and_only_where_it_differs(spent, frames):
    table = newera({"deck": 0, "length": 100}, Ada=ashore())
    for _ in range(spent):
        table.do("act")
    offered = [each.step for each in options(table.state) if not each.refusal]
    assert [each.frames for each in offered if each.do == "move" and each.to == "ahead"] == frames
    assert "act" in [each.do for each in offered[:3]]


def test_a_hero_with_no_life_points_given_is_marked_and_a_foe_is_not():
    complete = importer_for(RULESETS["newera"]).complete
    assert [list(complete(each)) for each in ({}, {"life": 0}, {"side": "foe"})] == [["life"], [], []]


def test_fast_forward_leaves_a_save_by_an_assumed_figure_to_the_gm():
    table = newera(Ada=fish(breathes="air", depth=10, air=1)).do("orders", who="Ada", orders="hold")
    ada = replace(table["Ada"], assumed=(("endurance", "None was given."),))
    advance = Advance(replace(table.state, creatures=(ada,)), lambda request: request.sides, 3)
    finish(advance.run())
    assert "Ada: None was given. End this turn yourself, and give it." in advance.reason
    assert advance.rounds_played == 0
