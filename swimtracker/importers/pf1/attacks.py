"""Pathfinder's attacks, from what a block prints and what their names tell: resources/pf1_attacks.toml."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from swimtracker.importers.blocks.attack_lines import Weapon, printed_weapons
from swimtracker.importers.blocks.phrases import DICE, ENERGY, SCORE, damage_type, rollable, singular_words
from swimtracker.importers.entries import Entries, without_empty
from swimtracker.importers.formats.tidy import without_brackets

_MAX_ATTACKS = 40
_NAME_CHARS = 80
_THREAT = re.compile(r"(?:/ ?|[,;] ?|(?<=\d) )(?:(1\d) ?- ?20|20)(?![\dd])")
_MULTIPLIER = re.compile(r"/? ?(?<![a-z])[x×] ?([2-9])\b", re.I)
# After the dice, these words say that they don't come off hit points.
_DRAINED = re.compile(
    rf"(?:points? of )?(?:(?:permanent|temporary|negative) )?"
    rf"(?:{SCORE}|ability|levels?)\b(?: damage| drain)?",
    re.I,
)
# Dice that come off hit points on every hit. Bleed, ability damage and "vs. evil" are left to the GM.
_EXTRA = re.compile(
    rf"({DICE}|\d{{1,2}}(?= [a-z]))(?: points? of)?(?: (?:({ENERGY})|vicious|hellfire|energy))?(?: damage)?",
    re.I,
)
# Of a weapon's several types, the best in water comes first. The rest are fire, cold, acid and so on.
_KINDS = {"P": "piercing", "S": "slashing", "B": "bludgeoning"} | dict.fromkeys(
    ("F", "C", "A", "E", "So"), "energy"
)


def work_out_attacks(entries: Entries, weapons: Sequence[Weapon] = ()) -> None:
    """From `weapons` if a program lists them field by field, and otherwise from the printed lines."""
    doubts: list[str] = []
    attacks: list[dict[str, Any]] = []
    routine = 0
    for weapon in weapons or printed_weapons(entries, doubts, look_up):
        routine += weapon.starts_routine
        attacks.append(_attack(weapon, routine, doubts))
    if len(attacks) > _MAX_ATTACKS:
        doubts.append(f"Only its first {_MAX_ATTACKS} attacks were read.")
    if attacks:
        entries.fields["attacks"] = attacks[:_MAX_ATTACKS]
    if doubts := [*filter(None, [entries.assumed.get("attacks")]), *doubts]:
        entries.assumed["attacks"] = " ".join(list(dict.fromkeys(doubts))[:6])


def _attack(weapon: Weapon, routine: int, doubts: list[str]) -> dict[str, Any]:
    name, count, ranged = weapon.name[:_NAME_CHARS].strip(), weapon.times, weapon.ranged
    bonuses = [int(each) for each in re.findall(r"[+-]?\d{1,3}", weapon.bonuses.replace(" ", ""))]
    touch = weapon.touch or singular_words(name)[-1:] in (["touch"], ["net"])
    attack: dict[str, Any] = {"name": name or "attack", "bonus": bonuses}
    attack |= _details(weapon.details, name, doubts)
    letters = re.findall("[A-Z][a-z]?", weapon.damage_types)
    if kind := next((kind for letter, kind in _KINDS.items() if letter in letters), None):
        attack["kind"] = kind

    known = look_up(name)
    if not known and "kind" not in attack and "damage" in attack:
        attack["kind"] = "energy" if touch else "slashing"
        doubts.append(f"“{name[:40]}” isn't a known attack, so it is taken to deal {attack['kind']} damage.")
    attack.setdefault("kind", known.kind if known else "slashing")
    # Only an aquatic creature's natural attacks are spared by the water, and few such creatures are armed.
    natural = known.natural if known else not re.match(r"[+]\d|mwk|masterwork", name, re.I)
    facts = {
        "count": count > 1 and count,
        "ranged": ranged,
        "thrown": ranged and bool(known and known.can_be_thrown),
        "touch": touch,
        "natural": natural if weapon.natural is None else weapon.natural,
        "reach": not ranged and weapon.reach,
        "routine": routine > 1 and routine,
    }
    if count > 1 and len(bonuses) > 1:  # `2 swords +9/+4` is four strikes, and only bonuses count then
        doubts.append(
            f"{count} {name[:40]} each have several bonuses, and only one set of strikes is offered."
        )
    return attack | without_empty(facts)


def _details(details: str, name: str, doubts: list[str]) -> dict[str, Any]:
    """The fields in `1d8+4/19-20/x3 plus 1d6 cold and grab`."""
    found: dict[str, Any] = {}
    if (threat := _THREAT.search(details)) and threat[1]:
        found["threat"] = int(threat[1])
    if (multiplier := _MULTIPLIER.search(details)) and multiplier[1] != "2":
        found["multiplier"] = int(multiplier[1])
    details = _MULTIPLIER.sub("", _THREAT.sub("", details))
    first, *added = (
        part.strip(" ,;/") for part in re.split(r"(?i)(?:\b|(?<=\d))plus\b|\+ ?(?=\d+d\d)", details)
    )
    riders = []
    if damage := re.search(rf"{DICE}|^\d{{1,3}}(?:[+-]\d{{1,3}})?(?![\d%])", first):
        if dice := rollable(damage[0]):
            found["damage"] = dice
        else:
            doubts.append(f"The damage of {name[:40]}, “{damage[0]}”, can't be rolled.")
        words = (first[: damage.start()] + first[damage.end() :]).strip(" ,;/")
        if drained := _DRAINED.match(words):
            if re.search(r"d\d+ ?[+-]", damage[0]) and drained[0].lower() in ("str", "dex"):
                doubts.append(f"“{first[:40]}” is taken as damage to hit points.")
            else:
                found["drains"] = drained[0]
            words = words[drained.end() :].removeprefix(" and").strip(" ,;/")
        if kind := re.match(rf"(piercing|slashing|bludgeoning)\b|(?:{ENERGY})\b", words, re.I):
            found["kind"] = (kind[1] or "energy").lower()
            found |= {} if kind[1] else {"damage_type": damage_type(kind[0])}
            rest = words[kind.end() :].removeprefix(" damage")
            if not rest or (not kind[1] and rest.startswith(" and ")):  # and not `piercing and slashing`
                words, added = "", [rest.removeprefix(" and "), *added]
        first = words
    for part in [first, *(part for each in added for part in re.split(r",? and |, ?| & ", each))]:
        extra = _EXTRA.fullmatch(part) if part is not first else None
        if extra and "extra" not in found and (dice := rollable(extra[1])):
            found |= {"extra": dice} | ({"extra_type": damage_type(extra[2])} if extra[2] else {})
        elif re.fullmatch(r"(?:improved )?grab\b\W*(?:\w+\W*)?", part, re.I):
            found["grab"] = True
        elif part:
            riders.append(part)
            found |= {"grab": True} if re.search(r"\bgrab\b", part, re.I) else {}
    if "extra" in found and "damage" not in found:  # as in `sleep plus 1d6 cold`
        found |= {"damage": found.pop("extra"), "kind": "energy"}
        found |= {"damage_type": found.pop("extra_type")} if "extra_type" in found else {}
    if riders:
        found["rider"] = ", ".join(riders)[:200]
    return found


_LONGEST_NAME_WORDS = 3
# The letters of a book's footnote mark, as in naginataUC, and anything that isn't the attack itself.
_NOT_THE_NAME = re.compile(r"(?<=[a-z]{3})[A-Z]{1,4}\b|['’]s\b| (?i:with|of|flurry)\b.*")


class KnownAttack(NamedTuple):
    kind: str
    natural: bool
    can_be_thrown: bool
    always_ranged: bool
    critical: dict[str, int]  # its threat and multiplier, where those are not the usual
    also_counts_as: tuple[str, ...]  # its other kinds, for getting past DR
    is_two_handed: bool


@lru_cache(maxsize=1024)
def look_up(name: str) -> KnownAttack | None:
    whole = name.replace("(", " ").replace(")", " ")
    for form in (_NOT_THE_NAME.sub("", without_brackets(name)), whole):
        words = singular_words(form)
        for end in range(len(words), 0, -1):
            for start in range(max(0, end - _LONGEST_NAME_WORDS), end):
                if known := _table().get(" ".join(words[start:end])):
                    return known
    return None


@cache
def _table() -> dict[str, KnownAttack]:
    listed = tomllib.loads((files("swimtracker.resources") / "pf1_attacks.toml").read_text(encoding="utf-8"))
    return {
        " ".join(singular_words(name)): KnownAttack(
            kind,
            group == "natural",
            name in listed["thrown"],
            name in listed["ranged"],
            {
                key: int(n)
                for key in ("threat", "multiplier")
                for n, each in listed[key].items()
                if name in each
            },
            tuple(other for other, each in listed["also"].items() if name in each),
            name in listed["two_handed"],
        )
        for group in ("natural", "weapons")
        for kind, names in listed[group].items()
        for name in names
    }


def told_by_name(name: str) -> dict[str, Any]:
    """The fields of an attack that its name gives away, for one that is typed by hand."""
    known = look_up(name)
    if known is None:
        return {}
    return {"kind": known.kind, "natural": known.natural, "ranged": known.always_ranged} | known.critical
