"""Files and stat blocks that we know but can't use, each refused by its name."""

import re

from swimtracker.errors import UserError
from swimtracker.importers.tidy import hyphens

COPY_INSTEAD = "Copy the stat block's text and paste it instead."
_PICTURE = f"This is a picture, and text in pictures can't be read. {COPY_INSTEAD}"
_SIGNATURES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0": _PICTURE,
    rb"II\*\0|MM\0\*|....ftyp(?:hei|avi|mif)": _PICTURE,
    rb"%PDF-": f"This is a PDF. Open it in a PDF reader. {COPY_INSTEAD}",
    rb"\xd0\xcf\x11\xe0": "This is an old or password-protected Office file. Save it as XLSX, CSV or text.",
    rb"\{\\rtf": f"This is a rich text (RTF) file. {COPY_INSTEAD}",
    rb"SQLite format 3\0": "This is a saved encounter or a database, not a creature file.",
}
_FILES = {
    r"\APCGVERSION:": "This is a PCGen character, which holds choices but no totals. "
    "Export a stat block from PCGen and drop that.",
    r'\A[{\[].*"(?:prototypeToken|token|_stats|_id)"\s*:': "This is a Foundry VTT file, which holds no "
    f"totals: Foundry works them out as it runs. {COPY_INSTEAD}",
    r"\A(?:<[?!][^<>]*>\s*){0,5}<svg": _PICTURE,
}
# What no Pathfinder 1e block says.
_GAMES = {
    "Starfinder": r"eac \d+[;,] kac \d",
    "D&D 3.5": r"\nhit dice:? ?\d+d\d[^\n]{0,40}\(\d+ hp\)|\nbase attack/grapple",
    "Pathfinder 2e": r"creature -?\d+\n(?:[^\n]{0,100}\n){0,12}?perception [+-]"
    r"|\nperception [+-]\d[^\n]{0,200}\n(?:[^\n]{0,300}\n){0,6}?str [+-]\d+, dex [+-]\d",
    "D&D 5e": r"passive perception:? \d|\narmor class:? \d+(?: \([^\n]{0,60})?\nhit points:? \d"
    r"|initiative [+-]\d+ \(\d+\)",
}
_LINKS = re.compile(r"(?:https?://|www\.)\S", re.I)
_SHORTCUT = re.compile(r"^URL=|<key>URL</key>", re.M)


def refuse_known_bytes(data: bytes) -> None:
    for signature, message in _SIGNATURES.items():
        if re.match(signature, data, re.S):
            raise UserError(message)


def refuse_known_text(text: str) -> None:
    """Called when nothing could be read, to say what the text is instead."""
    start = text[:1_000_000].lstrip()
    for marks, message in _FILES.items():
        if re.search(marks, start, re.S):
            raise UserError(message)
    lines = start.strip().splitlines()
    if len(lines) < 20 and (_LINKS.match(start) or _SHORTCUT.search(start)):
        raise UserError(
            "This is a link, and swimtracker never goes online. "
            "Open the page, select the stat block, copy it, and paste it here."
        )


def game_in(text: str) -> str | None:
    """The other game that tidied text has a stat block of, if any."""
    text = "\n" + hyphens(text).lower()
    return next((game for game, marks in _GAMES.items() if re.search(marks, text)), None)


def wrong_game(game: str, opening: str = "This is") -> str:
    return f"{opening} a {game} stat block, whose numbers don't fit Pathfinder 1e or NewEra."
