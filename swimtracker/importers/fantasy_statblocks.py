"""Obsidian's Fantasy Statblocks: `key: value` lines in a `statblock` fence or in front matter.

They look like YAML, but real notes are often not valid as that, so they are read by line.
"""

import re
from functools import partial

from swimtracker.errors import UserError
from swimtracker.importers import foreign, markdown, pathfinder
from swimtracker.importers.checking import part
from swimtracker.importers.entries import Entries, Part
from swimtracker.importers.tidy import bare

_FENCE = re.compile(r"(?:```|~~~) ?statblock[ \t]*\n(.*?)(?:```|~~~|\Z)", re.S | re.I)
_KEY = re.compile(r"(\w[\w ]{0,40}):(.*)")
_ENTRIES = {
    "size": "size", "type": "type", "subtype": "subtypes", "ini": "init", "init": "init",
    "initiative": "init", "ac": "ac", "hp": "hp", "speed": "speed", "bab": "base_attack", "cmd": "cmd",
    "feats": "feats", "skills": "skills", "racialmodifiers": "racial", "specialqualities": "qualities",
    "sq": "qualities", "defensiveabilities": "qualities", "weak": "qualities", "weaknesses": "qualities",
    "gear": "gear", "ecology": "gear",
}  # fmt: skip


def read(note: str, source: str) -> list[Part]:
    blocks = _FENCE.findall(note)
    if not blocks and re.search(r"(?im)^statblock: *true", front := markdown.front_matter(note)):
        blocks = [front]
    return [part("pf1", partial(_entries, block, source), pathfinder.work_out) for block in blocks]


def without_fences(note: str) -> str:
    return _FENCE.sub("", note)


def _values(block: str) -> dict[str, str]:
    """Each outermost key's value, with whatever is nested under it run together."""
    values: dict[str, list[str]] = {}
    current: list[str] = []
    for line in block.splitlines():
        line = line.removeprefix("> ")
        if keyed := _KEY.match(line):
            current = values.setdefault(bare(keyed[1]), [])
            line = keyed[2]
        if value := re.sub(r"^(?:- )?(?:name:|desc:)?", "", line.strip()).strip("\"' "):
            current.append(value)
    return {key: markdown.as_text(", ".join(lines)) for key, lines in values.items()}


def _entries(block: str, source: str) -> Entries:
    values = _values(block)
    name = values.get("name") or values.get("monster") or values.get("creature", "")
    layout = values.get("layout", "").casefold()
    if "2e" in layout or "abilitymods" in values:
        raise UserError(f"{name[:60]}: {foreign.wrong_game('Pathfinder 2e')}")
    if "hp" not in values:
        raise UserError(
            f"{name[:60]}: this statblock has no hit points. Drop the note that holds its figures."
        )
    if not ("1e" in layout or values.keys() & {"pf1estats", "cmd", "bab"}):
        raise UserError(f"{name[:60]}: {foreign.wrong_game('D&D 5e')}")

    entries = {"skills": "", "text": ". ".join(f"{key} {value}" for key, value in values.items())}
    for key in values.keys() & _ENTRIES.keys():
        entries[_ENTRIES[key]] = ", ".join(
            values[other] for other in values if _ENTRIES.get(other) == _ENTRIES[key]
        )
    # Lists come as `Swim 4` here, and AC as `(armor +3)`.
    entries["racial"] = re.sub(r"(?i)\bswim:? \+?(\d+)", r"+\1 Swim", entries.get("racial", ""))
    entries["ac"] = re.sub(r"(?i)\b(armor|shield) (\+\d+)", r"\2 \1", entries.get("ac", ""))
    scores = (values.get("pf1estats") or values.get("stats", "")).strip("[]").split(",")
    entries |= {key: score.strip("\"' ") for key, score in zip(("str", "dex", "con"), scores, strict=False)}
    return Entries(source, name, "foe", entries)
