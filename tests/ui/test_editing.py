"""The GM has the last word: on cells, the order, effects, the water and the rules' refusals."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from swimtracker.core.declarations import SOURCES
from swimtracker.core.model.steps import ThrowRope
from swimtracker.odds import finish, reach_air
from swimtracker.ui.table.view import ROW_FORMAT
from swimtracker.wording.words import percent
from tests.importers.samples import RAIDER
from tests.table import ashore, both_games, fish
from tests.ui.gm import BARE, LEFT
from tests.ui.seen import hover, plain


def test_each_cell_is_corrected_in_place_and_undone(gm):
    gm.scene(Ada={"depth": 10, "hp": 30, "current_hp": 20, "ac": 12}, Bo={})
    before = gm.state
    for column, typed, shown in [
        ("init", "3", "3"),
        ("place", "25", "under 25 ft"),
        ("place", "surface", "surface"),
        ("place", "land", "on land"),
        ("breath", "4", "4 !"),
        ("hp", "-7", "13/30"),
        ("hp", "+4", "24/30"),
        ("hp", "2d6", "8/30"),
        ("hp", "13/2", "14/30"),
        ("hp", "-13/2", "14/30"),
        ("hp", "12+4", "4/30"),
        ("hp", "(1d2+6)*2", "4/30"),
        ("hp", "12", "12/30"),
        ("breath", "1d4", "4 !"),
        ("swim", "12+4", "+16"),
        ("hp", "=12", "12/30"),
        ("hp", "=-2", "−2/30"),
        ("ac", "18", "18"),
        ("swim", "-2", "−2"),
    ]:
        gm.edit("Ada", column, typed)
        assert gm.row("Ada")[column] == shown and gm.at_the_table
        gm.press("Ctrl+Z")
        assert gm.state == before


@both_games
def test_the_next_breath_check_and_the_swim_total_are_corrected(gm, game):
    gm.scene(rules=game, Ada={"depth": 10})
    gm.edit("Ada", "swim", "7")
    assert gm.row("Ada")["swim"] == "+7"
    gm.edit("Ada", "breath", "d4")
    assert " 4." in gm.tip("Ada", "breath")
    assert "GM" in gm.last_line


def test_a_cell_that_makes_no_sense_says_why_and_changes_nothing(gm):
    gm.scene(Ada={"depth": 10}, Bo={})
    head = gm.session.history.head
    for column, typed, why in [
        ("hp", "lots", "not part of a number"),
        ("hp", "4 3", 'before "3"'),
        ("hp", "1.5", "not a whole number"),
        ("hp", "999d999", "must be from"),
        ("hp", "=99", "above full"),
        ("hp", "=2d6", "above full"),
        ("place", "-5", "must be from 0"),
        ("breath", "500", "can't be above"),
        ("init", "1 2", 'before "2"'),
        ("ac", "9" * 40, "too large"),
    ]:
        gm.edit("Ada", column, typed)
        field = QApplication.focusWidget()
        assert field.selectedText() == typed and why in field.message
        gm.press("Esc")
        assert gm.session.history.head is head and gm.at_the_table
    for typed, why in [("bo", "already"), (" ", "empty")]:
        gm.edit("Ada", "name", typed)
        assert why in gm.panel and "Do it anyway (O)" not in gm.buttons()
        assert gm.session.history.head is head and gm.at_the_table


def test_cells_by_keyboard_alone(gm):
    gm.scene(Ada={}, Bo={})
    gm.press("j Right Right Right Right Right Right Return - 3 Tab 1 5 Return")
    assert (gm.row("Bo")["hp"], gm.row("Bo")["ac"]) == ("7/10", "15")
    assert gm.window.toolbar.mode.text() == ""


def test_several_rows_take_one_roll_as_one_undo(gm):
    gm.scene(Ada={}, Bo={}, Cy={})
    gm.select("Ada", "Cy")
    gm.dice.faces = [2, 1]
    gm.press("t")
    gm.enter("2d6+1")
    assert gm.column("hp") == ["6/10", "10/10", "6/10"]
    gm.press("Right Left Ctrl+Z Ctrl+A")
    assert gm.column("hp") == ["10/10"] * 3
    gm.press("l 5 Space t e m p Return")
    assert gm.column("hp") == ["10+5/10"] * 3


def test_a_refusal_gives_its_reason_and_can_be_overruled(gm):
    gm.scene(Ada=fish(), Bo={})
    gm.press("a a")
    assert gm.session.refused and gm.window.turn.refusal.reason.text()
    lines = gm.log
    gm.click("Do it anyway")
    assert "GM" in gm.log.removeprefix(lines) and not gm.session.refused
    gm.press("Ctrl+Z")
    assert gm.log == lines
    gm.press("a o")
    assert "GM" in gm.log.removeprefix(lines)


def test_any_row_can_act_out_of_turn(gm):
    gm.scene(Ada={}, Eel=fish(side="foe"))
    gm.select("Eel")
    gm.line("act out of turn")
    gm.enter("swim down 10")
    assert (gm.turn, gm.row("Eel")["place"]) == ("Ada", "under 10 ft")
    assert "GM" in gm.log


def drag_row(gm, name, above):
    """Qt's offscreen platform runs no drags, so the table is handed the events of one."""
    table, data = gm.window.table, QMimeData()
    data.setData(ROW_FORMAT, str(gm.creature(name).id).encode())
    point = table.visualRect(gm.index(above, "name")).topLeft() + QPoint(5, 2)
    for kind, at in ((QDragEnterEvent, point), (QDropEvent, QPointF(point))):
        own = type("Own", (kind,), {"source": lambda self: table})
        QApplication.sendEvent(table.viewport(), own(at, Qt.DropAction.MoveAction, data, LEFT, BARE))


