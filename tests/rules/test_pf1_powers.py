"""Typed damage, abilities, poison and ability damage."""

import pytest

from swimtracker import odds
from swimtracker.core.model.events import Checked, GameEvent
from swimtracker.d20.abilities import is_spent
from tests.odds import reference
from tests.table import ashore, fish, pathfinder

READY = {"all_ready": True}
CLUB = {"name": "club", "bonus": [20], "damage": "12", "kind": "bludgeoning"}
VENOM = {
    "name": "venom",
    "save": "fort",
    "dc": 15,
    "ability_damage": {"str": "1d3"},
    "frequency": 4,
    "cure": 2,
}
SPINE = CLUB | {"name": "spine", "damage": "1", "count": 2, "on_hit": "venom"}
STEAM = {"name": "steam", "save": "ref", "dc": 15, "damage": "20", "damage_type": "fire", "tags": ["steam"]}


def duel(ada, bo=None, at=ashore):
    return pathfinder(
        settings=READY, Ada=at(**ada), Bo=at(**{"side": "foe", "hp": 60, "ac": 10} | (bo or {}))
    )


def lost(table):
    return table["Bo"].max_hp - table["Bo"].current_hp


def use(table, name, *rolls, targets=("Bo",), **keys):
    return table.do("use", *rolls, targets=list(targets), **{"with": name}, **keys)


def checks(table):
    return [(each.check, each.dc.total) for each in table.told(Checked)]


@pytest.mark.parametrize(
    ("club", "bo", "damage"),
    [
        ({}, {"dr": 5, "dr_bypass": "bludgeoning"}, 12),
        ({"counts_as": "Silver"}, {"dr": 5, "dr_bypass": "good and silver or epic"}, 7),
        ({"counts_as": ["silver", "good"]}, {"dr": 5, "dr_bypass": "good and silver or epic"}, 12),
        ({"kind": "energy", "damage_type": "cold"}, {"weak": ["Cold"], "resist": {"cold": 5}, "dr": 5}, 13),
        ({"damage_type": "acid"}, {"immune": ["acid"]}, 0),
        ({}, {"immune": ["bludgeoning"], "resist_bypass": "magic"}, 0),
        ({"counts_as": "magic"}, {"immune": ["bludgeoning"], "resist_bypass": "magic"}, 12),
        ({}, {"swarm": True, "size": "diminutive"}, 0),
        ({"kind": "piercing"}, {"swarm": True, "size": "tiny"}, 6),
        ({}, {"incorporeal": True}, 0),
        ({"counts_as": "magic"}, {"incorporeal": True}, 6),
        ({"counts_as": "ghost touch"}, {"incorporeal": True}, 12),
    ],
)
def test_defences_go_by_the_type_and_the_words_of_a_blow(club, bo, damage):
    assert lost(duel({"attacks": [CLUB | club]}, bo).do("attack", 10, target="Bo")) == damage


@pytest.mark.parametrize(("tags", "damage"), [(["steam"], 20), ([], 0)])
def test_only_steam_burns_under_water(tags, damage):
    table = duel({"abilities": [STEAM | {"tags": tags}], "depth": 9}, {"depth": 9}, at=fish)
    assert lost(use(table, "steam", 2)) == damage


def test_the_right_type_stops_regeneration_for_a_round():
    table = duel({}, {"regeneration": 5, "stops_regeneration": ["acid"]})
    table.do("damage", who="Bo", amount=9, damage_type="acid").end().end()
    assert (lost(table), lost(table.end().end())) == (9, 4)


def test_a_breath_is_back_after_the_rounds_that_it_rolled():
    table = use(duel({"abilities": [STEAM | {"recharge": "1d4"}]}), "steam", 2, 15)
    assert lost(table) == 10
    table.end(times=2).refuses("spent", "use", **{"with": "steam"})
    assert not is_spent(table.end(times=2).state, table["Ada"], table["Ada"].abilities[0])


def test_spells_of_one_pool_share_their_uses_until_the_list_is_set():
    spells = [{"name": name, "pool": "first", "uses": 1, "action": "free"} for name in ("one", "other")]
    table = use(duel({"abilities": spells}), "one")
    table.refuses("spent", "use", **{"with": "other"})
    table.do("set", who="Ada", abilities=spells, used={"first": 1}).refuses("spent", "use", **{"with": "one"})
    assert use(table.do("set", who="Ada", abilities=spells), "other")["Ada"].used == (("first", 1),)


@pytest.mark.parametrize(
    ("ability", "bo"),
    [
        ({"tags": ["poison"]}, {"immune": ["Poison"]}),
        ({"save": "fort"}, {"con": 0}),
        ({}, {"swarm": True}),
        ({"level": 1}, {"immune": ["magic"]}),
        ({"tags": ["mundane"]}, {"incorporeal": True}),
    ],
)
def test_the_immune_make_no_save(ability, bo):
    table = use(duel({"abilities": [{"name": "x", "save": "will", "effect": "dazed"} | ability]}, bo), "x")
    assert (table.effects("Bo"), table.told(GameEvent)[-1].what) == ([], "untouched")


@pytest.mark.parametrize(("rolls", "effects"), [([10], []), ([11, 2], ["paralyzed"])])
def test_spell_resistance_comes_before_the_save(rolls, effects):
    hold = {"name": "hold", "level": 2, "save": "will", "dc": 15, "effect": "paralyzed"}
    assert (
        use(duel({"abilities": [hold], "caster_level": 5}, {"sr": 16}), "hold", *rolls).effects("Bo")
        == effects
    )


