"""From a Pathfinder creature's entries to its fields."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from swimtracker.core.handlers.roster import build
from swimtracker.d20.model import ability_modifier
from swimtracker.importers.blocks.attack_lines import Weapon
from swimtracker.importers.entries import Entries, PendingCreature, empty_encounter, pending
from swimtracker.importers.formats.tidy import joined, without_brackets
from swimtracker.importers.pf1.armor import worn
from swimtracker.importers.pf1.attacks import told_by_name, work_out_attacks
from swimtracker.importers.pf1.breathing import work_out_breathing
from swimtracker.importers.pf1.fighting import work_out_fighting
from swimtracker.importers.pf1.layout import as_stat_block
from swimtracker.importers.pf1.plausibility import mark_the_unlikely
from swimtracker.importers.pf1.powers import work_out_powers
from swimtracker.importers.pf1.standing import SIZES, work_out_standing
from swimtracker.importers.pf1.weapons import work_out_weapons
from swimtracker.importers.speeds import work_out_speeds
from swimtracker.rules import ruleset
from swimtracker.rules.pf1.model import Pf1Creature

RULES = "pf1"
_ABILITIES = {"str": "Strength", "con": "Constitution"}
FIGHTING_FEATS = ("Blind-Fight", "Combat Reflexes", "Power Attack", "Blindsight")
_FEATS = ("Athletic", "Endurance", "Diehard", "Ferocity", "Evasion", *FIGHTING_FEATS)
_FEAT = re.compile(rf"\b({'|'.join(_FEATS)})[BM]?\b", re.I)
_SCORE = re.compile(r"\b(str|dex|con|int|wis|cha)[a-z]{0,9}[ :.]{0,3}(\d{1,3}(?!\d)|-|(?=,))", re.I)
_RACIAL = re.compile(r"\bracial\b|\bmodifiers?\b", re.I)
_LISTED_SWIM = re.compile(r"\bswim(?:ming)?[ :*]{0,4}([+-]? ?\d{1,3})(?!\d| ?(?:ft|feet))", re.I)
_RACIAL_SWIM = re.compile(r"([+-]\d{1,2}) (?:(?:on|to) )?swim(?: checks)? ?(?:[,;.]|$)", re.I)
_DEXTEROUS_SWIM = re.compile(r"\bdex(?:terity)?\b[^;+]{0,50}\bswim\b|\bswim\b[^;+]{0,20}\bdex", re.I)


def ability_scores(line: str) -> dict[str, str]:
    """`Str 19, Dex 12, Con —, …` as entries. A PDF may lose the dash, and leave `Con ,`."""
    scores = reversed(_SCORE.findall(without_brackets(line[:300])))
    return {name.lower(): score or "-" for name, score in scores}


def pending_creature(gather: Callable[[], Entries], weapons: Sequence[Weapon] = ()) -> PendingCreature:
    return pending(RULES, gather, partial(work_out, weapons=weapons))


def work_out(entries: Entries, weapons: Sequence[Weapon] = ()) -> None:
    entries.add_missing(ability_scores(entries["scores"]))
    entries.text = entries.text or as_stat_block(entries)
    entries["qualities"] = joined(
        entries["defensive_abilities"], entries["weaknesses"], entries["qualities"], by=", "
    )
    if entries["skills"]:  # a bracket there holds an exception, and racial modifiers aren't totals
        entries["skills"], *racial = _RACIAL.split(without_brackets(entries["skills"]), maxsplit=1)
        entries["racial"] = joined(*racial, entries["racial"]).strip()
    entries.take_side()
    entries.take_hit_points()
    if three := re.fullmatch(r"(\d\d?) ?/ ?(\d\d?) ?/ ?(\d\d?)", entries["ac"]):
        entries.fields |= zip(("ac", "touch_ac", "flat_ac"), map(int, three.groups()), strict=True)
    else:
        entries.take("ac", "AC", None)
    entries.take_size(list(SIZES))
    for ability, label in _ABILITIES.items():
        _ability(entries, ability, label)
    _initiative(entries)
    _cmd(entries)
    _feats(entries)
    work_out_speeds(entries, usual=30)
    work_out_breathing(entries)
    _swim(entries)
    work_out_fighting(entries)
    work_out_attacks(entries, weapons)
    work_out_standing(entries)
    work_out_weapons(entries)
    work_out_powers(entries)
    mark_the_unlikely(entries)


def complete(fields: dict[str, Any]) -> dict[str, str]:
    """Adds to a creature typed by hand what its other figures imply. Returns what is then only assumed."""
    typed = build(ruleset(RULES), fields)
    assert isinstance(typed, Pf1Creature)
    assumed = {"con": "No Constitution was given, so 10 is assumed."} if "con" not in fields else {}
    if "cmd" not in fields:
        offence = ability_modifier(typed.strength) + SIZES[typed.size] if typed.cmb is None else typed.cmb
        dex = max(0, typed.ac - typed.flat_ac) if typed.ac and typed.flat_ac else 0
        fields["cmd"] = max(0, 10 + offence + dex)
        assumed["cmd"] = f"No CMD was given, so {fields['cmd']} is taken from its other figures."
    for key, label in (("touch_ac", "touch"), ("flat_ac", "flat-footed")):
        if typed.ac is not None and key not in fields:
            assumed[key] = f"No {label} AC was given, so its AC stands in until that is needed."
    for attack in fields.get("attacks", ()):
        if "kind" not in attack and not told_by_name(attack["name"]):
            assumed["attacks"] = (
                f"“{attack['name'][:40]}” isn't a known attack, so it is taken to be slashing."
            )
    return assumed


def _dex_modifier(entries: Entries) -> int | None:
    if two := re.match(r"\d\d? ?/ ?(\d\d)", entries["dex"]):
        return ability_modifier(int(two[1]))
    if entries["dex"].startswith(("+", "-")):
        return entries.number("dex") or 0
    return ability_modifier(entries.number("dex") or 0) if entries["dex"] else entries.number("dex_mod")


def _ability(entries: Entries, ability: str, label: str) -> None:
    signed = re.match(r"[+-] ?\d", entries[ability])
    modifier = entries.number(ability if signed else f"{ability}_mod")
    if two := re.match(r"(\d\d?) ?/ ?(\d\d?)(?![\d/])", entries[ability]):
        entries.fields[ability] = score = max(map(int, two.groups()))  # its own, then raised by magic or rage
        if int(two[2]) not in (score, ability_modifier(score)):
            entries.assume(ability, score, f"Its {label} is “{two[0]}”, and the higher score is taken.")
    elif entries.is_dash(ability):
        entries.fields[ability] = 0
    elif with_modifier := re.fullmatch(r"(\d\d?)[ /]+[+-]\d\d?", entries[ability]):
        entries.fields[ability] = int(with_modifier[1])
    elif entries[ability] and not signed:
        entries.take_if_given(ability)
    elif modifier is not None:
        score = max(1, 10 + 2 * modifier)
        entries.assume(
            ability, score, f"The file gives only a {label} modifier, so the score is taken as {score}."
        )
    else:
        entries.take(ability, label, 10)


def _initiative(entries: Entries) -> None:
    if entries.number("init") is None and (dex := _dex_modifier(entries)) is not None:
        total = dex + 4 * ("improved initiative" in entries["feats"].casefold())
        entries.assume(
            "init", total, f"The file gives no initiative, so {total:+} is taken from Dexterity and feats."
        )
    else:
        entries.take("init", "initiative modifier", 0)


def _cmd(entries: Entries) -> None:
    if entries.number("cmd") is None and (dex := _dex_modifier(entries)) is not None:
        attack = entries.number("base_attack")
        strength, size = ability_modifier(entries.fields["str"]), SIZES[entries.fields["size"]]
        total = max(0, 10 + (attack or 0) + strength + dex + size)
        parts = "Strength, Dexterity and size" + (" alone" if attack is None else ", with its base attack")
        entries.assume("cmd", total, f"The file gives no CMD, so {total} is taken from {parts}.")
    else:
        entries.take("cmd", "CMD", 10)


def _feats(entries: Entries) -> None:
    listed = without_brackets(
        ", ".join(entries[key] for key in ("feats", "qualities", "special_attacks", "senses"))
    )
    # Neither a half-orc's one round of ferocity nor the spell bear's endurance is the ability itself.
    listed = re.sub(r"(?i)\borc(?:ish)? ferocity|['’]s endurance", "", listed)
    listed = listed.replace("Die Hard", "Diehard").replace("Blind- ", "Blind-")
    # A bonus or mythic feat's raised letter lands right after its name: EnduranceB.
    named = {each.lower() for each in _FEAT.findall(listed)}
    if feats := [each for each in _FEATS if each.lower() in named or entries.is_ticked(each.lower())]:
        entries.fields["feats"] = feats


def _swim(entries: Entries) -> None:
    listed = _LISTED_SWIM.search(entries["skills"])
    armor = worn(entries)
    if entries.is_ticked("weighted") or (
        armor.heavy and not entries["weighted"] and not entries.fields["swim_speed"]
    ):
        entries.fields["weighted"] = True
    if entries.number("swim") is not None:
        entries.take_if_given("swim")
    elif listed:
        entries.fields["swim"] = int(listed[1].replace(" ", ""))
    else:
        entries.take_if_given("swim_ranks")
        if entries.is_ticked("swim_class_skill"):
            entries.fields["swim_class_skill"] = True
        if armor.penalty:
            entries.fields["armor_penalty"] = -armor.penalty
        _add_racial_swim(entries, entries["racial"])
        if doubt := _doubt_about_swim(entries) or armor.doubt:
            entries.assume("swim", None, doubt)


def _add_racial_swim(entries: Entries, racial: str) -> None:
    """The rules core knows nothing of racial modifiers, so a creature with one gets a listed total."""
    extra = int(bonus[1]) if (bonus := _RACIAL_SWIM.search(racial)) else 0
    if entries.fields["swim_speed"]:
        extra = max(0, extra - 8)  # the +8 for a swim speed is printed as a racial modifier
    if _DEXTEROUS_SWIM.search(racial) and (dex := _dex_modifier(entries)) is not None:
        extra += dex - ability_modifier(entries.fields["str"])
    if extra:
        rules = ruleset(RULES)
        usual = rules.movement.swim_modifier(empty_encounter(RULES), build(rules, entries.fields))
        entries.fields["swim"] = usual.total + extra


def _doubt_about_swim(entries: Entries) -> str:
    if re.search(r"(?i)\bswim\b", entries["skills"]):
        return "Swim is among its skills, but with no total, so it is worked out as if with no ranks."
    if "skills" not in entries and "swim_ranks" not in entries.fields:
        return "The file gives no Swim modifier or skills, so it is worked out as if with no ranks."
    if "str" in entries.assumed:
        return "Swim isn't listed, so it is worked out from the assumed Strength."
    if entries.fields.get("swim_ranks") and "swim_class_skill" not in entries:
        return "The file doesn't say whether Swim is a class skill, so the +3 for one is left out."
    return ""