def test_the_order_is_changed_mid_round(gm):
    gm.scene(Ada=ashore(), Bo=ashore(), Cy=ashore())
    drag_row(gm, "Cy", above="Bo")
    assert (gm.order, gm.turn) == (["Ada", "Cy", "Bo"], "Ada")
    gm.select("Bo")
    gm.press("/earlier")
    assert gm.order == ["Ada", "Bo", "Cy"]
    assert gm.window.table.selected_ids() == [gm.creature("Bo").id]
    gm.line("delay after cy")
    assert (gm.order, gm.turn) == (["Bo", "Cy", "Ada"], "Bo")


def test_adding_renaming_and_removing_mid_round(gm):
    gm.scene(Ada=ashore(), Bo=ashore())
    gm.press("/by_hand")
    gm.fill({"Name": "ada"})
    assert "already" in gm.dialog.error.text()
    gm.fill({"Name": "Cy", "Full hit points": "many"})
    assert gm.dialog.error.text().startswith("Full hit points: ")
    gm.fill({"Full hit points": 8})
    assert "Cy rolls" in gm.panel
    gm.enter(19)
    gm.press("F2")
    gm.enter("Ida")
    assert (gm.order, gm.turn) == (["Ida", "Cy", "Bo"], "Ida")
    gm.press("Delete")
    assert (gm.order, gm.turn) == (["Cy", "Bo"], "Cy")
    gm.press("Ctrl+A Delete")
    assert gm.window.welcome.isVisible()
    gm.press("Space u t Ctrl+Z Ctrl+Z")
    assert (gm.order, gm.turn) == (["Ida", "Cy", "Bo"], "Ida") and gm.at_the_table


def test_a_preset_effect_works_and_runs_out(gm):
    gm.scene(Ada={"depth": 10, "swim_speed": 30})
    gm.press("g")
    gm.enter("water b 2")
    assert gm.row("Ada")["breath"] == "breathes water" and "water breathing (2)" in gm.row("Ada")["status"]
    gm.press("Space Space")
    assert "water breathing" not in gm.row("Ada")["status"] and gm.row("Ada")["breath"].isdigit()


def test_the_gms_own_effect_is_offered_again(gm):
    gm.scene(Ada={}, Bo={})
    gm.press("g")
    gm.enter("Numb swim -5")
    gm.press("j g")
    gm.enter("nu")
    assert gm.column("swim") == ["−5", "−5"]
    gm.press("g")
    gm.enter("roped")
    assert "roped" in gm.row("Bo")["status"]
    gm.line("take off rop")
    assert "roped" not in gm.row("Bo")["status"] and gm.row("Bo")["swim"] == "−5"


def test_settings_change_the_rulings(gm):
    gm.scene(Ada={"depth": 10})
    gm.press("/settings")
    gm.fill({"Feet sunk in a round": 15})
    gm.press("u 1 Return")
    assert gm.row("Ada")["place"] == "under 25 ft"
    gm.press("Ctrl+Z")
    gm.click("In combat")
    gm.press("u")
    assert gm.row("Ada")["place"] == "surface" and "Out of combat" in gm.buttons()


