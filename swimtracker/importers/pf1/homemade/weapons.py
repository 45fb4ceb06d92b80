"""A Pathfinder sheet's attacks, rewritten as the Melee and Ranged lines of a stat block."""

import re

from swimtracker.importers.pf1.attack_names import look_up
from swimtracker.importers.pf1.attacks import DICE

_LONGEST_LINE = 3_000
_LABEL = re.compile(
    r"(?:^\W{0,9}(?i:melee|ranged)|(?<= )(?:Melee|Ranged|MELEE|RANGED))\b(?! touch| ?\()[ :|\t]*"
)
_NEXT_ENTRY = re.compile(
    r"•| (?=(?:Space|Special Attacks|Spell-Like|Spells|Str|Base Atk|BAB|CM[BD]|Feats|Skills|STATISTICS)\b)"
)
_AS_PRINTED = re.compile(r"[+-]\d+(?: (?:melee|ranged|touch))* ?\((?!1\d ?- ?20)|swarm \(")
# A name, a bonus and dice, with whatever punctuation a list or a table puts between them.
_WEAPON = re.compile(
    r"(?P<name>(?:\+\d )?[^\W\d_](?:[^\W\d_]|[ '’-]){0,60}?(?: \+\d)?(?: \([a-z ]{1,20}\))?)[\s:|,(]{1,30}"
    r"(?:(?:atk|attack)[ :]+)?(?P<bonus>[+-]\d\d?(?:/[+-]?\d\d?){0,5})(?: to hit)?[\s:|,;(]{1,30}"
    rf"(?:(?:dmg|damage)[ :]+)?(?P<dice>{DICE})"
    r"(?P<rest>(?:[\s|,/(]{1,20}(?:1\d ?[-/] ?20|20|[x×]\d)\b){0,2})(?P<added> plus [^|\t(),;]{1,40})?",
    re.I,
)


def attack_lines(lines: list[str]) -> tuple[dict[str, str], list[str]]:
    """The entries, and the lines that seem to hold an attack but couldn't be read."""
    attacks: dict[str, list[str]] = {"melee": [], "ranged": []}
    unread = []
    for line in lines:
        line = line[:_LONGEST_LINE]
        labels = list(_LABEL.finditer(line))
        ends = [*(label.start() for label in labels), len(line)]
        parts = [("", line[: ends[0]])] + [
            (re.sub(r"\W", "", label[0]).lower(), _NEXT_ENTRY.split(line[label.end() : end])[0])
            for label, end in zip(labels, ends[1:], strict=True)
        ]
        for key, text in parts:
            if key and _AS_PRINTED.search(text):
                attacks[key].append(text.strip(" \t|;"))
            elif re.search(DICE, text):
                weapons = list(_WEAPON.finditer(text))
                for weapon in weapons:
                    known = look_up(weapon["name"])
                    is_ranged = (known and known.always_ranged) or "thrown" in weapon["name"].lower()
                    if key or known:
                        attacks[key or ("ranged" if is_ranged else "melee")].append(_as_printed(weapon))
                    elif not re.search(r"(?i)\b(?:hp|hd|init\w*)\b", weapon["name"]):
                        unread.append(weapon[0])
                if not weapons and (key or look_up(re.split(r"[\d:|\t]", text)[0][:40])):
                    unread.append(text.strip())
    return {key: " or ".join(each) for key, each in attacks.items()}, unread


def _as_printed(weapon: re.Match[str]) -> str:
    critical = re.findall(r"1\d ?[-/] ?20|[x×]\d", weapon["rest"])
    details = "/".join([weapon["dice"], *(each.replace("/", "-") for each in critical)])
    return f"{weapon['name']} {weapon['bonus']} ({details}{weapon['added'] or ''})"
