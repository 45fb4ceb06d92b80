"""Attacks: the roll, the AC, the damage and the cost."""

import pytest

from swimtracker.core.model.events import Checked, Damaged, GameEvent
from tests.table import ashore, fish, pathfinder

SWORD = {"name": "sword", "bonus": [6, 1], "damage": "1d8+3", "threat": 19}
SPEAR = {"name": "spear", "bonus": [5], "damage": "1d6+2", "kind": "piercing", "multiplier": 3}
CLAWS = {"name": "claw", "bonus": [4], "count": 2, "damage": "1d4", "natural": True}
BOW = {"name": "bow", "bonus": [7], "damage": "1d8", "kind": "piercing", "ranged": True, "routine": 2}
DUMMY = {"ac": 15, "touch_ac": 11, "flat_ac": 12, "hp": 60, "ready": True}
STRONG = {"swim": 20}  # passes its Swim checks with no roll


def duel(ada, *attacks, bo=None, water=()):
    return pathfinder(*water, Ada=ada | {"attacks": list(attacks)}, Bo=DUMMY | (fish() if bo is None else bo))


def on_land(*attacks, **bo):
    return duel(ashore(), *attacks, bo=ashore(**bo))


def figures(table):
    """The bonus and the AC of the latest step's first attack roll."""
    check = next(each for each in table.told(Checked) if each.check == "attack")
    return check.modifier.total, check.dc.total


def lost(table):
    return table["Bo"].full_hp - table["Bo"].current_hp


@pytest.mark.parametrize(("rolls", "damage"), [((8,), 0), ((9, 5), 8)])
def test_a_total_that_reaches_the_ac_hits(rolls, damage):
    assert lost(on_land(SWORD).do("attack", *rolls, target="Bo")) == damage


def test_a_one_misses_and_a_twenty_hits_but_a_called_total_is_neither():
    assert lost(on_land(SWORD, ac=2).do("attack", 1, target="Bo")) == 0
    assert lost(on_land(SWORD, ac=40).do("attack", 20, 19, 1, target="Bo")) == 4
    assert lost(on_land(SWORD, ac=21).do("attack", {"total": 20}, target="Bo")) == 0


@pytest.mark.parametrize(
    ("ada", "attack", "bonus", "damage"),
    [
        (STRONG, SWORD, 4, 3),
        (STRONG, SPEAR, 5, 6),
        (fish(), CLAWS, 2, 2),
        (fish(aquatic=True), CLAWS, 4, 4),
        (fish(aquatic=True), SWORD, 4, 3),
        (STRONG, SWORD | {"kind": "energy"}, 6, 7),
    ],
)
def test_water_hampers_what_does_not_pierce(ada, attack, bonus, damage):
    table = duel(ada, attack).do("attack", 18, 4, target="Bo")
    assert (figures(table)[0], lost(table)) == (bonus, damage)


@pytest.mark.parametrize(("depth", "bonus"), [(3, 6), (4, 4)])
def test_a_wader_is_hampered_from_two_thirds_of_its_height(depth, bonus):
    assert figures(duel({}, SWORD, water=[{"depth": depth}]).do("attack", 2, target="Bo"))[0] == bonus


def test_moving_freely_needs_no_swim_check_and_is_not_hampered():
    table = duel({}, SWORD).effect("Ada", "freedom of movement").do("attack", 9, 4, target="Bo")
    assert (figures(table)[0], lost(table)) == (6, 7)


def test_failing_the_swim_check_hampers_a_spear_and_the_strike_goes_ahead_from_below():
    table = duel({}, SPEAR, water=[{"undertow": 20}]).do("attack", 2, 12, 6, target="Bo")
    assert (table.at("Ada"), figures(table)[0], lost(table)) == ((0, 20), 3, 4)


def test_one_that_is_off_balance_is_easier_to_hit_until_it_passes_a_check():
    table = pathfinder(Bo=DUMMY, Ada=fish(attacks=[SPEAR])).end(9)
    assert figures(table.do("attack", 2, target="Bo")) == (7, 12)
    assert figures(table.end().end(10).do("attack", 2, target="Bo")) == (5, 15)


