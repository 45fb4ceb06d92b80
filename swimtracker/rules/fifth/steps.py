"""Fifth edition's steps, and the keys that it adds to the shared ones."""

from typing import Annotated, ClassVar, Generic

from msgspec import field

from swimtracker.core.fields import MAX_FEET, MAX_POINTS, About
from swimtracker.core.model import steps
from swimtracker.core.model.effects import T
from swimtracker.core.refusal import Refusal
from swimtracker.d20 import model as d20
from swimtracker.rules.fifth.model import (
    DESCRIBING_KEYS,
    SCORE_NAMES,
    Cost,
    DamageType,
    Effects,
    FifthAbility,
    FifthAttack,
    Score,
)

_Action = Annotated[Cost, About("Action")]
_Cost = Annotated[int | None, About("Legendary actions", 0, help="Empty: the power's, or 1")]
_Advantage = Annotated[bool, About("Advantage")]
_Disadvantage = Annotated[bool, About("Disadvantage")]
_Cover = Annotated[int, About("Cover", 0, help="2 for half, 5 for three-quarters")]
_Bypass = Annotated[bool, About("Overcomes its resistance")]
_Legendary = Annotated[
    bool | None, About("Legendary Resistance", help="Empty: only against an effect or a grapple")
]
_Verbal = Annotated[bool, About("Spoken")]
_Concentration = Annotated[bool, About("Concentration")]


class Act(steps.Act, frozen=True, kw_only=True):
    action: _Action = "action"
    cost: _Cost = None


class Prepare(steps.Prepare, frozen=True, kw_only=True):
    action: ClassVar[Cost] = "action"


class _PlainAction(steps.Action, frozen=True, kw_only=True):
    public = True
    action: _Action = "action"


class Dash(_PlainAction, frozen=True, kw_only=True):
    do, label, attempt = "dash", "Dash", "dashes"


class Dodge(_PlainAction, frozen=True, kw_only=True):
    do, label, attempt = "dodge", "Dodge", "dodges"


class Disengage(_PlainAction, frozen=True, kw_only=True):
    do, label, attempt = "disengage", "Disengage", "disengages"


class Aid(steps.Aid, frozen=True, kw_only=True):
    label, attempt = "Help", "helps {other} to swim"
    action: _Action = "action"


class ThrowRope(steps.ThrowRope, frozen=True, kw_only=True):
    action: _Action = "action"


class Haul(steps.Haul, frozen=True, kw_only=True):
    action: _Action = "action"


class MakeAttack(d20.MakeAttack, frozen=True, kw_only=True):
    full: Annotated[bool, About("All its attacks")] = field(default=False, name="all")
    opportunity: Annotated[bool, About("Opportunity attack")] = False
    nonlethal: Annotated[bool, About("Knocks out")] = False
    damage_type: DamageType = None
    action: _Action = "action"
    cost: _Cost = None
    advantage: _Advantage = False
    disadvantage: _Disadvantage = False
    cover: _Cover = 0
    critical: Annotated[bool, About("Any hit is critical")] = False
    name: Annotated[str, About("Weapon", 0, 200)] = ""
    reach: Annotated[int | None, About("Reach (ft)", 0)] = None
    ranged: Annotated[bool, About("Ranged")] = False
    spell: Annotated[bool, About("Spell attack")] = False
    range: Annotated[int | None, About("Range (ft)", 0, MAX_FEET)] = None
    long_range: Annotated[int | None, About("Long range (ft)", 0, MAX_FEET)] = None

    @property
    def may_be_full(self) -> bool:
        return True

    def unlisted(self) -> FifthAttack | None:
        keys = {key: getattr(self, key) for key in DESCRIBING_KEYS}
        if self.damage_type and self.using:
            raise Refusal('An attack with a "damage_type" takes no "with".', "attack", code="conflict")
        if not self.damage_type and (given := next((key for key in keys if keys[key]), None)):
            raise Refusal(f'"{given}" goes with "damage_type".', "attack", code="conflict")
        return FifthAttack(described=True, **keys) if self.damage_type else None


class UnarmedAttack(steps.Action, frozen=True, kw_only=True):
    """A grapple or a shove, which takes the place of one attack."""

    public = True

    target: steps.Target
    legendary: _Legendary = None
    action: _Action = "action"
    modifier: d20.Modifier = 0
    advantage: _Advantage = False
    disadvantage: _Disadvantage = False


class Grapple(UnarmedAttack, frozen=True, kw_only=True):
    do, label = "grapple", "Grapple"
    attempt = "tries to grapple {other}"


class Shove(UnarmedAttack, frozen=True, kw_only=True):
    do, label = "shove", "Shove"
    attempt = "tries to shove {other}"


class Escape(d20.Escape, frozen=True, kw_only=True):
    action: _Action = "action"
    advantage: _Advantage = False
    disadvantage: _Disadvantage = False


class Cast(d20.Cast, frozen=True, kw_only=True):
    action: _Action = "action"
    concentration: _Concentration = False
    rounds: Annotated[int | None, About("Rounds", 1, MAX_POINTS, "Of its concentration")] = None
    cost: _Cost = None
    verbal: _Verbal = True


class Use(d20.Use, frozen=True, kw_only=True):
    legendary: _Legendary = None
    action: Annotated[Cost | None, About("Action", help="Empty: the power's own")] = None
    cost: _Cost = None
    slot: Annotated[int | None, About("Slot", 1, 9, "Empty: of the spell's level")] = None
    modifier: d20.Modifier = 0
    advantage: _Advantage = False
    disadvantage: _Disadvantage = False
    cover: _Cover = 0
    bypass: _Bypass = False
    verbal: _Verbal = True


class Save(d20.Save, frozen=True, kw_only=True):
    kind: Annotated[Score, About("Save", names=SCORE_NAMES)] = field(name="type")
    damage_type: DamageType = None
    effect: Effects = ()
    modifier: d20.Modifier = 0
    advantage: _Advantage = False
    disadvantage: _Disadvantage = False
    cover: _Cover = 0
    bypass: _Bypass = False
    legendary: _Legendary = None
    concentration: _Concentration = False


class Damage(d20.Damage, frozen=True, kw_only=True):
    damage_type: DamageType = None
    bypass: _Bypass = False


class AddEffect(steps.AddEffect[T], Generic[T], frozen=True, kw_only=True):
    concentration: _Concentration = False
    by: Annotated[int | None, About("By", kind="creature")] = None


class Learn(d20.Learn, frozen=True, kw_only=True):
    abilities: Annotated[tuple[FifthAbility, ...], About("Powers", kind="tables")]
    caster_level: Annotated[int | None, About("Level", 0, 30)] = None
    spell_dc: Annotated[int | None, About("Spell save DC", 0)] = None
