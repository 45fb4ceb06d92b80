"""How an ability comes up: with a hit, as an aura, or as an action."""

import re
from typing import NamedTuple

from swimtracker.importers.blocks import phrases
from swimtracker.importers.blocks.phrases import singular_words
from swimtracker.importers.entries import Keys, without_empty
from swimtracker.importers.formats.tidy import joined, without_brackets
from swimtracker.importers.pf1 import prose, riders
from swimtracker.importers.pf1.afflictions import Affliction
from swimtracker.importers.pf1.prose import Reading
from swimtracker.importers.pf1.traits import Trait

_RESULTS = {"damage", "effect", "heal", "move", "ends", "ability_damage", "frequency"}
_WIDEST_AURA_FT = 999
_CHOSEN = re.compile(r"\bcan (?:emit|unleash|release|create|cause|utter|sing|spray|breathe|let)")
_ALWAYS_AN_AREA = re.compile(r"\b(?:gaze|breath)\b")
_HIT_BY = re.compile(
    r"(?i)\b(?:hit|struck|damaged|bitten|touched|stung) by (?:an?|the|one of) (?P<by>[^,.]{1,60}?) must\b"
    r"|\b(?:hits|strikes|damages) (?:an? \w+ )?with (?:its|his|her|an?) (?P<with>[^,.]{1,30}),"
)
_REACTS = re.compile(
    r"(?i)\b(?:that|who|which) (?:\w+ )?(?:strikes|attacks|hits|touches|bites|deals|grapples)|\bstriking\b"
    r"|\beach time a creature|\btakes damage from an? (?:\w+ ){1,3}weapon"
)


class Trigger(NamedTuple):
    timing: Keys  # its action, uses and recharge, if it states any
    attacks: list[Keys]  # or else those whose hits bring it
    rider_words: list[str]  # what may stand for it in an attack's line


def does_something(keys: Keys) -> bool:
    return not _RESULTS.isdisjoint(keys)


def find_trigger(
    trait: Trait, timing: Keys, reading: Reading | None, affliction: Affliction | None, attacks: list[Keys]
) -> Trigger:
    words = [trait.name]
    if affliction:
        family = affliction.keys["tags"][0]
        is_another = timing or _is_defence(trait)  # such as a poisonous skin, beside the poison of its bite
        words += [affliction.keys["name"], *[family] * (trait.name == family or not is_another)]
    if trait.place == "aura":
        return Trigger(timing, [], words)
    named = [each for each in attacks if riders.mentions(each, words)]
    if named and timing.keys() <= {"action"}:  # such an action is that of getting free of it
        return Trigger({}, named, words)
    if reading and not timing:
        return Trigger({}, _named_carriers(trait, reading, affliction, attacks), words)
    return Trigger(timing, [], words)


def _is_defence(trait: Trait) -> bool:
    return trait.place == "defensive_abilities" or bool(_REACTS.search(trait.text))


def _named_carriers(
    trait: Trait, reading: Reading, affliction: Affliction | None, attacks: list[Keys]
) -> list[Keys]:
    """The attacks that bring it, where their own lines don't say so."""
    if trait.name == "distraction":
        return [each for each in attacks if not each["bonus"]]
    if affliction:
        is_listed = any(riders.mentions(each, affliction.keys["tags"][:1]) for each in attacks)
        words = "" if is_listed or _REACTS.search(trait.text) else affliction.delivery.rpartition(":")[2]
    else:
        hit = _HIT_BY.search(reading.lead)
        words = (hit["by"] or hit["with"]).replace("’", "'").rpartition("'s ")[2] if hit else ""
    ways = [singular_words(each.removesuffix(" attack")) for each in re.split(r",| or | and |-", words)]
    if ["melee"] in ways:
        return [each for each in attacks if not each.get("ranged")]
    return [
        each
        for each in attacks
        if singular_words(without_brackets(each["name"])) in ways and each.get("natural")
    ]


def is_on_hit(reading: Reading, trigger: Trigger) -> bool:
    return bool(trigger.attacks) and not reading.keys.keys() & {"action", "aura"}


def played_keys(trait: Trait, reading: Reading, trigger: Trigger, *, is_affliction: bool) -> Keys | None:
    """None unless it is plain both what it does and when."""
    keys, timing = reading.keys, trigger.timing
    if is_on_hit(reading, trigger):
        return _on_hit(trait, reading)
    if not does_something(keys):
        return None
    if trait.place == "aura" or "aura" in keys:
        return _as_aura(trait, reading, timing)
    if is_affliction and not timing and not prose.is_area(trait.in_words):
        return _on_contact(trait, reading)
    is_chosen = (
        _CHOSEN.search(reading.lead) and trait.place in ("special_attacks", "") and not _is_defence(trait)
    )
    if not (timing or "action" in keys or _ALWAYS_AN_AREA.search(trait.name) or is_chosen):
        return None
    # A breath weapon that was read from a paragraph has said all that there is about its recharge.
    is_usual_breath = "breath" in trait.name and ("area" in keys or is_affliction)
    if is_usual_breath and not timing.keys() & {"uses", "recharge"}:
        timing = timing | {"recharge": "1d4"}
    return _as_action(trait, reading, keys | timing)


def _on_hit(trait: Trait, reading: Reading) -> Keys | None:
    keys = dict(reading.keys)
    if reading.is_narrow and not keys.get("repeat"):
        return None
    if "text" in keys:
        keys["bears_on"] = ["attack"]  # a hit shows no text
    if not does_something(keys) or keys.get("immune_after") == "failure":
        keys["effect"] = [trait.name]  # a reminder of what the GM has to settle
    return keys


def _as_aura(trait: Trait, reading: Reading, timing: Keys) -> Keys:
    """One that can't be left to work by itself is a free action, so that the GM names its targets."""
    keys = dict(reading.keys)
    usual = keys.pop("aura", None)
    if usual == "grip":
        return reading.keys
    feet = phrases.feet_in(trait.details) or (phrases.feet_in(reading.lead) if usual is None else usual)
    if feet is None or feet > _WIDEST_AURA_FT or reading.is_narrow or timing not in ({}, {"action": "free"}):
        return _as_action(trait, reading, keys | {"action": "free", "area": True} | timing)
    if phrases.AREA.fullmatch(keys.get("text", "").rstrip(".")):
        del keys["text"]
    return keys | {"aura": feet}


def _on_contact(trait: Trait, reading: Reading) -> Keys | None:
    """A poison that no attack brings, such as that of its skin. The GM says when it comes up."""
    if "poison" not in reading.keys["tags"]:
        return None
    delivery = reading.lead.strip(" ;,")
    text = joined(delivery and f"{delivery}.", reading.keys.get("text"))
    more = {"action": "free", "text": text, "bears_on": ["defence"] * _is_defence(trait)}
    return reading.keys | without_empty(more)


def _as_action(trait: Trait, reading: Reading, keys: Keys) -> Keys:
    if "save" in keys and (prose.is_area(reading.lead) or _ALWAYS_AN_AREA.search(trait.name)):
        keys["area"] = True
    elif keys.get("save") == "ref":
        keys.setdefault("area", keys.get("aimed_at") == "foes" or prose.is_area(trait.in_words))
    if trait.name == "ink cloud":
        keys["water_only"] = True
    return (
        {"aimed_at": "foes", **phrases.shape_in(trait.in_words)} if keys.get("area") else {"aimed_at": "foe"}
    ) | keys
