"""Where creatures start when nobody has said."""

import pytest
from msgspec.structs import replace

from swimtracker import presets
from swimtracker.core import queries
from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.core.model.state import Spot, new_encounter
from swimtracker.core.model.steps import Add
from swimtracker.core.model.water import Stretch, deck_at, stretch_at
from swimtracker.core.starting_spots import with_starting_spots
from swimtracker.rules import RULESETS, ruleset

HEROES = [{"name": name} for name in ("Ada", "Bo", "Cy", "Di")]
EEL = {"name": "Eel", "side": "foe", "breathes": "water", "swim_speed": 30}
OTTER = {"name": "Otter", "side": "foe", "swim_speed": 30}
THUG = {"name": "Thug", "side": "foe"}


def joined(scene, *groups, rules="pf1"):
    """Each group is added in one go."""
    water = presets.water(scene, ruleset(rules)) if isinstance(scene, str) else scene
    state = replace(new_encounter(ruleset(rules)), water=water)
    for group in groups:
        for step in with_starting_spots(state, [Add(creature=each) for each in group]):
            state = apply(state, step, Answers()).state
    return state


def spots(state):
    return {each.name: each.spot for each in state.creatures}


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("foes_first", [False, True])
def test_in_every_scene_the_sides_start_apart_where_they_can_breathe(rules, foes_first):
    groups = [[EEL], [OTTER, THUG], HEROES] if foes_first else [HEROES, [EEL], [OTTER, THUG]]
    for scene in presets.waters():
        state = joined(scene, *groups, rules=rules)
        party, foes = ([c for c in state.creatures if c.side == side] for side in ("party", "foe"))
        assert all(not each.in_water and deck_at(state.water, each.x) for each in party), scene
        assert all(each.in_water for each in foes if each.swim_speed), scene
        assert min(abs(one.x - other.x) for one in party for other in foes) >= 20, scene
        assert all(queries.can_breathe(state, each) for each in state.creatures), scene
        assert not any(stretch_at(state.water, each.x).blocked for each in state.creatures), scene


def test_on_a_lake_each_has_a_square_and_a_foe_that_cannot_swim_has_the_far_bank():
    assert spots(joined("Lake", HEROES, [EEL, OTTER, THUG])) == {
        **{name: Spot(x, 0, False) for name, x in (("Ada", 20), ("Bo", 15), ("Cy", 10), ("Di", 5))},
        "Eel": Spot(50, 10),
        "Otter": Spot(55, 0),
        "Thug": Spot(120, 0, False),
    }


def test_with_no_ground_the_party_swims():
    found = spots(joined((Stretch(),), HEROES[:2], [THUG]))
    assert found == {"Ada": Spot(0, 0), "Bo": Spot(5, 0), "Thug": Spot(35, 0)}


def test_a_hero_who_breathes_only_water_starts_in_it_beside_the_party():
    assert spots(joined("Lake", HEROES, [EEL | {"side": "party"}]))["Eel"] == Spot(25, 10)


def test_the_party_stays_on_one_piece_of_ground():
    assert [each.x for each in joined("Under ice", HEROES).creatures] == [20, 15, 10, 5]


def test_foes_start_on_the_partys_side_of_a_gate():
    assert spots(joined("Flooding room", HEROES, [THUG]))["Thug"].x < 40


def test_a_spot_that_was_given_is_kept_and_a_latecomer_joins_its_side():
    found = spots(joined("Lake", [{"name": "Ada", "x": 130, "in_water": False}], [{"name": "Bo"}]))
    assert found == {"Ada": Spot(130, 0, False), "Bo": Spot(135, 0, False)}


@pytest.mark.parametrize("rules", RULESETS)
def test_nobody_lurks_in_water_too_shallow_to_cover_it(rules):
    state = joined("Flooding room", HEROES, [EEL], rules=rules)
    assert [queries.place(state, each) for each in state.creatures if each.side == "foe"] == ["wading"]


def test_a_larger_lurker_needs_deeper_water():
    found = spots(joined((Stretch(depth=4),), [EEL, EEL | {"name": "Chuul", "size": "large"}]))
    assert (found["Eel"].depth, found["Chuul"].depth) == (4, 0)
