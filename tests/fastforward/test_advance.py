from itertools import cycle
from random import Random

import pytest

from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.core.model.events import RoundBegan, TurnEnded
from swimtracker.core.model.steps import GiveOrders
from swimtracker.errors import UserError
from swimtracker.fastforward.runner import Advance
from swimtracker.history.timeline import History
from swimtracker.odds import finish, work
from swimtracker.rolling import Roller
from tests.odds.scenes import ONLOOKER, effect, find, random_scene, scene, tunnel

SURE = {"swim": 20}


def told(orders, *names, target=None):
    step = {"do": "orders", "orders": orders} | ({"target": target} if target else {})
    return [step | {"who": name} for name in names or ["Ada"]]


def lucky(request):
    return request.count * request.sides - 1


def press(state, rounds=None, roller=lucky):
    advance = Advance(state, roller, rounds)
    finish(advance.run())
    return advance.results[-1].state, advance.reason


def presses(state, count):
    """The round and the reason of each stop."""
    stops = []
    for _ in range(count):
        state, reason = press(state)
        stops.append((state.round, reason))
    return stops


def test_so_many_rounds_are_one_undo_with_one_result_each():
    state = scene(SURE, SURE, steps=[*told("ahead"), *told("back", "Bo"), {"do": "end"}])
    advance = Advance(state, Roller(1), 3)
    finish(advance.run())
    history = History(state)
    history.record("advance", advance.results)
    assert [each.state.round for each in advance.results] == [2, 3, 4]
    assert (find(history.state).x, find(history.state, "Bo").x, advance.reason) == (
        30,
        -45,
        "Played 3 rounds.",
    )
    assert sum(isinstance(event, RoundBegan) for event in history.events()) == 3
    history.undo()
    assert history.state is state


def test_stopped_early_it_keeps_whole_turns(monkeypatch):
    monkeypatch.setattr(work, "SLICE_SECONDS", 0)
    advance = Advance(scene(SURE, SURE, SURE, steps=told("ahead", "Ada", "Bo", "Cy")), lucky, None)
    seen = set()
    for _ in zip(advance.run(), range(30), strict=False):
        if advance.results:
            turns = sum(isinstance(each, TurnEnded) for result in advance.results for each in result.events)
            assert sum(creature.x for creature in advance.results[-1].state.creatures) == 15 * turns
            seen.add(turns % 3)
    assert seen == {0, 1, 2}
    assert advance.reason.startswith("Stopped after")


def test_a_turn_that_is_spent_is_only_ended():
    state, reason = press(scene(SURE, steps=[*told("ahead"), {"do": "act", "action": "full"}]), 2)
    assert (find(state).x, reason) == (15, "Played 2 rounds.")


def test_an_hour_to_shore_is_two_presses():
    water = [{"length": 9500}, {"depth": 2}]
    state = scene({"swim": 10}, {"swim": 10}, water=water, steps=told("ahead", "Ada", "Bo"), threatened=False)
    assert presses(state, 2) == [
        (601, "No trouble in 600 rounds."),
        (635, "Ada reached the shallows. Bo reached the shallows."),
    ]


def test_five_minutes_in_a_newera_tunnel_stop_for_air_once():
    diver = {"athletics": 11, "endurance": 20, "x": 10}
    state = scene(diver, diver, rules="newera", water=tunnel(450), steps=told("ahead", "Ada", "Bo"))
    assert presses(state, 2) == [
        (6, "Ada has 5 rounds of air left. Bo has 5 rounds of air left."),
        (51, "Ada reached air. Bo reached air."),
    ]


def test_going_deeper_into_a_tunnel_stops_at_the_last_round_to_turn_back():
    """Ten feet and one round of air a turn: after 10 turns it has 100 ft to go, and air for 110."""
    state = scene(SURE | {"speed": 20, "x": 10}, water=tunnel(1000), steps=told("ahead"))
    assert presses(state, 2) == [
        (11, "This is Ada's last safe round."),
        (16, "Ada has 5 rounds of air left."),
    ]


def test_holding_on_to_the_end():
    state = scene(SURE | {"speed": 20, "depth": 30}, steps=told("hold"))
    assert presses(state, 3) == [
        (16, "Ada has 5 rounds of air left."),
        (19, "This is Ada's last safe round. Ada has 2 rounds of air left."),
        (32, "Ada failed a Breath check. Ada is drowning."),
    ]


