"""Plays some scenes in the real window, and writes docs/images: `python -m docs.make_screenshots`."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from swimtracker.core.dice import Request
from swimtracker.rolling import Roller
from swimtracker.scripts.read import read_step
from swimtracker.ui.app import open_window
from swimtracker.ui.application import Application
from swimtracker.ui.window import MainWindow

IMAGES = Path(__file__).with_name("images")


class StagedDice(Roller):
    """Average damage, and d20s that are good enough to stay afloat."""

    def __call__(self, request: Request) -> int:
        if request.sides != 20:
            return request.count * (request.sides + 1) // 2
        return self._random.randint(11, 17)


def open_staged(scheme: str, sample: str | None = None) -> MainWindow:
    window = open_window(sample=sample)
    window.session.roller = StagedDice(seed=4)
    window.appearance.choose(scheme)
    window.showNormal()
    window.resize(1366, 740)
    QTest.qWait(500)
    return window


def add(window: MainWindow, *searches: str) -> None:
    """From the library."""
    for search in searches:
        press(window, "Ctrl+K")
        QTest.keyClicks(window.focusWidget(), search)
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Return)


def start(window: MainWindow, *order: str) -> None:
    for number, who in enumerate(order):
        take(window, do="set", who=who, initiative=21 - 3 * number)
    press(window, "Space")


def take(window: MainWindow, **table: object) -> None:
    """A step in a script's words."""
    window.session.take(read_step(window.session.state, table)[0])
    roll_for_the_party(window)


def press(window: MainWindow, keys: str) -> None:
    for key in keys.split():
        window.menus.actions[window.menus.owner_of(QKeySequence(key))].trigger()
        roll_for_the_party(window)


def roll_for_the_party(window: MainWindow) -> None:
    while question := window.session.question:
        window.session.answer(window.session.roller(question.request))
    assert not window.session.refused, window.session.refused.refusal


def save(window: MainWindow, widget: QWidget, name: str) -> None:
    while window.odds.busy:
        QTest.qWait(20)
    QTest.qWait(100)
    widget.grab().save(str(IMAGES / f"{name}.png"))


def first_fight() -> None:
    window = open_staged("light")
    add(window, "sample heroes", "crocodile")
    window.menus.actions["water.Lake"].trigger()
    take(window, do="place", who="Corvin Reed", x=35, depth=10, in_water=True)
    window.library.pages.setCurrentIndex(1)
    save(window, window, "setup")
    window.menus.actions["party"].trigger()
    save(window, grid := QApplication.activeModalWidget(), "party")
    grid.close()
    window.close()


def dragon_turtle() -> None:
    """It breathes on those in the harbor, and on those who have gone down after it."""
    window = open_staged("light")
    add(window, "seasoned heroes", "dragon turtle")
    window.menus.actions["water.Harbor"].trigger()
    *heroes, turtle = (each.name for each in window.session.state.creatures)
    for hero, (x, depth) in zip(heroes, ((55, 10), (50, 0)), strict=False):
        take(window, do="place", who=hero, x=x, depth=depth, in_water=True)
    take(window, do="place", who=turtle, x=80, depth=15)
    start(window, *heroes[:2], turtle, *heroes[2:])
    press(window, "Space " * 12)
    take(window, do="use", targets=heroes[:2], **{"with": "breath weapon"})
    save(window, window, "window")
    window.players.toggle()
    window.turn.text.field.enter()  # shows them those that it suggests
    window.players.window.resize(1100, 560)
    save(window, window.players.window, "players")
    window.close()


def river() -> None:
    window = open_staged("dark", "river")
    start(window, "Brannoc", "Oru", "Ilsabet", "Guide")
    press(window, "Space " * 8)
    save(window, window, "river")
    window.close()


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = Application(["swimtracker"])
    for scene in (first_fight, dragon_turtle, river):
        with TemporaryDirectory() as folder:
            os.environ["SWIMTRACKER_HOME"] = folder
            scene()
