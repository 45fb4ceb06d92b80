"""Dragging creatures and scenery: what a drag holds, and the widgets that light up to take it."""

from collections.abc import Sequence

import msgspec
from PySide6.QtCore import QEvent, QMimeData, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QDragMoveEvent, QDropEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from swimtracker.importers.found import ImportedCreature
from swimtracker.ui.widgets.theme import colours, sized

CREATURES_FORMAT = "application/x-swimtracker-creatures"
SCENERY_FORMAT = "application/x-swimtracker-scenery"


def pack(creatures: Sequence[ImportedCreature]) -> QMimeData:
    data = QMimeData()
    data.setData(CREATURES_FORMAT, msgspec.json.encode(creatures))
    return data


def unpack(data: QMimeData) -> list[ImportedCreature]:
    return msgspec.json.decode(bytes(data.data(CREATURES_FORMAT).data()), type=list[ImportedCreature])


def pack_scenery(name: str) -> QMimeData:
    data = QMimeData()
    data.setData(SCENERY_FORMAT, name.encode())
    return data


def scenery_in(data: QMimeData) -> str:
    """The name of the piece or the scene, or "" if it holds none."""
    return bytes(data.data(SCENERY_FORMAT).data()).decode()


class DropZone(QWidget):
    """Lies over `area` while something is dragged over it, or over one of `inner`."""

    dropped = Signal(object)  # the QMimeData, which lasts only until the slot returns

    def __init__(self, area: QWidget, invitation: str, *inner: QWidget, own_creatures: bool = True) -> None:
        super().__init__(area)
        self._area, self._invitation, self._own_creatures = area, invitation, own_creatures
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        for widget in (area, *inner):
            widget.setAcceptDrops(True)
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DragLeave:
            self.hide()
        if not isinstance(event, QDropEvent) or not self._takes(event.mimeData()):
            return False
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would have the source delete its file
        event.accept()
        if isinstance(event, QDragMoveEvent):
            self.setGeometry(self._area.rect())
            self.raise_()
            self.show()
        else:
            self.hide()
            self.dropped.emit(event.mimeData())
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        wash = QColor(theme.current)
        wash.setAlpha(215)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.accent, 3, Qt.PenStyle.DashLine))
            painter.setBrush(wash)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(4, 4, -4, -4), 10, 10)
            painter.setPen(theme.text)
            painter.setFont(sized(self.font(), 1.3, bold=True))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self.rect().adjusted(12, 0, -12, 0), flags, self._invitation)

    def _takes(self, data: QMimeData) -> bool:
        if data.hasFormat(CREATURES_FORMAT):
            return self._own_creatures
        return data.hasUrls() or data.hasText() or data.hasHtml() or data.hasImage()
