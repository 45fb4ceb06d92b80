"""Forms that follow from a type's fields, so that a new game needs no forms of its own."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from swimtracker.core.fields import Field, read_value
from swimtracker.core.model.state import Encounter
from swimtracker.errors import UserError
from swimtracker.rolling import TypedDice
from swimtracker.ui.dialogs.base import focus_on
from swimtracker.ui.dialogs.inputs import Input, input_for
from swimtracker.ui.widgets.basic import Sized
from swimtracker.ui.widgets.markup import label, menu_text, say, tooltip
from swimtracker.ui.widgets.theme import DARK, colours

_KEPT_AS_TYPED = ("effects", "numbers by name", "dice by name")  # what is read of these is no script's form
_GAP = 20
_LONGEST_PLACEHOLDER = 14
_LEAST_FIELD_EMS = 4


class Form(QObject):
    """An editor for each field. A number that `values` lacks starts blank, and may stay so."""

    edited = Signal()

    def __init__(
        self,
        state: Encounter,
        fields: Iterable[Field],
        values: Mapping[str, Any],
        own_inputs: Mapping[str, Input[QWidget]] | None = None,
    ) -> None:
        super().__init__()
        self._rules, self._initial = state.rules, values
        self.fields = {field.key: field for field in fields if field.key not in state.rules.unused}
        self._inputs = {
            key: (own_inputs or {}).get(key) or input_for(state, field, partial(self._note_edit, key))
            for key, field in self.fields.items()
        }
        self.editors = {key: each.widget for key, each in self._inputs.items()}
        for key, editor in self.editors.items():
            editor.setAccessibleName(self.caption(key))
            editor.setToolTip(tooltip(say(self._help(key))))
            editor.setWhatsThis(self._help(key))  # the dialog shows it while the field has the focus
            if isinstance(editor, QLineEdit | QComboBox):
                outline(editor)
            if isinstance(editor, QLineEdit):
                editor.setMinimumWidth(_LEAST_FIELD_EMS * editor.fontMetrics().height())
                when_empty = self._help(key).partition("Empty: ")[2]
                editor.setPlaceholderText(when_empty if len(when_empty) <= _LONGEST_PLACEHOLDER else "")
        self._by_user: set[str] = set()  # the keys whose fields the user has changed
        self.suggest(values)

    def caption(self, key: str) -> str:
        return self._rules.in_terms(self.fields[key].about.label)

    def suggest(self, values: Mapping[str, Any]) -> None:
        """Fills in the fields that the user hasn't changed."""
        by_user = set(self._by_user)
        for key in (values.keys() & self._inputs.keys()) - by_user:
            self._inputs[key].set(values[key])
        self._by_user = by_user

    def overwrite(self, values: Mapping[str, Any]) -> None:
        """Also what the user has typed."""
        self._by_user -= values.keys()
        self.suggest(values)

    def values(self, dice: TypedDice | None) -> dict[str, Any]:
        """By script key. Raises a UserError that names the field at fault, and puts the cursor there.

        With no `dice` it is only a look: typed dice count as their highest roll, and the cursor stays.
        """
        values = {}
        for key, field in self.fields.items():
            try:
                value = self._inputs[key].get(dice)
                if value is not None or field.optional:
                    checked = read_value(field, value)
                    values[key] = value if field.item or field.kind in _KEPT_AS_TYPED else checked
                elif field.required or key in self._initial:
                    raise UserError("This can't be empty.", code="empty")
            except UserError as error:
                if dice and not field.item:
                    focus_on(self.editors[key])
                reason = str(error).removeprefix(f'"{key}" ')
                raise UserError(f"{self.caption(key)}: {reason}", code=error.code) from None
        return values

    def changes(self, dice: TypedDice) -> dict[str, Any]:
        return {key: value for key, value in self.values(dice).items() if value != self._initial.get(key)}

    def laid_out(self, keys: Iterable[str] | None = None, *, explained: bool = False) -> QWidget:
        """One field to a row. With `explained`, each field's help stands under it."""
        page = QWidget()
        layout = QFormLayout(page)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for key in self.fields if keys is None else keys:
            editor = self.editors[key]
            if isinstance(editor, QCheckBox):
                editor.setText(menu_text(self.caption(key)))
                layout.addRow(editor)
            else:
                layout.addRow(label(self.caption(key)), editor)
            if explained and self._help(key):
                layout.addRow(label(self._help(key), dim=True))
                editor.setWhatsThis("")
        return page

    def in_columns(self, columns: Iterable[tuple[str, Sequence[str]]]) -> QWidget:
        """Side by side. Each column is a heading, which may be empty, and its keys."""
        page = QWidget()
        row = QHBoxLayout(page)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(_GAP)
        for heading, keys in columns:
            if keys := [key for key in keys if key in self.fields]:
                column = QVBoxLayout()
                column.setSpacing(6)
                row.addLayout(column, 1)
                if heading:
                    column.addWidget(Sized(1.05, heading, wrap=False))
                column.addWidget(self.laid_out(keys))
                column.addStretch()
        return page

    def spread(self, keys: Iterable[str], rows: int) -> QWidget:
        """In as many equal columns as it takes to keep within `rows`."""
        keys = list(keys)
        count = max(1, -(-len(keys) // rows))
        each = max(1, -(-len(keys) // count))
        return self.in_columns(("", keys[start : start + each]) for start in range(0, len(keys), each))

    def switches_last(self) -> list[str]:
        return sorted(self.fields, key=lambda key: isinstance(self.editors[key], QCheckBox))

    def _note_edit(self, key: str) -> None:
        self._by_user.add(key)
        self.edited.emit()

    def _help(self, key: str) -> str:
        return self._rules.in_terms(self.fields[key].about.help)


def mark_as_assumed(editor: QWidget, reason: str) -> None:
    marked = editor.focusProxy() or editor  # of a list of attacks, only the list
    marked.setObjectName("assumed")
    marked.setStyleSheet(f"#assumed {{background: {colours().warn_wash.name()}}}")
    editor.setToolTip(tooltip(say(reason)))


def outline(editor: QWidget) -> None:
    """The style outlines a field in a darker shade of the window's colour, which is lost on a dark one."""
    if colours() is DARK:
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Window, DARK.line.lighter(170))
        editor.setPalette(palette)


def stacked(*widgets: QWidget) -> QWidget:
    """One above the other."""
    page = QWidget()
    column = QVBoxLayout(page)
    column.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        column.addWidget(widget)
    return page
