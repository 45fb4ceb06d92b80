"""Second edition: checks, swimming, air, turns and dying."""

import pytest

from swimtracker import odds
from swimtracker.core.model.events import Checked
from swimtracker.rules.pf2e.checks import degree
from tests.table import Table, ashore, fish

ROUGH = {"conditions": "rough", "depth": 100}


def scene(*water, **creatures):
    return Table("pf2e", *water, **creatures)


@pytest.mark.parametrize(
    ("margin", "die", "outcome"),
    [
        (0, 9, "success"), (9, 9, "success"), (10, 9, "critical success"), (-1, 9, "failure"),
        (-9, None, "failure"), (-10, None, "critical failure"), (-1, 20, "success"), (-10, 20, "failure"),
        (0, 1, "failure"), (10, 1, "success"), (10, 20, "critical success"),
    ],
)  # fmt: skip
def test_degrees(margin, die, outcome):
    assert degree(margin, die) == outcome


@pytest.mark.parametrize(("die", "depth", "air"), [(20, 35, 5), (10, 40, 5), (9, 50, 5), (1, 50, 4)])
def test_a_swim_goes_by_its_degree(die, depth, air):
    ada = scene(ROUGH, Ada={"depth": 50, "athletics": 5}).do("swim", die, to="up")["Ada"]
    assert (ada.depth, ada.air) == (depth, air)


def test_calm_water_needs_no_die_unless_it_tows_and_a_storm_is_dc_30():
    table = scene(Ada={"speed": 40}, Bo={"x": 20})
    assert table.do("swim", to="ahead").at("Ada") == (20, 0)
    assert table.do("grab", target="Bo").do("swim", 14, to="back").check.total == 10
    assert scene({"conditions": "stormy"}, Ada={}).do("swim", 5, to="down").check.dc.total == 30


@pytest.mark.parametrize(
    ("current", "keys", "spot"),
    [
        (0, {"to": "down"}, (0, 20)), (-5, {"to": "ahead"}, (20, 0)), (-20, {"to": "ahead"}, (10, 0)),
        (20, {"to": "ahead"}, (40, 0)), (0, {"x": 15, "depth": 30}, (15, 10)),
        (-5, {"to": "ahead", "feet": 15}, (15, 0)),
    ],
)  # fmt: skip
def test_what_a_swim_speed_buys(current, keys, spot):
    assert scene({"current": current}, Eel=fish(swim_speed=40)).do("swim", **keys).at("Eel") == spot


def test_one_that_did_not_swim_sinks_unless_it_has_just_come_in():
    table = scene(Ada={}, Bo={}, Cy=ashore())
    table.do("act").end().do("swim", to="stay").end().do("enter").end()
    assert [table[name].depth for name in table.order] == [10, 0, 0]


def test_the_bottom_is_walked_at_a_third():
    table = scene({"depth": 10, "length": 3}, {"depth": 15}, Ada={"depth": 10})
    assert table.do("wade", to="ahead").at("Ada") == (5, 15)


@pytest.mark.parametrize(("do", "depth", "hp"), [("dive", 50, 45), ("fall", 50, 40), ("fall", 10, 35)])
def test_water_shortens_a_fall(do, depth, hp):
    table = scene({"depth": depth}, Ada=ashore(hp=50)).do(do, who="Ada", feet=40)
    assert (table["Ada"].current_hp, table.effects("Ada")) == (hp, [])


def test_aid_spends_the_reaction_and_helps_one_swim():
    table = scene(ROUGH, Ada={"athletics": 10}, Bo={}).do("aid", 15, target="Bo")
    table.refuses("no-reaction", "aid", target="Bo")
    assert [table.end().do("swim", 9, to="stay").check.total, table.do("swim", 9, to="stay").check.total] == [
        11,
        9,
    ]


@pytest.mark.parametrize(
    ("do", "keys", "air"),
    [("act", {}, 6), ("act", {"attack": True}, 5), ("cast", {"subtle": True}, 5)],
)
def test_what_a_turn_costs_in_air(do, keys, air):
    assert scene(Ada={"depth": 5, "con_mod": 2}).do(do, **keys).end()["Ada"].air == air


def test_a_spoken_spell_works_and_then_takes_all_her_air():
    table = scene(
        Ada={"depth": 5, "abilities": [{"name": "zap", "level": 1, "damage": 3}]}, Eel=fish(depth=5)
    )
    table.do("use", targets=["Eel"], **{"with": "zap"})
    assert (table["Eel"].current_hp, table["Ada"].air, table.status("Ada")) == (7, 0, "suffocating")


def test_suffocating_gets_worse_until_it_breathes_or_dies():
    table = scene(Ada={"depth": 5, "air": 0, "hp": 50, "fort": 10})
    assert table.end(9, 7).end(6, 20)["Ada"].current_hp == 23
    saved = table.state
    assert table.end(10).status("Ada") == "dead"
    table.state = saved
    assert (table.do("place", who="Ada", depth=0).status("Ada"), table["Ada"].breath_dc) == ("ok", 20)


@pytest.mark.parametrize(
    ("effects", "actions", "left"),
    [
        (["quickened"], 4, ["quickened"]), (["slowed 1", "stunned 2"], 1, ["slowed 1"]),
        (["stunned 4"], 0, ["stunned 1"]),
    ],
)  # fmt: skip
def test_actions_regained(effects, actions, left):
    table = scene(Bo=ashore(), Ada=ashore())
    for name in effects:
        table.effect("Ada", name)
    table.end()
    for _ in range(actions):
        table.do("act")
    table.refuses("no-action", "act")
    assert table.effects("Ada") == left


