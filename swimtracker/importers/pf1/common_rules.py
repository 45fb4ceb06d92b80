"""The abilities that many creatures share, of which a block often prints only the name and the figures."""

import re
from collections.abc import Callable
from copy import deepcopy

from swimtracker.importers.blocks import phrases
from swimtracker.importers.blocks.phrases import dice_in, rollable
from swimtracker.importers.blocks.specials import sentences
from swimtracker.importers.entries import Keys, without_empty
from swimtracker.importers.formats.tidy import joined
from swimtracker.importers.pf1.outcomes import SCORE_DAMAGE, read_outcome
from swimtracker.importers.pf1.prose import SAVE, Reading, read_figures, read_prose, rules_in, save_in
from swimtracker.importers.pf1.traits import Trait
from swimtracker.rules.pf1.spells import spell

_FEAR = ["mind-affecting", "fear"]
# For each: its keys, and those that the block must print.
_USUAL: dict[str, tuple[Keys, set[str]]] = {
    "distraction": ({"save": "fort", "effect": ["nauseated"], "rounds": "1", "tags": ["mundane"]}, {"dc"}),
    "paralysis": ({"save": "fort", "effect": ["paralyzed"]}, {"dc", "rounds"}),
    "stench": (
        {
            "save": "fort", "effect": ["sickened"], "aura": 30, "immune_after": "success",
            "tags": ["poison", "mundane"],
        },
        {"dc", "rounds"},
    ),
    "frightful presence": (
        {
            "save": "will", "effect": ["shaken"], "rounds": "5d6", "aura": 30, "immune_after": "either",
            "tags": _FEAR, "most_hit_dice": "fewer", "panics": 4,
        },
        {"dc"},
    ),
    "trample": (
        {
            "save": "ref", "damage_type": "bludgeoning", "action": "full", "tags": ["mundane"],
            "aimed_at": "foes",
            "text": "Smaller creatures in its path. One may forgo the save to strike at it, at −4.",
        },
        {"dc", "damage"},
    ),
    "tail sweep": (
        {
            "save": "ref", "damage_type": "bludgeoning", "action": "standard", "tags": ["mundane"],
            "aimed_at": "foes", "text": "Creatures four sizes smaller, in a half circle.",
        },
        {"dc", "damage"},
    ),
}  # fmt: skip
_CHANNELS = re.compile(r"channel (?:(positive|negative) )?energy")


def read_common(trait: Trait, creature: Keys) -> Reading | None:
    """None for any other trait, and for one whose figures are missing."""
    if trait.name in _USUAL:
        return _usual(trait)
    if re.search(r"\bbreath\b", trait.name) and trait.details:
        return _breath(trait)
    if _CHANNELS.fullmatch(trait.name):
        return _channel(trait)
    if trait.name == trait.details.lower():  # from an attack's line, as in `plus 1d4 Con`
        keys = read_outcome(trait.details, trait.name).keys
        return Reading(keys, True) if keys else None
    if trait.kind and not trait.place and not trait.text and "bleed" in trait.name:
        return _bleed(trait, creature)
    if reader := _READERS.get(trait.name):
        return reader(trait, creature)
    return _harmful_aura(trait) if trait.place == "aura" else None


def _with_text(trait: Trait, keys: Keys, *, is_whole: bool = True) -> Reading:
    """Adds whatever rules its own paragraph has."""
    own = rules_in(sentences(trait.text))
    first = keys.get("text", "")
    text = joined(f"{first.rstrip('.')}." if first and own else first, *own)
    return Reading(keys | without_empty({"text": text}), is_whole and not own, lead=trait.details)


def _usual(trait: Trait) -> Reading | None:
    usual, needed = _USUAL[trait.name]
    figures = read_figures(trait.details, trait.name)
    if (own := read_prose(trait)) and "effect" in own.keys and not own.is_narrow:
        return own
    if not needed <= figures.keys.keys():
        return None
    keys = deepcopy(usual) | figures.keys
    notes = [usual.get("text", ""), "" if figures.is_whole else figures.keys["text"]]
    keys.pop("text", None)
    if text := " ".join(filter(None, notes)):
        keys["text"] = text[0].upper() + text[1:]
    return _with_text(trait, keys, is_whole=figures.is_whole)


