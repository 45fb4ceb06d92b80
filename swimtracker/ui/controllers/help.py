"""The Help menu's work."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QWidget

from swimtracker import __version__
from swimtracker.folders import data_folder
from swimtracker.ui.commands.menus import Menus
from swimtracker.ui.dialogs.base import Dialog
from swimtracker.ui.widgets.basic import Choice
from swimtracker.ui.widgets.markup import label

_FIXED_KEYS = ("escape",)


class Help:
    def __init__(self, parent: QWidget, menus: Menus, offers: Callable[[], Iterable[Choice]]) -> None:
        """`offers` are what the current creature can do, and are listed before the commands."""
        self._parent, self._menus, self._offers = parent, menus, offers

    def find_command(self) -> None:
        from swimtracker.ui.dialogs.commands import CommandList

        dialog = CommandList(self._parent, self._menus, self._listed)
        dialog.open()
        dialog.activateWindow()

    def show_about(self) -> None:
        text = (
            f"swimtracker {__version__}, free software under the MIT licence.\n\n"
            "It restates the rules of the games that it plays, and is not affiliated with their publishers. "
            "The file NOTICE credits the sources. It is built on Qt, used under the LGPL.\n\n"
            f"Your encounters and library are in {data_folder()}"
        )
        Dialog(self._parent, "About swimtracker", label(text, wrap=True), None).present()

    def _listed(self) -> list[Choice]:
        menus, rows = self._menus, list(self._offers())
        for menu in menus.bar:
            for prefix, command in menu.commands():
                action, id = menus.actions[command.id], "" if command.id in _FIXED_KEYS else command.id
                if action.isVisible():
                    name = prefix + action.text().replace("&&", "&")
                    rows.append(
                        Choice(
                            name,
                            action.trigger,
                            menus.key(command.id),
                            menu=menu.name,
                            enabled=action.isEnabled(),
                            id=id,
                        )
                    )
        return rows
