"""The editor of the water's stretches."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from swimtracker.core.fields import read, values_of
from swimtracker.core.model.steps import LayWater
from swimtracker.core.model.water import Stretch
from swimtracker.rolling import TypedDice
from swimtracker.ui.dialogs.base import Dialog
from swimtracker.ui.dialogs.form import Form
from swimtracker.ui.dialogs.item_list import ItemKind, ItemList, Values
from swimtracker.ui.graphs.water.layout_edits import WaterEdit
from swimtracker.ui.session import Session, try_out
from swimtracker.wording.words import describe_stretch

_ABOVE = ("deck", "deck_kind", "climb_dc", "roof", "blocked", "rises", "ceiling", "revealed")


def edit_water(parent: QWidget, session: Session, stretch: int, lay: Callable[..., None]) -> None:
    """Opens on that stretch, counting from 1. `lay` is `Scenery.take`."""
    state = session.state

    def summary(values: Values) -> str:
        stretch = Stretch(**read(Stretch, values))
        return f"{describe_stretch(state.rules, stretch)}\n{stretch.length} ft long, {stretch.depth} ft deep"

    left_out = ("risen",) if state.rules.has_murk else ("risen", "concealment")
    kind = ItemKind(
        Stretch, "stretch", summary, _lay_out, lambda before: {"depth": before["depth"]}, left_out, least=1
    )
    stretches = ItemList(state, kind)
    stretches.set([values_of(each) for each in state.water])

    def done() -> None:
        dice = TypedDice(session.roller)
        water = try_out(state, [LayWater(water=tuple(map(dict, stretches.get(dice))))]).water
        lay(WaterEdit(water, ""), *dice.steps)

    Dialog(parent, "The water, from back to ahead", stretches.widget, done).present(
        stretches.choose(stretch - 1)
    )


def _lay_out(form: Form) -> QWidget:
    water = [key for key in form.fields if key not in _ABOVE]
    return form.in_columns([("The water", water), ("Decks, roofs and floods", _ABOVE)])
