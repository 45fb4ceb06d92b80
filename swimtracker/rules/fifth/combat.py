"""Attacks: which can be made, what gives them advantage, and their damage."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, cast

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.amounts import read_amount
from swimtracker.core.checks import Rolled, roll_amount
from swimtracker.core.dice import Outcome, passed
from swimtracker.core.fields import normalize
from swimtracker.core.model.events import Checked
from swimtracker.core.model.figures import Figure, Part, add_up
from swimtracker.core.model.state import Encounter
from swimtracker.core.queries import REACH_FT
from swimtracker.core.refusal import Refusal
from swimtracker.d20 import abilities, damage
from swimtracker.d20.areas import aim_of
from swimtracker.d20.reach import too_far
from swimtracker.d20.rolls import naturals_decide
from swimtracker.d20.ruleset import Attacks, Strike
from swimtracker.rules.fifth import grappling, rolls
from swimtracker.rules.fifth.conditions import dodges, sees, swim_speed
from swimtracker.rules.fifth.economy import ECONOMY, cost_of, has_attack_left
from swimtracker.rules.fifth.model import (
    WEAPON_TYPES,
    FifthAbility,
    FifthAttack,
    FifthCreature,
    FifthPlay,
    FifthTurn,
    settings,
)
from swimtracker.rules.fifth.rolls import advantage, disadvantage
from swimtracker.rules.fifth.steps import MakeAttack, Use

# The weapons that water doesn't hamper in 2014.
_THRUST = ("dagger", "javelin", "shortsword", "spear", "trident")
_SHOT = ("crossbow", "net", "javelin", "spear", "trident", "dart", "harpoon")
_ENEMY_SIDES = {"party": "foe", "foe": "party"}
_ANY = FifthAttack(name="")  # whichever of its listed attacks comes next


def _unlisted(type: str, name: str = "", **keys: Any) -> FifthAttack:
    return FifthAttack(name=name, damage_type=type, described=True, **keys)


class FifthAttacks(Attacks[FifthCreature]):
    passes_over_refused = True
    reaction_name = "opportunity attack"
    unlisted: Sequence[FifthAttack] = (
        *map(_unlisted, WEAPON_TYPES),
        _unlisted("piercing", ranged=True),
        _unlisted("piercing", "spear"),
        _unlisted("slashing", "longsword"),
        _unlisted("bludgeoning", "mace"),
        _unlisted("piercing", "rapier"),
        _unlisted("piercing", "crossbow", ranged=True),
        _unlisted("piercing", "longbow", ranged=True),
        *(_unlisted("piercing", name) for name in _THRUST if name != "spear"),
    )

    def suggested(self, state: Encounter) -> Sequence[FifthAttack]:
        """Water hampers a weapon by its name in 2014, and by its damage in 2024."""
        return [each for each in self.unlisted if bool(each.name) == (settings(state).edition == "2014")]

    def unused(self, state: Encounter, attacker: FifthCreature, step: MakeAttack | None) -> list[Strike]:
        """For a step, those that are used up come last, so that the GM can force one."""
        listed = [Strike(each, each.bonus, (index, 0)) for index, each in enumerate(attacker.attacks)]
        listed.sort(key=lambda each: each.attack.count == 0)
        if step and cost_of(attacker, step) != "action":
            return listed
        left = [each for each in listed if has_attack_left(state, attacker, each.attack)]
        return [*left, *(each for each in listed if each not in left)] if step else left

    def objections(
        self, state: Encounter, attacker: FifthCreature, step: MakeAttack, strike: Strike
    ) -> Iterator[Refusal]:
        return objections(state, attacker, cast(FifthCreature, state.creature(step.target)), strike.attack)

    def pay(
        self, play: FifthPlay, attacker: FifthCreature, step: MakeAttack, strike: Strike
    ) -> AbstractContextManager[object]:
        return ECONOMY.pay(play, attacker, step, step.target, attack=strike.attack)

    def roll_to_hit(
        self, play: FifthPlay, attacker: FifthCreature, step: MakeAttack, strike: Strike
    ) -> Checked:
        return roll_to_hit(play, attacker, play[step.target], strike.attack, step)

    def deal_damage(
        self, play: FifthPlay, attacker: FifthCreature, step: MakeAttack, strike: Strike, critical: bool
    ) -> bool | None:
        attack, target = cast(FifthAttack, strike.attack), play[step.target]
        if attack.bloodied is not None and 2 * attacker.current_hp <= attacker.max_hp:
            attack = replace(attack, damage=attack.bloodied)
        spares = step.nonlethal and not is_ranged(play.state, attacker, target, attack)
        harm = {"dealer": attacker, "using": attack.name, "critical": critical, "spares": spares}
        parts = []
        if attack.damage is not None or not attack.is_listed:
            rolled = roll_damage(play, attacker, target, attack, critical)
            part = damage.part_of(rolled, "attack", "sheet", attack.damage_type, **harm)
            for bonus in queries.from_effects(attacker, "damage"):
                part = part.changed(bonus.label, max(0, part.amount + bonus.value), "effect")
            parts.append(part)
        if attack.extra is not None:
            rolled = roll_amount(play, attacker, attack.extra, "attack", times=1 + critical, against=target)
            rolled = _with_bonus_once(rolled, attack.extra, critical)
            parts.append(damage.part_of(rolled, "extra", "sheet", attack.extra_type, **harm))
        words = attack.words | set(step.counts_as)
        dealt = damage.deal(play, target.id, *(replace(e, words=words, bypass=step.bypass) for e in parts))
        return None if spares and dealt - target.temp_hp >= target.current_hp > 0 else True

    def take_hold(self, play: FifthPlay, attacker: FifthCreature, step: MakeAttack, strike: Strike) -> None:
        if step.grab or strike.attack.escape_dc is None:
            grappling.take_hold(play, attacker.id, step.target, strike.attack)

    def following(self, play: FifthPlay, id: int, step: MakeAttack, first: Strike) -> Iterator[Strike]:
        for _ in range(play[id].multiattack if cost_of(play[id], step) == "action" else 0):
            state, attacker = play.state, play[id]
            strikes = [
                each
                for each in (self.unused(state, attacker, None) if first.slot else [first])
                if has_attack_left(state, attacker, each.attack)
                and (step.using is None or normalize(each.attack.name) == normalize(step.using))
            ]
            if strikes:
                yield min(strikes, key=lambda each: any(self.objections(state, attacker, step, each)))

    def openers(
        self, state: Encounter, attacker: FifthCreature, allowed: Sequence[FifthAttack]
    ) -> Sequence[FifthAttack]:
        left = attacker.multiattack - len(cast(FifthTurn, state.so_far).attacks)
        return [_ANY, *allowed[1:]] if allowed and left > 1 else []


def is_ranged(state: Encounter, attacker: FifthCreature, target: FifthCreature, attack: FifthAttack) -> bool:
    is_far = queries.distance(state, attacker, target) > attacker.reach_with(attack)
    return attack.ranged or (attack.range is not None and is_far)


def objections(
    state: Encounter, attacker: FifthCreature, target: FifthCreature, attack: FifthAttack
) -> Iterator[Refusal]:
    feet = queries.distance(state, attacker, target)
    farthest = attack.range if attack.long_range is None else attack.long_range
    if not is_ranged(state, attacker, target, attack):
        yield from too_far(state, attacker, target.id, attack)
    elif farthest is not None and feet > farthest:
        reason = f"{target.name} is {feet} ft away, and {attacker.name}'s {attack.title} goes {farthest}."
        yield Refusal(reason, "attack", code="too-far")
    victims = [each.id for each in state.held_by(attacker) if each.is_gripped]
    if attack.escape_dc is not None and len(victims) >= attacker.grips and target.id not in victims:
        reason = f"{attacker.name} has no free {attack.name} for another."
        yield Refusal(reason, "grapple", code="hands-full")


def armor_class(state: Encounter, creature: FifthCreature, cover: int = 0) -> Figure | None:
    if creature.ac is None:
        return None
    covered = Part("cover", cover, "cover", tracked=True)
    return add_up(Part("AC", creature.ac, "sheet"), *queries.from_effects(creature, "ac"), covered)


def _twenty_is_critical(margin: int, die: int | None) -> Outcome:
    return "critical success" if die == 20 else naturals_decide(margin, die)


def _any_hit_is_critical(margin: int, die: int | None) -> Outcome:
    return "critical success" if passed(naturals_decide(margin, die)) else "failure"


def roll_to_hit(
    play: FifthPlay, attacker: FifthCreature, target: FifthCreature, attack: FifthAttack, step: Any
) -> Checked:
    """`step` is the `attack` or the `use`, if there is one."""
    state, ac = play.state, armor_class(play.state, target, step.cover if step else 0)
    assert ac
    feet, ranged = queries.distance(state, attacker, target), is_ranged(state, attacker, target, attack)
    reasons = [*_by_position(state, attacker, target, attack), *_by_conditions(state, attacker, target)]
    test = rolls.d20_test(
        attacker, "attack", Part("attack bonus", attack.bonus, "sheet"), reasons=reasons, step=step
    )
    is_helpless = target.has("takes_criticals") or not queries.conscious(state, target)
    critical = getattr(step, "critical", False) or (is_helpless and feet <= REACH_FT)
    is_beyond = ranged and attack.range is not None and feet > attack.range
    falls_short = is_beyond and not attack.spell and _either_under(state, attacker, target)
    play.relies_on(target, "ac")
    check = rolls.roll(
        play, attacker, "attack", ac, test, "water-range" if falls_short else "attack", needs_die=True,
        shortcut="hopeless" if falls_short else None, target=target, using=attack.name, threat=20,
        grade=_any_hit_is_critical if critical else _twenty_is_critical,
        modifier_unknown=not attack.is_listed,
    )  # fmt: skip
    _take_parry(play, target.id, check)
    if passed(check.outcome) and attacker.id == state.turn:
        play.mark(hit=(*play.so_far.hit, target.id))
    return check


def parries(state: Encounter, creature: FifthCreature) -> dict[str, int]:
    """Its reactions that raise its own AC against a hit, as Shield does: the bonus of each, by its name."""
    if creature.reactions or creature.has("cannot_act"):
        return {}
    bonuses = {
        ability.name: sum(state.rules.traits(each.name, dict(each.keys)).ac for each in ability.effect)
        for ability in cast(list[FifthAbility], abilities.usable(creature))
        if ability.action == "reaction"
        and aim_of(ability) == "self"
        and not abilities.is_spent(state, creature, ability)
    }
    return {name: bonus for name, bonus in bonuses.items() if bonus > 0}


def _take_parry(play: FifthPlay, id: int, check: Checked) -> None:
    """A parry is a note on the attack roll. Where the GM has applied that, the reaction is taken."""
    applied = [name for part in check.modifier.parts if part.rule == "gm" for name in part.label.split(", ")]
    for name in (each for each in parries(play.state, play[id]) if each in applied) if applied else ():
        if not queries.able(play.state, play[id]):
            play.forbid(f"{play[id].name} is unable to act.", "status", code="unable")
        with play.because_of(check):
            abilities.use(play, play[id], Use(who=id, using=name, targets=(id,)))


def _either_under(state: Encounter, one: FifthCreature, other: FifthCreature) -> bool:
    return "under" in (queries.place(state, one), queries.place(state, other))


def _is_hampered(
    state: Encounter, attacker: FifthCreature, target: FifthCreature, attack: FifthAttack
) -> bool:
    name = normalize(attack.name)
    if attack.spell or (attacker.is_2014 and attacker.has("free_moving")):
        return False
    if is_ranged(state, attacker, target, attack):
        is_suited = attacker.is_2014 and any(each in name for each in _SHOT)
        return _either_under(state, attacker, target) and not is_suited
    if queries.place(state, attacker) != "under" or swim_speed(attacker):
        return False
    if attacker.is_2014:
        return not any(each in name for each in _THRUST)
    return normalize(attack.damage_type or "") != "piercing"


def _by_position(
    state: Encounter, attacker: FifthCreature, target: FifthCreature, attack: FifthAttack
) -> Iterator[Part]:
    def beside(creature: FifthCreature, side: str | None) -> Iterator[FifthCreature]:
        """Those of that side, but for the attacker."""
        for each in cast(Sequence[FifthCreature], state.creatures):
            is_other = each.side == side and each.id not in (creature.id, attacker.id)
            if is_other and queries.distance(state, creature, each) <= REACH_FT and queries.able(state, each):
                yield each

    if _is_hampered(state, attacker, target, attack):
        yield disadvantage("under water", "hampered")
    if is_ranged(state, attacker, target, attack):
        if attack.range is not None and queries.distance(state, attacker, target) > attack.range:
            yield disadvantage("long range", "ranged")
        if any(sees(each, attacker) for each in beside(attacker, _ENEMY_SIDES.get(attacker.side))):
            yield disadvantage("an enemy beside it", "ranged")
    elif attacker.has_feat("blood frenzy") and target.current_hp < target.max_hp:
        yield advantage("Blood Frenzy", "blood-frenzy")
    if attacker.has_feat("pack tactics") and any(beside(target, attacker.side)):
        yield advantage("Pack Tactics", "pack-tactics")


def _by_conditions(state: Encounter, attacker: FifthCreature, target: FifthCreature) -> Iterator[Part]:
    yield from rolls.modes_from(target, "attacked", "target {}")
    if not queries.conscious(state, target):
        yield advantage("target unconscious", "unconscious")
    if target.has("prone"):
        is_near = queries.distance(state, attacker, target) <= REACH_FT
        yield (advantage if is_near else disadvantage)("target prone", "prone")
    if not sees(target, attacker):
        yield advantage("unseen", "sight")
    elif dodges(state, target):
        yield disadvantage("target dodging", "dodge")
    if not sees(attacker, target):
        yield disadvantage("target unseen", "sight")
    if attacker.is_gripped and attacker.holder != target.id and not attacker.is_2014:
        yield disadvantage("grappled by another", "grapple")


def roll_damage(
    play: FifthPlay, attacker: FifthCreature, target: FifthCreature, attack: FifthAttack, critical: bool
) -> Rolled:
    rolled = damage.roll_for_hit(play, attacker, target, attack, 1 + critical)
    return _with_bonus_once(rolled, attack.damage, critical)


def _with_bonus_once(rolled: Rolled, dice: str | None, critical: bool) -> Rolled:
    """A critical hit doubles only the dice."""
    if dice is None or rolled.called or not critical:
        return rolled
    return rolled._replace(total=read_amount(dice).total(rolled.shown))
