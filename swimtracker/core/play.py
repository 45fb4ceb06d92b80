"""A step while it is being played: the state so far, the events so far, and the dice."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Generic, TypeVar, cast

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.dice import Answer, Dice, Request, Roll
from swimtracker.core.model.events import (
    Acted,
    Breathed,
    Event,
    GameEvent,
    HoldEnded,
    Overruled,
    StatusChanged,
    ref,
)
from swimtracker.core.model.state import Creature, Encounter, Turn
from swimtracker.core.model.steps import Action
from swimtracker.core.refusal import Refusal

C = TypeVar("C", bound=Creature)
T = TypeVar("T", bound=Turn)
E = TypeVar("E", bound=Event)


def with_full_breath(state: Encounter, creature: C) -> C:
    full = state.rules.breath.full(state, creature)
    return cast(
        C, state.rules.breath.refreshed(creature if creature.air == full else replace(creature, air=full))
    )


def settled(state: Encounter, creature: C) -> C:
    """The creature after everything that follows at once from a change, such as drawing breath."""
    creature = state.rules.health.settled(state, creature)
    breathes = queries.can_breathe(state, creature) and queries.alive(state, creature)
    return with_full_breath(state, creature) if breathes else creature


class Play(Generic[C, T]):
    """Made anew for each `apply`, so a refusal or a missing die leaves nothing to roll back."""

    def __init__(self, state: Encounter, dice: Dice, *, force: bool = False) -> None:
        self.state, self.rules = state, state.rules
        self.events: list[Event] = []
        self.rolls: list[Roll] = []
        self.guesses: list[tuple[int, str]] = []
        self.force = force
        self._dice = dice
        self._cause: int | None = None  # the index of the event that causes those now emitted

    def __getitem__(self, id: int) -> C:
        return self.state.creature(id)  # type: ignore[return-value]  # `cast` is a call, and this is hot

    @property
    def so_far(self) -> T:
        return cast(T, self.state.so_far)

    def mark(self, **changes: Any) -> None:
        """Changes the record of this turn."""
        self.state = replace(self.state, so_far=replace(self.state.so_far, **changes))

    def change(self, **changes: Any) -> None:
        """Changes fields of the encounter."""
        self.state = replace(self.state, **changes)

    def emit(self, event: E) -> E:
        """Records an event, in the present round."""
        back = 0 if self._cause is None else len(self.events) - self._cause
        self.events.append(event := replace(event, round=self.state.round, caused_by=back))
        return event

    def tell(
        self, who: Creature, what: str, rule: str, text: str = "", other: Creature | None = None
    ) -> Event:
        """Emits one of the events that the game declares."""
        return self.emit(GameEvent(rule=rule, who=ref(who), other=ref(other), what=what, text=text))

    @contextmanager
    def because_of(self, cause: Event) -> Iterator[None]:
        """What happens within is caused by that event, which must be the latest but for its consequences."""
        outer = self._cause
        self._cause = next(at for at in reversed(range(len(self.events))) if self.events[at] is cause)
        try:
            yield
        finally:
            self._cause = outer

    def acting(
        self, actor: Creature, step: Action, cost: str, rule: str, target: int | None, **details: Any
    ) -> AbstractContextManager[None]:
        """Declares an action, as the cause of what happens within. `details` are fields of the event."""
        other = None if target is None else ref(self[target])
        return self.because_of(
            self.emit(Acted(rule=rule, who=ref(actor), other=other, do=step.do, cost=cost, **details))
        )

    def forbid(self, reason: str, rule: str, *, code: str) -> None:
        """Refuses the step, unless the GM forced it."""
        if not self.force:
            raise Refusal(reason, rule, code=code, forceable=True)
        self.emit(Overruled(rule=rule, reason=reason))

    def forbid_each(self, objections: Iterable[Refusal]) -> None:
        for each in objections:
            self.forbid(str(each), each.rule, code=each.code)

    def relies_on(self, creature: Creature, key: str, *, is_unknown: bool = False) -> None:
        """Says that the step goes by that figure. If it is unknown or only assumed, the window asks."""
        if is_unknown or any(assumed == key for assumed, _ in creature.assumed):
            self.guesses.append((creature.id, key))

    def life_depends_on(self, creature: Creature, *keys: str) -> None:
        """As `relies_on`, but only for one of the party: a foe may die on assumed figures."""
        if creature.assumed and creature.side == "party":
            for key in keys:
                self.relies_on(creature, key)

    def roll(
        self, creature: Creature | None, purpose: str, rule: str, *, by_gm: bool = False, **details: Any
    ) -> Answer:
        """`details` are fields of the request. The event that shows the roll must be emitted next."""
        who, name = (creature.id, creature.name) if creature else (0, "")
        request = Request(who=who, name=name, asked=False, purpose=purpose, rule=rule, **details)
        if creature and not by_gm and (queries.asked(self.state, creature) or not request.can_be_rolled):
            request = replace(request, asked=True)
        answer = self._dice.roll(request)
        request.verify(answer)
        self.rolls.append(
            Roll(
                who=who,
                purpose=purpose,
                count=request.count,
                sides=request.sides,
                answer=answer,
                event=len(self.events),
            )
        )
        return answer

    def roll_damage(self, creature: Creature, count: int, sides: int, cause: str, rule: str) -> int:
        """The sum of the dice. With a `count` of 0, nothing is asked for."""
        if not count:
            return 0
        source = self.rules.causes[cause].source
        return cast(int, self.roll(creature, "damage", rule, count=count, sides=sides, source=source))

    def update(self, id: int, /, **changes: Any) -> C:
        """Changes fields of a creature, and stores it with `put`."""
        return self.put(replace(self[id], **changes))

    def put(self, creature: C, before: Encounter | None = None) -> C:
        """Stores a changed creature. It breathes if it can, and lets go if it can't act.

        `before` is the encounter as it was, if the water or the settings have changed since.
        """
        before = before or self.state
        old = before.creature(creature.id)
        fresh = settled(self.state, creature)
        self.change(creatures=tuple([fresh if each.id == old.id else each for each in self.state.creatures]))
        breath, status = self.rules.breath, self.rules.health.status
        refilled = fresh is not creature and (fresh.air, breath.gauge(fresh)) != (
            creature.air,
            breath.gauge(creature),
        )
        if refilled and not queries.can_breathe(before, old) and queries.can_breathe(self.state, fresh):
            self.emit(Breathed(rule="breathing", who=ref(fresh), before=old.air, air=fresh.air))
        was, now = status(old), status(fresh)
        if was != now:
            self.emit(StatusChanged(rule="status", who=ref(fresh), old=was, new=now))
        # It lets go only when it becomes unable to act, so a grip that the GM forced on it later stays.
        fainted = was != now and not self.rules.statuses[now].conscious
        if fainted or (fresh.has("cannot_act") and not old.has("cannot_act")):
            for each in self.state.held_by(fresh):
                self.let_go(each.id)
        stored = self.state
        self.rules.health.after_change(self, old, fresh)
        return fresh if self.state is stored else self[old.id]

    def let_go(self, id: int) -> None:
        """Ends the hold on that creature, if there is one."""
        held = self[id]
        if held.hold:
            holder = ref(self[held.hold.holder])
            self.emit(HoldEnded(rule="rescue", who=holder, other=ref(held), grip=held.is_gripped))
            self.update(id, hold=None)


AnyPlay = Play[Any, Any]
