"""The stat block of one creature. Its attacks, saves and dice can be clicked."""

import re
from collections.abc import Callable, Hashable
from functools import partial
from html import escape

from PySide6.QtCore import QEvent, QSize, Qt, QUrl, Signal
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QTextDocument
from PySide6.QtWidgets import QFrame, QSizePolicy, QTextBrowser, QVBoxLayout, QWidget

from swimtracker.core.model.state import Creature
from swimtracker.core.model.steps import RollDice
from swimtracker.core.offers import Focus, Offer
from swimtracker.core.ruleset import Ruleset
from swimtracker.core.stat_block import BlockLine, StatBlock, TextRun, stat_block_key
from swimtracker.ui.widgets.markup import say, tooltip
from swimtracker.ui.widgets.theme import colours, sized

Click = Callable[[Focus], Offer]

_BONUS = r"(?: ?\+ ?|[-–−])(?:[0-9]{1,3}d)?[0-9]{1,4}(?!\w|/[a-wyz])"  # not the 1 of "1d8+1/level"
_DICE = re.compile(rf"(?<![\w.])([0-9]{{0,3}}d[0-9]{{1,3}}(?:{_BONUS}){{0,3}})(?!\w)")
_MAX_KEPT = 50
_MARGIN = 7
_NOBODY = StatBlock(((TextRun("The selected creature's stat block shows here."),),))


class _Page:
    """A stat block as a document, with what each of its links does."""

    def __init__(
        self, block: StatBlock, font: QFont, owner: QWidget, *, shows_text: bool, has_links: bool = True
    ) -> None:
        self.rating, self._has_links = block.rating, has_links
        self.clicks: list[Click] = []  # by the number in a link
        self.document = QTextDocument(owner)
        self.document.setUndoRedoEnabled(False)
        self.document.setDocumentMargin(_MARGIN)
        self.document.setDefaultFont(font)
        lines = "".join(map(self._paragraph, block.text if shows_text else block.lines))
        title = "Back to the figures" if shows_text else "The text as imported"
        switch = (
            f"<p style='margin:2px 0'><a href='text:' style='color:{colours().accent.name()}'>{title}</a></p>"
            * bool(block.text)
        )
        self.document.setHtml(switch + lines if shows_text else lines + switch)

    def _paragraph(self, line: BlockLine) -> str:
        if line and line[0].style == "heading":
            dim, wash = colours().dim.name(), colours().window.name()
            style = f"margin:4px 0 0;font-size:small;color:{dim};background:{wash}"
            return f"<p style='{style}'><b>{escape(line[0].text.upper())}</b></p>"
        about, pieces = "", []
        for span in line:
            about = span.text if span.style == "label" or span.click else about
            pieces.append(self._span(span, about))
        return f"<p style='margin:0 0 0 10px;text-indent:-10px;white-space:pre-wrap'>{''.join(pieces)}</p>"

    def _span(self, span: TextRun, about: str) -> str:
        """`about` names any dice in it, for the log."""
        if span.click:
            html = self._link(span.text, span.click)
        else:
            pieces = enumerate(_DICE.split(span.text))
            html = "".join(self._link(e, partial(_roll, e, about)) if n % 2 else escape(e) for n, e in pieces)
        if span.tip:
            html = f"<span title='{escape(tooltip(say(span.tip)))}'>{html}</span>"
        if span.style == "warning":
            return f"<i style='color:{colours().warn.name()}'>{html}</i>"
        return f"<b>{html}</b>" if span.style == "label" else html

    def _link(self, text: str, click: Click) -> str:
        if not self._has_links:
            return escape(text)
        self.clicks.append(click)
        style = f"color:{colours().accent.name()}"
        return f"<a href='click:{len(self.clicks) - 1}' style='{style}'>{escape(text)}</a>"


def _roll(dice: str, about: str, focus: Focus) -> Offer:
    return Offer(RollDice(dice=dice, text=about[:200], who=focus.actor.id))