def test_a_repeated_save_ends_its_effect():
    table = duel({}).do("save", 2, who="Bo", type="will", dc=15, effect="paralyzed", rounds=9, repeat=True)
    assert (table.end().end(14).effects("Bo"), table.end().end(15).effects("Bo")) == (["paralyzed"], [])


def test_an_effect_that_is_given_again_keeps_its_fields_and_the_later_ending():
    table = duel({}).effect("Bo", "shaken", rounds=5, swim=-7)
    (shaken,) = table.do("save", 2, who="Bo", type="will", dc=15, effect="shaken", rounds=1)["Bo"].effects
    assert (shaken.traits.swim, shaken.ends[0]) == (-7, 6)


def poisoned():
    return duel({"attacks": [SPINE], "abilities": [VENOM]}, {"str": 14}).do("attack", 10, 2, 3, target="Bo")


def test_a_poison_strikes_in_each_turn_until_enough_saves_in_a_row():
    table = poisoned().end().end(15).end().end(2, 1).end().end(15)
    assert (table["Bo"].ability_damage, table.effects("Bo")) == ((("str", 4),), ["venom"])
    assert table.end().end(15).effects("Bo") == []


def test_a_second_dose_is_harder_to_resist_and_lasts_longer():
    table = poisoned().do("attack", 10, 16, 1, target="Bo")
    assert checks(table)[-1] == ("fort", 17) and table["Bo"].effects[0].traits.repeat.left == 6


def test_a_hit_that_does_not_wound_brings_no_poison():
    table = duel({"attacks": [SPINE], "abilities": [VENOM]}, {"dr": 5}).do("attack", 10, target="Bo")
    assert checks(table) == [("attack", 10)]


def test_an_attack_may_name_only_an_ability_that_is_listed():
    duel({}).refuses("unknown", "set", who="Ada", attacks=[SPINE])


def test_constitution_damage_takes_hit_points_and_air_and_healing_it_gives_them_back():
    table = duel({}, {"con": 10, "hit_dice": 5, "depth": 5, "breathes": "air"}, at=fish)
    table.do("damage", who="Bo", amount=5, score="con")
    assert (table["Bo"].current_hp, table["Bo"].max_hp, table["Bo"].air) == (50, 50, 10)
    assert table.do("heal", who="Bo", amount=2, score="con")["Bo"].current_hp == 55
    assert table.do("damage", who="Bo", amount=7, score="con").status("Bo") == "dead"


def test_strength_damage_weakens_blows_and_in_the_end_knocks_out():
    table = (
        duel({"attacks": [CLUB]}).do("damage", who="Ada", amount=5, score="str").do("attack", 10, target="Bo")
    )
    assert (table.check.modifier.total, lost(table)) == (18, 10)
    assert table.do("damage", who="Ada", amount=5, score="str").status("Ada") == "unconscious"


@pytest.mark.parametrize(("ada", "rolls"), [({}, [2]), ({"x": 15}, []), ({"hidden": True}, [])])
def test_an_aura_works_as_its_owners_turn_ends(ada, rolls):
    stench = {
        "name": "stench",
        "aura": 10,
        "save": "fort",
        "dc": 15,
        "effect": "sickened",
        "immune_after": "either",
    }
    table = duel({"abilities": [stench]} | ada).end(*rolls)
    assert table.effects("Bo") == ["sickened"] * len(rolls)
    assert not table.end().end().told(Checked)


def test_a_jet_swims_its_own_distance():
    table = duel({"abilities": [{"name": "jet", "action": "full", "move": 60}]}, at=fish)
    assert use(table, "jet", targets=(), to="back").at("Ada") == (-60, 0)


@pytest.mark.parametrize(
    "more", [{}, {"effect": "stunned", "rounds": 1, "frequency": 2}, {"ability_damage": {"con": "1d2"}}]
)
def test_the_odds_count_a_poison(more):
    diver = {
        "hp": 9,
        "ac": 5,
        "fort": 2,
        "str": 5,
        "con": 4,
        "swim": 4,
        "depth": 25,
        "air": 3,
        "breath_dc": 16,
    }
    table = pathfinder(
        Eel=fish(side="foe", depth=25, attacks=[SPINE], abilities=[VENOM | {"frequency": 3} | more]),
        Ada=diver,
    )
    healthy = odds.finish(odds.reach_air(table.state, table["Ada"].id))
    table.do("attack", 10, 2, 1, target="Ada").do("remove", who="Eel")
    right = reference.chance(table.state, table["Ada"].id)
    assert odds.finish(odds.reach_air(table.state, table["Ada"].id)) == pytest.approx(right, abs=1e-6)
    assert 0 < right < healthy - 0.01


@pytest.mark.parametrize(("hit_dice", "effects"), [(4, ["panicked"]), (5, ["shaken"]), (9, [])])
def test_frightful_presence_goes_by_hit_dice(hit_dice, effects):
    dread = {"name": "dread", "aura": 30, "save": "will", "dc": 18, "effect": "shaken"}
    dragon = {"hit_dice": 9, "abilities": [dread | {"most_hit_dice": "fewer", "panics": 4}]}
    assert duel(dragon, {"hit_dice": hit_dice}).end(*[2] * len(effects)).effects("Bo") == effects
