"""The party in one grid: a row for each hero, with only the figures that a fight needs."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QGridLayout, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from swimtracker.core import queries
from swimtracker.core.fields import fields_of, normalize, values_of
from swimtracker.core.handlers.roster import build
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.steps import Remove, Set, Step
from swimtracker.errors import UserError
from swimtracker.history.timeline import History
from swimtracker.importers import ImportedCreature, read_paste
from swimtracker.importers.games import importer_for
from swimtracker.importers.limits import QUICK_BYTES
from swimtracker.library import heroes
from swimtracker.rolling import TypedDice
from swimtracker.ui.dialogs.base import Dialog, focus_on
from swimtracker.ui.dialogs.form import Form, mark_as_assumed, outline
from swimtracker.ui.dialogs.source import check_sheets
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.basic import Button
from swimtracker.ui.widgets.markup import label

MAX_HEROES = 30
_FIRST_ROWS = 4
_NAME_EMS, _FIGURE_EMS = 10, 5
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_ADVICE = (
    "Tab moves on, and Enter goes to the next hero. Paste a sheet to fill a row. "
    "Any other figure is asked for when a fight first needs it."
)
Done = Callable[[str, Sequence[Step], Sequence[ImportedCreature]], object]  # its name, changes, new heroes


def edit_party(parent: QWidget, session: Session, name: str, done: Done) -> None:
    grid = PartyGrid(session, name)
    dialog = Dialog(parent, "The party", grid, lambda: done(grid.name.text(), *grid.read()), "Save the party")
    grid.grew.connect(dialog.grow)
    grid.finished.connect(dialog.submit)
    grid.objected.connect(dialog.show_error)
    dialog.present(grid.first_free_row().cells[0])


class _Row:
    """`creature` is the hero that it shows, if she is in the scene already."""

    def __init__(self, state: Encounter, creature: Creature | None) -> None:
        kind: type[Creature] = state.rules.creature_type
        self._rules, self.creature = state.rules, creature
        self.sheet: ImportedCreature | None = None  # the one that was pasted here
        self.form = Form(state, [fields_of(kind)[key] for key in state.rules.party_columns], {})
        self.cells = list(self.form.editors.values())
        self._shown: dict[str, Any] = {}
        derived = state.rules.sheet.with_defaults({})
        self._defaults = {
            key: each.default
            for key, each in self.form.fields.items()
            if each.default is not None and key != "hp" and each.attribute not in derived
        }
        for key, cell in self.form.editors.items():
            cell.setProperty("placeholderText", str(self._defaults.get(key, "")))
        if creature:
            self._show(values_of(creature), dict(creature.assumed))

    @property
    def name(self) -> str:
        return str(self.cells[0].property("text")).strip()

    @property
    def is_blank(self) -> bool:
        return not any(each.text().strip() for each in self.cells if isinstance(each, QLineEdit))

    def fill(self, sheet: ImportedCreature, history: History) -> None:
        self.sheet = sheet
        if self.creature:
            sheet = heroes.with_newer_sheet(heroes.hero_of(history, self.creature), sheet)
        self._show(values_of(build(self._rules, sheet.fields)), sheet.assumed)

    def changes(self, dice: TypedDice) -> dict[str, Any]:
        """What was typed over the figures that it showed."""
        values = self.form.values(dice)
        if emptied := [key for key in ("hp", *self._shown) if key not in values]:
            focus_on(self.form.editors[emptied[0]])
            raise UserError(f"{self.form.caption(emptied[0])}: This can't be empty.", code="empty")
        return {key: value for key, value in values.items() if value != self._shown.get(key)}

    def new_hero(self, dice: TypedDice) -> ImportedCreature:
        typed, rules = self.changes(dice), self._rules
        if self.sheet:
            marks = {key: why for key, why in self.sheet.assumed.items() if key not in (*typed, "side")}
            hero = replace(self.sheet, fields=self.sheet.fields | typed | {"side": "party"}, assumed=marks)
        else:
            assumed = {
                key: f"No {self.form.caption(key)} was given, so {default} is assumed."
                for key, default in self._defaults.items()
                if key not in typed
            } | importer_for(rules).complete(typed)
            swim = self.form.fields.get(rules.movement.swim_key)
            if swim and swim.optional and swim.key not in typed:
                assumed[swim.key] = f"No {swim.about.label} was given, so it is taken to be untrained."
            hero = ImportedCreature("Typed by hand", rules.name, typed, assumed)
        build(rules, hero.fields)
        return hero

    def _show(self, values: dict[str, Any], assumed: dict[str, str]) -> None:
        self._shown = {key: values[key] for key in self.form.fields}
        self.form.overwrite(self._shown)
        for key in assumed.keys() & self.form.editors.keys():
            mark_as_assumed(self.form.editors[key], assumed[key])


class PartyGrid(QWidget):
    grew = Signal()
    finished = Signal()  # Enter was pressed in an empty row
    objected = Signal(str)  # to what was pasted

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self._session = session
        self._rows: list[_Row] = []
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(4)
        self._grid.setHorizontalSpacing(8)
        self.name = QLineEdit(name)
        self.name.setAccessibleName("The party's name")
        outline(self.name)
        self.name.setMaxLength(200)
        self.name.setPlaceholderText("not kept")
        self.name.setWhatsThis("With no name, the party isn't kept in the library.")
        foot = QHBoxLayout()
        foot.addWidget(Button("Paste a sheet", lambda: self._paste(self.first_free_row(), 0)))
        foot.addStretch()
        foot.addWidget(label("Keep in the library as"))
        foot.addWidget(self.name)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(10)
        column.addWidget(label(_ADVICE, wrap=True, dim=True))
        column.addLayout(self._grid)
        column.addStretch()
        column.addLayout(foot)
        for creature in sorted(queries.party(session.state), key=lambda each: each.id):
            self._add_row(creature)
        for _ in range(max(1, _FIRST_ROWS + 1 - len(self._rows))):
            self._add_row()
        form = self._rows[0].form
        for at, key in enumerate(form.fields):
            heading = label(form.caption(key), wrap=True)
            self._grid.addWidget(heading, 0, at, Qt.AlignmentFlag.AlignBottom)
        self._grid.setColumnStretch(0, 1)

    def first_free_row(self) -> _Row:
        return next((each for each in self._rows if each.is_blank and not each.creature), self._rows[-1])

    def read(self) -> tuple[list[Step], list[ImportedCreature]]:
        """The changes to those in the scene, and the new heroes. Raises a UserError for a row at fault."""
        dice, history = TypedDice(self._session.roller), self._session.history
        steps: list[Step] = []
        joining = []
        shown = {row.creature.id for row in self._rows if row.creature}
        names = {normalize(each.name) for each in history.state.creatures if each.id not in shown}
        for number, row in enumerate(self._rows, 1):
            if row.creature and not row.name:
                steps.append(Remove(who=row.creature.id))
                continue
            if row.is_blank:
                continue
            try:
                if normalize(row.name) in names:
                    focus_on(row.cells[0])
                    raise UserError("Another creature has that name.")
                names.add(normalize(row.name))
                if row.creature is None:
                    joining.append(row.new_hero(dice))
                    continue
                steps += heroes.steps_to_update(history, row.creature, row.sheet) if row.sheet else ()
                if changes := row.changes(dice):
                    steps.append(Set(who=row.creature.id, changes=changes))
            except UserError as error:
                raise UserError(f"{row.name or f'Row {number}'}: {error}", code=error.code) from None
        if not any(row.name for row in self._rows):
            raise UserError("Type a hero's name and hit points, or paste a sheet.")
        return [*dice.steps, *steps], joining

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        at, row = next((at, row) for at, row in enumerate(self._rows) if watched in row.cells)
        column = next(number for number, cell in enumerate(row.cells) if cell is watched)
        if event.matches(QKeySequence.StandardKey.Paste) and _is_more_than_a_cell(
            QApplication.clipboard().text()
        ):
            self._paste(row, column)
        elif event.key() in _ENTER and (row.is_blank or row is self._rows[-1]):
            self.finished.emit()
        elif event.key() in _ENTER:
            focus_on(self._rows[at + 1].cells[0])
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and isinstance(watched, QLineEdit):
            to = at + (1 if event.key() == Qt.Key.Key_Down else -1)
            focus_on(self._rows[max(0, min(to, len(self._rows) - 1))].cells[column])
        else:
            return False
        return True

    def _add_row(self, creature: Creature | None = None) -> None:
        row, em = _Row(self._session.state, creature), self.fontMetrics().height()
        previous = self._rows[-1].cells[-1] if self._rows else None
        self._rows.append(row)
        for at, cell in enumerate(row.cells):
            if at and isinstance(cell, QLineEdit):
                cell.setFixedWidth(_FIGURE_EMS * em)
            cell.installEventFilter(self)
            self._grid.addWidget(cell, len(self._rows), at)
            cell.show()
            if previous:
                QWidget.setTabOrder(previous, cell)
            previous = cell
        QWidget.setTabOrder(row.cells[-1], self.name)
        row.cells[0].setMinimumWidth(_NAME_EMS * em)
        row.form.edited.connect(self._keep_a_row_free)

    def _keep_a_row_free(self) -> None:
        if not self._rows[-1].is_blank and len(self._rows) < MAX_HEROES:
            self._add_row()
            self.grew.emit()

    def _paste(self, row: _Row, column: int) -> None:
        data, rules = QApplication.clipboard().mimeData(), self._session.state.rules
        text, html = (data.text(), data.html()) if data else ("", "")
        if not text.strip() or len(text) > QUICK_BYTES:
            self.objected.emit("Copy the text of a character's sheet first, or some rows of a spreadsheet.")
            return
        lines = [line.split("\t") for line in text.splitlines() if line.strip()]
        if all(_are_figures(cells, len(row.cells) - column) for cells in lines):
            self._type_across(row, column, lines)
            return
        result = read_paste(text, html if 0 < len(html) <= QUICK_BYTES else None, rules.name)
        others = [
            f"{each.name} isn't for {rules.title}." for each in result.creatures if each.rules != rules.name
        ]
        self.objected.emit("\n".join([*others, *result.problems][:3]))
        sheets = [each for each in result.creatures if each.rules == rules.name]
        unchecked = [each for each in sheets if each.is_unchecked]

        def fill(answers: Sequence[ImportedCreature | None]) -> None:
            checked = (answers[unchecked.index(each)] if each.is_unchecked else each for each in sheets)
            self._fill(list(filter(None, checked)))

        if len(sheets) > MAX_HEROES - sum(not each.is_blank for each in self._rows):
            self.objected.emit(f"The grid holds {MAX_HEROES} heroes, so nothing was pasted.")
        else:
            check_sheets(self.window(), self._session, unchecked, fill)

    def _fill(self, sheets: Sequence[ImportedCreature]) -> None:
        """Each goes to the row that has its name, or else to the first free one."""
        for sheet in sheets:
            named = heroes.owner_of_sheet(sheet, [each for each in self._rows if each.name])
            (named or self.first_free_row()).fill(sheet, self._session.history)
        focus_on(self.first_free_row().cells[0])

    def _type_across(self, row: _Row, column: int, lines: Sequence[Sequence[str]]) -> None:
        """Cells of a spreadsheet that has no headings go where they would in a spreadsheet."""
        first = self._rows.index(row)
        if first + len(lines) > MAX_HEROES:
            self.objected.emit(f"The grid holds {MAX_HEROES} heroes, so nothing was pasted.")
            return
        for at, texts in enumerate(lines, first):
            for cell, text in zip(self._rows[at].cells[column:], texts, strict=False):
                cell.setProperty("text", text.strip())


def _is_more_than_a_cell(text: str) -> bool:
    """A name or a number is typed into its cell, as anywhere else."""
    text = text.strip()
    return (
        "\n" in text or "\t" in text or sum(word[-1].isdigit() for word in text.replace(",", " ").split()) > 1
    )


def _are_figures(cells: Sequence[str], room: int) -> bool:
    """Whether a line is a name and then numbers, and fits."""
    numbers = [each.strip().lstrip("+-−") for each in cells[1:] if each.strip()]
    return len(cells) <= room and len(numbers) > 1 and all(each.isdecimal() for each in numbers)