def test_healing_a_drowning_creature_says_that_only_air_will_save_it(gm):
    gm.scene(Ada={"depth": 10, "air": 0, "swim_speed": 30}, Bo={})
    gm.press("Space 1 Return")
    assert gm.row("Ada")["breath"] == "drowning !"
    gm.edit("Ada", "hp", "+5")
    assert "only air" in gm.last_line.lower() and gm.row("Ada")["breath"] == "drowning !"


def test_numbers_explain_themselves(gm):
    gm.scene({"conditions": "rough"}, Ada={"depth": 10, "str": 14, "swim_ranks": 3, "armor_penalty": -4})
    for words in ("Swim +1", "Strength", "ranks", "−4", SOURCES["core"]):
        assert words in gm.tip("Ada", "swim")
    assert "20 of 20 rounds" in gm.tip("Ada", "breath")
    offer = hover(gm.button("Swim to air"))
    for words in ("Up to", "Swim DC 15", "rough water", SOURCES["book"], SOURCES["ruling"]):
        assert words in offer
    gm.press("u")
    assert "rough water" in plain(gm.window.turn.roll.asks.toolTip())


@pytest.mark.parametrize("keys", ["/confirm", "Shift+E Return"])
def test_what_was_assumed_is_marked_until_confirmed(gm, keys):
    gm.launch()
    gm.paste(RAIDER.replace("Speed 30 ft.\n", "").replace(" Speed 25 ft.;", ""))
    assert "assumed" in gm.row("Tide Raider")["status"] and "peed" in gm.tip("Tide Raider", "name")
    gm.press(f"j {keys}")
    assert "assumed" not in gm.row("Tide Raider")["status"]


def test_odds_arrive_and_are_greyed_while_stale(gm, monkeypatch):
    gm.scene({"conditions": "rough"}, Ada={"depth": 20, "air": 3}, Bo={})
    chance, row = gm.window.turn.chance, lambda: gm.window.model.rows[0]

    def exact():
        gm.wait_until(lambda: not gm.window.odds.busy)
        return percent(finish(reach_air(gm.state, gm.state.turn)))

    first = exact()
    assert gm.column("odds") == [first, ""] and first in gm.panel and chance.isEnabled()
    with monkeypatch.context() as slow:
        slow.setattr("swimtracker.ui.controllers.odds._SLICE_SECONDS", 0)
        gm.edit("Ada", "swim", 6)
        assert (gm.row("Ada")["odds"], row().odds_emphasis, chance.isEnabled()) == (first, "dim", False)
    second = exact()
    assert gm.row("Ada")["odds"] == second != first
    assert row().odds_emphasis != "dim" and second in gm.panel and chance.isEnabled()


def test_the_ac_is_as_it_stands_and_explains_itself(gm):
    gm.scene({"conditions": "rough"}, Ada={"ac": 14, "flat_ac": 11})
    gm.press("g")
    gm.enter("mage armor")
    assert gm.row("Ada")["ac"] == "18↑" and "mage armor" in gm.tip("Ada", "ac")
    gm.press("f 1 2 Return")
    assert gm.row("Ada")["ac"] == "15↑" and "off balance" in gm.row("Ada")["status"]
    assert "−3" in gm.tip("Ada", "ac")
    gm.edit("Ada", "ac", 12)
    assert (gm.creature("Ada").ac, gm.row("Ada")["ac"]) == (12, "15↑")


def test_cold_and_pressure_count_down_in_the_rows_that_they_threaten(gm):
    gm.scene({"depth": 100, "cold": True}, Ada={"depth": 100, "weighted": True}, Eel=fish(depth=100))
    assert "cold in 10" in gm.row("Ada")["status"] and gm.row("Eel")["status"] == ""
    gm.press("Space Space")
    assert "cold in 9" in gm.row("Ada")["status"] and "pressure in 9" in gm.row("Ada")["status"]


def test_a_row_says_that_it_is_on_a_rope(gm):
    gm.scene(Ada=ashore(), Bo={"x": 20})
    gm.session.take(ThrowRope(target=gm.creature("Bo").id))
    assert gm.column("status") == ["", "on a rope"] and "made fast at 0 ft" in gm.tip("Bo", "status")
    gm.select("Bo")
    gm.line("take the rope")
    assert gm.column("status") == ["", ""]
