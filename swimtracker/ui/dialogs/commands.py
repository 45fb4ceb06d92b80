"""The list of commands: find one, run it, or change its key."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from swimtracker.errors import UserError
from swimtracker.ui.commands.keys import key_name, key_of
from swimtracker.ui.commands.menus import Menus
from swimtracker.ui.dialogs.base import ModalWindow
from swimtracker.ui.widgets.basic import Button, Choice, screen_of
from swimtracker.ui.widgets.markup import label
from swimtracker.ui.widgets.theme import colours, sized


def matching(rows: Iterable[Choice], query: str) -> list[Choice]:
    """Those with every word of the query, or with that key. The likeliest come first."""
    words = query.casefold().split()
    if not words:
        return list(rows)

    def rank(row: Choice) -> int | None:
        label = row.title.casefold()
        if "".join(words) == row.key.casefold():
            return 0
        if label.startswith(" ".join(words)):
            return 1
        if all(f" {word}" in f" {label}" for word in words):
            return 2
        return 3 if all(word in f"{row.menu.casefold()} {label}" for word in words) else None

    ranked = [(not row.enabled, found, row) for row in rows if (found := rank(row)) is not None]
    return [row for *_, row in sorted(ranked, key=lambda each: each[:2])]


_Key = Qt.Key
_ENTER = (_Key.Key_Return, _Key.Key_Enter)
_SCROLLING = (_Key.Key_Up, _Key.Key_Down, _Key.Key_PageUp, _Key.Key_PageDown)
_MODIFIERS = (
    *(_Key.Key_Shift, _Key.Key_Control, _Key.Key_Alt, _Key.Key_AltGr, _Key.Key_Meta),
    *(_Key.Key_Super_L, _Key.Key_Super_R, _Key.Key_CapsLock, _Key.Key_NumLock, _Key.Key_unknown, 0),
)
_FIXED_KEYS = ("escape",)
_ADVICE = "Enter runs the marked command."


class CommandList(ModalWindow):
    def __init__(self, parent: QWidget, menus: Menus) -> None:
        super().__init__(parent)
        self._menus = menus
        self._all, self.rows = menus.listed(), list[Choice]()
        self._changing: Choice | None = None  # the command whose new key is awaited
        self._clash: QKeySequence | None = None  # another command's key, offered once already
        self.setWindowTitle("Commands and keys")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        self.search, self.list, self.note = QLineEdit(), QTreeWidget(), label(wrap=True)
        self.search.setAccessibleName("Find a command")
        self.search.setPlaceholderText("Type part of a command's name, or a key")
        self.search.textChanged.connect(self._fill)
        self.search.installEventFilter(self)
        self.list.setAccessibleName("Commands")
        self.list.setHeaderLabels(["Command", "Key", "Menu"])
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.itemDoubleClicked.connect(self._run)
        self.list.itemPressed.connect(lambda: self._stop_changing(_ADVICE))
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        em = self.fontMetrics().height()
        self.list.setColumnWidth(1, 7 * em)
        self.list.setColumnWidth(2, 6 * em)
        self.note.setMinimumHeight(2 * self.fontMetrics().lineSpacing())

        buttons = QHBoxLayout()
        buttons.addWidget(Button("Change its key (F2)", self._start_changing))
        buttons.addWidget(Button("Restore its default key", self._restore))
        buttons.addStretch()
        buttons.addWidget(Button("Run", self._run))
        buttons.addWidget(Button("Close", self.reject))
        column = QVBoxLayout(self)
        for widget in (self.search, self.list, self.note):
            column.addWidget(widget)
        column.addLayout(buttons)
        self.resize(38 * em, min(32 * em, screen_of(parent).availableSize().height() - 4 * em))
        self._fill()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The search keeps the focus, and so also gets the arrows, Enter and any new key."""
        if not isinstance(event, QKeyEvent):
            return False
        if self._changing and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        if event.type() != QEvent.Type.KeyPress:
            return False
        if self._changing:
            if not event.isAutoRepeat():
                self._take_key(self._changing, event)
        elif event.key() in _SCROLLING:
            QApplication.sendEvent(self.list, event)
        elif event.key() in _ENTER:
            self._run()
        elif event.key() == _Key.Key_F2:
            self._start_changing()
        else:
            return False
        return True

    @property
    def _marked(self) -> Choice | None:
        return self.rows[self.list.currentIndex().row()] if self.rows else None

    def _fill(self) -> None:
        self.rows, theme = matching(self._all, self.search.text()), colours()
        self.list.clear()
        for row in self.rows:
            item = QTreeWidgetItem(self.list, [row.title, row.key, row.menu])
            item.setFont(1, sized(self.font(), bold=True))
            item.setForeground(2, theme.dim)
            if not row.enabled:
                font = sized(self.font())
                font.setItalic(True)
                item.setFont(0, font)
                item.setForeground(0, theme.dim)
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self.note.setText(_ADVICE if self.rows else "No command has those words.")

    def _run(self) -> None:
        row = self._marked
        if row and row.enabled:
            self.accept()
            row.run()
        elif row:
            self.note.setText(f'"{row.title}" can\'t be done just now.')

    def _start_changing(self) -> None:
        row = self._marked
        self.search.setFocus()
        if row and row.id not in _FIXED_KEYS:
            self._changing, self._clash = row, None
            self.note.setText(
                f'Press the new key for "{row.title}". Backspace leaves it with none, and Esc cancels.'
            )
        elif row:
            self.note.setText(f'The key of "{row.title}" can\'t be changed.')

    def _stop_changing(self, note: str) -> None:
        self._changing = None
        self.note.setText(note)

    def _take_key(self, row: Choice, event: QKeyEvent) -> None:
        if event.key() in _MODIFIERS:
            return
        key = self._clash if self._clash and event.key() in _ENTER else key_of(event)
        if event.key() == _Key.Key_Escape:
            self._stop_changing("The key stays as it was.")
        elif key == QKeySequence(_Key.Key_Backspace):
            self._menus.set_key(row.id, QKeySequence())
            self._show_change(row)
        else:
            try:
                self._menus.check_key(key)
            except UserError as error:
                self.note.setText(f"{error} Press another key, or Esc.")
                return
            other = self._menus.owner_of(key)
            if other in (None, row.id) or key == self._clash:
                self._menus.set_key(row.id, key)
                self._show_change(row)
            else:
                self._clash = key
                name = next(each.title for each in self._all if each.id == other)
                self.note.setText(
                    f'{key_name(key)} is a key of "{name}". Enter takes it. Or press another key, or Esc.'
                )

    def _restore(self) -> None:
        self.search.setFocus()
        if (row := self._marked) and row.id not in _FIXED_KEYS:
            self._menus.set_key(row.id, None)
            self._show_change(row)

    def _show_change(self, row: Choice) -> None:
        """Also names any command that lost its key, or got it back."""
        before, self._all = {each.id: each.key for each in self._all}, self._menus.listed()
        changed = [each for each in self._all if each.id == row.id or each.key != before[each.id]]
        self._fill()
        number = next((n for n, each in enumerate(self.rows) if each.id == row.id), 0)
        self.list.setCurrentIndex(self.list.model().index(number, 0))
        self._stop_changing(" ".join(f'"{each.title}" now has {each.key or "no key"}.' for each in changed))
