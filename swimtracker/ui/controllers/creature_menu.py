"""What a click on a creature offers."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import QMenu, QWidget, QWidgetAction

from swimtracker.ui.commands.menus import Menus
from swimtracker.ui.controllers.selection import Selection
from swimtracker.ui.panels.turn.option_list import OptionList
from swimtracker.ui.widgets.basic import Choice

_COMMANDS = ("damage", "heal", "effect", "edit", "hide", "remove")  # their ids
_MOST_ITEMS = 10
_LINES_WIDE = 19


class CreatureMenu:
    def __init__(
        self,
        parent: QWidget,
        selection: Selection,
        menus: Menus,
        offers_on: Callable[[int], Sequence[Choice]],
    ) -> None:
        self._parent, self._selection, self._menus, self._offers_on = parent, selection, menus, offers_on

    def open_offers(self, id: int, at: QPoint) -> None:
        """What the current creature could do to that one, if anything."""
        if offers := self._offers_on(id)[:_MOST_ITEMS]:
            self._menu_of(offers).popup(at)

    def open_whole(self, at: QPoint) -> None:
        """For the selected: the best of those, and the GM's own commands."""
        chosen = self._selection.subjects
        menu = self._menu_of(
            self._offers_on(chosen[0].id)[: _MOST_ITEMS - len(_COMMANDS)] if len(chosen) == 1 else ()
        )
        menu.addSeparator()
        menu.addActions([self._menus.actions[id] for id in _COMMANDS])
        menu.popup(at)

    def _menu_of(self, offers: Sequence[Choice]) -> QMenu:
        menu = QMenu(self._parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setContentsMargins(4, 4, 4, 4)
        if offers:
            buttons, action = OptionList(menu), QWidgetAction(menu)
            action.setDefaultWidget(buttons)
            menu.addAction(action)  # first, or the buttons would show as a window of their own
            buttons.setMinimumWidth(_LINES_WIDE * menu.fontMetrics().height())
            buttons.resize(buttons.minimumSize())  # its height is worked out for this width
            closing = [replace(each, run=partial(_run, menu, each)) for each in offers]
            buttons.offer(closing, QSize(buttons.width(), self._parent.height()))
        return menu


def _run(menu: QMenu, choice: Choice) -> None:
    menu.close()
    choice.run()
