"""Everything that can be asked of an encounter. A ruleset adds keys to these, and steps of its own."""

from typing import Annotated, Any, ClassVar, Generic, Literal

from msgspec import field

from swimtracker.core.fields import MAX_FEET, MAX_POINTS, About, Record
from swimtracker.core.model.effects import T
from swimtracker.core.model.state import Orders
from swimtracker.core.model.water import MAX_STRETCHES

Direction = Literal[
    "air", "up", "down", "ahead", "back", "air_ahead", "air_back", "stay", "upstream", "downstream"
]
UPRIGHT: tuple[Direction, ...] = ("air", "down")
SIDEWAYS: tuple[Direction, ...] = ("ahead", "back")
ALONG_RIVER: tuple[Direction, ...] = ("upstream", "downstream")
LEVEL = (*SIDEWAYS, *ALONG_RIVER)
DIRECTION_NAMES = (
    "to air", "up", "down", *SIDEWAYS, "to air, ahead", "to air, back", "tread water", *ALONG_RIVER
)  # fmt: skip
Who = Annotated[int, About("Who", kind="creature")]
Target = Annotated[int, About("Target", kind="creature")]
ToX = Annotated[int | None, About("Or to (ft along)", -MAX_FEET, MAX_FEET)]
ToDepth = Annotated[int | None, About("Or to (ft deep)", 0, MAX_FEET)]
MAX_TURNS_AT_ONCE = 100_000


class Step(Record, frozen=True, kw_only=True):
    do: ClassVar[str]  # its name in a script
    label: ClassVar[str]  # its name in a menu
    link: ClassVar[str] = ""  # the word between its label and its target's name, if it needs one
    key: ClassVar[str] = ""  # its shortcut in the window
    force: Annotated[bool, About("Overrule what forbids it")] = False


class Patch(Step, frozen=True, kw_only=True):
    """A step that takes any fields of something else, by script key."""

    changes: dict[str, Any] = field(default_factory=dict)


class Action(Step, frozen=True, kw_only=True):
    """Something that a creature does: the one whose turn it is, unless `who` is given and forced."""

    resumes: ClassVar[bool] = False  # it continues an unfinished task, so fast-forward takes it
    ask_first: ClassVar[bool] = False  # it needs a figure from the GM, so its offer opens the one line
    is_movement: ClassVar[bool] = False
    attempt: ClassVar[str]  # how the log says that it was tried; {other} is its target
    unnamed: ClassVar[str] = ""  # stands for {text} in `attempt`, where the action has none
    verb: ClassVar[str] = ""  # how the log says that it moved its taker
    public: ClassVar[bool] = False  # players are told what a foe tried, and not only that it acted

    who: Annotated[int | None, About("Who", kind="creature")] = None

    @property
    def needs_turn(self) -> bool:
        return True


class Movement(Action, frozen=True, kw_only=True):
    is_movement: ClassVar[bool] = True


class Travel(Movement, frozen=True, kw_only=True):
    to: Annotated[Direction | None, About("Direction", names=DIRECTION_NAMES)] = None
    target: Annotated[int | None, About("Or toward", kind="creature")] = None
    feet: Annotated[int | None, About("At most (ft)", 0, MAX_FEET)] = None
    x: ToX = None
    depth: ToDepth = None


class Swim(Travel, frozen=True, kw_only=True):
    do, label = "swim", "Swim"
    attempt, verb = "tries to swim", "swims"


class Move(Travel, frozen=True, kw_only=True):
    do, label = "move", "Move"
    attempt, verb = "tries to move", "moves"


class Wade(Travel, frozen=True, kw_only=True):
    do, label = "wade", "Wade"
    attempt, verb = "tries to wade", "wades"


class Enter(Movement, frozen=True, kw_only=True):
    do, label = "enter", "Enter the water"
    attempt, verb = "tries to enter the water", "enters the water"


class ClimbOut(Movement, frozen=True, kw_only=True):
    do, label = "climb_out", "Climb out"
    attempt, verb = "tries to climb out", "climbs out"


