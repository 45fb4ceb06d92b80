from swimtracker.core import queries
from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.core.handlers.order import rounds_left
from swimtracker.core.handlers.roster import build, party_steps, sheet_of
from swimtracker.core.model import steps
from swimtracker.core.model.state import new_encounter
from swimtracker.core.naming import numbered
from tests.fights import random_fight
from tests.table import Table, ashore, both_games, pathfinder


def next_scene(state):
    scene = new_encounter(state.rules)
    for step in party_steps(state):
        scene = apply(scene, step, Answers()).state
    return scene


@both_games
def test_the_living_party_goes_on_with_wounds_and_effects_but_not_place_or_air(game):
    table = Table(game, Hag=ashore(side="foe"), Bo={}, Ada={"hp": 20, "x": 30, "depth": 10, "air": 2})
    table.effect("Ada", "fatigued", rounds=5).effect("Ada", "grappled")
    table.do("damage", who="Ada", amount=7).do("damage", who="Bo", amount=99).end(times=2)
    scene = next_scene(table.state)
    (ada,) = scene.creatures
    assert (ada.name, ada.current_hp, ada.x, ada.depth, ada.initiative) == ("Ada", 13, 0, 0, None)
    assert ada.air == scene.rules.breath.full(scene, ada)
    assert [(each.name, rounds_left(scene, each)) for each in ada.effects] == [
        ("fatigued", 4),
        ("grappled", None),
    ]


def test_the_stable_stay_stable_and_bruises_stay_too():
    table = pathfinder(Ada={"current_hp": -2, "nonlethal": 3}).do("stabilize", who="Ada")
    table.state = next_scene(table.state)
    assert (table.status("Ada"), table["Ada"].nonlethal) == ("stable", 3)


@both_games
def test_any_party_can_go_on(game):
    for seed in range(30):
        *_, last = random_fight(game, seed, 40)
        party = [each for each in queries.party(last.after) if queries.alive(last.after, each)]
        before, after = (
            {each.name: (sheet_of(each), each.current_hp, [e.traits for e in each.effects]) for each in group}
            for group in (party, next_scene(last.after).creatures)
        )
        assert after == before


@both_games
def test_a_sheet_holds_nothing_of_the_scene(game):
    table = Table(game, Ada={"hp": 20, "current_hp": 3, "depth": 10, "hidden": True})
    copy = build(table.state.rules, sheet_of(table["Ada"]))
    assert (copy.full_hp, copy.current_hp, copy.depth, copy.hidden) == (20, 20, 0, False)


def test_names_that_would_stand_twice_are_numbered():
    state = pathfinder(**{"Eel": {}, "Shark 1": {}}).state
    assert numbered(["eel", "Shark", "Crab", "Crab", "Hag"], state) == [
        "eel 2",
        "Shark 2",
        "Crab 1",
        "Crab 2",
        "Hag",
    ]


def test_an_assumption_stands_until_it_is_corrected_or_confirmed():
    table = pathfinder()
    step = steps.Add(
        creature={"name": "Eel", "initiative": 3}, assumed=(("con", "not given"), ("hp", "not given"))
    )
    table.state = apply(table.state, step, Answers()).state
    assert table.do("set", who="Eel", con=10)["Eel"].assumed == (("hp", "not given"),)
    assert table.do("confirm", who="Eel")["Eel"].assumed == ()
