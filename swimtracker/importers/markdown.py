"""Markdown and Obsidian notes as plain text.

Notes made from web pages are full of emphasis that no Markdown parser accepts
(`**During Combat **The…`), so the marks are taken out one by one instead of parsed.
"""

import html
import re

_LOOKS_MARKED = re.compile(r"\*\*|__|\[\[|\]\(|^#{1,6} |^> |\A---|^[-*] (?i:init)", re.M)
_FRONT_MATTER = re.compile(
    r"\A\s*---[ \t]*\n(?=[\w\"'-][^\n:]{0,80}:)(.*?)\n(?:---|\.\.\.)[ \t]*$", re.S | re.M
)
_MARKS = [
    (re.compile(r"!?\[\[(?:[^\[\]|\n]*\|)?([^\[\]|\n]*)\]\]"), r"\1"),
    (re.compile(r"\[([^\[\]\n]*)\]\((?:[^()\n]|\([^()\n]*\)){0,500}\)"), r"\1"),
    (re.compile(r"<sup>[^<]{0,40}</sup>|\[\^\w{1,20}\]"), ""),
    (re.compile(r"<br ?/?>"), "\n"),
    (re.compile(r"</?[a-z][^<>\n]{0,300}>"), ""),
    (re.compile(r"^(?:[ \t>]+|#+ |[-*+] (?=\D)|\[!\w+\][+-]?|```.*|title:)+", re.M), ""),
    (re.compile(r"\\(?=[^\w\s]|$)|[*`]+|==|(?<![^\W_])_+|(?<!_)_+(?![^\W_])", re.M), ""),
    (re.compile(r"&#?\w{1,8};"), lambda entity: html.unescape(entity[0])),
]


def front_matter(text: str) -> str:
    match = _FRONT_MATTER.match(text)
    return match[1] if match else ""


def as_text(text: str) -> str:
    """Text that has no sign of being Markdown comes back as it is."""
    if not _LOOKS_MARKED.search(text):
        return text
    text = _FRONT_MATTER.sub("", text)
    for mark, replacement in _MARKS:
        text = mark.sub(replacement, text)  # type: ignore[call-overload]
    return text
