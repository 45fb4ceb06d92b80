"""A strip beside the table for news, or for an offer that can wait."""

from collections.abc import Callable, Sequence
from typing import Literal

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QSizePolicy, QWidget

from swimtracker.ui.widgets.basic import Button
from swimtracker.ui.widgets.markup import label, say, tooltip
from swimtracker.ui.widgets.theme import colours

Tone = Literal["news", "warn", "bad"]
ButtonAction = tuple[str, Callable[[], object]]  # its label, and what it does
_MAX_IN_A_TOOLTIP = 30
_MARGIN = 4


class Banner(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tone: Tone = "news"
        self._action: Callable[[], object] = self.hide
        self._other_action: Callable[[], object] = self.hide
        self.message, self.progress = label(wrap=True), QProgressBar()
        self.progress.setAccessibleName("Progress")
        self.button = Button("OK", lambda: self._action())
        self._other_button = Button("", lambda: self._other_action())
        row = QHBoxLayout(self)
        row.setContentsMargins(14, _MARGIN, 6, _MARGIN)
        row.addWidget(self.message, 3)
        row.addWidget(self.progress, 1)
        row.addWidget(self.button)
        row.addWidget(self._other_button)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def say(
        self,
        text: str,
        tone: Tone = "news",
        action: ButtonAction | None = None,
        more: Sequence[str] = (),
        other_action: ButtonAction | None = None,
    ) -> None:
        """`more` is for its tooltip."""
        name, self._action = action or ("OK", self.hide)
        other_name, self._other_action = other_action or ("", self.hide)
        self.tone = tone
        self.message.setText(text)
        self.message.setToolTip(tooltip(*map(say, more[:_MAX_IN_A_TOOLTIP])))
        self.button.say(name)
        self._other_button.say(other_name)
        self._other_button.setVisible(other_action is not None)
        self.progress.hide()
        self.show()
        self.update()

    def line_height(self) -> int:
        """Its height with one line of text."""
        return self.button.sizeHint().height() + 2 * _MARGIN

    def show_progress(self, text: str, done: int, total: int, cancel: Callable[[], object]) -> None:
        """Other news that came meanwhile stays until it is dismissed."""
        if self.isHidden():
            self.say(text, action=("Cancel", cancel))
            self.progress.show()
        elif not self.progress.isHidden():
            self.message.setText(text)
        self.progress.setRange(0, 100 if total else 0)
        self.progress.setValue(100 * done // max(1, total))

    def dismiss(self) -> None:
        """Cancels any work in progress."""
        is_working = self.progress.isVisible()
        self.hide()  # first, since cancelling has news of its own
        if is_working:
            self._action()

    def step_aside(self) -> None:
        """Play has gone on, so what it says is old news."""
        if self.progress.isHidden():
            self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        wash, edge = {
            "news": (theme.current, theme.accent),
            "warn": (theme.warn_wash, theme.warn_fill),
            "bad": (theme.bad_wash, theme.bad),
        }[self.tone]
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), wash)
            painter.fillRect(0, 0, 5, self.height(), edge)
