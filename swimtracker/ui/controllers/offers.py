"""Takes an offer, after asking whatever it needs."""

from collections.abc import Callable

from swimtracker.core.fields import fields_of
from swimtracker.core.model.steps import Action, Set
from swimtracker.core.offers import Offer, Prompt
from swimtracker.core.options import try_offer
from swimtracker.errors import UserError
from swimtracker.ui.controllers.selection import Selection
from swimtracker.ui.mode import TextQuestion
from swimtracker.ui.panels.turn import wording
from swimtracker.ui.panels.turn.prompts import ChoiceQuestion
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.numbers import amount_within


class OfferTaker:
    def __init__(self, session: Session, selection: Selection) -> None:
        self._session, self._selection = session, selection
        self._answers: dict[str, str] = {}  # by the title of the prompt
        session.opened.connect(self._answers.clear)
        session.acted.connect(self._ask_for_missing_figure)

    def take(self, wanted: Offer | Prompt) -> None:
        if isinstance(wanted, Prompt):
            self._ask(wanted)
        elif wanted.ask:
            if isinstance(wanted.step, Action):
                self._selection.aim_for(wanted.step)
            self._ask(wanted.ask)
        else:
            self._session.take(wanted.step, then=wanted.then)

    def attempt(self, make: Callable[[], Offer | Prompt]) -> None:
        """If the game refuses to make the offer, the turn panel says why."""
        try:
            wanted = make()
        except UserError as error:
            self._session.refuse(str(error))
        else:
            self.take(wanted)

    def _ask(self, prompt: Prompt) -> None:
        def accept(text: str, _: bool) -> None:
            offer = prompt.read(text)
            self._answers[prompt.title] = text
            self.take(offer)

        def preview(text: str, _: bool) -> str:
            state, offer = self._session.state, prompt.read(text)
            if not isinstance(offer.step, Action):
                return f"{offer.title}."
            return f"{wording.title(state, offer)}: {wording.details(state, try_offer(state, offer))}"

        suggested = self._answers.get(prompt.title, prompt.default) if prompt.default else ""
        question = ChoiceQuestion(
            prompt.title, accept, preview, prompt.hint, suggested, help=prompt.help, choices=prompt.choices
        )
        self._session.ask(question)

    def _ask_for_missing_figure(self) -> None:
        """The figure is kept as a step of its own, so that it stays if the attack is taken back."""
        session, refused = self._session, self._session.refused
        if refused is None or refused.refusal.missing is None:
            return
        id, key = refused.refusal.missing
        creature = session.state.creature(id)
        field = fields_of(type(creature))[key]
        about, assumed = field.about, getattr(creature, field.attribute)
        figure = session.state.rules.in_terms(about.label)

        def read(text: str) -> int:
            amount = amount_within(text, about.low, about.high)
            if amount.throws:
                raise UserError(f"Type its {figure} as a number.")
            return amount.low

        def accept(text: str, _: bool) -> None:
            session.take(Set(who=id, changes={key: read(text)}))
            session.take(*refused.steps, then=refused.then)

        session.ask(
            TextQuestion(
                f"What is {creature.name}'s {figure}?",
                accept,
                lambda text, _: f"Keeps {figure} {read(text)} for {creature.name}. The roll comes next.",
                hint="without effects or cover",
                text="" if assumed is None else str(assumed),
            )
        )
