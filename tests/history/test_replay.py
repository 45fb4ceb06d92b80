"""Correcting a past roll: by a script's `amend`, and as the window does it."""

import tomllib

import pytest

from swimtracker.core.dice import Answers, RollNeeded, Total, with_bonus
from swimtracker.core.engine import apply
from swimtracker.core.model import steps
from swimtracker.core.model.events import Checked, RollCorrected, StepLeftOut
from swimtracker.core.model.figures import Part
from swimtracker.core.model.result import combine
from swimtracker.errors import UserError
from swimtracker.exports.render import FORMATS, render
from swimtracker.history.replay import correct_roll
from swimtracker.scripts.read import Script
from swimtracker.scripts.runner import play_script
from swimtracker.storage.document import read_history, write_new
from tests import fights
from tests.history.fights import play, random_history, whole
from tests.table import every_game

SWIMMERS = """
    { name = "Oru", initiative = 20, depth = 10, hp = 20 },
    { name = "Eel", initiative = 10, depth = 10, hp = 5, con = 0, side = "foe" },
    { name = "Bo", initiative = 5, in_water = false },
"""
ASHORE = '{ name = "Oru", in_water = false }, { name = "Bo", in_water = false }'


def played(lines, creatures=SWIMMERS):
    tables = tomllib.loads(f"creatures = [{creatures}]\nsteps = [{lines}]")
    return play_script(Script(title="Ford", seed=1, settings={}, water=[], **tables))


def of_kind(history, kind):
    return [event for event in history.events() if isinstance(event, kind)]


def dice_of(history):
    return [(each.who.name, each.die) for each in of_kind(history, Checked) if each.die]


def named(history, name):
    return next(each for each in history.state.creatures if each.name == name)


def rolls_on(history):
    return [(entry, roll) for entry in history.line for each in entry.played or () for roll in each.rolls]


def correct(history, number, answer, new_dice=None):
    correction = correct_roll(history, *rolls_on(history)[number], answer, new_dice or Answers())
    correction.record(history)
    return correction


FOUR_TURNS = """
    {{ do = "swim", to = "up", rolls = [{}] }}, {{ do = "end" }}, {{ do = "end", rolls = [17] }},
    {{ do = "end" }}, {{ do = "swim", to = "ahead", rolls = [15] }},
"""


def test_an_amended_fight_is_the_one_that_the_right_roll_would_have_given():
    amended = played(FOUR_TURNS.format(6) + '{ do = "amend", step = 1, rolls = [16] }')
    right = played(FOUR_TURNS.format(16))
    assert amended.state == right.state != played(FOUR_TURNS.format(6)).state
    assert dice_of(amended) == [("Oru", 16), ("Eel", 17), ("Oru", 15)]
    assert [(each.old, each.new) for each in of_kind(amended, RollCorrected)] == [((6,), (16,))]
    for format in FORMATS:
        assert render(amended, format, players=True) == render(right, format, players=True)


def test_an_amend_is_one_thing_to_undo_and_a_step_can_be_amended_again():
    amend = FOUR_TURNS.format(6) + '{ do = "amend", step = 1, rolls = [16] },'
    assert played(amend + '{ do = "undo" }').state == played(FOUR_TURNS.format(6)).state
    assert played(amend + '{ do = "undo" }, { do = "redo" }').state == played(amend).state
    again = played(amend + '{ do = "amend", step = 3, rolls = [2] }, { do = "amend", step = 1, rolls = [1] }')
    assert dice_of(again) == [("Oru", 1), ("Eel", 2), ("Oru", 15)]
    assert len(of_kind(again, RollCorrected)) == 3


def test_a_step_that_no_longer_fits_is_left_out_and_named():
    history = played("""
        { do = "damage", who = "Eel", amount = "1d6", rolls = [1] }, { do = "end", rolls = [12] },
        { do = "end", who = "Eel", rolls = [17] }, { do = "amend", step = 1, rolls = [6] },
    """)
    assert [(each.number, each.do, each.who.name) for each in of_kind(history, StepLeftOut)] == [
        (3, "end", "Eel")
    ]
    assert history.state.current.name == "Bo"


@pytest.mark.parametrize(
    ("amend", "words"),
    [
        ("step = 2, rolls = []", "undone"),
        ("step = 3, rolls = []", "undo"),
        ("step = 4, rolls = []", "earlier step"),
        ("step = 0, rolls = []", "earlier step"),
        ('step = "1", rolls = []', "whole number"),
        ("step = 1", '"rolls" is missing'),
        ("step = 1, rolls = [21]", "21"),
        ("step = 1, rolls = [5, 5]", "lists 2"),
    ],
)
def test_a_wrong_amend_is_placed_and_explained(amend, words):
    with pytest.raises(UserError, match=f"step 4: .*{words}"):
        played(
            f'{{ do = "swim", to = "up" }}, {{ do = "end" }}, {{ do = "undo" }}, {{ do = "amend", {amend} }}'
        )


