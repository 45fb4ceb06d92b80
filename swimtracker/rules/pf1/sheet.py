"""What the window shows of a Pathfinder creature: the tags in its row, and its stat block."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, get_args

from swimtracker.core import queries
from swimtracker.core.handlers.movement import anchored
from swimtracker.core.model.state import Encounter
from swimtracker.core.ruleset import Reminder, Ruleset
from swimtracker.core.stat_block import BlockLine, StatBlock, TextRun, imported_text
from swimtracker.d20 import stat_block as block
from swimtracker.d20.stat_block import D20Sheet, figures, heading, joined, signed
from swimtracker.rules.pf1 import hazards
from swimtracker.rules.pf1.combat import armor_class, covers
from swimtracker.rules.pf1.conditions import firm_footing, flat_footed, off_balance, pinned
from swimtracker.rules.pf1.model import SCORES, Pf1Attack, Pf1Creature, SaveKind
from swimtracker.rules.pf1.spells import SPELLS

_DEADLINES = {  # by the stage of drowning
    1: Reminder(
        "Without air, it dies when two more of its turns have ended.", "drowning", "2 turns to live", True
    ),
    2: Reminder("Without air, it dies as soon as its turn ends.", "drowning", "dies at its turn's end", True),
}
_PINNED = Reminder("Pinned: it can't attack, and has −4 and no Dex to AC.", "in-grip", "pinned", True)
_OFF_BALANCE = Reminder(
    "Until it passes a Swim check: −2 and half damage even when piercing, no Dex to AC, +2 to hit it.",
    "off-balance",
    "off balance",
    True,
)
_FLAT_FOOTED = Reminder(
    "Until its first turn: no Dex to AC, and no attacks of opportunity.", "flat-footed", "flat-footed"
)
_SURPRISED = Reminder("It can't act in round 1, and is flat-footed.", "flat-footed", "surprised")
_FOOTING = Reminder("Firm footing: it doesn't drift, and can wade.", "footing", "firm footing")


class Pf1Sheet(D20Sheet[Pf1Creature]):
    armor_class = staticmethod(armor_class)

    def with_defaults(self, values: dict[str, Any]) -> dict[str, Any]:
        return {"breathes": "none"} | values if values.get("con") == 0 else values

    def reminders(self, state: Encounter, creature: Pf1Creature) -> list[Reminder]:
        return list(_reminders(state, creature)) if queries.alive(state, creature) else []

    def stat_block(self, rules: Ruleset, creature: Pf1Creature) -> StatBlock:
        return _stat_block(creature, self.rating(creature))

    def rating(self, creature: Pf1Creature) -> str:
        printed = _RATING.search(creature.text[:300])
        return creature.rating or (printed[0] if printed else "")

    def log_fields(self, state: Encounter, creature: Pf1Creature) -> dict[str, Any]:
        return {
            "pinned": pinned(creature),
            "flat_footed": flat_footed(state, creature),
            "ability_damage": {score: creature.damage_to(score) for score in SCORES},
            **super().log_fields(state, creature),
        }


def _reminders(state: Encounter, creature: Pf1Creature) -> Iterator[Reminder]:
    if creature.drowning:
        yield _DEADLINES[creature.drowning]
    if pinned(creature):
        yield _PINNED
    for score, points in creature.ability_damage:
        name = score.capitalize()
        yield Reminder(f"{points} damage to its {name}.", "ability-damage", f"{name} −{points}")
    if creature.surprised and state.round <= 1:
        yield _SURPRISED
    elif state.started and creature.dex_to_ac and flat_footed(state, creature):
        yield _FLAT_FOOTED
    yield from block.power_reminders(state, creature)
    if not creature.in_water:
        return
    if queries.able(state, creature):
        if off_balance(state, creature):
            yield _OFF_BALANCE
        if firm_footing(state, creature) and not anchored(creature):
            yield _FOOTING
    yield from hazards.countdowns(state, creature)
    if _enemy_on_land(state, creature) and (cover := covers(state, creature)["failure"]):
        amount = "total cover" if cover == "total" else f"cover +{cover}"
        yield Reminder(f"Against attacks from land: {amount}.", "cover", amount, public=False)


def _enemy_on_land(state: Encounter, creature: Pf1Creature) -> bool:
    """Whether one has the turn. At any other time the cover would only clutter the row."""
    enemy = state.current
    if enemy is None or enemy.in_water or queries.allied(creature, enemy):
        return False
    return queries.able(state, enemy) and queries.conscious(state, creature)


_HEADINGS = ("defense", "offense", "tactics", "statistics", "ecology", "special abilities")
_LABELS = (
    "Defensive Abilities", "Immune", "Resist", "SR", "Weaknesses",
    "Source", "XP", "Init", "Senses", "Aura", "AC", "hp", "Fort", "Ref", "Will", "DR", "Speed",
    "Melee", "Ranged", "Space", "Reach", "Special Attacks", "Spell-Like Abilities", "Spells Known",
    "Spells Prepared", "Str", "Dex", "Con", "Int", "Wis", "Cha", "Base Atk", "CMB", "CMD", "Feats", "Skills",
    "Racial Modifiers", "Languages", "SQ", "Combat Gear", "Other Gear", "Gear", "Environment", "Organization",
    "Treasure", "Before Combat", "During Combat", "Morale",
)  # fmt: skip
# Compiled only once a text is shown, since that takes a millisecond.
_LABEL = rf"((?:^|(?<=[;,] ))(?:{'|'.join(_LABELS)})\b|^[A-Z][^.()]{{1,40}}\((?:Ex|Su|Sp)\))"
_RATING = re.compile(r"\bCR [0-9]+(?:/[0-9])?")


def _stat_block(creature: Pf1Creature, rating: str) -> StatBlock:
    saves = joined((block.clickable_save(kind, getattr(creature, kind)) for kind in get_args(SaveKind)), ", ")
    lines = [
        figures(
            ("AC", _armor(creature)),
            ("CMD", _unless_assumed(creature, "cmd")),
            ("hp", block.hit_points(creature)),
        ),
        saves,
        _defenses(creature),
        _attacks("Melee", [each for each in creature.attacks if each.melee]),
        _attacks("Ranged", [each for each in creature.attacks if not each.melee]),
        figures(("Constrict", creature.constrict or ""), ("Sneak attack", creature.sneak_attack or "")),
        *block.powers(creature, SPELLS.names),
        *block.warnings(creature, "attacks"),
        heading("Statistics"),
        *_statistics(creature),
    ]
    return StatBlock(
        tuple(filter(None, lines)), block.with_xp(rating, creature), imported_text(creature, _marked_up)
    )


def _unless_assumed(creature: Pf1Creature, key: str) -> str:
    return "?" if key in dict(creature.assumed) else str(getattr(creature, key))


def _armor(creature: Pf1Creature) -> str:
    if creature.ac is None:
        return "not known"
    others = (("touch", creature.touch_ac), ("flat", creature.flat_ac))
    return ", ".join([str(creature.ac), *(f"{kind} {ac}" for kind, ac in others if ac is not None)])


def _defenses(creature: Pf1Creature) -> BlockLine:
    dr = f"{creature.dr}/{creature.dr_bypass}" if creature.dr_bypass else str(creature.dr)
    forms = ["swarm"] * creature.swarm + ["incorporeal"] * creature.incorporeal + ["undead"] * creature.undead
    return figures(
        ("Is", ", ".join(forms)),
        ("DR", dr if creature.dr else ""),
        ("SR", str(creature.sr or "")),
        ("Resist", ", ".join(f"{type} {amount}" for type, amount in creature.resist)),
        ("Vulnerable", ", ".join(creature.weak)),
        ("Immune", ", ".join([*creature.immune, *["critical hits"] * creature.no_criticals])),
    )


def _attacks(label: str, attacks: Sequence[Pf1Attack]) -> BlockLine:
    routines = [joined(map(_attack, same), ", ") for _, same in groupby(attacks, lambda each: each.routine)]
    return block.labelled(label, joined(routines, " or "))


def _attack(attack: Pf1Attack) -> BlockLine:
    """As in "2 claws +4 (1d4+2/19–20 plus grab)"."""
    count = f"{attack.count} " if attack.count > 1 and len(attack.bonus) < 2 else ""
    name = attack.name + "s" * bool(count and not attack.name.endswith("s"))
    words = [f"{count}{name}", "/".join(map(signed, attack.bonus)), "touch" * attack.touch]
    threat = f"/{attack.threat}–20" * (attack.threat < 20)
    critical = threat + f"/×{attack.multiplier}" * (attack.multiplier != 2)
    damage = " ".join(filter(None, [attack.damage, attack.drains or attack.damage_type]))
    extra = " ".join(filter(None, [attack.extra, attack.extra and attack.extra_type]))
    more = [damage and damage + critical, extra, "grab" * attack.grab, *attack.on_hit, attack.rider]
    hit = " plus ".join(filter(None, more))
    return block.clickable_attack(attack, " ".join(filter(None, words)), hit)


def _statistics(creature: Pf1Creature) -> list[BlockLine]:
    grapple = f" ({signed(creature.grapple)} grapple)" * (creature.grapple not in (None, creature.cmb))
    skills = (("Climb", creature.climb), ("Escape Artist", creature.escape), ("Swim", creature.swim))
    size = creature.size.capitalize() + ", aquatic" * creature.aquatic
    reach = f"{creature.reach} ft." * (creature.reach != 5)
    return [
        (
            TextRun(f"{size}; "),
            *figures(("Init", signed(creature.init)), ("Speed", block.speeds(creature)), ("Reach", reach)),
        ),
        figures(
            ("Str", str(creature.strength or "—")),
            ("Con", str(creature.con or "—")),
            ("CMB", (signed(creature.cmb) + grapple).strip()),
            ("CL", str(creature.caster_level or "")),
            ("Concentration", signed(creature.concentration)),
        ),
        figures(("Skills", ", ".join(f"{name} {signed(n)}" for name, n in skills if n is not None))),
        figures(("Feats", ", ".join(creature.feats))),
    ]


@lru_cache(maxsize=4096)
def _marked_up(line: str) -> BlockLine:
    """A line of imported text, with the book's labels in bold."""
    line = line.strip()
    if line.lower() in _HEADINGS:
        return heading(line)
    pieces = re.split(_LABEL, line)
    return tuple([TextRun(piece, "label" if n % 2 else "plain") for n, piece in enumerate(pieces) if piece])
