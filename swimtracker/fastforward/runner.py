"""Fast-forward: whole rounds played on standing orders, until something needs the GM."""

from collections.abc import Callable, Generator
from contextlib import suppress

from swimtracker.core import queries
from swimtracker.core.dice import Answer, Answers, Request, RollNeeded
from swimtracker.core.engine import apply
from swimtracker.core.handlers import order
from swimtracker.core.model import steps
from swimtracker.core.model.result import Result, combine
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.offers import Offer
from swimtracker.core.options import standing_up, try_offer
from swimtracker.core.refusal import Refusal
from swimtracker.core.ruleset import lead_in
from swimtracker.errors import UserError
from swimtracker.fastforward.orders import (
    Arrivals,
    back_to_water,
    obstacle,
    ordered_step,
    past_last_roof,
    pending_step,
)
from swimtracker.fastforward.stop_conditions import (
    Reason,
    assumed_figure,
    dead_since,
    dropped_grip,
    reasons_in,
)
from swimtracker.fastforward.watches import AirWatch, FallsWatch, FloodWatch, short_of_air
from swimtracker.odds.work import RULE_EFFORT, Work, in_slices
from swimtracker.wording.words import counted, listed

QUIET_ROUNDS = 600  # "until trouble" gives up after an hour
MAX_ROUNDS = 14_400  # a day
MAX_REASONS = 8
_END = steps.End()


