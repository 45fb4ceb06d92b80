"""An encounter at one moment. Immutable: each step makes a new one that shares what didn't change."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from msgspec import field

from swimtracker.core.fields import MAX_FEET, MAX_POINTS, About, Record
from swimtracker.core.model.effects import Effect, Rank, Traits, has
from swimtracker.core.model.water import Stretch, Water
from swimtracker.core.refusal import Refusal

if TYPE_CHECKING:
    from swimtracker.core.ruleset import Ruleset

Side = Literal["party", "foe", "neutral"]
Breathes = Literal["air", "water", "both", "none"]
Place = Literal["land", "wading", "surface", "under"]
Orders = Literal["none", "hold", "ahead", "back", "air", "follow"]
Status = str  # the name of one of the statuses that its game declares
ROUND_SECONDS = 6
MAX_CREATURES = 500
UNTITLED = "Untitled encounter"

# The groups of a creature's fields. Those in NOW belong to this scene, and not to the creature's sheet.
WHO, SWIMMING, FIGHTING, DEFENCES = "Creature", "In the water", "In a fight", "Defences"
TEXT, NOW = "Stat block", "Right now"
MAX_TEXT = 50_000


class Spot(Record, frozen=True):
    x: int
    depth: int
    in_water: bool = True
    downstream: int = 0  # square to the picture; see `Stretch.crosswise`


class Hold(Record, frozen=True):
    """How another creature has hold of this one."""

    holder: int  # its id
    kind: Literal["tow", "grip"]  # a rescuer's, or an enemy's
    won: bool = False  # by a check, and not on the GM's word
    pinned: bool = False
    by_limb: bool = False  # so that the holder is not hindered
    using: str = ""  # the name of the attack that began it
    carries: bool = True  # this one is wherever its holder is


class Creature(Record, frozen=True, kw_only=True):
    """What every game knows of a creature. Each adds its own fields in a subclass."""

    id: int = 0  # never changes; the name is only a label
    name: Annotated[str, About("Name", 1, 200, group=WHO)]
    side: Annotated[Side, About("Side", group=WHO)] = "party"
    full_hp: Annotated[int, About("Full hit points", 1, MAX_POINTS, group=WHO)] = field(default=10, name="hp")
    init: Annotated[int, About("Initiative modifier", group=WHO)] = 0
    ac: Annotated[int | None, About("AC", group=WHO)] = None
    breathes: Annotated[Breathes, About("Breathes", group=SWIMMING)] = "air"
    swim_speed: Annotated[int, About("Swim speed (ft)", 0, 9999, group=SWIMMING)] = 0

    text: Annotated[str, About("Stat block", 0, MAX_TEXT, "Shown as it stands", group=TEXT)] = ""
    initiative: Annotated[int | None, About("Initiative", help="Rolled if left empty", group=NOW)] = None
    in_water: Annotated[bool, About("In the water", group=NOW)] = True
    x: Annotated[int, About("Along the water (ft)", -MAX_FEET, MAX_FEET, group=NOW)] = 0
    depth: Annotated[int, About("Depth (ft)", 0, MAX_FEET, group=NOW)] = 0
    downstream: Annotated[int, About("Downstream (ft)", -MAX_FEET, MAX_FEET, group=NOW)] = 0
    current_hp: Annotated[int, About("Hit points", -MAX_POINTS, MAX_POINTS, group=NOW)] = 10
    temp_hp: Annotated[int, About("Temporary hit points", 0, MAX_POINTS, group=NOW)] = 0
    air: Annotated[int, About("Air (rounds)", 0, MAX_POINTS, group=NOW)] = 0
    rope: Annotated[
        int | None, About("Rope made fast at (ft)", -MAX_FEET, MAX_FEET, "Empty: no rope", NOW)
    ] = None
    rope_downstream: Annotated[int, About("And downstream (ft)", -MAX_FEET, MAX_FEET, group=NOW)] = 0
    hidden: Annotated[bool, About("Hidden from the players", group=NOW)] = False
    dice: Annotated[
        Literal["side", "ask", "roll"],
        About("Its dice", group=NOW, names=("as its side", "asked for", "rolled")),
    ] = "side"

    rank: Rank = ()
    colour: int = 0  # a slot in the window's palette
    effects: tuple[Effect[Traits], ...] = ()
    hold: Hold | None = None
    waiting: bool = False  # it has put off its turn in this round, until it says so
    readied: str | None = None  # what it waits for, to take the action that it has readied
    helpers: int = 0  # how many have aided its next Swim check
    orders: Orders = "none"
    follows: int | None = None
    assumed: tuple[tuple[str, str], ...] = ()  # each field that an import had to assume, and why

    @property
    def spot(self) -> Spot:
        return Spot(self.x, self.depth, self.in_water, self.downstream)

    def spot_at(self, depth: int, *, in_water: bool = True) -> Spot:
        """Straight above or below where it is."""
        return Spot(self.x, depth, in_water, self.downstream)

    @property
    def height_ft(self) -> int | None:
        """None in a game that gives creatures no height."""
        return None

    @property
    def size_ft(self) -> float:
        """How wide it is drawn."""
        return 5

    @property
    def holder(self) -> int | None:
        return self.hold.holder if self.hold else None

    @property
    def is_gripped(self) -> bool:
        return self.hold is not None and self.hold.kind == "grip"

    @property
    def is_carried(self) -> bool:
        return self.hold is not None and self.hold.carries

    @property
    def tie_break(self) -> int:
        """On equal initiative, the higher goes first."""
        return self.init

    @property
    def most_grips(self) -> int:
        """How many it can grip at once."""
        return 1

    @property
    def max_hp(self) -> int:
        """Its full hit points just now, which an affliction may have lowered."""
        return self.full_hp

    @property
    def in_force(self) -> tuple[Effect[Any], ...]:
        """The effects that the rules go by. A game may add to `effects`, or leave some out."""
        return self.effects

    def has(self, flag: str) -> bool:
        effects = self.in_force
        return bool(effects) and has(effects, flag)


class Settings(Record, frozen=True, kw_only=True):
    sink: Annotated[
        int, About("Feet sunk in a round", 0, help="By one who goes under, or can't act", group="Rulings")
    ] = 5
    tow_penalty: Annotated[
        int, About("Swim modifier while towing", high=0, help="0 makes towing no harder", group="Rulings")
    ] = -4
    safe_chance: Annotated[
        int, About("Chance that counts as safe (%)", 1, 100, "For the last safe round", group="Odds")
    ] = 95
    stop_for_swims: Annotated[
        bool,
        About(
            "Fast-forward stops at each failed Swim",
            help="If not, weak swimmers bob along until they are in danger",
            group="Odds",
        ),
    ] = True
    ask_party: Annotated[bool, About("Ask for the party's rolls", group="Dice")] = True
    ask_foe: Annotated[bool, About("Ask for foes' rolls", group="Dice")] = False
    ask_neutral: Annotated[bool, About("Ask for neutrals' rolls", group="Dice")] = False

    variants: ClassVar[tuple[str, ...]] = ()  # all that `variant` can be

    @property
    def variant(self) -> str:
        """Of a game that has several, such as editions."""
        return ""


class Turn(Record, frozen=True, kw_only=True):
    """What has happened so far in this turn. Each ruleset adds its own count of actions."""

    acted: bool = False


class Encounter(Record, frozen=True, kw_only=True):
    rules: "Ruleset"
    title: str
    settings: Settings
    water: Water = (Stretch(),)
    creatures: tuple[Creature, ...] = ()  # in turn order
    round: int = 0  # 0 while setting up
    turn: int | None = None  # whose it is
    so_far: Turn
    interrupted: tuple[tuple[int, Turn], ...] = ()  # each turn that a readied action broke into, and whose
    begun: frozenset[int] = frozenset()  # whose turn in this round has begun, though it may have been put off
    done: frozenset[int] = frozenset()  # whose turn in this round is over
    reached: Rank = ()  # the farthest point that the order has come to in this round
    visited: tuple[tuple[int, int], ...] = ()  # from and to, each range of x that the party has been in
    serial: int = 0  # the last number given out, for an id or a place in the order

    @property
    def started(self) -> bool:
        return self.round > 0

    @property
    def current(self) -> Creature | None:
        return None if self.turn is None else self.creature(self.turn)

    def creature(self, id: int) -> Creature:
        for creature in self.creatures:
            if creature.id == id:
                return creature
        raise Refusal("That creature is no longer in the encounter.", code="gone")

    def held_by(self, holder: Creature) -> list[Creature]:
        """In turn order."""
        return [each for each in self.creatures if each.hold and each.hold.holder == holder.id]


def new_encounter(rules: "Ruleset", title: str = UNTITLED) -> Encounter:
    return Encounter(rules=rules, title=title, settings=rules.settings_type(), so_far=rules.turn_type())
