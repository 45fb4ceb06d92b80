"""The source view: the text that a creature was read from, beside its figures."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, cast

from PySide6.QtWidgets import QApplication, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from swimtracker.core.fields import fields_of, values_of
from swimtracker.core.handlers.roster import build
from swimtracker.core.model import steps
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.importers.found import ImportedCreature, RefusedText
from swimtracker.importers.source_places import checked_fields, locate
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
    page = _SourcePage(session.state, creature.text, values_of(creature), dict(creature.assumed))

    def make_steps(dice: TypedDice) -> list[steps.Step]:
        changes = page.form.changes(dice)
        correction = [steps.Set(who=creature.id, changes=changes)] if changes else []
        confirmation = [steps.Confirm(who=creature.id)] if creature.assumed else []
        return [*correction, *confirmation]

    title = f"{creature.name}, as it was read"
    Dialog(parent, title, page, taking(session, make_steps), "Confirm").present(page.first_editor())


def finish_refused(
    parent: QWidget, session: Session, refused: RefusedText, add: Callable[[ImportedCreature], object]
) -> None:
    """The figures start as whatever could be found in the text."""
    rules = session.state.rules
    page = _SourcePage(session.state, refused.text, None, {})

    def done() -> None:
        given = page.form.values(TypedDice(session.roller))
        fields = {key: value for key, value in given.items() if value is not None} | {"text": refused.text}
        build(rules, fields)
        assumed = {
            key: f"{page.form.caption(key)} was left empty, so "
            + ("it is worked out." if field.default is None else f"{field.default} is assumed.")
            for key, field in page.form.fields.items()
            if key not in fields and (field.default or key == rules.swim_key)
        }
        add(ImportedCreature(refused.source, rules.name, fields, assumed))

    Dialog(parent, f"Finish by hand: {refused.source}", page, done, "Add").present(page.first_editor())


class _SourcePage(QWidget):
    def __init__(
        self, state: Encounter, text: str, values: Mapping[str, Any] | None, assumed: Mapping[str, str]
    ) -> None:
        """With no `values`, each field starts at the likeliest figure in the text."""
        super().__init__()
        creature_type: type[Creature] = state.rules.creature_type
        fields = fields_of(creature_type)
        keys = [key for key in dict.fromkeys([*checked_fields(state.rules), *assumed]) if key in fields]
        keys = [key for key in keys if not fields[key].item]
        self._text, self._assumed = SourceText(text), assumed
        self._places = locate(self._text.text, state.rules)
        if values is None:
            values = {key: fields[key].default for key in keys if fields[key].kind == "choice"}
            values |= {key: self._places[key][0].value for key in keys if key in self._places}
        self.form = Form(state, (fields[key] for key in keys), values)
        self._spans: dict[str, TextRange] = {}
        for key in self.form.fields:
            same = [each for each in self._places.get(key, ()) if _gives(each.value, values.get(key))]
            if same and same[0].end > same[0].start:
                self._spans[key] = same[0].start, same[0].end
        self._selected = ""
        self._lay_out()
        self._text.number_clicked.connect(partial(self._put, "number"))
        self._text.words_picked.connect(partial(self._put, "text"))
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._follow_focus)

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
        figures.addWidget(reasons)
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


def _gives(found: int | str, value: object) -> bool:
    """A name in the encounter may have gained a number, as in Shark 2."""
    return str(value).casefold().startswith(found.casefold()) if isinstance(found, str) else found == value
