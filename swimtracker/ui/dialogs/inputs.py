"""The widget for each kind of field, and how a value goes into it and comes out again."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from swimtracker.core.amounts import Amount
from swimtracker.core.durations import duration_in
from swimtracker.core.fields import Field, fields_of, normalize
from swimtracker.core.model.state import TEXT, Encounter
from swimtracker.errors import UserError
from swimtracker.rolling import TypedDice
from swimtracker.ui.widgets import numbers
from swimtracker.ui.widgets.basic import check_box
from swimtracker.ui.widgets.number_field import NumberField
from swimtracker.wording.words import signed

W = TypeVar("W", bound=QWidget, covariant=True)
Edited = Callable[[], None]


class Input(ABC, Generic[W]):
    widget: W

    @abstractmethod
    def set(self, value: Any) -> None: ...

    @abstractmethod
    def get(self, dice: TypedDice | None) -> Any:
        """As a script would give it; None if it is empty. With no `dice`, typed dice count as their best."""


def input_for(state: Encounter, field: Field, edited: Edited) -> Input[QWidget]:
    match field.kind:
        case "switch" if not field.optional:
            return _Switch(edited)
        case "switch":
            return _Choice(field, [("yes", True), ("no", False)], edited)
        case "choice":
            names = field.about.names or field.choices
            return _Choice(field, list(zip(names, field.choices, strict=True)), edited)
        case "creature":
            return _Choice(field, [(each.name, each.id) for each in state.creatures], edited)
        case "text" if field.about.group == TEXT:
            return _LongText(edited)
        case "number" if field.key == "rounds":
            return _Duration(state, field, edited)
        case "dice" if field.key == "rounds":
            return _RolledDuration(state, field, edited)
    return _LINES[field.kind](state, field, edited)


class _Switch(Input[QCheckBox]):
    def __init__(self, edited: Edited) -> None:
        self.widget = check_box()
        self.widget.toggled.connect(lambda: edited())

    def set(self, value: Any) -> None:
        self.widget.setChecked(bool(value))

    def get(self, dice: TypedDice | None) -> bool:
        return self.widget.isChecked()


class _Choice(Input[QComboBox]):
    def __init__(self, field: Field, choices: Sequence[tuple[str, object]], edited: Edited) -> None:
        choices = [("—", None), *choices] if field.optional else choices
        self._values = [value for _, value in choices]
        self.widget = QComboBox()
        self.widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.widget.setMinimumContentsLength(max(map(len, field.about.names), default=7) * 3 // 4)
        self.widget.addItems([text for text, _ in choices])
        self.widget.currentIndexChanged.connect(lambda: edited())

    def set(self, value: Any) -> None:
        self.widget.setCurrentIndex(self._values.index(value) if value in self._values else 0)

    def get(self, dice: TypedDice | None) -> object:
        return self._values[self.widget.currentIndex()] if self._values else None


class _LongText(Input[QPlainTextEdit]):
    def __init__(self, edited: Edited) -> None:
        self.widget = QPlainTextEdit()
        self.widget.setTabChangesFocus(True)
        self.widget.textChanged.connect(lambda: edited())
        self._value = self._shown = ""

    def set(self, value: Any) -> None:
        self.widget.setPlainText(value or "")
        self._value, self._shown = value or "", self.widget.toPlainText()

    def get(self, dice: TypedDice | None) -> str:
        text = self.widget.toPlainText()  # in which Qt has changed some kinds of space
        return self._value if text == self._shown else text


class _Line(Input[QLineEdit]):
    """One line of text. A value that was put in comes out as it was, unless its text was changed."""

    previews = True

    def __init__(self, state: Encounter, field: Field, edited: Edited) -> None:
        self.state, self.field = state, field
        self._given: tuple[str, Any] | None = None
        self.widget = NumberField("", self._preview) if self.previews else QLineEdit()
        self.widget.textChanged.connect(lambda: edited())

    def set(self, value: Any) -> None:
        self._given = None
        self.widget.setText("" if value is None else self.write(value))
        self.widget.setCursorPosition(0)
        self._given = self.widget.text(), value

    def get(self, dice: TypedDice | None) -> Any:
        text = self.widget.text()
        return self._given[1] if self._given and text == self._given[0] else self.read(text.strip(), dice)

    def write(self, value: Any) -> str:
        return str(value)

    @abstractmethod
    def read(self, text: str, dice: TypedDice | None) -> Any: ...

    def describe(self, text: str) -> str:
        """What the text comes to, where that isn't plain to see."""
        return ""

    def _preview(self, text: str) -> str:
        untouched = self._given and text == self._given[0]
        return self.describe(text.strip()) if text.strip() and not untouched else ""


class _Text(_Line):
    previews = False

    def read(self, text: str, dice: TypedDice | None) -> Any:
        return None if self.field.optional and not text else text


