"""Small fights for the views to show."""

import json

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.rolling import Roller
from swimtracker.scripts.read import parse_script, read_step
from swimtracker.scripts.runner import play_script

END = {"do": "end"}
LEFT = Qt.MouseButton.LeftButton


def fight(creatures, steps=(), water=({},), **more):
    """They act in the order given, and are such swimmers that nobody sinks unless told to."""
    skilled = {} if more.get("rules") == "newera" else {"swim": 30}
    creatures = [{"initiative": 200 - index} | skilled | each for index, each in enumerate(creatures)]
    script = {"seed": 1, "creatures": creatures, "water": list(water), "steps": list(steps)} | more
    return play_script(parse_script(json.dumps(script), "Ferry"))


def take(history, **table):
    step, rolls = read_step(history.state, table)
    history.record(step.do, [apply(history.state, step, Answers(rolls, Roller(1)))])


def shown(qtbot, widget, width, height):
    qtbot.addWidget(widget)
    widget.resize(width, height)
    widget.show()
    qtbot.waitExposed(widget)
    return widget


def pixels(widget):
    return widget.grab().toImage()


def move_mouse(view, point, buttons=Qt.MouseButton.NoButton):
    event = QMouseEvent(
        QEvent.Type.MouseMove,
        QPointF(point),
        QPointF(view.mapToGlobal(point)),
        Qt.MouseButton.NoButton,
        buttons,
        Qt.KeyboardModifier.NoModifier,
    )
    QApplication.sendEvent(view.viewport(), event)


def click(qtbot, view, point):
    qtbot.mouseClick(view.viewport(), LEFT, pos=point.toPoint())


def drag(qtbot, view, start, end):
    qtbot.mousePress(view.viewport(), LEFT, pos=start.toPoint())
    for point in ((start + end) / 2, end):
        qtbot.wait(15)  # pyqtgraph drops moves that come faster than a hand makes them
        move_mouse(view, point, LEFT)
    qtbot.mouseRelease(view.viewport(), LEFT, pos=end.toPoint())


class Paints:
    """Counts how often a canvas is arranged, which it is for each repaint that shows something new."""

    def __init__(self, view, monkeypatch):
        self.count, arrange = 0, view.arrange

        def counted(look):
            self.count += 1
            return arrange(look)

        monkeypatch.setattr(view, "arrange", counted)
