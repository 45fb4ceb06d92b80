"""Stat blocks as text: from a web page, a PDF, a homebrew document or a note."""

import re
from functools import lru_cache, partial

from swimtracker.importers import other_games
from swimtracker.importers.blocks.page import Page, with_ends
from swimtracker.importers.entries import PendingCreature
from swimtracker.importers.formats import markdown, markup, notes
from swimtracker.importers.formats.tidy import hyphens
from swimtracker.importers.games import Sureness
from swimtracker.importers.limits import CREATURE_CHARS
from swimtracker.importers.pf2e import fantasy_statblocks, layout, own_sheets
from swimtracker.importers.pf2e.block import MARK, Block, plain_signs
from swimtracker.importers.pf2e.creature import pending_creature

_IN_A_BLOCK = re.compile(r"(?i)creature|perception|abilitymods|2e")
_IN_A_SHEET = re.compile(r"(?i)\bfort\b")
_FIRST_EDITION = re.compile(
    r"(?i)\b(?:cm[bd]|bab|base atk|touch|flat-?footed|cr \d|init(?:iative)?\W{0,3}[+-]\d)"
)


def sureness(text: str) -> Sureness:
    """A player's sheet with saves fits both editions, so the open game settles it."""
    if _IN_A_BLOCK.search(text) and _read_blocks(text, ""):
        return Sureness.CERTAIN
    if _FIRST_EDITION.search(text) or not _IN_A_SHEET.search(text):
        return Sureness.POSSIBLE
    return Sureness.CERTAIN if other_games.game_of_sheet(text) == own_sheets.TITLE else Sureness.SURE


def read(text: str, source: str) -> list[PendingCreature]:
    return _read_blocks(text, source) or own_sheets.READER.read(markup.as_lines(text), source, "", "", False)


def _read_blocks(text: str, source: str) -> list[PendingCreature]:
    blocks = (partial(_block, head, printed, source) for head, printed, _ in _cut_up(_prose(text)))
    return fantasy_statblocks.read(text, source) + list(map(pending_creature, blocks))


def foreign_parts(text: str) -> list[str]:
    page = _prose(text)
    found = _cut_up(page)
    above = page[: found[0][0].start] if found else ""
    parts = [above[other_games.start_of_block(above) :], *(after for _, _, after in found)]
    return list(filter(None, parts))


@lru_cache(maxsize=1)  # a text is first claimed, and then read
def _cut_up(page: str) -> list[tuple[layout.Head, str, str]]:
    """Each block's head, its own text, and any blocks of other games that follow it."""
    found = []
    for head, end in with_ends(layout.heads(hyphens(page)), page):
        cut = head.end + other_games.start_of_block(page[head.end : end])
        found.append((head, layout.own_part(page[head.start : cut].strip()), page[cut:end]))
    return found


def _prose(note: str) -> str:
    return Page(markup.as_lines(markdown.without_front_matter(notes.without_fences(note)))).text


def _block(head: layout.Head, printed: str, source: str) -> Block:
    entries = layout.split(plain_signs(printed[head.end - head.start : CREATURE_CHARS]))
    labelled = {each.label: layout.joined(each.lines) for each in entries if each.label}
    block = Block(source, head.name or "Unnamed creature", "foe", labelled | {"level": head.level}, printed)
    if not head.name:
        block.assumed["name"] = "No name was found."
    block.strikes = [layout.joined(each.lines) for each in entries if each.label == "strike"]
    block.spell_lists = [layout.joined(each.lines) for each in entries if each.label == "spells"]
    block.specials = [
        each.special._replace(text=layout.joined(each.lines)) for each in entries if each.special
    ]
    if block.specials and block.strikes and not re.search(MARK, printed):
        block.assumed["abilities"] = "The text has no action marks, so its actions are only listed as traits."
    return block
