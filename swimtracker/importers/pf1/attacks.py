"""Attacks, from a line such as `bite +8 (1d8+4/19-20 plus grab), 2 claws +3 (1d4+2) or spear +9 (1d8)`."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from swimtracker.core.amounts import read_amount
from swimtracker.core.fields import MAX_POINTS
from swimtracker.errors import UserError
from swimtracker.importers.entries import Entries
from swimtracker.importers.pf1.attack_names import look_up, singular_words

DICE = r"\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3}(?![\dd]))?"
_LONGEST_LINE = 2_000
_MAX_ATTACKS = 40
_NAME_CHARS = 80
_BONUSES = r"[+-] ?\d{1,3}(?: ?/ ?[+-]? ?\d{1,3}){0,9}(?![\dd])"
_BRACKET = r"\((?:[^()]|\([^()]{0,100}\)){0,300}\)"
_MORE_NAME = r" ?(?:\[[^\[\]]*\] ?)?[+-]\d"
_JOINED = r"(?=$|[,;.]| ?(?:or|and)\b)"
# What follows a name. A bracket with another bonus after it, as in `flail +1 (heavy) +12`, is still the name.
_FIGURES = re.compile(
    rf"(?P<bonuses>{_BONUSES})\*?(?: ?[x×](?P<times>\d\d?))?"
    r"(?P<manner>(?: ?(?:melee|ranged|incorporeal|touch|attack|to hit)){0,4})"
    rf"(?: ?(?P<details>(?=\( ?\d){_BRACKET}|\( ?\d[^()]{{0,300}}$|{_BRACKET}(?!{_MORE_NAME}))|{_JOINED})"
    rf"|(?P<automatic>(?:(?<=swarm )|(?=\( ?\d+d\d)){_BRACKET})"
    rf"|{_BRACKET}",
    re.I,
)
_JOINER = re.compile(r"[ ,;.*]*(?:(?P<alternative>or)(?![a-z])|and\b)?[ ,]*", re.I)
_COUNT = re.compile(
    r"(?:up to )?(?P<count>\d{1,2}|two|three|four|five|six|seven"
    r"|eight)(?P<dice>d\d+(?:[+-]\d+)?)? (?=[a-z+])",
    re.I,
)
_COUNT_WORDS = ["two", "three", "four", "five", "six", "seven", "eight"]
_THREAT = re.compile(r"(?:/ ?|[,;] ?|(?<=\d) )(?:(1\d) ?- ?20|20)(?![\dd])")
_MULTIPLIER = re.compile(r"/? ?(?<![a-z])[x×] ?([2-9])\b", re.I)
_ENERGY = "acid|cold|electric(?:ity|al)?|fire|sonic|force|(?:negative|positive)(?: energy)?"
# After the dice, these words say that they don't come off hit points.
_DRAINED = re.compile(
    r"(?:points? of )?(?:(?:permanent|temporary|negative) )?(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?"
    r"|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?|ability|levels?)\b(?: damage| drain)?",
    re.I,
)
# Dice that come off hit points on every hit. Bleed, ability damage and "vs. evil" are left to the GM.
_EXTRA = re.compile(
    rf"({DICE}|\d{{1,2}}(?= [a-z]))(?: (?:{_ENERGY}|vicious|hellfire|energy))?(?: damage)?", re.I
)
# Of a weapon's several types, the best in water comes first. The rest are fire, cold, acid and so on.
_KINDS = {"P": "piercing", "S": "slashing", "B": "bludgeoning"} | dict.fromkeys(
    ("F", "C", "A", "E", "So"), "energy"
)
_REACH_WITH = re.compile(r"(\d{1,3}) ?(?:ft|feet)\.? with ([^\d)]{1,80})")


class Weapon(NamedTuple):
    """One attack, in the file's own words. What the file doesn't state is told from its name."""

    name: str
    bonuses: str  # as in +11/+6
    details: str  # as in 1d8+4/19-20 plus grab
    ranged: bool = False
    starts_routine: bool = True
    times: int = 1
    touch: bool = False
    damage_types: str = ""  # as letters, such as B/P
    natural: bool | None = None
    reach: int = 0

    def printed(self) -> str:
        times, details = f" x{self.times}" * (self.times > 1), f" ({self.details})" * bool(self.details)
        return f"{self.name} {self.bonuses}{times}{details}"


class _Printed(NamedTuple):
    name: str
    figures: re.Match[str]
    starts_routine: bool


def attack_lines(weapons: Sequence[Weapon]) -> dict[str, str]:
    """The Melee and Ranged entries that a stat block would print for them."""
    lines = {"melee": "", "ranged": ""}
    for each in weapons:
        key = "ranged" if each.ranged else "melee"
        lines[key] += (" or " if each.starts_routine else ", ") * bool(lines[key]) + each.printed()
    return lines


def one_routine(weapons: Sequence[Weapon]) -> list[Weapon]:
    return [each._replace(starts_routine=not index) for index, each in enumerate(weapons)]


def work_out_attacks(entries: Entries, weapons: Sequence[Weapon] = ()) -> None:
    """From `weapons` if a program lists them field by field, and otherwise from the printed lines."""
    doubts: list[str] = []
    attacks: list[dict[str, Any]] = []
    routine = 0
    for weapon in weapons or _printed_weapons(entries, doubts):
        routine += weapon.starts_routine
        attacks.append(_attack(weapon, routine, doubts))
    if len(attacks) > _MAX_ATTACKS:
        doubts.append(f"Only its first {_MAX_ATTACKS} attacks were read.")
    if attacks:
        entries.fields["attacks"] = attacks[:_MAX_ATTACKS]
    if doubts := [*filter(None, [entries.assumed.get("attacks")]), *doubts]:
        entries.assumed["attacks"] = " ".join(list(dict.fromkeys(doubts))[:6])


def dice_in(text: str) -> str | None:
    """The first dice in `text` that can be rolled, without spaces."""
    found = re.search(DICE, text)
    return _rollable(found[0]) if found else None


def _rollable(dice: str) -> str | None:
    try:
        amount = read_amount(dice)
    except UserError:
        return None
    is_negative = amount.high < 0 and "d" not in amount.text
    return None if is_negative or amount.high > MAX_POINTS else amount.text


def _split(line: str) -> tuple[list[_Printed], list[str]]:
    """The attacks in a line, and the parts of it that aren't any."""
    printed: list[_Printed] = []
    unread, start = [], 0
    for figures in _figures(line):
        joiner = _JOINER.match(line, start, figures.start())
        assert joiner
        name, alternative = line[joiner.end() : figures.start()].strip(" :*"), bool(joiner["alternative"])
        # Something with no bonus, such as "engulf, ", may stand before the name.
        before = re.fullmatch(r"([^()]+?)(?:, or|,|;| (or)) ([^,;()]+)", name)
        if before and look_up(before[3]):
            unread.append(before[1])
            name, alternative = before[3], alternative or " or " in name
        if any(map(str.isalpha, name)):
            printed.append(_Printed(name, figures, alternative or not printed))
        else:
            unread.append(line[joiner.end() : figures.end()])
        start = figures.end()
    if any(map(str.isalnum, rest := line[start:].strip(" ,;."))):
        unread.append(rest)
    return printed, unread