def test_being_off_balance_is_forgotten_once_it_stops_treading():
    table = pathfinder(Bo=DUMMY, Ada=fish(attacks=[SPEAR])).end(9)
    table.effect("Bo", "floating").do("remove_effect", who="Bo", name="floating")
    assert figures(table.do("attack", 2, target="Bo")) == (5, 15)


@pytest.mark.parametrize(
    ("effect", "touch", "bonus", "ac"),
    [
        ("mage armor", False, 6, 19),
        ("mage armor", True, 6, 11),
        ("shield of faith", True, 6, 13),
        ("flat-footed", False, 6, 12),
        ("stunned", False, 6, 10),
        ("paralyzed", False, 10, 7),
        ("unconscious", True, 10, 3),
    ],
)
def test_the_targets_effects_change_the_figures(effect, touch, bonus, ac):
    table = on_land(SWORD | {"touch": touch}).effect("Bo", effect)
    assert figures(table.do("attack", 1, target="Bo")) == (bonus, ac)


def test_a_called_total_gets_only_what_is_not_on_the_sheet():
    table = duel(STRONG, SWORD).effect("Ada", "inspire courage")
    table.do("attack", {"total": 14}, {"total": 9}, target="Bo", modifier=2)
    assert (table.told(Checked)[-1].total, lost(table)) == (15, 5)


def test_a_critical_multiplies_the_dice_the_bonus_and_effects_before_dr():
    table = on_land(SPEAR | {"extra": "1d6"}, dr=5).effect("Ada", "inspire courage")
    table.do("attack", 20, 9, 18, 2, target="Bo")
    assert [each.amount for each in table.told(Damaged)] == [18 + 6 + 3 - 5, 2]


def test_nothing_is_confirmed_against_one_immune_to_criticals():
    assert lost(on_land(SWORD, no_criticals=True).do("attack", 19, 1, target="Bo")) == 4


@pytest.mark.parametrize(("bypass", "damage"), [(False, 2), (True, 5)])
def test_dr_comes_off_after_halving(bypass, damage):
    assert lost(duel(STRONG, SWORD, bo=fish(dr=3)).do("attack", 15, 8, target="Bo", bypass=bypass)) == damage


def test_a_blow_that_comes_to_nothing_deals_one_nonlethal():
    table = duel(STRONG, CLAWS).do("attack", 15, 1, target="Bo")
    assert (lost(table), table["Bo"].nonlethal) == (0, 1)


def test_a_swarm_hits_with_no_check_and_its_rider_is_shown():
    table = on_land({"name": "swarm", "bonus": [], "damage": "2d6", "rider": "distraction"})
    table.do("attack", 7, target="Bo")
    assert (lost(table), table.told(Checked), table.told(GameEvent)[-1].text) == (7, [], "distraction")


def test_a_drain_comes_off_its_score_and_costs_no_hit_points():
    table = on_land({"name": "touch", "bonus": [9], "damage": "1d6", "drains": "Strength damage"})
    assert (lost(table.do("attack", 15, 4, target="Bo")), table["Bo"].ability_damage) == (0, (("str", 4),))


def test_a_drain_of_what_is_not_tracked_is_shown():
    table = on_land({"name": "touch", "bonus": [9], "damage": "2", "drains": "levels"}).do(
        "attack", 15, target="Bo"
    )
    assert (lost(table), table.told(GameEvent)[-1].text) == (0, "2 levels")


def test_an_unlisted_attack_needs_the_damage_called_out_and_is_remembered():
    table = on_land()
    table.refuses("no-attack", "attack", target="Bo")
    table.refuses("total-needed", "attack", 15, 6, target="Bo", kind="piercing")
    table.do("attack", 15, {"total": 6}, target="Bo", kind="piercing")
    assert (lost(table), table["Ada"].last_weapon.kind) == (6, "piercing")


