"""What the window is doing. `Session.mode` is always exactly one of these."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from swimtracker.core.dice import Answer, Request
from swimtracker.core.model.result import Result
from swimtracker.core.model.steps import Step
from swimtracker.core.offers import FollowUp
from swimtracker.history.timeline import Entry
from swimtracker.ui.widgets.basic import Choice


class Playing:
    """Waiting for a command. Until the encounter has started, this is setting up."""


class Editing:
    """A cell of the table is being typed into."""


class Advancing:
    """Fast-forward is running."""


class LookingBack(Struct, frozen=True):
    entry: Entry


class RollQuestion(Struct, frozen=True):
    """Steps that wait for a roll from the table."""

    steps: Sequence[Step]
    answers: Sequence[Answer]
    request: Request
    answered: tuple[tuple[Request, Answer], ...]  # earlier questions for the same steps
    so_far: Result  # what the steps have done up to this roll
    told: int  # how many of its events came before the last question
    then: FollowUp | None = None


class TextQuestion(Struct, frozen=True, eq=False):
    """Asks for a line of text, such as an amount of damage.

    `preview` and `accept` get the text and the state of the switch. Either may raise a `UserError` to say
    what is wrong with the text. `accept` may take steps, or ask another question.
    """

    title: str
    accept: Callable[[str, bool], object]
    preview: Callable[[str, bool], str] | None = None  # what Enter would do, shown while typing
    hint: str = ""  # shown in the empty field
    text: str = ""  # suggested, and replaced by the first key
    switch: str = ""  # the label of a check box, if it has one


class LineRow(Struct, frozen=True):
    """One thing that the one line could mean."""

    choice: Choice
    text: str = ""  # the line, with its verb written out
    picks: tuple[tuple[str, bool], ...] = ()  # the name of each that it might be for, and whether it is
    is_open: bool = False  # it needs more, so taking it only completes the text


class Typing(Struct, frozen=True, eq=False):
    """The one line is open."""

    text: str  # that it begins with
    read: Callable[[str], list[LineRow]]  # the same list for the same text; a `UserError` if nothing fits


Mode = Playing | Editing | Advancing | LookingBack | RollQuestion | TextQuestion | Typing
