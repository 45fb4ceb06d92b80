"""The menu that a right click on the side view opens for one stretch."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from swimtracker.core.fields import fields_of, read_value
from swimtracker.core.model.water import Stretch, Water
from swimtracker.rolling import TypedDice
from swimtracker.ui.dialogs.water import edit_water
from swimtracker.ui.graphs.water.layout_edits import WaterEdit, refilled, removed, split, split_point
from swimtracker.ui.graphs.water.picture import StretchShape
from swimtracker.ui.mode import TextQuestion
from swimtracker.ui.scenery.pieces import PIECES
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.markup import menu_text
from swimtracker.ui.widgets.numbers import amount_within, describe
from swimtracker.wording.words import number


class StretchMenu(QMenu):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        section: StretchShape,
        feet: float,
        lay: Callable[..., None],
    ) -> None:
        """`lay` is `Scenery.take`."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._section, self._stretch = session, section, section.stretch
        self._lay, water = lay, session.state.water
        if (at := split_point(section, feet)) is not None:
            halves = WaterEdit(split(water, section, at), "")
            self.addAction(f"Split at {at} ft", lambda: lay(halves))
        if len(water) > 1:
            what = f"the {section.title.lower()}" if section.title in PIECES else "this stretch"
            self.addAction(f"Remove {what}", lambda: lay(WaterEdit(removed(water, section), "")))
        self.addSeparator()
        for key in ("depth", "current", "rises", "deck", "roof", "blocked"):
            self._add_field(key)
        shown = bool(self._stretch.revealed)
        self._add_tick("Show the players all of it", shown, {"revealed": None if shown else True})
        self.addSeparator()
        title = menu_text(section.title[:40])
        self.addAction(f"Edit {title}…", lambda: edit_water(parent, session, section.number, lay))

    def _add_field(self, key: str) -> None:
        rules, field, value = self._session.state.rules, fields_of(Stretch)[key], getattr(self._stretch, key)
        label = rules.in_terms(field.about.label)
        if field.kind == "switch":
            self._add_tick(label, value, {key: not value})
        else:
            session, question = self._session, self._question(key, label)
            shown = "" if value is None else f"\t{number(value)}"
            self.addAction(f"{label}…{shown}", lambda: session.ask(question))

    def _add_tick(self, label: str, ticked: bool, changes: dict[str, Any]) -> None:
        edit = _changed(self._session.state.water, self._section.number, changes)
        lay = self._lay
        action = self.addAction(label, lambda: lay(edit))
        action.setCheckable(True)
        action.setChecked(ticked)

    def _question(self, key: str, label: str) -> TextQuestion:
        """It outlives this menu, so it keeps no reference to it."""
        session, stretch_number, stretch = self._session, self._section.number, self._stretch
        old, lay = getattr(stretch, key), self._lay
        field = fields_of(Stretch)[key]
        low, high = field.about.low, field.about.high

        def is_number(text: str) -> bool:
            return bool(text.strip() or not field.optional)

        def preview(text: str, _: bool) -> str:
            return describe(amount_within(text, low, high)) if is_number(text) else "None"

        def accept(text: str, _: bool) -> None:
            dice = TypedDice(session.roller)
            value = dice.roll(amount_within(text, low, high), label) if is_number(text) else None
            changes = {key: read_value(field, value)}
            changes["roof"] = refilled(stretch, changes.get("depth", stretch.depth), stretch.ceiling).roof
            lay(_changed(session.state.water, stretch_number, changes), *dice.steps)

        text = "" if old is None else str(old)
        return TextQuestion(f"{self._section.title}: {label}", accept, preview, field.about.help, text)


def _changed(water: Water, number: int, changes: dict[str, Any]) -> WaterEdit:
    return WaterEdit((*water[: number - 1], replace(water[number - 1], **changes), *water[number:]), "")
