"""What a creature's attacks count as against DR, how they are held, and how many it can grip with them."""

import re

from swimtracker.importers.entries import Entries, Keys
from swimtracker.importers.formats.tidy import without_brackets
from swimtracker.importers.pf1.attacks import look_up
from swimtracker.importers.pf1.standing import kinds_of

_ALIGNMENTS = ("chaotic", "evil", "good", "lawful")
_IN_NAME = {
    "adamantine": "adamantine", "cold iron": "cold iron", "silver": "silver", "silvered": "silver",
    "mithral": "silver", "ghost touch": "ghost touch", "holy": "good", "unholy": "evil",
    "axiomatic": "lawful", "anarchic": "chaotic",
}  # fmt: skip
_NAMED = re.compile(rf"\b({'|'.join(_IN_NAME)})\b(?! water)")
_ENHANCEMENT = re.compile(r"\+([1-9])\b(?! ?str)")
# What each enhancement bonus adds to those below it.
_BY_ENHANCEMENT = (("magic",), (), ("cold iron", "silver"), ("adamantine",), _ALIGNMENTS)
_SECONDARY_PENALTY = 2  # at the least, with Multiattack


def work_out_weapons(entries: Entries) -> None:
    fields = entries.fields
    attacks: list[Keys] = fields.get("attacks", [])
    subtypes = kinds_of(entries)
    for attack in attacks:
        words = [*_counts_as(attack, fields), *(each for each in _ALIGNMENTS if each in subtypes)]
        if words:
            attack["counts_as"] = list(dict.fromkeys(words))
        if hands := _hands(attack, attacks):
            attack["hands"] = hands
    grabbing = [each for each in attacks if each.get("grab")]
    is_one_attack = len(grabbing) == 1 and "count" not in grabbing[0]
    if is_one_attack and re.search("(?<![sw])s$|claws$", grabbing[0]["name"]):  # such as tentacles
        fields["grips"] = 2


def _counts_as(attack: Keys, fields: Keys) -> list[str]:
    name, known = attack["name"].lower(), look_up(attack["name"])
    words = []
    if known and known.also_counts_as and attack["kind"] == known.kind:
        words += sorted([known.kind, *known.also_counts_as])
    if bonus := _ENHANCEMENT.search(without_brackets(name)):
        words += (word for each in _BY_ENHANCEMENT[: int(bonus[1])] for word in each)
    words += (_IN_NAME[word] for word in _NAMED.findall(name))
    if attack.get("natural"):
        bypass = fields.get("dr_bypass", "").lower()
        words += ["magic", "epic"] if "epic" in bypass else ["magic"] * ("magic" in bypass)
    if fields.get("aquatic") and "fire" in (attack.get("damage_type"), attack.get("extra_type")):
        words.append("steam")
    return words


def _hands(attack: Keys, attacks: list[Keys]) -> str:
    """Empty for one hand, or a primary natural attack."""
    if attack.get("ranged") or attack.get("touch") or not attack["bonus"]:
        return ""
    routine = [each for each in attacks if each.get("routine") == attack.get("routine") and each["bonus"]]
    if not attack.get("natural"):
        known = look_up(attack["name"])
        is_alone = sum(not each.get("natural") for each in routine) == 1
        return "two" * bool(
            is_alone and ((known and known.is_two_handed) or "two-handed" in attack["name"].lower())
        )
    is_behind = attack["bonus"][0] <= max(each["bonus"][0] for each in routine) - _SECONDARY_PENALTY
    if is_behind or not all(each.get("natural") for each in routine):
        return "off"
    natural = {each["name"] for each in attacks if each.get("natural") and not each.get("ranged")}
    return "two" * (len(natural) == len(routine) == 1 and "count" not in attack)
