"""How a game suggests steps to the GM, and asks for what it can't know."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from swimtracker.core.line.words import Words, best_matches, split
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
    subjects: tuple[Creature, ...] = ()  # whom healing and effects go to: never one that is only a target
    toward: int | None = None  # the id of the creature that the actor would move to


class Prompt(Struct, frozen=True):
    """A question that is answered with a line of text."""

    title: str
    read: Callable[[str], "Offer"]  # raises a `Refusal` that says what is wrong with the line
    hint: str = ""  # shown in the empty field
    help: str = ""  # shown until something is typed
    choices: tuple[str, ...] = ()  # answers that get a button
    default: str = ""  # suggested, and replaced by the first key
    remembers: bool = True  # then the last answer to the same title is suggested


class Offer(Struct, frozen=True):
    """Something that the GM can do with one key or click, and take back with one undo."""

    step: Step
    title: str = ""  # by default, made from the step
    command: str = ""  # the id of the command whose key takes it
    then: FollowUp | None = None
    before: tuple[Step, ...] = ()  # taken first
    line: str | None = None  # it only opens the one line, with this text
    figures: str = ""  # shown after its checks, in place of its cost
    picks: tuple[tuple[int, bool], ...] = ()  # the id of each that it might be for, and whether it is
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
    all_air: int = 0  # the air that it has, if the action itself takes all of that
    events: tuple[Event, ...] = ()
    after: Encounter | None = None
    unknown: frozenset[str] = frozenset()  # the rolls that only a player can give, by their purpose

    @property
    def step(self) -> Step:
        return self.offer.step

    def with_offer(self, **changes: Any) -> "Preview":
        """With those fields of its offer changed. It isn't tried again."""
        return replace(self, offer=replace(self.offer, **changes))

    @property
    def is_spent(self) -> bool:
        """Whether it is refused because the turn has no time left for it."""
        return self.refusal is not None and self.refusal.code in ("no-action", "no-strike")

    @property
    def goes_nowhere(self) -> bool:
        return self.move is not None and self.move.start == self.move.end


class Verb(Struct, frozen=True):
    """What a line can begin with."""

    name: str
    read: Callable[[Focus, Words], Offer]  # given the words after it. Raises a `Refusal` if they don't fit
    group: str = ""  # the name of its step
    rank: int = 1  # the creature's own have 0, and so come first; the unlikely have 2
    aliases: tuple[str, ...] = ()
    is_listed: bool = True  # on an empty line
    is_bare: bool = False  # it is also tried on a line that doesn't name it
    is_default: bool = False  # likewise, but only within its group


class Note(NamedTuple):
    """A trait that the tracker doesn't play, and that could change a roll."""

    owner: str
    name: str
    text: str
    bonus: int  # what it would add to the roll
    only_on_success: bool = False  # as for what a hit brings


def choosing(
    title: str, answers: Mapping[str, Offer], default: str = "", *, remembers: bool = True
) -> Prompt:
    """Each answer has a button, and its first letters are enough."""

    def read(line: str) -> Offer:
        words = split(line)
        count, matches = best_matches(words, answers)
        if len(matches) != 1 or count < len(words):
            raise Refusal(f"Type {' or '.join(answers)}. Any roll comes next.", code="unknown")
        return answers[matches[0]]

    return Prompt(
        title, read, "its first letter", choices=tuple(answers), default=default, remembers=remembers
    )


def all_of(taken: Sequence[Step], title: str, then: FollowUp | None = None) -> Offer:
    return Offer(taken[-1], title, then=then, before=tuple(taken[:-1]))


def in_order(*steps: Step) -> FollowUp:
    """Each of these steps is followed by the next."""

    def next_step(result: Result) -> Step | None:
        taken = result.played[-1].step
        return next((later for step, later in pairwise(steps) if step is taken), None)

    return next_step
