"""Whoever has no order breathes if it can, and a death is always told."""

import pytest

from swimtracker.core import queries
from swimtracker.fastforward.stop_conditions import foes_able_to_fight
from swimtracker.rolling import Roller
from tests.fastforward.test_advance import SURE, press, told
from tests.fastforward.test_scenes import FOE
from tests.odds.scenes import effect, find, scene, tunnel

ASHORE = {"in_water": False}
GAMES = pytest.mark.parametrize(("rules", "swimmer"), [("pf1", SURE), ("newera", {"athletics": 20})])


def test_where_a_turn_has_three_swims_it_takes_them_all_and_then_treads_water():
    holding = [{"do": "orders", "who": "Cy", "orders": "hold"}]
    state = scene(ASHORE, {"depth": 45}, {"depth": 10}, rules="pf2e", water=[{"depth": 60}], steps=holding)
    state, _ = press(state, 1)
    assert (find(state, "Bo").depth, find(state, "Cy").depth) == (0, 10)
    assert find(press(state, 1)[0], "Bo").depth == 0


def unlucky(request):
    return request.count


@GAMES
@pytest.mark.parametrize("side", ["party", "neutral", "foe"])
def test_it_comes_up_and_stays_up(rules, swimmer, side):
    state = scene(ASHORE, swimmer | {"side": side, "depth": 20}, rules=rules, stop_for_swims=False)
    state, reason = press(state, 40)
    assert (find(state, "Bo").depth, find(state, "Bo").orders) == (0, "none")
    assert reason == "Played 40 rounds. Bo came up to breathe."


def test_a_crocodile_is_alive_after_an_hour():
    state, reason = press(scene(ASHORE, FOE | {"depth": 10, "swim_speed": 30}), roller=Roller(1))
    assert reason == "No trouble in 600 rounds. Bo came up to breathe."
    assert queries.danger(state, find(state, "Bo")) == "breathing"


@GAMES
def test_under_a_roof_it_makes_for_the_opening(rules, swimmer):
    state, _ = press(scene(ASHORE, swimmer | FOE | {"x": 20}, rules=rules, water=tunnel(100)), 10)
    assert queries.can_breathe(state, find(state, "Bo"))


@GAMES
def test_a_water_breather_leaves_the_land_and_then_stays_put(rules, swimmer):
    fish = swimmer | FOE | {"breathes": "water"}
    state, reason = press(scene(ASHORE, fish | ASHORE, fish | {"depth": 20}, rules=rules), 40)
    assert reason == "Played 40 rounds. Bo went into the water to breathe."
    assert find(state, "Cy").depth == 20


@pytest.mark.parametrize(
    ("steps", "water"),
    [(told("hold", "Bo"), {}), ([effect("grappled", 999, "Bo")], {}), ([], {"roof": True})],
)
def test_an_hour_in_which_a_foe_drowns_is_not_called_no_trouble(steps, water):
    state = scene({"breathes": "none"} | ASHORE, SURE | FOE | {"depth": 20}, water=[water], steps=steps)
    assert press(state, roller=unlucky)[1] == "Played 600 rounds. Bo is dead."


def test_neither_a_danger_nor_much_other_news_hides_a_death():
    effects = [effect(f"blessing {number}", 8) for number in range(12)]
    drowning = SURE | FOE | {"depth": 20, "air": 0}
    state = scene(ASHORE, drowning, drowning, steps=[*effects, *told("hold", "Bo", "Cy")])
    assert press(state, roller=unlucky)[1].endswith("And 4 more. Bo and Cy are dead.")


def test_only_a_foe_that_can_act_and_has_an_enemy_is_able_to_fight():
    steps = [effect("stunned", 3, "Cy")]
    assert [e.name for e in foes_able_to_fight(scene({}, FOE | {"hidden": True}, FOE, steps=steps))] == ["Bo"]
    assert not foes_able_to_fight(scene(FOE, FOE))