def test_amends_cannot_ask_for_endless_work(monkeypatch):
    monkeypatch.setattr("swimtracker.scripts.runner.MAX_TURNS", 100)
    with pytest.raises(UserError) as raised:
        played('{ do = "end", times = 60 },' + '{ do = "amend", step = 1, rolls = [] },' * 2, ASHORE)
    assert raised.value.code == "too-long"


def history_with_rolls(game, seed):
    """Some fights roll no dice at all."""
    return next(filter(rolls_on, (random_history(game, each) for each in range(seed, seed + 1000, 100))))


@pytest.mark.parametrize("seed", range(10))
@every_game
def test_correcting_a_roll_to_what_it_was_changes_nothing(game, seed):
    history = history_with_rolls(game, seed)
    state, events = history.state, list(history.events())
    correction = correct(history, 0, rolls_on(history)[0][1].answer)
    assert (history.state, list(history.events())[:-1]) == (state, events)
    assert not correction.left_out and not correction.idle_turns


@pytest.mark.parametrize("seed", range(10))
@every_game
def test_any_correction_can_be_saved_and_undone(game, seed, tmp_path):
    history = history_with_rolls(game, seed)
    before = history.head
    roll = rolls_on(history)[number := seed % len(rolls_on(history))][1]
    lowest, highest = (roll.count, roll.count * roll.sides) if roll.count else (Total(1), Total(30))
    correct(history, number, lowest if roll.answer == highest else highest, Answers(otherwise=fights.lowest))
    rounds = [event.round for event in history.events()]
    assert rounds == sorted(rounds)
    write_new(history, tmp_path / "fight.swim")
    assert whole(read_history(tmp_path / "fight.swim")) == whole(history)
    assert history.undo() and history.head is before


def test_it_works_across_groups_rewinds_and_a_fast_forward_after_reopening(tmp_path):
    def fight(die):
        history = played(f'{{ do = "swim", to = "up", rolls = [{die}] }}')
        play(history, step=steps.Damage(who=1, amount=9))
        history.rewind(history.head.base)
        results, state = [], history.state
        for _ in range(9):
            results.append(apply(state, steps.End(), Answers(otherwise=lambda _: 14)))
            state = results[-1].state
        history.record("end", results[:2])
        history.record("advance", [combine(results[2:5]), combine(results[5:])])
        return history

    write_new(fight(6), tmp_path / "fight.swim")
    history = read_history(tmp_path / "fight.swim")
    correct(history, 0, 16)
    assert history.state == fight(16).state
    correct(history, -1, 1)  # inside the fast-forward
    assert [die for _, die in dice_of(history)] == [16, *[14] * 4, 1]
    history.rewind(history.line[-3].id)
    assert history.undo() and history.undo() and history.undo()
    assert history.state == fight(6).state


def test_a_roll_that_is_now_needed_is_asked_for_and_one_that_is_not_is_dropped():
    lines = """
        {{ do = "damage", who = "Eel", amount = "1d6", rolls = [{}] }}, {{ do = "end", rolls = [12] }}, {}
        {{ do = "act", text = "waves" }}, {{ do = "end" }},
    """
    history = played(lines.format(6, ""))
    with pytest.raises(RollNeeded) as needed:
        correct(history, 0, 1)
    assert needed.value.request.name == "Eel"
    correction = correct(history, 0, 1, Answers([17]))
    assert [each.name for each in correction.idle_turns] == ["Eel"] and not correction.left_out
    assert history.state == played(lines.format(1, '{ do = "end", rolls = [17] },')).state
    correct(history, 0, 6)
    assert dice_of(history) == [("Oru", 12)]


def test_the_deeds_of_one_who_is_now_dead_fall_to_nobody_else():
    history = played("""
        { do = "damage", who = "Eel", amount = "1d6", rolls = [1] }, { do = "end", rolls = [12] },
        { do = "swim", to = "ahead", rolls = [17] }, { do = "damage", who = "Oru", amount = 3 },
        { do = "end" }, { do = "move", to = "ahead", feet = 5 },
    """)
    correction = correct(history, 0, 6)
    assert [(each.event.who.name, each.event.do) for each in correction.left_out] == [("Eel", "swim")]
    assert (named(history, "Oru").current_hp, named(history, "Bo").x) == (17, 5)
    assert history.state.current.name == "Bo"


