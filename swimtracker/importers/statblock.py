"""Pathfinder stat blocks as text, from a web page, a PDF column or Hero Lab.

A PDF breaks lines anywhere and drops the comma at a line's end, so an entry runs from its
label to the next label, whatever the lines do.
"""

import re
from functools import partial

from swimtracker.errors import UserError
from swimtracker.importers import blocks, foreign, pathfinder
from swimtracker.importers.checking import part
from swimtracker.importers.entries import Entries, Part, refusal
from swimtracker.importers.tidy import hyphens, tidy

_LONGEST_BLOCK = 20_000
_LONGEST_ENTRY = 2_000
_FLAGS = re.I | re.M

_LABELS = (
    "Melee|Ranged|Space|Special Attacks?|Spell-Like Abilities|Spells Known|Spells Prepared|Base Atk|Feats"
    "|Traits|Skills|Languages?|SQ|Special Qualities|Combat Gear|Other Gear|Gear|Environment|Organization"
    "|Treasure|Fort|Offense|OFFENSE|Speed|Spd"
)
_HEADINGS = "defenses?|offense|tactics|statistics|ecology|special abilities|description|-+"
_NEXT_ENTRY = re.compile(
    "|".join(
        [
            rf"\n(?i:{_LABELS})\b(?![^(\n]{{0,60}}\)|,|(?i: surge))",  # not a word that wrapped there
            rf"\n(?i:{_HEADINGS})$",
            r"\n[^\n,;]{1,50}\((?i:ex|su|sp)\)(?: \w|:|$)",  # a special ability
            r"\n[A-Z][a-z]* (?!of Hand)[a-z][^\n]{90}",  # prose
            # In a block that has lost its line breaks, only the capitals tell a label.
            rf"(?<!NPC) (?:{_LABELS}|Ecology|ECOLOGY|Special Abilities|Statistics|STATISTICS)\b",
        ]
    ),
    re.M,
)
_DASH_OR_NUMBER = r"(?=[+-]|\d)"


def _label(words: str, followed_by: str = "") -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A label as it starts a line, and as it stands anywhere."""
    rest = rf"(?:{words})(?![a-z])[.:]?\s?{followed_by}"
    return re.compile(rf"\n{rest}", _FLAGS), re.compile(rf"\b{rest}", _FLAGS)


_INIT = re.compile(r"init(?:iative)?[ :.]{0,3}\n?([+-]? ?\d+)", re.I)
_AC = _label("ac|armor class", r"(?=\d)")
_HP = _label("hp|hit points", r"(?=\d)")
_SPEED = _label(
    "speed|spd", r"(?=\d|-|none|(?:f ?l ?y|swim|sw\.|climb|burrow|land|base|jet)[^\n]{0,40}\s?\d)"
)
_SCORES = _label("str|strength", r"(?=(?:\d|-|,)[^\n]{0,40}\s?dex)")
_BASE_ATTACK = _label("base atk|base attack|bab", _DASH_OR_NUMBER)
_CMD = _label("cmd", _DASH_OR_NUMBER)
_FEATS = _label("feats?")
_SKILLS = _label(r"skills|skill(?= \w+ [+-]\d)")
_QUALITIES = _label("sq|special qualities")
_DEFENSES = _label("defensive abilit(?:y|ies)|weakness(?:es)?")
_GEAR = re.compile(r"\b(?:other\sgear|combat\sgear|(?<!npc\s)gear|treasure(?=\s|:))\b:?", re.I)
_FIGURE = re.compile(r"[+-]? ?\d{1,3},\d{3}\b|[+-]? ?\d+|-")
_HERO_LAB = re.compile(r"hero lab|^-{20}$", _FLAGS)


def read(text: str, source: str, name: str = "", side: str = "") -> list[Part]:
    """Every block in `text`. A `name` or `side` that the caller knows overrules the text's."""
    text = tidy(text)
    found = blocks.split(text)
    # Hero Lab prints no CR for a player's character.
    unrated_side = "party" if not all(block.rated for block in found) and _HERO_LAB.search(text) else "foe"
    game = foreign.game_in(text)
    parts = []
    for block in found:
        if not (game and _is_foreign(block)):
            its_side = side or ("foe" if block.rated else unrated_side)
            parts.append(part("pf1", partial(_entries, block, source, name, its_side), pathfinder.work_out))
    if game:
        parts.append(refusal(foreign.wrong_game(game, "It also holds" if parts else "This is")))
    return parts


