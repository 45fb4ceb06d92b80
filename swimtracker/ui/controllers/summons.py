"""Summoning: an ally from the library that acts after its caster, and leaves when its time is up."""

from swimtracker.core import naming
from swimtracker.core.amounts import Amount
from swimtracker.core.durations import duration_in
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.steps import Add, AddEffect, Step
from swimtracker.errors import UserError
from swimtracker.importers import ImportedCreature
from swimtracker.library import Library
from swimtracker.rolling import TypedDice
from swimtracker.ui.controllers.selection import Selection
from swimtracker.ui.mode import TextQuestion
from swimtracker.ui.session import Session, try_out
from swimtracker.ui.widgets import numbers

_EFFECT = "summoned"


class Summons:
    def __init__(self, session: Session, library: Library, selection: Selection) -> None:
        self._session, self._library, self._selection = session, library, selection

    def ask(self) -> None:
        caster = self._selection.subjects[0]

        def preview(text: str, _: bool) -> str:
            found, count = self._find(text)
            return found.name if count.text == "1" else f"{found.name} × {numbers.describe(count)}"

        def accept(text: str, _: bool) -> None:
            self._ask_duration(caster, *self._find(text))

        hint = "dolphin, or 1d3 shark"
        self._session.ask(TextQuestion(f"{caster.name} summons", accept, preview, hint=hint))

    def _find(self, text: str) -> tuple[ImportedCreature, Amount]:
        query, count = numbers.split_count(text)
        state = self._session.state
        found = self._library.search(query, state.rules.name, state.settings.variant) if query else []
        if not found:
            reason = "The library has nothing by that name." if query else "Type a name from the library."
            raise UserError(reason, code="unknown-name")
        if found[0].is_unchecked:
            raise UserError(f"{found[0].name}'s sheet is unchecked. Add it from the library once, to see it.")
        return found[0], numbers.count_in(count)

    def _ask_duration(self, caster: Creature, found: ImportedCreature, count: Amount) -> None:
        session = self._session

        def preview(text: str, _: bool) -> str:
            return numbers.describe_duration(duration_in(text))

        def accept(text: str, _: bool) -> None:
            dice = TypedDice(session.roller)
            rounds = dice.roll(duration_in(text), "Rounds")
            steps = _summoning(session.state, caster, found, dice.roll(count, "How many"), rounds)
            session.take(*dice.steps, *steps)

        hint = "5 rounds, or 1 minute"
        session.ask(TextQuestion(f"{found.name} stays for", accept, preview, hint=hint))


def _summoning(
    state: Encounter, caster: Creature, found: ImportedCreature, count: int, rounds: int
) -> list[Step]:
    """It appears where its caster is; one with a swim speed, in the water there. The app rolls its dice."""
    in_water = caster.in_water or bool(found.fields.get("swim_speed"))
    place = {"x": caster.x, "depth": caster.depth, "in_water": in_water, "downstream": caster.downstream}
    fields = found.fields | place | {"side": caster.side, "hidden": caster.hidden, "dice": "roll"}
    steps: list[Step] = []
    after = caster.id
    for name in naming.numbered([found.name] * count, state):
        add = Add(creature=fields | {"name": name}, assumed=tuple(found.assumed.items()), after=after)
        state = try_out(state, [add])
        after = max(each.id for each in state.creatures)
        steps += (
            add,
            AddEffect(who=after, name=_EFFECT, rounds=rounds),
        )
    return steps