def test_a_failed_check_lets_the_round_finish():
    state, reason = press(scene({}, SURE, steps=told("ahead", "Ada", "Bo")), roller=lambda request: 8)
    assert (state.round, find(state, "Bo").x, reason) == (2, 15, "Ada failed a Swim check.")


def test_a_change_of_status_leaves_the_others_their_turns():
    state, reason = press(
        scene(SURE | {"depth": 10, "air": 0}, SURE, steps=told("hold")), roller=lambda request: 1
    )
    assert (state.round, state.current.name) == (1, "Bo")
    assert reason.endswith("Ada is drowning.")


def test_each_round_of_drowning_is_a_stop_until_nobody_is_left():
    state = scene(SURE | {"depth": 10, "air": 0}, steps=told("hold"))
    for _ in range(3):
        state, reason = press(state, roller=lambda request: 1)
    assert (state.turn, reason) == (None, "Ada is dead.")
    with pytest.raises(UserError):
        Advance(state, lucky, None)


def test_an_effect_running_out():
    assert presses(scene(SURE, steps=[effect("bless", 4)]), 1) == [(5, "Ada's bless ran out.")]


def test_swimming_to_air_takes_the_better_swim_and_then_stays():
    state, reason = press(scene(SURE | {"depth": 30, "air": 2}, steps=told("air")))
    assert (reason, find(state).depth) == ("Ada reached air.", 0)
    assert press(state, 5)[1] == "Played 5 rounds."
    far = scene(SURE | {"depth": 60, "air": 5, "breath_dc": 30}, water=[{"depth": 60}], steps=told("air"))
    assert press(far)[1] == "Ada reached air."  # full rounds all the way would drown it


def test_coming_out_from_under_a_roof_while_deep():
    state = scene(SURE | {"x": 20, "depth": 10, "speed": 20}, water=tunnel(30), steps=told("ahead"))
    assert presses(state, 1) == [(3, "Ada is out from under the roof.")]


@pytest.mark.parametrize("walker", [{}, {"weighted": True, "depth": 10}])
def test_a_standing_order_never_passes_an_air_pocket(walker):
    roof = {"roof": True, "depth": 10}
    water = [roof | {"length": 20}, {"length": 5, "depth": 10}, roof]
    state, _ = press(scene(SURE | walker, water=water, steps=told("ahead")))
    assert find(state).x == 20


def test_one_who_is_suffocating_is_warned_of_before_each_save():
    diver = {"athletics": 11, "depth": 10, "hp": 90, "air": 1}
    state = scene(diver, rules="newera", steps=[*told("hold"), {"do": "end", "rolls": [2, 2]}])
    assert [reason for _, reason in presses(state, 3)][::2] == ["Ada has 5 rounds of air left."] * 2


@pytest.mark.parametrize("diver", [{}, {"swim_speed": 30}, {"weighted": True}])
def test_nobody_swims_on_under_open_water_until_they_drown(diver):
    state = scene(SURE | diver | {"depth": 10}, water=[{"depth": 10}], steps=told("ahead"))
    for _ in range(8):
        state, _ = press(state, 10)
        assert find(state).air > 0


def test_one_who_is_through_the_last_roof_waits_there():
    state, _ = press(scene(SURE | {"x": 20}, water=tunnel(30), steps=told("ahead")))
    assert find(press(state, 10)[0]).x == find(state).x


def test_a_task_is_finished_before_any_order():
    state = scene({"in_water": False}, rules="newera", steps=[*told("ahead"), {"do": "act", "frames": 7}])
    after = find(press(state, 3)[0])
    assert (after.task, after.x) == (None, 0)


def test_weak_swimmers_can_be_left_to_bob_until_they_are_in_danger():
    state = scene({"swim": 0}, stop_for_swims=False)
    bobbing = cycle([2, 19])
    state = apply(state, GiveOrders(who=find(state).id, orders="ahead"), Answers()).state
    assert press(state, 6, lambda request: next(bobbing))[1] == "Played 6 rounds."
    assert "last safe round" in press(state, 50, lambda request: 2)[1]


def test_lesser_news_never_stands_alone_while_someone_is_short_of_air():
    state = scene(SURE | {"depth": 5, "air": 4}, {"swim": 0}, steps=told("hold"))
    advance = Advance(state, lambda request: 8, None)
    finish(advance.run())
    assert (advance.reason, advance.grave) == ("Ada has 3 rounds of air left. Bo failed a Swim check.", True)


