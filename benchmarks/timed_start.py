"""Opens a window for `benchmarks.starting`, and prints a line at each stage, which that times.

`bare` is the floor. Other arguments go to swimtracker's command. The last line is the peak memory in KiB.
"""

import os
import resource
import sys


def say(stage: object) -> None:
    print(stage, flush=True)


def leave() -> None:
    say(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    os._exit(0)


def after_first_paint(then) -> None:
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QMainWindow

    def painted(window, event) -> None:
        QMainWindow.paintEvent = lambda window, event: None
        QTimer.singleShot(0, lambda: then(window))  # once its children are painted too

    QMainWindow.paintEvent = painted


def press(key: str) -> None:
    """Until what it changed is painted."""
    from PySide6.QtGui import QKeySequence
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    QTest.keySequence(QApplication.focusWidget(), QKeySequence(key))
    for _ in range(2):
        QApplication.sendPostedEvents()


def use(window) -> None:
    """A stall that was only put off would show in the first turn."""
    from PySide6.QtTest import QTest

    assert QTest.qWaitForWindowActive(window)
    press("J")
    assert window.selection.aim.picked or not window.session.state.creatures
    say("ready")
    press("Space")
    say("first turn")
    press("Esc")
    press("F10")
    if window.session.asking:
        press("Return")
    assert QTest.qWaitForWindowExposed(window.players.window)
    say("player window")
    leave()


def time_swimtracker() -> None:
    from swimtracker.cli import main
    from swimtracker.ui.launch import load_qt

    load_qt()

    def shown(window) -> None:
        window.activateWindow()  # a window manager's job
        use(window)

    after_first_paint(shown)
    main(sys.argv[1:])


def time_bare_window() -> None:
    from benchmarks.bare_window import run

    def shown(window) -> None:
        say("ready")
        leave()

    after_first_paint(shown)
    run()


if __name__ == "__main__":
    time_bare_window() if sys.argv[1:] == ["bare"] else time_swimtracker()
