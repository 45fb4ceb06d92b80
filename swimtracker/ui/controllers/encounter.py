"""The encounter as a whole: its settings, and going back to an earlier point."""

from PySide6.QtWidgets import QWidget

from swimtracker.core.model import steps
from swimtracker.ui.session import Session


class EncounterController:
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._parent, self._session = parent, session

    def edit_settings(self) -> None:
        from swimtracker.ui.dialogs.editors import edit_settings

        edit_settings(self._parent, self._session)

    def is_on(self, setting: str) -> bool:
        return bool(getattr(self._session.state.settings, setting, False))

    def toggle(self, setting: str) -> None:
        self._session.take(steps.ChangeSettings(changes={setting: not self.is_on(setting)}))

    def ask_rewind(self) -> None:
        from swimtracker.ui.dialogs.lists import choose_rewind

        choose_rewind(self._parent, self._session)