class _Words(_Text):
    def write(self, value: Any) -> str:
        return ", ".join(value)

    def read(self, text: str, dice: TypedDice | None) -> list[str]:
        return [word for word in text.split(",") if word.strip()]


class _Effects(_Words):
    """By their names. One that keeps its name keeps its own fields too."""

    def write(self, value: Any) -> str:
        return ", ".join(map(_effect_name, value))

    def read(self, text: str, dice: TypedDice | None) -> list[Any]:
        had = {normalize(_effect_name(each)): each for each in (self._given and self._given[1]) or ()}
        return [had.get(normalize(name), name) for name in super().read(text, dice)]


def _effect_name(effect: Any) -> str:
    return str(effect["name"] if isinstance(effect, dict) else effect)


class _Tables(_Text):
    """Short ones, each of some dice and effects: "1d6, slowed 1; 2d6". As in `_Effects`, own fields stay."""

    @cached_property
    def _keys(self) -> tuple[str, str]:
        assert self.field.item
        keys = {each.kind: key for key, each in fields_of(self.field.item).items()}
        return keys["dice"], keys["effects"]

    def write(self, value: Any) -> str:
        dice, effects = self._keys
        items = ([each.get(dice), *map(_effect_name, each.get(effects, ()))] for each in value)
        return "; ".join(", ".join(filter(None, each)) or "nothing" for each in items)

    def read(self, text: str, dice: TypedDice | None) -> list[dict[str, Any]]:
        return [self._table(each) for each in text.split(";") if each.strip()]

    def _table(self, text: str) -> dict[str, Any]:
        dice, effects = self._keys
        given = (self._given and self._given[1]) or ()
        had = {normalize(_effect_name(each)): each for table in given for each in table.get(effects, ())}
        words = [each.strip() for each in text.split(",") if normalize(each) not in ("", "nothing")]
        first = {dice: words.pop(0)} if words and re.match(r"d?\d", words[0]) else {}
        return first | {effects: [had.get(normalize(name), name) for name in words]}


class _ByName(_Text):
    """As in "fire 10, cold 5"."""

    def write(self, value: Any) -> str:
        return ", ".join(f"{name} {amount}" for name, amount in value.items())

    def read(self, text: str, dice: TypedDice | None) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for item in filter(str.strip, text.split(",")):
            pair = re.fullmatch(r"(.*\S) +(\d\S{0,20})", item.strip())
            if pair is None or pair[1] in found:
                raise UserError(f'"{item.strip()[:40]}" must be a new name, and then its amount.')
            found[pair[1]] = int(pair[2]) if pair[2].isdecimal() else pair[2]
        return found


class _Number(_Line):
    def amount(self, text: str) -> Amount:
        return numbers.amount_within(text, self.field.about.low, self.field.about.high)

    def read(self, text: str, dice: TypedDice | None) -> Any:
        if normalize(text) in self.field.choices:
            return text
        return self.value(text, dice) if text else None

    def value(self, text: str, dice: TypedDice | None) -> int:
        return dice.roll(self.amount(text), self.field.about.label) if dice else self.amount(text).high

    def describe(self, text: str) -> str:
        if normalize(text) in self.field.choices:
            return ""
        amount = self.amount(text)
        return "" if amount.text.lstrip("+-").isdecimal() else f"= {numbers.describe(amount)}"


class _Duration(_Number):
    def amount(self, text: str) -> Amount:
        return duration_in(text)

    def describe(self, text: str) -> str:
        return numbers.describe_duration(self.amount(text))


class _Dice(_Number):
    """Dice that are kept as they are, for the rules to roll."""

    def amount(self, text: str) -> Amount:
        return numbers.hit_points_in(text) if self.field.about.low == 0 else super().amount(text)

    def read(self, text: str, dice: TypedDice | None) -> str | None:
        return self.amount(text).text if text else None


class _RolledDuration(_Duration):
    def read(self, text: str, dice: TypedDice | None) -> str | None:
        return self.amount(text).text if text else None


class _Numbers(_Number):
    """Written as in a stat block, "+11/+6", so here a slash doesn't divide."""

    def write(self, value: Any) -> str:
        return "/".join(map(signed, value))

    def read(self, text: str, dice: TypedDice | None) -> list[int]:
        return [self.value(part, dice) for part in re.split("[/,]", text)] if text else []

    def describe(self, text: str) -> str:
        return ", then ".join(numbers.describe(self.amount(part)) for part in re.split("[/,]", text))


_LINES: dict[str, type[_Line]] = {
    "text": _Text,
    "words": _Words,
    "number": _Number,
    "numbers": _Numbers,
    "dice": _Dice,
    "amount": _Dice,
    "effects": _Effects,
    "tables": _Tables,
    "numbers by name": _ByName,
    "dice by name": _ByName,
}
