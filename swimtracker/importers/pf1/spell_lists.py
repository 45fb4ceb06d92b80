"""Spells, spell-like abilities and potions, from the lists that a stat block prints."""

import re
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NamedTuple

from swimtracker.importers.blocks.lists import Item, item, items, masked, parts, sections
from swimtracker.importers.blocks.phrases import DC, dc_in, ordinal
from swimtracker.importers.entries import Entries, Keys, without_empty
from swimtracker.importers.formats.tidy import joined
from swimtracker.importers.pf1.standing import modifier_of, touch_bonus
from swimtracker.rules.pf1.conditions import PRESETS
from swimtracker.rules.pf1.spells import POTION, spell

_MOST_LEVEL = 9
_HELPS = {"heal", "effect", "ends"}
_TITLE = r"Spell-\s?[Ll]ike\s[Aa]bilit(?:y|ies)|(?:Spells|Extracts)\s(?:[Kk]nown|[Pp]repared)|Psychic\sMagic"
_CASTER_LEVEL = r"\((?:CL|[Cc]aster\slevel)\s?\d[^()]{0,120}\)"
# A list that was laid out from another program's fields may have only its bracket.
HEADING = re.compile(
    rf"(?:(?<![^\s,])(?:[A-Z][a-z'’-]{{1,20}} (?:\([^()\n]{{1,40}}\) )?){{0,3}}(?:{_TITLE})\b"
    rf"(?:\s?(?:\(S[pu]\) )?{_CASTER_LEVEL}|(?=:?\s(?:¶ )?(?:\d|At|Const)))"
    rf"|(?:^|(?<=[,¶] ))(?:[A-Za-z]{{1,20}} )??{_CASTER_LEVEL}(?=,? (?:\d|At|Const))):?",
    re.M,
)
GROUP = re.compile(
    r"(?<![^\s,;])(?:(?P<constant>constant)|(?P<at_will>at[ -]will)"
    r"|(?P<uses>\d{1,2}) ?/ ?(?P<period>day|week|month|year|hour|minute|century)(?: each)?"
    r"|(?P<points>\d{1,2} PE)"
    r"|(?:(?P<level>\d)(?:st|nd|rd|th|(?= ?[(-])|(?<=0)(?= [a-z]))(?: level)?|cantrips|orisons)"
    r"(?P<slots> ?\([^()]{1,20}\))?)(?![\w/]) ?(?:-+|:)?",
    re.I,
)
_NOTES = re.compile(
    r"\b(?:D [Dd]omain|S spirit|M [Mm]ythic|Domains?|Bloodline|Patron|Mystery|(?:Opposition|Prohibited) Sch)"
)
_COUNT = re.compile(r"x?(\d\d?)(?:x)?")
_OWN_LEVEL = re.compile(r"\bCL ?(\d\d?)")
_CONCENTRATION = re.compile(r"concentration:? ?([+-] ?\d\d?)", re.I)
_REVERSED = re.compile(r"(?i)^(greater|lesser|mass)$")
# What a constant spell does that a block's figures never include.
_NOT_IN_FIGURES = {"free_moving", "breathes", "concealment", "floats"}


class _Listed(NamedTuple):
    item: Item
    group: re.Match[str]
    slots: str  # the bracket after a spell level

    @property
    def level(self) -> int | None:
        """None for a spell-like ability."""
        is_spell_like = any(self.group[name] for name in ("constant", "at_will", "uses", "points"))
        return None if is_spell_like else int(self.group["level"] or 0)


class _Caster(NamedTuple):
    title: str  # in lower case
    level: int
    modifier: int | None
    touch: dict[str, int]


def read_spells(entries: Entries) -> list[Keys]:
    """Also sets the creature's `spell_dc`, from the list with the highest caster level."""
    text = entries["casting"]
    found: list[Keys] = []
    best = (False, -1)
    for heading, own in sections(HEADING.finditer(text), text):
        listed = list(_listed(own))
        caster = _caster(entries, heading[0], listed)
        found += (_ability(each, caster) for each in listed)
        rank = (any(each.level is not None for each in listed), caster.level)
        if listed and caster.modifier is not None and rank > best:
            entries.fields["spell_dc"], best = max(0, 10 + caster.modifier), rank
    return _counted_apart(found)


def _listed(text: str) -> Iterator[_Listed]:
    for group, own in sections(GROUP.finditer(masked(text)), text):
        notes = _NOTES.search(masked(own))
        slots = text[slice(*group.span("slots"))] if group["slots"] else ""
        names: list[str] = []
        for part in parts(own[: notes.start() if notes else None]):
            if names and _REVERSED.match(last := item(part).name):  # as in `invisibility, greater`
                names[-1] = f"{last} {names[-1]}{part[len(last) :]}"
            else:
                names.append(re.sub(r"^(\d\d?) ?[x×] ?(.*)", r"\2 (\1)", part))
        yield from (_Listed(each, group, slots) for each in map(item, names) if each.name[:1].isalpha())


