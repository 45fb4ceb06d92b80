"""Room follows need, until the GM arranges the panels by hand."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDockWidget, QMenu

from swimtracker.folders import data_folder
from tests.table import ashore, both_games, fish
from tests.ui.gm import BARE, LEFT

FIRST_RELEASE = Path(__file__).with_name("layouts")


def crowd(gm, count, size=(1366, 768), start=True):
    gm.scene(start=start, **{f"Sailor {n}": fish(initiative=50 - n) for n in range(count)})
    gm.window.resize(*size)
    gm.settle()
    gm.settle()


def spare_rows(gm):
    """How many more rows the table has room for; negative if some are out of sight."""
    table = gm.window.table
    last = table.visualRect(gm.index(gm.order[-1], "name"))
    return (
        table.viewport().height() - last.bottom() - 1 - table.verticalScrollBar().maximum() * last.height()
    ) / last.height()


def dock(gm, title):
    return gm.window.findChild(QDockWidget, title)


def drag_divider_under_the_table(gm, by):
    start = gm.window.centralWidget().geometry().bottomLeft() + QPoint(200, 3)
    handle = gm.window.windowHandle()
    QTest.mousePress(handle, LEFT, BARE, start)
    QTest.mouseMove(handle, start + QPoint(0, by))
    QTest.qWait(20)
    QTest.mouseRelease(handle, LEFT, BARE, start + QPoint(0, by))
    gm.settle()


def test_a_few_creatures_leave_the_water_and_the_graph_the_room(gm):
    crowd(gm, 5, (1920, 1080))
    assert 0 <= spare_rows(gm) < 2
    assert gm.window.water.width() > 1300 and gm.window.water.height() > 350
    assert gm.window.graph.width() > 400 and gm.window.graph.height() > 200


@pytest.mark.parametrize("others", [1, 15], ids=["stacked", "in a row"])
def test_the_breath_graph_takes_room_as_breath_starts_to_matter(gm, others):
    gm.scene(Ada=ashore(), **{f"Eel {n}": fish(side="foe", initiative=1) for n in range(others)})
    widths = [gm.window.graph.width()]
    for column, typed in (("place", 10), ("breath", 6), ("place", "land")):
        gm.edit("Ada", column, typed)
        gm.settle()
        widths.append(gm.window.graph.width())
    assert 150 < widths[0] < widths[1] < widths[2] == widths[3]
    while gm.state.round < 3:
        gm.press("Space")
    gm.settle()
    assert gm.window.graph.width() == pytest.approx(widths[0], abs=4)


def test_breath_moves_no_panel_that_was_sized_by_hand(gm):
    gm.scene(Ada=ashore(), Bo=ashore())
    drag_divider_under_the_table(gm, 30)
    before = dock(gm, "Breath").geometry()
    gm.edit("Ada", "place", 10)
    gm.edit("Ada", "breath", 3)
    assert dock(gm, "Breath").geometry() == before


def test_sixteen_creatures_fit_a_laptop(gm):
    crowd(gm, 16)
    assert spare_rows(gm) >= 0 and not gm.window.library.isVisible()
    assert min(each.height() for each in (gm.window.water, gm.window.graph, gm.window.log)) > 150


def test_the_table_follows_its_rows_and_news_moves_nothing(gm):
    crowd(gm, 4)
    gm.press("Ctrl+K")
    gm.enter("3 shark")
    assert len(gm.order) == 7 and 0 <= spare_rows(gm) < 2
    water = dock(gm, "Water").geometry()
    gm.window.news.say("News")
    gm.settle()
    assert dock(gm, "Water").geometry() == water and spare_rows(gm) >= 0


def test_the_library_is_there_for_setting_up_and_on_call_afterwards(gm):
    crowd(gm, 2, start=False)
    shown = [gm.window.library.isVisible()]
    for keys in ("Space", "Ctrl+K e e l", "Return", "Ctrl+K", "Esc", "Ctrl+Z Ctrl+Z"):
        gm.press(keys)
        shown.append(gm.window.library.isVisible())
    assert shown == [True, False, True, False, True, False, True]


def test_a_height_set_by_hand_stays_until_the_panels_are_put_back(gm):
    crowd(gm, 4)
    drag_divider_under_the_table(gm, 150)
    gm.press("Delete")
    assert spare_rows(gm) > 4
    height = gm.window.table.height()
    gm.launch()
    assert gm.window.table.height() == pytest.approx(height, abs=40)
    gm.menu("View", "Put the panels back")
    assert 0 <= spare_rows(gm) < 2


def test_a_panel_that_was_moved_stays_there(gm):
    crowd(gm, 3)
    gm.window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, dock(gm, "Log"))
    crowd(gm, 16)
    assert gm.window.dockWidgetArea(dock(gm, "Log")) == Qt.DockWidgetArea.LeftDockWidgetArea
    assert spare_rows(gm) >= 0


@pytest.mark.parametrize("name", ["untouched", "rearranged"])
def test_a_layout_from_the_first_release_opens_and_hides_no_new_panel(gm, name):
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / "window.ini").write_bytes((FIRST_RELEASE / f"{name}.ini").read_bytes())
    crowd(gm, 5)
    docks = gm.window.findChildren(QDockWidget)
    seen = [each for each in docks if each.isVisible() and gm.window.rect().contains(each.geometry())]
    unseen = {each.windowTitle() for each in docks if each not in seen or each.height() < 100}
    assert unseen == ({"Library"} if name == "untouched" else {"Library", "Breath"})
    assert dock(gm, "Stat block").height() > 250 and dock(gm, "Log").height() > 150
    log_is_left = gm.window.dockWidgetArea(dock(gm, "Log")) == Qt.DockWidgetArea.LeftDockWidgetArea
    assert log_is_left == (name == "rearranged")
    assert 0 <= spare_rows(gm) < 2


@both_games
def test_every_menu_fits_a_laptops_screen(gm, game):
    gm.scene(rules=game, Ada={})
    menus = gm.window.menuBar().findChildren(QMenu)
    rows = {
        menu.title(): sum(each.isVisible() and not each.isSeparator() for each in menu.actions())
        for menu in menus
    }
    assert rows["&Turn"] > 10 and {title for title, count in rows.items() if count > 28} == set()
