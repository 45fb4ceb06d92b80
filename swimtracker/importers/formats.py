"""Tells the formats apart by what is in them: a file's ending is often wrong, and a paste has none.

A reader that needs lxml or openpyxl is loaded when its format turns up.
"""

import re

from swimtracker.errors import UserError
from swimtracker.importers import fantasy_statblocks, foreign, markdown, script, sheet, statblock
from swimtracker.importers.entries import Part
from swimtracker.text import decode

EXPECTED = (
    "No creature was found. Expected a Pathfinder stat block from its name down to its Skills "
    "(with Init, AC and hp), or a table with a Name column and figures such as HP, Init or Swim."
)
_XML = re.compile(
    r"\s*(?:<[?!][^<>]*>\s*){0,10}<(?:document|ArrayOf\w+|Monsters?|CombatState|ExportData)\b"
    r"|\s*<\?xml(?![\s\S]{0,1000}<html)"
)
_HTML = re.compile(
    r"[\s\S]{0,2000}<(?:html|body|!doctype html)\b"
    r"|\s*<[\s\S]{0,20000}(?<=<)(?:div|p|br|table|span|b|h[1-6]|pre)[\s>/]",
    re.I,
)


def read_bytes(data: bytes, source: str, rules: str | None) -> list[Part]:
    if data.startswith(b"PK\x03\x04"):
        return _read_zip(data, source, rules)
    foreign.refuse_known_bytes(data)
    return read_text(decode(data), source, rules)


def read_text(text: str, source: str, rules: str | None) -> list[Part]:
    """At least one part, or a UserError."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise UserError("It is empty.")
    if _XML.match(text):
        return _read_xml(text, source)
    if _HTML.match(text):
        return read_html(text, source, rules)
    if script.is_script(text):
        foreign.refuse_known_text(text)
        return script.read(text, source)
    return _read_plain(text, source, rules)


def read_html(html: str, source: str, rules: str | None) -> list[Part]:
    from swimtracker.importers import web_page

    return _read_plain(web_page.as_text(html), source, rules)


def _read_plain(text: str, source: str, rules: str | None) -> list[Part]:
    prose = markdown.as_text(fantasy_statblocks.without_fences(text))
    parts = fantasy_statblocks.read(text, source) + statblock.read(prose, source)
    # A bestiary sheet may hold each whole stat block in a column of its own.
    if not parts or sheet.opens_with_header(text):
        parts = sheet.read_text(text, source, rules) or parts
    if parts:
        return parts
    foreign.refuse_known_text(text)
    raise UserError(EXPECTED)


def _read_xml(text: str, source: str) -> list[Part]:
    from swimtracker.importers import combat_manager, containers, herolab

    foreign.refuse_known_text(text)
    root = containers.parse_xml(text)
    parts = herolab.read_xml(root, source) if root.tag == "document" else combat_manager.read(root, source)
    if not parts:
        raise UserError("This XML file holds no Hero Lab character or Combat Manager monster.")
    return parts


def _read_zip(data: bytes, source: str, rules: str | None) -> list[Part]:
    from swimtracker.importers import containers, herolab

    with containers.open_zip(data) as archive:
        members = set(archive.namelist())
        if "index.xml" in members:
            if parts := herolab.read_portfolio(archive, source):
                return parts
            raise UserError("This Hero Lab portfolio has no characters.")
    if "xl/workbook.xml" in members:
        from swimtracker.importers import workbook

        return workbook.read(data, source, rules)
    if "word/document.xml" in members:
        raise UserError(f"This is a Word document. {foreign.COPY_INSTEAD}")
    if "content.xml" in members:
        raise UserError("This is an OpenDocument file. Save it as XLSX, CSV or text.")
    raise UserError(
        "This zip file is neither a Hero Lab portfolio nor a workbook. Unpack it and drop the folder."
    )
