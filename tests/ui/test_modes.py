"""Asking for a roll, editing, looking at the past and fast-forward: what each lets through."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tests.importers.samples import LURKER
from tests.table import ashore, fish
from tests.ui.gm import files

EVERY_LETTER = "abcdefghijklmnopqrstuvwxyz ABCDEFGHIJKLMNOPQRSTUVWXYZ?"
DIVER = {"depth": 10, "swim_speed": 30}  # holds its breath, but needs no Swim check


@pytest.fixture
def asking(gm):
    gm.scene(Ada={"depth": 10, "swim": 2}, Bo={})
    gm.press("u")
    assert gm.asked == "Swim DC 10 at +2 (65 %)"
    return gm


def test_while_a_roll_is_asked_no_key_plays_on(asking):
    gm, head = asking, asking.session.history.head
    assert gm.window.toolbar.mode.text() == "waiting for a roll"
    for _ in range(2):
        gm.press("Space Shift+Space d t h Delete F2")
        assert gm.asked and gm.session.history.head is head and not gm.dialog
        gm.select("Bo")


@pytest.mark.parametrize("key", ["Esc", "Ctrl+Z"])
def test_the_step_that_waits_can_be_taken_back(asking, key):
    gm, head = asking, asking.session.history.head
    gm.press(f"1 {key}")
    assert not gm.asked and gm.session.history.head is head and gm.at_the_table
    gm.press("u")
    assert gm.window.turn.roll.field.text() == ""


@pytest.mark.parametrize("clicked_away", [False, True])
@pytest.mark.parametrize(
    ("typed", "place", "told"),
    [
        ("10", "surface", "Swim 10 "),
        ("9", "under 10 ft", "Swim 9 "),
        ("-3", "under 15 ft", "Swim −3 "),
        ("n8", "surface", "8 + 2"),
        ("n20", "surface", "20 + 2"),
        ("", "surface", "13 + 2"),
    ],
)
def test_a_number_is_the_total_and_n_the_die(asking, typed, place, told, clicked_away):
    gm = asking
    gm.dice.faces = [13]
    if clicked_away:
        gm.select("Bo")
    gm.enter(typed)
    assert gm.row("Ada")["place"] == place
    assert told in gm.log and gm.at_the_table


@pytest.mark.parametrize(
    ("typed", "why"),
    [("n21", "can't show 21"), ("n0", "can't show 0"), ("-", "missing"), ("1000", "999")],
)
def test_an_impossible_roll_is_asked_for_again(asking, typed, why):
    asking.enter(typed)
    assert asking.asked and why in asking.panel
    asking.enter(15)
    assert asking.row("Ada")["place"] == "surface"


def test_shows_what_it_adds_to_a_called_total(gm):
    gm.scene(Ada={"depth": 10})
    gm.press("g")
    gm.enter("fatigued")
    gm.press("u 2 1")
    assert "21 − 1 fatigued = 20" in gm.panel


def test_whose_rolls_are_asked_for(gm):
    gm.scene(Ada={}, Thug={"side": "foe"})
    gm.line("ask party")
    gm.press("Space")
    assert gm.turn == "Thug"
    gm.line("its dice asked")
    gm.press("Space")
    assert "Thug rolls" in gm.panel


@pytest.mark.parametrize("opener", ["F2", "Ctrl+K"])
def test_no_letter_runs_a_command_in_a_field(gm, opener):
    gm.scene(Ada=fish(), Bo={})
    head = gm.session.history.head
    gm.press(opener)
    assert ("editing" in gm.window.toolbar.mode.text()) == (opener == "F2")
    gm.type(EVERY_LETTER)
    gm.press("Delete")
    assert QApplication.focusWidget().text() == EVERY_LETTER
    gm.press("Esc")
    assert gm.session.history.head is head and gm.at_the_table
    assert gm.window.toolbar.mode.text() == ""


def test_space_in_the_line_ends_no_turn(gm):
    gm.scene(Ada=fish(), Bo={})
    gm.press("t 4 Space n o n Return")
    assert (gm.turn, gm.creature("Ada").nonlethal) == ("Ada", 4)


@pytest.mark.parametrize(
    "keys", ["n Esc", "n x Return", "t Esc", "t 3 Return", "Ctrl+K e e l Return", "F2 x Return", "F1 Esc"]
)
def test_the_keys_come_back_to_the_table(gm, keys):
    gm.scene(Ada=fish(), Bo={})
    gm.press(keys)
    assert gm.at_the_table


@pytest.mark.parametrize("act", ["click", "menu", "drop"])
def test_the_keys_come_back_from_a_search_that_was_left(gm, act):
    gm.scene(Ada=fish(), Bo={})
    gm.press("Ctrl+K e")
    if act == "drop":
        gm.drop(files(gm.write("lurker.txt", LURKER)))
    else:
        gm.click("End turn") if act == "click" else gm.menu("Water", "Rough")
    assert gm.at_the_table


@pytest.mark.parametrize("button", ["End turn", "Swim down"])
def test_a_typed_cell_counts_before_what_is_clicked_next(gm, button):
    gm.scene(Ada={}, Bo={})
    gm.open_cell("Bo", "hp")
    gm.type("-3")
    gm.click(button)
    assert gm.asked and gm.row("Bo")["hp"] == "7/10"


def test_a_typed_cell_stays_with_its_own_encounter(gm):
    gm.scene(Ada={}, Bo={})
    path = gm.session.document.path
    gm.open_cell("Bo", "hp")
    gm.type("-3")
    gm.press("Ctrl+N")
    assert gm.window.toolbar.mode.text() == ""
    gm.launch(path)
    assert gm.row("Bo")["hp"] == "7/10"


@pytest.mark.parametrize(("before", "after"), [("Zo", "e"), ("", "Zoe")])
def test_odds_that_arrive_leave_an_open_cell_alone(gm, monkeypatch, before, after):
    gm.scene(Ada={"depth": 10})
    gm.wait_until(lambda: not gm.window.odds.busy)
    with monkeypatch.context() as slow:
        slow.setattr("swimtracker.ui.controllers.odds._SLICE_SECONDS", 0)
        gm.edit("Ada", "breath", 2)
        gm.press("F2")
        gm.type(before)
        assert gm.window.odds.busy
    gm.wait_until(lambda: not gm.window.odds.busy)
    gm.enter(after)
    assert gm.order == ["Zoe"]


@pytest.mark.parametrize(
    ("before", "after", "outcome"),
    [
        ("F2 x", "y Return", lambda gm: "xy" in gm.order),
        ("t 1", "0 Return", lambda gm: gm.row("Ada")["hp"] == "20/30"),
        ("u 1", "0 Return", lambda gm: gm.row("Ada")["place"] == "surface"),
        ("n x", "y Return", lambda gm: "xy" in gm.log),
    ],
)
def test_an_import_waits_for_what_is_being_typed(gm, before, after, outcome):
    gm.scene(Ada={"depth": 10, "hp": 30})
    gm.drop(files(gm.write("folder/lurker.txt", LURKER).parent))
    gm.press(before)
    gm.wait_until(lambda: "ready" in gm.news or len(gm.order) > 1 or "Nothing" in gm.news)
    gm.press(after)
    assert outcome(gm)
    gm.wait_until(lambda: "Silt Lurker" in gm.order)


def test_a_search_keeps_the_keys_when_something_finishes(gm):
    gm.scene(Ada=fish())
    gm.drop(files(gm.write("folder/lurker.txt", LURKER).parent))
    gm.press("Ctrl+K s h")
    gm.wait_until(lambda: "Silt Lurker" in gm.order)
    gm.enter("ark")
    assert "Shark" in gm.order and gm.at_the_table


def look_at_round(gm, round):
    graph = gm.window.graph
    graph.settle()
    gm.click(graph.viewport(), QPoint(int(graph.axes.x(round - 0.5)), graph.height() // 2))


@pytest.fixture
def in_the_past(gm):
    gm.scene(Ada=DIVER)
    gm.press("Space Space Space Space")
    look_at_round(gm, 2)
    assert gm.window.toolbar.mode.text() == "looking at the past"
    assert gm.row("Ada")["breath"] != "16"
    return gm


def test_the_past_can_only_be_looked_at(in_the_past):
    gm, head = in_the_past, in_the_past.session.history.head
    gm.press("Space u t Delete")
    gm.edit("Ada", "hp", "-3")
    assert gm.session.history.head is head and gm.session.past
    gm.press("Esc")
    assert (gm.row("Ada")["breath"], gm.turn) == ("16", "Ada")


def test_a_rewind_can_be_taken_back_after_play_went_on(in_the_past):
    gm = in_the_past
    then, latest = gm.state, gm.session.history.state
    gm.click("Rewind to here")
    assert gm.session.history.state == then
    gm.press("t 3 Return Space Ctrl+Z Ctrl+Z Ctrl+Z")
    assert gm.state == latest


def test_the_rewind_list_keeps_what_was_played_over(gm):
    gm.scene(Ada=ashore())
    gm.press("t 3 Return Ctrl+Z t 5 Return /rewind")
    assert gm.row("Ada")["hp"] == "7/10"
    gm.press("Esc")
    assert gm.row("Ada")["hp"] == "5/10"
    gm.press("/rewind Return")
    assert gm.row("Ada")["hp"] == "7/10" and gm.session.ready and gm.at_the_table


def test_fast_forward_stops_at_trouble_and_is_one_undo(gm):
    gm.scene(Ada={"depth": 10, "swim": 20}, Bo=ashore())
    gm.press("/standing_order_hold")
    before = gm.state
    gm.press("Shift+Space")
    gm.wait_until(lambda: gm.news)
    assert "Ada" in gm.news and gm.state.round > 10
    gm.press("Ctrl+Z")
    assert gm.state == before


@pytest.mark.parametrize("rules", ["pf1", "newera"])
@pytest.mark.parametrize("way", ["button", "key", "time"])
def test_in_a_fight_fast_forward_asks_first(gm, rules, way):
    def start():
        if way == "button":
            gm.click("Until trouble")
        else:
            gm.press("Shift+Space" if way == "key" else "r Return")

    gm.scene(rules=rules, Ada=ashore(), Orc=ashore(side="foe"))
    before = gm.state
    start()
    start()  # a second stray click is no answer
    assert "Orc can still fight" in gm.panel and not (gm.dialog or gm.session.advancing)
    gm.press("Esc o")
    assert gm.state == before and "can still fight" not in gm.panel and not gm.session.advancing
    start()
    gm.press("o")
    gm.wait_until(lambda: gm.news)
    assert gm.state.round == (11 if way == "time" else 601)


def test_stopping_it_by_hand_still_tells_of_a_death(gm):
    gm.scene(Ada=ashore(), Orc={"side": "foe", "depth": 10})
    gm.edit("Orc", "hp", "=-9")
    gm.dice.faces = [1] * 9
    gm.press("r")
    gm.enter("24 hours")
    gm.wait_until(lambda: not gm.window.toolbar.round.text().startswith(("Round 1 ", "Round 2 ")))
    gm.press("Esc")
    assert gm.news == "You stopped it. Orc is dead."


def test_advancing_by_a_time(gm):
    gm.scene(Whale=fish())
    gm.press("r")
    gm.enter("soon")
    assert "5 minutes" in gm.panel
    gm.enter("2+1/2 min")
    gm.wait_until(lambda: gm.news)
    assert (gm.news, gm.state.round) == ("Played 25 rounds.", 26)


@pytest.fixture
def running(gm):
    gm.scene(Whale=fish(), Ada=fish(), Bo=fish())
    gm.press("r")
    gm.enter("24 hours")
    gm.wait_until(lambda: not gm.window.toolbar.round.text().startswith("Round 1 "))
    assert gm.session.advancing
    return gm


def test_escape_stops_fast_forward_and_keeps_what_was_played(running):
    gm = running
    gm.press("Space Ctrl+Z Delete Esc")
    assert gm.news == "You stopped it." and 1 < gm.state.round < 14_000 and len(gm.order) == 3
    gm.press("Ctrl+Z")
    assert gm.state.round == 1


def test_the_past_is_out_of_reach_during_fast_forward(running):
    running.session.look_at(running.session.history.line[0])
    assert "Rewind to here" not in running.buttons()


def test_fast_forward_never_spills_into_another_encounter(running):
    gm, path = running, running.session.document.path
    gm.window.open_path(gm.write("other.toml", 'creatures = [{ name = "Cy" }]'))
    gm.press("Esc")
    assert gm.order == ["Cy"]
    gm.launch(path)
    assert gm.state.round > 1
