"""What a creature is, and how strong: its type, size, scores, CR or level, hit dice and base attack bonus."""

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


def kinds_of(entries: Entries) -> set[str]:
    """The words of its type and subtypes."""
    return set(re.findall("[a-z]+", f"{entries['type']} {entries['subtypes']}".lower()))


_WHOLE = re.compile(r"\+?(\d{1,2})(?:\.00?)?(?:/\+?\d.*| \(.*)?")
# A note's title may leave out the CR, which the XP tells. From CR 1, that doubles with every second step.
_RATING_BY_XP = {50: "1/8", 65: "1/6", 100: "1/4", 135: "1/3", 200: "1/2"} | {
    (400 if rating % 2 else 600) * 2 ** ((rating - 1) // 2): str(rating) for rating in range(1, 31)
}


def work_out_standing(entries: Entries) -> None:
    fields = entries.fields
    if (dex := score_of(entries, "dex")) is not None:
        fields["dex"] = dex
    if base_attack := _WHOLE.fullmatch(entries["base_attack"]):
        fields["base_attack"] = int(base_attack[1])
    level = int(stated[1]) if (stated := _WHOLE.fullmatch(entries["level"])) else 0
    if 0 < (hit_dice := _hit_dice(entries["hit_dice"][:200]) or level) < 1000:
        fields["hit_dice"] = hit_dice
    if fields["side"] == "party" and re.match("(?i)humanoid", entries["type"]):
        level = level or fields.get("hit_dice", 0)
    rating = _challenge_rating(entries["cr"]) or (
        fields["side"] == "foe" and _RATING_BY_XP.get(fields.get("xp", 0))
    )
    if level and (fields["side"] == "party" or not rating):
        fields["rating"] = f"Level {level}"
    elif rating:
        fields["rating"] = f"CR {rating}"


def _hit_dice(entry: str) -> int:
    if total := re.match(r"\(?(\d{1,3})(?: ?HD|$)", entry):
        return int(total[1])
    return sum(map(int, re.findall(r"(?<!\d)(\d{1,3})d\d", entry)))


def _challenge_rating(entry: str) -> str:
    """A table may give 1/3 as 0.33."""
    if fraction := re.match(r"0?[.,](\d{1,9})", entry):
        share = float(f"0.{fraction[1]}")
        return f"1/{round(1 / share)}" if 0.1 < share <= 0.5 else ""
    found = re.match(r"1[/⁄][2-8]|\d{1,2}(?![\d/])", entry)
    return found[0].replace("⁄", "/") if found else ""
