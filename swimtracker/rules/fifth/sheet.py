"""What the window shows of a creature: the tags in its row, and its stat block."""

import re
from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import Any, cast

from swimtracker.core import queries
from swimtracker.core.dice import Keep
from swimtracker.core.model.events import Event
from swimtracker.core.model.figures import Figure, Part
from swimtracker.core.model.state import Encounter
from swimtracker.core.offers import Note
from swimtracker.core.ruleset import Reminder, Ruleset
from swimtracker.core.stat_block import BlockLine, StatBlock, TextRun, imported_text
from swimtracker.d20 import stat_block as block
from swimtracker.d20.model import ability_modifier
from swimtracker.d20.stat_block import D20Sheet, figures, heading, joined, signed
from swimtracker.rules.fifth import breath, health, phases, rolls
from swimtracker.rules.fifth.combat import armor_class, parries
from swimtracker.rules.fifth.model import SCORES, FifthAttack, FifthCreature
from swimtracker.rules.fifth.spells import SPELLS

_MOST_OF_A_RIDER = 120  # characters. A hit shows it whole
_SECTION = re.compile(r"traits|(bonus |legendary |re)?actions", re.IGNORECASE)
_TITLE = re.compile(r"[A-Z][\w'’ /-]{1,40}( \([^)]*\))?\.(?= )")  # of a trait or an action


class FifthSheet(D20Sheet[FifthCreature]):
    def notes(
        self, state: Encounter, purpose: str, who: int, against: int | None, earlier: Sequence[Event]
    ) -> list[Note]:
        found = super().notes(state, purpose, who, against, earlier)
        if purpose == "attack" and against is not None:
            target = cast(FifthCreature, state.creature(against))
            for name, bonus in parries(state, target).items():
                text = f"a reaction to a hit, for {signed(bonus)} AC"
                found.append(Note(target.name, name, text, -bonus, only_on_success=True))
        return found

    def with_defaults(self, values: dict[str, Any]) -> dict[str, Any]:
        return {"init": ability_modifier(values.get("dex", 10))} | values

    def armor_class(self, state: Encounter, creature: FifthCreature) -> Figure | None:
        return armor_class(state, creature)

    def initiative(self, creature: FifthCreature) -> tuple[Figure, Keep, tuple[Part, ...]]:
        is_slow = creature.surprised and not creature.is_2014
        reasons = [rolls.disadvantage("surprised", "surprise")] if is_slow else []
        own = Part("initiative modifier", creature.init, "sheet")
        test = rolls.d20_test(creature, "check", own, reasons=reasons)
        return test.modifier, test.keep, test.reasons

    def reminders(self, state: Encounter, creature: FifthCreature) -> list[Reminder]:
        return [*_perils(creature), *_tallies(state, creature)] if queries.alive(state, creature) else []

    def stat_block(self, rules: Ruleset, creature: FifthCreature) -> StatBlock:
        names = [each.name for each in creature.abilities]
        has_plain_multiattack = creature.multiattack > 1 and "Multiattack" not in names
        saves = (block.clickable_save(each, creature.save_total(each)) for each in SCORES)
        scores = [(each.capitalize(), str(creature.score(each))) for each in SCORES]
        lines = [
            figures(
                ("AC", "not known" if creature.ac is None else str(creature.ac)),
                ("HP", str(creature.full_hp)),
                ("Speed", block.speeds(creature)),
            ),
            block.labelled("Saves", joined(saves, ", ")),
            _defences(creature),
            figures(("Traits", ", ".join(creature.feats))),
            figures(("Multiattack", f"{creature.multiattack} attacks" * has_plain_multiattack)),
            figures(("Legendary actions", str(creature.legendary_actions or ""))),
            *(_attack(creature, each) for each in creature.attacks),
            *block.powers(creature, SPELLS.names, lowest_first=True),
            *block.warnings(creature, "attacks"),
            heading("Statistics"),
            figures(*scores[:3]),
            figures(*scores[3:]),
            _skills(creature),
        ]
        corner = block.with_xp(creature.rating, creature)
        return StatBlock(tuple(filter(None, lines)), corner, imported_text(creature, _marked_up))

    def log_fields(self, state: Encounter, creature: FifthCreature) -> dict[str, Any]:
        return {
            "exhaustion": creature.exhaustion_level,
            "successes": creature.successes,
            "failures": creature.failures,
            "legendary_actions": creature.legendary_left,
            "legendary_resistance": creature.resistance_left,
            **super().log_fields(state, creature),
        }


def _turns(count: int) -> str:
    return f"{count} turn{'s' * (count != 1)}"


def _perils(creature: FifthCreature) -> Iterator[Reminder]:
    if health.status(creature) in ("dying", "drowning"):
        said = (
            f"Death saves: {health.tally(creature)}."
            + " Nothing heals it until it has air." * creature.drowning
        )
        tag = f"saves {creature.successes}✓ {creature.failures}✗"
        yield from [Reminder(said, "dying", tag, True)] * (not creature.regeneration)
    elif creature.suffocating and creature.is_2014:
        when = breath.when_it_drowns(creature)
        yield Reminder(f"Without air, it drops to 0 hit points {when}.", "breath", f"drowns {when}", True)
    elif creature.suffocating and not creature.is_immune("exhaustion"):
        level = creature.exhaustion_level
        left = health.DEADLY_EXHAUSTION - level
        said = f"Without air, it dies at the end of {'its next turn' if left == 1 else f'{left} more turns'}."
        yield Reminder(said, "breath", f"{_turns(left)} to live", True)
        if creature.airless:
            said = f"Exhaustion {level}: −{2 * level} on every roll, and −{5 * level} ft of speed."
            yield Reminder(said, "exhaustion", f"exhaustion {level}")


