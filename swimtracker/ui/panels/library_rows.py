"""How the library's list shows a creature or a party, and the stat block that a click on one brings up."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from swimtracker.core.handlers.roster import build
from swimtracker.core.refusal import Refusal
from swimtracker.core.stat_block import BlockLine, StatBlock, TextRun
from swimtracker.importers.found import ImportedCreature
from swimtracker.library import Party
from swimtracker.library.heroes import as_creature
from swimtracker.rules import ruleset
from swimtracker.ui.table.model import Index
from swimtracker.ui.widgets.marks import draw_side_mark
from swimtracker.ui.widgets.theme import colours, sized
from swimtracker.wording.heroes import how_it_is

ROW = Qt.ItemDataRole.UserRole  # a `LibraryRow`
_PAD = 4
_MIDDLE, _ELIDE = Qt.AlignmentFlag.AlignVCenter, Qt.TextElideMode.ElideRight
_CLUSTER = ((-1, 0.8), (1, 0.8), (0, -0.9))


class LibraryRow(NamedTuple):
    name: str
    side: str
    rating: str  # or a party's size
    is_party: bool = False


def row_of(item: Party | ImportedCreature) -> LibraryRow:
    if isinstance(item, Party):
        return LibraryRow(item.name, "party", f"party of {len(item.creatures)}", is_party=True)
    rules = ruleset(item.rules)
    try:
        creature = build(rules, item.fields)
    except Refusal:  # its stat block says why
        return LibraryRow(item.name, "neutral", "?")
    return LibraryRow(item.name, creature.side, rules.sheet.rating(creature))


def stat_block_of(item: Party | ImportedCreature) -> StatBlock:
    if isinstance(item, Party):
        return StatBlock(tuple(map(_member, item.creatures)), row_of(item).rating.capitalize())
    rules = ruleset(item.rules)
    try:
        return rules.sheet.stat_block(rules, build(rules, item.fields))
    except Refusal as refusal:
        return StatBlock(((TextRun(f"It can't join a fight as it is: {refusal}", "warning"),),))


def _member(hero: ImportedCreature) -> BlockLine:
    """As in "Pip Level 4; 12/30, poison"."""
    try:
        how = how_it_is(*as_creature(hero)).removeprefix(hero.name).strip()
    except Refusal as refusal:
        how = str(refusal)
    return TextRun(hero.name, "label"), TextRun(f" {'; '.join(filter(None, [row_of(hero).rating, how]))}")


class LibraryRowPainter(QStyledItemDelegate):
    """A party is bold, on a tinted band, with a cluster of discs. A creature has the mark of its side."""

    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, round(self._view.fontMetrics().height() * 1.35))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row: LibraryRow = index.data(ROW)
        box, is_chosen = QRectF(self._view.visualRect(index)), index == self._view.currentIndex()
        line = self._view.fontMetrics().height()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if is_chosen or row.is_party:
            painter.setBrush(colours().accent if is_chosen else colours().current)
            painter.drawRoundedRect(box, _PAD, _PAD)
        ink = colours().on_accent if is_chosen else None
        _draw_mark(painter, row, QPointF(box.left() + _PAD + line * 0.4, box.center().y()), line * 0.22, ink)
        _draw_words(painter, row, box.adjusted(2 * _PAD + line * 0.8, 0, -_PAD, 0), self._view.font(), ink)
        painter.restore()


def _draw_mark(painter: QPainter, row: LibraryRow, centre: QPointF, size: float, ink: QColor | None) -> None:
    for slot, (across, down) in enumerate(_CLUSTER if row.is_party else ((0, 0),)):
        painter.setBrush(ink or colours().creature(slot if row.side == "party" else -1))
        radius = size * (0.85 if row.is_party else 1)
        draw_side_mark(painter, row.side, centre + QPointF(across, down) * size, radius)


def _draw_words(painter: QPainter, row: LibraryRow, box: QRectF, font: QFont, ink: QColor | None) -> None:
    """A long name gives way to a rating, but not to a party's size."""
    small, own = sized(font, 0.85), sized(font, bold=row.is_party)
    rating = QFontMetrics(small).elidedText(row.rating, _ELIDE, int(box.width() / 2))
    room = int(box.width()) - QFontMetrics(small).horizontalAdvance(rating) - _PAD
    if row.is_party and QFontMetrics(own).horizontalAdvance(row.name) > room:
        rating, room = "", int(box.width())
    painter.setFont(small)
    painter.setPen(ink or colours().dim)
    painter.drawText(box, _MIDDLE | Qt.AlignmentFlag.AlignRight, rating)
    painter.setFont(own)
    painter.setPen(ink or colours().text)
    painter.drawText(box, _MIDDLE, QFontMetrics(own).elidedText(row.name, _ELIDE, room))