def _breath(trait: Trait) -> Reading | None:
    figures = read_figures(trait.details, trait.name)
    keys = figures.keys
    if "dc" not in keys or not keys.keys() & {"damage", "ability_damage", "effect"}:
        return None
    if "save" not in keys and "damage" not in keys:
        if not (said := save_in(trait.text)).get("save"):
            return None
        keys["save"] = said["save"]
    usual = {"save": "ref", "area": True, "action": "standard"}
    return _with_text(trait, usual | keys, is_whole=figures.is_whole)


def _harmful_aura(trait: Trait) -> Reading | None:
    """One such as `fire (5 ft., 1d6 fire)`, with no save."""
    figures = read_figures(trait.details, trait.name)
    is_plain = figures.is_whole and figures.keys.keys() == {"damage", "damage_type", "text"}
    if not is_plain or SAVE.search(trait.text) or re.search(r"(?i)\b(?:strik|attack|touch)", trait.text):
        return None
    return Reading({key: figures.keys[key] for key in ("damage", "damage_type")}, True)


def _channel(trait: Trait) -> Reading | None:
    words = f"{trait.details} {trait.text}"
    dice, dc = dice_in(words), phrases.dc_in(words)
    is_negative = "negative" in f"{trait.name} {trait.details}".lower()
    keys = deepcopy(spell("channel negative energy" if is_negative else "channel energy", 1) or {})
    if not dice or (is_negative and not dc):
        return None
    keys |= {"name": trait.name, "damage" if is_negative else "heal": dice, "action": "standard"}
    more = {"dc": dc, "uses": phrases.uses_in(words)}
    return Reading(keys | without_empty(more), True)


def _jet(trait: Trait, _: Keys) -> Reading | None:
    feet = phrases.feet_in(trait.in_words)
    return Reading({"action": "full", "move": feet, "aimed_at": "self"}, True) if feet else None


def _ink_cloud(trait: Trait, _: Keys) -> Reading | None:
    """A save in its text is most often for its use on land, and is left to the GM."""
    lasts = re.search(rf"\b(?:persists|lasts|lingers|remains) for {phrases.DURATION}", trait.text)
    keys = {
        "action": "free",
        "area": True,
        "effect": ["ink"],
        "rounds": (lasts and phrases.as_rounds(lasts)) or "10",
    }
    keys |= {"water_only": True, "tags": ["mundane"] * (trait.kind != "su")}
    if not phrases.uses_in(trait.in_words):
        keys["recharge"] = "10"
    area = phrases.AREA.search(trait.in_words)
    more = [each for each in sentences(trait.text) if phrases.dc_in(each)]
    text = joined(area and f"{area[0]}.", *more)
    return Reading(keys | without_empty({"text": text}), not more)


def _blood_drain(trait: Trait, creature: Keys) -> Reading | None:
    found = SCORE_DAMAGE.search(trait.in_words)
    if not found or SAVE.search(trait.text) or re.search(r"\baction\b|\bpin", trait.text):
        return None
    outcome = read_outcome(found[0], trait.name)
    keys = {"aura": 0 if creature.get("swarm") else "grip", "tags": ["mundane"] * (trait.kind != "su")}
    rest = trait._replace(text=" ".join(each for each in sentences(trait.text) if found[0] not in each))
    return _with_text(rest, outcome.keys | keys) if outcome.keys else None


def _bleed(trait: Trait, _: Keys) -> Reading | None:
    amount = re.fullmatch(phrases.AMOUNT, trait.details)
    if not amount or not (dice := rollable(amount[0])):
        return None
    return Reading({"effect": [{"name": "bleed", "bleed": dice}], "tags": ["bleed", "mundane"]}, True)


_READERS: dict[str, Callable[[Trait, Keys], Reading | None]] = {
    "jet": _jet,
    "ink cloud": _ink_cloud,
    "blood drain": _blood_drain,
    "bleed": _bleed,
}
