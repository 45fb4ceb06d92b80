"""The Qt application, which also hears of the files that macOS asks it to open."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

_RETRY_MS = 200


class Application(QApplication):
    """On macOS a double-clicked file arrives as an event, not as an argument, and at any time."""

    def __init__(self, arguments: list[str]) -> None:
        self._waiting: deque[Path] = deque()
        self._open: Callable[[Path], None] | None = None
        super().__init__([*arguments, "-style", "Fusion"])  # `setStyle` would have PySide build QStyle: 6 ms

    def open_files_with(self, open_file: Callable[[Path], None] | None) -> None:
        """Says who opens the files, including any that came earlier. With None, they wait."""
        self._open = open_file
        self._open_waiting()

    # An event filter would do too, but it would run Python for every event of every widget.
    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._waiting.append(Path(event.file()))
            self._open_waiting()
            return True
        return super().event(event)

    def _open_waiting(self) -> None:
        while self._open and self._waiting:
            if self.activeModalWidget():  # or the dialog's answer would go to another encounter
                QTimer.singleShot(_RETRY_MS, self._open_waiting)
                return
            self._open(self._waiting.popleft())
