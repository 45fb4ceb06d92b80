"""A game master at the real window: keys go through Qt's shortcuts, clicks and drops through its hit test."""

import json
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QDockWidget,
    QFileDialog,
    QLabel,
    QScrollArea,
    QWidget,
)

from swimtracker.rolling import Roller
from swimtracker.ui.app import open_window
from swimtracker.ui.table.rows import Column
from tests.ui.seen import plain, without_mnemonic

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
BARE, CTRL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier
ALT = Qt.KeyboardModifier.AltModifier
_SHIFT = Qt.KeyboardModifier.ShiftModifier


class LoadedDice(Roller):
    """Each die shows the next of `faces` or, when those are used up, its best."""

    def __init__(self):
        self.faces = []

    def _sum(self, count, sides):
        return sum(self.faces.pop(0) if self.faces else sides for _ in range(count))


def files(*paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    return data


def text(words):
    data = QMimeData()
    data.setText(words)
    return data


class GameMaster:
    def __init__(self, qtbot, monkeypatch, folder):
        self._qtbot, self._monkeypatch, self.folder = qtbot, monkeypatch, folder
        self.window = None
        self.dice = LoadedDice()
        self.keys_pressed = 0

    # Opening and closing

    def launch(self, path=None, sample=None):
        self.quit()
        self.window = open_window(path, sample)
        self.session.roller = self.dice
        self.window.showNormal()
        if self.window.width() < 1366:  # the offscreen display is smaller than any laptop's
            self.window.resize(1366, 768)
        self.settle()

    def scene(self, *water, rules="pf1", title="Test", settings=None, start=True, **creatures):
        """`scene({"depth": 10}, Ada={"x": 5}, Bo={})`: they act in that order."""
        listed = [
            {"name": name, "initiative": 20 - 2 * number} | fields
            for number, (name, fields) in enumerate(creatures.items())
        ]
        script = {"title": title, "rules": rules, "settings": settings or {}, "water": water}
        self.launch(self.write("scene.json", json.dumps(script | {"creatures": listed})))
        assert not self.news
        if start:
            self.press("Space")

    def quit(self):
        if self.window:
            window, self.window = self.window, None
            assert window.close()
            window.deleteLater()
            # Their connections would keep them alive, and each closing goes through all that there are.
            for part in vars(window).values():
                if isinstance(part, QObject) and not part.parent():
                    part.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return path

    def settle(self):
        """Also does a window manager's job: the dialog in front, or else the window, gets the keys."""
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        front = self._front
        if front.isVisible() and QApplication.activeWindow() is not front:
            front.activateWindow()
            assert QTest.qWaitForWindowActive(front)

    @property
    def _front(self):
        active = QApplication.activeWindow()
        return self.dialog or (active if isinstance(active, QDockWidget) else self.window)

    def wait_until(self, holds):
        self._qtbot.waitUntil(lambda: bool(holds()), timeout=10_000)
        self.settle()

    # The keyboard

    def press(self, keys):
        """As in "u 1 2 Return Ctrl+Z". "/swim_up" is that line, and Enter."""
        for name in keys.split():
            if name[0] == "/" and name[1:]:
                self.line(name[1:].replace("_", " "))
                continue
            chord = QKeySequence(name)[0]
            key, modifiers = chord.key(), chord.keyboardModifiers()
            letter = chr(key) if key < 128 and not modifiers & CTRL else ""
            self._key(key, letter if modifiers & _SHIFT else letter.lower(), modifiers)

    def type(self, words):
        for letter in words:
            key = Qt.Key(ord(letter.upper())) if letter.isascii() else Qt.Key.Key_unknown
            self._key(key, letter, _SHIFT if letter.isupper() else BARE)

    def enter(self, words):
        self.type(str(words))
        self.press("Return")

    def line(self, words):
        self.press("/")
        self.enter(words)

    def _key(self, key, letter, modifiers):
        self.keys_pressed += 1
        front = QApplication.activePopupWidget() or self._front  # PySide drops the handle with its widget
        QTest.sendKeyEvent(QTest.KeyAction.Click, front.windowHandle(), key, letter, modifiers)
        self.settle()

    # The mouse

    def click(self, what, at=None, *, modifier=BARE, twice=False):
        """A widget, or a button by how its label begins."""
        widget = self.button(what) if isinstance(what, str) else what
        assert widget.isVisible() and widget.isEnabled()
        for area in widget.window().findChildren(QScrollArea):
            if area.widget().isAncestorOf(widget):
                area.ensureWidgetVisible(widget, 0, 0)
        click = QTest.mouseDClick if twice else QTest.mouseClick
        click(widget.window().windowHandle(), LEFT, modifier, _in_window(widget, at))
        self.settle()

    def buttons(self):
        found = (self.dialog or self.window).findChildren(QAbstractButton)
        return {each.accessibleName() or each.text(): each for each in found if each.isVisible()}

    def button(self, label):
        buttons = self.buttons()
        found = [label] if label in buttons else [name for name in buttons if name.startswith(label)]
        assert found, f"no button {label!r} among {list(buttons)}"
        return buttons[found[0]]

    def select(self, *names):
        for number, name in enumerate(names):
            self.click(*self.cell(name, "name"), modifier=CTRL if number else BARE)

    def open_cell(self, name, column):
        self.click(*self.cell(name, column), twice=True)

    def edit(self, name, column, words):
        self.open_cell(name, column)
        self.enter(words)

    def menu(self, *labels):
        """Clicks its way from the menu bar to an item, which must be enabled."""
        bar = self.window.menuBar()
        self.click(bar, bar.actionGeometry(item_of(bar, labels[0])).center())
        self.pick(*labels[1:])

    def pick(self, *labels):
        """From the menu that is open."""
        for label in labels:
            menu = QApplication.activePopupWidget()
            action = item_of(menu, label)
            assert action.isEnabled(), f"{label} is greyed out"
            middle = menu.actionGeometry(action).center()
            for step in range(8):  # a menu ignores a click until the mouse has moved in it
                QTest.mouseMove(menu.windowHandle(), middle + QPoint(step, 0))
            self.click(menu, middle)

    def right_click(self, widget, at):
        QTest.mouseClick(widget.window().windowHandle(), RIGHT, BARE, _in_window(widget, at))
        if not QApplication.activePopupWidget():
            reason = QContextMenuEvent.Reason.Mouse
            QApplication.sendEvent(widget, QContextMenuEvent(reason, at, widget.mapToGlobal(at)))
        self.settle()

    @contextmanager
    def holding_token(self, name, spot, modifier=BARE):
        """Drags a creature's token to a spot, and lets go at the end."""
        view, handle = self.window.water, self.window.windowHandle()
        start, end = (_in_window(view, view.point_of(at).toPoint()) for at in (self.creature(name).id, spot))
        for send, point, button in (
            (QTest.MouseAction.MousePress, start, LEFT),
            (QTest.MouseAction.MouseMove, end, Qt.MouseButton.NoButton),
        ):
            QTest.mouseEvent(send, handle, button, modifier, point)
        self.settle()
        yield
        QTest.mouseRelease(handle, LEFT, modifier, end)
        self.settle()

    def drag_token(self, name, spot, modifier=BARE):
        with self.holding_token(name, spot, modifier):
            pass

    @contextmanager
    def dragging(self, data, onto=None, at=None):
        """Holds `data` over a widget, by default the middle of the window, and lets go at the end."""
        point = _in_window(onto or self.window.centralWidget(), at)
        handle, how = self.window.windowHandle(), Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
        for kind in (QDragEnterEvent, QDragMoveEvent):
            QApplication.sendEvent(handle, kind(point, how, data, LEFT, _SHIFT))
        yield
        drop = QDropEvent(QPointF(point), how, data, LEFT, _SHIFT)
        QApplication.sendEvent(handle, drop)
        assert drop.isAccepted() and drop.dropAction() == Qt.DropAction.CopyAction
        self.settle()

    def drop(self, data, onto=None, at=None):
        with self.dragging(data, onto, at):
            pass

    def open_player_window(self):
        """Showing those whom it suggests."""
        self.press("F10")
        if self.session.asking:
            self.press("Return")
        self.window.activateWindow()

    def paste(self, words):
        QApplication.clipboard().setText(words)
        self.press("Ctrl+V")

    # Dialogs

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    def fields(self, name):
        found = [each for each in self.dialog.findChildren(QWidget) if each.accessibleName() == name]
        assert found, f"no field {name!r}"
        return found

    def fill(self, values, *, row=0, confirm=True):
        """By each field's name. Then presses Enter."""
        for name, value in values.items():
            field = self.fields(name)[row]
            field.setFocus()
            if isinstance(field, QCheckBox):
                field.setChecked(value)
            elif isinstance(field, QComboBox) and not field.isEditable():
                assert field.findText(value) >= 0, f"{name} doesn't offer {value}"
                field.setCurrentText(value)
            else:
                self.press("Ctrl+A Backspace")
                self.type(str(value))
        if confirm:
            self.press("Return")

    def will_choose(self, *paths, kind=""):
        """In the system's file dialog; with no path, Cancel."""
        names = [str(path) for path in paths]
        one = (names[0] if names else "", kind)
        for ask, answer in (("SaveFileName", one), ("OpenFileName", one), ("OpenFileNames", (names, kind))):
            self._monkeypatch.setattr(QFileDialog, f"get{ask}", lambda *_, answer=answer: answer)

    # What is on the screen

    @property
    def session(self):
        return self.window.session

    @property
    def state(self):
        return self.session.state

    @property
    def order(self):
        model = self.window.model
        return [model.index(row, Column.NAME).data() for row in range(model.rowCount())]

    def index(self, name, column):
        return self.window.model.index(self.order.index(name), Column[column.upper()])

    def cell(self, name, column):
        table, index = self.window.table, self.index(name, column)
        table.scrollTo(index)
        return table.viewport(), table.visualRect(index).center()

    def row(self, name):
        return {column.name.lower(): self.index(name, column.name).data() for column in Column}

    def column(self, column):
        return [self.index(name, column).data() for name in self.order]

    def tip(self, name, column):
        return plain(self.index(name, column).data(Qt.ItemDataRole.ToolTipRole))

    def creature(self, name):
        return self.state.creatures[self.order.index(name)]

    @property
    def turn(self):
        return self.window.turn.heading.text().removesuffix("'s turn")

    @property
    def panel(self):
        """All that the turn panel says."""
        return "\n".join(
            spaced(each.text()) for each in self.window.turn.findChildren(QLabel) if each.isVisible()
        )

    @property
    def rows(self):
        """Of the one line."""
        return [each.choice.title for each in self.window.turn.line.rows] if self.session.typing else []

    @property
    def asked(self):
        return spaced(self.window.turn.roll.asks.text()) if self.window.turn.roll.isVisible() else ""

    @property
    def picture_says(self):
        """The note beside a dragged token."""
        outcome = self.window.water.outcome
        return spaced(f"{outcome.heading}\n{outcome.details}") if outcome else ""

    @property
    def news(self):
        return self.window.news.message.text() if self.window.news.isVisible() else ""

    @property
    def log(self):
        return self.window.log.toPlainText()

    @property
    def last_line(self):
        return self.log.splitlines()[-1]

    @property
    def shelf(self):
        model = self.window.library.model
        return [model.index(row).data() for row in range(model.rowCount())]

    @property
    def at_the_table(self):
        """Whether that is where the keys go."""
        return QApplication.focusWidget() is self.window.table


def spaced(words):
    return words.replace("\N{NO-BREAK SPACE}", " ")


def item_of(menu, label):
    items = {
        without_mnemonic(each.text()).partition("\t")[0]: each for each in menu.actions() if each.isVisible()
    }
    assert label in items, f"no item {label!r} among {list(items)}"
    return items[label]


def _in_window(widget, at):
    return widget.mapTo(widget.window(), widget.rect().center() if at is None else at)
