"""Second edition's own fields, of creatures, attacks, abilities, effects and settings."""

import re
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, cast

from swimtracker.core.fields import MAX_FEET, MAX_POINTS, About, Given, Record, normalize
from swimtracker.core.model.effects import Effect, has
from swimtracker.core.model.state import DEFENCES, FIGHTING, NOW, SWIMMING, WHO, Encounter, Settings
from swimtracker.core.play import Play
from swimtracker.core.queries import REACH_FT
from swimtracker.d20 import model as d20
from swimtracker.d20.model import ByName, D20Creature, D20Traits, D20Turn, Repeat

FIRST_BREATH_DC = 20
ACTIONS = 3
ACTION = "◆"  # its mark
PHYSICAL = ("piercing", "slashing", "bludgeoning")
SaveKind = Literal["fort", "ref", "will"]
SAVE_NAMES = {"fort": "Fortitude", "ref": "Reflex", "will": "Will"}
Cost = int | Literal["free", "reaction"]
_VALUED_NAME = re.compile(r"(.+?)\s+(\d[\d\s+*d-]*|d\d[\d\s+*d-]*)")


@lru_cache(maxsize=1024)
def split_value(name: str) -> tuple[str, str]:
    """An effect's name without its value, and that value or "": "frightened" and "2"."""
    found = _VALUED_NAME.fullmatch(normalize(name))
    return (found[1], "".join(found[2].split())) if found else (normalize(name), "")


class Pf2Traits(D20Traits, frozen=True, kw_only=True):
    reflex: Annotated[int, About("On Reflex saves")] = 0
    bonus_type: Annotated[
        str, About("Type of bonus", 0, 100, "Status, circumstance, item or untyped. Of one, the best counts")
    ] = "status"
    no_dex: Annotated[bool, About("Off-guard")] = False
    difficult: Annotated[bool, About("Difficult terrain")] = False
    until_air: Annotated[bool, About("Ends once it is in air")] = False
    retch_dc: Annotated[int | None, About("DC to retch", 0, help="For one that is sickened")] = None
    repeat: "Repeat[Pf2Ability] | None" = None  # for a poison, its `doses` are the stage
    by_name: bool = False  # the rules know what it does by its name and value
    brings: "tuple[Effect[Pf2Traits], ...]" = ()  # the conditions of a poison's stage

    @property
    def stacks_as(self) -> str:
        kind = normalize(self.bonus_type)
        return "" if kind == "untyped" else kind


OnSuccess = Annotated[tuple[Given, ...], About("Effects on a success", kind="effects", of=Pf2Traits)]
OnFailure = Annotated[tuple[Given, ...], About("Effects on a failure", kind="effects", of=Pf2Traits)]
OnCritical = Annotated[
    tuple[Given, ...],
    About("Effects on a critical failure", help="Empty: as on a failure", kind="effects", of=Pf2Traits),
]
CriticalRounds = Annotated[
    str | None, About("Rounds on a critical failure", -999, MAX_POINTS, "Empty: the same", kind="dice")
]
_Effects = Annotated[tuple[Given, ...], About("Effects", kind="effects", of=Pf2Traits)]


class Stage(Record, frozen=True, kw_only=True):
    """Of a poison. Each lasts a round."""

    damage: d20.Dice = None
    effect: _Effects = ()


Stages = Annotated[
    tuple[Stage, ...],
    About("Stages of a poison", help="As in 1d6, enfeebled 1; 2d6, enfeebled 2", kind="tables"),
]


