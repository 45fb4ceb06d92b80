"""The menu that a right click on the side view opens for one stretch."""

from collections.abc import Iterable
from typing import Any, get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from swimtracker.core.fields import fields_of, read_value
from swimtracker.core.model.steps import ChangeWater
from swimtracker.core.model.water import DeckKind, Stretch, Water
from swimtracker.rolling import TypedDice
from swimtracker.ui.dialogs.water import edit_water
from swimtracker.ui.graphs.water.layout_edits import laying, refilled, removed, split, split_point
from swimtracker.ui.graphs.water.picture import StretchShape
from swimtracker.ui.mode import TextQuestion
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.markup import menu_text
from swimtracker.ui.widgets.numbers import amount_within, describe
from swimtracker.wording.words import number

_NEW_DECK_FT = {"bank": 1, "boat": 3, "pier": 5, "ledge": 3}
_PLAYERS_SEE = (("As far as they have explored", None), ("All of it", True), ("None of it", False))


class StretchMenu(QMenu):
    def __init__(self, parent: QWidget, session: Session, section: StretchShape, feet: float) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._section, self._stretch = session, section, section.stretch
        water = session.state.water
        self.addAction(menu_text(section.title[:40])).setEnabled(False)
        if (at := split_point(section, feet)) is not None:
            self._add_layout(f"Split at {at} ft", split(water, section, at))
        if len(water) > 1:
            self._add_layout("Remove this stretch", removed(water, section))
        self.addSeparator()
        for key in ("name", "depth", "current", "undertow", "rises", "ceiling"):
            self._add_field(self, key)
        self.addSeparator()
        self._add_field(self, "conditions")
        self._add_deck_menu()
        for key in ("rapids", "cold", "roof", "blocked"):
            self._add_field(self, key)
        self.addSeparator()
        self._add_choices(self.addMenu("The players see"), "revealed", _PLAYERS_SEE)
        self.addAction("Edit the stretches…", lambda: edit_water(parent, session, section.number))

    def _add_layout(self, label: str, water: Water) -> None:
        session = self._session
        self.addAction(label, lambda: session.take(laying(water)))

    def _add_field(self, menu: QMenu, key: str) -> None:
        rules, field, value = self._session.state.rules, fields_of(Stretch)[key], getattr(self._stretch, key)
        label = rules.in_terms(field.about.label)
        if key in rules.unused:
            return
        if field.kind == "switch":
            self._add_tick(menu, label, value, {key: not value})
        elif field.kind == "choice":
            names = [name.capitalize() for name in field.about.names or field.choices]
            none: list[tuple[str, object]] = [("None", None)] if field.optional else []
            self._add_choices(menu.addMenu(label), key, [*none, *zip(names, field.choices, strict=True)])
        else:
            session, question = self._session, self._question(key, label)
            shown = f"\t{number(value)}" if isinstance(value, int) else ""
            menu.addAction(f"{label}…{shown}", lambda: session.ask(question))

    def _add_choices(self, menu: QMenu, key: str, choices: Iterable[tuple[str, object]]) -> None:
        for label, value in choices:
            self._add_tick(menu, label, getattr(self._stretch, key) == value, {key: value})

    def _add_tick(self, menu: QMenu, label: str, ticked: bool, changes: dict[str, Any]) -> None:
        session, step = self._session, ChangeWater(stretch=self._section.number, changes=changes)
        action = menu.addAction(label, lambda: session.take(step))
        action.setCheckable(True)
        action.setChecked(ticked)

    def _add_deck_menu(self) -> None:
        menu, height = self.addMenu("Deck"), self._stretch.deck
        shown = None if height is None else self._section.deck_kind
        self._add_tick(menu, "None", height is None, {"deck": None, "deck_kind": None, "climb_dc": None})
        for kind in get_args(DeckKind):
            changes = {"deck": _NEW_DECK_FT[kind] if height is None else height, "deck_kind": kind}
            self._add_tick(menu, kind.capitalize(), kind == shown, changes)
        if height is not None:
            menu.addSeparator()
            self._add_field(menu, "deck")
            self._add_field(menu, "climb_dc")

    def _question(self, key: str, label: str) -> TextQuestion:
        """It outlives this menu, so it keeps no reference to it."""
        session, stretch_number, stretch = self._session, self._section.number, self._stretch
        old = getattr(stretch, key)
        field = fields_of(Stretch)[key]
        low, high = field.about.low, field.about.high

        def is_number(text: str) -> bool:
            return field.kind == "number" and bool(text.strip() or not field.optional)

        def preview(text: str, _: bool) -> str:
            if is_number(text):
                return describe(amount_within(text, low, high))
            return "None" if field.kind == "number" else ""

        def accept(text: str, _: bool) -> None:
            dice = TypedDice(session.roller)
            value: object = text if field.kind == "text" else None
            if is_number(text):
                value = dice.roll(amount_within(text, low, high), label)
            changes = {key: read_value(field, value)}
            depth, ceiling = changes.get("depth", stretch.depth), changes.get("ceiling", stretch.ceiling)
            changes["roof"] = refilled(stretch, depth, ceiling).roof
            session.take(*dice.steps, ChangeWater(stretch=stretch_number, changes=changes))

        text = "" if old is None else str(old)
        return TextQuestion(f"{self._section.title}: {label}", accept, preview, field.about.help, text)
