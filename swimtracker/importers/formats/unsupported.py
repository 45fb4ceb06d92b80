"""Files that are recognized but can't be imported. Each refusal says what to do instead."""

import re

from swimtracker.errors import UserError

COPY_INSTEAD = "Copy the stat block's text and paste it instead."
_PICTURE = f"This is a picture, and text in pictures can't be read. {COPY_INSTEAD}"
_SIGNATURES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0": _PICTURE,
    rb"II\*\0|MM\0\*|....ftyp(?:hei|avi|mif)": _PICTURE,
    rb"\xd0\xcf\x11\xe0": "This is an old or password-protected Office file. Save it as XLSX, CSV or text.",
    rb"\{\\rtf": f"This is a rich text (RTF) file. {COPY_INSTEAD}",
    rb"SQLite format 3\0": "This is a saved encounter or a database, not a creature file.",
}
_FILES = {
    r"\APCGVERSION:": "This is a PCGen character, which holds choices but no totals. "
    "In PCGen, export it as XML, and drop that.",
    r'\A(?:\{|\[\s*\{).*"(?:prototypeToken|token|_stats|_id)"\s*:': "This is a Foundry VTT file, which "
    f"holds no totals: Foundry works them out as it runs. {COPY_INSTEAD}",
    r"\A(?:<[?!][^<>]*>\s*){0,5}<svg": _PICTURE,
}
_LINKS = re.compile(r"(?:https?://|www\.)\S", re.I)
_SHORTCUT = re.compile(r"^URL=|<key>URL</key>", re.M)


def refuse_known_bytes(data: bytes) -> None:
    for signature, message in _SIGNATURES.items():
        if re.match(signature, data, re.S):
            raise UserError(message)


def refuse_known_text(text: str) -> None:
    start = text[:1_000_000].lstrip()
    for marks, message in _FILES.items():
        if re.search(marks, start, re.S):
            raise UserError(message)


def refuse_link(text: str) -> None:
    """Called when nothing could be read, since a stat block may well start with its address."""
    start = text[:100_000].strip()
    if start.count("\n") < 20 and (_LINKS.match(start) or _SHORTCUT.search(start)):
        raise UserError(
            "This is a link, and swimtracker never goes online. "
            "Open the page, select the stat block, copy it, and paste it here."
        )