class Pf2Ability(d20.Ability, frozen=True, kw_only=True):
    save: Annotated[SaveKind | None, About("Save", names=tuple(SAVE_NAMES.values()))] = None
    effect: OnFailure = ()
    level: Annotated[int | None, About("Spell rank", 0, 99, "Empty: no spell")] = None
    touch: Annotated[Literal["melee", "ranged"] | None, About("Spell attack")] = None
    bonus: Annotated[int, About("Bonus", help="Of its spell attack, or to the rolls that it bears on")] = 0
    action: Annotated[
        Cost | None, About("Actions", 1, 3, "Or free, or reaction. Empty: 1, or 2 for a spell")
    ] = None
    area: Annotated[bool | None, About("An area", help="Empty: yes for a Reflex save")] = None
    success_effect: OnSuccess = ()
    critical_effect: OnCritical = ()
    success_rounds: Annotated[
        str | None, About("Rounds on a success", -999, MAX_POINTS, "Empty: the same", kind="dice")
    ] = None
    critical_rounds: CriticalRounds = None
    untimed: Annotated[
        tuple[str, ...],
        About("Outlasting the rounds", help="Effects that end by their own rules, as frightened 2"),
    ] = ()
    stages: Stages = ()

    @property
    def cost(self) -> Cost:
        return self.action or (1 if self.level is None else 2)

    @property
    def mark(self) -> str:
        return ACTION * self.cost if isinstance(self.cost, int) else f"({self.cost})"

    @property
    def is_played(self) -> bool:
        return super().is_played or bool(self.stages or self.success_effect or self.critical_effect)

    @property
    def is_area(self) -> bool:
        return bool(self.save == "ref" or self.shape) if self.area is None else self.area

    @property
    def deals_damage(self) -> bool:
        return self.damage is not None or any(each.damage for each in self.stages)

    @property
    def harms(self) -> list[str]:
        stages = [" and ".join(filter(None, [e.damage, *(g.name for g in e.effect)])) for e in self.stages]
        return [*super().harms, *[f"by stage {', then '.join(stages)}"] * bool(stages)]

    @property
    def own_summary(self) -> str:
        """As in "2d6 cold, basic Ref 18" and "Will 17, frightened 2 on a failure"."""
        if self.save is None:
            return ""
        degrees = {
            "a success": self.success_effect,
            "a failure": self.effect,
            "a critical failure": self.critical_effect,
        }
        given = [
            f"{' and '.join(e.name for e in effects)} on {degree}"
            for degree, effects in degrees.items()
            if effects
        ]
        save = "basic " * bool(self.damage and self.half) + f"{self.save.capitalize()} {self.dc or '?'}"
        lasts = f"lasts {self.rounds} round{'s' * (self.rounds != '1')}"
        said = [*self.harms, save] if self.damage else [save, *self.harms]
        return ", ".join([*said, *given, *[lasts] * bool(self.rounds)])

    @property
    def words(self) -> frozenset[str]:
        return super().words | {normalize(self.damage_type)} if self.damage_type else super().words

    @property
    def is_fire(self) -> bool:
        """Whether water puts it out."""
        return d20.among([*self.tags, self.damage_type or ""], "fire") and not self.has_tag("steam")

    @property
    def is_constrict(self) -> bool:
        return normalize(self.name).removeprefix("greater ") == "constrict"


class Pf2Attack(d20.Attack, frozen=True, kw_only=True):
    verb: ClassVar[str] = "Strike"
    UNLISTED_KEYS: ClassVar = ("damage_type", "agile", "finesse", "ranged", "thrown", "reach", "range")

    bonus: Annotated[int, About("Bonus")] = 0  # type: ignore[assignment]
    reach: Annotated[int | None, About("Reach (ft)", 0, help="Empty: 5")] = None
    deadly: Annotated[str | None, About("Deadly", 0, MAX_POINTS, "As in 1d10", kind="dice")] = None
    fatal: Annotated[int | None, About("Fatal", 2, 100, "The sides of its die, as in 12")] = None
    range: Annotated[int | None, About("Range increment (ft)", 1, MAX_FEET)] = None
    effect: _Effects = ()
    agile: Annotated[bool, About("Agile")] = False
    finesse: Annotated[bool, About("Finesse")] = False
    natural: Annotated[bool, About("Unarmed")] = False
    thrown: Annotated[bool, About("Thrown")] = False
    grab: Annotated[bool, About("Grab")] = False
    improved_grab: Annotated[bool, About("Improved Grab")] = False
    knockdown: Annotated[bool, About("Knockdown")] = False
    improved_knockdown: Annotated[bool, About("Improved Knockdown")] = False

    @property
    def melee(self) -> bool:
        return not (self.ranged or self.thrown)

    @property
    def grabs(self) -> bool:
        return self.grab or self.improved_grab

    @property
    def knocks_down(self) -> bool:
        return self.knockdown or self.improved_knockdown

    @property
    def title(self) -> str:
        """As in "jaws", "thrown dagger", or "agile piercing" for an unlisted one."""
        way = "thrown" if self.thrown else "ranged" * (self.ranged and not self.name)
        words = [
            way * (way not in self.name),
            "agile" * (self.agile and not self.name),
            self.name or self.damage_type,
        ]
        return " ".join(filter(None, words))

    def step_keys(self) -> dict[str, Any]:
        if self.name:
            return {"using": self.name, "ranged": not self.melee}
        return {key: getattr(self, key) for key in self.UNLISTED_KEYS}


