"""The editors of a creature and of the encounter's settings."""

from collections.abc import Mapping
from typing import Any, cast

from PySide6.QtWidgets import QLineEdit, QTabWidget, QWidget

from swimtracker.core.fields import Field, fields_of, values_of
from swimtracker.core.model import steps
from swimtracker.core.model.state import DEFENCES, FIGHTING, NOW, TEXT, Creature, Encounter
from swimtracker.importers.games import importer_for
from swimtracker.importers.source_places import main_fields
from swimtracker.rolling import TypedDice
from swimtracker.ui.dialogs.base import Dialog, taking
from swimtracker.ui.dialogs.form import Form, mark_as_assumed, stacked
from swimtracker.ui.dialogs.item_list import ItemKind, ItemList, Values
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.basic import Sized
from swimtracker.ui.widgets.markup import label
from swimtracker.wording.words import signed

_START_FULL = ("current_hp", "air")
_MAIN = 12
_MOST_NOW = 17  # with more of these, a column would be too tall
_ROWS = 13  # in a column of figures


def add_creature(parent: QWidget, session: Session) -> None:
    fields = _creature_fields(session.state)
    defaults = {key: field.default for key, field in fields.items() if key not in _START_FULL}
    form = _creature_form(session.state, defaults)
    for key in _START_FULL:
        form.editors[key].setProperty("placeholderText", "full")

    def make_steps(dice: TypedDice) -> list[steps.Step]:
        typed = form.changes(dice)
        assumed = importer_for(session.state.rules).complete(typed)
        return [steps.Add(creature=typed, assumed=tuple(assumed.items()))]

    done = taking(session, make_steps)
    Dialog(parent, "Add a creature", _tabs(session.state, form), done, "Add").present(form.editors["name"])


def edit_creature(parent: QWidget, session: Session, creature: Creature) -> None:
    """Closing it with OK also confirms whatever an import assumed."""
    form = _creature_form(session.state, values_of(creature))
    page = stacked(
        _tabs(session.state, form),
        *(label(f"Assumed: {reason}", wrap=True) for _, reason in creature.assumed),
    )
    assumed = [(form.editors[key], reason) for key, reason in creature.assumed if key in form.editors]
    for editor, reason in assumed:
        mark_as_assumed(editor, reason)

    def make_steps(dice: TypedDice) -> list[steps.Step]:
        correction = steps.Set(who=creature.id, changes=form.changes(dice))
        return [correction, steps.Confirm(who=creature.id)]

    verb = "Confirm" if creature.assumed else "OK"
    dialog = Dialog(parent, creature.name, page, taking(session, make_steps), verb)
    dialog.present(assumed[0][0] if assumed else form.editors["name"])


def edit_settings(parent: QWidget, session: Session) -> None:
    settings = session.state.settings
    form = Form(session.state, fields_of(type(settings)).values(), values_of(settings))
    parts: list[QWidget] = []
    for group, keys in _groups(form).items():
        parts += (Sized(1.05, group, wrap=False), form.laid_out(keys, explained=True))
    done = taking(session, lambda dice: [steps.ChangeSettings(changes=form.changes(dice))])
    Dialog(parent, "Settings of this encounter", stacked(*parts), done).present(
        next(iter(form.editors.values()))
    )


def _creature_fields(state: Encounter) -> Mapping[str, Field]:
    kind: type[Creature] = state.rules.creature_type
    return fields_of(kind)


def _creature_form(state: Encounter, values: Mapping[str, Any]) -> Form:
    fields = _creature_fields(state).values()
    lists = {field.key: ItemList(state, _item_kind(state, field)) for field in fields if field.item}
    return Form(state, fields, values, lists)


def _item_kind(state: Encounter, field: Field) -> ItemKind:
    assert field.item
    fields, noun = fields_of(field.item), field.about.label.lower().removesuffix("s")

    def summary(values: Values) -> str:
        """Its name, bonuses and dice, as in "bite +5 1d8+4"."""
        said = [values["name"] or f"New {noun}"]
        said += ("/".join(map(signed, values[key])) for key in fields if fields[key].kind == "numbers")
        dice = " plus ".join(values[key] for key in fields if fields[key].kind == "dice" and values[key])
        return " ".join(filter(None, [*said, dice and f"({dice})"]))

    def lay_out(form: Form) -> QWidget:
        name, suggested = cast(QLineEdit, form.editors["name"]), set[str]()

        def suggest() -> None:
            told = importer_for(state.rules).told_by_name(name.text())
            suggested.update(told.keys() & fields.keys())
            form.suggest({key: told.get(key, fields[key].default) for key in suggested})

        if not name.text():  # renaming a listed one changes nothing else
            name.textEdited.connect(suggest)
        return form.spread(form.switches_last(), _ROWS)

    return ItemKind(field.item, noun, summary, lay_out)


def _groups(form: Form) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for key, field in form.fields.items():
        if not field.item:
            groups.setdefault(field.about.group, []).append(key)
    return groups


def _tabs(state: Encounter, form: Form) -> QTabWidget:
    """The dozen most used figures come first. Those for a fight, each list and the text have their own."""
    main = [key for key in main_fields(state.rules) if key in form.fields and not form.fields[key].item][
        :_MAIN
    ]
    groups = {group: [key for key in keys if key not in main] for group, keys in _groups(form).items()}
    own_pages = (FIGHTING, DEFENCES, *[NOW] * (len(groups.get(NOW, ())) > _MOST_NOW))
    apart, text = {group: groups.pop(group, []) for group in own_pages}, groups.pop(TEXT, [])
    pages = {"Main": form.spread(main, _MAIN // 2), "More": form.in_columns(groups.items())}
    pages |= {group: form.spread(keys, _ROWS) for group, keys in apart.items() if keys}
    pages |= {form.caption(key): form.editors[key] for key, field in form.fields.items() if field.item}
    pages[TEXT] = stacked(*(form.editors[key] for key in text))
    tabs = QTabWidget()
    tabs.tabBar().setAccessibleName("Pages")
    for title, page in pages.items():
        page.setContentsMargins(10, 10, 10, 10)
        tabs.addTab(page, title)
    return tabs
