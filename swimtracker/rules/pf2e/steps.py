"""Second edition's steps: its own, and its keys for the shared ones."""

from typing import Annotated, ClassVar, Literal

from msgspec import field

from swimtracker.core.fields import MAX_FEET, MAX_POINTS, About
from swimtracker.core.model import steps
from swimtracker.core.refusal import Refusal
from swimtracker.d20 import model as d20
from swimtracker.rules.pf2e.model import (
    PHYSICAL,
    SAVE_NAMES,
    CriticalRounds,
    OnCritical,
    OnFailure,
    OnSuccess,
    Pf2Ability,
    Pf2Attack,
    SaveKind,
    Stages,
)

_Free = Annotated[bool, About("Free", help="It costs no action, as within an activity")]
_Actions = Annotated[int | Literal["free"], About("Actions", 1, 3, "Or free")]
_Map = Annotated[int | None, About("Earlier attacks", 0, 2, "Empty: as many as it has made in this turn")]
_Flanked = Annotated[bool, About("The target is off-guard", names=("off-guard", "flanking"))]
_Cover = Annotated[int, About("Cover", 0, 4, "1 for lesser, 2 for standard, 4 for greater")]


class Swim(steps.Swim, frozen=True, kw_only=True):
    free: _Free = False


class Move(steps.Move, frozen=True, kw_only=True):
    label = "Stride"
    free: _Free = False


class Wade(steps.Wade, frozen=True, kw_only=True):
    free: _Free = False


class Enter(steps.Enter, frozen=True, kw_only=True):
    free: _Free = False


class Dive(steps.Movement, frozen=True, kw_only=True):
    do, label = "dive", "Dive"
    attempt, verb = "dives", "dives in"

    feet: Annotated[int | None, About("Height (ft)", 0, MAX_FEET, "Empty: that of the deck")] = None
    free: _Free = False


class ClimbOut(steps.ClimbOut, frozen=True, kw_only=True):
    free: _Free = False


class Stand(steps.Stand, frozen=True, kw_only=True):
    free: _Free = False


class Grab(steps.Grab, frozen=True, kw_only=True):
    free: _Free = False


class Aid(steps.Aid, frozen=True, kw_only=True):
    free: _Free = False


class ThrowRope(steps.ThrowRope, frozen=True, kw_only=True):
    action: ClassVar[int] = 2
    free: _Free = False


class Haul(steps.Haul, frozen=True, kw_only=True):
    free: _Free = False


class Release(steps.Release, frozen=True, kw_only=True):
    free: _Free = False


class Act(steps.Act, frozen=True, kw_only=True):
    action: _Actions = 1
    speaks: Annotated[bool, About("It speaks", help="Under water, that takes all its air")] = False
    attack: Annotated[bool, About("It is an attack", help="As a Shove is")] = False
    free: _Free = False


class Prepare(steps.Prepare, frozen=True, kw_only=True):
    action: ClassVar[int] = 2
    free: _Free = False


class Cast(d20.Cast, frozen=True, kw_only=True):
    level: Annotated[int, About("Spell rank", 0, 99)] = 0
    action: _Actions = 2
    subtle: Annotated[bool, About("Subtle", help="It needs no words, and so not all its air")] = False
    free: _Free = False


class Use(d20.Use, frozen=True, kw_only=True):
    modifier: d20.Modifier = 0
    flat_footed: _Flanked = False
    cover: _Cover = 0
    map: _Map = None
    free: _Free = False


class Learn(d20.Learn, frozen=True, kw_only=True):
    abilities: Annotated[tuple[Pf2Ability, ...], About("Powers", kind="tables")]
    spell_dc: Annotated[int | None, About("Spell DC", 0)] = None


class MakeAttack(d20.MakeAttack, frozen=True, kw_only=True):
    label, attempt = "Strike", "strikes at {other}"

    full: bool = False  # neither is a key here
    grab: bool = True
    opportunity: Annotated[bool, About("As a reaction")] = False
    damage_type: Annotated[
        str | None, About("Or an unlisted Strike", 0, 100, "Its type of damage", names=PHYSICAL)
    ] = None
    agile: Annotated[bool, About("Agile")] = False
    finesse: Annotated[bool, About("Finesse")] = False
    ranged: Annotated[bool, About("Ranged")] = False
    thrown: Annotated[bool, About("Thrown")] = False
    reach: Annotated[int | None, About("Reach (ft)", 0)] = None
    range: Annotated[int | None, About("Range increment (ft)", 1, MAX_FEET)] = None
    flat_footed: _Flanked = False
    cover: _Cover = 0
    map: _Map = None
    free: _Free = False

    def unlisted(self) -> Pf2Attack | None:
        traits = {key: getattr(self, key) for key in Pf2Attack.UNLISTED_KEYS}
        if self.damage_type and self.using:
            raise Refusal('A Strike with a "damage_type" takes no "with".', "attack", code="conflict")
        if self.damage_type:
            return Pf2Attack(name="", **traits)
        if given := next((key for key in ("agile", "finesse", "reach", "range") if traits[key]), None):
            raise Refusal(f'"{given}" goes with "damage_type".', "attack", code="conflict")
        return None


class Maneuver(steps.Action, frozen=True, kw_only=True):
    """An Athletics check against another's DC."""

    public: ClassVar[bool] = True

    target: steps.Target
    modifier: d20.Modifier = 0
    map: _Map = None
    free: _Free = False


class Grapple(Maneuver, frozen=True, kw_only=True):
    do, label, attempt = "grapple", "Grapple", "grapples with {other}"


class Trip(Maneuver, frozen=True, kw_only=True):
    do, label, attempt = "trip", "Trip", "tries to trip {other}"


class Reposition(Maneuver, frozen=True, kw_only=True):
    do, label, attempt = "reposition", "Reposition", "tries to move {other}"

    to: Annotated[Literal["up", "down", "ahead", "back"], About("Direction")]


class Escape(d20.Escape, frozen=True, kw_only=True):
    map: _Map = None
    free: _Free = False


class Attach(steps.Attach, frozen=True, kw_only=True):
    carries: Annotated[bool, About("Takes it along", help="If not, it is a grip like any other")] = True


class Retch(steps.Action, frozen=True, kw_only=True):
    do, label, attempt, public = "retch", "Retch", "retches", True

    dc: Annotated[int | None, About("DC", 0, help="Empty: that of what sickened it")] = None
    free: _Free = False


class Save(d20.Save, frozen=True, kw_only=True):
    kind: Annotated[SaveKind, About("Save", names=tuple(SAVE_NAMES.values()))] = field(name="type")
    effect: OnFailure = ()
    success_effect: OnSuccess = ()
    critical_effect: OnCritical = ()
    critical_rounds: CriticalRounds = None
    stages: Stages = ()
    name: Annotated[str, About("Name", 0, 200, "Of the poison or the power")] = ""
    heal: Annotated[str | None, About("Heals", 0, MAX_POINTS, kind="dice")] = None
    area: Annotated[bool, About("An area")] = True
    level: Annotated[int | None, About("Spell rank", 0, 99, "For incapacitation")] = None
    water_only: Annotated[bool, About("Only in the water")] = False
    modifier: d20.Modifier = 0
    cover: _Cover = 0


class Damage(d20.Damage, frozen=True, kw_only=True):
    nonlethal: Annotated[bool, About("Nonlethal")] = False
    critical: Annotated[bool, About("A critical hit", help="For air and dying. It isn't doubled")] = False


class Stabilize(d20.Stabilize, frozen=True, kw_only=True):
    heroic: Annotated[bool, About("By hero points", help="It isn't wounded by this")] = False
