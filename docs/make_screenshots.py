"""Plays the samples in the real window, and writes docs/images: `python -m docs.make_screenshots`."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from swimtracker.core.dice import Request
from swimtracker.rolling import Roller
from swimtracker.scripts.read import read_step
from swimtracker.ui.app import open_window
from swimtracker.ui.window import MainWindow

IMAGES = Path(__file__).with_name("images")


class StagedDice(Roller):
    """Everyone rolls well, except for one who tries to escape a grip."""

    def __call__(self, request: Request) -> int:
        if request.sides != 20:
            return request.count * (request.sides + 1) // 2
        return 6 if request.purpose == "escape" else self._random.randint(16, 18)


def sample(name: str, scheme: str, **initiatives: int) -> MainWindow:
    window = open_window(sample=name)
    window.session.roller = StagedDice(seed=4)
    window.appearance.choose(scheme)
    window.showNormal()
    window.resize(1366, 740)
    QTest.qWait(100)
    for who, initiative in initiatives.items():
        take(window, do="set", who=who.replace("_", " "), initiative=initiative)
    take(window, do="start")
    return window


def take(window: MainWindow, **table: object) -> None:
    """A step in a script's words."""
    window.session.take(read_step(window.session.state, table)[0])
    roll_for_the_party(window)


def press(window: MainWindow, keys: str) -> None:
    for key in keys.split():
        window.menus.actions[window.menus.owner_of(QKeySequence(key))].trigger()
        roll_for_the_party(window)


def roll_for_the_party(window: MainWindow) -> None:
    while window.session.question:
        window.session.answer(None)
    assert not window.session.refused, window.session.refused.refusal


def save(window: MainWindow, widget: QWidget, name: str) -> None:
    while window.odds.busy:
        QTest.qWait(20)
    QTest.qWait(100)
    widget.grab().save(str(IMAGES / f"{name}.png"))


def ferry() -> None:
    """The crocodile has Brannoc in its jaws, and Oru has gone down after them."""
    window = sample("ferry", "light", Oru=19, Crocodile=16, Brannoc=14, Ilsabet=11, Tamsin=8, Old_Snag=3)
    take(window, do="set", who="Brannoc", air=14)
    take(window, do="effect", who="Tamsin", name="water breathing", rounds=50)
    for keys in (
        "Space a Space",
        "z Space",
        "Space Space Space",
        "q Space d Space",
        "z Space Space Space Space",
        "q Space",
    ):
        press(window, keys)
    save(window, window, "window")
    window.players.toggle()
    window.turn.text.field.enter()  # shows them those that it suggests
    save(window, window.players.window, "players")
    window.close()


def tunnel() -> None:
    window = sample("tunnel", "dark", Oru=17, Ilsabet=12, Tamsin=9, Giant_eel=5)
    for _ in range(4):
        window.fast_forward.start()
        window.session.overrule()  # the eel is able to fight
        while window.session.advancing:
            QTest.qWait(20)
    save(window, window, "tunnel")
    window.close()


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication([])
    for scene in (ferry, tunnel):
        with TemporaryDirectory() as folder:
            os.environ["SWIMTRACKER_HOME"] = folder
            scene()
