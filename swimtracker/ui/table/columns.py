"""The table's columns: how wide each is, and the header above them."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QWidget

from swimtracker.ui.table.model import ALIGNMENTS, LEFT, CreatureModel
from swimtracker.ui.table.painter import PAD
from swimtracker.ui.table.rows import FOLD_ID, Column
from swimtracker.ui.widgets.theme import colours, sized

_USUAL = {
    Column.INIT: "▶ 288",
    Column.PLACE: "under the roof",
    Column.ALONG: "−188",
    Column.BREATH: "suffocating !!!!!",
    Column.ODDS: "> 99 % ",
    Column.HP: "−88/188",
    Column.AC: "88↓",
    Column.SWIM: "+18",
}
_FIRST_TO_GO = (Column.SWIM, Column.ALONG, Column.AC)
_ACROSS = Qt.Orientation.Horizontal


def column_widths(
    model: CreatureModel, width_of: Callable[[str], int], em: int, room: int
) -> dict[Column, int]:
    """Figures get what they need; names and statuses share the rest. A narrow table drops some, as 0."""

    texts = zip(model.headings, *(row.texts for row in model.rows if row.id != FOLD_ID), strict=True)
    wanted = [(heading, max(cells, key=len, default="")) for heading, *cells in texts]

    def needed(column: Column, least: str) -> int:
        return max(map(width_of, (least, *wanted[column]))) + 2 * PAD

    widths = {column: needed(column, least) for column, least in _USUAL.items()}
    for column in _FIRST_TO_GO:
        if room - sum(widths.values()) < 14 * em:
            widths[column] = 0
    spare = room - sum(widths.values())
    name = int(needed(Column.NAME, "Sahuagin 10") * 1.2) + em + PAD
    widths[Column.NAME] = min(name, max(7 * em, spare // 2))
    spare -= widths[Column.NAME]
    extra = max(0, min(6 * em, (spare - 18 * em) // 3))
    widths[Column.BREATH] += extra
    widths[Column.STATUS] = max(4 * em, spare - extra)
    return widths


class ColumnHeader(QHeaderView):
    def __init__(self, table: QWidget) -> None:
        super().__init__(_ACROSS, table)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def sizeHint(self) -> QSize:
        """Qt would ask the model about each heading, at each step."""
        return QSize(0, self.fontMetrics().height() + PAD)

    def paintSection(self, painter: QPainter, box: QRect, column: int) -> None:
        theme, alignment = colours(), ALIGNMENTS[column]
        painter.fillRect(box, theme.base)
        painter.fillRect(box.left(), box.bottom(), box.width(), 1, theme.line)
        painter.setFont(sized(self.font(), 0.9))
        painter.setPen(theme.dim)
        box = box.adjusted(PAD if alignment is LEFT else 0, 0, 0, 0)
        text = self.model().headerData(column, _ACROSS)
        painter.drawText(
            box, alignment, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        )
