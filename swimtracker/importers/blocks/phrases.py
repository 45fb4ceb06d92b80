"""Figures in the words of an ability: DCs, dice with a type, distances, durations, uses and recharge."""

import re
from typing import NamedTuple

from swimtracker.importers.blocks.attack_lines import DICE, rollable

AMOUNT = rf"(?:{DICE}|\d{{1,3}}(?![\dd/]))"
ENERGY = "acid|cold|electric(?:ity|al)?|elect\\b\\.?|fire|sonic|force|(?:negative|positive)(?: energy)?"
PHYSICAL = ("bludgeoning", "piercing", "slashing")
# Dice alone may be a duration or a count, so damage says its type or the word.
DAMAGE = (
    rf"(?P<dice>{AMOUNT})(?: points? of)?"
    rf"(?: (?P<type>{ENERGY}|{'|'.join(PHYSICAL)})(?![a-z])(?: damage)?| damage)"
)
DURATION = rf"(?P<span>{AMOUNT}|an?|one) (?P<unit>round|minute|hour|day)s?\b"
FEET = r"(?P<feet>\d{1,4})[ -]?(?:f ?t\b\.?|feet|foot|')"
_ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_TIMES = {"once": 1, "twice": 2, "thrice": 3} | {
    f"{word} times": count
    for count, word in enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2)
}

DC = re.compile(r"\bDC ?(\d{1,2})\b(?! ?\+)")
USES = re.compile(
    rf"\b(?:(?P<word>{'|'.join(_TIMES)}) (?:per|a|each) day"
    r"|(?<!frequency )(?P<count>\d{1,2})(?: times (?:per|a) day| ?/ ?day))",
    re.I,
)
RECHARGE = re.compile(
    r"(?:\b(?:usable )?once (?:every|per|each|in)|\busable every|\bso again for|^every|\bevery(?= \dd\d)"
    r"|(?<![\w/])1/) ?"
    rf"(?:(?P<span>{AMOUNT}) )?(?P<unit>round|minute|hour)s?\b",
    re.I,
)
AREA = re.compile(
    rf"{FEET}(?:[ -](?:long|wide|radius|diameter))?[ -]"
    r"(?:cone|line|burst|spread|radius|sphere|cloud|cube|blast|emanation)|\bwithin \d{1,4} (?:feet|ft\.?)",
    re.I,
)


class Damage(NamedTuple):
    dice: str
    type: str | None


def dc_in(text: str) -> int | None:
    found = DC.search(text)
    return int(found[1]) if found else None


def feet_in(text: str) -> int | None:
    found = re.search(FEET, text, re.I)
    return int(found["feet"]) if found else None


def damage_type(word: str) -> str:
    """One spelling for each: `electrical` is electricity, and `negative energy` negative."""
    word = word.lower().removesuffix(" energy")
    return "electricity" if word.startswith("elect") else word


def as_damage(found: re.Match[str]) -> Damage | None:
    """Of a match of DAMAGE. None if it can't be rolled."""
    dice = rollable(found["dice"])
    return Damage(dice, found["type"] and damage_type(found["type"])) if dice else None


def as_rounds(found: re.Match[str]) -> str | None:
    """Of a match of DURATION or RECHARGE, as dice. None if it is too long to count."""
    span = found["span"] if found["span"] and found["span"][0].isdigit() else "1"
    each = _ROUNDS_IN[found["unit"].lower()]
    if span.isdigit():
        return rollable(str(int(span) * each))
    return rollable(span if each == 1 else f"({span})*{each}")


def uses_in(text: str) -> int | None:
    """In a day."""
    if "day" not in text.lower() or not (found := USES.search(text)):
        return None
    return _TIMES[found["word"].lower()] if found["word"] else int(found["count"])


def recharge_in(text: str) -> str | None:
    """In rounds. Once in each round is no wait."""
    found = RECHARGE.search(text)
    rounds = as_rounds(found) if found else None
    return None if rounds == "1" else rounds


_SO_MANY_FEET = r"(\d{1,3})[- ](?:ft\.?|foot|feet)[- ]"
_SHAPES = {
    "cone": re.compile(rf"(?i){_SO_MANY_FEET}(?:(?:long )?cone|long(?! line))"),
    "line": re.compile(rf"(?i){_SO_MANY_FEET}(?:long )?line"),
    "around": re.compile(
        rf"(?i)within (\d{{1,3}}) f|{_SO_MANY_FEET}(?:radius|spread|burst|sphere|emanation)"
    ),
}


def shape_in(text: str) -> dict[str, str | int]:
    """An ability's `shape` and `feet`, by the first area that the text gives."""
    found = [(match.start(), shape, match) for shape, each in _SHAPES.items() if (match := each.search(text))]
    if not found:
        return {}
    _, shape, match = min(found, key=lambda each: each[0])
    is_thrown = shape == "around" and re.search(r"(?i)\brange\b|\bpoint\b", text)
    return {"shape": "burst" if is_thrown else shape, "feet": int(next(filter(None, match.groups())))}