def test_a_delayed_turn_keeps_the_actions_that_it_had():
    table = scene(Bo=ashore(), Ada=ashore(), Cy=ashore()).effect("Ada", "stunned 2").end()
    table.do("delay", after="Cy").end().do("act").refuses("no-action", "act")


def test_a_readied_action_takes_the_reaction_and_not_the_next_turn():
    table = scene(Bo=ashore(), Ada=ashore()).end().do("prepare").end().do("act_now", who="Ada")
    table.do("act").refuses("no-action", "act")
    assert (table["Ada"].reactions, table.end().turn, table.end().turn, table.state.round) == (
        1,
        "Bo",
        "Ada",
        2,
    )


def test_a_foe_wins_a_tie():
    assert scene(Ada={"initiative": 9, "init": 9}, Eel={"initiative": 9, "side": "foe"}).order == [
        "Eel",
        "Ada",
    ]


def test_dying_from_the_blow_to_the_recovery():
    table = scene(Cy=ashore(), Orc=ashore(side="foe"), Ada=ashore(wounded=1)).end()
    table.do("damage", who="Ada", amount=12)
    assert (table["Ada"].dying, table.order, table.effects("Ada")) == (2, ["Cy", "Ada", "Orc"], ["prone"])
    assert (table.end().turn, table.end(12).check.dc.total, table["Ada"].dying) == ("Cy", 12, 1)
    table.do("heal", who="Ada", amount=1)
    assert (table.status("Ada"), table["Ada"].wounded) == ("ok", 2)


@pytest.mark.parametrize(
    ("fields", "keys", "status"),
    [
        ({"side": "foe"}, {}, "dead"), ({"side": "foe"}, {"nonlethal": True}, "unconscious"),
        ({"wounded": 2}, {"critical": True}, "dead"), ({"wounded": 3, "feats": ["Diehard"]}, {}, "dying"),
        ({"wounded": 3, "regeneration": 1, "side": "foe"}, {}, "dying"), ({}, {"amount": 20}, "dead"),
    ],
)  # fmt: skip
def test_what_dropping_to_0_does(fields, keys, status):
    table = scene(Ada=ashore(**fields)).do("damage", who="Ada", **{"amount": 10} | keys)
    assert table.status("Ada") == status


def test_only_the_best_and_worst_of_a_type_count_and_fear_eases():
    table = scene(ROUGH, Ada={}).effect("Ada", "frightened 2").effect("Ada", "enfeebled")
    table.effect("Ada", "fins", swim=1).effect("Ada", "weed", swim=-1, bonus_type="circumstance")
    assert table.do("swim", 19, to="stay").check.modifier.total == -2
    assert table.end().effects("Ada")[:2] == ["frightened 1", "enfeebled 1"]
    assert table.do("remove_effect", who="Ada", name="Frightened").effects("Ada")[0] == "enfeebled 1"
    table.refuses("wrong-kind", "effect", who="Ada", name="slowed 1d4")


def test_drained_takes_hit_points_and_gives_none_back():
    table = scene(Ada=ashore(level=3, hp=30)).effect("Ada", "drained 2")
    assert (table["Ada"].current_hp, table["Ada"].max_hp) == (24, 24)
    ada = table.do("remove_effect", who="Ada", name="drained")["Ada"]
    assert (ada.current_hp, ada.max_hp) == (24, 30)


def test_persistent_damage_comes_before_its_flat_check():
    table = scene(Ada=ashore()).effect("Ada", "persistent bleed 1d6")
    assert (table.end(3, 14).effects("Ada"), table.end(2, 15).effects("Ada")) == (
        ["persistent bleed 1d6"],
        [],
    )
    assert (table["Ada"].current_hp, [each.check for each in table.told(Checked)]) == (5, ["flat"])


@pytest.mark.parametrize(("effect", "chance"), [("bless", 0.5 * (1 + 0.45 + 0.45**2)), ("slowed 2", 0.5)])
def test_the_odds_count_each_action_and_the_air_that_a_critical_failure_costs(effect, chance):
    table = scene(ROUGH, Ada={"depth": 10, "air": 1, "athletics": 4}).effect("Ada", effect)
    assert odds.finish(odds.reach_air(table.state, table["Ada"].id)) == pytest.approx(chance)


@pytest.mark.parametrize(
    ("to", "spot"), [("ahead", (40, 0)), ("upstream", (0, -20)), ("downstream", (0, 40))]
)
def test_in_a_river_only_upstream_is_against_the_current(to, spot):
    eel = scene({"current": 10, "crosswise": True}, Eel=fish(swim_speed=40)).do("swim", to=to)["Eel"]
    assert (eel.x, eel.downstream) == spot


def test_an_air_bubble_ends_at_the_surface():
    table = scene(Ada={"depth": 5, "air": 0}).effect("Ada", "bubble", breathes="water", until_air=True)
    assert (table.status("Ada"), table.do("swim", to="up").effects("Ada")) == ("ok", [])


def test_a_nights_rest():
    table = scene(Ada=ashore(level=3, con_mod=2, hp=40, current_hp=20, wounded=1))
    table.effect("Ada", "fatigued").effect("Ada", "doomed 2").do("rest")
    assert (table["Ada"].current_hp, table.effects("Ada"), table["Ada"].wounded) == (26, ["doomed 1"], 1)
    assert table.do("heal", who="Ada", amount=9).do("rest")["Ada"].wounded == 0
