"""The Help menu's work."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from swimtracker import __version__
from swimtracker.folders import data_folder
from swimtracker.ui.commands.menus import Menus
from swimtracker.ui.widgets.markup import label

if TYPE_CHECKING:
    from swimtracker.ui.dialogs.guide import Guide


class Help:
    def __init__(self, parent: QWidget, menus: Menus) -> None:
        self._parent, self._menus = parent, menus
        self._guide: Guide | None = None

    def show_guide(self) -> None:
        from swimtracker.ui.dialogs.guide import Guide

        if self._guide is None:
            self._guide = Guide(self._parent)
        self._guide.show()
        self._guide.raise_()
        self._guide.activateWindow()

    def list_keys(self) -> None:
        from swimtracker.ui.dialogs.commands import CommandList

        dialog = CommandList(self._parent, self._menus)
        dialog.open()
        dialog.activateWindow()

    def show_about(self) -> None:
        from swimtracker.ui.dialogs.base import Dialog

        text = (
            f"swimtracker {__version__}, free software under the MIT licence.\n\n"
            "It restates the rules of the games that it plays, and is not affiliated with their publishers. "
            "The file NOTICE credits the sources. It is built on Qt, used under the LGPL.\n\n"
            "This product is licensed under the ORC License located at the Library of Congress at "
            "TX 9-307-067 and available online at various locations. All warranties are disclaimed as set "
            "forth therein. NOTICE has its attribution and its reserved material.\n\n"
            f"Your encounters and library are in {data_folder()}"
        )
        Dialog(self._parent, "About swimtracker", label(text, wrap=True), None).present()
