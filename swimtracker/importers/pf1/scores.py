"""What follows from a creature's ability scores and size."""

import re

from swimtracker.d20.model import ability_modifier
from swimtracker.importers.entries import Entries

# Each size, and what it adds to CMD. It takes as much off an attack.
SIZES = {
    "fine": -8, "diminutive": -4, "tiny": -2, "small": -1, "medium": 0,
    "large": 1, "huge": 2, "gargantuan": 4, "colossal": 8,
}  # fmt: skip


def score_of(entries: Entries, key: str) -> int | None:
    """0 for a dash, and None unless the entry is plainly a score."""
    if entries.is_dash(key):
        return 0
    plain = re.fullmatch(r"(\d\d?)(?:\.00?)?(?:[ /]*\(?[+-]\d\d?\)?)?", entries[key])
    return int(plain[1]) if plain else None


def modifier_of(entries: Entries, key: str) -> int | None:
    score = score_of(entries, key)
    return None if score is None else ability_modifier(score)


def touch_bonus(entries: Entries, way: str) -> int:
    """Of a melee or a ranged touch attack; 0 if it can't be told."""
    fields, dex = entries.fields, modifier_of(entries, "dex")
    if "base_attack" not in fields or dex is None or "str" in entries.assumed:
        return 0
    melee = ability_modifier(fields["str"])
    if not fields["str"] or "weapon finesse" in entries["feats"].lower():
        melee = max(melee, dex) if fields["str"] else dex
    return int(fields["base_attack"] - SIZES[fields["size"]] + (dex if way == "ranged" else melee))
