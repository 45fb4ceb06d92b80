"""A Strike: its roll, and its damage."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.amounts import doubled
from swimtracker.core.checks import Grade, Rolled, roll_amount
from swimtracker.core.dice import passed
from swimtracker.core.fields import Given, normalize
from swimtracker.core.model.events import Checked
from swimtracker.core.model.figures import Part, stacked
from swimtracker.core.model.state import Encounter
from swimtracker.core.refusal import Refusal
from swimtracker.d20 import damage
from swimtracker.d20.reach import too_far
from swimtracker.d20.ruleset import Attacks, DamagePart, Strike
from swimtracker.rules.pf2e import checks, conditions
from swimtracker.rules.pf2e.breath import lose_air
from swimtracker.rules.pf2e.economy import attack_penalty, cost_of, obstacles
from swimtracker.rules.pf2e.health import NONLETHAL
from swimtracker.rules.pf2e.model import (
    PHYSICAL,
    Pf2Ability,
    Pf2Attack,
    Pf2Creature,
    Pf2Play,
    creature_in,
    split_value,
)
from swimtracker.rules.pf2e.steps import MakeAttack, Use

_MOST_INCREMENTS = 6


def _either_is(state: Encounter, places: Sequence[str], *creatures: Pf2Creature) -> bool:
    return any(queries.place(state, each) in places for each in creatures)


def _increments(state: Encounter, attacker: Pf2Creature, target: Pf2Creature, attack: Pf2Attack) -> int:
    """How many range increments away the target is, or a part of one."""
    if attack.melee or attack.range is None:
        return 1
    increment = max(1, attack.range // 2) if _either_is(state, ["under"], attacker, target) else attack.range
    return max(1, -(-queries.distance(state, attacker, target) // increment))


def restrained(creature: Pf2Creature) -> Iterator[Refusal]:
    if creature.is_restrained:
        yield Refusal(f"{creature.name} is restrained, and can only Escape.", "restrained", code="restrained")


def out_of_reach(
    state: Encounter, attacker: Pf2Creature, target_id: int, attack: Pf2Attack
) -> Iterator[Refusal]:
    yield from too_far(state, attacker, target_id, attack)
    target = creature_in(state, target_id)
    if _increments(state, attacker, target, attack) > _MOST_INCREMENTS:
        yield Refusal(f"{target.name} is beyond six range increments.", "range", code="too-far")


def _off_guard_to(
    state: Encounter, attacker: Pf2Creature, target: Pf2Creature, step: MakeAttack | Use
) -> str:
    is_unseen = conditions.miss_chance(state, target, attacker) >= conditions.HIDDEN_PERCENT
    return (
        conditions.why_off_guard(state, target) or "can't see it" * is_unseen or "flanked" * step.flat_footed
    )


def attack_roll(
    play: Pf2Play,
    attacker: Pf2Creature,
    target: Pf2Creature,
    step: MakeAttack | Use,
    attack: Pf2Attack,
    condition: str,
    grade: Grade = checks.degree,
) -> Checked:
    """`condition` is the one that hinders this kind of attack."""
    state = play.state
    is_at_home = (attacker.aquatic and attack.natural) or (
        attack.melee and attacker.has_feat("underwater marauder")
    )
    is_dragged = (
        normalize(attack.damage_type or "") in ("bludgeoning", "slashing")
        and not is_at_home
        and _either_is(state, ["surface", "under"], attacker, target)
    )
    modifier = checks.summed(
        Part("attack bonus", attack.bonus, "sheet"),
        attack_penalty(state, attacker, step, agile=attack.agile),
        Part("in water", -2 * is_dragged, "in-water", True, "circumstance"),
        Part("nonlethal", -2 * getattr(step, "nonlethal", False), "attack", True, "circumstance"),
        Part("range", -2 * (_increments(state, attacker, target, attack) - 1), "range", tracked=True),
        *conditions.penalty(attacker, condition),
        *checks.from_effects(attacker, "attack"),
        checks.said_by_gm(step.modifier),
    )
    ac = checks.armor_class(state, target, step.cover, _off_guard_to(state, attacker, target, step))
    play.relies_on(target, "ac")
    return checks.check(
        play, attacker, "attack", ac, modifier, "attack", target=target, using=attack.name, grade=grade,
        modifier_unknown=not attack.name,
    )  # fmt: skip


def _with_persistent_doubled(effects: tuple[Given, ...]) -> tuple[Given, ...]:
    def double(given: Given) -> Given:
        name, value = split_value(given.name)
        is_damage = name.startswith(conditions.PERSISTENT)
        return replace(given, name=f"{name} {doubled(value or '1')}") if is_damage else given

    return tuple(map(double, effects))


class Pf2Attacks(Attacks[Pf2Creature]):
    unlisted: Sequence[Pf2Attack] = (
        *(Pf2Attack(name="", damage_type=kind) for kind in PHYSICAL),
        Pf2Attack(name="", damage_type="piercing", agile=True),
        Pf2Attack(name="", damage_type="piercing", ranged=True),
    )
    passes_over_refused = True
    reaction_name = "Reactive Strike"

    def unused(self, state: Encounter, attacker: Pf2Creature, step: MakeAttack | None) -> list[Strike]:
        """Of two with one name, the step may say which it means."""
        is_ranged = step is not None and (step.ranged or step.thrown)
        return [
            Strike(each, each.bonus, (at, 0))
            for at, each in enumerate(attacker.attacks)
            if not (is_ranged and each.melee)
        ]

    def objections(
        self, state: Encounter, attacker: Pf2Creature, step: MakeAttack, strike: Strike
    ) -> Iterator[Refusal]:
        yield from obstacles(state, attacker, cost_of(attacker, step))
        yield from restrained(attacker)
        yield from out_of_reach(state, attacker, step.target, strike.attack)

    def roll_to_hit(self, play: Pf2Play, attacker: Pf2Creature, step: MakeAttack, strike: Strike) -> Checked:
        attack, target = strike.attack, play[step.target]
        if (flat := checks.concealment_check(play, attacker, target)) and not passed(flat.outcome):
            return flat
        condition = "enfeebled" if attack.melee and not attack.finesse else "clumsy"
        return attack_roll(play, attacker, target, step, attack, condition)

    def deal_damage(
        self, play: Pf2Play, attacker: Pf2Creature, step: MakeAttack, strike: Strike, critical: bool
    ) -> bool:
        attack, target = strike.attack, play[step.target]
        is_doubled, parts = critical and not target.no_criticals, []
        to = NONLETHAL * step.nonlethal
        harm = {"dealer": attacker, "using": attack.name, "critical": critical, "to": to}
        if attack.damage is not None or not attack.name:
            part = _main_part(play, attacker, step, attack, critical)
            words = frozenset(map(normalize, (*attack.counts_as, *step.counts_as)))
            parts.append(replace(part, harm=replace(part.harm, **harm), words=words))
        if attack.extra is not None:
            rolled = roll_amount(play, attacker, attack.extra, "attack", against=target)
            part = damage.part_of(rolled, "extra", "attack", attack.extra_type, **harm)
            parts.append(part.changed("doubled", rolled.amount * (1 + is_doubled), "critical"))
        if _either_is(play.state, ["under"], attacker, target):
            parts = [_without_fire(each) for each in parts]
        if parts:
            damage.deal(play, target.id, *(replace(each, bypass=step.bypass) for each in parts))
        if critical:
            lose_air(play, target.id, "knocked-out")
        for given in _with_persistent_doubled(attack.effect) if is_doubled else attack.effect:
            if not play[target.id].dead:
                conditions.give(play, target.id, conditions.effect_of(play, given), None, "sheet")
        return True

    def as_on_hit(self, ability: Pf2Ability, target: Pf2Creature, critical: bool) -> Pf2Ability:
        if critical and not (target.no_criticals or ability.save):
            return replace(ability, effect=_with_persistent_doubled(ability.effect))
        return ability

    def take_hold(self, play: Pf2Play, attacker: Pf2Creature, step: MakeAttack, strike: Strike) -> None:
        """Grab and Knockdown are actions of their own, which the hit allows."""
        if not step.opportunity:
            play.mark(just_hit=(step.target, strike.attack))


def _without_fire(part: DamagePart) -> DamagePart:
    return (
        part.changed("no fire under water", 0, "fire") if normalize(part.harm.damage_type) == "fire" else part
    )


def _main_part(
    play: Pf2Play, attacker: Pf2Creature, step: MakeAttack, attack: Pf2Attack, critical: bool
) -> DamagePart:
    target = play[step.target]
    times, is_immune = 2 if critical and not target.no_criticals else 1, target.is_immune("precision")
    if critical and attack.fatal and attack.damage:
        attack = replace(attack, damage=re.sub(r"d\d+", f"d{attack.fatal}", attack.damage))
    wasted = (attacker.precision or "") if is_immune else None
    rolled = damage.roll_for_hit(play, attacker, target, attack, doubled_later=times > 1, precision=wasted)
    part = damage.part_of(rolled, "attack", "attack", attack.damage_type)

    def add(label: str, more: int, rule: str, least: int = 0) -> None:
        nonlocal part
        part = part.changed(label, max(least, part.amount + more), rule)

    def roll(dice: str) -> Rolled:
        return roll_amount(play, attacker, dice, "critical", against=target)

    weakened = attacker.value("enfeebled") * (attack.melee or attack.thrown)
    enfeebled = Part(f"enfeebled {weakened}", -weakened, "condition", type="status")
    modifiers = [
        each for each in stacked([enfeebled, *checks.from_effects(attacker, "damage")]) if each.value
    ]
    label = ", ".join(each.label for each in modifiers) or "at least 1"
    if rolled.called:
        add("immune to precision", -rolled.precision * is_immune, "resistance")
        add(label, times * sum(each.value for each in modifiers), "condition", least=1)
        return part
    add(label, rolled.total - rolled.amount + sum(each.value for each in modifiers), "condition", least=1)
    if attacker.precision and not is_immune and _off_guard_to(play.state, attacker, target, step):
        add(f"precision {attacker.precision}", roll(attacker.precision).amount, "precision")
    add("doubled", part.amount * (times - 1), "critical")
    for name, dice in (("deadly", attack.deadly), ("fatal", attack.fatal and f"1d{attack.fatal}")):
        if critical and dice:
            add(f"{name} {dice}", roll(dice).amount, "critical")
    return part
