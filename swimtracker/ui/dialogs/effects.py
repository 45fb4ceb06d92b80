"""Putting an effect on creatures, and taking one off."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QComboBox, QWidget

from swimtracker.core.fields import About, Field, fields_of, normalize, read, values_of
from swimtracker.core.model.state import Creature
from swimtracker.core.model.steps import AddEffect, RemoveEffect, Step
from swimtracker.rolling import TypedDice
from swimtracker.ui.dialogs.base import Dialog, taking
from swimtracker.ui.dialogs.form import Form, stacked
from swimtracker.ui.dialogs.inputs import NameChoice
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.basic import Sized
from swimtracker.ui.widgets.names import names

_ROWS = 9
_NAME = About("Effect", 1, 200, "Pick one, or type a new name")
_ON = About("On", help='Names, or their first letters, with commas between; or "party"')


def ask_effect(parent: QWidget, session: Session, creatures: Sequence[Creature]) -> None:
    """Offers the presets and the GM's own from this encounter. Any other name makes a new one."""
    state, rules = session.state, session.state.rules
    known = {name: rules.traits(name) for name in rules.presets if name not in rules.unlisted_presets}
    known |= {effect.name: effect.traits for each in state.creatures for effect in each.effects}
    traits_of = {normalize(name): traits for name, traits in known.items()}
    name = NameChoice(known)
    asked = [
        Field("name", "name", "text", _NAME, (), False, True, None),
        fields_of(AddEffect)["rounds"],
        Field("who", "who", "creatures", _ON, (), False, True, None),
    ]
    head = Form(state, asked, {"who": [each.id for each in creatures]}, {"name": name})
    head.editors["rounds"].setProperty("placeholderText", "until removed; or type 10, 2d4, 5 min or 1 hour")
    used = fields_of(rules.traits_type).values()
    traits = Form(state, used, values_of(rules.traits_type()))

    def usual(effect: str) -> Any:
        return traits_of.get(normalize(effect)) or rules.traits(effect)

    def make_steps(dice: TypedDice) -> list[Step]:
        values = head.values(dice)
        does = replace(usual(values["name"]), **read(rules.traits_type, traits.values(dice)))
        return [AddEffect(who=id, traits=does, **values) for id in values.pop("who")]

    name.widget.currentTextChanged.connect(lambda text: traits.suggest(values_of(usual(text))))
    page = stacked(head.laid_out(), Sized(1.05, "What it does"), traits.spread(traits.switches_last(), _ROWS))
    dialog = Dialog(parent, "Add an effect", page, taking(session, make_steps), "Add")
    name.submit_with(dialog)
    dialog.present(name.widget)


def ask_removal(parent: QWidget, session: Session, creatures: Sequence[Creature]) -> None:
    effects = list(dict.fromkeys(effect.name for each in creatures for effect in each.effects))

    def removing(name: str) -> list[Step]:
        having = [each for each in creatures if any(effect.name == name for effect in each.effects)]
        return [RemoveEffect(who=creature.id, name=name) for creature in having]

    if len(effects) == 1:
        session.take(*removing(effects[0]))
        return
    choice = QComboBox()
    choice.setAccessibleName("Effect")
    choice.addItems(effects)
    done = taking(session, lambda _: removing(choice.currentText()))
    Dialog(parent, f"Remove an effect: {names(creatures)}", choice, done, "Remove").present(choice)
