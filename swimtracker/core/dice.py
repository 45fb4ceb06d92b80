"""How the rules ask for dice. They never roll any themselves."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Literal, Protocol

from msgspec import Struct

from swimtracker.core.model.figures import Figure, Part
from swimtracker.core.refusal import Refusal

if TYPE_CHECKING:
    from swimtracker.core.model.result import Result

Outcome = Literal["critical success", "success", "failure", "bad failure", "critical failure"]


def passed(outcome: Outcome | None) -> bool:
    return outcome in ("success", "critical success")


class Total(Struct, frozen=True):
    """What a player called out: the d20 plus what is on their sheet."""

    total: int


Answer = int | Total  # a plain number is what the dice showed, added together


def adding_up(answer: Answer, modifier: Figure) -> tuple[int, list[Part]]:
    """The number given, and the parts to add to it. A called-out total already includes the sheet's."""
    if isinstance(answer, Total):
        return answer.total, [part for part in modifier.parts if part.value and part.tracked]
    return answer, [part for part in modifier.parts if part.value]


def total_of(answer: Answer, modifier: Figure) -> int:
    given, parts = adding_up(answer, modifier)
    return given + sum(part.value for part in parts)


class Roll(Struct, frozen=True, kw_only=True):
    """One answer that a step used, kept so that it can be corrected or used again in a replay."""

    who: int  # 0 for a roll that is nobody's
    purpose: str
    count: int
    sides: int
    answer: Answer
    event: int  # the index, among the events of its result, of the event that shows it


class Request(Struct, frozen=True, kw_only=True):
    who: int
    name: str
    asked: bool  # the window asks for this roll, and doesn't make it itself
    purpose: str  # the name of a check, or "initiative", "damage", "healing" or "dice"
    rule: str
    count: int = 1
    sides: int = 20
    modifier: Figure | None = None  # for a d20; then a Total is an answer too
    dc: Figure | None = None
    outcomes: tuple[Outcome, ...] = ()  # of a check, for each face from 1 to 20
    takes_total: bool = False  # a player may call out the damage instead; with a `count` of 0, they must
    modifier_unknown: bool = False  # its own bonus counts as 0, unless a Total is given
    against: int | None = None  # the id of the creature that the roll is aimed at
    means: str = ""  # what a check is made with, such as the name of an attack

    @property
    def dice(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def can_be_rolled(self) -> bool:
        """Whether the tracker knows enough to roll it."""
        return self.count > 0 and not self.modifier_unknown

    @property
    def chance(self) -> float:
        """The chance of passing, if this is a check."""
        return sum(map(passed, self.outcomes)) / self.sides

    def verify(self, answer: Answer) -> None:
        """Refuses an answer that these dice can't give."""
        if isinstance(answer, Total):
            if self.modifier is None and not self.takes_total:
                raise Refusal(f"{self.dice} takes what the dice showed, not a total.", code="not-a-total")
            if abs(answer.total) > 999:
                raise Refusal(f"A total must be from -999 to 999, not {answer.total}.", code="out-of-range")
        elif not self.count:
            raise Refusal(
                "This needs the damage that was called out, as in { total = 9 }.", code="total-needed"
            )
        elif not self.count <= answer <= self.count * self.sides:
            raise Refusal(
                f"{self.dice} can't show {answer}: it gives {self.count} to {self.count * self.sides}.",
                code="impossible-roll",
            )


class RollNeeded(Exception):
    """Run the step again, with every answer so far and one more."""

    so_far: "Result"  # what happened before the roll, added by `apply`. Only to be shown, never recorded

    def __init__(self, request: Request) -> None:
        super().__init__(request.purpose)
        self.request = request


class Dice(Protocol):
    def roll(self, request: Request) -> Answer:
        """The answer, or `RollNeeded`."""


class Answers:
    """Dice that give listed answers in order, and then those of `otherwise`.

    `given` grows with each answer from `otherwise`, so that a step can be run again with the same dice.
    """

    def __init__(
        self, given: Iterable[Answer] = (), otherwise: Callable[[Request], Answer | None] | None = None
    ) -> None:
        self.given = list(given)
        self.used = 0
        self._otherwise = otherwise

    def roll(self, request: Request) -> Answer:
        if self.used == len(self.given):
            answer = self._otherwise(request) if self._otherwise else None
            if answer is None:
                raise RollNeeded(request)
            self.given.append(answer)
        self.used += 1
        return self.given[self.used - 1]
