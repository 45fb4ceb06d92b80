import json

import pytest
from icepool import d6, d20

from swimtracker import odds
from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.core.model.steps import End
from swimtracker.odds import report, work
from tests.odds.scenes import ONLOOKER, effect, find, outlook, scene, tunnel

SURE = {"swim": 20}


def ended(state, times=1):
    return apply(
        state, End(times=times), Answers(otherwise=lambda request: request.count * request.sides)
    ).state


def lines(state):
    return report.as_lines(state, find(state).id, outlook(state))


def test_breath_checks_agree_with_icepool():
    """Ten feet a turn from 40 ft, with one round of air: it must pass two checks."""
    state = scene(SURE | {"speed": 20, "con": 14, "depth": 40, "air": 1}, water=[{"depth": 40}])
    right = ((d20 + 2 >= 10) & (d20 + 2 >= 11)).probability(True)
    assert outlook(state).reach_air == pytest.approx(float(right))


def test_swim_checks_agree_with_icepool():
    """Afloat it can't sink, so it needs three successes in its six turns."""
    diver = {"swim": 1, "speed": 20, "depth": 30, "air": 5, "breath_dc": 30}
    state = scene(diver, steps=[effect("floating")])
    assert outlook(state).reach_air == pytest.approx(float((6 @ (d20 + 1 >= 10)).probability(">=", 3)))


def test_suffocation_agrees_with_icepool():
    """It needs four turns, with a save after each that only a natural 20 passes; that one lasts."""
    diver = {"hp": 12, "athletics": 20, "endurance": -20, "depth": 30}
    state = scene(
        diver, rules="newera", save_every=1, steps=[{"do": "heal", "who": "Ada", "amount": 6, "temp": True}]
    )
    right = d20.map(lambda save: True if save == 20 else 6 @ d6 < 18).probability(True)
    assert outlook(state).reach_air == pytest.approx(float(right))


@pytest.mark.parametrize(
    ("diver", "steps", "chance"),
    [
        ({}, [effect("unconscious")], 1),
        ({"depth": 10}, [effect("unconscious", 1)], 0),
        ({"depth": 30, "swim": -20}, [effect("water breathing", 1)], 1),
        ({}, [{"do": "damage", "who": "Ada", "amount": 99}], 0),
        ({"breathes": "water", "in_water": False}, [], 0),
        ({"in_water": False}, [effect("bad air")], 0),
        ({"in_water": False}, [effect("bad air", 20)], 1),
        (SURE | {"depth": 10}, [effect("grappled")], 0),
    ],
)
def test_foregone_conclusions(diver, steps, chance):
    assert outlook(scene(diver, ONLOOKER, steps=steps)).reach_air == chance


@pytest.mark.parametrize(("turns_before", "chance"), [(0, 1), (1, 1), (2, 1), (3, 0)])
def test_an_effect_ends_at_its_point_in_the_order(turns_before, chance):
    """Her air lasts through round 2, so she must be free by her turn in round 3."""
    diver = SURE | {"name": "Ada", "depth": 5, "air": 2, "breath_dc": 40}
    others = [ONLOOKER | {"name": name} for name in ("Bo", "Cy", "Dee")]
    steps = [*[{"do": "end"}] * turns_before, effect("grappled", 2)]
    assert outlook(scene(*others[:2], diver, others[2], steps=steps)).reach_air == chance


def test_the_best_swim_is_the_cheaper_unless_the_other_is_better():
    assert outlook(scene(SURE | {"depth": 30})).best.action == "double"
    assert outlook(scene(SURE | {"depth": 15, "air": 0})).best.action == "full"
    staggered = [{"do": "damage", "who": "Ada", "amount": 10, "nonlethal": True}]
    assert outlook(scene(SURE | {"depth": 15}, steps=staggered)).best.action == "move"


def test_one_that_cannot_act_has_no_swim_and_no_attack():
    found = outlook(scene(SURE | {"depth": 10}, steps=[effect("stunned", 1)]))
    assert (found.reach_air, found.best, found.if_attacking) == (1, None, None)


def test_a_turn_under_way_counts_as_fresh():
    diver = {"swim": 9, "depth": 30, "air": 2}
    attacked = scene(diver, steps=[{"do": "act"}])
    assert outlook(attacked) == outlook(scene(diver))


def test_a_grate_leaves_only_the_way_back():
    water = [{"length": 10}, {"length": 40, "roof": True}, {"length": 5, "blocked": True, "roof": True}, {}]
    state = scene(SURE | {"x": 45}, water=water)
    assert (outlook(state).going_on, outlook(state).turning_back) == (0, 1)
    assert {"Going on: no opening.", "Turning back: 100 %."} <= set(lines(state))


def test_no_opening_at_all():
    state = scene({"breath": 100_000}, water=[{"roof": True, "current": 5}])
    assert outlook(state) == odds.Outlook(0, past_safe=True)
    assert lines(state) == ["There is no opening that Ada can reach."]


def test_much_air_and_a_current_that_carries_it_off_for_ever():
    """Each turn takes it 10 ft back or 10 ft on, and never back again from too far: the gambler's ruin."""
    water = [{"length": 10}, {"roof": True, "current": 10}]
    diver = {"swim": -2, "speed": 40, "breath": 600, "x": 30}
    state = scene(diver, water=water, steps=[effect("floating")])
    found = odds.finish(odds.reach_air(state, find(state).id))
    assert found == pytest.approx(0.45 / 0.55, abs=1e-3)


