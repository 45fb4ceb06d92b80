"""Surprise, concealment, haste, the words of an attack, readied actions, and holding several."""

import pytest

from swimtracker.core.model.events import Checked, TurnEnded
from tests.table import ashore, fish, pathfinder

SWORD = {"name": "sword", "bonus": [9, 4], "damage": "5", "threat": 19}
ARMS = {"name": "arm", "bonus": [9], "count": 2, "damage": "1", "natural": True, "grab": True}


def duel(bo=None, **ada):
    target = {"ac": 15, "flat_ac": 12, "hp": 90, "ready": True} | (bo or {})
    return pathfinder(Ada=ashore(attacks=[SWORD], **ada), Bo=ashore(**target))


def hit(table, *rolls, **keys):
    """The bonus, the AC and the damage."""
    before = table["Bo"].current_hp
    check = table.do("attack", *rolls, target="Bo", **keys).told(Checked)[0]
    return check.modifier.total, check.dc.total, before - table["Bo"].current_hp


def test_one_is_flat_footed_until_its_first_turn():
    table = duel({"ready": False})
    assert (hit(table, 1)[1], hit(table.end().end(), 1)[1]) == (12, 15)


def test_in_a_surprise_round_the_surprised_do_nothing_and_the_others_one_thing():
    table = duel({"ready": False, "surprised": True})
    table.do("attack", 1, target="Bo").refuses("no-action", "attack", target="Bo")
    table.end().refuses("no-action", "act")
    assert hit(table.end(), 1)[1] == 12


@pytest.mark.parametrize(
    ("feats", "rolls", "damage"),
    [([], [50], 0), ([], [51], 5), (["Blind-Fight"], [26], 5), (["Blindsight"], [], 5)],
)
def test_a_hit_on_the_concealed_may_miss(feats, rolls, damage):
    assert hit(duel(feats=feats).effect("Bo", "ink"), 10, *rolls)[2] == damage


def test_bonuses_of_one_type_do_not_add_up():
    table = duel().effect("Ada", "bless").effect("Ada", "heroism").effect("Ada", "inspire courage")
    assert hit(table, 1)[0] == 9 + 2 + 1


def test_haste_gives_one_more_strike_at_the_best_bonus():
    table = duel().effect("Ada", "haste").do("attack", 1, 1, 1, target="Bo", all=True)
    assert [each.modifier.total for each in table.told(Checked)] == [10, 5, 10]


@pytest.mark.parametrize(
    ("keys", "rolls", "figures"),
    [
        ({"flanking": True}, [10], (11, 15, 5)),
        ({"power_attack": True}, [10], (7, 15, 9)),
        ({"power_attack": True, "two_handed": True}, [10], (7, 15, 11)),
        ({"power_attack": True}, [19, 19], (7, 15, 18)),
        ({"sneak": True}, [10, 7], (9, 15, 12)),
        ({"sneak": True}, [19, 19, 7], (9, 15, 17)),
    ],
)
def test_each_word_of_an_attack_does_its_own_sum(keys, rolls, figures):
    assert hit(duel(base_attack=7, sneak_attack="2d6"), *rolls, **keys) == figures


def test_a_charge_follows_two_moves_and_lowers_the_chargers_ac():
    table = duel({"x": 60}, ac=15).do("move", to="ahead").do("move", to="ahead", feet=25)
    assert hit(table, 10, charge=True)[0] == 11
    table.refuses("no-action", "attack", target="Bo")
    assert table.state.rules.sheet.armor_class(table.state, table["Ada"]).total == 13
    assert table.end().end().effects("Ada") == []


def test_a_readied_action_comes_before_its_trigger_and_the_turn_then_goes_on():
    table = pathfinder(Ada=ashore(attacks=[SWORD]), Cy=ashore(), Bo=ashore(ac=10, hp=20))
    table.do("prepare", text="when Bo casts").end().end().do("move", to="ahead", feet=5).do(
        "act_now", who="Ada"
    )
    table.do("attack", 10, target="Bo").refuses("no-action", "attack", target="Bo")
    assert not table.end().told(TurnEnded)
    assert (table.turn, table.order, table.state.so_far.actions_spent) == ("Bo", ["Cy", "Ada", "Bo"], 1)
    table.refuses("not-waiting", "act_now", who="Ada")


def test_a_readied_action_in_the_next_round_takes_the_place_of_that_turn():
    table = pathfinder(Bo=ashore(), Ada={"depth": 5, "swim": 20}).end().do("prepare").end()
    air = table["Ada"].air
    table.do("act_now", who="Ada").end().end()
    assert (table.state.round, table.turn, table["Ada"].air) == (3, "Ada", air - 1)


def test_a_second_victim_is_held_by_a_limb_and_each_grip_is_kept_by_itself():
    prey = fish(ac=5, cmd=5, hp=30)
    table = pathfinder(Squid=fish(attacks=[ARMS], grapple=25, aquatic=True), Ada=prey, Bo=prey)
    table.do("attack", 10, 10, target="Ada").do("attack", 10, 10, target="Bo")
    assert table.told(Checked)[-1].modifier.total == 25 - 20
    table.end(times=3).do("grapple", 1, 10)
    assert (table["Ada"].hold, table["Bo"].hold.by_limb, table["Bo"].current_hp) == (None, True, 28)


def test_one_that_is_dragged_under_gets_a_free_escape():
    table = pathfinder(Squid=fish(grapple=20, cmd=20), Ada={"cmb": 5}).do("attach", who="Ada", to="Squid")
    table.do("grapple", 10, 11, then="move", to="down")
    assert (table.at("Ada"), table["Ada"].hold, table.at("Squid")) == ((0, 0), None, (0, 15))


@pytest.mark.parametrize(("weight", "strength"), [(201, 10), (801, 20)])
def test_a_load_over_twice_the_heavy_one_cannot_be_lifted_out(weight, strength):
    table = pathfinder(Ada=ashore(str=strength), Bo={"rope": 0, "weight": weight})
    table.refuses("too-heavy", "haul", target="Bo")
    assert (
        table.do("set", who="Bo", weight=weight - 1)
        .do("haul", *[20] * (strength == 10), target="Bo")
        .place("Bo")
        == "land"
    )
