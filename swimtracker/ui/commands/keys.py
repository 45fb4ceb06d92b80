"""Which keys run which command: the defaults, each platform's differences, and the user's own."""

import sys
from collections.abc import Mapping

from PySide6.QtCore import QKeyCombination, QSettings, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from swimtracker.errors import UserError

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
COMMAND_MODIFIERS = _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier
_STANDARD_KEYS = QKeySequence.StandardKey.__members__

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
    found: list[QKeySequence] = []
    for key in keys.split():
        standard = _STANDARD_KEYS.get(key)
        bindings = QKeySequence.keyBindings(standard) if standard else [QKeySequence(key)]
        found += [each for each in bindings if each not in found]  # Qt ignores a key that is bound twice
    return found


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

    def resolve(self, defaults: Mapping[str, list[QKeySequence]]) -> dict[str, list[QKeySequence]]:
        """Each command's keys. No key goes to two, since Qt would then run neither."""
        chosen = {id: key for id in defaults if (key := self.chosen(id)) is not None}
        wanted = {id: [key] for id, key in chosen.items()}
        wanted |= {id: keys for id, keys in defaults.items() if id not in chosen}
        taken, resolved = {""}, {}
        for id, keys in wanted.items():
            resolved[id] = [key for key in keys if key.toString() not in taken]
            taken.update(key.toString() for key in keys)
        return resolved

    def chosen(self, id: str) -> QKeySequence | None:
        """Empty if the user took its key away, and None if it has its default."""
        stored = self._settings.value(f"keys/{id}")
        return QKeySequence(stored) if isinstance(stored, str) else None

    def choose(self, id: str, key: QKeySequence | None) -> None:
        """None goes back to the default."""
        if key is None:
            self._settings.remove(f"keys/{id}")
        else:
            self._settings.setValue(f"keys/{id}", key.toString())
