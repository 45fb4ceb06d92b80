from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.core.handlers.roster import build, sheet_of
from swimtracker.core.model import steps
from swimtracker.core.naming import numbered
from tests.table import Table, both_games, pathfinder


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