class Stand(Movement, frozen=True, kw_only=True):
    do, label = "stand", "Stand up"
    attempt, verb = "tries to stand up", "stands up"


class Grab(Action, frozen=True, kw_only=True):
    do, label = "grab", "Rescue"
    attempt = "reaches for {other}"
    target: Target


class Aid(Action, frozen=True, kw_only=True):
    do, label = "aid", "Aid"
    attempt, public = "tries to help {other}", True
    target: Target


class Release(Action, frozen=True, kw_only=True):
    do, label, link = "release", "Let go", "of"
    attempt = "lets go"
    target: Annotated[int | None, About("Of", help="Nobody: of all that it holds", kind="creature")] = None


class ThrowRope(Action, frozen=True, kw_only=True):
    do, label, link = "rope", "Throw a rope", "to"
    attempt, public = "throws a rope to {other}", True

    target: Target


class Haul(Action, frozen=True, kw_only=True):
    do, label, link = "haul", "Haul", "in"
    attempt, public = "hauls on {other}'s rope", True

    target: Target


class Act(Action, frozen=True, kw_only=True):
    do, label = "act", "Act"
    attempt = "acts"
    text: Annotated[str, About("What it does", 0, 2000)] = ""


class Prepare(Act, frozen=True, kw_only=True):
    do, label = "prepare", "Ready an action"
    attempt = "readies an action"
    text: Annotated[str, About("For what", 0, 2000)] = ""


class Start(Step, frozen=True, kw_only=True):
    do, label = "start", "Start"


class End(Step, frozen=True, kw_only=True):
    do, label = "end", "End turn"
    who: Annotated[int | None, About("Who", kind="creature")] = None
    times: Annotated[int, About("Turns", 1, MAX_TURNS_AT_ONCE)] = 1


class Delay(Step, frozen=True, kw_only=True):
    do, label = "delay", "Delay"
    who: Annotated[int | None, About("Who", kind="creature")] = None
    after: Annotated[int, About("Until after", kind="creature")]


class Wait(Step, frozen=True, kw_only=True):
    do, label = "wait", "Wait"

    who: Annotated[int | None, About("Who", kind="creature")] = None


class ActNow(Step, frozen=True, kw_only=True):
    do, label = "act_now", "Act now"

    who: Who


_Ashore = Annotated[bool, About("Out of the water", help="The party leaves the water first")]


class PassTime(Step, frozen=True, kw_only=True):
    do, label = "time", "Time passes"

    rounds: Annotated[int, About("How long, as in 10 min or 2 hours", 1, MAX_POINTS)]
    ashore: _Ashore = False


class Rest(Step, frozen=True, kw_only=True):
    do, label = "rest", "Rest"

    kind: Annotated[Literal["night", "short"], About("Kind", names=("long", "short"))] = "night"
    ashore: _Ashore = False


class Reorder(Step, frozen=True, kw_only=True):
    do, label = "reorder", "Move in the order"
    who: Who
    after: Annotated[int | None, About("After", help="Nobody: first", kind="creature")] = None


class Damage(Step, frozen=True, kw_only=True):
    do, label = "damage", "Damage"
    who: Who
    amount: Annotated[int | str, About("Amount", 0, MAX_POINTS, kind="amount")]


class Heal(Step, frozen=True, kw_only=True):
    do, label = "heal", "Heal"
    who: Who
    amount: Annotated[int | str, About("Amount", 0, MAX_POINTS, kind="amount")]
    temp: Annotated[bool, About("As temporary hit points")] = False


class AddEffect(Step, Generic[T], frozen=True, kw_only=True):
    do, label = "effect", "Add an effect"
    who: Who
    name: Annotated[str, About("Name", 1, 200)]
    rounds: Annotated[
        int | str | None, About("Rounds", 1, MAX_POINTS, "Empty: until removed", kind="amount")
    ] = None
    traits: T | None = None  # with None, those of the preset of that name


