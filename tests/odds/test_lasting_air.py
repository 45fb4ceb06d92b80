"""A creature that can breathe now, but only until an effect ends or a room fills."""

import pytest

from swimtracker import odds
from swimtracker.odds import report
from tests.odds import reference
from tests.odds.scenes import effect, find, outlook, scene, tunnel

SURE = {"swim": 20, "speed": 20}  # ten feet a turn
ROOM = {"length": 20, "depth": 10, "rises": 1, "ceiling": 40}  # full when round 31 begins


def advice(state):
    return report.advice(state, find(state).id, outlook(state))


def test_the_last_safe_round_looks_past_the_end_of_water_breathing():
    """It has air through round 120 and needs 30 turns, of which the last costs none."""
    state = scene(SURE | {"x": 310}, water=tunnel(5000), steps=[effect("water breathing", 100)])
    found = outlook(state)
    assert (found.reach_air, found.reach_lasting_air) == (1, 1)
    assert odds.last_safe_round(state, find(state).id, found) == 92
    assert advice(state).headline == "It can't breathe here from round 101."
    assert advice(state).lines[-1] == "Last safe round (95 %): 92."


def test_too_far_in_is_said_while_the_spell_still_runs():
    state = scene(SURE | {"x": 2010}, water=tunnel(5000), steps=[effect("water breathing", 100)])
    assert (outlook(state).reach_air, outlook(state).reach_lasting_air, advice(state).tone) == (1, 0, "bad")


@pytest.mark.parametrize(
    ("rules", "diver", "settings"),
    [
        ("pf1", {"swim": 2, "breath": 2, "con": 2}, {}),
        ("newera", {"athletics": 2, "hp": 3, "endurance": -4}, {"save_every": 2}),
    ],
)
def test_the_chance_of_lasting_air_agrees_with_the_reference(rules, diver, settings):
    water, steps = tunnel(200, depth=10, current=2), [effect("water breathing", 3)]
    state = scene(diver | {"x": 40, "depth": 5}, rules=rules, water=water, steps=steps, **settings)
    right = reference.chance(state, find(state).id, lasting=True)
    assert 0.05 < right < 0.95
    assert outlook(state).reach_lasting_air == pytest.approx(right, abs=reference.tolerance(state))


def test_one_that_is_chilled_under_water_and_comes_up_has_a_full_breath_when_the_room_fills():
    cold = {"depth": 20, "length": 30, "cold": True}
    water = [cold | {"conditions": "rough", "rises": 1, "ceiling": 30}, cold | {"roof": True}, {}]
    state = scene({"x": 10, "swim": 8, "con": 14, "hp": 30, "fort": 4}, water=water)
    assert 0.99 < outlook(state).reach_lasting_air <= 1


def test_the_last_safe_round_looks_past_the_flood_to_the_way_out():
    """It has air through round 50, and 100 ft to go to the far end of the tunnel."""
    state = scene(SURE | {"x": 10}, water=[ROOM, {"length": 90, "roof": True}, {}])
    assert odds.last_safe_round(state, find(state).id, outlook(state)) == 42


def test_a_sealed_room_has_no_last_safe_round():
    assert advice(scene(SURE, water=[ROOM])) == (
        "It can't breathe here from round 31.", ("There is no other air that it can reach.",), "bad",
    )  # fmt: skip


@pytest.mark.parametrize(("depth", "rounds"), [(0, 5), (10, None)])
def test_air_that_lasts_needs_no_figures(depth, rounds):
    state = scene(SURE | {"depth": depth}, steps=[effect("water breathing", rounds)])
    assert (outlook(state), advice(state).headline) == (odds.Outlook(1), "Ada can breathe.")


def test_one_that_needs_water_is_not_told_its_chance_of_air():
    state = scene({"breathes": "water", "in_water": False})
    assert advice(state) == report.Advice("Ada needs water, and has 20 rounds of breath.")
