import pytest

from tests.table import Table, ashore, both_games, fish

pytestmark = both_games
ROUGH = {"conditions": "rough"}


@pytest.fixture
def towing(game):
    return Table(game, Seal=fish(depth=10), Bo={"x": 5, "depth": 15}, Cy=fish(depth=10)).do(
        "grab", target="Bo"
    )


@pytest.mark.parametrize("do", ["grab", "aid"])
@pytest.mark.parametrize(
    ("other", "code"),
    [({"x": 6}, "too-far"), ({"depth": 6}, "too-far"), (ashore(), "not-in-water")],
)
def test_both_must_be_in_the_water_and_within_reach(game, do, other, code):
    Table(game, Seal=fish(), Bo=other).refuses(code, do, target="Bo")


def test_the_carried_go_with_their_carrier_and_breathe_when_it_surfaces(towing):
    assert towing.at("Bo") == (0, 10)
    towing.do("set", who="Bo", air=1).do("swim", to="up")
    assert (towing.at("Bo"), towing["Bo"].air > 1) == ((0, 0), True)
    assert towing.end(times=3).do("climb_out").place("Bo") == "land"


def test_the_carried_neither_move_check_sink_nor_drift(towing):
    towing.end().do("water", current=10, undertow=10).refuses("carried", "swim", to="up")
    assert towing.do("act").effect("Bo", "stunned").end().at("Bo") == (0, 10)


@pytest.mark.parametrize(("settings", "penalty"), [({}, -4), ({"tow_penalty": -1}, -1)])
def test_towing_takes_the_penalty(game, settings, penalty):
    table = Table(game, ROUGH, settings=settings, Ada={}, Bo={})
    table.do("grab", *([15] if game == "pf1" else []), target="Bo").end(times=2)
    assert table.do("swim", 19, to="ahead").check.modifier.total == (
        penalty if settings or game != "5e" else 0
    )


def test_nobody_carries_two_or_is_carried_twice(towing):
    towing.refuses("hands-full", "attach", who="Cy", to="Seal")
    towing.end(times=2).refuses("hands-full", "grab", target="Bo")
    towing.refuses("hands-full", "grab", target="Seal")
    towing.refuses("own-target", "grab", target="Cy")


def test_a_grip_takes_the_held_from_anywhere_with_no_penalty(game):
    table = Table(game, ROUGH, Hag={"depth": 10}, Bo=ashore(x=50), Seal=fish(depth=10))
    table.effect("Seal", "netted", held=True).refuses("held", "grab", target="Seal")
    table.effect("Bo", "netted", held=True).do("attach", who="Bo", to="Hag")
    assert (table.at("Bo"), table.place("Bo")) == ((0, 10), "under")
    assert table.do("swim", 19, to="stay").check.modifier.total == 0
    table.end().refuses("gripped", "release")
    table.do("detach", who="Bo").refuses("not-carried", "detach", who="Bo")
    table.effect("Hag", "paralyzed").refuses("unable", "attach", who="Bo", to="Hag")


def test_letting_go_is_free_after_the_turns_actions(towing):
    assert towing.do("act").do("release")["Bo"].holder is None
    towing.refuses("not-carried", "release")


def test_the_towed_may_let_go_with_no_check(towing):
    assert towing.end().do("release")["Bo"].holder is None


@pytest.mark.parametrize(
    "step",
    [
        {"do": "effect", "who": "Seal", "name": "paralyzed"},
        {"do": "effect", "who": "Seal", "name": "unconscious"},
        {"do": "damage", "who": "Seal", "amount": 99},
        {"do": "remove", "who": "Seal"},
        {"do": "place", "who": "Bo", "x": 40},
        {"do": "fall", "who": "Bo", "feet": 5},
    ],
)
def test_what_ends_a_carry(towing, step):
    assert towing.do(**step)["Bo"].holder is None


def test_a_carrier_that_is_placed_or_falls_takes_its_load_even_if_dead(towing):
    towing.do("damage", who="Bo", amount=99)
    assert towing.do("place", who="Seal", x=40).at("Bo") == (40, 10)
    assert towing.do("fall", who="Seal", feet=5).at("Bo") == (40, 0)


@pytest.fixture
def waders(game):
    if game == "5e":
        pytest.skip("its Help takes no check, and gives advantage")
    return Table(game, ROUGH | {"depth": 3}, Ada={}, Bo={}, Cy={})


def test_failed_aid_gives_nothing(waders):
    assert waders.do("aid", 9, target="Bo").end().do("swim", 15, to="stay").check.modifier.total == 0


def test_aid_lapses_at_the_end_of_the_targets_next_turn(waders):
    waders.do("aid", 10, target="Bo").end(times=4)
    assert waders.do("swim", 15, to="stay").check.modifier.total == 0
