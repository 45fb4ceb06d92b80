"""Changes to the chosen creatures, and what is typed into or dragged in the table."""

from collections.abc import Callable
from typing import Any

from swimtracker.core.engine import steps_of
from swimtracker.core.fields import fields_of
from swimtracker.core.model import steps
from swimtracker.core.model.state import Creature, Orders
from swimtracker.errors import UserError
from swimtracker.ui.commands.menus import Menus
from swimtracker.ui.controllers.messages import Messages
from swimtracker.ui.controllers.odds import OddsController
from swimtracker.ui.controllers.selection import Selection
from swimtracker.ui.dialogs import editors
from swimtracker.ui.dialogs.effects import ask_effect, ask_removal
from swimtracker.ui.dialogs.step import ask_step
from swimtracker.ui.mode import TextQuestion
from swimtracker.ui.session import Session
from swimtracker.ui.table import typed
from swimtracker.ui.table.model import CreatureModel
from swimtracker.ui.table.rows import Column
from swimtracker.ui.table.view import CreatureTable
from swimtracker.ui.widgets.names import names
from swimtracker.ui.widgets.numbers import amount_within, describe, hit_points_in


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
        self, session: Session, model: CreatureModel, table: CreatureTable, selection: Selection, menus: Menus
    ) -> None:
        self._session, self._table, self._selection = session, table, selection
        model.typed_in.connect(self.type_in)
        table.reordered.connect(self.reorder)
        table.menu_wanted.connect(lambda at: menus.popup("Creature", at))

    @property
    def chosen(self) -> list[Creature]:
        return self._selection.subjects

    def ask_step(self, do: str) -> None:
        ask_step(self._table, self._session, steps_of(self._session.state.rules)[do], self.chosen)

    def ask_place(self) -> None:
        first = self.chosen[0]
        suggested = {"x": first.x, "depth": first.depth, "in_water": first.in_water}
        ask_step(self._table, self._session, steps.PlaceAt, self.chosen, suggested)

    def grip(self) -> None:
        """Suggests that the current creature grips the selected one."""
        holder = self._session.state.current or self._session.state.creatures[0]
        suggested = {
            "who": self._selection.aim.suggestion(self._session.state, holder, "attach"),
            "to": holder.id,
        }
        ask_step(self._table, self._session, steps.Attach, suggested=suggested)

    def free(self) -> None:
        self._take_for_those(steps.Detach, lambda each: each.holder is not None)

    def unrope(self) -> None:
        self._take_for_those(steps.Unrope, lambda each: each.rope is not None)

    def _take_for_those(
        self, kind: type[steps.Detach | steps.Unrope], fits: Callable[[Creature], bool]
    ) -> None:
        """For the chosen that it makes sense for, or else for the current creature or its targets."""
        state, aim = self._session.state, self._selection.aim
        others = [each for each in state.creatures if each.id in (state.turn, *aim.targets)]
        found = [*filter(fits, self.chosen)] or [*filter(fits, others)]
        if not found:
            self._session.refuse("Select the creature first.")
        self._session.take(*(kind(who=each.id) for each in found))

    def damage(self) -> None:
        rules = self._session.state.rules
        kind = steps_of(rules)[steps.Damage.do]
        own = (
            each
            for key, each in fields_of(kind).items()
            if key not in (*fields_of(steps.Damage), *rules.unused)
        )
        switch = next((each.key for each in own if each.kind == "switch"), None)
        if victims := self._selection.aim.victims(self._session.state):
            self._ask_amount("Damage to", victims, kind, switch)
        else:
            self._session.refuse("Select the creature that takes the damage first.")

    def heal(self) -> None:
        self._ask_amount("Healing for", self.chosen, steps.Heal, "temp")

    def add_effect(self) -> None:
        ask_effect(self._table, self._session, self.chosen)

    def remove_effect(self) -> None:
        ask_removal(self._table, self._session, self.chosen)

    def roll_dice(self) -> None:
        about = fields_of(steps.RollDice)["dice"].about

        def preview(text: str, _: bool) -> str:
            return describe(amount_within(text, about.low, about.high))

        def accept(text: str, _: bool) -> None:
            self._session.take(steps.RollDice(dice=amount_within(text, about.low, about.high).text))

        self._session.ask(TextQuestion("Roll", accept, preview, hint="2d6+3", text="1d20"))

    @property
    def downed_shown(self) -> bool:
        return self._table.downed_shown

    def toggle_downed(self) -> None:
        self._table.toggle_downed()

    def add_by_hand(self) -> None:
        editors.add_creature(self._table, self._session)

    def edit(self) -> None:
        editors.edit_creature(self._table, self._session, self.chosen[0])

    def rename(self) -> None:
        self._table.edit_cell(self.chosen[0].id, Column.NAME)

    def toggle_hidden(self) -> None:
        chosen = self.chosen
        sets = [steps.Set(who=each.id, changes={"hidden": not chosen[0].hidden}) for each in chosen]
        self._session.take(*sets)

    def correct(self, **changes: Any) -> None:
        self._session.take(*(steps.Set(who=each.id, changes=changes) for each in self.chosen))

    def order(self, orders: Orders) -> None:
        chosen = self.chosen
        if orders == "follow":
            others = [each.id for each in self._session.state.creatures if each not in chosen]
            suggested = {"orders": orders, "target": others[0] if others else None}
            ask_step(self._table, self._session, steps.GiveOrders, chosen, suggested)
        else:
            self._session.take(*(steps.GiveOrders(who=each.id, orders=orders) for each in chosen))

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

    def _ask_amount(
        self, title: str, creatures: list[Creature], kind: type[steps.Damage | steps.Heal], switch: str | None
    ) -> None:
        def preview(text: str, switched: bool) -> str:
            return describe(hit_points_in(text), "healed" if kind is steps.Heal else "damage")

        def accept(text: str, switched: bool) -> None:
            keys = {switch: switched} if switch else {}
            self._session.take(*typed.hit_point_steps(kind, creatures, hit_points_in(text), **keys))

        label = fields_of(kind)[switch].about.label if switch else ""
        self._session.ask(
            TextQuestion(f"{title} {names(creatures)}", accept, preview, hint="7, or 2d6+3", switch=label)
        )
