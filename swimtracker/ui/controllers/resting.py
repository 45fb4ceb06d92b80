"""Asks how long the party rests or waits, and afterwards points out the effects that never run out."""

from swimtracker.core import queries
from swimtracker.core.durations import rounds_in
from swimtracker.core.line.words import best_matches, split
from swimtracker.core.model.steps import PassTime, RemoveEffect, Rest
from swimtracker.core.offers import Offer
from swimtracker.core.options import try_offer
from swimtracker.core.recovery import RestKind
from swimtracker.ui.panels.turn.prompts import ChoiceQuestion
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.banner import Banner
from swimtracker.wording.heroes import meanwhile
from swimtracker.wording.words import listed

_RESTS: dict[RestKind, str] = {"night": "Night's rest", "short": "Short rest"}
_USUAL_TIMES = ("1 minute", "10 minutes", "1 hour")


class Resting:
    def __init__(self, session: Session, banner: Banner) -> None:
        self._session, self._banner = session, banner
        session.moved_on.connect(self._point_out_endless_effects)

    def ask(self) -> None:
        session, state = self._session, self._session.state
        rests = {_RESTS[kind]: kind for kind in state.rules.recovery.rests}

        def read(text: str, is_ashore: bool) -> PassTime | Rest:
            count, named = best_matches(split(text), rests)
            if len(named) == 1 and count == len(split(text)):
                return Rest(kind=rests[named[0]], ashore=is_ashore)
            return PassTime(rounds=rounds_in(text), ashore=is_ashore)

        def preview(text: str, is_ashore: bool) -> str:
            tried = try_offer(state, Offer(read(text, is_ashore)))
            return str(tried.refusal) if tried.refusal else meanwhile(tried.events)

        def accept(text: str, is_ashore: bool) -> None:
            step = read(text, is_ashore)
            if (refusal := try_offer(state, Offer(step)).refusal) and refusal.code == "swimming":
                raise refusal  # the question stays, with its box to tick
            session.take(step)

        is_wet = state.started and any(each.in_water for each in queries.party(state))
        session.ask(
            ChoiceQuestion(
                "How long?",
                accept,
                preview,
                hint="as in 20 min, or 3 hours",
                switch="Ashore: the party leaves the water" * is_wet,
                help="Effects run out. Dying, poison, bleeding and lack of air are played first.",
                choices=(*rests, *_USUAL_TIMES),
            )
        )

    def _point_out_endless_effects(self) -> None:
        head = self._session.history.head
        if head.do not in (PassTime.do, Rest.do) or not self._banner.isHidden():
            return
        endless = [
            (each, effect)
            for each in queries.party(head.state)
            for effect in each.effects
            if effect.ends is None and queries.alive(head.state, each)
        ]
        if names := list(dict.fromkeys(effect.name for _, effect in endless)):
            removals = [RemoveEffect(who=each.id, name=effect.name) for each, effect in endless]
            self._banner.say(
                f"Still on, with no end set: {listed(names)}.",
                action=(
                    "Take off" if len(names) == 1 else "Take all off",
                    lambda: self._session.take(*removals),
                ),
                other_action=("Leave on", self._banner.hide),
            )
