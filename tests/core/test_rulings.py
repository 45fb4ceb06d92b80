"""The GM's last word: forcing, correcting and placing."""

import pytest

from swimtracker.core.model.events import Corrected, Noted, Overruled
from tests.table import Table, ashore, both_games, first_games, fish, newera, pathfinder

ROUGH = {"conditions": "rough"}


@both_games
def test_acting_out_of_turn_takes_force_and_leaves_both_turns_whole(game):
    table = Table(game, Ada=ashore(), Bo=ashore()).do("act")
    so_far = table.state.so_far
    assert table.refuses("not-its-turn", "move", who="Bo", to="ahead").forceable
    (ruling,) = table.do("move", who="Bo", to="ahead", force=True).told(Overruled)
    assert ruling.gm_only and table["Bo"].x > 0
    assert (table.turn, table.state.so_far) == ("Ada", so_far)
    assert not table.end().state.so_far.acted


@both_games
def test_a_forced_swim_still_takes_its_check(game):
    table = Table(game, ROUGH, Ada=ashore(), Bo={})
    assert table.do("swim", 14, who="Bo", to="ahead", force=True).at("Bo") == (0, 0)
    assert table.do("swim", 15, who="Bo", to="ahead", feet=5, force=True).at("Bo") == (5, 0)


def test_an_attack_out_of_turn_costs_its_round_of_air():
    table = pathfinder(Ada=ashore(), Seal=fish(breathes="air", depth=5))
    assert table.do("act", who="Seal", force=True)["Seal"].air == 19
    assert table.end(times=2)["Seal"].air == 18


@first_games
def test_force_overrules_a_failed_check_with_no_second_roll(game):
    table = Table(game, ROUGH, Ada={}).do("swim", 14, to="ahead", feet=2)
    table.refuses("failed-swim", "swim", to="ahead")
    assert table.do("swim", to="ahead", feet=2, force=True).at("Ada") == (2, 0)


@first_games
def test_force_gives_an_action_when_none_is_left(game):
    table = Table(game, Ada=ashore()).do("move", to="ahead")
    if game == "pf1":
        table.do("act")
    x = table["Ada"].x
    assert table.refuses("no-action", "move", to="back").forceable
    assert table.do("move", to="back", feet=3, force=True)["Ada"].x == x - 3


@both_games
@pytest.mark.parametrize("effect", ["stunned", "grappled"])
def test_force_moves_the_helpless_and_the_held(game, effect):
    table = Table(game, Eel=fish()).effect("Eel", effect)
    assert table.do("swim", to="down", feet=5, force=True).at("Eel") == (0, 5)


@both_games
def test_force_grabs_from_too_far_and_breaks_out_of_a_grip(game):
    table = Table(game, Eel=fish(), Seal=fish(x=50)).do("grab", target="Seal", force=True)
    assert table.at("Seal") == (0, 0)
    table.end().do("swim", to="ahead", feet=5, force=True)
    assert (table.at("Seal"), table["Seal"].holder) == ((5, 0), None)


@both_games
def test_a_grip_forced_on_a_helpless_carrier_lasts(game):
    table = Table(game, settings={"sink": 5}, Eel=fish(), Bo={}).effect("Eel", "paralyzed")
    table.do("attach", who="Bo", to="Eel", force=True)
    assert table.end().at("Bo") == table.at("Eel") == (0, 5)


@both_games
def test_force_cannot_make_sense_of_nonsense(game):
    assert not Table(game, Ada=ashore()).refuses("wrong-place", "climb_out", force=True).forceable


@both_games
def test_the_dead_are_healed_only_by_force(game):
    table = Table(game, Ada={}, Bo={}).do("damage", who="Bo", amount=20)
    table.refuses("dead", "heal", who="Bo", amount=15)
    assert table.do("heal", who="Bo", amount=15, force=True).status("Bo") == "ok"


@both_games
def test_temporary_hit_points_replace_fewer_and_go_first(game):
    table = Table(game, Ada={})
    for amount in (3, 5, 4):
        table.do("heal", who="Ada", amount=amount, temp=True)
    table.do("damage", who="Ada", amount=7)
    assert (table["Ada"].temp_hp, table["Ada"].current_hp) == (0, 8)
    assert table.do("heal", who="Ada", amount=50)["Ada"].current_hp == 10


@both_games
def test_new_full_hit_points_keep_the_damage_taken(game):
    table = Table(game, Ada={}).do("damage", who="Ada", amount=4).do("set", who="Ada", hp=30)
    (corrected,) = table.told(Corrected)
    assert [(each.key, each.old, each.new) for each in corrected.changes] == [
        ("hp", 10, 30),
        ("current_hp", 6, 26),
    ]


@first_games
def test_air_set_together_with_a_depth_is_the_air_at_that_depth(game):
    table = Table(game, Ada={}).do("set", who="Ada", air=3, breath_dc=12, depth=10)
    assert (table["Ada"].air, table["Ada"].breath_dc) == (3, 12)
    assert table.do("set", who="Ada", air=3, depth=0)["Ada"].air > 3


def test_smaller_lungs_cut_the_air_that_is_left_and_larger_add_none():
    table = pathfinder(Ada={"depth": 5})
    assert table.do("set", who="Ada", con=4)["Ada"].air == 8
    assert table.do("set", who="Ada", con=18)["Ada"].air == 8
    assert newera(Ada={"depth": 5}).do("settings", save_every=4)["Ada"].air == 4


@both_games
@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"current_hp": 11}, "above-full"),
        ({"air": 31}, "above-full"),
        ({"name": "bo"}, "name-taken"),
        ({"in_water": False, "depth": 5}, "depth-on-land"),
    ],
)
def test_an_impossible_correction_is_refused(game, changes, code):
    Table(game, Ada={}, Bo={}).refuses(code, "set", who="Ada", **changes)


@both_games
def test_placing_changes_only_what_it_names(game):
    table = Table(game, Ada={"depth": 10})
    assert table.do("place", who="Ada", x=15).at("Ada") == (15, 10)
    assert table.do("place", who="Ada", in_water=False).at("Ada") == (15, 0)
    assert table.do("place", who="Ada", depth=5).place("Ada") == "under"


@both_games
def test_hiding_revealing_and_notes_are_secrets(game):
    table = Table(game, Eel={})
    for hidden in (True, False):
        assert table.do("set", who="Eel", hidden=hidden).told(Corrected)[0].gm_only
    assert table.do("note", text="The eel is a druid").told(Noted)[0].gm_only


@both_games
def test_an_order_to_follow_ends_with_the_one_followed(game):
    table = Table(game, Eel={}, Bo={})
    table.refuses("no-target", "orders", who="Eel", orders="follow")
    assert table.do("orders", who="Eel", orders="follow", target="Bo")["Eel"].follows == table["Bo"].id
    assert table.do("remove", who="Bo")["Eel"].orders == "none"


@first_games
def test_ties_go_to_the_higher_modifier_then_to_who_came_first(game):
    tied = {"initiative": 9}
    assert Table(game, Ada=tied, Bo=tied | {"init": 1}, Cy=tied, Dov={}).order == ["Dov", "Bo", "Ada", "Cy"]


@first_games
def test_aid_adds_up_and_serves_one_check(game):
    waders = Table(game, ROUGH | {"depth": 3}, Ada={}, Bo={}, Cy={})
    assert waders.do("aid", 10, target="Cy").check.dc.total == 10
    waders.end().do("aid", 10, target="Cy").end()
    assert waders.do("swim", 11, to="stay").check.modifier.total == 4
    assert waders["Cy"].helpers == 0
