"""What a game must provide to be played here: a `Ruleset` of data, and a few small protocols.

A game subclasses each protocol, and so gets its defaults.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from itertools import takewhile
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from msgspec import Struct, field

from swimtracker.core.fields import normalize, read
from swimtracker.core.model.effects import Traits
from swimtracker.core.model.events import Event
from swimtracker.core.model.figures import Figure, Part, add_up
from swimtracker.core.model.state import Creature, Settings, Turn
from swimtracker.core.recovery import Recovery
from swimtracker.core.stat_block import StatBlock, plain_stat_block

if TYPE_CHECKING:
    from swimtracker.core.declarations import (
        CauseKind,
        CheckKind,
        EventKind,
        Phase,
        Rule,
        StatusKind,
        Upgrade,
    )
    from swimtracker.core.dice import Keep, Outcome
    from swimtracker.core.model.events import Harm
    from swimtracker.core.model.state import Encounter, Spot, Status
    from swimtracker.core.model.steps import Action, Step, Travel
    from swimtracker.core.model.water import Stretch
    from swimtracker.core.offers import Focus, Note, Offer, Preview, Prompt, Verb
    from swimtracker.core.play import Play

C = TypeVar("C", bound=Creature)
C_contra = TypeVar("C_contra", bound=Creature, contravariant=True)
Plan = tuple["Action", ...]  # how a creature spends one turn


def lead_in(plan: Plan) -> Plan:
    """What comes before its first swim, such as a dash."""
    return tuple(takewhile(lambda action: action.do != "swim", plan))


class Economy(Protocol[C]):
    """What a turn holds, and what each action costs."""

    has_many_actions: bool = False  # so an offer says that the air is the turn's cost, and not its own

    readied_is_a_turn: bool = True  # a readied action stands for its taker's turn, if that is still to come

    def new_turn(self, creature: C, /) -> Turn:
        """The record of a turn that this creature is beginning."""

    def pay(
        self, play: Play[C, Any], actor: C, step: Action, target: int | None = None, /
    ) -> AbstractContextManager[bool]:
        """Pays for the action that is played within, or refuses it. See `Play.acting`.

        It gives False if the action is spent for nothing, as after a failed Swim check.
        """

    def needs_turn(self, actor: C, step: Action, /) -> bool:
        """False for what may be done in anyone's turn, as a reaction may."""
        return step.needs_turn

    def after_out_of_turn(self, play: Play[C, Any], id: int, /) -> None:
        """Settles the cost of an action that no end of turn will follow."""
        return

    def begin_readied(self, play: Play[C, Any], id: int, before: int, /) -> None:
        """Sets up the short turn of a readied action, which breaks into that of the creature `before`."""
        play.change(so_far=self.new_turn(play[id]))

    def actions_left(self, state: Encounter, creature: C, /) -> str:
        """What the current creature can still do in its turn, in the game's words."""

    def cost_of_offer(self, costs: Sequence[str], /) -> str:
        """A short form of what an offer's actions cost. If the game has one, each offer begins with it."""
        return ""

    def swim_turns(self, state: Encounter, creature: C, /) -> list[Plan]:
        """The ways to spend a fresh turn on swimming to air, the cheapest first. The odds take the best."""

    def attacking_turn(self) -> Plan:
        """A turn spent on fighting, for the odds, where a plain `act` costs less air than that."""
        return ()


class Route(NamedTuple):
    step: Travel  # with whatever the game chose for it, such as the kind of action
    allowance: Figure
    end: Spot
    rule: str


class Movement(Protocol[C]):
    swim_key: str  # of the field that a corrected Swim modifier goes to
    pressure_depth: int | None = None  # from here down the pressure hurts

    def can_stand(self, creature: C, stretch: Stretch, /) -> bool: ...

    def staying_afloat(self, state: Encounter, creature: C, /) -> Action | None:
        """The action that the current creature still needs if it is not to sink, for fast-forward."""
        return None

    def holds_ground(self, state: Encounter, creature: C, /) -> bool:
        """Whether no current moves it, though it is swimming and nothing holds it."""
        return False

    def stays_on_bottom(self, creature: C, /) -> bool:
        """Whether it is too heavy for rising water to lift."""
        return False

    def need_strength(self, play: Play[C, Any], creature: C, load: C, lifts: bool, /) -> None:
        """Refuses a haul that is too heavy for it. `lifts`: it would take the load out of the water."""
        return

    def swim_modifier(self, state: Encounter, creature: C, /) -> Figure: ...

    def route(self, play: Play[C, Any], creature: C, step: Any, /) -> Route:
        """How far a move goes, and where it ends. Refuses one that can't be made from here."""

    def check(self, play: Play[C, Any], id: int, kind: str, dc: Figure, target: C | None, /) -> Outcome:
        """Makes one of the checks that every game has: aid, climb or haul."""


