"""Pathfinder's saving throws, and its checks for casting in water."""

from collections.abc import Iterator

from swimtracker.core import queries
from swimtracker.core.checks import make_check
from swimtracker.core.dice import passed
from swimtracker.core.model.events import Checked
from swimtracker.core.model.figures import Figure, Part, add_up
from swimtracker.d20 import abilities, damage
from swimtracker.d20.rolls import naturals_decide, ordinary_check
from swimtracker.d20.ruleset import Saves, Working
from swimtracker.rules.pf1.conditions import helpless
from swimtracker.rules.pf1.model import Cast, Pf1Creature, Pf1Play


def saving_throw(play: Pf1Play, creature: Pf1Creature, kind: str, dc: Figure, rule: str) -> Checked:
    bonus = getattr(creature, kind)
    modifier = add_up(
        Part("save bonus", bonus or 0, "sheet"),
        *queries.from_effects(creature, "saves"),
        *(queries.from_effects(creature, "reflex") if kind == "ref" else ()),
    )
    return make_check(
        play, creature, kind, dc, modifier, rule, grade=naturals_decide, modifier_unknown=bonus is None
    )


class Pf1Saves(Saves[Pf1Creature]):
    roll = staticmethod(saving_throw)

    def work_on(self, play: Pf1Play, id: int, working: Working) -> None:
        ability, target = working.ability, play[id]
        assert ability.save
        check = saving_throw(play, target, ability.save, add_up(Part("this save", ability.dc, "gm")), "save")
        saved = passed(check.outcome)
        evades = ability.save == "ref" and target.has_feat("evasion") and not helpless(play.state, target)
        with play.because_of(check):
            if working.damage and not (saved and (evades or not ability.half)):
                part = damage.part_of(working.damage, "save", "gm")
                halved = damage.changed(part, "halved by the save", working.damage.amount // 2, "save")
                damage.deal(play, id, halved if saved else part)
            if ability.effect and not saved:
                abilities.give(play, id, ability.effect, ability.rounds, "save")

    def casting_holds(self, play: Pf1Play, caster: Pf1Creature, step: Cast) -> bool:
        for kind, dc, holder in _casting_checks(play, caster, step):
            bonus = caster.concentration if kind == "concentration" else caster.caster_level
            modifier = add_up(Part(kind, bonus or 0, "sheet"))
            check = ordinary_check(
                play, caster, kind, dc, modifier, "casting", target=holder, modifier_unknown=bonus is None
            )
            if not passed(check.outcome):
                return False
        return True


def _casting_checks(
    play: Pf1Play, caster: Pf1Creature, step: Cast
) -> Iterator[tuple[str, Figure, Pf1Creature | None]]:
    """The name and the DC of each, and whose grip calls for it."""
    level = Part("spell level", step.level, "casting")
    if caster.hold and caster.is_gripped:
        holder = play[caster.hold.holder]
        cmb = Part("the holder's CMB", holder.cmb or 0, "casting")
        yield "concentration", add_up(Part("in a grip", 10, "casting"), cmb, level), holder
    if queries.place(play.state, caster) == "under":
        if not queries.can_breathe(play.state, caster):
            yield "concentration", add_up(Part("without air", 15, "casting"), level), None
        if step.fire:
            yield "caster level", add_up(Part("fire under water", 20, "casting"), level), None
