"""The manual's Markdown pages, in a window that can stay open beside the fight."""

import re
from collections.abc import Iterator
from importlib.resources import files
from itertools import product
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QFrame, QHBoxLayout, QTextBrowser, QVBoxLayout, QWidget

from swimtracker.ui.widgets.basic import Button, screen_of
from swimtracker.ui.widgets.theme import colours

_MANUAL = files("swimtracker.manual")
_SIZE = QSize(960, 860)
_WIDEST_PICTURE = 880
_WHOLE_WIDTH = QTextLength(QTextLength.Type.PercentageLength, 100)


def anchor_of(heading: str) -> str:
    """As GitHub makes it, so that one link works both there and here."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class Pages(QTextBrowser):
    """Adds what Qt's Markdown lacks: anchors at headings, pictures that fit, and room to read."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The guide")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenExternalLinks(True)
        self.document().setDocumentMargin(24)
        self.sourceChanged.connect(self._lay_out)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Qt would shrink a picture without smoothing, and its text couldn't be read."""
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        picture, ratio = QImage(str(_MANUAL / "images" / QUrl(name).fileName())), self.devicePixelRatioF()
        width = round(min(picture.width(), _WIDEST_PICTURE) * ratio)
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and not self.source().isEmpty():
            self.reload()  # links and tables keep the colours that they were given

    def _lay_out(self, source: QUrl) -> None:
        whole = QTextCursor(self.document())
        whole.beginEditBlock()  # so that the page is laid out once
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _rule_table(frame)
        for block in self._blocks():
            _space_block(block)
            _tint_code(block)
        whole.endEditBlock()
        self.scrollToAnchor(source.fragment())

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            yield block
            block = block.next()


def _rule_table(table: QTextTable) -> None:
    look = table.format()
    look.setBorderCollapse(True)
    look.setBorderBrush(colours().line)
    look.setCellPadding(5)
    look.setTopMargin(6)
    look.setBottomMargin(10)
    table.setFormat(look)
    for row, column in product(range(table.rows()), range(table.columns())):
        cell = table.cellAt(row, column)
        edges = cell.format().toTableCellFormat()
        edges.setBottomBorder(1)
        edges.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        edges.setBottomBorderBrush(colours().line)
        edges.setRightPadding(14)
        cell.setFormat(edges)


def _tint_code(block: QTextBlock) -> None:
    """Or the key in "press A" would read as a word."""
    cursor, tint = QTextCursor(block), QTextCharFormat()
    tint.setBackground(colours().selected)
    ranges: list[Any] = block.textFormats()  # PySide's stubs leave out their fields
    for each in ranges:
        if each.format.fontFixedPitch():
            cursor.setPosition(block.position() + each.start)
            cursor.setPosition(cursor.position() + each.length, QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(tint)


def _space_block(block: QTextBlock) -> None:
    cursor, look, marks = QTextCursor(block), block.blockFormat(), QTextCharFormat()
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
    if look.headingLevel():
        look.setTopMargin(22 if block.position() else 0)
        look.setBottomMargin(8)
        marks.setAnchor(True)
        marks.setAnchorNames([anchor_of(block.text())])
    elif cursor.charFormat().isImageFormat():
        look.setBottomMargin(14)
        marks.setProperty(QTextFormat.Property.ImageMaxWidth, _WHOLE_WIDTH)
    look.setNonBreakableLines(False)  # a long command must not widen the page
    cursor.setBlockFormat(look)
    cursor.mergeCharFormat(marks)


class Guide(QDialog):
    def __init__(self, main_window: QWidget) -> None:
        """It has no parent, since a child would always cover the main window."""
        super().__init__(None, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)  # it doesn't keep the program running
        main_window.destroyed.connect(self.close)
        self.pages = Pages()
        contents = QUrl.fromLocalFile(str(_MANUAL / "README.md"))
        self.back = Button("Back", self.pages.backward)
        self.contents = Button("Contents", lambda: self.pages.setSource(contents))
        self.pages.backwardAvailable.connect(self.back.setEnabled)
        self.pages.sourceChanged.connect(self._take_title)
        bar = QHBoxLayout()
        bar.addWidget(self.back)
        bar.addWidget(self.contents)
        bar.addStretch()
        column = QVBoxLayout(self)
        column.addLayout(bar)
        column.addWidget(self.pages)
        self.resize(_SIZE.boundedTo(screen_of(main_window).availableSize() - QSize(40, 60)))
        self.pages.setSource(contents)
        self.pages.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # so that Space turns the page, and doesn't end a turn
            return True
        return super().event(event)

    def _take_title(self) -> None:
        self.setWindowTitle(self.pages.document().begin().text())
