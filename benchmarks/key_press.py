"""From a key press to the repainted window, with saving, every panel and the player window.

Run with `xvfb-run -a -s '-screen 0 2720x768x24' python -m benchmarks.key_press`.
"""

import gc
import os
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.long_fight import build
from swimtracker.core.model import steps
from swimtracker.rolling import Roller
from swimtracker.ui.app import open_window
from swimtracker.ui.window import MainWindow

PRESSES = 400
IDLE_SECONDS = 5
ATTACK, END_TURN = Qt.Key.Key_A, Qt.Key.Key_Space
ACTIONS = (Qt.Key.Key_U, Qt.Key.Key_D, Qt.Key.Key_F, Qt.Key.Key_B, ATTACK, ATTACK, ATTACK, ATTACK)
# With so many hit points and so much air, all stay in the fight to the end.
FIGHTER = {
    "hp": 5000,
    "current_hp": 5000,
    "air": 60,
    "breath": 60,
    "ac": 14,
    "cmb": 4,
    "cmd": 16,
    "attacks": [
        {"name": "trident", "bonus": [9, 4], "damage": "1d8+3", "kind": "piercing"},
        {"name": "bite", "bonus": [4], "damage": "1d4+1", "kind": "piercing"},
    ],
}


def wait(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def prepared(path: Path, creatures: int) -> MainWindow:
    window = open_window(path)
    window.showNormal()
    window.setGeometry(0, 0, 1366, 768)
    window.docks.reset()
    window.players.toggle()
    window.turn.text.field.enter()  # shows them those that it suggests
    window.players.window.move(1400, 0)
    more = range(creatures - len(window.session.state.creatures))
    crowd = [{"name": f"Sailor {n}", "side": "neutral", "swim": 6, "x": 5 * (n % 20)} for n in more]
    window.session.take(
        steps.ChangeSettings(changes={"ask_party": False}),  # so that each press is a whole step
        *(steps.Add(creature=sailor | FIGHTER) for sailor in crowd),
        *(steps.Set(who=each.id, changes=FIGHTER) for each in window.session.state.creatures),
    )
    assert not window.session.refused, window.session.refused
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    wait(500)
    gc.freeze()  # as the program does once it is up
    return window


class Press(NamedTuple):
    """In milliseconds from the key."""

    painted: float
    players_painted: float
    attack: bool


def paint() -> None:
    for _ in range(2):  # the first pass lays out, and the second paints what that moved
        QApplication.sendPostedEvents()


def press_keys(window: MainWindow) -> list[Press]:
    """Those that took a step. They come 30 ms apart, so the odds are often still being worked out."""
    random, presses = Random(1), []
    window.session.roller = Roller(seed=1)
    for press in range(PRESSES):
        key = END_TURN if press % 2 else random.choice(ACTIONS)
        before = window.session.history.head
        began = time.perf_counter()
        QTest.keyClick(QApplication.focusWidget(), key)
        paint()
        painted = time.perf_counter()
        window.players.refresh()  # as its timer is about to
        paint()
        if (head := window.session.history.head) is not before:
            attack = any(each.step.do == "attack" for each in head.played or ())
            presses.append(Press(1000 * (painted - began), 1000 * (time.perf_counter() - began), attack))
        assert window.session.ready
        wait(30)
    assert len(presses) > PRESSES * 0.7 and not window.session.document.problem
    return presses


def summary(presses: list[Press]) -> str:
    groups = {
        "all keys": [each.painted for each in presses],
        "attacks": [each.painted for each in presses if each.attack],
        "to the players' screen": [each.players_painted for each in presses],
    }
    return "; ".join(
        f"{name} {median(times):.1f} and {quantiles(times, n=20)[-1]:.1f}" for name, times in groups.items()
    )


def idle_share(window: MainWindow) -> float:
    while window.odds.busy:
        wait(50)
    wait(500)
    began = time.process_time()
    wait(1000 * IDLE_SECONDS)
    return (time.process_time() - began) / IDLE_SECONDS


def main() -> None:
    _app = QApplication([])
    with TemporaryDirectory() as folder:
        os.environ["SWIMTRACKER_HOME"] = folder
        print("In ms, the median and the 95th percentile:")
        for creatures, length in ((12, 100), (12, 10_000), (100, 100)):
            window = prepared(build(Path(folder, f"{creatures} {length}.swim"), length), creatures)
            times, idle = summary(press_keys(window)), idle_share(window)
            print(f"{creatures:3} creatures after {length:6,} steps: {times}; idle {idle:.2%} of a core")
            window.close()


if __name__ == "__main__":
    main()
