"""Changes to the chosen creatures, and what is typed into or dragged in the table."""

from typing import Any

from swimtracker.core.idle_turns import end_idle_turn
from swimtracker.core.model import steps
from swimtracker.core.model.state import Creature, Orders
from swimtracker.errors import UserError
from swimtracker.ui.controllers.messages import Messages
from swimtracker.ui.controllers.odds import OddsController
from swimtracker.ui.controllers.selection import Selection
from swimtracker.ui.session import Session
from swimtracker.ui.table import typed
from swimtracker.ui.table.model import CreatureModel
from swimtracker.ui.table.rows import Column
from swimtracker.ui.table.view import CreatureTable


def make_table(
    session: Session, odds: OddsController, messages: Messages
) -> tuple[CreatureModel, CreatureTable]:
    """A table that follows the session."""
    model = CreatureModel(session, odds)
    table = CreatureTable(model)
    session.changed.connect(model.refresh)
    session.changed.connect(table.follow_turn)
    odds.updated.connect(model.refresh)
    odds.updated.connect(table.follow_turn)  # which also widens the column of chances, if need be
    table.editing.connect(session.set_editing)
    messages.about_to_run.connect(table.finish_editing)
    return model, table


class Creatures:
    def __init__(
        self, session: Session, model: CreatureModel, table: CreatureTable, selection: Selection
    ) -> None:
        self._session, self._table, self._selection = session, table, selection
        model.typed_in.connect(self.type_in)
        table.reordered.connect(self.reorder)

    @property
    def chosen(self) -> list[Creature]:
        return self._selection.subjects

    def remove(self) -> None:
        ends_the_turn = self._session.state.current in self.chosen
        self._session.take(
            *(steps.Remove(who=each.id) for each in self.chosen),
            then=end_idle_turn if ends_the_turn else None,
        )

    def confirm(self) -> None:
        self._session.take(*(steps.Confirm(who=each.id) for each in self.chosen))

    @property
    def downed_shown(self) -> bool:
        return self._table.downed_shown

    def toggle_downed(self) -> None:
        self._table.toggle_downed()

    def add_by_hand(self) -> None:
        from swimtracker.ui.dialogs.editors import add_creature

        add_creature(self._table, self._session)

    def edit(self) -> None:
        from swimtracker.ui.dialogs.editors import edit_creature

        edit_creature(self._table, self._session, self.chosen[0])

    def rename(self) -> None:
        self._table.edit_cell(self.chosen[0].id, Column.NAME)

    def toggle_hidden(self) -> None:
        chosen = self.chosen
        sets = [steps.Set(who=each.id, changes={"hidden": not chosen[0].hidden}) for each in chosen]
        self._session.take(*sets)

    def correct(self, **changes: Any) -> None:
        self._session.take(*(steps.Set(who=each.id, changes=changes) for each in self.chosen))

    def order(self, orders: Orders) -> None:
        self._session.take(*(steps.GiveOrders(who=each.id, orders=orders) for each in self.chosen))

    def nudge(self, by: int) -> None:
        """Moves the chosen creature one place up or down the order."""
        creature, ids = self.chosen[0], [each.id for each in self._session.state.creatures]
        place = ids.index(creature.id) + by
        ids.remove(creature.id)
        if 0 <= place <= len(ids):
            self.reorder(creature.id, ids[place - 1] if place else None)

    def reorder(self, id: int, after: int | None) -> None:
        self._session.take(steps.Reorder(who=id, after=after))

    def type_in(self, id: int, column: int, text: str) -> None:
        """What was typed into a cell of the table."""
        state = self._session.state
        others = [each for each in self.chosen if each.id != id] if id in self._table.selected_ids() else []
        try:
            meant = typed.steps_for(
                state, [state.creature(id), *others], Column(column), text, self._session.roller
            )
        except UserError as error:
            self._session.refuse(str(error))
        else:
            self._session.take(*meant)
