"""A phase that declares nothing is counted exactly. One that declares too little is caught."""

import pytest
from msgspec.structs import replace

from swimtracker import odds
from swimtracker.core.declarations import Phase, reads_nothing
from swimtracker.core.dice import passed
from swimtracker.core.handlers import movement
from swimtracker.core.handlers.health import ending_in, put_on
from swimtracker.core.model.effects import Effect
from swimtracker.core.model.events import Harm
from swimtracker.odds.questions import air_will_end
from swimtracker.odds.trial import UndeclaredWrite
from tests.odds import reference
from tests.odds.scenes import ONLOOKER, changed, effect, find, outlook, random_scene, scene, tunnel


def with_phases(state, *phases, start=()):
    """The same encounter, in a game that has these phases after its own."""
    rules = state.rules
    phases = {"start_phases": (*rules.start_phases, *start), "end_phases": (*rules.end_phases, *phases)}
    return replace(state, rules=replace(rules, **phases))


def hurt(play, id, when):
    if when:
        play.state.rules.health.damage(play, id, Harm(play.roll_damage(play[id], 1, 2, "fall", "gm"), "fall"))


def by_exact_place(play, id):
    hurt(play, id, play[id].x == 25)


def by_turn_record(play, id):
    hurt(play, id, not passed(play.so_far.swim))


def by_own_field(play, id):
    hurt(play, id, play[id].failed_swim)


def by_round(play, id):
    hurt(play, id, play.state.round % 2)


def sweeping_the_breathless(play, id):
    movement.sink(play, id, 5 * (play[id].air < 3))


def slowing(play, id):
    play.update(id, speed=max(10, play[id].speed - 10))


def stunning(play, id):
    if play[id].air == 1:
        put_on(play, id, Effect("stunned", play.rules.traits("stunned"), ending_in(play, 2)), "gm")


def roughening(play, id):
    play.change(water=tuple(replace(each, conditions="rough") for each in play.state.water))


@pytest.mark.parametrize(
    "run",
    [
        by_exact_place,
        by_turn_record,
        by_own_field,
        by_round,
        sweeping_the_breathless,
        slowing,
        stunning,
        roughening,
    ],
)
@pytest.mark.parametrize("moves", [False, True])
def test_a_new_phase(run, moves):
    diver = {"swim": 3, "hp": 2, "x": 25, "depth": 5, "air": 3, "breath_dc": 18}
    plain = scene(diver, water=tunnel(90, depth=20))
    state, who = with_phases(plain, Phase("new", run, moves=moves)), find(plain).id
    right = reference.chance(state, who, merge=False)
    assert odds.finish(odds.reach_air(state, who)) == pytest.approx(right, abs=1e-6)
    assert 0 < right < outlook(plain).reach_air - 0.01


@pytest.mark.parametrize("run", [by_round, sweeping_the_breathless, slowing, stunning])
@pytest.mark.parametrize("whose_turn", ["its own", "another's"])
def test_a_new_phase_at_the_start_of_a_turn(run, whose_turn):
    diver = {"name": "Ada", "swim": 3, "hp": 2, "x": 25, "depth": 5, "air": 3, "breath_dc": 18}
    plain = scene(*[ONLOOKER | {"name": "Bo"}] * (whose_turn != "its own"), diver, water=tunnel(90, depth=20))
    state, who = with_phases(plain, start=[Phase("new", run)]), find(plain).id
    right = reference.chance(state, who, merge=False)
    assert odds.finish(odds.reach_air(state, who)) == pytest.approx(right, abs=1e-6)
    assert 0 < right < outlook(plain).reach_air - 0.001


def losing_air_by_a_failed_swim(play, id):
    if not passed(play.so_far.swim):
        play.update(id, air=max(0, play[id].air - 1))


@pytest.mark.parametrize(
    ("run", "moves", "fault"),
    [
        (losing_air_by_a_failed_swim, True, "a move changed air"),
        (slowing, True, "a move changed speed"),
        (sweeping_the_breathless, False, "moved the swimmer"),
        (stunning, False, "an effect that runs out"),
        (roughening, True, "water"),
        (roughening, False, "water"),
    ],
)
def test_a_write_that_was_not_declared_raises(run, moves, fault):
    plain = scene({"swim": 3, "x": 25, "depth": 5, "air": 3}, water=tunnel(90, depth=20))
    new, own = (Phase("new", run, moves=moves, depends_on=reads_nothing),), plain.rules.end_phases
    rules = replace(plain.rules, end_phases=new + own if moves else own + new)
    with pytest.raises(UndeclaredWrite, match=fault):
        outlook(replace(plain, rules=rules))


def test_a_declared_start_of_turn_may_not_bear_on_the_choice_of_a_swim():
    phase = Phase("new", lambda play, id: hurt(play, id, True), depends_on=reads_nothing)
    state = scene({"swim": 3, "x": 25, "depth": 5, "air": 3}, water=tunnel(90, depth=20))
    with pytest.raises(UndeclaredWrite, match="choice of a swim"):
        outlook(with_phases(state, start=[phase]))


@pytest.mark.parametrize("game", ["reefside"])
def test_a_third_game_with_a_harm_of_its_own(game):
    healthy = scene({"hp": 7, "depth": 20, "x": 15}, rules=game, water=tunnel(10, current=3))
    stung = changed(healthy, "Ada", venom=1)
    assert outlook(stung).reach_air == pytest.approx(reference.chance(stung, find(stung).id, merge=False))
    assert 0 < outlook(stung).reach_air < outlook(healthy).reach_air - 0.1


@pytest.mark.parametrize("seed", range(40, 60))
def test_whole_turns_give_every_figure_that_split_turns_do(seed):
    state = random_scene(seed, "pf1")
    state = changed(state, "Ada", breath=2, air=min(2, find(state).air), con=2)
    assert_models_agree(state)


def test_the_two_agree_on_air_that_lasts():
    room = {"length": 10, "depth": 10, "rises": 5, "ceiling": 20}
    diver = {"swim": 0, "breath": 2, "con": 1}
    for steps in ([], [effect("water breathing", 4)]):
        state = scene(
            diver, water=[room, {"length": 15, "depth": 5, "roof": True}, {}], steps=steps, safe_chance=50
        )
        assert air_will_end(state, find(state))
        assert 0.05 < outlook(state).reach_lasting_air < 0.99
        assert_models_agree(state)


def assert_models_agree(state):
    split, whole = outlook(state), outlook(with_phases(state, Phase("idle", lambda play, id: None)))
    names = ["reach_air", "reach_lasting_air", "turns_to_spare"]
    if (
        split.reach_air and split.reach_lasting_air != 0
    ):  # with no opening, the fast model stops at the chance
        names += ["if_attacking", "going_on", "turning_back"]
    for name in names:
        assert getattr(whole, name) == pytest.approx(getattr(split, name), abs=1e-6), name