class Gauge(NamedTuple):
    """How hard it has become for a creature to hold on without air: "DC 12"."""

    label: str
    value: int
    fresh: int  # the value after a breath
    key: str  # of the field that holds it
    is_check: bool = True  # if not, it only counts


class Breath(Protocol[C]):
    def full(self, state: Encounter, creature: C, /) -> int: ...

    def most(self, state: Encounter, creature: C, /) -> int:
        """The most air that it can ever have, which a lucky roll may put above full."""
        return self.full(state, creature)

    def cost(self, creature: C, /) -> int:
        """The air that its end of turn will take, if it can't breathe then."""
        return 1

    def is_out(self, creature: C, /) -> bool:
        """Whether holding on is now a matter of checks, or already lost."""

    def gauge(self, creature: C, /) -> Gauge: ...

    def refreshed(self, creature: C, /) -> C:
        """As it is after a breath, in the game's own fields. The very same object, if none changes."""


class Health(Protocol[C]):
    beside_hp: str  # the key of the field that is shown beside hit points
    beside_hp_words: str = "{amount} {name}"

    def status(self, creature: C, /) -> Status: ...

    def damage(self, play: Play[C, Any], id: int, harm: Harm, /) -> None: ...

    def heal(self, play: Play[C, Any], id: int, amount: int, dice: str = "", /) -> None: ...

    def fall(self, play: Play[C, Any], id: int, feet: int, /) -> None:
        """Deals the damage of a fall, to one that has landed."""

    def corrected(self, old: C, new: C, /) -> C:
        """What follows from the GM's correction. Refuses impossible values."""
        return new

    def settled(self, state: Encounter, creature: C, /) -> C:
        """What follows at once from any change to the creature or the water."""
        return creature

    def after_change(self, play: Play[C, Any], old: C, new: C, /) -> None:
        """What follows at once from a change, and needs events or touches others. It rolls no dice."""
        return

    def before_leaving(self, play: Play[C, Any], id: int, /) -> None:
        """Ends what hangs on a creature that is about to be removed."""
        return

    def restoring(self, creature: C, /) -> list[Step]:
        """The GM's steps that give a copy, made from its fields and effects, the status that it has."""
        return []


class Reminder(NamedTuple):
    """Something that applies to a creature just now: `tag` for its row, and `text` to explain it."""

    text: str
    rule: str
    tag: str
    pressing: bool = False
    public: bool = True  # players may see it on one of the party


def status_in_full(status: str, reminders: list[Reminder]) -> tuple[str, list[Reminder]]:
    """A tag such as "dying 2 of 4" takes the place of the status. Returns the other reminders too."""
    tag = next((each.tag for each in reminders if each.tag.startswith(f"{status} ")), status)
    return tag, [each for each in reminders if each.tag != tag]


class Sheet(Protocol[C_contra]):
    """A creature's figures, as the window and the logs show them."""

    def with_defaults(self, values: dict[str, Any], /) -> dict[str, Any]:
        """A new creature's attributes, with the defaults that depend on others."""
        return values

    def armor_class(self, state: Encounter, creature: C_contra, /) -> Figure | None:
        """As it stands now, against an ordinary attack. None if it isn't known."""
        return None if creature.ac is None else add_up(Part("AC", creature.ac, "sheet"))

    def initiative(self, creature: C_contra, /) -> tuple[Figure, Keep, tuple[Part, ...]]:
        """The modifier of its roll, which die it keeps, and the reasons for that."""
        return add_up(Part("initiative modifier", creature.init, "sheet")), "one", ()

    def reminders(self, state: Encounter, creature: C_contra, /) -> list[Reminder]:
        return []

    def notes(
        self, state: Encounter, purpose: str, who: int, against: int | None, earlier: Sequence[Event], /
    ) -> list[Note]:
        """For a roll by one creature, perhaps against another. `earlier` is what led up to it."""
        return []

    def stat_block(self, rules: Ruleset, creature: C_contra, /) -> StatBlock:
        return plain_stat_block(creature, rules.in_terms)

    def rating(self, creature: C_contra, /) -> str:
        """How strong it is, in a word or two for the library's list: "CR 2", "Level 4"."""
        return ""

    def reward(self, creature: C_contra, /) -> int | None:
        """The experience points for defeating it."""
        return None

    def log_fields(self, state: Encounter, creature: C_contra, /) -> dict[str, Any]:
        """The game's own keys for a creature in the JSON log. Players get them for the party."""
        return {}

    def turn_fields(self, state: Encounter, /) -> dict[str, Any]:
        """The game's own keys at the top of the GM's JSON log."""
        return {}


