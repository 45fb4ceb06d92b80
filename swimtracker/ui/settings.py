"""The window's settings, in window.ini."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings

from swimtracker.errors import UserError
from swimtracker.folders import data_folder
from swimtracker.storage.files import make_folder, write_whole

_INI = QSettings.Format.IniFormat


class WindowSettings(QSettings):
    """Qt reads the file but never writes it: on a full disk, Qt would leave it empty.

    Use only `value`, `setValue` and `remove`, with whole keys. Each change is saved at once.
    """

    def __init__(self) -> None:
        self._path = data_folder() / "window.ini"
        super().__init__(str(self._path), _INI)
        self._changes: dict[str, Any] = {}  # None for a key that was removed

    def value(self, key: str, default: Any = None, type: Any = None) -> Any:
        if key in self._changes:
            return default if self._changes[key] is None else self._changes[key]
        return super().value(key, default, type) if type else super().value(key, default)

    def setValue(self, key: str, value: Any) -> None:
        if value != self.value(key):
            self._changes[key] = value
            with suppress(OSError, UserError):  # losing a setting is no reason to interrupt the GM
                self._save()

    def remove(self, key: str) -> None:
        self.setValue(key, None)

    def _save(self) -> None:
        from tempfile import TemporaryDirectory

        self.sync()  # reads what another window has saved
        values = {key: self.value(key) for key in (*self.allKeys(), *self._changes)}
        with TemporaryDirectory() as folder:
            draft = QSettings(str(Path(folder, "draft.ini")), _INI)
            for key, value in values.items():
                if value is not None:
                    draft.setValue(key, value)
            draft.setValue("zz/complete", True)  # written last, so it shows that nothing was cut off
            draft.sync()
            contents = Path(draft.fileName()).read_bytes()
        settings, marker, _ = contents.rpartition(b"[zz]")
        if marker:
            make_folder(self._path.parent)
            write_whole(self._path, settings)
