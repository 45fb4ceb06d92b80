"""Floods, hazards and wounds that change a swim on the way."""

import pytest
from icepool import d6, d20

from swimtracker import odds
from swimtracker.odds import report
from tests.odds import reference
from tests.odds.scenes import ONLOOKER, changed, effect, find, outlook, scene, tunnel, with_hold

SURE = {"swim": 20}
ONE_TRY = 0.55  # Swim +0 in calm water


def chance(state):
    return outlook(state).reach_air


def test_a_room_that_fills_leaves_one_try_for_each_turn_before_then():
    state = scene({"swim": 0, "depth": 5}, water=[{"depth": 5, "rises": 1, "ceiling": 8}])
    assert chance(state) == pytest.approx(1 - (1 - ONE_TRY) ** 3)


def test_the_water_rises_once_before_the_next_turn_of_one_whose_turn_is_over():
    water = [{"depth": 5, "rises": 1, "ceiling": 8}]
    state = scene({"swim": 0, "depth": 5}, ONLOOKER, water=water, steps=[{"do": "end", "rolls": [9]}])
    assert chance(state) == pytest.approx(1 - (1 - ONE_TRY) ** 2)


@pytest.mark.parametrize(("air", "right"), [(3, 1), (2, 0)])
def test_draining_water_saves_a_prisoner_chained_in_a_full_room(air, right):
    water = [{"depth": 20, "rises": -5, "ceiling": 20, "roof": True}]
    state = scene({"depth": 15, "air": air, "breath_dc": 40}, water=water, steps=[effect("grappled")])
    assert chance(state) == right


def test_the_cold_knocks_out_one_that_is_nearly_spent():
    """It needs two turns, and the cold strikes after the first."""
    state = scene(SURE | {"hp": 4, "depth": 20}, water=[{"cold": True}])
    assert chance(changed(state, "Ada", cold_turns=9)) == pytest.approx(float((d6 <= 4).probability(True)))


@pytest.mark.parametrize("fort", [3, None])
def test_pressure_and_a_save_bonus_that_may_be_unknown(fort):
    diver = SURE | {"hp": 2, "depth": 120, "breath": 30} | ({"fort": fort} if fort else {})
    state = changed(scene(diver, water=[{"depth": 120}]), "Ada", deep_turns=9)
    right = ((d20 + (fort or 0) >= 15) | (d6 <= 2)).probability(True)
    found = outlook(state)
    assert found.reach_air == pytest.approx(float(right))
    said = " ".join(report.as_lines(state, find(state).id, found))
    assert ("Fortitude bonus isn't known" in said) == (fort is None)


@pytest.mark.parametrize(
    ("diver", "right"),
    [({}, 0), ({"fast_healing": 1}, 1), ({"feats": ["Diehard"]}, 1), ({"feats": ["Ferocity"], "con": 4}, 0)],
)
def test_bleeding_on_a_long_way_up(diver, right):
    assert chance(scene(SURE | {"hp": 1, "depth": 30} | diver, steps=[effect("bleed")])) == right


def test_a_middling_wound_can_be_the_worst():
    """With Ferocity it swims at half speed at exactly 0 hit points, and at full speed below that."""
    diver = SURE | {"hp": 3, "feats": ["Ferocity"], "speed": 80, "depth": 60, "air": 1, "breath_dc": 40}
    state = scene(diver, water=[{"depth": 60}], steps=[effect("bleed", bleed="1d6")])
    assert chance(state) == pytest.approx(5 / 6)


def test_healing_gives_back_the_choice_of_swims():
    """Staggered, it makes 5 ft. Healed, it needs a full round for the other 15."""
    wound = {"do": "damage", "who": "Ada", "amount": 10, "nonlethal": True}
    diver = SURE | {"depth": 20, "air": 1, "breath_dc": 40}
    assert chance(scene(diver | {"fast_healing": 1}, steps=[wound])) == 1
    assert chance(scene(diver, steps=[wound])) == 0


@pytest.mark.parametrize(("rope", "right"), [({}, 0), ({"rope": 0}, 1)])
def test_a_rope_keeps_it_from_being_swept_on(rope, right):
    assert chance(scene(SURE | {"x": 30} | rope, water=tunnel(5000, current=30))) == right


@pytest.mark.parametrize(("air", "right"), [(1, 1), (0, 0)])
def test_a_won_grip_costs_one_turn_and_is_then_let_go(air, right):
    diver = SURE | {"depth": 10, "air": air, "breath_dc": 40}
    state = scene(diver, {"depth": 10}, steps=[{"do": "attach", "who": "Bo", "to": "Ada"}])
    assert chance(with_hold(state, "Bo", won=True)) == right


def test_towing_gets_easier_when_a_summoned_load_leaves():
    def towing(*steps):
        grab = {"do": "attach", "who": "Bo", "to": "Ada"}
        state = scene({"swim": 0, "depth": 20, "air": 3}, {"depth": 20}, steps=[grab, *steps])
        return with_hold(state, "Bo", kind="tow")

    leaving = towing(effect("summoned", 1, "Bo"))
    assert chance(leaving) == pytest.approx(reference.chance(leaving, find(leaving).id), abs=1e-6)
    assert chance(leaving) > chance(towing()) + 0.05


def test_a_summoned_creature_that_will_be_gone_first_is_in_no_danger():
    state = scene(SURE | {"depth": 30}, ONLOOKER, steps=[effect("summoned", 1)])
    assert (chance(state), odds.forecast(state, find(state).id)) == (0, None)
    assert report.advice(state, find(state).id, outlook(state)) == report.Advice(
        "Ada will be gone before its air runs out."
    )


def test_huge_dice_are_refused_and_not_added_up():
    with pytest.raises(odds.TooManyCases):
        outlook(scene({"depth": 30, "hp": 5000}, steps=[effect("bleed", bleed="99d99")]))


@pytest.mark.parametrize(
    ("diver", "water", "steps", "round"),
    [
        (SURE, {"depth": 10, "rises": 2, "ceiling": 20}, [], 25),
        ({"in_water": False, "swim": 20}, {"depth": 10, "rises": 2, "ceiling": 20, "deck": 3}, [], 25),
        ({}, {"depth": 2, "rises": 1}, [effect("grappled")], 24),
        (SURE, {"depth": 10, "rises": 2, "ceiling": 20}, [effect("water breathing", 9)], 29),
        ({"depth": 10}, {"depth": 10, "rises": -1}, [effect("grappled")], None),
        (SURE | {"depth": 5}, {"rises": -1}, [], None),
    ],
)
def test_the_forecast_counts_the_flood(diver, water, steps, round):
    state = scene(diver, water=[water], steps=steps)
    assert odds.forecast(state, find(state).id) == round
    assert reference.round_of_last_air(state, find(state).id, 40) == round
