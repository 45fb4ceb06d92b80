"""Where the keys go, so that keys meant for one thing never land in another."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QDockWidget,
    QLineEdit,
    QMainWindow,
    QStackedWidget,
    QWidget,
)

from swimtracker.ui.commands.keys import COMMAND_MODIFIERS, NUMBER_KEYS, key_of, latin_letter
from swimtracker.ui.commands.menus import Menus
from swimtracker.ui.controllers.fast_forward import FastForward
from swimtracker.ui.controllers.selection import Selection
from swimtracker.ui.mode import Playing, TextQuestion
from swimtracker.ui.panels.turn.panel import TurnPanel
from swimtracker.ui.session import Session
from swimtracker.ui.table.view import CreatureTable
from swimtracker.ui.widgets.banner import Banner

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_KEY_EVENTS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
_ERASING = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)

# Holds a number that nothing asked for. Otherwise the d of "2d6" would swim down.
_UNASKED = TextQuestion(
    "No roll or amount is asked for",
    accept=lambda text, _: None,
    preview=lambda text, _: "Enter or Esc drops this, and changes nothing.",
)


class Keyboard(QObject):
    def __init__(
        self,
        window: QMainWindow,
        session: Session,
        menus: Menus,
        pages: QStackedWidget,
        table: CreatureTable,
        selection: Selection,
        turn: TurnPanel,
        banner: Banner,
        fast_forward: FastForward,
    ) -> None:
        """`pages` shows the table, or what stands in its place."""
        super().__init__(window)
        self._window, self._session, self._pages, self._table = window, session, pages, table
        self._turn, self._banner, self._fast_forward = turn, banner, fast_forward
        self._menus, self._selection = menus, selection
        self._was_typing = False
        self._just_acted = False  # a creature acted, and the GM has not touched the table since
        session.about_to_change.connect(self._note_typing)
        session.views_updated.connect(self._after_change)
        session.acted.connect(self._note_action)
        table.pressed.connect(self._forget_action)
        table.chosen.connect(self._forget_action)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    @property
    def is_free(self) -> bool:
        """Whether a step that the GM didn't take just now would interrupt nothing."""
        playing = isinstance(self._session.mode, Playing) and not self._session.refused
        return playing and not QApplication.activeModalWidget()

    def return_focus(self) -> None:
        """To the question that waits or, with none, to the table."""
        target, active = self._turn.prompt or self._pages.currentWidget(), QApplication.activeWindow()
        target.setFocus()
        if active is not target.window() and isinstance(active, QDockWidget | QMainWindow):
            target.activateWindow()  # a panel that was pulled out is a window of its own

    def escape(self) -> None:
        """Backs out of one thing, the most pressing first."""
        session = self._session
        if session.advancing:
            self._fast_forward.stop()
        elif not session.ready or session.refused:
            session.dismiss()
        elif self._banner.isVisible():
            self._banner.dismiss()
        elif QApplication.focusWidget() is self._table:
            self._selection.deselect()
        self.return_focus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Sees the keys of whichever widget of the window has the focus."""
        if event.type() not in _KEY_EVENTS:
            return False
        assert isinstance(event, QKeyEvent) and isinstance(watched, QWidget)
        pressed = event.type() == QEvent.Type.KeyPress
        if not pressed and _is_field(watched) and event.key() in _ERASING:
            event.accept()  # ⌘⌫ erases text on macOS, and must not remove a creature
            return True
        if event.modifiers() & COMMAND_MODIFIERS:
            return pressed and not _is_field(watched) and self._run_by_position(event)
        if _is_field(watched):
            return pressed and self._help_with_roll(event)
        return self._outside_a_field(watched, event, pressed)

    def _outside_a_field(self, watched: QWidget, event: QKeyEvent, pressed: bool) -> bool:
        """Returns whether the key was used up. Before each press, Qt asks whether it may be a shortcut."""
        if pressed and event.text() and event.text() in NUMBER_KEYS:
            self._session.ask(_UNASKED)
        # By the key and not its text: the event that macOS's menu bar sends has none.
        printable = Qt.Key.Key_Space <= event.key() < Qt.Key.Key_Escape or event.key() == Qt.Key.Key_unknown
        enter_in_table = event.key() in _ENTER and watched is self._table
        if (prompt := self._turn.prompt) and (printable or enter_in_table):
            event.accept()  # so that it runs no command
            if pressed and event.key() == Qt.Key.Key_Space and prompt.isAncestorOf(watched):
                return False  # it ticks the prompt's own check box
            if pressed:
                prompt.field.setFocus()
                prompt.field.event(event)
            return True
        if not pressed:
            return False
        if not printable:
            just_acted, self._just_acted = self._just_acted, False
            return enter_in_table and just_acted  # it was meant for a roll that turned out not to be needed
        return self._run_by_position(event)

    def _run_by_position(self, event: QKeyEvent) -> bool:
        """On a layout with no Latin letters, runs the command of the letter that a US keyboard has there."""
        id = self._menus.owner_of(key_of(event)) if latin_letter(event) else None
        if id and (self._menus.commands[id].repeats or not event.isAutoRepeat()):
            self._menus.actions[id].trigger()
        return bool(id)

    def _help_with_roll(self, event: QKeyEvent) -> bool:
        prompt = self._turn.prompt
        if not (prompt and self._session.question):
            return False
        if letter := latin_letter(event):  # for the n of n20 and the d of 1d20
            prompt.field.insert(letter.lower())
        elif event.key() in _ENTER and prompt.field.text().isspace():
            prompt.field.clear()  # a stray Space can't be seen, and would have every Enter refused
        else:
            return False
        return True

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new and self._window in (new.window(), self._owner_of_dock(new)):
            new.installEventFilter(self)

    @staticmethod
    def _owner_of_dock(widget: QWidget) -> QWidget | None:
        return widget.window().parentWidget() if isinstance(widget.window(), QDockWidget) else None

    def _note_action(self) -> None:
        self._just_acted = True

    def _forget_action(self) -> None:
        self._just_acted = False

    def _note_typing(self) -> None:
        focus = QApplication.focusWidget()
        elsewhere = focus and not (self._table.isAncestorOf(focus) or self._turn.isAncestorOf(focus))
        self._was_typing = bool(focus and elsewhere and _is_field(focus))

    def _after_change(self) -> None:
        # Work that ends in the background must not turn the rest of a search into commands.
        if self._session.asking or not self._was_typing:
            self.return_focus()


def _is_field(widget: QWidget) -> bool:
    return isinstance(widget, QLineEdit | QAbstractSpinBox)