class RemoveEffect(Step, frozen=True, kw_only=True):
    do, label = "remove_effect", "Take an effect off"
    who: Who
    name: Annotated[str, About("Name", 1, 200)]


class PlaceAt(Step, frozen=True, kw_only=True):
    do, label = "place", "Place"
    who: Who
    x: Annotated[int | None, About("Along the water (ft)", -MAX_FEET, MAX_FEET)] = None
    depth: Annotated[int | None, About("Depth (ft)", 0, MAX_FEET)] = None
    in_water: Annotated[bool | None, About("In the water")] = None
    downstream: Annotated[int | None, About("Downstream (ft)", -MAX_FEET, MAX_FEET)] = None


class Fall(Step, frozen=True, kw_only=True):
    do, label = "fall", "Fall in"
    who: Who
    feet: Annotated[int | None, About("Height (ft)", 0, MAX_FEET, "Empty: that of the deck")] = None


class Attach(Step, frozen=True, kw_only=True):
    do, label = "attach", "Grapple with no roll"
    who: Who
    to: Annotated[int, About("By", kind="creature")]


class Detach(Step, frozen=True, kw_only=True):
    do, label = "detach", "Break free"
    who: Who


class Unrope(Step, frozen=True, kw_only=True):
    do, label = "unrope", "Take the rope off"

    who: Who


class Add(Step, frozen=True, kw_only=True):
    do, label = "add", "Add a creature"
    creature: dict[str, Any]
    after: Annotated[int | None, About("Acts after", help="Nobody: by its initiative", kind="creature")] = (
        None
    )
    assumed: tuple[tuple[str, str], ...] = ()
    carried: dict[str, Any] = field(default_factory=dict)  # from an earlier scene; see core/carry_over.py


class Update(Step, frozen=True, kw_only=True):
    """Gives a creature a newer sheet. It keeps its place, and its wounds unless `carried` replaces them."""

    do, label = "update", "Update"

    who: Who
    creature: dict[str, Any]
    assumed: tuple[tuple[str, str], ...] = ()
    carried: dict[str, Any] | None = None
    keeps: tuple[str, ...] = ()  # the names of effects that stay beside those carried


class Remove(Step, frozen=True, kw_only=True):
    do, label = "remove", "Remove"
    who: Who


class Set(Patch, frozen=True, kw_only=True):
    do, label = "set", "Correct"
    who: Who


class Confirm(Step, frozen=True, kw_only=True):
    do, label = "confirm", "Confirm what was assumed"
    who: Who


class GiveOrders(Step, frozen=True, kw_only=True):
    do, label = "orders", "Standing order"
    who: Who
    orders: Annotated[Orders, About("Order")]
    target: Annotated[int | None, About("Whom to follow", kind="creature")] = None


class ChangeWater(Patch, frozen=True, kw_only=True):
    do, label = "water", "Change the water"
    stretch: Annotated[int, About("Stretch", 1, MAX_STRETCHES)] = 1


class LayWater(Step, frozen=True, kw_only=True):
    """Replaces all the stretches at once. One by one, a roof could be gone for a moment and give air."""

    do, label = "lay_water", "Lay out the water"
    water: tuple[dict[str, Any], ...]


class ChangeSettings(Patch, frozen=True, kw_only=True):
    do, label = "settings", "Change the settings"


class Retitle(Step, frozen=True, kw_only=True):
    do, label = "title", "Rename the encounter"
    text: Annotated[str, About("Title", 1, 200)]


class Note(Step, frozen=True, kw_only=True):
    do, label = "note", "Note"
    text: Annotated[str, About("For your eyes only", 1, 10_000)]


class RollDice(Step, frozen=True, kw_only=True):
    """Puts a roll in the log. With `shown`, the dice are rolled already, and showed those sums."""

    do, label = "roll", "Roll dice"

    dice: Annotated[str, About("Dice", -MAX_FEET, MAX_FEET, kind="dice")]
    text: Annotated[str, About("What for", 0, 200)] = ""
    who: Annotated[int | None, About("For", kind="creature")] = None
    shown: tuple[int, ...] = ()
