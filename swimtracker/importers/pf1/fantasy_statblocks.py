"""Obsidian's Fantasy Statblocks, in the plugin's Pathfinder 1e layout."""

import re
from functools import partial

from swimtracker.errors import UserError
from swimtracker.importers import other_games
from swimtracker.importers.blocks.lists import LINE_MARK
from swimtracker.importers.blocks.phrases import SCORES
from swimtracker.importers.entries import Entries, PendingCreature
from swimtracker.importers.formats import markdown, notes
from swimtracker.importers.formats.tidy import label_key
from swimtracker.importers.pf1.creature import pending_creature
from swimtracker.importers.pf1.layout import join_abilities

_KEY = re.compile(r"(\w[\w -]{0,40}):(.*)")
_SPELL_HEADING = re.compile(rf"(?:^|(?<={LINE_MARK} ))((?:[A-Za-z]{{1,20}} )?)\(CL")
_ENTRIES = {
    "size": "size", "type": "type", "subtype": "subtypes", "ini": "init", "init": "init",
    "initiative": "init", "ac": "ac", "hp": "hp", "speed": "speed", "bab": "base_attack", "cmd": "cmd",
    "feats": "feats", "skills": "skills", "racialmodifiers": "racial", "specialqualities": "qualities",
    "sq": "qualities", "defensiveabilities": "defensive_abilities", "weak": "weaknesses",
    "weaknesses": "weaknesses", "savesother": "save_notes",
    "gear": "gear", "ecology": "gear", "monstercr": "cr", "cr": "cr", "monsterxp": "xp", "xp": "xp",
    "alignment": "alignment", "senses": "senses", "aura": "aura", "hd": "hit_dice",
    "saves": "saves", "dr": "dr", "immune": "immune", "resist": "resist", "sr": "sr", "melee": "melee",
    "ranged": "ranged", "space": "space", "reach": "reach", "specialattacks": "special_attacks", "cmb": "cmb",
    "languages": "languages", "specialabilities": "abilities",
}  # fmt: skip
_SPELL_LISTS = {
    "spelllikeabilities": "Spell-Like Abilities",
    "knownspells": "Spells Known",
    "spellsprepared": "Spells Prepared",
    "psychicmagic": "Psychic Magic",
}


def read(note: str, source: str) -> list[PendingCreature]:
    return [pending_creature(partial(_entries, block, source)) for block in notes.printed_statblocks(note)]


def _values(block: str) -> dict[str, str]:
    """Each outermost key's value, with whatever is nested under it run together."""
    values: dict[str, list[str]] = {}
    current: list[str] = []
    for line in block.splitlines():
        line = line.removeprefix("> ")
        keyed = _KEY.match(line)
        # A paragraph of a special ability may start with a label of its own.
        if keyed and current is values.get("specialabilities") and re.match("[A-Z][a-z]", keyed[1]):
            keyed = keyed if label_key(keyed[1]) in (*_ENTRIES, *_SPELL_LISTS) else None
        if keyed:
            current = values.setdefault(label_key(keyed[1]), [])
            line = keyed[2]
        if value := re.sub(r"^(?:- )?(?:name:|desc:)?", "", line.strip()).strip("\"' "):
            if current and not keyed and not line.lstrip().startswith("-"):
                current[-1] += f" {value}"
            else:
                current.append(value)
    return {
        key: markdown.without_marks(
            join_abilities(items) if key in ("specialabilities", *_SPELL_LISTS) else ", ".join(items)
        )
        for key, items in values.items()
    }


def _with_titles(lists: str, title: str) -> str:
    """Here a list of spells is headed by its caster level alone, or by a word such as `domain`."""
    titled, count = _SPELL_HEADING.subn(lambda found: f"{found[1].title()}{title} (CL", lists)
    return titled if count else f"{title} {lists}"


def _entries(block: str, source: str) -> Entries:
    values = _values(block)
    name = values.get("name") or values.get("monster") or values.get("creature", "")
    layout = values.get("layout", "").casefold()
    if "2e" in layout or "abilitymods" in values:
        raise UserError(f"{name[:60]}: {other_games.wrong_game('Pathfinder 2e')}")
    is_whole = "hp" in values and values.keys() & {"pf1estats", "stats"} and values.keys() & {"cmd", "bab"}
    if (parent := values.get("extends")) and not is_whole:
        raise UserError(
            f"{name[:60]}: this statblock inherits its figures from “{parent.strip('[]')[:60]}”. "
            "Drop the note that holds them, and then change what differs."
        )
    if "hp" not in values:
        raise notes.no_hit_points(name)
    if not ("1e" in layout or values.keys() & {"pf1estats", "cmd", "bab"}):
        raise UserError(f"{name[:60]}: {other_games.wrong_game('5E')}")

    entries = {"skills": ""}
    for key in values.keys() & _ENTRIES.keys():
        entries[_ENTRIES[key]] = ", ".join(
            values[other] for other in values if _ENTRIES.get(other) == _ENTRIES[key]
        )
    entries["casting"] = join_abilities(
        [_with_titles(values[key], title) for key, title in _SPELL_LISTS.items() if values.get(key)]
    )
    entries["hp_notes"] = ", ".join(
        f"{label} {values[key]}".strip()
        for key, label in (("hpextra", ""), ("fasthealing", "fast healing"), ("regeneration", "regeneration"))
        if values.get(key)
    )
    # Lists come as `Swim 4` here, and AC as `(armor +3)`.
    entries["racial"] = re.sub(r"(?i)\bswim:? \+?(\d+)", r"+\1 Swim", entries.get("racial", ""))
    entries["ac"] = re.sub(r"(?i)\b(armor|shield) (\+\d+)", r"\2 \1", entries.get("ac", ""))
    scores = (values.get("pf1estats") or values.get("stats", "")).strip("[]").split(",")
    entries |= {key: score.strip("\"' ") for key, score in zip(SCORES, scores, strict=False)}
    return Entries(source, name, "foe", entries)
