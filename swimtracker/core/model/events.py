"""What happened in a step. Each event holds all that is needed to tell it, without the state."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from swimtracker.core.dice import Keep, Outcome
from swimtracker.core.fields import Record
from swimtracker.core.model.figures import Figure, Part
from swimtracker.core.model.state import Creature, Place, Side, Spot, Status

Value = int | bool | str | tuple[str, ...] | None


class Ref(Record, frozen=True):
    """A creature as it was when the event happened."""

    id: int
    name: str
    side: Side
    hidden: bool


def ref(creature: Creature | None) -> Ref | None:
    return None if creature is None else Ref(creature.id, creature.name, creature.side, creature.hidden)


class Change(Record, frozen=True):
    key: str
    label: str
    old: Value
    new: Value


class Event(Record, frozen=True, kw_only=True, tag=True):
    round: int = 0
    rule: str  # a key of the ruleset's rulebook
    who: Ref | None = None
    other: Ref | None = None
    caused_by: int = 0  # how many events back its cause is, such as the attack that deals this damage

    @property
    def gm_only(self) -> bool:
        """Whether the whole event is secret. One that isn't may still contain a foe's secret figures."""
        return any(ref is not None and ref.hidden for ref in (self.who, self.other))


def consequences(events: Sequence[Event], index: int) -> Sequence[Event]:
    """All that the event at `index` caused, directly or not. They come straight after it."""
    end = index + 1
    while end < len(events) and 0 < events[end].caused_by <= end - index:
        end += 1
    return events[index + 1 : end]


def without_gaps(events: Sequence[Event | None]) -> list[Event]:
    """What is left where some events were put out. Those whose cause is gone have none."""
    found: list[Event] = []
    places: dict[int, int] = {}  # where each now stands
    for at, event in enumerate(events):
        if event:
            back = len(found) - places.get(at - event.caused_by, len(found))
            places[at] = len(found)
            found.append(event if back == event.caused_by else replace(event, caused_by=back))
    return found


class RoundBegan(Event, frozen=True, kw_only=True):
    pass


class TurnEnded(Event, frozen=True, kw_only=True):
    pass


class Added(Event, frozen=True, kw_only=True):
    spot: Spot
    place: Place


class Removed(Event, frozen=True, kw_only=True):
    pass


class InitiativeRolled(Event, frozen=True, kw_only=True):
    die: int | None
    modifier: Figure
    total: int


class Reordered(Event, frozen=True, kw_only=True):
    """`who` now comes after `other`, or first."""

    delayed: bool


class Acted(Event, frozen=True, kw_only=True):
    """An action was declared, perhaps at `other`. What came of it follows."""

    do: str
    cost: str  # in the ruleset's words: "move action", "2 frames"
    text: str = ""
    unfinished: bool = False


class Moved(Event, frozen=True, kw_only=True):
    how: str  # the name of its own action, or fall, sink, drift, placed, carried, hauled, bottom or flood
    start: Spot
    end: Spot
    place: Place
    allowance: Figure | None = None


class Checked(Event, frozen=True, kw_only=True):
    check: str  # the name of one of the checks that the game declares
    dc: Figure
    modifier: Figure
    way: Literal["rolled", "called", "take 10", "certain", "hopeless"]
    die: int | None = None
    keep: Keep = "one"
    reasons: tuple[Part, ...] = ()  # see `Request`
    dropped: int | None = None  # the other die, of two
    called: int | None = None  # the total off a player's sheet
    total: int | None = None  # what was held against the DC
    outcome: Outcome
    chance: float  # of passing, before the roll
    detail: Value = None  # what else its game says came of it; see `CheckKind`
    using: str = ""  # what it was made with, such as the name of an attack


class Affected(Event, frozen=True, kw_only=True):
    """An ability, perhaps `other`'s, works on `who`. Its checks, and what came of them, follow."""

    name: str
    rolled: int | None = None  # its damage, where that is rolled once for all its targets


class Damaged(Event, frozen=True, kw_only=True):
    """`who` took damage, perhaps from `other`."""

    amount: int
    cause: str  # the name of one of the causes that the game declares
    damage_type: str = ""  # such as "cold"
    to: str = ""  # what the game counts it against in place of hit points, such as "nonlethal"
    dice: str = ""
    rolled: int | None = None  # what `dice` came to, with any bonus
    working: Figure | None = None  # a chain from what was rolled or called out to `amount`
    using: str = ""
    critical: bool = False
    hp: int  # afterwards


class Harm(Struct, frozen=True):
    """Damage that is about to be dealt, with what the `Damaged` event will say about it."""

    amount: int
    cause: str
    dice: str = ""
    rolled: int | None = None
    damage_type: str = ""
    to: str = ""
    dealer: Creature | None = None
    working: Figure | None = None
    using: str = ""
    critical: bool = False
    spares: bool = False  # its dealer means to knock out, and not to kill

    def event(self, victim: Creature, hp_left: int) -> Damaged:
        return Damaged(
            rule="damage", who=ref(victim), other=ref(self.dealer), amount=self.amount, cause=self.cause,
            damage_type=self.damage_type, to=self.to, dice=self.dice,
            rolled=self.rolled if self.dice else None,
            working=self.working, using=self.using, critical=self.critical, hp=hp_left,
        )  # fmt: skip