class Offers(Protocol[C_contra]):
    """What the turn panel, the one line and a click on a token suggest."""

    def plain_actions(self, state: Encounter, creature: C_contra, /) -> list[Action]:
        """The moves and other plain actions that are worth trying."""

    def own_offers(self, focus: Focus, /) -> list[Preview]:
        """What else the current creature is offered, already tried, the best first.

        Each takes the place of any plain action that has the same command.
        """
        return []

    def offers_on(self, focus: Focus, other: C_contra, /) -> list[Preview]:
        """What the current creature could do to that one, beyond the plain actions."""
        return []

    def offers_to_others(self, focus: Focus, /) -> list[Preview]:
        """What others may do in the current creature's turn, without waiting for it."""
        return []

    def verbs(self, focus: Focus, /) -> list[Verb]:
        """For the one line. A step that is the `group` of any of these gets no plain verb."""
        return []

    def reactions(self, state: Encounter, offer: Offer, /) -> Prompt | None:
        """What to ask before an offer is taken, if others may answer it first."""
        return None

    def with_victim(self, state: Encounter, creature: C_contra, move: Action, /) -> Offer | None:
        """What takes the place of a plain move, for one that has someone in its grip. It has a title."""
        return None


class OddsHints(Protocol[C]):
    """What lets the odds play far fewer cases; see also `Phase`."""

    def essentials(self, creature: C, /) -> C:
        """With its own fields cleared where no swim or phase reads them, so that more cases are equal."""
        return creature

    def hold_for(self, creature: C, /) -> bool:
        """False where the phases would do more to this one than they declare. Its odds are then slow."""
        return True

    def changed_by_moves(self, creature: C, /) -> tuple[str, ...]:
        """The attributes that its actions and moving phases may change, but for place, aid and effects."""
        return ()


class Switch(NamedTuple):
    """A setting that the GM changes in mid-fight, so that it gets a button."""

    on: str
    off: str


class Ruleset(Struct, frozen=True, eq=False, kw_only=True):
    name: str  # as in a script
    title: str

    creature_type: type[Any]
    settings_type: type[Settings] = Settings
    turn_type: type[Turn] = Turn
    traits_type: type[Traits] = Traits
    upgrades: Mapping[int, Upgrade] = {}  # by the format version that each leads to

    economy: Economy[Any]
    movement: Movement[Any]
    breath: Breath[Any]
    health: Health[Any]
    sheet: Sheet[Any]
    offers: Offers[Any]
    recovery: Recovery[Any] = field(default_factory=Recovery)
    odds: OddsHints[Any] | None = None  # without them the odds are as exact, but slow

    actions: Mapping[type[Action], Callable[[Any, Any, Any], None]]  # each takes (play, actor, step)
    # Each takes (play, step). One with the name of a shared step replaces that.
    gm_steps: Mapping[type[Step], Callable[[Any, Any], None]] = {}
    start_phases: tuple[Phase, ...] = ()  # of a turn
    end_phases: tuple[Phase, ...]
    after_step: Callable[[Any], None] | None = None  # takes the play: for what follows from any step

    rulebook: Mapping[str, Rule]
    checks: Mapping[str, CheckKind]
    statuses: Mapping[str, StatusKind]  # the gravest first
    causes: Mapping[str, CauseKind]
    events: Mapping[str, EventKind] = {}
    presets: Mapping[str, Mapping[str, Any]]  # the keys of each effect that it knows by name
    unlisted_presets: frozenset[str] = frozenset()  # scripts may name these, but no menu offers them
    keep_names: Mapping[str, str] = {}  # its words for keeping the best or worst d20
    remembered_settings: tuple[str, ...] = ()  # a table chooses these once, for all its later encounters
    party_columns: tuple[str, ...] = ("name", "hp", "ac", "init")  # the keys that the party grid asks for
    takes_value: Callable[[str], bool] = lambda name: False  # a number after this name is part of it
    switches: Mapping[str, Switch] = {}  # by the key of a setting
    terms: Mapping[str, str] = {}  # this game's word for one in a shared label
    unused: frozenset[str] = frozenset()  # keys of steps, effects and stretches that do nothing in this game
    water_dcs: Mapping[str, int] = {}  # by conditions, where not the usual ones
    has_murk: bool = False  # whether a stretch's `concealment` counts
    calm_is_free: bool = False  # a swim in calm water takes no check, unless the stretch has its own DC

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}>"

    def is_checked(self, stretch: Stretch) -> bool:
        """Whether swimming there may call for a check."""
        return not self.calm_is_free or stretch.conditions != "calm" or stretch.dc is not None

    def swim_dc(self, stretch: Stretch) -> Part:
        usual = stretch.swim_dc
        if stretch.dc is None and stretch.conditions in self.water_dcs:
            return Part(usual.label, self.water_dcs[stretch.conditions], usual.rule)
        return usual

    def in_terms(self, label: str) -> str:
        """One of our own labels, in this game's words. Never for text that a user wrote."""
        said = " ".join(self.terms.get(word, word) for word in label.split(" "))
        return said[:1].upper() + said[1:] if label[:1].isupper() else said

    def traits(self, name: str, own: Mapping[str, Any] | None = None) -> Any:
        """What an effect of this name does, with the keys of `own` over the preset's."""
        kind = self.traits_type
        return kind(**read(kind, self.presets.get(normalize(name), {})) | read(kind, own or {}))
