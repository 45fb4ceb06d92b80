"""The damage of a Pathfinder blow, and what a creature's defences make of any damage."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.checks import Rolled, flat_check, roll_amount
from swimtracker.core.dice import passed
from swimtracker.core.fields import Given, normalize
from swimtracker.core.model.figures import Part, add_up
from swimtracker.core.refusal import Refusal
from swimtracker.d20 import abilities, damage
from swimtracker.d20.grips import is_larger
from swimtracker.d20.model import Blow, among, amount_for
from swimtracker.d20.ruleset import DamagePart, Defences
from swimtracker.rules.pf1.conditions import has_no_weak_spots, miss_chance, score_penalty
from swimtracker.rules.pf1.health import NONLETHAL
from swimtracker.rules.pf1.model import MakeAttack, Pf1Attack, Pf1Creature, Pf1Play

_NOTHING = ("—", "–", "-")  # as in DR 5/—
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_POWER_ATTACK_GAIN = {"off": 1, "one": 2, "two": 3}  # for each point of the penalty


def power_attack_penalty(attacker: Pf1Creature) -> int:
    return 1 + (attacker.base_attack or 0) // 4


def words_of(attack: Pf1Attack, *more: str) -> frozenset[str]:
    kind = "magic" if attack.kind == "energy" else attack.kind
    return frozenset(map(normalize, (kind, *attack.counts_as, *more)))


def deal(
    play: Pf1Play,
    attacker: Pf1Creature,
    id: int,
    attack: Pf1Attack,
    step: Blow,
    *,
    critical: bool = False,
    halved: bool = False,
) -> bool:
    """An attack's damage, on a hit or in a grip. False if defences left none of it, but for a touch."""
    times, words, wounds = attack.multiplier if critical else 1, words_of(attack, *step.counts_as), True
    dealt_by: dict[str, Any] = {"dealer": attacker, "using": attack.name}
    if attack.drains and not attack.drained_score:  # levels aren't tracked, so the GM is told what to apply
        drained = " ".join(filter(None, [attack.damage, attack.drains, f"×{times}" * critical]))
        play.tell(attacker, "rider", "sheet", drained, play[id])
    elif attack.damage is not None or not attack.name:
        rolled = damage.roll_for_hit(play, attacker, play[id], attack, times)
        rule = "critical" if critical else "sheet"
        part = damage.part_of(rolled, "attack", rule, critical=critical, **dealt_by)
        if attack.drained_score:
            damage.deal(play, id, replace(part, harm=replace(part.harm, to=attack.drained_score)))
        else:
            part = replace(part, stages=(replace(part.stages[0], value=rolled.total),))
            for each in _added(play, attacker, play[id], attack, step, rolled, times):
                part = part.changed(each.label, part.amount + each.value, each.rule)
            if halved:
                part = part.changed("halved in water", part.amount // 2, "hampered")
            to = NONLETHAL * (step.nonlethal or part.amount < 1)
            part = part.changed("at least 1, nonlethal", max(1, part.amount), "least-damage")
            harm = replace(part.harm, to=to, damage_type=attack.damage_type or "")
            kind = attack.kind * (attack.kind != "energy")
            blow = replace(part, harm=harm, kind=kind, words=words, bypass=step.bypass)
            wounds = damage.deal(play, id, blow) > 0 or attack.touch
    if attack.extra is not None:
        extra = roll_amount(play, attacker, attack.extra, "sheet", against=play[id])
        part = damage.part_of(extra, "extra", "sheet", attack.extra_type, **dealt_by)
        damage.deal(play, id, replace(part, words=words, bypass=step.bypass))
    return wounds


def _added(
    play: Pf1Play,
    attacker: Pf1Creature,
    target: Pf1Creature,
    attack: Pf1Attack,
    step: Blow,
    rolled: Rolled,
    times: int,
) -> list[Part]:
    """All that is added to what was rolled."""
    bonuses = []
    if attack.kind != "energy":
        bonuses += queries.from_effects(attacker, "damage")
        bonuses += [score_penalty(attacker, "str")] if attack.melee or attack.thrown else []
    added = [replace(each, value=each.value * (1 if rolled.called else times)) for each in bonuses]
    if isinstance(step, MakeAttack) and step.power_attack and not attack.touch:
        gain = _POWER_ATTACK_GAIN["two" if step.two_handed else attack.hands]
        added.append(Part("Power Attack", gain * power_attack_penalty(attacker) * times, "power-attack"))
    if isinstance(step, MakeAttack) and step.sneak:
        added.append(Part("sneak attack", _sneak_damage(play, attacker, target), "sneak-attack"))
    return added


def _sneak_damage(play: Pf1Play, attacker: Pf1Creature, target: Pf1Creature) -> int:
    if attacker.sneak_attack is None:
        reason = f"{attacker.name} has no dice for a sneak attack."
        raise Refusal(reason, "sneak-attack", code="no-dice", missing=(attacker.id, "sneak_attack"))
    if has_no_weak_spots(target) or miss_chance(attacker, target, melee=False):
        return 0
    return roll_amount(play, attacker, attacker.sneak_attack, "sneak-attack", against=target).amount


class Pf1Defences(Defences[Pf1Creature]):
    def reckon(self, play: Pf1Play, target: Pf1Creature, part: DamagePart) -> Iterator[Part]:
        if part.harm.to not in ("", NONLETHAL):
            return
        amount, words = part.amount, part.words or frozenset()
        type = normalize(part.harm.damage_type or part.kind)
        if part.words is not None:
            for label, halves, rule in _by_its_body(play, target, part, type, words):
                yield Part(label, amount := amount * halves // 2, rule)
        gets_past = (
            type in _PHYSICAL
            and target.resist_bypass
            and (part.bypass or damage.meets(words, target.resist_bypass))
        )
        if target.is_immune(type) and not gets_past:
            yield Part(f"immune to {type}", amount := 0, "resistance")
        if type and target.weak and among(target.weak, type):
            yield Part(f"vulnerable to {type}", amount := amount * 3 // 2, "resistance")
        if type and not gets_past and (resisted := _resistance(target, type)):
            yield Part(f"less resistance {resisted}", amount := max(0, amount - resisted), "resistance")
        if amount and type and among(target.stops_regeneration, type):
            abilities.give(play, target.id, Given("no regeneration"), 1, "resistance")
        if part.kind and not (part.bypass or damage.meets(words, target.dr_bypass)):
            yield Part(f"less DR {target.dr}", max(0, amount - target.dr), "dr")

    def bypass_question(self, attacker: Pf1Creature, target: Pf1Creature, weapon: Pf1Attack | None) -> str:
        weapons = [weapon] if weapon else attacker.attacks
        if attacker.side != "party" and weapons and all(each.natural or each.counts_as for each in weapons):
            return ""  # its stat block has told all
        words = [words_of(each) for each in weapons] or [frozenset()]
        if target.incorporeal and not all(each & {"magic", "ghost touch"} for each in words):
            return "being incorporeal (is it magic?)"
        is_by_kind = set(re.split(" or | and ", normalize(target.dr_bypass or "?"))) <= set(_PHYSICAL)
        can_be_met = target.dr_bypass not in _NOTHING and not is_by_kind
        is_met = all(damage.meets(each, target.dr_bypass) for each in words)
        if not target.dr or not can_be_met or is_met or (weapon and weapon.kind == "energy"):
            return ""
        return f"DR {target.dr}" + (f"/{target.dr_bypass}" if target.dr_bypass else "")


def _resistance(target: Pf1Creature, type: str) -> int:
    """Its own, or the best that an effect gives it."""
    granted = (re.fullmatch(r"(.+?) *(\d{1,6})", each.traits.resist or "") for each in target.in_force)
    amounts = [int(each[2]) for each in granted if each and normalize(each[1]) == type]
    return max([amount_for(target.resist, type), *amounts])


def _by_its_body(
    play: Pf1Play, target: Pf1Creature, part: DamagePart, type: str, words: frozenset[str]
) -> Iterator[tuple[str, int, str]]:
    """The label of each change, how many halves of the damage it leaves, and its rule."""
    if type == "fire" and "steam" not in words and queries.place(play.state, target) == "under":
        yield "fire under water", 0, "fire"
    if target.swarm and part.kind and not is_larger(target, "diminutive"):
        yield "no weapon hurts this swarm", 0, "swarm"
    if target.swarm and part.kind in ("slashing", "piercing"):
        yield "halved by a swarm", 1, "swarm"
    if target.swarm and part.area:
        yield "an area, on a swarm", 3, "swarm"
    dealer = part.harm.dealer
    is_ghostly = isinstance(dealer, Pf1Creature) and dealer.incorporeal
    if target.incorporeal and not (type == "force" or "ghost touch" in words or is_ghostly):
        yield "incorporeal", int("magic" in words or part.bypass), "incorporeal"


def gets_past_concealment(play: Pf1Play, attacker: Pf1Creature, target: Pf1Creature, *, melee: bool) -> bool:
    chance = miss_chance(attacker, target, melee=melee)
    return not chance or beats_miss_chance(play, attacker, target, chance)


def beats_miss_chance(play: Pf1Play, roller: Pf1Creature, target: Pf1Creature, chance: int) -> bool:
    dc = add_up(Part(f"{chance} %", chance + 1, "concealment"))
    return passed(flat_check(play, roller, "concealment", dc, "concealment", 100, target).outcome)
