import pytest

from swimtracker.core.dice import Answers, RollNeeded
from swimtracker.core.engine import apply
from swimtracker.core.model import steps
from swimtracker.core.model.events import Checked
from swimtracker.core.refusal import Refusal
from swimtracker.d20.model import Stabilize
from tests.table import Table, ashore, first_games, newera, pathfinder


def request_at_end(table):
    with pytest.raises(RollNeeded) as needed:
        apply(table.state, steps.End(), Answers())
    return needed.value.request


def test_a_missing_die_is_asked_for_with_what_each_face_would_mean():
    request = request_at_end(pathfinder({"conditions": "rough"}, Ada={"swim": 2}))
    assert (request.name, request.purpose, request.dice, request.dc.total) == ("Ada", "swim", "1d20", 15)
    assert request.outcomes == ("bad failure",) * 8 + ("failure",) * 4 + ("success",) * 8
    assert request.chance == 0.4


@pytest.mark.parametrize(
    ("creature", "asked"),
    [({}, True), ({"side": "foe"}, False), ({"side": "foe", "dice": "ask"}, True), ({"dice": "roll"}, False)],
)
def test_the_party_rolls_its_own_dice_unless_told_otherwise(creature, asked):
    assert request_at_end(pathfinder(Ada=creature)).asked is asked


@first_games
def test_a_called_total_gains_only_what_the_tracker_keeps(game):
    sheet = {"pf1": {"swim": 5}, "newera": {"athletics": 5}}[game]
    table = Table(game, {"dc": 27}, Ada=sheet | {"depth": 5}).effect("Ada", "exhausted")
    check = table.do("swim", {"total": 30}, to="ahead").check
    assert (check.die, check.total, check.modifier.total, check.outcome) == (None, 27, 2, "success")


@pytest.mark.parametrize(("total", "outcome"), [(1, "failure"), (20, "success")])
def test_a_called_total_is_no_natural_roll(total, outcome):
    assert newera(Ada={"depth": 5}).do("swim", {"total": total}, to="up").check.outcome == outcome


def test_dice_refuse_what_they_cannot_show():
    table = pathfinder({"depth": 5}, Ada=ashore())
    for roll in (1, 13):
        table.refuses("impossible-roll", "fall", roll, who="Ada", feet=20)
    table.refuses("not-a-total", "fall", {"total": 7}, who="Ada", feet=20)


def test_a_step_of_the_other_game_is_refused():
    with pytest.raises(Refusal) as caught:
        apply(newera(Ada={}).state, Stabilize(who=1), Answers())
    assert caught.value.code == "no-such-step"


@pytest.mark.parametrize("game", ["reefside"])
@pytest.mark.parametrize(
    ("webbed", "roll", "die", "chance"), [(False, 4, 4, 0.55), (True, (4, 12), 12, 1 - 0.45**2)]
)
def test_a_roll_may_keep_the_better_of_two_dice(game, webbed, roll, die, chance):
    state = Table(game, Ada={"depth": 20, "webbed": webbed}).state
    (check,) = (
        each
        for each in apply(state, steps.Swim(to="air"), Answers([roll])).events
        if isinstance(each, Checked)
    )
    assert (check.die, check.chance) == (die, pytest.approx(chance))


@pytest.mark.parametrize("game", ["reefside"])
def test_a_turn_starts_once_even_if_it_is_put_off(game):
    table = Table(game, Bo={}, Ada={"venom": 1}, Cy={}).end(3)
    assert (table.turn, table["Ada"].current_hp) == ("Ada", 7)
    table.do("delay", after="Cy").end()
    assert (table.turn, table["Ada"].current_hp) == ("Ada", 7)
