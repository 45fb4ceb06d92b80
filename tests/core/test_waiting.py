"""Waiting, summoning, and how long effects have left when the order changes."""

import pytest

from swimtracker.core.handlers.order import rounds_left
from swimtracker.core.model.events import TurnEnded
from tests.table import Table, ashore, both_games

pytestmark = both_games


def trio(game):
    return Table(game, Ada=ashore(), Bo=ashore(), Cy=ashore())


def test_acting_now_comes_before_one_who_has_not_begun(game):
    table = trio(game).do("wait").end().do("act_now", who="Ada")
    assert (table.turn, table.order) == ("Ada", ["Bo", "Ada", "Cy"])
    assert table.end().turn == "Cy"


def test_acting_now_comes_after_one_who_has_begun(game):
    table = trio(game).do("wait").do("act").do("act_now", who="Ada")
    assert (table.turn, table.end().turn) == ("Bo", "Ada")


def test_one_still_waiting_has_its_end_of_turn_as_the_round_ends_and_keeps_its_place(game):
    table = Table(game, Ada={"depth": 5, "swim_speed": 10}, Bo=ashore())
    air = table["Ada"].air
    table.do("wait").end()
    assert [each.who.name for each in table.told(TurnEnded)] == ["Bo", "Ada"]
    assert (table.state.round, table.turn, table["Ada"].air, table["Ada"].waiting) == (
        2,
        "Ada",
        air - 1,
        False,
    )


def test_waiting_is_for_those_who_have_not_acted(game):
    trio(game).do("act").refuses("acted", "wait")
    trio(game).refuses("not-waiting", "act_now", who="Bo")
    trio(game).do("wait").refuses("no-turn-to-come", "delay", after="Ada")


def test_a_summoned_creature_acts_after_its_caster_for_so_many_rounds(game):
    table = (
        trio(game)
        .end()
        .do("add", creature=ashore(name="Pup"), after="Bo")
        .effect("Pup", "summoned", rounds=2)
    )
    turns = [table.end().turn for _ in range(9)]
    assert turns == ["Pup", "Cy", "Ada", "Bo", "Pup", "Cy", "Ada", "Bo", "Cy"]


def test_one_that_leaves_as_its_own_turn_comes_has_no_turn(game):
    table = trio(game).effect("Ada", "summoned", rounds=1).end(times=3)
    assert (table.turn, table.order) == ("Bo", ["Bo", "Cy"])


def test_taking_the_summons_off_leaves_the_creature(game):
    table = trio(game).effect("Bo", "summoned", rounds=1).do("remove_effect", who="Bo", name="summoned")
    assert "Bo" in table.end(times=6).order


@pytest.mark.parametrize(
    "change", [{"do": "reorder", "who": "Bo"}, {"do": "set", "who": "Bo", "initiative": 30}]
)
def test_moving_up_the_order_adds_no_round_to_an_effect(game, change):
    table = trio(game).end().effect("Cy", "blessed", rounds=2).do(**change)
    assert rounds_left(table.state, table["Cy"].effects[0]) == 2