def test_last_safe_round():
    """From 30 ft it needs three turns, and air for the first two."""
    state = scene(ONLOOKER | {"name": "Bo"}, SURE | {"name": "Ada", "speed": 20, "depth": 30, "air": 9})
    who = find(state).id
    assert odds.last_safe_round(state, who, outlook(state)) == 8
    assert lines(state)[-1] == "Last safe round (95 %): 8."
    assert odds.last_safe_round(ended(state, 2), who, outlook(ended(state, 2))) == 8
    assert lines(ended(state, 14))[-1] == "Last safe round (95 %): this one."
    late = ended(state, 16)
    assert (outlook(late).past_safe, odds.last_safe_round(late, who, outlook(late))) == (True, None)
    assert lines(late)[-1] == "Past its last safe round (95 %)."


def test_no_last_safe_round_where_the_current_brings_it_out():
    state = scene(SURE | {"x": 20}, water=tunnel(40, current=10))
    assert (outlook(state).turns_to_spare, outlook(state).past_safe) == (None, False)
    assert lines(state)[-1] == "It gets air even if it only waits."


def test_situation_changes_only_with_what_matters():
    def key(*steps, **diver):
        creatures = ONLOOKER | {"name": "Bo"}, ONLOOKER | {"name": "Cy"}, {"name": "Ada", "depth": 10} | diver
        state = scene(*creatures, steps=[effect("shaken", 5), *steps])
        return odds.odds_key(state, find(state).id)

    same = [
        key(),
        key({"do": "end"}),
        key({"do": "end", "times": 2}),
        key(effect("marked", 2)),
        key(hidden=True),
    ]
    assert len(set(same)) == 1
    different = [
        key(),
        key(air=3),
        key(depth=5),
        key(effect("shaken", 4)),
        key({"do": "water", "current": 5}),
    ]
    assert len(set(different)) == len(different)


def test_situation_does_not_change_with_the_round():
    def key(*steps):
        place = {"do": "place", "who": "Ada", "depth": 10}
        state = scene({"swim_speed": 10}, steps=[*steps, place, effect("shaken", 5)])
        return odds.odds_key(state, find(state).id)

    assert key() == key({"do": "end", "times": 7})


def test_too_much_work_is_refused():
    state = scene({"breath": 20_000, "x": 30}, water=[{"length": 10}, {"roof": True, "current": 15}])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(work, "MAX_EFFORT", 100_000)
        with pytest.raises(odds.TooManyCases):
            outlook(state)


def test_the_chance_stands_when_only_the_rest_is_too_much_work(monkeypatch):
    monkeypatch.setattr(work, "MAX_EFFORT", 20_000)
    state = scene(SURE | {"breath": 5000, "depth": 10})
    assert (outlook(state).reach_air, outlook(state).complete) == (1, False)
    assert lines(state)[-2:] == [
        "If it attacks first: 100 %.",
        "The other figures take too long to work out.",
    ]


def test_json():
    state = scene(SURE | {"speed": 20, "depth": 30, "air": 9})
    told = json.loads(json.dumps(report.as_json(state, find(state).id, outlook(state))))
    assert told == {
        "who": "Ada", "round": 1, "reach_air": 1, "best": "double", "if_attacking": 1, "going_on": None,
        "turning_back": None, "safe_chance": 0.95, "last_safe_round": 8, "past_safe": False,
        "air_runs_out": 9, "complete": True, "reach_lasting_air": None, "unknown_bonuses": [],
    }  # fmt: skip


@pytest.mark.parametrize(
    ("rules", "diver", "steps", "round"),
    [
        ("pf1", {"depth": 10, "air": 6}, [], 6),
        ("pf1", {"depth": 10, "air": 6}, [{"do": "end"}], 6),
        ("pf1", {"depth": 10, "air": 6}, [{"do": "act"}], 5),
        ("pf1", {"depth": 10, "air": 6}, [effect("unconscious")], 1),
        ("pf1", {"depth": 10}, [effect("water breathing", 3)], 23),
        ("pf1", {"depth": 10}, [{"do": "end"}, effect("water breathing", 3)], 24),
        ("pf1", {}, [effect("bad air", 20)], 20),
        ("newera", {"depth": 10}, [], 10),
        ("newera", {"depth": 10, "air": 4}, [effect("unconscious")], 4),
    ],
)
def test_forecast_names_the_round_that_takes_the_last_air(rules, diver, steps, round):
    state = scene(diver | {"swim_speed": 10}, ONLOOKER, rules=rules, steps=steps)
    assert odds.forecast(state, find(state).id) == round
    events = apply(state, End(times=60), Answers(otherwise=lambda request: request.count)).events
    assert next(event.round for event in events if getattr(event, "air", None) == 0) == round


@pytest.mark.parametrize(
    ("diver", "steps"),
    [
        ({}, []),
        ({"depth": 10, "air": 0}, []),
        ({"depth": 10}, [effect("water breathing")]),
        ({}, [effect("bad air", 19)]),
        ({"depth": 10}, [{"do": "damage", "who": "Ada", "amount": 99}]),
    ],
)
def test_no_forecast(diver, steps):
    state = scene(diver, ONLOOKER, steps=steps)
    assert odds.forecast(state, find(state).id) is None


def test_a_current_in_the_open_sea_changes_nothing():
    def chance(current):
        water = [{"current": current, "depth": 95, "conditions": "rough"}]
        return outlook(scene({"breath": 200, "depth": 60, "swim": -1}, water=water)).reach_air

    assert 0.01 < chance(0) < 0.99
    assert chance(7) == pytest.approx(chance(0))
