"""What a Pathfinder creature breathes, and how long it can go without."""

import re

from swimtracker.core.fields import MAX_POINTS
from swimtracker.importers.blocks.phrases import NUMBERS, ROUNDS_IN
from swimtracker.importers.entries import Entries
from swimtracker.importers.formats.tidy import without_brackets
from swimtracker.importers.pf1.standing import kinds_of

_HOLD_BREATH_ROUNDS_PER_CON = 60  # the general monster rule: 6 minutes a point
_NUMBERS = NUMBERS | {"a": 1, "an": 1, "twice": 2, "double": 2, "triple": 3, "twelve": 12, "twenty": 20}
_COUNT = rf"\b(\d{{1,4}}|{'|'.join(_NUMBERS)})"
_UNIT = r"(round|minute|hour)s?\b"
# "Can", because a victim "must" hold its breath.
_HOLDS = re.compile(r"\b(?:can|may|able to) hold (?:its|their|his|her|your) breath\b([^.]{0,200})")
_TIMES_CON = re.compile(
    rf"{_COUNT} ?(?:times|x|×|\*)? ?(?:(?:its|their|his|her|your|the \S+) )?con(?:stitution)?\b"
)
_SPAN = re.compile(rf"{_COUNT} {_UNIT}")
_WATER_BREATHING_ALWAYS = re.compile(r"constant ?-(?:(?!at will|/day|statistics).){0,300}?water breathing")
_BREATHES_UNDER_WATER = re.compile(
    r"\bcan breathe (?:under ?water indef ?i ?nitely|(?:both )?(?:air and water|water and air))"
)


def work_out_breathing(entries: Entries) -> None:
    text = f"{entries['casting']} {entries['prose'] or entries['abilities']}".casefold()
    qualities = entries["qualities"].casefold()
    if stated := entries.stated_breathing():
        entries.fields["breathes"] = stated
    else:
        _breathes(entries, qualities, text)
    entries.take_if_given("breath")
    if entries.fields["breathes"] in ("air", "water") and "breath" not in entries.fields:
        _hold_breath(entries, qualities, text)


def _breathes(entries: Entries, qualities: str, text: str) -> None:
    def has(quality: str) -> bool:
        return quality in qualities or (
            quality in text and bool(re.search(rf"{quality} ?\((?:ex|su)\)", text))
        )

    kind = entries["type"].casefold()
    subtypes = kinds_of(entries)
    fields = entries.fields
    if re.match(r"undead|construct|elemental", without_brackets(kind).strip()) or "elemental" in subtypes:
        fields["breathes"] = "none"
    elif "amphibious" in subtypes or has("amphibious"):
        fields["breathes"] = "both"
    elif has("no breath") or has("breathless"):
        fields["breathes"] = "none"
    elif fields["con"] == 0:
        entries.assume("breathes", "none", "It has no Constitution, so it is taken not to breathe.")
    elif "aquatic" in subtypes:
        if has("hold breath"):
            entries.assume(
                "breathes", "air", "It is aquatic but has Hold Breath, so it is taken to breathe air."
            )
        elif has("water dependency") or has("amphibian"):
            entries.assume(
                "breathes", "both", "It can stay out of water for a while, so it is taken to breathe air too."
            )
        else:
            fields["breathes"] = "water"
    elif (
        has("water breathing")
        or ("water breathing" in text and _WATER_BREATHING_ALWAYS.search(text))
        or ("can breathe" in text and _BREATHES_UNDER_WATER.search(text))
    ):
        fields["breathes"] = "both"
    elif "water" in subtypes:
        entries.assume(
            "breathes", "both", "It has the water subtype, so it is taken to breathe both water and air."
        )
    elif not kind and (fields["swim_speed"] or fields["side"] != "party"):
        entries.assume("breathes", "air", "The file gives no creature type, so it is taken to breathe air.")
    else:
        fields["breathes"] = "air"


def _hold_breath(entries: Entries, qualities: str, text: str) -> None:
    con = entries.fields["con"]
    sentences = _HOLDS.findall(text) if "breath" in text else []
    noted = re.findall(r"hold breath \(([^()]{0,60})\)", qualities)
    for words in sentences + noted:
        if rounds := _rounds(words, con):
            entries.fields["breath"] = min(rounds, MAX_POINTS)
            return
    if con and ("hold breath" in qualities or "hold breath (ex)" in text):
        entries.fields["breath"] = _HOLD_BREATH_ROUNDS_PER_CON * con
        if sentences or not re.search("ecology|environment|special abilities", text):
            # Crocodiles and boggards, for two, have a much shorter one among their special abilities.
            entries.assumed["breath"] = (
                "Its own words on Hold Breath are missing or unclear, so the general rule is used: "
                "6 minutes for each point of Constitution."
            )


def _rounds(words: str, con: int) -> int | None:
    """The rounds in `rounds equal to 4 times its Constitution`, `up to 5 minutes` and the like."""

    def count(word: str) -> int:
        return _NUMBERS.get(word) or int(word)

    unit, span = re.search(_UNIT, words), _SPAN.search(words)
    if not unit:
        return None
    if times := _TIMES_CON.search(words):
        return count(times[1]) * con * ROUNDS_IN[unit[1]]
    if span:
        each = re.match(r" (?:per|for each|for every|x|×|times) (?:\w+ ){0,3}con", words[span.end() :])
        return count(span[1]) * ROUNDS_IN[span[2]] * (con if each else 1)
    if re.search(r"equal to \w+ con(?:stitution)?\b(?! (?:mod|bonus))", words):
        return con * ROUNDS_IN[unit[1]]
    return None