class Pf2Creature(D20Creature, frozen=True, kw_only=True):
    init: Annotated[int, About("Perception", help="For initiative", group=WHO)] = 0
    speed: Annotated[int, About("Speed (ft)", 0, 9999, group=WHO)] = 25
    level: Annotated[int, About("Level", -9, 99, group=WHO)] = 0
    con_mod: Annotated[int, About("Constitution modifier", -99, 99, group=WHO)] = 0
    athletics: Annotated[int, About("Athletics", group=SWIMMING)] = 0
    swim: Annotated[int | None, About("Athletics to Swim", help="Empty: its Athletics", group=SWIMMING)] = (
        None
    )
    aquatic: Annotated[bool, About("Aquatic", help="Or amphibious", group=SWIMMING)] = False

    fort: Annotated[int, About("Fortitude", group=FIGHTING)] = 0
    ref: Annotated[int, About("Reflex", group=FIGHTING)] = 0
    will: Annotated[int, About("Will", group=FIGHTING)] = 0
    escape: Annotated[int | None, About("Escape", help="Empty: its Athletics", group=FIGHTING)] = None
    spell_dc: Annotated[
        int | None, About("Spell DC", 0, help="Empty: asked for when needed", group=FIGHTING)
    ] = None
    spell_attack: Annotated[
        int | None, About("Spell attack", help="Empty: its spell DC less 10", group=FIGHTING)
    ] = None
    precision: Annotated[str | None, About("Sneak attack", 0, MAX_POINTS, group=FIGHTING, kind="dice")] = None
    adjust: Annotated[Literal["elite", "weak"] | None, About("Elite or weak", group=FIGHTING)] = None
    adjusted_by: Annotated[
        tuple[tuple[Literal["steps", "level", "hp"], int], ...],
        About("Adjusted by", -99, 99, "Filled in by itself", FIGHTING, "numbers by name"),
    ] = ()
    resist: Annotated[
        ByName, About("Resistances", 0, MAX_POINTS, "As in fire 5", DEFENCES, "numbers by name")
    ] = ()
    weak: Annotated[
        ByName, About("Weaknesses", 0, MAX_POINTS, "As in cold iron 5", DEFENCES, "numbers by name")
    ] = ()
    saves_vs: Annotated[
        ByName, About("Bonus to saves against", -99, 99, "As in magic 1", DEFENCES, "numbers by name")
    ] = ()
    no_criticals: Annotated[bool, About("Immune to critical hits", group=DEFENCES)] = False
    dying_rules: Annotated[
        bool | None,
        About("Is dying at 0 hit points", help="Empty: the party, and any that regenerates", group=DEFENCES),
    ] = None
    attacks: Annotated[tuple[Pf2Attack, ...], About("Strikes", group=FIGHTING, kind="tables")] = ()
    abilities: Annotated[tuple[Pf2Ability, ...], About("Powers", group=FIGHTING, kind="tables")] = ()

    dying: Annotated[int, About("Dying", 0, 99, group=NOW)] = 0
    wounded: Annotated[int, About("Wounded", 0, 99, group=NOW)] = 0
    breath_dc: Annotated[int, About("Breath DC", 0, MAX_POINTS, group=NOW)] = FIRST_BREATH_DC
    dead: Annotated[bool, About("Dead", group=NOW)] = False

    suffocating: bool = False
    exerted: bool = False  # by an attack or a casting in this turn, since it last could breathe
    put_off: int | None = None  # the actions of the turn that it has delayed
    aid: int = 0  # on its next Swim check, while it has `helpers`
    last_weapon: Pf2Attack | None = None
    effects: tuple[Effect[Pf2Traits], ...] = ()

    @property
    def in_force(self) -> tuple[Effect[Pf2Traits], ...]:
        effects = self.effects
        for effect in self.effects:
            effects += effect.traits.brings
        return effects

    @property
    def max_hp(self) -> int:
        return max(1, self.full_hp - max(1, self.level) * self.value("drained"))

    @property
    def most_grips(self) -> int:
        return max(1, sum(each.grabs for each in self.attacks)) if self.grips is None else self.grips

    @property
    def tie_break(self) -> int:
        return self.side == "foe"

    @property
    def swim_total(self) -> int:
        return self.athletics if self.swim is None else self.swim

    @property
    def escape_total(self) -> int:
        return self.athletics if self.escape is None else self.escape

    @property
    def follows_dying_rules(self) -> bool:
        return (
            (self.side == "party" or self.regeneration > 0) if self.dying_rules is None else self.dying_rules
        )

    @property
    def is_restrained(self) -> bool:
        return self.hold is not None and self.hold.pinned

    @property
    def maneuver_reach(self) -> int:
        limbs = [each for each in self.attacks if each.melee and (each.natural or each.grabs)]
        return max([REACH_FT, *map(self.reach_with, limbs)])

    def has(self, flag: str) -> bool:
        """Moving freely is no help against paralysis."""
        if not self.effects:
            return False
        is_paralyzed = flag in ("paralysis", "cannot_act") and any(e.traits.paralysis for e in self.in_force)
        return is_paralyzed or has(self.in_force, flag)

    def value(self, condition: str) -> int:
        """Of a condition such as frightened: 0 if it doesn't have it."""
        if not self.effects:
            return 0
        named = [split_value(each.name) for each in self.in_force]
        return max(
            [int(value) if value.isdigit() else 1 for name, value in named if name == condition] or [0]
        )

    def is_immune(self, *words: str | None) -> bool:
        """A condition is named without its value, and a type of damage covers its persistent damage."""
        if not self.immune:
            return False
        names = [split_value(word)[0] for word in words if word]
        known = [split_value(each)[0].removesuffix(" effects") for each in self.immune]
        return d20.among(known, *names, *(name.removeprefix("persistent ") for name in names))


