"""How a game suggests steps to the GM, and asks for what it can't know."""

from collections.abc import Callable
from itertools import pairwise

from msgspec import Struct

from swimtracker.core.model.events import Checked, Event, Moved
from swimtracker.core.model.result import Result
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.steps import Step
from swimtracker.core.refusal import Refusal

ATTACK = "attack"  # the id of the command that takes a creature's best attack

FollowUp = Callable[[Result], Step | None]  # from what a step did, the next one to take, if any


class Focus(Struct, frozen=True):
    """Whom a command is about."""

    state: Encounter
    actor: Creature
    enemy: Creature | None = None  # whom the actor would attack
    chosen: tuple[Creature, ...] = ()  # whom the GM has picked, as for an area spell
    toward: int | None = None  # the id of the creature that the actor would move to


class Prompt(Struct, frozen=True):
    """A question that is answered with a line of text."""

    title: str
    read: Callable[[str], "Offer"]  # raises a `Refusal` that says what is wrong with the line
    hint: str = ""  # shown in the empty field
    help: str = ""  # shown until something is typed
    choices: tuple[str, ...] = ()  # answers that get a button
    default: str = ""  # suggested at first; later, the last answer to the same title is


class Offer(Struct, frozen=True):
    """Something that the GM can do with one key or click, and take back with one undo."""

    step: Step
    title: str = ""  # by default, made from the step
    command: str = ""  # the id of the command whose key takes it
    then: FollowUp | None = None
    ask: Prompt | None = None  # its answer is taken in place of `step`
    note: str = ""  # shown in place of its figures, where the answer would change those
    likely: bool = True  # if not, it is listed after the plain moves


class Preview(Struct, frozen=True):
    """An offer, and what came of trying it. One that only asks a question is not tried."""

    offer: Offer
    refusal: Refusal | None = None
    cost: str = ""
    move: Moved | None = None  # if its checks succeed
    checks: tuple[Checked, ...] = ()
    air: int = 0  # what the turn will cost in air, if nothing else follows
    events: tuple[Event, ...] = ()
    after: Encounter | None = None
    unknown: frozenset[str] = frozenset()  # the rolls that only a player can give, by their purpose

    @property
    def step(self) -> Step:
        return self.offer.step

    @property
    def is_spent(self) -> bool:
        """Whether it is refused because the turn has no time left for it."""
        return self.refusal is not None and self.refusal.code in ("no-action", "no-strike")

    @property
    def goes_nowhere(self) -> bool:
        return self.move is not None and self.move.start == self.move.end


class GameCommand(Struct, frozen=True):
    """A command that a game adds to the Turn menu."""

    label: str
    key: str
    offer: Callable[[Focus], Offer | Prompt]  # raises a `Refusal` where it makes no sense
    needs_turn: bool = True  # if not, it works while setting up too


def in_order(*steps: Step) -> FollowUp:
    """Each of these steps is followed by the next."""

    def next_step(result: Result) -> Step | None:
        taken = result.played[-1].step
        return next((later for step, later in pairwise(steps) if step is taken), None)

    return next_step