def _tallies(state: Encounter, creature: FifthCreature) -> Iterator[Reminder]:
    if creature.surprised:
        said = (
            "It can't act or move in its first turn." if creature.is_2014 else "Disadvantage on initiative."
        )
        yield Reminder(said, "surprise", "surprised")
    yield from block.idle_auras(creature)
    yield from block.readied(creature)
    yield from dict.fromkeys(_curses(state, creature))
    if creature.reactions:
        yield Reminder("Its reaction is back as its turn starts.", "actions", "reacted", public=False)
    if creature.legendary_actions:
        left = creature.legendary_left
        yield Reminder(f"Legendary actions left: {left}.", "legendary", f"legendary {left}", public=False)
    if creature.legendary_resistance:
        left = creature.resistance_left
        yield Reminder(f"Legendary Resistance left: {left}.", "legendary", f"resists {left}", public=False)
    for name, _ in creature.recharging:
        yield Reminder(f"Its {name} has not recharged.", "recharge", f"no {name}", public=False)
    if phases.in_frigid_water(state, creature):
        said = f"Frigid water: a Constitution save after {_turns(phases.turns_to_frigid_save(creature))}."
        yield Reminder(said, "frigid", "frigid")


def _curses(state: Encounter, creature: FifthCreature) -> Iterator[Reminder]:
    """A curse, a disease, or what an aura leaves for good: only the power's words say all that it does."""
    for effect in creature.effects:
        is_named = effect.name in ("cursed", "diseased")
        for owner in cast(Sequence[FifthCreature], state.creatures if is_named or not effect.ends else ()):
            for power in (each for each in owner.abilities if is_named or each.aura is not None):
                if power.text and any(given.name == effect.name for given in power.effect):
                    yield Reminder(f"{power.name}: {power.text}", "ability", power.name, public=False)


def _defences(creature: FifthCreature) -> BlockLine:
    stopped = f" (stopped by {', '.join(creature.stops_regeneration)})" * bool(creature.stops_regeneration)
    regains = creature.regeneration + creature.fast_healing
    return figures(
        ("Resistances", ", ".join(creature.resist)),
        ("Vulnerabilities", ", ".join(creature.weak)),
        ("Immunities", ", ".join(creature.immune)),
        ("Weapons get past with", creature.resist_bypass or ""),
        ("Regeneration", f"{regains}{stopped}" * bool(regains)),
        ("Legendary Resistance", str(creature.legendary_resistance or "")),
    )


def _attack(creature: FifthCreature, attack: FifthAttack) -> BlockLine:
    """As in "Tentacles +5 (reach 10 ft; 2d6+3 bludgeoning; grappled, escape DC 13; restrained)"."""
    reach = creature.reach_with(attack)
    distance = "/".join(
        str(each) for each in dict.fromkeys([attack.range, attack.long_range]) if each is not None
    )
    damage = [(attack.damage, attack.damage_type), (attack.extra, attack.extra_type)]
    is_limited = attack.count is not None and attack.count < creature.multiattack > 1
    said = [
        {0: "by itself", 1: "once", 2: "twice"}.get(attack.count or 0, f"{attack.count} times") * is_limited,
        f"reach {reach} ft" * (reach > queries.REACH_FT and not attack.ranged),
        f"range {distance} ft" if distance else "ranged" * attack.ranged,
        " plus ".join(f"{dice} {type or 'damage'}" for dice, type in damage if dice),
        f"{attack.bloodied} at half hit points" * bool(attack.bloodied),
        f"grappled, escape DC {attack.escape_dc}" * (attack.escape_dc is not None),
        *(each.name for each in attack.effect),
        *(f"and its power {name}" for name in attack.on_hit),
        shorten(attack.rider or "", _MOST_OF_A_RIDER, placeholder="…"),
    ]
    return block.clickable_attack(
        attack, f"{attack.name} {signed(attack.bonus)}", "; ".join(filter(None, said))
    )


def _skills(creature: FifthCreature) -> BlockLine:
    return (
        TextRun(f"{creature.size.capitalize()}; "),
        *figures(
            ("Initiative", signed(creature.init)),
            ("Athletics", signed(creature.athletics_total)),
            ("Acrobatics", signed(creature.acrobatics_total)),
            ("Proficiency", signed(creature.proficiency)),
            ("Spell save DC", str(creature.spell_dc or "")),
        ),
    )


def _marked_up(line: str) -> BlockLine:
    """A line of imported text, with its title in bold."""
    if _SECTION.fullmatch(line := line.strip()):
        return heading(line)
    title = _TITLE.match(line)
    return (TextRun(title[0], "label"), TextRun(line[title.end() :])) if title else (TextRun(line),)
