"""The library: search as you type, then drag to the table or press Enter. Its other page has scenery."""

from collections.abc import Sequence
from typing import Any, cast

from PySide6.QtCore import QAbstractListModel, QEvent, QMimeData, QModelIndex, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QListView,
    QMenu,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from swimtracker.core.amounts import Amount
from swimtracker.core.fields import normalize
from swimtracker.errors import UserError
from swimtracker.importers.found import ImportedCreature
from swimtracker.library import Library, Party
from swimtracker.rules import ruleset
from swimtracker.ui.panels.library_rows import ROW, LibraryRow, LibraryRowPainter, row_of
from swimtracker.ui.table.model import ROOT, Index
from swimtracker.ui.widgets.basic import Button
from swimtracker.ui.widgets.drops import CREATURES_FORMAT, pack
from swimtracker.ui.widgets.markup import label, say, tooltip
from swimtracker.ui.widgets.number_field import NumberField
from swimtracker.ui.widgets.numbers import MAX_COUNT, count_in, describe, split_count

_DISPLAY, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
_PAGE = 200


class LibraryModel(QAbstractListModel):
    """Gives the view a page at a time: it asks for the size of each row that it knows of."""

    def __init__(self, count: QLineEdit) -> None:
        super().__init__()
        self.items: list[Party | ImportedCreature] = []
        self._count, self._fetched = count, 0
        self._rows: dict[int, LibraryRow] = {}  # of those that have been painted

    def show(self, items: list[Party | ImportedCreature]) -> None:
        self.beginResetModel()
        self.items, self._fetched, self._rows = items, min(len(items), _PAGE), {}
        self.endResetModel()

    def creatures(self, index: Index) -> tuple[list[ImportedCreature], Amount]:
        """And how many of each. A party comes once, whatever the count."""
        item = self.items[index.row()]
        if isinstance(item, Party):
            return item.creatures, count_in("")
        return [item], count_in(self._count.text())

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._fetched

    def canFetchMore(self, parent: Index) -> bool:
        return not parent.isValid() and self._fetched < len(self.items)

    def fetchMore(self, parent: Index) -> None:
        if self.canFetchMore(parent):
            fetched = min(len(self.items), self._fetched + _PAGE)
            self.beginInsertRows(ROOT, self._fetched, fetched - 1)
            self._fetched = fetched
            self.endInsertRows()

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, ROW, _TIP) or not index.isValid():
            return None
        item = self.items[index.row()]
        if role == _DISPLAY:
            return item.name
        if role == ROW:
            if index.row() not in self._rows:
                self._rows[index.row()] = row_of(item)
            return self._rows[index.row()]
        if isinstance(item, Party):
            return tooltip(say(item.name), say(f"A party: {', '.join(each.name for each in item.creatures)}"))
        about = f"{item.fields.get('hp', '?')} hit points. From {item.source}."
        return tooltip(
            say(item.name), say(about + " You check it when you first add it." * item.is_unchecked)
        )

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS if index.isValid() else Qt.ItemFlag.NoItemFlags

    def mimeTypes(self) -> list[str]:
        return [CREATURES_FORMAT]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        """Empty unless the count is a plain number: a drag has no way to log a roll."""
        try:
            creatures, count = self.creatures(indexes[0])
        except UserError:
            return QMimeData()
        return QMimeData() if count.throws else pack(creatures * count.low)


def _preview(text: str) -> str:
    count = count_in(text)
    if count.throws:
        return f"Enter rolls {describe(count)}. To drag, type a plain number."
    return "" if count.text.isdecimal() else f"= {describe(count)}"


