"""A creature's figures for fighting, other than its attacks: saves, CMB, reach, DR, healing and the like."""

import re

from swimtracker.importers.blocks.phrases import DAMAGE, as_damage, dice_in
from swimtracker.importers.entries import Entries
from swimtracker.importers.pf1.standing import kinds_of

_SIGNED = r"[+-]? ?\d{1,3}(?!\d)"
_IN_AC = {
    "touch_ac": re.compile(rf"\btouch(?: ac)?:? ?({_SIGNED})", re.I),
    "flat_ac": re.compile(rf"\bf ?l ?at[ -]{{0,2}}foot(?:ed)?(?: ac)?:? ?({_SIGNED})", re.I),
}
_IN_SAVES = {save: re.compile(rf"\b{save}[a-z]*\.?:? ?({_SIGNED})", re.I) for save in ("fort", "ref", "will")}
_GRAPPLE = re.compile(r"([+-] ?\d{1,3})([^\d+]{0,60}?\bgrappl(?:e|es|ing)\b([^\d+,;)]{0,60}))", re.I)
_IN_SKILLS = {
    field: re.compile(rf"\b{skill}[ :*]{{0,3}}({_SIGNED})(?! ?(?:ft|feet))", re.I)
    for field, skill in (("escape", "escape artist"), ("climb", "climb"))
}
_DR = re.compile(r"(?<![\d/])(\d{1,3}) ?/ ?(-|[a-z][a-z -]{0,60}?(?=$|[,;.(]| and \d))", re.I)
_HEALING = {
    "fast_healing": re.compile(
        r"\bfast healing \(?(\d{1,3})(?!\d)\)?( ?\((?!ex\)|su\))| (?:in|when|while|if)\b)?", re.I
    ),
    "regeneration": re.compile(r"\bregeneration \(?(\d{1,3})(?!\d)( ?\((?:only|in |when|while))?", re.I),
}
_CASTER = re.compile(
    r"(?<!, )\b(?:CL|caster level):? ?(\d{1,2})(?:[^()]{0,40}?concentration:? ?([+-] ?\d{1,2}))?", re.I
)
_CONSTRICT = re.compile(r"\bconstrict\b[ :]{0,2}(?:\((?:ex|su)\) ?)?(\([^()]{0,100}|\d[^,;]{0,20})?", re.I)
_GRAB_SIZE = re.compile(r"\bgrab \([^()]{0,40}?\b(tiny|small|medium|large|huge|gargantuan|colossal)\b", re.I)
_SNEAK_ATTACK = re.compile(r"\bsneak attack[ (+]{1,3}(\d\d?d\d\d?)", re.I)
_FLY = re.compile(r"\b(?:f ?l ?y(?:ing)?|flight) \(?(\d{1,4})", re.I)
_IMMUNE_TO_CRITICALS = re.compile(r"\bamorphous\b|\bcritical hits\b", re.I)


def work_out_fighting(entries: Entries) -> None:
    for field, pattern in _IN_AC.items():
        _take(entries, field, pattern, entries["ac"])
    for field, pattern in _IN_SAVES.items():
        _take(entries, field, pattern, entries["saves"])
    for field, pattern in _IN_SKILLS.items():
        _take(entries, field, pattern, entries["skills"])
    if xp := re.fullmatch(r"\d{1,3}(?:,\d{3}){1,2}|\d{1,8}", entries["xp"]):
        entries.fields["xp"] = int(xp[0].replace(",", ""))
    _maneuvers(entries)
    _reach(entries)
    _damage_reduction(entries)
    _healing(entries)
    _casting(entries)
    special = f"{entries['special_attacks']}, {entries['qualities']}"
    _grabbing(entries, special)
    _class_features(entries, special)
    kind = kinds_of(entries)
    if kind & {"aquatic", "water"}:
        entries.fields["aquatic"] = True
    if kind & {"elemental", "ooze", "swarm"} or _IMMUNE_TO_CRITICALS.search(
        f"{entries['qualities']}, {entries['immune']}"
    ):
        entries.fields["no_criticals"] = True


def _take_if_number(entries: Entries, field: str) -> bool:
    """A creature can be played without these figures, so one that can't be read is marked, not refused."""
    if re.match(r"""['="]{0,2}[+-]? ?\d{1,3}(?:[.,]00?)?(?![\d%-]|[.,:dDeE]\+?\d|/\d+/)""", entries[field]):
        entries.take_if_given(field)
    elif entries[field] and not entries.is_dash(field):
        entries.assume(field, None, f"Its {entries.unreadable(field, 'a whole number')}")
    return field in entries.fields


def _take(entries: Entries, field: str, pattern: re.Pattern[str], line: str) -> None:
    """From its own entry, or else from the line that a stat block prints it in."""
    if not _take_if_number(entries, field) and (found := pattern.search(line)):
        entries.fields[field] = int(found[1].replace(" ", ""))


