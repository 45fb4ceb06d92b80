"""What the window shows of a second-edition creature: the tags in its row, and its stat block."""

from collections.abc import Iterator, Sequence
from typing import Any

from swimtracker.core import queries
from swimtracker.core.model.events import Event
from swimtracker.core.model.figures import Figure
from swimtracker.core.model.state import Encounter
from swimtracker.core.offers import Note
from swimtracker.core.ruleset import Reminder, Ruleset
from swimtracker.core.stat_block import BlockLine, StatBlock, TextRun, imported_text
from swimtracker.d20 import stat_block as block
from swimtracker.d20.stat_block import D20Sheet, figures, joined, signed
from swimtracker.rules.pf2e import checks, economy
from swimtracker.rules.pf2e.adjustments import with_adjustment
from swimtracker.rules.pf2e.conditions import why_off_guard
from swimtracker.rules.pf2e.health import fatal_dying
from swimtracker.rules.pf2e.model import SAVE_NAMES, Pf2Attack, Pf2Creature, creature_in
from swimtracker.rules.pf2e.movement import would_sink
from swimtracker.rules.pf2e.spells import SPELLS

_RESTRAINED = Reminder("Restrained: it can do little but Escape.", "restrained", "restrained", True)


class Pf2Sheet(D20Sheet[Pf2Creature]):
    with_defaults = staticmethod(with_adjustment)

    def armor_class(self, state: Encounter, creature: Pf2Creature) -> Figure | None:
        return None if creature.ac is None else checks.armor_class(state, creature)

    def reminders(self, state: Encounter, creature: Pf2Creature) -> list[Reminder]:
        return [] if creature.dead else list(_reminders(state, creature))

    def notes(
        self, state: Encounter, purpose: str, who: int, against: int | None, earlier: Sequence[Event]
    ) -> list[Note]:
        """A player calls the whole of their damage, and so must know not to double it."""
        found = super().notes(state, purpose, who, against, earlier)
        target = creature_in(state, against) if purpose == "damage" and against is not None else None
        if target and target.no_criticals:
            found.append(Note(target.name, "immunity to critical hits", "call the damage undoubled", 0))
        return found

    def rating(self, creature: Pf2Creature) -> str:
        return f"Level {signed(creature.level).removeprefix('+')}"

    def stat_block(self, rules: Ruleset, creature: Pf2Creature) -> StatBlock:
        saves = joined((block.clickable_save(kind, getattr(creature, kind)) for kind in SAVE_NAMES), ", ")
        against = ", ".join(f"{signed(amount)} against {word}" for word, amount in creature.saves_vs)
        lines = [
            figures(("AC", str(creature.ac or "")), ("HP", block.hit_points(creature))),
            (*saves, TextRun(f"; {against}" * bool(against))),
            _defences(creature),
            *map(_strike, creature.attacks),
            figures(("Sneak attack", creature.precision or "")),
            *block.powers(creature, SPELLS.names),
            *block.warnings(creature, "attacks", "abilities"),
            block.heading("Statistics"),
            *_statistics(creature),
        ]
        rating = self.rating(creature) + f", {creature.adjust}" * bool(creature.adjust)
        text = imported_text(creature, lambda line: (TextRun(line),))
        return StatBlock(tuple(line for line in lines if line), rating, text)

    def log_fields(self, state: Encounter, creature: Pf2Creature) -> dict[str, Any]:
        return {
            "dying": creature.dying,
            "reaction": not creature.reactions,
            "restrained": creature.is_restrained,
            "flat_footed": bool(why_off_guard(state, creature)),
            **super().log_fields(state, creature),
        }

    def turn_fields(self, state: Encounter) -> dict[str, Any]:
        return {"actions": economy.actions_left(state)}


