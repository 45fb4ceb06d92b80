"""How strong a creature is: its CR or level, hit dice, base attack bonus and Dexterity."""

import re

from swimtracker.importers.entries import Entries
from swimtracker.importers.pf1.scores import score_of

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
