import pytest

from swimtracker.core.model.events import TurnEnded
from tests.table import Table, ashore, both_games

pytestmark = both_games


@pytest.fixture
def table(game):
    """Initiatives 20, 18 and 16."""
    return Table(game, Ada=ashore(), Bo=ashore(), Cy=ashore())


def rest_of_round(table):
    round, names = table.state.round, []
    while table.state.round == round:
        names.append(table.turn)
        table.end()
    return names


def kill(table, name):
    return table.do("damage", who=name, amount=99)


def test_nothing_runs_until_the_start_which_rolls_missing_initiatives(game):
    table = Table(game, start=False, Ada={"initiative": None, "init": 3}, Bo={"initiative": None, "init": 3})
    table.refuses("not-started", "end")
    table.refuses("not-started", "act", force=True)
    table.do("start", 10, {"total": 14})
    assert [(each.name, each.initiative) for each in table.state.creatures] == [("Bo", 14), ("Ada", 13)]
    assert (table.state.round, table.turn) == (1, "Bo")
    table.refuses("started", "start")


def test_times_ends_that_many_turns(table):
    assert [event.who.name for event in table.end(times=4).told(TurnEnded)] == ["Ada", "Bo", "Cy", "Ada"]
    assert (table.state.round, table.turn) == (2, "Bo")


def test_only_the_current_creature_ends_its_turn(table):
    table.refuses("not-its-turn", "end", who="Bo")
    assert table.end(who="Ada").turn == "Bo"


def test_the_dead_are_skipped_and_the_unconscious_are_not(table):
    kill(table, "Bo").effect("Cy", "unconscious")
    assert rest_of_round(table) == ["Ada", "Cy"]


def test_one_that_dies_in_its_turn_keeps_it_but_has_no_end_of_turn(table):
    assert kill(table, "Ada").turn == "Ada"
    assert (table.end().told(TurnEnded), table.turn) == ([], "Bo")


def test_with_nobody_alive_there_is_no_turn_until_somebody_comes(table):
    for name in table.order:
        kill(table, name)
    assert table.turn is None
    table.refuses("nobody-alive", "end")
    assert table.do("add", 5, creature=ashore(name="Dov")).turn == "Dov"


@pytest.mark.parametrize(("initiative", "left"), [(19, "Bo Cy"), (18, "Bo Dov Cy"), (1, "Bo Cy Dov")])
def test_a_newcomer_acts_in_this_round_only_if_it_sorts_after_the_current_one(table, initiative, left):
    table.end().do("add", creature=ashore(name="Dov", initiative=initiative))
    assert rest_of_round(table) == left.split()
    assert "Dov" in rest_of_round(table)


def test_removing_the_current_creature_passes_the_turn_without_its_end(table):
    assert (table.do("remove", who="Ada").told(TurnEnded), table.turn) == ([], "Bo")
    table.end().do("remove", who="Cy")
    assert (table.state.round, table.turn) == (2, "Bo")


def test_a_lowered_initiative_gives_no_second_turn(table):
    table.end().do("set", who="Ada", initiative=1)
    assert (rest_of_round(table), rest_of_round(table)) == (["Bo", "Cy"], ["Bo", "Cy", "Ada"])


def test_a_raised_initiative_loses_no_turn(table):
    table.end().do("set", who="Cy", initiative=30)
    assert (rest_of_round(table), rest_of_round(table)) == (["Bo", "Cy"], ["Cy", "Ada", "Bo"])


def test_a_delay_is_for_good_and_has_no_end_of_turn(table):
    assert table.do("delay", after="Bo").told(TurnEnded) == []
    assert rest_of_round(table) == rest_of_round(table) == ["Bo", "Ada", "Cy"]


def test_the_latest_to_delay_comes_directly_after(table):
    assert table.do("delay", after="Cy").do("delay", after="Cy").order == ["Cy", "Bo", "Ada"]


def test_a_delay_needs_a_living_turn_still_to_come(table):
    kill(table.end(), "Cy")
    for name in table.order:
        table.refuses("no-turn-to-come", "delay", after=name)


def test_one_that_has_acted_or_cannot_act_cannot_delay(table):
    table.do("act").refuses("acted", "delay", after="Cy")
    table.end().effect("Bo", "paralyzed").refuses("unable", "delay", after="Cy")


def test_delays_cannot_hang_on_each_other_for_ever(table):
    for _ in range(497):
        table.do("delay", after="Bo" if table.turn == "Ada" else "Ada")
    table.refuses("too-many", "delay", after="Ada")


def test_a_row_can_be_dragged_anywhere_without_moving_the_turn(table):
    assert table.do("reorder", who="Cy").order == ["Cy", "Ada", "Bo"]
    assert table.do("reorder", who="Ada", after="Bo").order == ["Cy", "Bo", "Ada"]
    assert rest_of_round(table) == ["Ada", "Cy", "Bo"]
    table.refuses("own-target", "reorder", who="Bo", after="Bo")
