import pytest

from swimtracker.core.handlers.health import MAX_EFFECTS
from swimtracker.core.handlers.order import rounds_left
from swimtracker.core.model.figures import Part, stacked
from tests.table import Table, ashore, both_games, first_games, fish, pathfinder

RIVER = {"current": 10, "undertow": 5}


@both_games
def test_an_effect_ends_just_before_the_turn_in_which_it_began(game):
    table = Table(game, Ada=ashore(), Bo=ashore()).end().effect("Ada", "blessed", rounds=2)
    left = []
    while table["Ada"].effects:
        left.append(rounds_left(table.state, table["Ada"].effects[0]))
        table.end()
    assert (left, table.state.round, table.turn) == ([2, 2, 1, 1], 3, "Bo")


@both_games
@pytest.mark.parametrize("step", [{"do": "remove", "who": "Bo"}, {"do": "delay", "after": "Cy"}])
def test_an_effect_keeps_its_point_when_the_creature_there_leaves(game, step):
    table = Table(game, Ada=ashore(), Bo=ashore(), Cy=ashore()).end().effect("Ada", "blessed", rounds=1)
    table.do(**step)
    while table.turn != "Ada":
        table.end()
    assert table.effects("Ada") == ["blessed"]
    assert table.end().effects("Ada") == []


@first_games
def test_the_same_name_replaces_and_others_add_up(game):
    table = Table(game, {"conditions": "rough"}, Ada={})
    table.effect("Ada", "cramp", swim=-5).effect("Ada", "fatigued").effect("Ada", "Cramp", swim=-2)
    assert table.effects("Ada") == ["fatigued", "Cramp"]
    assert table.do("swim", 19, to="ahead").check.modifier.total == -3
    assert table.do("remove_effect", who="Ada", name="CRAMP").effects("Ada") == ["fatigued"]
    table.refuses("unknown", "remove_effect", who="Ada", name="fatiged")


def test_a_steps_fields_go_over_the_presets():
    (effect,) = pathfinder(Ada={}).effect("Ada", "Exhausted", swim=-1)["Ada"].effects
    assert (effect.traits.swim, effect.traits.half_speed) == (-1, True)


@both_games
def test_water_breathing_refills_air_and_the_count_begins_when_it_ends(game):
    table = Table(game, Seal=fish(breathes="air", depth=5, air=1)).effect("Seal", "water breathing", rounds=2)
    full = table["Seal"].air
    assert (full > 1, table.end(times=2)["Seal"].air, table.end()["Seal"].air) == (True, full, full - 1)


@both_games
def test_bad_air_is_held_out_against_on_land_but_gills_still_work(game):
    table = Table(game, Ada=ashore(), Eel=fish()).effect("Ada", "bad air").effect("Eel", "bad air")
    table.end(times=2)
    assert table["Ada"].air == table["Eel"].air - 1


@both_games
@pytest.mark.parametrize(
    ("effect", "spot"), [("netted", (0, 5)), ("floating", (10, 5)), ("roped", (0, 5)), ("cursed", (10, 10))]
)
def test_what_holds_a_helpless_creature_against_the_water(game, effect, spot):
    table = Table(game, RIVER, settings={"sink": 5}, Ada={"depth": 5}).effect("Ada", "paralyzed")
    table.effect("Ada", effect, held=effect == "netted")
    assert table.end().at("Ada") == spot


@both_games
def test_the_held_can_act_with_no_check_but_cannot_move(game):
    table = Table(game, RIVER, Ada={}).effect("Ada", "netted", held=True)
    table.refuses("held", "swim", to="ahead")
    table.refuses("held", "climb_out")
    assert table.do("act").end().at("Ada") == (0, 0)


@both_games
@pytest.mark.parametrize("effect", ["paralyzed", "unconscious"])
def test_the_helpless_take_no_action(game, effect):
    Table(game, Ada=ashore()).effect("Ada", effect).refuses("unable", "act")


@first_games
def test_speed_is_halved_once_at_most(game):
    table = Table(game, Ada=ashore(speed=21)).effect("Ada", "entangled").effect("Ada", "exhausted")
    assert table.do("move", to="ahead")["Ada"].x == {"pf1": 10, "newera": 30}[game]


def test_moving_freely_undoes_holds_and_half_speed():
    table = pathfinder(Ada=ashore()).effect("Ada", "grappled").effect("Ada", "entangled")
    assert table.effect("Ada", "freedom of movement").do("move", to="ahead")["Ada"].x == 30


def test_effects_on_one_creature_are_limited():
    table = pathfinder(Ada={})
    for number in range(MAX_EFFECTS):
        table.effect("Ada", f"curse {number}")
    table.effect("Ada", "curse 0").refuses("too-many", "effect", who="Ada", name="one more")


def test_of_each_type_only_the_best_bonus_and_the_worst_penalty_count():
    values = [
        (1, "luck"),
        (3, "luck"),
        (3, "luck"),
        (-1, "luck"),
        (-2, "luck"),
        (1, "morale"),
        (1, ""),
        (1, ""),
    ]
    parts = [Part("", value, "effect", type=type) for value, type in values]
    assert [part.value for part in stacked(parts)] == [3, -2, 1, 1, 1]