def _is_foreign(block: blocks.Block) -> bool:
    """By its own first lines, because what follows them may be another creature."""
    return bool(foreign.game_in(block.body[: (_find(_HP, block.body, 0, 600) or 600) + 40]))


def speed_line(text: str) -> str:
    """The Speed entry of the one block in `text`."""
    body = hyphens(tidy(text[:_LONGEST_BLOCK]))
    return _entry(body, _find(_SPEED, body, 0))


def _entries(block: blocks.Block, source: str, name: str, side: str) -> Entries:
    name = name or _as_written(block.name)
    body = block.body[:_LONGEST_BLOCK]
    hp = _find(_HP, body, 0, 2500)
    if hp is None:
        raise UserError(
            f"{name[:60] or 'A block'}: the stat block ends before its hit points. Copy all of it."
        )

    entries = {**block.kind, "hp": _figure(body, hp), "text": body}
    if init := _INIT.match(body):
        entries["init"] = init[1]
    if (ac := _find(_AC, body, 0, hp) or _find(_AC, body, hp, hp + 200)) is not None:
        entries["ac"] = _figure(body, ac) + " " + "".join(re.findall(r"\([^()]*\)", body[ac:hp]))
    scores = _find(_SCORES, body, hp)
    entries["speed"] = _entry(body, _find(_SPEED, body, hp, scores or _LONGEST_BLOCK))
    qualities = [_entry(body, _find(_DEFENSES, body, hp, hp + 600))]

    if scores is not None:
        entries |= pathfinder.ability_scores("Str " + " ".join(body[scores : scores + 120].split()))
        entries["base_attack"] = _figure(body, _find(_BASE_ATTACK, body, scores, scores + 300))
        entries["cmd"] = _figure(body, _find(_CMD, body, scores, scores + 600))
    start = scores or hp
    entries["feats"] = _entry(body, _find(_FEATS, body, start, start + 700))
    skills = _find(_SKILLS, body, start, start + 2500)
    if skills is not None or entries.get("cmd"):  # a whole block with no Skills has none
        entries["skills"] = _entry(body, skills)
    qualities.append(_entry(body, _find(_QUALITIES, body, start)))
    entries["qualities"] = ", ".join(qualities)
    entries["gear"] = ", ".join(_entry(body, gear.end()) for gear in [*_GEAR.finditer(body, start)][:4])

    result = Entries(source, name or "Unnamed creature", side, entries)
    if not name:
        result.assumed["name"] = "The text starts below the stat block's title, so its name isn't known."
    return result


def _as_written(name: str) -> str:
    """Books print names in capitals."""
    return re.sub(r"(?<=['’])S\b", "s", name.title()) if name.isupper() else name


def _find(label: tuple[re.Pattern[str], ...], body: str, start: int, end: int = _LONGEST_BLOCK) -> int | None:
    """Where the entry with this label begins."""
    for pattern in label:
        if match := pattern.search(body, start, end):
            return match.end()
    return None


def _figure(body: str, start: int | None) -> str:
    figure = None if start is None else _FIGURE.match(body, start)
    return figure[0] if figure else ""


def _entry(body: str, start: int | None) -> str:
    if start is None:
        return ""
    end = _NEXT_ENTRY.search(body, start - 1, start + _LONGEST_ENTRY)
    return body[start : end.start() if end else start + _LONGEST_ENTRY]
