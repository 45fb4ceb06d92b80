"""Text from a note, a wiki or a forum as plain lines, each knowing whether it was a heading."""

import re
from functools import lru_cache
from typing import NamedTuple

from swimtracker.importers.formats import markdown
from swimtracker.importers.formats.tidy import plain_characters

# Marks a heading's line, followed by its level, until the lines are split. Text never has it.
HEADING_MARK = "\ufdd0"
_SPOILER_LEVELS = (7, 8, 9)  # below Markdown's six, by how deep they are nested

_BBCODE_TAGS = (
    "b|i|u|color|colour|size|font|center|left|right|align|indent|url|quote|code|pre|list|ul|ol|ooc|smaller"
    "|bigger|big|small|dice|sub|sup|highlight|table|hr|floatleft|floatright|fieldset|columns?|div|span|tt|justify"
    "|glow|shadow"
)
_SPOILERS = "spoiler|sblock|collapse|hide"
_ARGUMENT = r"(?:[= ][^\[\]\n]{0,200})?"
_HAS_BBCODE = re.compile(rf"\[/(?:{_BBCODE_TAGS}|{_SPOILERS}|td|h\d)\]", re.I)
_SPOILER = re.compile(rf'\[(?P<closes>/)?(?:{_SPOILERS})(?:[= ]"?(?P<title>[^\[\]\n"]{{0,100}})"?)?\]', re.I)
_BBCODE = [
    (r"\[(img|s|strike|del)\][^\[]{0,500}\[/\1\]", ""),
    (r"(?<![a-z] )(?<!: )\[dice=([a-z ]{1,30})\]", r"\1 "),  # the roll's name may be its only label
    (r"\[h([1-6])\]", rf"\n{HEADING_MARK}\1"),
    (r"\[/t[dh]\]\s{0,50}", "\t"),
    (rf"\[tr{_ARGUMENT}\]\s{{0,50}}|\[/tr\]|\[/h[1-6]\]|\[\*\]|\[li\]|\[br\]", "\n"),
    (rf"\[/?(?:{_BBCODE_TAGS}|t[dh]|li){_ARGUMENT}\]", ""),
]
_HEADING = re.compile(
    r"^[ >]{0,8}(?:(?P<hashes>#{1,6}) |h(?P<digit>[1-6])\. |(?P<equals>={2,6}) ?(?=[^=\n]{1,80}={2,6} *$))",
    re.M,
)
_WIKI_TABLE = re.compile(r"^\{\|.{0,20000}?^\|\}", re.M | re.S)
_WIKI_MARKS = re.compile(r"'{2,5}(?=\w)|(?<=[\w:])'{3,5}|(?<=[a-z:])''|(?<=\|)_\. ")
_DOKUWIKI_ROW = re.compile(r"^[|^].*[|^] *$", re.M)
_INLINE_FIELD = re.compile(r"[\[(](\w[\w ]{0,30}):: ([^\[\]()\n]{1,60})[\])]")  # Obsidian's Dataview
_BOX_SIDE = re.compile("[│┃║]")


class Line(NamedTuple):
    text: str
    level: int = 0  # of a heading, from 1; an empty heading ends a spoiler


@lru_cache(maxsize=1)  # each game looks at the same text
def as_lines(text: str) -> list[Line]:
    """Tabs and runs of spaces stay, because they may line up a table."""
    if _HAS_BBCODE.search(text):
        text = _spoilers_as_headings(text)
        for tag, replacement in _BBCODE:
            text = re.sub(tag, replacement, text, flags=re.I)
    if "''" in text or "|_." in text:
        text = _WIKI_MARKS.sub("", text)
    if "^" in text:
        text = _DOKUWIKI_ROW.sub(lambda row: row[0].replace("^", "|"), text)
    if "::" in text:
        text = _INLINE_FIELD.sub(r"\1: \2;", text)
    if 0 < text.count("{|") < 100:
        text = _WIKI_TABLE.sub(_wiki_table, text)
    is_markdown = markdown.is_marked_up(text)
    text, headings = _HEADING.subn(_mark_heading, text)
    if is_markdown or headings:
        text = markdown.without_marks(text)
    return [_line(line) for line in _BOX_SIDE.sub("|", text).splitlines()]


def as_text(text: str) -> str:
    return join(as_lines(text))


def join(lines: list[Line]) -> str:
    return re.sub(r"\n\n\n+", "\n\n", "\n".join(line.text for line in lines)).strip("\n")


def _spoilers_as_headings(text: str) -> str:
    depth = 0

    def heading(tag: re.Match[str]) -> str:
        nonlocal depth
        own = max(0, depth - 1) if tag["closes"] else depth
        depth = own if tag["closes"] else own + 1
        return f"\n{HEADING_MARK}{_SPOILER_LEVELS[min(own, 2)]}{tag['title'] or ''}\n"

    return _SPOILER.sub(heading, text)


def _mark_heading(heading: re.Match[str]) -> str:
    return f"{HEADING_MARK}{heading['digit'] or len(heading['hashes'] or heading['equals'])}"


def _wiki_table(table: re.Match[str]) -> str:
    rows = re.split(r"\n\|-.*", table[0].partition("\n")[2].removesuffix("|}"))
    return "\n".join("\t".join(re.split(r"\n[|!]|\|\||!!", "\n" + row.strip())[1:]) for row in rows)


def _line(text: str) -> Line:
    level = 0
    if HEADING_MARK in text:
        if mark := re.match(rf"\s*{HEADING_MARK}([1-9])", text):
            level, text = int(mark[1]), text[mark.end() :].strip(" #=")
        text = re.sub(rf"{HEADING_MARK}\d?", "", text)
    return Line(plain_characters(text).rstrip(), level)
