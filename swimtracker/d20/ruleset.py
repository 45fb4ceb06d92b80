"""What a d20 game supplies to the fight: the arithmetic of its attacks, damage and abilities."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, Literal, NamedTuple, Protocol, TypeVar, cast

from msgspec import Struct, field
from msgspec.structs import replace

from swimtracker.core.checks import Rolled
from swimtracker.core.declarations import SHARED_CAUSES, SHARED_CHECKS, CauseKind, CheckKind, EventKind
from swimtracker.core.dice import Outcome
from swimtracker.core.model.effects import Effect
from swimtracker.core.model.events import Checked, Harm
from swimtracker.core.model.figures import Part
from swimtracker.core.model.state import Encounter
from swimtracker.core.play import Play
from swimtracker.core.recovery import Recovery
from swimtracker.core.refusal import Refusal
from swimtracker.core.ruleset import Ruleset
from swimtracker.d20.model import Ability, Attack, D20Creature
from swimtracker.d20.recovery import D20Recovery

C = TypeVar("C", bound=D20Creature)
C_contra = TypeVar("C_contra", bound=D20Creature, contravariant=True)
USUAL_UNLISTED = 5  # so many of a game's unlisted attacks are words of the one line


class Strike(NamedTuple):
    """One swing with an attack."""

    attack: Any  # of the game's own kind of `Attack`
    bonus: int | None  # None if it needs no roll
    slot: tuple[int, int] | None = None  # the index of its attack, and its own within that; None if unlisted


class Attacks(Protocol[C]):
    """The members come in the order in which `d20.attacks` asks for them. Each `step` is the game's own."""

    unlisted: Sequence[Attack]  # those that a player may name without listing them, the usual ones first
    passes_over_refused: bool  # with no attack named, it takes the first strike that isn't refused
    reaction_name: str = "attack of opportunity"

    def suggested(self, state: Encounter, /) -> Sequence[Attack]:
        """Those of the `unlisted` that the GM is given to choose from."""
        return self.unlisted[:USUAL_UNLISTED]

    def unused(self, state: Encounter, attacker: C, step: Any | None, /) -> list[Strike]:
        """Its listed strikes that are left in this turn, and that the step, if any, could mean."""

    def objections(self, state: Encounter, attacker: C, step: Any, strike: Strike, /) -> Iterator[Refusal]:
        """What forbids the strike, but for its cost. The GM can overrule each of these."""

    def pay(
        self, play: Play[C, Any], attacker: C, step: Any, strike: Strike, /
    ) -> AbstractContextManager[object]:
        return play.rules.economy.pay(play, attacker, step, step.target)

    def roll_to_hit(self, play: Play[C, Any], attacker: C, step: Any, strike: Strike, /) -> Checked | None:
        """The attack roll, which is the cause of all that follows. None if the strike needs none."""

    def outcome(self, play: Play[C, Any], attacker: C, strike: Strike, roll: Checked, /) -> Outcome:
        """What the roll comes to, after any more that it calls for."""
        return roll.outcome

    def deal_damage(
        self, play: Play[C, Any], attacker: C, step: Any, strike: Strike, critical: bool, /
    ) -> bool | None:
        """False if it did so little that it brings nothing with it but an ability tagged "contact".

        None if the attack ends with its damage.
        """

    def as_on_hit(self, ability: Any, target: C, critical: bool, /) -> Any:
        """One of the attack's `on_hit`, as this hit brings it."""
        return ability

    def take_hold(self, play: Play[C, Any], attacker: C, step: Any, strike: Strike, /) -> None:
        """Whatever grip or condition a hit brings."""

    def following(self, play: Play[C, Any], id: int, step: Any, first: Strike, /) -> Iterator[Strike]:
        """The rest of a full attack, while the turn can pay. Each is made before the next is asked for."""
        return iter(())

    def openers(self, state: Encounter, attacker: C, allowed: Sequence[Any], /) -> Sequence[Attack]:
        """Of the attacks of the strikes that it could make now, those that begin a full attack."""
        return []


class DamagePart(Struct, frozen=True, kw_only=True):
    """Damage of one type, before the target's defences."""

    harm: Harm  # its amount and working are still to be settled
    stages: tuple[Part, ...]  # from what was rolled to what it is now
    kind: str = ""  # of a weapon's damage: piercing, say
    words: frozenset[str] | None = None  # such as magic or silver. None where no blow or ability deals it
    bypass: bool = False
    area: bool = False

    @property
    def amount(self) -> int:
        return self.stages[-1].value

    def changed(self, label: str, amount: int, rule: str) -> "DamagePart":
        """With one more stage, which leaves that amount."""
        return replace(self, stages=(*self.stages, Part(label, amount, rule)))


class Defences(Protocol[C]):
    def reckon(self, play: Play[C, Any], target: C, part: DamagePart, /) -> Iterator[Part]:
        """The stages by which the target's immunities, weaknesses and resistances change the amount."""

    def bypass_question(self, attacker: C, target: C, weapon: Any | None, /) -> str:
        """What the GM must say that the weapon overcomes or not, as in "DR 5/magic". Empty if nothing."""
        return ""

    def take(self, play: Play[C, Any], id: int, harms: Sequence[Harm], /) -> None:
        """The parts of one blow."""
        for harm in harms:
            play.rules.health.damage(play, id, harm)


class Working(NamedTuple):
    """An ability at work, with what was rolled once for all its targets."""

    ability: Any  # of the game's own kind of `Ability`
    user: int | None
    damage: Rolled | None = None
    healing: Rolled | None = None
    step: Any = None  # the `use` or `save` that set it to work; None for an aura or a hit

    @property
    def rule(self) -> str:
        """Where its figures come from. One with no name is the GM's."""
        return "sheet" if self.ability.name else "gm"

    def user_in(self, play: Play[C, Any]) -> C | None:
        return None if self.user is None else play[self.user]


