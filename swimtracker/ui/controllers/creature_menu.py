"""What a click on a creature offers."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from swimtracker.ui.commands.menus import Menus
from swimtracker.ui.controllers.selection import Selection
from swimtracker.ui.widgets.basic import Choice
from swimtracker.ui.widgets.markup import menu_text

_COMMANDS = ("damage", "heal", "effect", "edit", "hide", "remove")  # their ids
_MOST_ITEMS = 10
_MOST_DETAILS = 60  # characters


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
        for each in offers:
            details = (
                each.details if len(each.details) <= _MOST_DETAILS else f"{each.details[:_MOST_DETAILS]}…"
            )
            menu.addAction(f"{menu_text(each.title)}\t{menu_text(details)}", each.run)
        return menu