class _Title(QWidget):
    """Painted, since a label whose text changes has the whole window laid out again."""

    def __init__(self) -> None:
        super().__init__()
        self.name = self._rating = ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def say(self, name: str, rating: str) -> None:
        if (name, rating) != (self.name, self._rating):
            self.name, self._rating = name, rating
            self.setAccessibleName(f"{name} {rating}".strip())
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() * 3 // 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        box, middle = self.rect().adjusted(_MARGIN, 0, -_MARGIN, 0), Qt.AlignmentFlag.AlignVCenter
        room = box.width() - self.fontMetrics().horizontalAdvance(self._rating) - _MARGIN
        with QPainter(self) as painter:
            painter.setPen(colours().dim)
            painter.drawText(box, middle | Qt.AlignmentFlag.AlignRight, self._rating)
            painter.setPen(colours().text)
            painter.setFont(sized(self.font(), 1.1, bold=True))
            name = painter.fontMetrics().elidedText(self.name, Qt.TextElideMode.ElideMiddle, room)
            painter.drawText(box, middle, name)


class StatBlockPanel(QWidget):
    clicked = Signal(object)  # a `Click`

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Ruleset, Creature | None] | None = None
        self._preview: tuple[str, StatBlock] | None = None  # with its name
        self._previews_text = False
        self._page: _Page | None = None
        self._text_of: int | None = None  # the id of the creature whose imported text is wanted
        self._pages: dict[Hashable, _Page] = {}  # the latest last; making one takes longer than a key may
        self.title = _Title()
        self.text = QTextBrowser()
        self.text.setOpenLinks(False)
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click must not take the keys from the table
        self.text.setAccessibleName("Stat block")
        self.text.anchorClicked.connect(self._follow)

        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.title)
        column.addWidget(self.text)

    def show_creature(self, rules: Ruleset, creature: Creature | None) -> None:
        self._shown = rules, creature
        if self._preview:
            return
        font = sized(self.font(), 0.95)
        shows_text = creature is not None and creature.id == self._text_of and bool(creature.text.strip())
        self._text_of = self._text_of if shows_text else None
        key = (
            rules,
            creature and stat_block_key(creature),
            font.pointSizeF(),
            colours().base.name(),
            shows_text,
        )
        page = self._pages.pop(key, None) or _Page(
            rules.sheet.stat_block(rules, creature) if creature else _NOBODY,
            font,
            self,
            shows_text=shows_text,
        )
        self._show_page(key, page, creature.name if creature else "")

    def show_preview(self, preview: tuple[str, StatBlock] | None, *, shows_text: bool = False) -> None:
        """A named block from the library, until None. It is in no fight, so nothing in it can be rolled."""
        was_shown, self._preview, self._previews_text = self._preview, preview, shows_text
        if preview:
            name, block = preview
            page = _Page(block, sized(self.font(), 0.95), self, shows_text=shows_text, has_links=False)
            self._show_page(object(), page, name)
        elif was_shown and self._shown:
            self.show_creature(*self._shown)

    def _show_page(self, key: Hashable, page: _Page, name: str) -> None:
        self._pages[key] = page
        self.title.say(name, page.rating)
        if page is not self._page:
            self._page = page
            self.text.setDocument(page.document)
            self.text.verticalScrollBar().setValue(0)
        if len(self._pages) > _MAX_KEPT:
            self._pages.pop(next(iter(self._pages))).document.deleteLater()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self._shown:
            self.show_preview(self._preview, shows_text=self._previews_text)
            self.show_creature(*self._shown)

    def _follow(self, link: QUrl) -> None:
        if self._preview:
            self.show_preview(self._preview, shows_text=not self._previews_text)
        elif link.scheme() == "text" and self._shown and (creature := self._shown[1]):
            self._text_of = None if self._text_of else creature.id
            self.show_creature(*self._shown)
        elif self._page:
            self.clicked.emit(self._page.clicks[int(link.path())])