def test_a_target_with_no_ac_is_refused_and_the_refusal_says_what_to_ask_for():
    table = pathfinder(Ada=ashore(attacks=[SWORD]), Bo=ashore())
    assert table.refuses("no-ac", "attack", target="Bo").missing == (table["Bo"].id, "ac")


@pytest.mark.parametrize(("ada", "bo", "bonus"), [(0, 14, 3), (10, 0, 3), (10, 15, -1)])
def test_a_shot_loses_two_for_each_five_feet_of_water(ada, bo, bonus):
    table = duel(fish(depth=ada), BOW, bo=fish(depth=bo, x=20))
    assert figures(table.do("attack", 1, target="Bo"))[0] == bonus


def test_reach_counts_the_height_of_a_deck():
    table = duel(ashore(), SWORD, SPEAR | {"reach": 10}, water=[{"deck": 8}])
    table.refuses("too-far", "attack", target="Bo")
    assert figures(table.do("attack", 1, target="Bo", **{"with": "Spear"})) == (5, 23)


def test_nothing_is_thrown_under_water():
    duel(fish(), SPEAR | {"thrown": True}, bo=fish(depth=5)).refuses("thrown", "attack", target="Bo")


def test_total_cover_stops_an_attack_from_land_unless_it_is_forced_or_moves_freely():
    table = duel(ashore(), SPEAR, bo=fish(depth=5))
    table.refuses("total-cover", "attack", target="Bo")
    assert figures(table.do("attack", 1, target="Bo", force=True)) == (5, 15)
    table.end().end().effect("Ada", "freedom of movement")
    assert figures(table.do("attack", 1, target="Bo")) == (5, 15)


def test_pierce_the_waves_includes_exactly_one_attack_at_the_cover_it_gave():
    table = duel(ashore(), SWORD, bo=fish(depth=5)).do("pierce", 20, target="Bo")
    assert figures(table.do("attack", 1, target="Bo", all=True)) == (6, 17)
    table.refuses("total-cover", "attack", target="Bo")


def test_a_full_attack_makes_each_strike_of_one_routine():
    table = on_land(SWORD, BOW, CLAWS).do("attack", 1, 1, 1, 1, target="Bo", all=True)
    assert [each.modifier.total for each in table.told(Checked)] == [6, 1, 4, 4]
    table.refuses("no-strike", "attack", target="Bo")
    table.refuses("no-action", "move", to="ahead")


def test_a_full_attack_stops_when_the_target_falls():
    assert on_land(SWORD, hp=3).do("attack", 15, 4, target="Bo", all=True).status("Bo") == "dying"


@pytest.mark.parametrize(
    "before", [{"do": "move", "to": "ahead", "feet": 0}, {"do": "effect", "who": "Ada", "name": "staggered"}]
)
def test_a_second_attack_needs_the_whole_turn(before):
    on_land(SWORD).do(**before).do("attack", 1, target="Bo").refuses("no-action", "attack", target="Bo")


def test_an_attack_costs_air_and_one_of_opportunity_costs_nothing():
    table = pathfinder(Bo=fish(depth=5, **DUMMY), Ada={"depth": 5, "attacks": [SPEAR], "ready": True})
    table.do("attack", 1, who="Ada", target="Bo", opportunity=True).end()
    assert table["Ada"].air == 20
    assert table.do("attack", 15, 1, target="Bo").end()["Ada"].air == 18


@pytest.mark.parametrize(
    ("code", "keys"),
    [
        ("own-target", {"target": "Ada"}),
        ("conflict", {"kind": "piercing", "all": True}),
        ("conflict", {"kind": "piercing", "with": "sword"}),
        ("conflict", {"ranged": True}),
        ("unknown", {"with": "swrod"}),
    ],
)
def test_an_attack_that_makes_no_sense_cannot_be_forced(code, keys):
    assert not on_land(SWORD).refuses(code, "attack", **{"target": "Bo"} | keys).forceable
