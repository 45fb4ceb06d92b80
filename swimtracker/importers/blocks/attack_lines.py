"""The attacks in a line such as `bite +8 (1d8+4 plus grab), 2 claws +3 (1d4+2) or spear +9 (1d8)`."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from swimtracker.importers.blocks.phrases import as_number, singular_words
from swimtracker.importers.entries import Entries

_LONGEST_LINE = 2_000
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
    r"(?:up to )?(?P<count>\d{1,2}|two|three|four|five|six|seven|eight)"
    r"(?P<dice>d\d+(?:[+-]\d+)?)? (?=[a-z+])",
    re.I,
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


def _split(line: str, is_attack: Callable[[str], object]) -> tuple[list[_Printed], list[str]]:
    """The attacks in a line, and the parts of it that aren't any."""
    printed: list[_Printed] = []
    unread, start = [], 0
    for figures in _figures(line):
        joiner = _JOINER.match(line, start, figures.start())
        assert joiner
        name, alternative = line[joiner.end() : figures.start()].strip(" :*"), bool(joiner["alternative"])
        # Something with no bonus, such as "engulf, ", may stand before the name.
        before = re.fullmatch(r"([^()]+?)(?:, or|,|;| (or)) ([^,;()]+)", name)
        if before and is_attack(before[3]):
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


def printed_weapons(
    entries: Entries, doubts: list[str], is_attack: Callable[[str], object]
) -> Iterator[Weapon]:
    """From its Melee and Ranged entries. `is_attack` knows the names of the game's attacks."""
    for key in ("melee", "ranged"):
        if not entries[key] or re.fullmatch(r"-+|none|n/a|null", entries[key], re.I):
            continue
        printed, unread = _split(entries[key][:_LONGEST_LINE], is_attack)
        for each in printed:
            yield _weapon(each, key == "ranged", entries["reach"], doubts)
        doubts += (
            f"“{part[:80]}” in its {key.title()} line couldn't be read as an attack." for part in unread
        )


def _weapon(printed: _Printed, ranged: bool, reach: str, doubts: list[str]) -> Weapon:
    name, figures = printed.name, printed.figures
    count = int(figures["times"] or 1)
    if counted := _COUNT.match(name):
        count, name = as_number(counted["count"]), name[counted.end() :]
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


def _own_reach(name: str, reach: str) -> int:
    """From `5 ft. (15 ft. with tail and tongue)`; 0 if it has none of its own."""
    words = set(singular_words(name))
    for feet, listed in _REACH_WITH.findall(reach[:300]):
        for each in re.split(r",| and | or ", listed):
            if (named := set(singular_words(each))) and (named <= words or words <= named):
                return int(feet)
    return 0