def test_danger_comes_first_and_old_news_is_left_out():
    water = [{"length": 10}, {"blocked": True}]
    steps = [*told("ahead"), *told("air", "Bo")]
    state = scene(
        SURE | {"x": 10, "depth": 5, "air": 6, "swim_speed": 30},
        SURE | {"depth": 5},
        water=water,
        steps=steps,
    )
    assert press(state)[1] == "Ada has 5 rounds of air left. Bo reached air."


@pytest.mark.parametrize("current", [0, -5])
def test_a_grate_stops_it_once(current):
    water = [{"length": 40, "current": current}, {"blocked": True}]
    state, reason = press(scene(SURE, water=water, steps=told("ahead")))
    assert reason.startswith("Ada came to a blocked stretch.")
    assert press(state, 5)[1] == "Played 5 rounds." + " Ada is at a blocked stretch." * (not current)


def test_a_follower_arrives_once():
    state, reason = press(scene(SURE, SURE | {"x": 60}, steps=told("follow", target="Bo")))
    assert (state.round, reason) == (5, "Ada reached Bo.")
    assert press(state, 5)[1] == "Played 5 rounds."


@pytest.mark.parametrize("leader", ["Ada", "Bo"])
def test_a_follower_that_keeps_up_never_arrives(leader):
    follower = "Bo" if leader == "Ada" else "Ada"
    steps = [*told("ahead", leader), *told("follow", follower, target=leader)]
    state, reason = press(scene(SURE, SURE, water=[{"current": 10}], steps=steps), 20)
    assert reason == "Played 20 rounds."
    assert find(state, follower).x >= find(state, leader).x - 25


def test_a_follower_is_warned_of_its_last_safe_round():
    steps = [*told("ahead", "Bo"), *told("follow", target="Bo")]
    creatures = {"name": "Bo", "breathes": "none"}, {"name": "Ada"}
    state = scene(
        *[SURE | {"speed": 20, "x": 10} | each for each in creatures], water=tunnel(999), steps=steps
    )
    assert presses(state, 1) == [(11, "This is Ada's last safe round.")]


@pytest.mark.parametrize(
    ("creature", "water", "feet"),
    [({"in_water": False}, {}, 60), ({}, {"depth": 2}, 30), ({"weighted": True, "depth": 30}, {}, 30)],
)
def test_on_foot_it_uses_the_whole_turn(creature, water, feet):
    state, _ = press(scene(creature, water=[water], steps=told("ahead")), 1, roller=lambda request: 1)
    assert find(state).x == feet


def test_an_order_that_makes_no_sense_is_dropped():
    state, reason = press(scene(SURE, ONLOOKER, water=[{"roof": True}], steps=told("air")))
    assert reason == "There is no opening that Ada can reach. Ada now holds."
    assert (state.round, state.current.name, find(state).orders) == (1, "Ada", "hold")
    assert presses(state, 1) == [(16, "Ada has 5 rounds of air left.")]


def test_one_that_is_held_keeps_its_order():
    state = scene(SURE, steps=[*told("ahead"), effect("grappled", 3)])
    assert press(state, 2)[1] == "Played 2 rounds. Ada is held, and can't move."
    assert find(press(press(state)[0], 1)[0]).x == 15


@pytest.mark.parametrize("rounds", [0, -1, 10**6])
def test_a_senseless_count_of_rounds_is_refused(rounds):
    with pytest.raises(UserError) as refused:
        Advance(scene({}), lucky, rounds)
    assert refused.value.code == "out-of-range"


@pytest.mark.parametrize("rules", ["pf1", "newera"])
def test_every_press_plays_a_turn_or_drops_an_order(rules):
    for seed in range(6, 46):
        state, dice = random_scene(seed, rules), Random(seed)
        for creature in state.creatures:
            orders = dice.choice(["hold", "ahead", "back", "air", "follow"])
            leader = dice.choice([each.id for each in state.creatures if each is not creature])
            state = apply(state, GiveOrders(who=creature.id, orders=orders, target=leader), Answers()).state
        for _ in range(6):
            if state.turn is None:
                break
            before = state
            state, reason = press(state, 10, Roller(seed))
            assert (
                (state.round, state.turn) != (before.round, before.turn)
                or "now holds" in reason
                or "Next round" in reason
            ), seed