class Healed(Event, frozen=True, kw_only=True):
    amount: int
    temp: bool = False
    to: str = ""  # as for `Damaged`
    dice: str = ""  # that gave `amount`
    hp: int


class StatusChanged(Event, frozen=True, kw_only=True):
    old: Status
    new: Status


class BreathHeld(Event, frozen=True, kw_only=True):
    """Air was spent: at each end of turn without a breath, and for exertion out of turn."""

    before: int
    air: int
    full: int


class Breathed(Event, frozen=True, kw_only=True):
    before: int
    air: int


class EffectBegan(Event, frozen=True, kw_only=True):
    name: str
    rounds: int | None
    seen_as: str = ""  # see `Traits`


class EffectEnded(Event, frozen=True, kw_only=True):
    name: str
    expired: bool
    seen_as: str = ""


class HoldBegan(Event, frozen=True, kw_only=True):
    """`who` now has hold of `other`."""

    grip: bool


class HoldEnded(Event, frozen=True, kw_only=True):
    """`who` no longer has hold of `other`."""

    grip: bool


class RopeTied(Event, frozen=True, kw_only=True):
    """`who` has put `other` on a rope, made fast at `x`."""

    x: int


class RopeRemoved(Event, frozen=True, kw_only=True):
    pass


class Waited(Event, frozen=True, kw_only=True):
    """`who` puts off its turn, without saying until when."""


class TimePassed(Event, frozen=True, kw_only=True):
    """What happened meanwhile follows."""

    rounds: int
    rest: str = ""  # its kind, if the party rested


class GameEvent(Event, frozen=True, kw_only=True):
    """One of the events that the game declares, such as a pin."""

    what: str
    text: str = ""


class WaterRose(Event, frozen=True, kw_only=True):
    """A stretch rose or drained as the round began."""

    stretch: int  # counted from 1
    name: str
    old: int
    depth: int
    full: bool
    deck_lost: bool


class Corrected(Event, frozen=True, kw_only=True):
    changes: tuple[Change, ...]


class WaterChanged(Event, frozen=True, kw_only=True):
    stretch: int  # counted from 1
    name: str
    how: Literal["changed", "added", "removed"]
    changes: tuple[Change, ...] = ()


class SettingsChanged(Event, frozen=True, kw_only=True):
    changes: tuple[Change, ...]


class Reminded(Event, frozen=True, kw_only=True):
    """The log should quote `rule`, to explain what didn't happen."""


class Aside(Event, frozen=True, kw_only=True):
    """An event for the GM's eyes only."""

    @property
    def gm_only(self) -> bool:
        return True


class Overruled(Aside, frozen=True, kw_only=True):
    reason: str  # of the refusal that was set aside; it may name anyone


class Noted(Aside, frozen=True, kw_only=True):
    text: str


class DiceRolled(Aside, frozen=True, kw_only=True):
    """Dice that the GM had rolled."""

    text: str  # what for
    dice: str
    shown: tuple[int, ...]  # the sum of each kind of dice in it
    total: int


class RollCorrected(Aside, frozen=True, kw_only=True):
    purpose: str
    in_round: int
    old: tuple[int, ...]
    new: tuple[int, ...]


class StepLeftOut(Aside, frozen=True, kw_only=True):
    """A step that no longer fitted, once an earlier roll was corrected."""

    do: str
    in_round: int
    reason: str
    number: int | None = None  # its place in a script


AnyEvent = (
    RoundBegan | TurnEnded | Added | Removed | InitiativeRolled | Reordered | Acted | Moved | Checked
    | Damaged | Healed | StatusChanged | BreathHeld | Breathed | EffectBegan | EffectEnded | HoldBegan
    | HoldEnded | Corrected | WaterChanged | SettingsChanged | Reminded | Overruled | Noted
    | RopeTied | RopeRemoved | Waited | GameEvent | WaterRose | DiceRolled | RollCorrected
    | StepLeftOut | Affected | TimePassed
)  # fmt: skip


# Only the players' log has these two: what is left of an event once its figures are taken out.


class Hurt(Event, frozen=True, kw_only=True):
    """Someone outside the party took damage."""


class Struck(Event, frozen=True, kw_only=True):
    """`other`, of the party, called out damage for someone outside it. What that took is secret."""

    amount: int


class Attempted(Event, frozen=True, kw_only=True):
    """A check whose figures hold a secret."""

    check: str
    outcome: Outcome | None  # None where that is secret too
    detail: Value = None
    using: str = ""


AnyCheck = Checked | Attempted