def _maneuvers(entries: Entries) -> None:
    _take_if_number(entries, "cmb")
    bracket = (entries["maneuvers"] or entries["cmb"]).partition("(")[2]
    if not _take_if_number(entries, "grapple") and (grapple := _GRAPPLE.search(bracket)):
        entries.fields["grapple"] = bonus = int(grapple[1].replace(" ", ""))
        if re.search(r"\b(?:with|when|while|if|vs|against|maintain)\b", grapple[2], re.I):
            entries.assumed["grapple"] = f"Its grapple bonus of {bonus:+} has a condition, taken to be met."
    if "cmb" in entries.fields and entries.fields.get("escape", 0) <= entries.fields["cmb"]:
        entries.fields.pop("escape", None)  # it escapes by its CMB


def _reach(entries: Entries) -> None:
    if reach := re.match(r"(\d{1,3})(?!\d)", entries["reach"]):
        entries.fields["reach"] = int(reach[1])
    elif entries["reach"] and not entries.is_dash("reach"):
        entries.assume("reach", None, f"Its reach, “{entries['reach'][:40]}”, couldn't be read.")


def _damage_reduction(entries: Entries) -> None:
    line = entries["dr"][:300]
    listed = [(int(amount), bypass.strip()) for amount, bypass in _DR.findall(line)]
    if not listed and (plain := re.match(r"(?:DR )?(\d{1,3})(?!\d)", line)):
        listed = [(int(plain[1]), "-")]
    if not listed:
        if line and not entries.is_dash("dr") and line.lower() != "no":
            entries.assume("dr", None, f"Its DR, “{line[:40]}”, couldn't be read.")
        return
    amount, bypass = max(listed, key=lambda each: each[0])
    entries.fields["dr"] = amount
    if bypass != "-":
        entries.fields["dr_bypass"] = bypass
    if len(set(listed)) > 1:
        entries.assumed["dr"] = (
            f"It has several kinds of DR, and only the highest, {amount}/{bypass}, is used."
        )
    elif condition := re.search(r"\((?!\d+/)[^()]*(?:\d|only|when|while|vs)[^()]*\)", line):
        entries.assumed["dr"] = f"Its DR is limited {condition[0][:60]}, but is applied to every blow."


def _healing(entries: Entries) -> None:
    lines = f"{entries['hp_notes']}; {entries['qualities']}"
    for field, pattern in _HEALING.items():
        if not _take_if_number(entries, field) and (found := pattern.search(lines)):
            entries.fields[field] = int(found[1])
            if found[2]:
                label = field.replace("_", " ")
                entries.assumed[field] = f"Its {label} has a condition, taken to be met. Set it to 0 if not."


def _casting(entries: Entries) -> None:
    """Of several ways to cast, the one with the highest caster level."""
    ways = [(int(level), bonus) for level, bonus in _CASTER.findall(entries["casting"])]
    level, bonus = max(ways, key=lambda way: (way[0], int(way[1].replace(" ", "") or -99)), default=(0, ""))
    if not _take_if_number(entries, "caster_level") and level:
        entries.fields["caster_level"] = level
    if not _take_if_number(entries, "concentration") and bonus:
        entries.fields["concentration"] = int(bonus.replace(" ", ""))


def _class_features(entries: Entries, special: str) -> None:
    sneak = _SNEAK_ATTACK.search(special)
    if dice := dice_in(entries["sneak_attack"] or (sneak[1] if sneak else "")):
        entries.fields["sneak_attack"] = dice
    if "uncanny dodge" in special.lower():
        entries.fields["ready"] = True
    in_its_column = re.fullmatch(r"([1-9]\d{0,3})(?: ?ft\.?)?", entries["fly_speed"])
    if fly := _FLY.search(entries["speed"]) or in_its_column:
        entries.fields["fly_speed"] = int(fly[1])


def _grabbing(entries: Entries, special: str) -> None:
    constrict = _CONSTRICT.search(special)
    damage = entries["constrict"] or (constrict and constrict[1]) or ""
    if dice := dice_in(damage):
        entries.fields["constrict"] = dice
        added = re.search(rf" plus {DAMAGE}", damage, re.I)
        if added and (extra := as_damage(added)):
            entries.fields["constrict_extra"] = extra.dice
            entries.fields |= {"constrict_extra_type": extra.type} if extra.type else {}
    elif constrict:
        entries.assume("constrict", None, "It constricts, but its damage for that couldn't be read.")
    if size := _GRAB_SIZE.search(special):
        entries.fields["grab_size"] = size[1].lower()
    if "tenacious grapple" in f"{special} {entries['abilities']}".lower():
        entries.fields["tenacious"] = True
