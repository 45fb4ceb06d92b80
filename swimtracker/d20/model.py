"""What the d20 games all have: attacks, abilities, conditions, and the steps that use them."""

from typing import Annotated, Any, ClassVar, Literal, get_args

from msgspec import field

from swimtracker.core.fields import MAX_POINTS, About, Record, normalize
from swimtracker.core.model import steps
from swimtracker.core.model.effects import Traits
from swimtracker.core.model.state import FIGHTING, SWIMMING, WHO, Creature, Turn
from swimtracker.core.model.water import Stretch
from swimtracker.core.play import Play
from swimtracker.core.queries import REACH_FT

Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
SIZES: tuple[Size, ...] = get_args(Size)
_HEIGHTS_FT = dict(zip(SIZES, (1, 1, 2, 3, 6, 12, 24, 48, 96), strict=True))


def ability_modifier(score: int) -> int:
    """0 for a score that it doesn't have."""
    return (score - 10) // 2 if score else 0


class D20Traits(Traits, frozen=True, kw_only=True):
    attack: Annotated[int, About("On attacks")] = 0
    damage: Annotated[int, About("On damage")] = 0
    ac: Annotated[int, About("On AC")] = 0
    saves: Annotated[int, About("On saves")] = 0
    no_regeneration: Annotated[bool, About("Doesn't regenerate")] = False


class Attack(Record, frozen=True, kw_only=True):
    """As a stat block prints it. An unlisted one, such as a player's, has no name."""

    name: Annotated[str, About("Name", 1, 200)]
    bonus: Annotated[
        tuple[int, ...],
        About("Bonus", help="Several: one strike for each. None: it always hits", kind="numbers"),
    ] = (0,)
    damage: Annotated[str | None, About("Damage", 0, MAX_POINTS, kind="dice")] = None
    extra: Annotated[str | None, About("Plus", 0, MAX_POINTS, "As in plus 1d6 cold", kind="dice")] = None
    ranged: Annotated[bool, About("Ranged")] = False
    reach: Annotated[int | None, About("Reach (ft)", 0, help="Empty: the creature's")] = None
    rider: Annotated[str | None, About("On a hit", 0, 500, "Shown to you, as in trip")] = None

    @property
    def melee(self) -> bool:
        return not self.ranged

    @property
    def title(self) -> str:
        """What the GM calls it among the creature's others."""
        return self.name

    def step_keys(self) -> dict[str, Any]:
        """The attributes of the step that makes it."""
        return {"using": self.name}


class Ability(Record, frozen=True, kw_only=True):
    """Something that works on its targets unless they save."""

    name: str
    save: str | None = None
    dc: int = 0
    damage: str | None = None
    half: bool = True
    effect: str | None = None
    rounds: int | None = None


class D20Creature(Creature, frozen=True, kw_only=True):
    speed: Annotated[int, About("Speed (ft)", 0, 9999, group=WHO)] = 30
    size: Annotated[Size, About("Size", group=WHO)] = "medium"
    feats: Annotated[tuple[str, ...], About("Feats", group=SWIMMING)] = ()
    breath: Annotated[
        int | None, About("Full air (rounds)", 0, MAX_POINTS, "Empty: by its Constitution", group=SWIMMING)
    ] = None
    height: Annotated[int | None, About("Height (ft)", 1, help="Empty: by its size", group=SWIMMING)] = None
    reach: Annotated[int, About("Reach (ft)", 0, group=FIGHTING)] = 5
    fast_healing: Annotated[int, About("Fast healing", 0, group=FIGHTING)] = 0
    regeneration: Annotated[int, About("Regeneration", 0, group=FIGHTING)] = 0
    xp: Annotated[int | None, About("XP", 0, 100_000_000, group=FIGHTING)] = None
    attacks: Annotated[tuple[Attack, ...], About("Attacks", group=FIGHTING, kind="tables")] = ()

    last_weapon: Attack | None = None  # the latest that it chose to strike with

    @property
    def height_ft(self) -> int:
        return self.height or _HEIGHTS_FT[self.size]

    @property
    def regeneration_now(self) -> int:
        return self.regeneration if self.regeneration and not self.has("no_regeneration") else 0

    def has_feat(self, feat: str) -> bool:
        return any(normalize(each) == feat for each in self.feats)

    def can_stand_in(self, stretch: Stretch) -> bool:
        height = self.height_ft
        return 2 * stretch.depth <= height or (stretch.conditions == "calm" and stretch.depth < height)

    def reach_with(self, attack: Attack | None) -> int:
        return max(REACH_FT, self.reach if attack is None or attack.reach is None else attack.reach)


class D20Turn(Turn, frozen=True, kw_only=True):
    kept_grips: tuple[int, ...] = ()  # the ids of the victims whose grips it has won or kept up in this turn


D20Play = Play[Any, Any]
_Modifier = Annotated[int, About("Modifier", help="For what the tracker doesn't know, such as flanking")]


class Blow(steps.Action, frozen=True, kw_only=True):
    """An action that may deal an attack's damage."""

    using: Annotated[str | None, About("With", 1, 200, "Empty: its usual attack")] = field(
        default=None, name="with"
    )
    modifier: _Modifier = 0
    nonlethal: Annotated[bool, About("Nonlethal")] = False
    bypass: Annotated[bool, About("Overcomes its resistance")] = False


class MakeAttack(Blow, frozen=True, kw_only=True):
    """With one of the creature's listed attacks, or with one that the step describes."""

    do, label = "attack", "Attack"
    attempt, public = "attacks {other}", True

    target: steps.Target
    grab: Annotated[bool, About("Grabs, if the attack can")] = True
    full: Annotated[bool, About("All its strikes")] = field(default=False, name="all")
    opportunity: Annotated[bool, About("Attack of opportunity")] = False

    @property
    def needs_turn(self) -> bool:
        return not self.opportunity

    def unlisted(self) -> Attack | None:
        """The attack that it describes, if it does. Refuses keys that don't go together."""
        return None


class Grapple(Blow, frozen=True, kw_only=True):
    do, label = "grapple", "Grapple"
    attempt, public = "grapples with {other}", True

    target: Annotated[int | None, About("Target", help="Nobody: it keeps its hold", kind="creature")] = None


class Escape(steps.Action, frozen=True, kw_only=True):
    do, label = "escape", "Escape"
    attempt, public = "tries to escape from {other}", True

    modifier: _Modifier = 0


class Cast(steps.Act, frozen=True, kw_only=True):
    do, label, key = "cast", "Cast a spell", ""
    attempt, public = "casts a spell", True
    ask_first: ClassVar[bool] = True

    level: Annotated[int, About("Spell level", 0, 99)] = 0
    fire: Annotated[bool, About("A fire spell")] = False


class Save(steps.Step, frozen=True, kw_only=True):
    do, label = "save", "Saving throw"

    who: Annotated[tuple[int, ...], About("Who", kind="creatures")]
    kind: Annotated[str, About("Save")] = field(name="type")  # each game narrows it to its own
    dc: Annotated[int, About("DC", 0)]
    damage: Annotated[str | None, About("Damage", 0, MAX_POINTS, kind="dice")] = None
    half: Annotated[bool, About("Half on a success", help="If not, a success takes none")] = True
    effect: Annotated[str | None, About("Effect on a failure", 1, 200)] = None
    rounds: Annotated[int | None, About("Its rounds", 1, MAX_POINTS, "Empty: until removed")] = None


class Stabilize(steps.Step, frozen=True, kw_only=True):
    do, label = "stabilize", "Stabilize"
    who: steps.Who