class Pf2Settings(Settings, frozen=True, kw_only=True):
    sink: Annotated[
        int, About("Feet sunk in a round", 0, help="By one who didn't swim, or can't act", group="Rulings")
    ] = 10
    current_always: Annotated[
        bool,
        About("The current moves everyone", help="If not, only those who didn't swim", group="Rulings"),
    ] = True
    slow_vertical: Annotated[
        bool,
        About("Up and down cost everyone double", help="If not, only with a swim speed", group="Rulings"),
    ] = False
    add_map: Annotated[
        bool,
        About(
            "Add the multiple attack penalty to called totals",
            help="If not, players take it off themselves",
            group="Rulings",
        ),
    ] = False


def settings(state: Encounter) -> Pf2Settings:
    return cast(Pf2Settings, state.settings)


class Pf2Turn(D20Turn, frozen=True, kw_only=True):
    actions: int = ACTIONS  # that the turn began with
    spent: int = 0
    attacks: int = 0  # that count toward the multiple attack penalty
    swam: bool = False  # successfully
    just_entered: bool = False  # its last action took it into the water
    just_hit: tuple[int, Pf2Attack] | None = None  # whom its last action hit, and with what
    stuck: bool = False  # it critically failed to Escape


def turn_of(state: Encounter) -> Pf2Turn:
    return cast(Pf2Turn, state.so_far)


def creature_in(state: Encounter, id: int) -> Pf2Creature:
    return cast(Pf2Creature, state.creature(id))


Pf2Play = Play[Pf2Creature, Pf2Turn]
