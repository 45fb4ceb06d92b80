"""The frame that all our dialogs share."""

from collections.abc import Callable, Sequence
from typing import cast

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QScrollArea,
    QSizePolicy,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from swimtracker.core.model.steps import Step
from swimtracker.errors import UserError
from swimtracker.rolling import TypedDice
from swimtracker.ui.session import Session, try_out
from swimtracker.ui.widgets.basic import screen_of
from swimtracker.ui.widgets.markup import label, title_text
from swimtracker.ui.widgets.theme import colours

_LEAST_EMS = 22


class _Scroller(QScrollArea):
    """As large as its page while the screen has room."""

    def sizeHint(self) -> QSize:
        page, em = self.widget(), self.fontMetrics().height()
        room = screen_of(self.window().parentWidget() or self).availableSize() - QSize(40, 9 * em)
        wanted = page.sizeHint().expandedTo(page.minimumSize()).expandedTo(QSize(_LEAST_EMS * em, 0))
        if page.hasHeightForWidth():
            wanted.setHeight(page.heightForWidth(wanted.width()))
        bar = self.verticalScrollBar().sizeHint().width()
        bars = QSize(bar * (wanted.height() > room.height()), bar * (wanted.width() > room.width()))
        return (wanted + bars + QSize(2, 2)).boundedTo(room)


class ModalWindow(QDialog):
    """Gives the keyboard back as it closes, which not every X11 desktop does."""

    def done(self, result: int) -> None:
        super().done(result)
        if parent := self.parentWidget():
            parent.activateWindow()


class Dialog(ModalWindow):
    """`done` may raise a UserError: then the dialog says why, and keeps all that was typed."""

    def __init__(
        self, parent: QWidget, title: str, page: QWidget, done: Callable[[], object] | None, verb: str = "OK"
    ) -> None:
        super().__init__(parent)
        self._done = done
        self.setWindowTitle(title_text(title))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.error, self.scroller = label(wrap=True), _Scroller()
        self.error.setStyleSheet(f"color: {colours().bad.name()}")
        self.error.hide()
        self.scroller.setWidget(page)
        self.scroller.setWidgetResizable(True)
        self.scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        kinds = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel if done else kinds.Close, self)
        if done:
            self.buttons.button(kinds.Ok).setText(verb)
            self.buttons.button(kinds.Ok).setDefault(True)
        for button in self.buttons.buttons():
            button.setIcon(QIcon())  # the style's own are of another design
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        self.help, foot = label(wrap=True, dim=True), QHBoxLayout()
        self.help.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.help.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        foot.addWidget(self.help, 1)
        foot.addWidget(self.buttons)
        column.addWidget(self.scroller, 1)
        column.addWidget(self.error)
        column.addLayout(foot)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._show_help)

    def _show_help(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and new.window() is self:
            self.help.setText(new.whatsThis())

    def present(self, focus: QWidget | None = None) -> None:
        self.resize(self.sizeHint())
        self.open()
        self.activateWindow()
        if focus:
            focus_on(focus)

    def grow(self) -> None:
        """To hold what has been added to it."""
        self.scroller.updateGeometry()
        self.resize(self.size().expandedTo(self.sizeHint()))

    def submit(self) -> None:
        """As OK does, unless that has closed it already."""
        if self.isVisible():
            self.accept()

    def accept(self) -> None:
        try:
            if self._done:
                self._done()
        except UserError as error:
            self.show_error(str(error))
        else:
            super().accept()

    def show_error(self, reason: str) -> None:
        """Says what is wrong or, with no reason, nothing any more."""
        self.error.setText(reason)
        self.error.setVisible(bool(reason))
        self.grow()


def focus_on(field: QWidget) -> None:
    """Turns to its tab, if it is on one, and selects its text so that typing replaces it."""
    tabs: QTabWidget
    for tabs in field.window().findChildren(QTabWidget):
        for number in range(tabs.count()):
            if tabs.widget(number).isAncestorOf(field):
                tabs.setCurrentIndex(number)
    field.setFocus()
    if isinstance(field, QLineEdit):
        field.selectAll()


def taking(session: Session, make_steps: Callable[[TypedDice], Sequence[Step]]) -> Callable[[], None]:
    """A dialog's `done` that takes steps. Those that make no sense are refused while it is still open."""

    def done() -> None:
        dice = TypedDice(session.roller)
        steps = make_steps(dice)
        try_out(session.state, steps)
        session.take(*dice.steps, *steps)

    return done