def test_after_a_corrected_initiative_each_keeps_its_own_deeds():
    turns = """
        { do = "move", to = "ahead", feet = 5 }, { do = "end" },
        { do = "move", to = "back", feet = 10 }, { do = "end" },
    """
    history = played('{ do = "start", rolls = [10, 6] },' + turns * 2, ASHORE)
    correction = correct(history, 1, 16)
    assert [(each.name, each.x) for each in history.state.creatures] == [("Bo", -20), ("Oru", 10)]
    assert (history.state.round, history.state.current.name, correction.left_out) == (3, "Bo", [])


def test_later_steps_find_their_creature_though_a_step_before_its_adding_is_left_out():
    history = played("""
        { do = "damage", who = "Eel", amount = "1d6", rolls = [1] }, { do = "delay", after = "Eel" },
        { do = "add", creature = { name = "Ada", initiative = 1, in_water = false } },
        { do = "add", creature = { name = "Cy", initiative = 1, in_water = false } },
        { do = "damage", who = "Ada", amount = 4 }, { do = "amend", step = 1, rolls = [6] },
    """)
    assert [each.do for each in of_kind(history, StepLeftOut)] == ["delay"]
    assert (named(history, "Ada").current_hp, named(history, "Cy").current_hp) == (6, 10)


SAVED_OR_SLAIN = """
    { do = "damage", who = "Eel", amount = "1d6", rolls = [1] },
    { do = "add", creature = { name = "Ada", initiative = 1, in_water = false } },
    { do = "heal", who = "Eel", amount = "1d4", rolls = [1] },
    { do = "damage", who = "Ada", amount = "1d4", rolls = [2] },
    { do = "amend", step = 1, rolls = [6] },
"""


@pytest.mark.parametrize(
    "between",
    [
        "",
        '{ do = "amend", step = 4, rolls = [2] },',
        '{ do = "amend", step = 1, rolls = [5] },',
        '{ do = "amend", step = 1, rolls = [2] }, { do = "undo" },',
        '{ do = "undo" }, { do = "redo" },',
    ],
)
def test_a_step_that_was_left_out_comes_back_once_it_fits_again(between):
    left_out = played(SAVED_OR_SLAIN + between)
    assert [each.number for each in of_kind(left_out, StepLeftOut)] == [3]
    history = played(SAVED_OR_SLAIN + between + '{ do = "amend", step = 1, rolls = [3] }')
    assert (named(history, "Eel").current_hp, named(history, "Ada").current_hp) == (3, 8)
    assert not of_kind(history, StepLeftOut)


def test_an_amend_cannot_itself_be_amended():
    with pytest.raises(UserError) as raised:
        played(SAVED_OR_SLAIN + '{ do = "amend", step = 5, rolls = [3] }')
    assert raised.value.code == "cannot-amend"


def test_an_end_of_several_turns_takes_all_its_rolls_anew_and_a_replayed_one_keeps_each_ones_own():
    lines = """
        {{ do = "damage", who = "Eel", amount = "1d6", rolls = [{}] }},
        {{ do = "end", times = 4, rolls = [12, 17, 13] }},
    """
    amended = played(lines.format(1) + '{ do = "amend", step = 2, rolls = [14, 15, 16] }')
    assert dice_of(amended) == [("Oru", 14), ("Eel", 15), ("Oru", 16)]
    amended = played(lines.format(1) + '{ do = "amend", step = 1, rolls = [6] }')
    assert dice_of(amended) == [("Oru", 12), ("Oru", 13)]


def test_when_the_first_of_two_hits_becomes_a_miss_the_second_keeps_its_own_damage():
    creatures = """
        { name = "Oru", initiative = 9, in_water = false, attacks = [
            { name = "axe", bonus = [5, 0], damage = "1d8" },
        ] },
        { name = "Ogre", initiative = 1, in_water = false, ac = 12, hp = 30 },
    """
    history = played('{ do = "attack", target = "Ogre", all = true, rolls = [15, 8, 14, 3] }', creatures)
    correct(history, 0, 2)
    assert named(history, "Ogre").current_hp == 27
    with pytest.raises(RollNeeded):
        correct(history, 0, 15)
    correct(history, 0, 15, Answers([1]))
    assert named(history, "Ogre").current_hp == 26


def test_a_correction_that_adds_a_bonus_tells_of_the_total_before_and_after():
    history = played(
        '{ do = "swim", to = "air", rolls = [6] }', '{ name = "Oru", depth = 10, swim = 2, initiative = 1 }'
    )
    ((entry, roll),), (check,) = rolls_on(history), of_kind(history, Checked)
    answer = with_bonus(roll.answer, check.modifier, check.keep, Part("luck", 3, "gm", tracked=True))
    (told,) = correct_roll(history, entry, roll, answer, Answers()).corrected
    assert (told.old, told.new) == ((8,), (11,))
