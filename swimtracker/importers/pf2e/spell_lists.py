"""A list such as `Primal Innate Spells DC 22, attack +14; 2nd mist (×2); Cantrips (2nd) daze`."""

import re

from swimtracker.importers.blocks.lists import masked, parts, sections
from swimtracker.importers.blocks.phrases import dc_in
from swimtracker.importers.entries import Keys
from swimtracker.rules.pf2e.model import Pf2Creature
from swimtracker.rules.pf2e.spells import at_rank, highest_rank

_RANK = re.compile(r"(?:\b(?P<free>Cantrips?|Constant)\b|\b\d\d?(?:st|nd|rd|th)\b)(?: rank)?(?: ?\(_*\))?")
_MOST = 150


def figures(line: str) -> Keys:
    """The caster's own fields."""
    attack = re.search(r"attack:? ([+-]\d+)", line)
    found = {"spell_dc": dc_in(line), "spell_attack": attack and int(attack[1])}
    return {key: value for key, value in found.items() if value is not None}


def read(line: str, caster_level: int) -> list[Keys]:
    line = line.replace("\n", " ")
    ranks = list(_RANK.finditer(masked(line)))
    title = line[: ranks[0].start()] if ranks else line
    caster, cantrip_rank = figures(title), highest_rank(Pf2Creature(name="", level=caster_level))
    points = re.search(r"(?i)(\d) focus point", title)
    spells = []
    for rank, listed in sections(ranks, line):
        label = line[rank.start() : rank.end()]
        level = int(number[0]) if (number := re.search(r"\d+", label)) else cantrip_rank
        slots = re.search(r"(\d+) slots?", label + listed)
        for item in parts(listed.strip(" -;:")):
            name, _, remark = item.partition("(")
            keys: Keys = {"name": name.strip(" .*").lower()[:200], "level": level}
            if rank["free"] == "Constant":
                keys |= {"passive": True, "text": "Always on. Put its effect on the creature if it matters."}
            elif rank["free"] or "at will" in remark.lower():
                pass
            elif points:
                keys |= {"uses": int(points[1]), "pool": "focus points"}
            elif slots:
                keys |= {"uses": int(slots[1]), "pool": f"{title.split()[0].lower()} rank {level}"}
            elif re.search("Innate|Prepared", title):
                keys["uses"] = int(times[1]) if (times := re.search(r"[x×](\d)", remark)) else 1
            if keys["name"]:
                spells.append(_played(keys, caster))
    return spells[:_MOST]


def _played(keys: Keys, caster: Keys) -> Keys:
    """With its figures, if it is known by name."""
    known = None if "passive" in keys else at_rank(keys["name"], keys["level"])
    dc = caster.get("spell_dc", 0)
    if known is None:
        return keys | {"dc": dc}
    if "touch" in known:
        return keys | known | {"bonus": caster.get("spell_attack", max(0, dc - 10))}
    return keys | known | ({"dc": dc} if "save" in known else {})
