"""Grabs, grapples and escapes."""

import pytest

from tests.table import ashore, fish, pathfinder

BITE = {"name": "bite", "bonus": [5], "damage": "1d8+4", "kind": "piercing", "natural": True, "grab": True}
VICTIM = {"ac": 12, "flat_ac": 10, "cmd": 14, "cmb": 2, "hp": 40, "x": 5}


def scene(*water, croc=None, **ada):
    croc = fish() if croc is None else croc
    return pathfinder(*water, Croc={"cmb": 7, "grapple": 11, "cmd": 18, "ac": 14} | croc, Ada=VICTIM | ada)


def gripped(*water, croc=None, **ada):
    """At the start of the holder's next turn."""
    return scene(*water, croc=croc, **ada).do("grapple", 19, target="Ada").end().end()


def figures(table):
    return table.check.modifier.total, table.check.dc.total


def test_a_hit_with_grab_starts_a_grip_and_ends_a_full_attack():
    table = scene(croc=fish(attacks=[BITE | {"count": 2}], constrict="1d6"), dr=1)
    table.do("attack", 10, 3, 3, 4, target="Ada", all=True)
    assert (table["Ada"].is_gripped, table.at("Ada"), table["Ada"].current_hp) == (True, (0, 0), 40 - 6 - 3)


@pytest.mark.parametrize(("ada", "keys"), [({"size": "large"}, {}), ({}, {"grab": False})])
def test_there_is_no_grab_of_one_too_large_or_when_declined(ada, keys):
    table = scene(croc=fish(attacks=[BITE]), **ada).do("attack", 10, 3, target="Ada", **keys)
    assert not table["Ada"].is_gripped


def test_maintaining_gets_five_and_a_failure_ends_the_grip():
    table = gripped().do("grapple", 1)
    assert (figures(table), table["Ada"].holder) == ((16, 12), None)


def test_a_grip_that_is_not_kept_up_ends_but_the_gms_does_not():
    assert not gripped().end()["Ada"].is_gripped
    assert scene().do("attach", who="Ada", to="Croc").do("swim", to="down").end()["Ada"].is_gripped


def test_a_holder_moves_only_by_a_check_at_half_its_speed():
    table = gripped()
    table.refuses("holding", "swim", to="down")
    assert table.do("grapple", 10, then="move", to="down", hazardous=False).at("Ada") == (0, 15)


@pytest.mark.parametrize(("swim_roll", "depth"), [(10, 5), (9, 0)])
def test_a_holder_with_no_swim_speed_drags_only_if_it_passes_its_swim_check(swim_roll, depth):
    table = scene(croc={}).do("attach", who="Ada", to="Croc")
    assert table.do("grapple", swim_roll, 10, then="move", to="down", hazardous=False).at("Ada") == (0, depth)


def test_dragging_down_from_a_deck_hurts_nobody():
    table = gripped({"deck": 40}, croc=ashore(), in_water=False).do("grapple", 10, then="move", to="down")
    assert (table.place("Ada"), table["Ada"].current_hp) == ("surface", 40)


def test_one_with_grab_deals_its_damage_whole_each_time_it_maintains():
    table = gripped(croc=fish(attacks=[BITE | {"kind": "slashing"}])).do("grapple", 10, 4)
    assert table["Ada"].current_hp == 32


def test_damage_in_a_grip_needs_an_attack():
    gripped().refuses("no-attack", "grapple", then="damage")


def test_the_pinned_cannot_attack_and_are_pinned_until_the_grip_ends():
    table = gripped().do("grapple", 10, then="pin").end()
    assert table.state.rules.sheet.armor_class(table.state, table["Ada"]).total == 6
    table.refuses("pinned", "attack", target="Croc", kind="piercing")
    assert not table.do("escape", 20)["Ada"].hold


@pytest.mark.parametrize(("ada", "die", "free"), [({}, 15, False), ({}, 16, True), ({"escape": 9}, 9, True)])
def test_an_escape_in_water_takes_two_less_against_the_holders_cmd_less_two(ada, die, free):
    table = scene(**ada).do("grapple", 19, target="Ada").end().do("escape", die)
    assert (table["Ada"].holder is None, table.check.rule) == (free, "escape")


def test_the_helpless_are_grappled_with_no_roll():
    assert scene().effect("Ada", "paralyzed").do("grapple", target="Ada")["Ada"].is_gripped


def test_one_that_moves_freely_cannot_be_held_and_slips_out_with_no_roll():
    scene().effect("Ada", "freedom of movement").refuses("moves-freely", "grapple", target="Ada")
    table = scene().do("grapple", 19, target="Ada").end().effect("Ada", "freedom of movement")
    assert not table.do("escape")["Ada"].is_gripped


@pytest.mark.parametrize(
    ("code", "do", "keys"),
    [
        ("not-gripped", "grapple", {}),
        ("not-gripped", "escape", {}),
        ("conflict", "grapple", {"target": "Ada", "then": "pin"}),
        ("no-direction", "grapple", {"then": "move"}),
        ("too-far", "grapple", {"target": "Ada"}),
    ],
)
def test_what_is_refused(code, do, keys):
    scene(x=10).refuses(code, do, **keys)