class LibraryPanel(QWidget):
    wanted = Signal(object, object, bool)  # creatures for the table, the `Amount` of each, and whether hidden
    unwanted = Signal(object)  # a creature or party to take out of the library
    looked_at = Signal(object)  # a creature or party, or None once the GM looks at none
    scenery_wanted = Signal(str)  # the name of a piece or a scene

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library, self._rules, self._variant = library, "", ""
        self._was_shown = False
        self._gallery: QWidget | None = None
        self._counted = False  # the count came from the search, and goes with it
        self.search, self.count, self.list = (
            QLineEdit(),
            NumberField("How many to add", _preview),
            QListView(),
        )
        self.model, self._note = LibraryModel(self.count), label(wrap=True, dim=True)
        self.search.setPlaceholderText("Search: 3 shark")
        self.search.setAccessibleName("Search the library")
        self.search.textChanged.connect(self._typed)
        self.search.returnPressed.connect(self._add)
        self.search.installEventFilter(self)
        self.count.setPlaceholderText("× 1")
        self.count.setMaximumWidth(4 * self.fontMetrics().height())
        self.count.entered.connect(lambda: self._add())
        self.count.installEventFilter(self)
        self.list.setModel(self.model)
        self.list.setItemDelegate(LibraryRowPainter(self.list))
        self.list.setAccessibleName("Creatures and parties")
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setUniformItemSizes(True)
        self.list.setSpacing(1)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setDragEnabled(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.pressed.connect(lambda: self.search.setFocus())  # so that Enter adds what was clicked
        self.list.pressed.connect(self._tell_choice)
        self.list.selectionModel().currentChanged.connect(self._tell_choice)
        self.list.doubleClicked.connect(lambda: self._add())
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._menu)
        self.add = Button("Add", self._add)

        row = QHBoxLayout()
        row.addWidget(self.count)
        row.addWidget(self.add, 1)
        creatures, self._scenery = QWidget(), QWidget()
        column = QVBoxLayout(creatures)
        column.setContentsMargins(0, 4, 0, 0)
        for widget in (self.search, self._note, self.list):
            column.addWidget(widget)
        column.addLayout(row)
        QVBoxLayout(self._scenery).setContentsMargins(0, 0, 0, 0)
        self.pages = QTabWidget()
        self.pages.setDocumentMode(True)
        self.pages.tabBar().setAccessibleName("Pages of the library")
        self.pages.tabBar().setExpanding(True)
        self.pages.tabBar().setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # in a fight it goes with the focus
        self.pages.addTab(creatures, "Creatures")
        self.pages.addTab(self._scenery, "Scenery")
        self.pages.currentChanged.connect(self._fill_gallery)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(6, 0, 2, 6)
        outer.addWidget(self.pages)
        self.setFocusProxy(self.search)
        for field in (self.search, self.count):
            field.setAcceptDrops(False)  # what is dropped here is for the library

    def begin_search(self) -> None:
        self.activateWindow()
        self.pages.setCurrentIndex(0)
        self.search.setFocus()
        self.search.selectAll()

    def show_rules(self, rules: str, variant: str) -> None:
        if (rules, variant) != (self._rules, self._variant):
            self._rules, self._variant = rules, variant
            if self._gallery:
                self._gallery.deleteLater()
                self._gallery = None
            self._fill_gallery()
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._was_shown:
            self._was_shown = True
            self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.looked_at.emit(None)

    def refresh(self) -> None:
        if not self._was_shown:  # a reopened fight needn't wait for the library to be read
            return
        query, _ = split_count(self.search.text())
        parties = [
            each
            for each in self._library.parties(self._rules)
            if normalize(query) in normalize(f"{each.name} party")
        ]
        creatures = self._library.search(query, self._rules, self._variant)
        # One who types "sh" wants the shark, and not a party with those letters somewhere in its name.
        named = "party".startswith(normalize(query))
        self.model.show([*parties, *creatures] if named else [*creatures, *parties])
        self.list.setCurrentIndex(self.model.index(0 if query else -1))
        if not (query and self.model.items):
            self.looked_at.emit(None)
        note = self._library.problem or ("" if self.model.items else "Nothing by that name.")
        self._note.setText(note)
        self._note.setVisible(bool(note))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In the search, the arrows choose in the list. In the count, they step it."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            if watched is self.search:
                QApplication.sendEvent(self.list, event)
            elif (text := self.count.text() or "1").isdecimal() and not self.count.refused:
                stepped = int(text) + (1 if event.key() == Qt.Key.Key_Up else -1)
                self.count.setText(str(max(1, min(stepped, MAX_COUNT))))
            return True
        shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if shifted and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._add(hidden=True)
            return True
        return False

    def _fill_gallery(self) -> None:
        """Only once its page is seen, so that start-up needn't wait for it."""
        if self._gallery is None and self.pages.currentWidget() is self._scenery:
            from swimtracker.ui.scenery.gallery import Gallery

            self._gallery = gallery = Gallery(ruleset(self._rules))
            gallery.chosen.connect(self.scenery_wanted)
            cast(QVBoxLayout, self._scenery.layout()).addWidget(gallery)

    def _tell_choice(self, index: QModelIndex) -> None:
        self.looked_at.emit(self.model.items[index.row()] if index.isValid() else None)

    def _typed(self) -> None:
        count = split_count(self.search.text())[1]
        if count or self._counted:
            self.count.setText(count)
        self._counted = bool(count)
        self.refresh()

    def _add(self, *, hidden: bool = False) -> None:
        if self.list.currentIndex().isValid() and self.count.check():
            creatures, count = self.model.creatures(self.list.currentIndex())
            self.count.clear()
            self.search.clear()
            self.wanted.emit(creatures, count, hidden)

    def _menu(self, at: QPoint) -> None:
        index = self.list.indexAt(at)
        if index.isValid():
            item, menu = self.model.items[index.row()], QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction("Add to the encounter", lambda: self._add())
            menu.addAction("Add hidden\tShift+Enter", lambda: self._add(hidden=True))
            remove = menu.addAction("Remove from the library", lambda: self.unwanted.emit(item))
            remove.setEnabled(item.own if isinstance(item, Party) else self._library.is_own(item))
            menu.popup(self.list.viewport().mapToGlobal(at))
