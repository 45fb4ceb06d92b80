"""Offers each copy that holds steps which its encounter's file lacks, until the GM opens or discards it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from swimtracker.storage.backups import find_unsaved_copy, stop_offering
from swimtracker.ui.controllers.messages import Messages
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.banner import Banner


class Recovery:
    def __init__(self, session: Session, messages: Messages, open_path: Callable[[Path], None]) -> None:
        self._messages, self._open_path = messages, open_path
        self.banner = Banner()  # its own, so that no news and no "Not saving" takes its place
        session.opened.connect(self._show_offer)
        QTimer.singleShot(0, self.banner, self._show_offer)  # once the window is up

    def _show_offer(self) -> None:
        if copy := find_unsaved_copy():
            self.banner.say(
                f'A copy of "{copy.title[:60]}" has steps that its file lacks ({copy.description}).',
                "warn",
                ("Open the copy", partial(self._answer, self._open_path, copy.path)),
                other_action=("Discard it", partial(self._answer, self._discard, copy.path)),
            )
        else:
            self.banner.hide()

    def _answer(self, choice: Callable[[Path], None], path: Path) -> None:
        self._messages.attempt(lambda: choice(path))
        self._show_offer()

    def _discard(self, path: Path) -> None:
        stop_offering(path)
        self._messages.banner.say("If you want that copy after all, it is under File ▸ Open a backup.")