class Abilities(Protocol[C]):
    kind: type[Ability]
    # What recharges is back when a d6 says so, or after so many rounds: as the last of those begins, or as
    # its user's turn starts in the next.
    recharges: Literal["by die", "with the round", "with the turn"]
    adds_up_shots: bool = False  # those at one target are one blow

    def as_used(self, user: C, step: Any, ability: Any, /) -> Any:
        """The ability as that `use` makes it."""
        return ability

    def objections(self, state: Encounter, user: C, step: Any, ability: Any, /) -> Iterator[Refusal]:
        """What else than its cost and its uses forbids a `use`. The GM can overrule each of these."""
        return iter(())

    def touch_objections(self, state: Encounter, user: C, target: C, ability: Any, /) -> Iterator[Refusal]:
        """Likewise, what forbids the attack that its `touch` makes on one target."""

    def pay(self, play: Play[C, Any], user: C, step: Any, ability: Any, /) -> AbstractContextManager[object]:
        return play.rules.economy.pay(play, user, step)

    def casting_holds(self, play: Play[C, Any], caster: C, step: Any, ability: Any | None, /) -> bool:
        """Makes whatever checks a casting calls for, by `cast` or by `use`. False if the spell is lost."""

    def does_nothing(self, state: Encounter, user: C, ability: Any, /) -> bool:
        """Whether an aura or an `on_hit` is idle just now, so that nothing is rolled for it."""
        return False

    def why_untouched(self, play: Play[C, Any], target: C, working: Working, /) -> str:
        """The game's own reasons, as in "has total cover". Empty if it has none."""
        return ""

    def work_on(self, play: Play[C, Any], id: int, working: Working, /) -> None:
        """All that an ability does to one living target that it touches."""

    def save_again(self, play: Play[C, Any], id: int, effect: Effect[Any], /) -> None:
        """The repeated save of an effect, and what comes of it."""


class Spells(Protocol[C_contra]):
    """The spells, potions and the like that a game knows by name."""

    names: Sequence[str]

    def is_caster(self, creature: Any, /) -> bool:
        return creature.spell_dc is not None or any(each.level is not None for each in creature.abilities)

    def could_know(self, caster: C_contra, name: str, /) -> bool:
        """Whether it isn't too high for the caster. Such a one is only listed later."""

    def unknown_figure(self, caster: C_contra, name: str, /) -> str | None:
        """The key of a figure of the caster's that the spell grows with, and that the GM must give first."""

    def spell(self, caster: C_contra, name: str, /) -> Any:
        """As an ability of that caster's. Its DC is 0 if that isn't known."""

    def needs_dc(self, ability: Any, targets: Sequence[C_contra], /) -> bool:
        return ability.save is not None

    def told_by_dc(self, caster: C_contra, ability: Any, /) -> dict[str, int]:
        """The caster's unknown figures that follow from that ability's DC, as keys of its `learn` step."""
        return {}


class D20Ruleset(Ruleset, frozen=True, kw_only=True):
    attacks: Attacks[Any]
    defences: Defences[Any]
    abilities: Abilities[Any]
    spells: Spells[Any]
    recovery: Recovery[Any] = field(default_factory=D20Recovery)


def rules_of(state: Encounter) -> D20Ruleset:
    return cast(D20Ruleset, state.rules)


NATURAL_ATTACKS = {"bite": "bites", "claw": "claws", "gore": "gores", "slam": "slams", "sting": "stings"}


def fighting_checks(grapple_against: str) -> dict[str, CheckKind]:
    """The checks that this layer names, with those of the core."""
    verbs = {name + s: f"{verb} {{other}}" for name, verb in NATURAL_ATTACKS.items() for s in ("", "s")}
    return SHARED_CHECKS | {
        "attack": CheckKind(
            "Attack", public=True, against="AC", aimed=True, passed="hits {other}", failed="misses {other}",
            verbs=verbs,
        ),
        "grapple": CheckKind(
            "Grapple", public=True, against=grapple_against, aimed=True, passed="grapples {other}",
            failed="fails to grapple {other}", follow_up=("grapples {other}", "fails to grapple"),
        ),
        "concealment": CheckKind(
            "Miss chance", public=True, against="", spoils=True,
            follow_up=("gets past the miss chance", "lost to the miss chance"),
        ),
        "escape": CheckKind(
            "Escape", public=True, against=grapple_against, aimed=True, passed="escapes from {other}",
            failed="fails to escape from {other}",
        ),
    }  # fmt: skip


FIGHTING_CAUSES = SHARED_CAUSES | {
    # That a foe took any of these would tell its defences or its save. Players get the hit.
    "attack": CauseKind(is_called=True),
    "extra": CauseKind(),  # the "plus 1d6 cold" of an attack
    "constrict": CauseKind("constriction"),
    "save": CauseKind(by_turn=True),
}
FIGHTING_EVENTS = {
    "sure-hit": EventKind("hits {other} with no roll", public=True, aimed=True),
    "rider": EventKind("adds “{text}”"),
    "spell-lost": EventKind("loses the spell"),
    "untouched": EventKind("is untouched: {text}", secret=True),
    "unplayed": EventKind("leaves this to you: {text}", secret=True),
    "ability-text": EventKind("'s {text}", secret=True),
    "uses-back": EventKind("has all its uses back"),
    "interrupts": EventKind("takes its readied action", public=True),
}