def _reminders(state: Encounter, creature: Pf2Creature) -> Iterator[Reminder]:
    if creature.dying:
        text = f"Dying {creature.dying}, and dead at {fatal_dying(creature)}."
        yield Reminder(text, "dying", f"dying {creature.dying} of {fatal_dying(creature)}", True)
    if creature.suffocating:
        text = (
            f"A Fortitude save at DC {creature.breath_dc} as its turn ends, where a critical failure kills."
        )
        yield Reminder(text, "breath", f"Fortitude DC {creature.breath_dc}", True)
    if creature.id == state.turn and queries.able(state, creature) and would_sink(state, creature):
        yield Reminder("It sinks as its turn ends, unless it has Swum successfully.", "sinking", "will sink")
    if creature.is_restrained:
        yield _RESTRAINED
    if (why := why_off_guard(state, creature)) in ("swimming", "grabbed"):
        yield Reminder(f"Off-guard while {why}: −2 AC.", "off-guard", "off-guard")
    for effect in creature.effects:
        for each in effect.traits.brings:
            yield Reminder(f"From this stage of its poison: {each.name}.", "poison", each.name)
    if creature.reactions and queries.able(state, creature):
        yield Reminder("Its reaction comes back as its turn starts.", "reaction", "reaction spent")
    if creature.adjust:
        yield Reminder(f"Its figures are {creature.adjust}.", "adjustment", creature.adjust, public=False)
    yield from block.power_reminders(state, creature)


def _defences(creature: Pf2Creature) -> BlockLine:
    resist, weak = (", ".join(f"{word} {n}" for word, n in each) for each in (creature.resist, creature.weak))
    resist += f" (except {creature.resist_bypass})" * bool(resist and creature.resist_bypass)
    immune = ", ".join([*creature.immune, *["critical hits"] * creature.no_criticals])
    return figures(("Immunities", immune), ("Weaknesses", weak), ("Resistances", resist))


def _strike(attack: Pf2Attack) -> BlockLine:
    """As in "Melee jaws +10/+5/+0 (reach 10), 1d10+4 piercing plus Grab"."""
    step = 4 if attack.agile else 5
    bonuses = "/".join(signed(attack.bonus - step * earlier) for earlier in range(3))
    traits = [
        "agile" * attack.agile,
        "finesse" * attack.finesse,
        attack.deadly and f"deadly {attack.deadly}",
        attack.fatal and f"fatal d{attack.fatal}",
        f"reach {attack.reach} ft" * (attack.melee and (attack.reach or 5) != 5),
        attack.range and f"{'thrown' if attack.thrown else 'range'} {attack.range} ft",
        *attack.counts_as,
    ]
    hit = [
        attack.damage and f"{attack.damage} {attack.damage_type or ''}".strip(),
        attack.extra and f"{attack.extra} {attack.extra_type or ''}".strip(),
        *(each.name for each in attack.effect),
        *attack.on_hit,
        "Improved " * attack.improved_grab + "Grab" * attack.grabs,
        "Improved " * attack.improved_knockdown + "Knockdown" * attack.knocks_down,
        attack.rider,
    ]
    name = block.clickable_attack(attack, f"{attack.name} {bonuses}", ", ".join(str(e) for e in traits if e))
    said = " plus ".join(filter(None, hit))
    return block.labelled("Melee" if attack.melee else "Ranged", (*name, TextRun(f", {said}" * bool(said))))


def _statistics(creature: Pf2Creature) -> list[BlockLine]:
    size = creature.size.capitalize() + ", aquatic" * creature.aquatic
    own = {"Swim": creature.swim_total, "Escape": creature.escape_total}
    return [
        (
            TextRun(f"{size}; "),
            *figures(("Perception", signed(creature.init)), ("Speed", block.speeds(creature))),
        ),
        figures(
            ("Athletics", signed(creature.athletics)),
            *((name, signed(total)) for name, total in own.items() if total != creature.athletics),
            ("Con", signed(creature.con_mod)),
            ("Spell DC", str(creature.spell_dc or "")),
        ),
        figures(("Feats", ", ".join(creature.feats))),
    ]
