"""Buttons for what can be done: the first few with their figures, and the rest small, side by side."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QEnterEvent, QFontMetrics, QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from swimtracker.ui.widgets.basic import Choice, FlatButton
from swimtracker.ui.widgets.theme import colours, sized

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_WRAP = Qt.TextFlag.TextWordWrap
_ELIDE = Qt.TextElideMode.ElideRight
_PAD, _RIM, _GAP = 7, 3, 4  # within a button, at its sides and above and below; between buttons
_MAX_LINES = 3  # of a title, and of its details


class _Fonts:
    def __init__(self, widget: QWidget) -> None:
        self.bold, self.small = sized(widget.font(), bold=True), sized(widget.font(), 0.9)
        self.bold_metrics, self.small_metrics = QFontMetrics(self.bold), QFontMetrics(self.small)
        self.size_of = lru_cache(maxsize=512)(self._size_of)

    def key_width(self, key: str) -> int:
        return self.small_metrics.horizontalAdvance(key) + _PAD if key else 0

    def _size_of(self, title: str, details: str, key: str, width: int) -> tuple[int, int]:
        """Of a button in a list of that width."""
        small = self.small_metrics
        if not details:
            wanted = small.horizontalAdvance(title) + self.key_width(key) + 2 * _PAD + 2
            return min(width, wanted), small.height() + 2 * _RIM + 2
        text = small.boundingRect(QRect(0, 0, width - 2 * _PAD, 0), _WRAP, details).height() * bool(
            details.strip()
        )
        heading = self.title_height(title, width - 2 * _PAD - self.key_width(key))
        return width, heading + min(text, _MAX_LINES * small.lineSpacing()) + 2 * _RIM

    def title_height(self, title: str, width: int) -> int:
        """Of a large button's, which may name several targets."""
        wrapped = self.bold_metrics.boundingRect(QRect(0, 0, width, 0), _WRAP, title).height()
        return min(wrapped, _MAX_LINES * self.bold_metrics.lineSpacing())


class OptionButton(FlatButton):
    hovered = Signal(object)  # its move, or None

    def __init__(self, options: "OptionList") -> None:
        super().__init__()
        self.setParent(options)
        self.entry: Choice | None = None
        self.is_marked = False
        self._options = options
        self._shown = ("", "", "")
        self.clicked.connect(self._run)

    def offer(self, entry: Choice, *, large: bool, is_marked: bool) -> None:
        self.entry = entry
        if is_marked != self.is_marked:
            self.is_marked = is_marked
            self.update()
        shown = (entry.title, entry.details if large else "", entry.short_key)
        self.setAccessibleDescription(entry.details)
        if shown != self._shown:
            self._shown = shown
            self.setAccessibleName(entry.title)
            self.update()
        if self.underMouse():
            self.hovered.emit(entry.move)

    def paintEvent(self, event: QPaintEvent) -> None:
        (title, details, key), fonts, theme = self._shown, self._options.fonts, colours()
        box = self.rect().adjusted(_PAD, _RIM, -_PAD, -_RIM)
        room = box.width() - fonts.key_width(key)
        with QPainter(self) as painter:
            self.paint_face(painter, marked=self.is_marked)
            painter.setFont(fonts.small)
            painter.setPen(theme.accent)
            if details:
                height = fonts.title_height(title, room)
                painter.drawText(
                    QRect(box.left(), box.top(), box.width(), fonts.bold_metrics.height()), _RIGHT, key
                )
                painter.setPen(theme.dim)
                painter.drawText(box.adjusted(0, height, 0, 0), _WRAP, details)
                painter.setFont(fonts.bold)
                painter.setPen(theme.dim if self.entry and self.entry.is_refused else theme.text)
                painter.drawText(QRect(box.left(), box.top(), room, height), _WRAP, title)
            else:
                painter.drawText(box, _RIGHT, key)
                painter.setPen(theme.text)
                painter.drawText(box, _LEFT, fonts.small_metrics.elidedText(title, _ELIDE, room))

    def enterEvent(self, event: QEnterEvent) -> None:
        self.hovered.emit(self.entry.move if self.entry else None)

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)

    def _run(self) -> None:
        if self.entry:
            self.entry.run()


class OptionList(QWidget):
    """Places its buttons itself: with a layout, each one shown would lay out the whole panel at once."""

    hovered = Signal(object)

    def __init__(self, tab_from: QWidget) -> None:
        super().__init__()
        self.buttons: list[OptionButton] = []
        self.fonts = _Fonts(self)
        self._tab_from = tab_from
        self._entries: Sequence[Choice] = ()
        self._room: QSize | None = None
        self._marked = -1

    def offer(self, entries: Sequence[Choice], room: QSize | None = None, marked: int = -1) -> None:
        """As many are large as fit into `room`, and at least the first. With no `room`, all are."""
        self._entries, self._room, self._marked = entries, room, marked
        while len(self.buttons) < len(entries):
            self._add_button()
        self._place()
        self.setVisible(bool(entries))

    def event(self, event: QEvent) -> bool:
        """A button passes its tooltip on to here. That saves running Python for each of its own events."""
        if isinstance(event, QHelpEvent) and isinstance(button := self.childAt(event.pos()), OptionButton):
            tip = button.entry and button.entry.tip
            QToolTip.showText(event.globalPos(), tip() if tip else "", button)
            return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._place()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.fonts = _Fonts(self)
            self._place()

    def _place(self) -> None:
        entries, room = self._entries, self._room
        large = max((n for n, entry in enumerate(entries, 1) if entry.details), default=0)
        # Not by its own width: if a scroll bar made it shorter, Qt would show and hide that without end.
        while (
            room is not None and large > 1 and self._boxes(large, room.width())[-1].bottom() >= room.height()
        ):
            large -= 1
        boxes = self._boxes(large, self.width())
        for index, (button, entry, box) in enumerate(zip(self.buttons, entries, boxes, strict=False)):
            button.offer(entry, large=index < large, is_marked=index == self._marked)
            button.setGeometry(box)
        for index, button in enumerate(self.buttons):
            if button.isHidden() == (index < len(entries)):
                button.setVisible(index < len(entries))
        self.setFixedHeight(boxes[-1].bottom() + 1 if boxes else 0)

    def _boxes(self, large: int, width: int) -> list[QRect]:
        """Where each button goes, if so many are large."""
        boxes = []
        x = y = row_height = 0
        for index, entry in enumerate(self._entries):
            wide, high = self.fonts.size_of(
                entry.title, entry.details * (index < large), entry.short_key, width
            )
            if x and x + wide > width:
                x, y = 0, y + row_height + _GAP
            boxes.append(QRect(x, y, wide, high))
            x, row_height = x + wide + _GAP, high
        return boxes

    def _add_button(self) -> None:
        button = OptionButton(self)
        button.hovered.connect(self.hovered)
        QWidget.setTabOrder(self.buttons[-1] if self.buttons else self._tab_from, button)
        self.buttons.append(button)
