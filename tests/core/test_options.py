from swimtracker.core.options import options, preview
from swimtracker.rules.pf1.model import Act, Swim
from tests.monsters import SHIP, crocodile
from tests.table import Table, ashore, both_games, first_games, fish, newera, pathfinder


def offered(table):
    return {(option.step.do, getattr(option.step, "to", None)): option for option in options(table.state)}


def test_a_preview_gives_distance_dc_chance_and_cost():
    table = pathfinder({"conditions": "rough"}, Ada={"depth": 30})
    option = preview(table.state, Swim(to="air"))
    (check,) = option.checks
    assert (option.cost, option.move.end.depth, option.air) == ("full round", 15, 2)
    assert (check.dc.total, check.chance) == (15, 0.3)
    assert [part.value for part in option.move.allowance.parts] == [30, 15]


def test_a_hopeless_swim_still_shows_how_far_it_would_go():
    option = preview(pathfinder({"dc": 40}, Ada={"depth": 5}).state, Swim(to="air"))
    assert (option.move.end.depth, option.checks[0].chance, option.air) == (0, 0, 0)


def test_a_preview_out_of_turn_is_of_the_one_who_acts():
    table = pathfinder(Ada=ashore(), Bo={"depth": 5})
    assert preview(table.state, Act(who=table["Bo"].id)).refusal.forceable
    assert preview(table.state, Act(who=table["Bo"].id, force=True)).checks[0].who.name == "Bo"


@first_games
def test_only_what_makes_sense_here_is_offered(game):
    assert set(offered(Table(game, Ada={}))) == {
        ("swim", "down"), ("swim", "ahead"), ("swim", "back"), ("act", None), ("climb_out", None),
    }  # fmt: skip
    assert {do for do, _ in offered(Table(game, Ada=ashore()))} == {"enter", "dive", "move", "act"}
    assert ("wade", "ahead") in offered(Table(game, {"depth": 2}, Ada={}))


@both_games
def test_a_rescue_is_offered_only_for_an_ally_within_reach_who_needs_it(game):
    table = Table(game, Ada={}, Hag={"side": "foe"}, Far={"x": 9}, Bo={"depth": 5, "air": 1}, Cy={})
    grabs = [option.step.target for option in options(table.state) if option.step.do == "grab"]
    assert grabs == [table["Bo"].id]


@first_games
def test_what_the_gm_could_force_is_offered_with_its_reason(game):
    table = Table(game, Ada={"depth": 10}).do("swim", 9, to="up", feet=1)
    assert "failed this turn's" in str(offered(table)["swim", "air"].refusal)
    assert offered(table.effect("Ada", "stunned")) == {}


def test_what_is_left_of_a_turn_is_said_in_the_games_words():
    def left(table):
        return table.state.rules.economy.actions_left(table.state, table.state.current)

    table = pathfinder(Ada=ashore())
    assert left(table) == "a full turn"
    assert left(table.do("act")) == "a move action"
    assert left(table.do("move", to="ahead")) == "no action"
    assert left(table.end().do("move", to="ahead")) == "a standard or move action"
    assert left(newera(Ada=ashore()).do("act")) == "2 frames"


def titled(table):
    return [option.offer.title for option in options(table.state) if not option.refusal]


@both_games
def test_a_rope_is_offered_for_a_friend_who_can_catch_it_and_then_a_haul(game):
    scene = {
        "Ada": ashore(x=25),
        "Bo": {"x": 5},
        "Deep": {"depth": 10},
        "Fish": fish(),
        "Foe": {"side": "foe"},
    }
    table = Table(game, *SHIP, **scene)
    assert [title for title in titled(table) if "rope" in title] == ["Throw a rope to Bo"]
    table.do("set", who="Bo", rope=25)
    assert "Haul in Bo" in titled(table) and "Throw a rope to Bo" not in titled(table)


@both_games
def test_a_swimmer_is_offered_the_way_to_a_deck_and_then_the_climb(game):
    way = options(Table(game, *SHIP, Ada={"x": 15}).state)[0]
    assert (way.offer.title, way.move.end.x) == ("Swim to the boat, 5 ft ahead", 20)
    assert options(Table(game, *SHIP, Ada={"x": 20}).state)[0].step.do == "climb_out"


def test_one_that_is_short_of_air_is_offered_air_before_its_attack():
    table = pathfinder(Croc=crocodile(depth=10, air=3), Ada=fish(ac=10, depth=10))
    assert [option.offer.command for option in options(table.state)][:2] == ["travel.air", "attack"]
