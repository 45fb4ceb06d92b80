"""A trait that isn't played: its words, and the rolls at which they are shown."""

import re
from typing import Any

from swimtracker.importers.entries import without_empty
from swimtracker.importers.formats.tidy import joined

# A block prints only the name of these, or a figure after it.
_COMMON = {
    "all-around vision": "It can't be flanked.",
    "aquatic ambush": "From hiding, it closes on a target within that distance and Strikes it off-guard.",
    "buck": "Its rider makes a Reflex save, or falls off prone.",
    "catch rock": "It gets +4 to AC against a thrown rock, and catches one that misses.",
    "engulf": "Each that it moves over makes a Reflex save, or is inside: grabbed, slowed 1, with no air.",
    "ferocity": "At 0 hit points it stays at 1, and its wounded value rises by 1. Not at wounded 3.",
    "greater constrict": "A victim that fails the save also falls unconscious.",
    "pull": "After a hit with that Strike, it tries to Reposition the target toward itself.",
    "push": "After a hit with that Strike, it tries to Shove the target.",
    "reactive strike": "A reaction: it Strikes one in reach that moves, shoots or uses a manipulate action.",
    "rend": "After two hits in a row on one target with that Strike, it deals that damage again.",
    "shield block": "Its raised shield takes its Hardness off a physical blow.",
    "swallow whole": "Athletics against its victim's Reflex DC. Inside it is grabbed, slowed 1, with no air.",
    "throw rock": "It picks up a rock and makes a ranged Strike with it.",
    "trample": "It Strides twice over those up to that size, for that Strike's damage (basic Reflex).",
}
_SIGNS = {
    "attack": r"\b(?:Strikes?\b|deals?\b|(?:extra|additional)\b[^.]{0,20} damage)|attack rolls?"
    r"|(?:flat-footed|off-guard) (?:to|against) (?:the|it)",
    "defence": r"\b(?:AC\b|flank|(?:to|takes?|taking|all) damage|(?:is|when|critically) hit|hits (?:the|it)"
    r"|resistan|weakness|concealed|invisible|takes \d)|damage taken",
    "save": r"^(?:Saves|Fort|Ref|Will)|(?:bonus|penalty) (?:to|on)[^.]{0,40}\bsav"
    r"|\b(?:sav(?:es?|ing throws?) (?:against|vs)|weakness|resistan)",
}
_TRIGGERS = {
    "defence": r"\b(?:0 (?i:hit points|hp)|targeted|targets (?:it|the)"
    r"|is (?:critically )?hit|takes?\b.{0,30} damage)",
    "save": r"\bsav(?:e|ing throw)\b",
}
_BONUS = {"attack": "(?:its |their )?attack", "defence": "(?:its |their )?AC", "save": r"(?:\w+ ){0,2}sav"}
# These are played, by the creature's figures or by name.
_PLAYED = ("sneak attack", "deep breath", "hold breath", "regeneration", "fast healing", "reactive strike")


def words(name: str, printed: str) -> str:
    common = _COMMON.get(re.sub(r"^improved | \d+ feet$", "", name.lower()), "") if len(printed) < 80 else ""
    return joined(printed.rstrip(".") if common else printed, common, by=". ")


def keys(name: str, traits: list[str], text: str) -> dict[str, Any]:
    rolls = [roll for roll, signs in _SIGNS.items() if re.search(signs, text)]
    if "aura" in traits:  # whoever trades blows with it is probably within it
        rolls = sorted({*rolls, "attack", "defence"})
    if name.lower().startswith(_PLAYED) or "exploration" in traits:
        rolls = []
    found: dict[str, Any] = {"passive": True, "bears_on": rolls, "tags": traits}
    if len(rolls) == 1 and (
        bonus := re.search(rf"([+-]\d) (?:\w+ )?(?:bonus|penalty) (?:to|on) {_BONUS[rolls[0]]}", text)
    ):
        found["bonus"] = int(bonus[1])
    return without_empty(found)


def triggering_rolls(reaction: str) -> list[str]:
    """Those at which the GM should think of a reaction."""
    trigger = reaction.partition("Effect")[0]
    return [roll for roll, signs in _TRIGGERS.items() if re.search(signs, trigger)]