def _figures(line: str) -> Iterator[re.Match[str]]:
    return (match for match in _FIGURES.finditer(line) if match["bonuses"] or match["automatic"])


def _printed_weapons(entries: Entries, doubts: list[str]) -> Iterator[Weapon]:
    for key in ("melee", "ranged"):
        if not entries[key] or re.fullmatch(r"-+|none|n/a|null", entries[key], re.I):
            continue
        printed, unread = _split(entries[key][:_LONGEST_LINE])
        for each in printed:
            yield _weapon(each, key == "ranged", entries["reach"], doubts)
        doubts += (
            f"“{part[:80]}” in its {key.title()} line couldn't be read as an attack." for part in unread
        )


def _weapon(printed: _Printed, ranged: bool, reach: str, doubts: list[str]) -> Weapon:
    name, figures = printed.name, printed.figures
    count = int(figures["times"] or 1)
    if counted := _COUNT.match(name):
        word, name = counted["count"].lower(), name[counted.end() :]
        count = int(word) if word.isdigit() else 2 + _COUNT_WORDS.index(word)
        if counted["dice"]:
            doubts.append(f"It rolls for its number of {name[:40]}, and {count} is taken.")
    name = re.sub(r"(?<=[a-z]{3})(?:APG|ARG|ACG|U[CEM])\b|\[\w{1,5}\]", "", name)
    return Weapon(
        name,
        figures["bonuses"] or "",
        (figures["details"] or figures["automatic"] or "()")[1:].removesuffix(")").strip(),
        ranged,
        printed.starts_routine,
        count,
        touch="touch" in (figures["manner"] or "").lower(),
        reach=_own_reach(name, reach),
    )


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
    return attack | {key: value for key, value in facts.items() if value}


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
        if dice := _rollable(damage[0]):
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
        if kind := re.match(rf"(piercing|slashing|bludgeoning)\b|(?:{_ENERGY})\b", words, re.I):
            found["kind"] = (kind[1] or "energy").lower()
        first = "" if kind and kind[1] and kind[0] == words else words
    for part in [first, *(part for each in added for part in re.split(r",? and |, ?| & ", each))]:
        extra = _EXTRA.fullmatch(part) if part is not first else None
        if extra and "extra" not in found and (dice := _rollable(extra[1])):
            found["extra"] = dice
        elif re.fullmatch(r"(?:improved )?grab\b\W*(?:\w+\W*)?", part, re.I):
            found["grab"] = True
        elif part:
            riders.append(part)
            found |= {"grab": True} if re.search(r"\bgrab\b", part, re.I) else {}
    if "extra" in found and "damage" not in found:  # as in `sleep plus 1d6 cold`
        found |= {"damage": found.pop("extra"), "kind": "energy"}
    if riders:
        found["rider"] = ", ".join(riders)[:200]
    return found


def _own_reach(name: str, reach: str) -> int:
    """From `5 ft. (15 ft. with tail and tongue)`; 0 if it has none of its own."""
    words = set(singular_words(name))
    for feet, listed in _REACH_WITH.findall(reach[:300]):
        for each in re.split(r",| and | or ", listed):
            if (named := set(singular_words(each))) and (named <= words or words <= named):
                return int(feet)
    return 0
