"""Rapids, cold and pressure, and the tags that warn of them."""

import pytest

from swimtracker.core.model.events import Checked
from tests.table import ashore, fish, pathfinder

DIVER = {"swim": 20, "breathes": "both", "hp": 40, "fort": 2}


def tags(table):
    return [each.tag for each in table.state.rules.sheet.reminders(table.state, table["Ada"])]


@pytest.mark.parametrize(("rapids", "wounds"), [("fast", (10, 3)), ("rocks", (7, 0))])
def test_rapids_hurt_one_that_fails_its_swim_check(rapids, wounds):
    table = pathfinder({"rapids": rapids}, Ada={}).end(10).end(9, 3)
    assert (table["Ada"].current_hp, table["Ada"].nonlethal) == wounds
    assert tags(table) == ["off balance", "in rapids"]


def test_cold_bites_at_every_tenth_turn_in_a_row():
    table = pathfinder({"cold": True}, Ada=DIVER).end(times=9)
    assert tags(table) == ["cold in 1"]
    assert table.end(4)["Ada"].nonlethal == 4
    table.end(times=5).do("place", who="Ada", in_water=False).end().do("place", who="Ada", in_water=True)
    assert tags(table) == ["cold in 10"]


def test_pressure_grows_with_depth_and_with_each_save():
    table = pathfinder({"depth": 300}, Ada=DIVER | {"depth": 250}).end(13, times=10).end(13, 12, times=10)
    assert (table.told(Checked)[-1].dc.total, table["Ada"].current_hp) == (16, 28)


@pytest.mark.parametrize("ada", [{"swim_speed": 10}, {"aquatic": True}, {"con": 0}])
def test_those_at_home_in_the_water_suffer_no_hazard(ada):
    table = pathfinder({"depth": 100, "cold": True}, Ada=DIVER | {"depth": 100} | ada).end(times=20)
    assert (tags(table), table["Ada"].nonlethal) == ([], 0)


def test_cover_is_tagged_only_in_the_turn_of_an_enemy_on_land():
    table = pathfinder(Ada=fish(depth=5), Archer=ashore(side="foe"))
    assert (tags(table), tags(table.end())) == ([], ["total cover"])
    assert tags(table.do("place", who="Archer", in_water=True)) == []
