from swimtracker.core import naming
from tests.table import Table, fish, pathfinder


def test_newcomers_are_numbered_past_their_namesakes():
    state = pathfinder(Shark=fish(), **{"Eel 2": fish()}).state
    names = naming.numbered(["Shark", "Eel", "Eel", "Crab"], state)
    assert names == ["Shark 2", "Eel 1", "Eel 3", "Crab"]


def test_only_a_forced_renaming_trades_names():
    table = pathfinder(Ada=fish(), Bo=fish())
    table.refuses("name-taken", "set", who="Ada", name="bo")
    assert table.do("set", who="Ada", name="Bo", force=True).order == ["Bo", "Ada"]


def test_a_newcomer_leaves_its_edition_in_the_library():
    names = naming.numbered(["Merrow (2014)", "Merrow", "Eel (big)"], Table("5e", Ada={}).state)
    assert names == ["Merrow 1", "Merrow 2", "Eel (big)"]
