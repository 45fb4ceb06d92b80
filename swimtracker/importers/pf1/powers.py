"""A creature's abilities: which are played, and which are left to the GM."""

import re
from typing import NamedTuple

from swimtracker.d20.model import FOLLOW_UP
from swimtracker.importers.blocks import phrases
from swimtracker.importers.blocks.specials import sentences
from swimtracker.importers.entries import Entries, Keys, without_empty
from swimtracker.importers.formats.tidy import joined, without_brackets
from swimtracker.importers.pf1 import prose, riders
from swimtracker.importers.pf1.afflictions import Affliction, read_affliction
from swimtracker.importers.pf1.common_rules import read_common
from swimtracker.importers.pf1.defences import is_a_field, read_defences
from swimtracker.importers.pf1.prose import Reading
from swimtracker.importers.pf1.reminders import is_worth_listing, reminders_of, save_reminders
from swimtracker.importers.pf1.spell_lists import read_potions, read_spells
from swimtracker.importers.pf1.traits import Trait, traits_of
from swimtracker.importers.pf1.triggers import does_something, find_trigger, is_on_hit, played_keys

_MAX_ABILITIES = 300
_MAX_TRAITS = 80  # few enough that none is cut off, since an attack may name any of them
# Other fields play these, or the block's figures include them.
_PLAYED_ELSEWHERE = re.compile(
    r"grab|constrict|ferocity|evasion|amphibious|amorphous|incorporeal|hold breath|no breath|water breathing"
    r"|uncanny dodge|tenacious grapple|sneak attack|fast healing|regeneration|damage reduction"
    r"|spell resistance"
    r"|(?:undead|construct|elemental|plant|ooze|swarm|vermin|dragon)(?: and \w+)? traits|energy resistance.*"
    r"|(?:weapon|armor) training|darkvision|low-light vision|blindsight|scent"
    r"|blindsense|swimming|spells|spell-like abilities|critical hits|augmented critical|powerful blows?"
    r"|flurry of blows"
)


class _Power(NamedTuple):
    keys: Keys
    is_whole: bool


def work_out_powers(entries: Entries) -> None:
    """Comes after the attacks, which it links to what they do on a hit."""
    fields = entries.fields
    powers = [
        _Power(each, False)
        for each in (*read_defences(entries), *save_reminders(entries["save_notes"] or entries["saves"]))
    ]
    spells = [*read_spells(entries), *read_potions(entries["gear"])]
    cast = {each["name"].lower(): each for each in spells}
    traits = [each for each in traits_of(entries) if _is_an_ability(each, fields)][:_MAX_TRAITS]
    traits.sort(key=lambda each: each.name == "distraction")  # it comes after what the attack itself brings
    own: list[_Power] = []
    for trait in [*traits, *riders.traits_in(fields.get("attacks", []), traits)[:10]]:
        if trait.name in cast and trait.kind == "sp":  # the paragraph of one of its spell-like abilities
            cast[trait.name].update(without_empty({"text": trait.text}))
        else:
            own += _powers_of(trait, entries)
    powers = [*own, *powers, *(_Power(each, does_something(each)) for each in spells)]
    if not powers:
        return
    _name_passives_apart([each.keys for each in powers])
    fields["abilities"] = [each.keys for each in powers[:_MAX_ABILITIES]]
    entries.leave_to_gm("abilities", [each.keys["name"] for each in powers if not each.is_whole])


def _name_passives_apart(abilities: list[Keys]) -> None:
    """A step names the ability that it uses, so one that is always on can't have the name of a spell."""
    usable = {each["name"].lower() for each in abilities if "passive" not in each}
    for each in abilities:
        if "passive" in each and each["name"].lower() in usable:
            each["name"] += " (always on)"


def _is_an_ability(trait: Trait, fields: Keys) -> bool:
    if trait.name in ("constrict", "sneak attack") and trait.name.replace(" ", "_") not in fields:
        return True
    if trait.name == "constrict" and "plus" in trait.details and "constrict_extra" not in fields:
        return True
    is_played = _PLAYED_ELSEWHERE.fullmatch(trait.name) or is_a_field(trait, fields)
    return bool(trait.name) and not is_played and is_worth_listing(trait)


def _powers_of(trait: Trait, entries: Entries) -> list[_Power]:
    reading, affliction = _read(trait, entries)
    timing = prose.timing_of(trait)
    trigger = find_trigger(trait, timing, reading, affliction, entries.fields.get("attacks", []))
    keys = played_keys(trait, reading, trigger, is_affliction=bool(affliction)) if reading else None
    if not reading or not keys:
        return [
            _Power(each, False) for each in reminders_of(trait, timing, comes_with_hit=bool(trigger.attacks))
        ]
    keys = {"name": trait.name} | keys
    keys |= prose.surroundings_of(trait, keys, is_aquatic="aquatic" in entries.fields)
    if is_on_hit(reading, trigger):
        riders.link(trigger.attacks, keys["name"], trigger.rider_words)
    if keys.get("action") == "standard":
        del keys["action"]
    keys = {key: value for key, value in keys.items() if value != []}
    later = _follow_ups(trait, keys) if "aimed_at" in keys and not affliction else []
    return [_Power(keys, reading.is_whole), *(_Power(each, False) for each in later)]


def _follow_ups(trait: Trait, first: Keys) -> list[Keys]:
    """An ability has one save, so each later one is a free action, whose targets the GM names."""
    shared: Keys = {key: first[key] for key in ("aimed_at", "area", "shape", "feet") if key in first}
    shared |= {"action": "free", "tags": [*first.get("tags", ()), FOLLOW_UP]}
    later = (each for each in prose.later_saves(trait) if each["save"] != first.get("save"))
    found = {each["save"]: each for each in later}
    return [
        {"name": f"{first['name']} (then {save.title()})"} | each | shared for save, each in found.items()
    ]


def _read(trait: Trait, entries: Entries) -> tuple[Reading | None, Affliction | None]:
    """What it does. A weakness is nothing that it does to others."""
    if trait.place == "weaknesses":
        return None, None
    creature = " ".join(without_brackets(entries.name).lower().split())[:100]
    affliction = read_affliction(trait, creature)
    if not affliction:
        return read_common(trait, entries.fields) or prose.read_prose(trait), None
    # The sentences before a curse may tell what it does at once.
    at_once = "curse" in affliction.keys["tags"] and prose.read_prose(
        trait._replace(text=affliction.other_text)
    )
    if at_once and "effect" in at_once.keys:
        return at_once, None
    return _as_reading(affliction, trait), affliction


def _as_reading(affliction: Affliction, trait: Trait) -> Reading:
    rules = prose.rules_in(sentences(affliction.other_text))
    keys = dict(affliction.keys)
    if trait.name == "ink cloud":
        area = phrases.AREA.search(trait.in_words)
        rules = [f"Put ink on everyone in the {area[0] if area else 'cloud'}."]
    if text := joined(keys.get("text"), *rules):
        keys["text"] = text
    return Reading(keys, affliction.is_whole and not rules, lead=affliction.delivery)
