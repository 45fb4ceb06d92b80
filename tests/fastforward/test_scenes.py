"""Fast-forward among floods, decks, hazards, grips, summoned creatures and foes."""

import pytest

from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.fastforward.runner import Advance
from swimtracker.odds import finish
from swimtracker.rolling import Roller
from tests.fastforward.test_advance import SURE, lucky, press, presses, told
from tests.odds.scenes import ONLOOKER, effect, find, outlook, scene, tunnel, with_hold

ROOM = {"name": "the crypt", "length": 20, "depth": 2, "rises": 1, "ceiling": 10}
FOE = {"side": "foe"}


def run(state, rounds=None, roller=lucky):
    advance = Advance(state, roller, rounds)
    finish(advance.run())
    return advance


def test_a_water_breather_is_stopped_in_time_to_swim_back():
    steps = [effect("water breathing", 100), *told("ahead")]
    state, reason = press(scene(SURE | {"speed": 20, "x": 10}, water=tunnel(5000), steps=steps))
    assert (state.round, reason) == (61, "This is Ada's last safe round to start for air that lasts.")
    assert (outlook(state).reach_lasting_air, outlook(state).turns_to_spare) == (1, 1)


def test_a_flooding_room_stops_before_and_after_each_loss():
    assert presses(scene(SURE, water=[ROOM]), 4) == [
        (4, "Next round the water will be too deep for Ada to stand."),
        (5, "The water is too deep for Ada to stand."),
        (8, "Next round the water will fill the crypt, and leave no air."),
        (9, "The water has filled the crypt. There is no opening that Ada can reach."),
    ]


def test_those_who_share_a_danger_share_a_sentence():
    said = press(scene(SURE, SURE, SURE | FOE, water=[ROOM]))[1]
    assert said == "Next round the water will be too deep for Ada, Bo and Cy to stand."


def test_a_swimmer_in_a_flooding_room_is_stopped_in_time_for_the_way_out():
    water = [ROOM | {"depth": 10, "ceiling": 40}, {"length": 90, "roof": True}, {}]
    state = scene(SURE | {"speed": 20, "x": -190}, water=water)
    assert presses(state, 1) == [(22, "This is Ada's last safe round to start for air that lasts.")]


def test_walking_into_water_that_is_about_to_rise_stops_before_it_does():
    water = [{"length": 10, "depth": 2}, {"depth": 5, "rises": 1}]
    state, reason = press(scene(SURE, water=water, steps=told("ahead")))
    assert (state.round, reason) == (1, "Next round the water will be too deep for Ada to stand.")
    assert press(state)[0].round == 2


def test_a_ledge_is_warned_of_before_it_goes_under():
    state, _ = press(scene(SURE | {"in_water": False}, water=[{"deck": 2, "rises": 1}]))
    assert (state.round, find(state).in_water) == (3, False)
    assert find(press(state)[0]).in_water


def test_a_walk_ends_at_the_edge_of_its_deck():
    state = scene({"in_water": False}, water=[{"length": 100, "deck": 5}, {}], steps=told("ahead"))
    state, reason = press(state)
    assert (find(state).x, reason.startswith("Ada came to the water's edge.")) == (100, True)
    assert press(state, 3)[1] == "Played 3 rounds. Ada is at the water's edge."


def test_a_swim_stops_on_reaching_a_boat():
    water = [{"length": 60}, {"deck": 3, "deck_kind": "boat"}]
    assert presses(scene(SURE, water=water, steps=told("ahead")), 1) == [(5, "Ada reached the boat.")]


def test_one_on_a_rope_stays_put():
    state, reason = press(scene(SURE | {"rope": 0}, water=[{"current": 20}]), 5)
    assert (find(state).x, reason) == (0, "Played 5 rounds.")


def test_the_cold_stops_it():
    assert presses(scene(SURE, water=[{"cold": True}]), 1) == [(11, "Ada took 5 damage from the cold.")]


def test_a_save_with_no_known_bonus_is_left_to_the_table():
    deep = SURE | {"depth": 100, "breathes": "both"}
    state, reason = press(scene(deep, water=[{"depth": 100}]))
    assert (state.round, find(state).current_hp) == (10, 10)
    assert reason.startswith("Ada's Fortitude bonus isn't known.")
    assert not run(state).results
    assert press(scene(deep | {"fort": 5}, water=[{"depth": 100}]), 15)[1] == "Played 15 rounds."


def test_a_grip_is_not_given_up_unless_the_run_begins_with_that_turn():
    grip = {"do": "attach", "who": "Ada", "to": "Bo"}
    state, reason = press(with_hold(scene(SURE, SURE | FOE, steps=[grip]), "Ada", won=True))
    assert (state.current.name, reason) == ("Bo", "Bo must keep up its grapple on Ada now, or let go.")
    state, reason = press(state)
    assert (find(state).holder, reason) == (None, "Bo let go of Ada.")


def test_one_that_waits_has_its_end_of_turn_and_goes_on_next_round():
    state, reason = press(scene(SURE, SURE, steps=[*told("ahead"), {"do": "wait"}]), 3)
    assert (find(state).x, find(state).waiting, reason) == (30, False, "Played 3 rounds.")


def test_a_summoned_creature_leaves_without_a_word_of_its_air():
    steps = [effect("summoned", 3), *told("ahead"), *told("follow", "Bo", target="Ada")]
    summoned = SURE | {"x": 20, "air": 7}
    advance = run(scene(summoned, SURE | {"breathes": "both", "x": 20}, water=tunnel(900), steps=steps))
    assert (advance.reason, advance.grave) == ("Ada is gone.", False)


@pytest.mark.parametrize(
    "steps", [[], [{"do": "damage", "who": "Bo", "amount": 11}, effect("bless", 2, "Bo")]]
)
def test_a_foe_may_drown_without_stopping_it(steps):
    advance = run(
        scene(ONLOOKER, FOE | {"depth": 20, "air": 3}, steps=steps), 20, lambda request: request.count
    )
    assert (advance.reason, advance.grave) == ("Played 20 rounds. Bo is dead.", False)


def test_a_foe_that_comes_round_stops_it():
    wound = {"do": "damage", "who": "Bo", "amount": 13}
    advance = run(scene(ONLOOKER, FOE | {"in_water": False, "regeneration": 1}, steps=[wound]))
    assert (advance.rounds_played, advance.reason, advance.grave) == (3, "Bo came round.", False)


def test_it_ends_when_the_last_foe_dies():
    advance = run(scene(FOE | {"depth": 20, "air": 0}), roller=lambda request: request.count)
    assert advance.results[-1].state.turn is None
    assert advance.reason.endswith("Ada is dead.")


def test_one_that_needs_water_is_warned_of_its_breath_and_not_of_air():
    state = scene({"breathes": "water", "in_water": False}, steps=told("hold"))
    assert presses(state, 1) == [(16, "Ada needs water, and has 5 rounds of breath left.")]


def test_its_steps_and_rolls_replay_to_the_same_state():
    weak = {"swim": 2, "x": 10}
    state = scene(weak, weak, water=[{"current": 5}], steps=told("ahead", "Ada", "Bo"), stop_for_swims=False)
    results = run(state, 6, Roller(3)).results
    played = [each for result in results for each in result.played]
    assert sum(len(each.rolls) for each in played) >= 2 * len(results)
    for each in played:
        state = apply(state, each.step, Answers([roll.answer for roll in each.rolls])).state
    assert state == results[-1].state
