"""Help shows the manual, and what the guide says to type works."""

import re

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from swimtracker.ui.dialogs.guide import Guide
from tests.table import ashore
from tests.test_docs import DOCS, text_of


@pytest.fixture
def guide(gm):
    gm.scene(Ada=ashore(), Bo=ashore())
    gm.menu("Help", "Guide")
    (guide,) = [
        each for each in QApplication.topLevelWidgets() if isinstance(each, Guide) and each.isVisible()
    ]
    yield guide
    guide.close()


def click_link(gm, pages, words):
    found = pages.document().find(words, 0, QTextDocument.FindFlag.FindCaseSensitively)
    found.setPosition(found.selectionStart() + 1)
    pages.setTextCursor(found)
    gm.click(pages.viewport(), pages.cursorRect(found).center())


def test_a_link_leads_to_its_page_with_its_picture_and_back_returns(gm, guide):
    assert guide.windowTitle() == "The swimtracker guide" and not guide.back.isEnabled()
    click_link(gm, guide.pages, "Your first fight")
    assert guide.windowTitle() == "Your first fight"
    picture = guide.pages.document().resource(
        QTextDocument.ResourceType.ImageResource, QUrl("images/setup.png")
    )
    assert picture.width() > 500
    gm.click(guide.back)
    assert guide.windowTitle() == "The swimtracker guide"


def test_a_link_to_a_heading_scrolls_to_it(gm, guide):
    click_link(gm, guide.pages, "The water")
    click_link(gm, guide.pages, "every other mark")
    assert guide.windowTitle() == "The window in detail"
    assert guide.pages.cursorForPosition(QPoint(40, 10)).block().text() == "The picture"


def test_pictures_and_commands_fit_a_narrow_window(gm, guide):
    guide.resize(500, 400)
    for page in ("Turns", "Installing"):
        gm.click(guide.contents)
        click_link(gm, guide.pages, page)
        assert (guide.windowTitle(), guide.pages.horizontalScrollBar().maximum()) == (page, 0)


def test_a_key_pressed_in_the_guide_does_nothing_to_the_fight(gm, guide):
    guide.activateWindow()
    assert QTest.qWaitForWindowActive(guide)
    QTest.keyClick(guide.windowHandle(), Qt.Key.Key_Space)
    assert gm.turn == "Ada"
    gm.window.activateWindow()
    gm.wait_until(lambda: QApplication.activeWindow() is gm.window)
    gm.press("Space")
    assert gm.turn == "Bo" and guide.isVisible()


def test_each_line_in_the_guide_takes_a_step(gm):
    table = text_of(DOCS / "turns.md").partition("| type | for |")[2].partition("| `theme")[0]
    lines = [line for row in table.splitlines()[2:] for line in re.findall(r"`(.*?)`", row.split("|")[1])]
    assert len(lines) > 5
    hero = ashore(hp=200, current_hp=150, ref=0, cmb=0, caster_level=5)
    gm.scene(
        settings={"ask_party": False},
        Ada=hero,
        Oru=hero,
        Crocodile=ashore(side="foe", x=5, ac=10, cmd=10, cmb=0),
    )
    gm.line("effect water breathing")
    for line in lines:
        before = gm.session.history.head.id
        gm.line(line)
        assert gm.session.ready and gm.session.history.head.id != before, line
        gm.press("Ctrl+Z Escape")