def _caster(entries: Entries, heading: str, listed: list[_Listed]) -> _Caster:
    printed = re.search(r"(?:CL|level) ?(\d\d?)", heading)
    level = int(printed[1]) if printed else entries.fields.get("caster_level", 0)
    concentration = _CONCENTRATION.search(heading)
    modifier = int(concentration[1].replace(" ", "")) - level if concentration and printed else None
    # Spell Focus raises the DCs of one school, so the lowest tells the modifier.
    shown = [
        dc - 10 - each.level for each in listed if each.level is not None and (dc := dc_in(each.item.details))
    ]
    if shown:
        modifier = min(shown)
    elif all(each.level is None for each in listed) and (modifier is None or heading.startswith("Spell")):
        modifier = modifier_of(entries, "cha")
    touch = {way: touch_bonus(entries, way) for way in ("melee", "ranged")}
    return _Caster(heading.lower(), level, modifier, touch)


def _ability(listed: _Listed, caster: _Caster) -> Keys:
    name, details, group = listed.item.name[:100], listed.item.details, listed.group
    own_level = _OWN_LEVEL.search(details)
    plain_name = re.sub("(?i)^quickened ", "", name)
    caster_level = int(own_level[1]) if own_level else caster.level
    # Its dice and its duration can't be told without a caster level.
    known = spell(plain_name, caster_level) if caster_level and "channel" not in name.lower() else None
    keys: Keys = deepcopy(known or {}) | {"name": name}
    dc, level = dc_in(details), listed.level
    if level is None and dc and caster.modifier is not None:
        level = min(_MOST_LEVEL, max(0, dc - 10 - caster.modifier))
    keys["level"] = keys.get("level", 0) if level is None else level
    if group["constant"]:
        return _constant(keys)
    if not dc and caster.modifier is not None and ("save" in keys or "positive" in keys.get("tags", ())):
        dc = max(1, 10 + keys["level"] + caster.modifier)
    if "save" in keys and not dc:
        keys = {"name": name, "level": keys["level"]}
    notes = [each for each in parts(details) if not DC.fullmatch(each) and not _COUNT.fullmatch(each)]
    if group["points"] or group["period"] not in (None, "day"):
        notes.append(group[0].strip(" -:"))
    more = {
        "dc": dc,
        "bonus": caster.touch.get(keys.get("touch", "")),
        "action": "free" * (plain_name != name),
        "ends": list(keys.get("ends", ())),
        "text": joined(f"({', '.join(notes)[:500]})" if notes else "", keys.get("text")),
    }
    return keys | without_empty(more) | _uses(listed, caster)


def _uses(listed: _Listed, caster: _Caster) -> Keys:
    if listed.level is None:
        return {"uses": int(listed.group["uses"])} if listed.group["uses"] else {}
    slots = re.search(r"\d\d?", listed.slots)
    if "will" in listed.slots.lower() or listed.level == 0:
        return {}
    if slots and "prepared" not in caster.title:
        whose = re.match(r"(?:(?!spells|extracts)[a-z]+ )?", caster.title)
        return {
            "uses": int(slots[0]),
            "pool": f"{whose[0] if whose else ''}{ordinal(listed.level)} level",
        }
    if "known" in caster.title:
        return {}  # it doesn't say how many
    counts = (_COUNT.fullmatch(each) for each in parts(listed.item.details))
    return {"uses": next((int(each[1]) for each in counts if each), 1)}


def _constant(keys: Keys) -> Keys:
    passive: Keys = {"name": keys["name"], "level": keys["level"], "passive": True}
    effect = keys.get("effect")
    traits = PRESETS.get(effect["name"], {}) | effect if isinstance(effect, dict) else {}
    if "breathes" in traits:
        return passive | {"text": "Constant, so it breathes water."}
    if _NOT_IN_FIGURES & traits.keys():
        passive["text"] = f"Constant, and not in its figures: put the effect {traits['name']} on it."
        if traits.keys() & {"concealment", "free_moving"}:
            passive["bears_on"] = ["defence"]
    return passive


def _counted_apart(found: list[Keys]) -> list[Keys]:
    """Uses are counted by name. A spell that is listed twice has them added up, or gets a pool of its own."""
    kept: dict[tuple[Any, ...], Keys] = {}
    times: Counter[str] = Counter()
    for each in found:
        name = each["name"].lower()
        same = (name, *map(each.get, ("level", "dc", "pool", "text", "passive")), "uses" in each)
        if same not in kept:
            times[name] += 1
            kept[same] = (
                {"pool": f"{name} {times[name]}"} | each if times[name] > 1 and "uses" in each else each
            )
        elif "uses" in each and "pool" not in each:
            kept[same]["uses"] = min(99, kept[same]["uses"] + each["uses"])
    return list(kept.values())


def read_potions(gear: str) -> list[Keys]:
    """Those of the spells that are known by name. One with a caster level of its own is left as gear."""
    found = []
    for each in items(gear) if "otion" in gear else ():
        named = re.fullmatch(r"(?:(\d\d?) )?potions? of (.{1,60})", each.name, re.I)
        count = _COUNT.fullmatch(each.details or "1")
        if named and count and (keys := spell(POTION + named[2].lower(), 1)) and keys.keys() & _HELPS:
            ends = {"ends": list(keys["ends"])} if "ends" in keys else {}
            found.append(deepcopy(keys) | ends | {"uses": int(named[1] or count[1])})
    return _counted_apart([each for each in found if "save" not in each])