class Advance:
    """Plays up to the top of the round that is `rounds` after this one; with None, until trouble.

    Most reasons to stop let the round finish, so that one stop tells all of them. What was already so when
    it began is no reason. The reasons may name hidden creatures, so they are for the GM only.
    """

    def __init__(self, state: Encounter, roller: Callable[[Request], Answer], rounds: int | None) -> None:
        order.whose_turn(state)
        if rounds is not None and not 1 <= rounds <= MAX_ROUNDS:
            raise UserError(
                f"Advance by 1 to {MAX_ROUNDS} rounds (a day), not {rounds}.", code="out-of-range"
            )
        self._state = self._first = state
        self._roller = roller
        self._rounds = rounds
        self._played: list[Result] = []  # one for each finished round
        self._this_round: list[Result] = []  # one for each step
        self._reasons: list[Reason] = []
        self._stuck: dict[int, str] = {}  # by id: why a creature gets nowhere with its order
        # No order begins a task, so only these can have one.
        self._busy = {each.id for each in state.creatures if pending_step(state, each)}
        self._arrivals, self._air, self._flood = Arrivals(state), AirWatch(), FloodWatch(state)
        self._falls = FallsWatch(state)

    @property
    def results(self) -> list[Result]:
        """One for each round, or part of one. Whenever `run` pauses, they end with a whole turn."""
        return [*self._played, combine(self._this_round)] if self._this_round else self._played[:]

    @property
    def rounds_played(self) -> int:
        return self._state.round - self._first.round

    @property
    def grave(self) -> bool:
        """Whether anyone but a foe is in danger, be that the reason for the stop or not."""
        return any(reason.kind == "danger" for reason in self._reasons) or any(short_of_air(self._state))

    @property
    def reason(self) -> str:
        """Why it stopped, with the gravest first."""
        played = counted(self.rounds_played, "round")
        dangers, news = self._said("danger"), self._said("news")
        if any(reason.kind != "aside" for reason in self._reasons):
            opening = dangers
        elif self.rounds_played < (self._rounds or QUIET_ROUNDS):
            opening = [f"Stopped after {played}."]
        else:
            opening = [
                f"Played {played}." if self._rounds or self._anyone_fell() else f"No trouble in {played}."
            ]
        said = [*opening, *short_of_air(self._state), *news]
        if not dangers:  # lesser news must not bury those
            said += [*self._stuck.values(), *self._said("aside")]
        said = list(dict.fromkeys(said))
        if len(said) > MAX_REASONS + 1:
            said[MAX_REASONS:] = [f"And {len(said) - MAX_REASONS} more."]
        return self.with_deaths(*said)

    def with_deaths(self, *said: str) -> str:
        """The sentences, and who has died. That is never left out, however much else there is to say."""
        dead = dead_since(self._first, self._state)
        friends = [each.name for each in dead if each.side != "foe"]
        foes = [each.name for each in dead if each.side == "foe"]
        return " ".join(filter(None, [_are_dead(friends), *said, _are_dead(foes)]))

    def _anyone_fell(self) -> bool:
        """Whether anyone has died or lost consciousness, even a foe."""
        awake = {each.id for each in self._first.creatures if queries.conscious(self._first, each)}
        down = {each.id for each in self._state.creatures if not queries.conscious(self._state, each)}
        return bool(awake & down or dead_since(self._first, self._state))

    def run(self) -> Generator[None, None, None]:
        return in_slices(self._run())

    def _said(self, kind: str) -> list[str]:
        """Of one that has died, only that is told, by `with_deaths`."""
        dead = {each.id for each in dead_since(self._first, self._state)}
        latest = {reason.about or reason.text: reason for reason in self._reasons}
        return [each.text for each in latest.values() if each.kind == kind and each.about not in dead]

    def _must_stop_now(self) -> bool:
        return self._state.turn is None or any(reason.at_once for reason in self._reasons)

    def _run(self) -> Work[None]:
        yield from self._air.warnings(self._state)  # the GM has seen these
        while self.rounds_played < (self._rounds or QUIET_ROUNDS):
            round = self._state.round
            while self._state.round == round and not self._must_stop_now():
                try:
                    yield from self._turn(order.whose_turn(self._state))
                except RollNeeded as needed:
                    self._reasons.append(self._cannot_roll(needed.request))
                yield 3 * RULE_EFFORT
            if self._state.round != round:
                self._played.append(combine(self._this_round))
                self._this_round = []
                self._reasons += yield from self._air.warnings(self._state)
            if self._state.turn is None or any(reason.kind != "aside" for reason in self._reasons):
                return

    def _turn(self, creature: Creature) -> Work[None]:
        before, steps_before = self._state, len(self._this_round)
        task = pending_step(before, creature) if creature.id in self._busy else None
        step = task or ordered_step(before, creature) or back_to_water(before, creature)
        to_air = isinstance(step, steps.Travel) and step.to == "air"
        if to_air and (stand := standing_up(before, creature)):
            step = stand
        elif to_air and creature.orders in ("air", "none") and not before.so_far.acted:
            step = (yield from self._air.best_swim(before, creature)) or step
        if isinstance(step, steps.Travel):
            self._get_ready(creature, step)
        if step:
            self._follow(creature, step)
            self._watch_the_water()
        self._swim_on(creature.id)
        self._reasons += self._arrivals.after_moving(self._state, self._state.creature(creature.id))
        if self._state.turn == creature.id and not self._must_stop_now():
            self._end_turn(is_first=before is self._first)
        events = [event for result in self._this_round[steps_before:] for event in result.events]
        self._reasons += self._arrivals.after_turn(before, self._state, events)
        self._reasons += reasons_in(self._state, events)
        self._watch_the_water()
        if queries.stretch_of(before, creature).roof:
            self._wait_if_through(creature.id)

    def _watch_the_water(self) -> None:
        self._reasons += [*self._flood.check(self._state), *self._falls.check(self._state)]

    def _end_turn(self, *, is_first: bool) -> None:
        """A turn that would give up a grip is left to the GM, unless the run began with it."""
        result = self._try(_END)
        if not is_first and (warning := dropped_grip(result.state, result.events)):
            self._reasons.append(warning)
        elif unknown := assumed_figure(result):
            self._reasons.append(unknown)
        else:
            self._keep(result)

    def _wait_if_through(self, id: int) -> None:
        """Past the last roof, it comes up and waits for the others."""
        if any(each.id == id and past_last_roof(self._state, each) for each in self._state.creatures):
            self._keep(self._try(steps.GiveOrders(who=id, orders="air")))

    def _follow(self, creature: Creature, step: steps.Action) -> None:
        """Takes the step. An order that makes no sense is dropped."""
        self._stuck.pop(creature.id, None)
        try:
            self._keep(self._try(step))
        except Refusal as refusal:
            if creature.orders == "none":  # it only tried to breathe, so there is no order to drop
                return
            if not refusal.forceable:
                self._keep(self._try(steps.GiveOrders(who=creature.id, orders="hold")))
                self._reasons.append(Reason(f"{refusal} {creature.name} now holds.", "news", at_once=True))
            elif not self._state.so_far.acted:  # held or stunned: the order stands for when that is over
                self._stuck[creature.id] = str(refusal)
            return
        if what := obstacle(self._state, creature):
            self._stuck[creature.id] = f"{creature.name} is at {what}."
        elif isinstance(step, steps.Move | steps.Wade):
            self._walk_on(creature, step)

    def _get_ready(self, creature: Creature, step: steps.Travel) -> None:
        """Stands up or dashes first, as the odds expect, where the move then goes farther."""
        state = self._state
        if first := lead_in(state.rules.economy.swim_turns(state, creature)[0]):
            plain, helped = (try_offer(state, Offer(step, before=each)).move for each in ((), first))
            if helped and helped.end != (plain.end if plain else creature.spot):
                for action in first:
                    self._keep(self._try(action))

    def _swim_on(self, id: int) -> None:
        """Where a turn holds several swims, it takes them all, or as many as keep it from sinking."""
        rules = self._state.rules
        plan = rules.economy.swim_turns(self._state, self._state.creature(id))[0]
        with suppress(Refusal):
            for _ in range(plan.count(plan[0]) - 1):
                state, creature = self._state, self._state.creature(id)
                step = None if obstacle(state, creature) else ordered_step(state, creature)
                swim = (
                    step if isinstance(step, steps.Swim) else rules.movement.staying_afloat(state, creature)
                )
                if swim is None or state.turn != id or self._must_stop_now():
                    break
                self._keep(self._try(swim))

    def _walk_on(self, creature: Creature, step: steps.Action) -> None:
        """A step on foot may take only part of a turn."""
        with suppress(Refusal):
            while (now := self._state.creature(creature.id)).spot != creature.spot:
                if ordered_step(self._state, now) != step or obstacle(self._state, now):
                    break
                creature = now
                self._keep(self._try(step))

    def _try(self, step: steps.Step) -> Result:
        """Raises `RollNeeded` for a roll that only the table can make, such as a save with no known bonus."""
        return apply(
            self._state, step, Answers(otherwise=lambda ask: self._roller(ask) if ask.can_be_rolled else None)
        )

    def _keep(self, result: Result) -> None:
        self._state = result.state
        self._this_round.append(result)

    def _cannot_roll(self, request: Request) -> Reason:
        check = self._state.rules.checks.get(request.purpose)
        what = f"{check.title} bonus" if check else request.purpose
        said = f"{request.name}'s {what} isn't known. End this turn yourself, and give the total."
        return Reason(said, "news", at_once=True)


def _are_dead(names: list[str]) -> str:
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'} dead." if names else ""
