"""Hit points: blows, defences, dying and healing."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.checks import Rolled
from swimtracker.core.fields import normalize
from swimtracker.core.handlers import order
from swimtracker.core.model.effects import Effect
from swimtracker.core.model.events import Harm, Healed, Reordered, ref
from swimtracker.core.model.figures import Part, add_up
from swimtracker.core.model.state import Encounter, Status
from swimtracker.core.model.steps import AddEffect, Set, Step
from swimtracker.core.recovery import regain
from swimtracker.core.refusal import Refusal
from swimtracker.core.ruleset import Health
from swimtracker.d20 import abilities, damage
from swimtracker.d20.recovery import D20Recovery
from swimtracker.d20.ruleset import DamagePart, Defences
from swimtracker.rules.pf2e import checks, conditions
from swimtracker.rules.pf2e.adjustments import adjusted
from swimtracker.rules.pf2e.breath import lose_air
from swimtracker.rules.pf2e.model import PHYSICAL, Pf2Creature, Pf2Play, split_value
from swimtracker.rules.pf2e.spells import following_their_caster
from swimtracker.rules.pf2e.steps import Damage, Stabilize

NONLETHAL = "nonlethal"  # as what a `Harm` is `to`
FALL_FREE_FT, DIVE_FREE_FT = 20, 30
_MOST_DYING_WITH_REGENERATION = 3
_WEAKNESS = re.compile(r"weakness ([0-9]{1,3}) to (.+)")  # the name of an effect
_WATER_RESISTS = {"acid": 5, "fire": 5}


def status(creature: Pf2Creature) -> Status:
    if creature.dead:
        return "dead"
    if creature.dying:
        return "dying"
    if creature.suffocating:
        return "suffocating"
    return "unconscious" if creature.current_hp <= 0 or creature.has("senseless") else "ok"


def fatal_dying(creature: Pf2Creature) -> int:
    """The dying value at which it dies."""
    return 4 + creature.has_feat("diehard") - creature.value("doomed")


def take_blow(play: Pf2Play, id: int, harms: Sequence[Harm]) -> None:
    before = play[id]
    hp, temp = before.current_hp, before.temp_hp
    for harm in harms:
        hp, temp = max(0, hp - max(0, harm.amount - temp)), max(0, temp - harm.amount)
        kind = f"{harm.to} {harm.damage_type}".strip()  # nonlethal damage comes off hit points too
        play.emit(replace(harm, to="", damage_type=kind).event(before, hp))
    hurt, amount = replace(before, current_hp=hp, temp_hp=temp), sum(harm.amount for harm in harms)
    worse = 1 + harms[0].critical
    if before.dead or not amount:
        play.put(hurt)
    elif amount >= 2 * before.max_hp:
        play.tell(before, "massive", "massive")
        play.put(replace(hurt, dead=True))
    elif hp or (harms[0].to == NONLETHAL and not before.dying):
        play.put(hurt)
    elif before.dying or before.follows_dying_rules:
        _set_dying(play, hurt, (before.dying or before.wounded) + worse)
    else:
        play.put(replace(hurt, dead=True))
    if before.current_hp and not hp and not play[id].dead:
        _drop_in_the_order(play, id)


def _drop_in_the_order(play: Pf2Play, id: int) -> None:
    """So that its friends have a whole round in which to save it."""
    current = play.state.current
    in_their_turn = [play.state.turn, *(each for each, _ in play.state.interrupted)]
    if current and id not in in_their_turn:
        others = [each for each in play.state.creatures if each.id != id]
        after = others[at - 1] if (at := others.index(current)) else None
        play.emit(Reordered(rule="dropped", who=ref(play[id]), other=ref(after), delayed=False))
        order.place_before(play, id, current)
        play.update(id, waiting=False)
        play.change(done=play.state.done | {id})


def _set_dying(play: Pf2Play, creature: Pf2Creature, value: int, *, wounds: bool = True) -> None:
    """At 0 or less, dying ends."""
    if value > 0:
        value = min(value, _MOST_DYING_WITH_REGENERATION) if creature.regeneration_now else value
        said = f"dying {value}"
    else:
        creature = replace(creature, wounded=min(conditions.MOST_VALUE, creature.wounded + wounds))
        said = f"wounded {creature.wounded}" * wounds
    if play.put(replace(creature, dying=max(0, min(value, conditions.MOST_VALUE)))).dead or not said:
        return
    play.tell(creature, "tally", "dying", said)


def check_recovery(play: Pf2Play, id: int) -> None:
    creature = play[id]
    if creature.dying:
        dc = add_up(Part("recovery", 10, "dying"), Part("dying", creature.dying, "dying"))
        outcome = checks.flat(play, creature, "dying", dc, "dying").outcome
        _set_dying(play, creature, creature.dying + checks.WORSENS_BY[outcome])


def stabilize(play: Pf2Play, step: Stabilize) -> None:
    creature = play[step.who]
    if status(creature) != "dying":
        raise Refusal(f"{creature.name} is not dying.", "dying", code="not-dying")
    _set_dying(play, creature, 0, wounds=not step.heroic)


def heal(play: Pf2Play, id: int, amount: int, dice: str = "") -> None:
    creature = play[id]
    hp = min(creature.max_hp, creature.current_hp + amount)
    play.emit(Healed(rule="damage", who=ref(creature), amount=amount, dice=dice, hp=hp))
    healed = replace(creature, current_hp=hp, dead=False)  # only the GM's ruling gets the dead here
    if creature.dying and hp:
        _set_dying(play, healed, 0)
    else:
        play.put(healed)
    if hp == creature.max_hp:
        conditions.end(play, id, ["persistent bleed"], "persistent")


def damage_step(play: Pf2Play, step: Damage) -> None:
    damage.damage_step(play, step, NONLETHAL * step.nonlethal, critical=step.critical)
    for id in ((step.who,) if isinstance(step.who, int) else step.who) if step.critical else ():
        lose_air(play, id, "knocked-out")


def land(play: Pf2Play, id: int, feet: int, free_ft: int = FALL_FREE_FT) -> None:
    feet -= min(free_ft, queries.stretch_of(play.state, play[id]).depth)
    if feet > 5:
        damage.deal(play, id, damage.part_of(Rolled(feet // 2), "fall", "falling", damage_type="bludgeoning"))
        knock_prone(play, id, "falling")


def knock_prone(play: Pf2Play, id: int, rule: str) -> None:
    if not (play[id].dead or queries.swimming(play.state, play[id])):
        conditions.give_named(play, id, "prone", rule)


class Pf2Health(Health[Pf2Creature]):
    beside_hp, beside_hp_words = "wounded", "{name} {amount}"
    status, heal, fall = staticmethod(status), staticmethod(heal), staticmethod(land)

    def damage(self, play: Pf2Play, id: int, harm: Harm) -> None:
        take_blow(play, id, [harm])

    def corrected(self, old: Pf2Creature, new: Pf2Creature) -> Pf2Creature:
        hurt, was_hurt = new.max_hp - new.current_hp, old.max_hp - old.current_hp
        if new.current_hp < 0 and hurt != was_hurt:  # else fewer full hit points brought it there
            raise Refusal('"current_hp" can\'t be below 0', code="out-of-range")
        if new.dying > old.dying and new.current_hp > 0:
            raise Refusal('One that is "dying" has a "current_hp" of 0', "dying", code="conflict")
        if new.max_hp != old.max_hp and hurt == was_hurt:
            new = replace(new, current_hp=max(1, new.current_hp) if old.current_hp else 0)
        if hurt < was_hurt and new.current_hp:
            new = replace(new, dying=0, dead=new.dead and not old.dead)
        elif new.dying < old.dying:
            new = replace(new, dead=new.dead and not old.dead)
        return adjusted(following_their_caster(old, abilities.corrected(old, new)))

    def restoring(self, creature: Pf2Creature) -> list[Step]:
        """A poison comes without its stages, so what its stage brings is put on apart."""
        id, brought = creature.id, [each for effect in creature.effects for each in effect.traits.brings]
        taken: list[Step] = [AddEffect(who=id, name=each.name, traits=each.traits) for each in brought]
        if creature.value("drained"):  # putting that on again takes hit points again
            taken.append(Set(who=id, changes={"current_hp": creature.current_hp}))
        return taken

    def settled(self, state: Encounter, creature: Pf2Creature) -> Pf2Creature:
        if creature.suffocating != (not creature.air and not queries.can_breathe(state, creature)):
            creature = replace(creature, suffocating=not creature.suffocating)
        may_die = (creature.dying or creature.effects) and not (creature.dead or creature.regeneration_now)
        if may_die and creature.dying >= fatal_dying(creature):
            creature = replace(creature, dead=True)
        if not creature.effects and status(creature) in ("ok", "dead"):
            return creature
        if creature.has("until_air") and queries.place(state, creature) != "under":
            creature = replace(
                creature, effects=tuple([e for e in creature.effects if not e.traits.until_air])
            )
        if queries.swimming(state, creature):
            left = [
                each
                for each in creature.effects
                if not (each.traits.prone or split_value(each.name)[0] == "persistent fire")
            ]
            return creature if len(left) == len(creature.effects) else replace(creature, effects=tuple(left))
        if status(creature) in ("ok", "dead") or creature.has("prone") or creature.is_immune("prone"):
            return creature
        return replace(creature, effects=(*creature.effects, Effect("prone", state.rules.traits("prone"))))


class Pf2Defences(Defences[Pf2Creature]):
    take = staticmethod(take_blow)

    def reckon(self, play: Pf2Play, target: Pf2Creature, part: DamagePart) -> Iterator[Part]:
        kind, amount = normalize(part.harm.damage_type), part.amount
        words = {kind, *(part.words or ()), *["area damage"] * part.area}
        if kind and amount:
            for stage in _defended(play.state, target, kind, words, amount, part.bypass):
                amount = stage.value
                yield stage
        if amount and not words.isdisjoint(map(normalize, target.stops_regeneration)):
            rounds = 2 if play.state.turn == target.id else 1
            conditions.give_named(play, target.id, "no regeneration", "resistance", rounds)

    def bypass_question(self, attacker: Pf2Creature, target: Pf2Creature, weapon: object) -> str:
        if target.resist_bypass and attacker.side == "party" and not getattr(weapon, "counts_as", ()):
            return f"its resistance (except {target.resist_bypass})"
        return ""


def _defended(
    state: Encounter, target: Pf2Creature, kind: str, words: set[str], amount: int, bypass: bool
) -> Iterator[Part]:
    names = {kind, "all", *["physical"] * (kind in (*PHYSICAL, "bleed"))}
    stopped_by = names
    if target.resist_bypass and (bypass or damage.meets(words, target.resist_bypass)):
        stopped_by = set() if kind in PHYSICAL else names - {"all"}
    if target.is_immune(*stopped_by):
        yield Part("immune", 0, "resistance")
        return
    given = (_WEAKNESS.fullmatch(normalize(each.name)) for each in target.effects)
    if weakness := _highest([*target.weak, *((e[2], int(e[1])) for e in given if e)], names | words):
        amount += weakness
        yield Part(f"weakness {weakness}", amount, "resistance")
    own = _highest(target.resist, stopped_by)
    water = _WATER_RESISTS.get(kind, 0) * queries.swimming(state, target)
    label, rule = (f"resistance {own}", "resistance") if own >= water else (f"{water} less in water", "fire")
    yield Part(label, max(0, amount - max(own, water)), rule)


def _highest(table: Iterable[tuple[str, int]], words: set[str]) -> int:
    return max((amount for word, amount in table if normalize(word) in words), default=0)


class Pf2Recovery(D20Recovery[Pf2Creature]):
    lasting = (*D20Recovery.lasting, "dying", "wounded", "dead")

    def heal_overnight(self, play: Pf2Play, id: int) -> None:
        conditions.end(play, id, ["fatigued"], "rest")
        for name in ("drained", "doomed"):
            conditions.lower(play, id, name, 1, "rest")
        creature = play[id]
        if creature.current_hp < creature.max_hp:
            play.relies_on(creature, "level")
            regain(play, id, max(1, creature.level) * max(1, creature.con_mod))
        if creature.wounded and play[id].current_hp == creature.max_hp:
            play.tell(creature, "tally", "rest", "no longer wounded")
            play.update(id, wounded=0)
