"""The source view: the text that a creature was read from, beside its figures."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, cast

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from swimtracker.core.fields import fields_of, values_of
from swimtracker.core.handlers.roster import build
from swimtracker.core.model import steps
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.importers.found import ImportedCreature, RefusedText
from swimtracker.importers.source_places import checked_fields, locate, main_fields
from swimtracker.rolling import TypedDice
from swimtracker.ui.dialogs.base import Dialog, taking
from swimtracker.ui.dialogs.form import Form
from swimtracker.ui.dialogs.source_text import Highlight, SourceText, TextRange
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.markup import label
from swimtracker.ui.widgets.theme import colours

_ROWS = 10  # in a column of figures
_HINTS = {
    "number": "Click a number in the text to put it in this field, or type it.",
    "text": "Click a line of the text, or drag over its words, to put them in this field.",
}


def check_creature(parent: QWidget, session: Session, creature: Creature) -> None:
    """Closing it with Confirm also confirms whatever the import assumed."""
    keys = checked_fields(session.state.rules)
    page = _SourcePage(session.state, creature.text, keys, values_of(creature), dict(creature.assumed))

    def make_steps(dice: TypedDice) -> list[steps.Step]:
        changes = page.form.changes(dice)
        correction = [steps.Set(who=creature.id, changes=changes)] if changes else []
        confirmation = [steps.Confirm(who=creature.id)] if creature.assumed else []
        return [*correction, *confirmation]

    title = f"{creature.name}, as it was read"
    Dialog(parent, title, page, taking(session, make_steps), "Confirm").present(page.first_editor())


def check_sheets(
    parent: QWidget,
    session: Session,
    sheets: Sequence[ImportedCreature],
    then: Callable[[Sequence[ImportedCreature | None]], object],
    answers: Sequence[ImportedCreature | None] = (),
) -> None:
    """One after another. `then` gets each as the GM accepted it, or None for one that was left out."""
    if len(answers) == len(sheets):
        then(answers)
        return
    sheet, rules = sheets[len(answers)], session.state.rules
    values = values_of(build(rules, sheet.fields))
    page = _SourcePage(session.state, values["text"], main_fields(rules), values, sheet.assumed)
    page.list_the_rest({key: values[key] for key in sheet.fields if key != "text"})
    accepted = None

    def done() -> None:
        nonlocal accepted
        given = sheet.fields | page.form.changes(TypedDice(session.roller))
        fields = {key: value for key, value in given.items() if value is not None}
        build(rules, fields)
        # What is still blank, or couldn't be corrected here, keeps its mark.
        marks = {
            key: why for key, why in sheet.assumed.items() if key not in page.form.fields.keys() & fields
        }
        accepted = ImportedCreature(sheet.source, sheet.rules, fields, marks)

    place = f" ({len(answers) + 1} of {len(sheets)})" * (len(sheets) > 1)
    dialog = Dialog(parent, f"Check this sheet{place}: {sheet.source}", page, done, "Add")
    dialog.buttons.button(QDialogButtonBox.StandardButton.Cancel).setText("Leave out")
    # Queued, so that this dialog has handed the keyboard back before the next one takes it.
    dialog.finished.connect(
        lambda: QTimer.singleShot(
            0, parent, lambda: check_sheets(parent, session, sheets, then, [*answers, accepted])
        )
    )
    dialog.present(page.first_editor())


def finish_refused(
    parent: QWidget, session: Session, refused: RefusedText, add: Callable[[ImportedCreature], object]
) -> None:
    """The figures start as whatever could be found in the text."""
    rules = session.state.rules
    page = _SourcePage(session.state, refused.text, checked_fields(rules), None, {})

    def done() -> None:
        given = page.form.values(TypedDice(session.roller))
        fields = {key: value for key, value in given.items() if value is not None} | {"text": refused.text}
        build(rules, fields)
        assumed = {
            key: f"{page.form.caption(key)} was left empty, so "
            + ("it is worked out." if field.default is None else f"{field.default} is assumed.")
            for key, field in page.form.fields.items()
            if key not in fields and (field.default or key == rules.movement.swim_key)
        }
        add(ImportedCreature(refused.source, rules.name, fields, assumed))

    Dialog(parent, f"Finish by hand: {refused.source}", page, done, "Add").present(page.first_editor())


class _SourcePage(QWidget):
    def __init__(
        self,
        state: Encounter,
        text: str,
        keys: Sequence[str],
        values: Mapping[str, Any] | None,
        assumed: Mapping[str, str],
    ) -> None:
        """It has a field for `keys` and whatever is marked. With no `values`, they come from the text."""
        super().__init__()
        creature_type: type[Creature] = state.rules.creature_type
        self._fields = fields = fields_of(creature_type)
        keys = [key for key in dict.fromkeys([*keys, *assumed]) if key in fields]
        keys = [key for key in keys if not fields[key].item]
        self._text, self._assumed = SourceText(text), assumed
        self._places = locate(self._text.text, state.rules)
        if values is None:
            values = {key: fields[key].default for key in keys if fields[key].kind == "choice"}
            values |= {key: self._places[key][0].value for key in keys if key in self._places}
        self.form = Form(state, (fields[key] for key in keys), values)
        self._spans: dict[str, TextRange] = {}
        for key in self._places:
            same = [each for each in self._places.get(key, ()) if _gives(each.value, values.get(key))]
            if same and same[0].end > same[0].start:
                self._spans[key] = same[0].start, same[0].end
        self._selected, self._rest = "", label(wrap=True, dim=True)
        self._rest.hide()
        self._lay_out()
        self._text.number_clicked.connect(partial(self._put, "number"))
        self._text.words_picked.connect(partial(self._put, "text"))
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._follow_focus)

    def list_the_rest(self, values: Mapping[str, Any]) -> None:
        """In a line, whatever was read but has no field here."""
        items = [
            f"{self._fields[key].about.label} {_in_words(value)}".strip()
            for key, value in values.items()
            if key not in self.form.fields
        ]
        self._rest.setText(f"Also read: {'; '.join(items)}.")
        self._rest.setVisible(bool(items))

    def first_editor(self) -> QWidget:
        """The first that is marked, a typed one before a choice; failing that, the first that is empty."""
        editors = self.form.editors
        marked = [editor for key, editor in editors.items() if key in self._assumed]
        marked.sort(key=lambda editor: not isinstance(editor, QLineEdit))
        empty = [editor for editor in editors.values() if isinstance(editor, QLineEdit) and not editor.text()]
        return (marked or empty or list(editors.values()))[0]

    def _lay_out(self) -> None:
        figures = QVBoxLayout()
        figures.addWidget(self.form.spread(self.form.fields, _ROWS))
        reasons = label("\n".join(f"⚠ {reason}" for reason in self._assumed.values()), wrap=True)
        reasons.setStyleSheet(f"color: {colours().warn.name()}")
        reasons.setVisible(bool(self._assumed))
        figures.addWidget(reasons)
        figures.addWidget(self._rest)
        for key, editor in self.form.editors.items():
            if key in self._assumed:
                editor.setStyleSheet(f"QLineEdit, QComboBox {{background: {colours().warn_wash.name()}}}")
            editor.setWhatsThis(_HINTS.get(self.form.fields[key].kind, editor.whatsThis()))
        figures.addStretch()
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(16)
        row.addWidget(self._text, 1)
        row.addLayout(figures)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if key := next((key for key, editor in self.form.editors.items() if editor is new), ""):
            self._selected = key
            self._highlight()
            if key in self._spans:
                self._text.scroll_to(self._spans[key])

    def _put(self, kind: str, words: str, span: TextRange) -> None:
        editor = self.form.editors.get(self._selected)
        if isinstance(editor, QLineEdit) and self.form.fields[self._selected].kind == kind:
            editor.setFocus()
            editor.setText(words.removeprefix("+"))
            editor.selectAll()
            self._spans[self._selected] = span
            self._highlight()

    def _highlight(self) -> None:
        """The selected field's other places are shown too, since one of them may be the right one."""
        spans: dict[TextRange, Highlight] = {
            span: "assumed" if key in self._assumed else "read" for key, span in self._spans.items()
        }
        spans |= {(each.start, each.end): "rival" for each in self._places.get(self._selected, ())}
        if self._selected in self._spans:
            spans[self._spans[self._selected]] = "selected"
        self._text.highlight(spans.items())


def _in_words(value: object) -> str:
    if isinstance(value, tuple | list):
        return ", ".join(each["name"] if isinstance(each, dict) else str(each) for each in value)
    return "" if value is True else str(value)


def _gives(found: int | str, value: object) -> bool:
    """A name in the encounter may have gained a number, as in Shark 2."""
    return str(value).casefold().startswith(found.casefold()) if isinstance(found, str) else found == value
