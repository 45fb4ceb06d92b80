"""Which keys run which command: the defaults, each platform's differences, and the user's own."""

import sys
from collections.abc import Iterable, Mapping
from typing import Any

from PySide6.QtCore import QKeyCombination, QSettings, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from swimtracker.errors import UserError
from swimtracker.ui.commands.command import Command

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
COMMAND_MODIFIERS = _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier

# macOS shows the desktop on F11. Its laptops reach F10 and Delete only with fn.
_ON_MACOS = {"F11": "Ctrl+Shift+F", "F10": "Ctrl+Shift+P F10", "Delete": "Ctrl+Backspace Delete"}
_KEPT_BY_MACOS = ("F11", "Ctrl+H", "Ctrl+Alt+H", "Ctrl+M", "Ctrl+Space", "Ctrl+`", "Ctrl+Meta+F")
_KEPT_ELSEWHERE = ("Alt+F4", "Alt+Space")
NUMBER_KEYS = "0123456789+-("
_MOVING_KEYS = (
    *(_Key.Key_Return, _Key.Key_Enter, _Key.Key_Escape, _Key.Key_Tab, _Key.Key_Backtab),
    *(_Key.Key_Left, _Key.Key_Right, _Key.Key_Up, _Key.Key_Down),
)

# Where a US keyboard has its letters: X11 and Wayland key codes, and macOS's virtual key codes.
_XKB_LETTERS = {
    first + n: letter
    for first, row in ((24, "QWERTYUIOP"), (38, "ASDFGHJKL"), (52, "ZXCVBNM"))
    for n, letter in enumerate(row)
}
_MAC_LETTERS = dict(enumerate("ASDFHGZXCV BQWERYT")) | dict(
    zip((31, 32, 34, 35, 37, 38, 40, 45, 46), "OUIPLJKNM", strict=True)
)
_FIRST_NON_LATIN = 0x370  # Greek


def key_sequences(keys: str, platform: str = sys.platform) -> list[QKeySequence]:
    """From a command's `keys`."""
    if platform == "darwin":
        keys = " ".join(_ON_MACOS.get(key, key) for key in keys.split())
    return [QKeySequence(key) for key in keys.split()]


def key_name(key: QKeySequence) -> str:
    """As this platform writes it."""
    return key.toString(QKeySequence.SequenceFormat.NativeText)


def latin_letter(event: QKeyEvent, platform: str = sys.platform) -> str:
    """For a key of a Cyrillic, Greek or other such layout, the letter that a US keyboard has there, or ""."""
    if not _FIRST_NON_LATIN <= event.key() < _Key.Key_Escape:
        return ""
    if platform == "win32":  # a letter's virtual key is its ASCII code in any such layout
        code = event.nativeVirtualKey()
        return chr(code) if ord("A") <= code <= ord("Z") else ""
    if platform == "darwin":
        return _MAC_LETTERS.get(event.nativeVirtualKey(), "").strip()
    return _XKB_LETTERS.get(event.nativeScanCode(), "")


def key_of(event: QKeyEvent) -> QKeySequence:
    """The shortcut that a key press stands for."""
    letter, modifiers = (
        latin_letter(event),
        event.modifiers() & (COMMAND_MODIFIERS | _Modifier.ShiftModifier),
    )
    key = ord(letter) if letter else event.key()
    if _Key.Key_Space < key < _Key.Key_Escape and not chr(key).isalpha():
        # It is "?", and not "Shift+?". On Windows, `~ShiftModifier` would clear Ctrl and Alt too.
        modifiers &= COMMAND_MODIFIERS
    return QKeySequence(QKeyCombination(modifiers, _Key(key)))


def check_assignable(key: QKeySequence, menu_keys: list[QKeySequence], platform: str = sys.platform) -> None:
    """Refuses a key that the window or the system needs."""
    first, name = key[0], key_name(key)  # type: ignore[index]
    plain = not first.keyboardModifiers() & COMMAND_MODIFIERS
    if plain and first.key() in map(ord, NUMBER_KEYS):
        raise UserError(f"{name} is needed for typing rolls.", code="key_for_numbers")
    if first.key() in _MOVING_KEYS or key in menu_keys:
        raise UserError(f"{name} is needed for getting around the window.", code="key_for_moving")
    if key.toString() in (
        QKeySequence(each).toString()
        for each in (_KEPT_BY_MACOS if platform == "darwin" else _KEPT_ELSEWHERE)
    ):
        raise UserError(f"{name} belongs to the system.", code="key_of_the_system")


class KeyMap:
    """The keys that the user chose, by command id. One of these wins over any default."""

    def __init__(self, settings: QSettings) -> None:
        self._settings = settings

    def resolve(self, defaults: Mapping[Command[Any], list[QKeySequence]]) -> dict[str, list[QKeySequence]]:
        """Each command's keys, by its id. No key goes to two, since Qt would then run neither."""
        chosen = {command: keys for command in defaults if (keys := self.chosen(command))}
        taken, resolved = {""}, {command.id: list[QKeySequence]() for command in defaults}
        kept = {command: keys for command, keys in defaults.items() if self._stored(command.id) is None}
        for command, keys in (*chosen.items(), *kept.items()):
            resolved[command.id] += [key for key in keys if key.toString() not in taken]
            taken.update(key.toString() for key in keys)
        return resolved

    def chosen(self, command: Command[Any]) -> list[QKeySequence]:
        """An empty key stands for one that the user took away."""
        return [key for id in (command.id, *command.was) if (key := self._stored(id)) is not None]

    def choose(self, command: Command[Any], key: QKeySequence | None) -> None:
        """None goes back to the default."""
        for id in (command.id, *command.was):
            self._settings.remove(f"keys/{id}")
        if key is not None:
            self._settings.setValue(f"keys/{command.id}", key.toString())

    def take_away(self, key: QKeySequence, commands: Iterable[Command[Any]]) -> None:
        """From any command that the user gave it to."""
        for id in (id for command in commands for id in (command.id, *command.was)):
            if not key.isEmpty() and self._stored(id) == key:
                self._settings.remove(f"keys/{id}")

    def _stored(self, id: str) -> QKeySequence | None:
        stored = self._settings.value(f"keys/{id}")
        return QKeySequence(stored) if isinstance(stored, str) else None
