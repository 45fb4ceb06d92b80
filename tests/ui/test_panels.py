"""The log panel, and the looks that are remembered."""

import json
from random import Random

import pytest
from PySide6.QtWidgets import QAbstractSlider, QApplication
from shiboken6 import Shiboken

from swimtracker.ui.widgets import theme
from swimtracker.wording.lines import lines
from swimtracker.wording.running_log import SET_UP
from tests.table import ashore


def whole_log(gm):
    history = gm.session.history
    shown = [entry for entry in history.line if entry.round or not history.head.round]
    told = [line.text for entry in shown for line in lines(history.state.rules, entry.events)]
    return [SET_UP.text, *told] if history.head.round else told


def scroll_to_the_start(gm):
    bar, before = gm.window.log.verticalScrollBar(), None
    while gm.log != before and bar.maximum():
        before = gm.log
        bar.triggerAction(QAbstractSlider.SliderAction.SliderToMinimum)
        gm.settle()


def test_the_log_is_whole_after_any_mix_of_undo_redo_and_rewind(gm):
    gm.scene(Ada={"depth": 10, "swim_speed": 30, "hp": 500}, Bo=ashore(), settings={"ask_party": False})
    chance = Random(4)
    for _ in range(80):
        keys = chance.choice(["Space", "Space", "t 1 Return", "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z", "rewind"])
        if keys == "rewind":
            gm.session.rewind(chance.choice(gm.session.history.entries))
        else:
            gm.press(keys)
        assert gm.log.splitlines() == whole_log(gm)


@pytest.fixture
def long_fight(gm):
    notes = [{"do": "note", "text": f"Note {number}"} for number in range(400)]
    gm.launch(gm.write("long.json", json.dumps({"creatures": [{"name": "Ada"}], "steps": notes})))
    assert "Note 399" in gm.last_line and len(gm.log.splitlines()) < 400
    return gm


def test_a_long_log_is_read_as_it_is_scrolled_back(long_fight):
    scroll_to_the_start(long_fight)
    long_fight.press("Ctrl+Z")
    assert long_fight.log.splitlines() == whole_log(long_fight)


def test_a_long_log_can_still_be_scrolled_back_after_going_far_back(long_fight):
    gm = long_fight
    gm.session.rewind(gm.session.history.line[-len(gm.log.splitlines()) + 1])
    gm.settle()
    scroll_to_the_start(gm)
    assert gm.log.splitlines() == whole_log(gm)


def test_layout_theme_and_text_size_are_remembered(gm):
    gm.scene(Ada={}, start=False)
    size = QApplication.font().pointSizeF()
    gm.line("theme Dark")
    gm.line("panel library")
    gm.press("Ctrl+= Ctrl+= Ctrl+= Ctrl+-")
    gm.quit()
    QApplication.setPalette(theme.palette_of(theme.LIGHT))
    QApplication.setFont(theme.sized(QApplication.font(), 0.5))
    gm.launch()
    assert theme.colours() is theme.DARK and gm.window.table.font().pointSizeF() == size + 2
    assert not gm.window.library.isVisible()
    gm.menu("View", "Put the panels back")
    assert gm.window.library.isVisible()


def test_all_text_follows_the_text_size(gm):
    gm.scene(Ada={})
    window = gm.window
    texts = (window.table, window.log, window.turn.heading, window.toolbar.round, window.turn.roll.asks)
    for _ in range(2):
        before = [each.font().pointSizeF() for each in texts]
        gm.press("Ctrl+=")
        assert all(each.font().pointSizeF() > size for each, size in zip(texts, before, strict=True))


def test_a_closed_library_comes_back_for_a_search(gm):
    gm.launch()
    gm.line("panel library")
    gm.press("Ctrl+K")
    gm.enter("shark")
    assert gm.order == ["Shark"]


def test_the_keys_follow_into_panels_that_were_pulled_out_and_back(gm):
    gm.scene(Ada={"depth": 10})
    for dock in (gm.window.docks.library, gm.window.docks.turn):
        dock.setFloating(True)
    gm.press("Ctrl+K")
    gm.enter("shark")
    assert "Shark" in gm.order and gm.at_the_table
    gm.press("t 3 Return u 1 5 Return")
    assert (gm.row("Ada")["hp"], gm.row("Ada")["place"]) == ("7/10", "surface") and gm.at_the_table


def test_the_latest_line_stays_in_sight_when_the_text_grows(long_fight):
    long_fight.press("Ctrl+= Ctrl+=")
    bar = long_fight.window.log.verticalScrollBar()
    assert bar.value() == bar.maximum()


def test_reading_earlier_lines_keeps_ones_place(long_fight):
    log, first = long_fight.window.log, long_fight.log.splitlines()[0]
    log.verticalScrollBar().triggerAction(QAbstractSlider.SliderAction.SliderToMinimum)
    long_fight.settle()
    assert log.firstVisibleBlock().text() == first != long_fight.log.splitlines()[0]


def test_no_window_comes_to_own_the_screen(gm):
    """One that did would take the screen with it when collected, and the next widget would crash."""
    screen = QApplication.primaryScreen()
    gm.scene(Ada={})
    gm.press("F10 F10 /edit_the_stretches")
    owned = "parent" in Shiboken.dump(screen)
    gm.press("Esc")
    assert not owned


def test_the_latest_line_is_in_sight_after_many_long_ones_at_once(gm):
    gm.launch(sample="tunnel")
    gm.press("Space")
    while gm.asked:
        gm.press("Return")
    log = gm.window.log
    for _ in range(4):
        gm.press("Shift+Space o")
        gm.wait_until(lambda: not gm.session.advancing)
        last = log.blockBoundingGeometry(log.document().lastBlock()).translated(log.contentOffset())
        assert last.bottom() <= log.viewport().height()


def test_the_offers_never_get_shorter_as_they_get_narrower(gm):
    """If a scroll bar made them fit, Qt would show and hide it until the program crashed."""
    gm.scene(Ada={"depth": 10}, Bo={"side": "foe"})
    gm.window.resize(1366, 500)
    gm.settle()
    options, heights = gm.window.turn.options, []
    for width in range(600, 100, -5):
        options.resize(width, options.height())
        heights.append(options.minimumHeight())
    assert heights == sorted(heights) and heights[0] < heights[-1]
