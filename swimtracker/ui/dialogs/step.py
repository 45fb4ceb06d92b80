"""A dialog for any one kind of step."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from swimtracker.core.fields import fields_of, read
from swimtracker.core.idle_turns import end_idle_turn
from swimtracker.core.model.state import Creature
from swimtracker.core.model.steps import Action, Delay, Remove, Step
from swimtracker.core.options import preview
from swimtracker.errors import UserError
from swimtracker.rolling import TypedDice
from swimtracker.ui.dialogs.base import Dialog, taking
from swimtracker.ui.dialogs.form import Form, stacked
from swimtracker.ui.panels.turn import wording
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.markup import label
from swimtracker.ui.widgets.names import names

_ROWS = 8


def ask_step(
    parent: QWidget,
    session: Session,
    kind: type[Step],
    creatures: Sequence[Creature] = (),
    suggested: Mapping[str, Any] | None = None,
    *,
    force: bool = False,
) -> None:
    """Asks for the step's keys, if it has any, and takes it for each of `creatures`."""
    state, suggested = session.state, dict(suggested or {})
    fields = {key: field for key, field in fields_of(kind).items() if key != "force"}
    whos: list[dict[str, Any]] = [{}]
    if creatures and fields["who"].kind == "creatures":
        suggested["who"] = [creature.id for creature in creatures]
    elif creatures:
        del fields["who"]
        whos = [{"who": creature.id} for creature in creatures]
    for key in fields.keys() & {key for key, value in suggested.items() if isinstance(value, bool)}:
        fields[key] = replace(fields[key], optional=False)  # a check box, and not a choice of three
    defaults = {key: field.default for key, field in fields.items() if not field.required}
    form = Form(state, fields.values(), defaults | suggested)

    def make_steps(dice: TypedDice | None) -> list[Step]:
        values: dict[str, Any] = read(kind, form.values(dice)) | {"force": force}
        if values.get("target") is not None and "to" in values:
            values["to"] = None  # a chosen target outranks the direction that was only suggested
        return [kind(**values, **who) for who in whos]

    gives_up_the_turn = kind in (Delay, Remove) and state.current in creatures
    then = end_idle_turn if gives_up_the_turn else None
    if not form.fields:
        session.take(*make_steps(None), then=then)
        return
    parts, outcome = [form.spread(form.fields, _ROWS)], label(wrap=True)

    def show_outcome() -> None:
        try:
            step = make_steps(None)[0]
        except UserError:
            outcome.clear()
        else:
            assert isinstance(step, Action)
            outcome.setText(wording.details(state, preview(state, step), settled=True))

    if issubclass(kind, Action):
        outcome.setMinimumHeight(2 * outcome.fontMetrics().lineSpacing())
        parts.append(outcome)
        form.edited.connect(show_outcome)
        show_outcome()
    title = f"{kind.label}: {names(creatures)}" if creatures else kind.label
    dialog = Dialog(parent, title, stacked(*parts), taking(session, make_steps, then))
    dialog.present(next(iter(form.editors.values())))
