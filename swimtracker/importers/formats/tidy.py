"""Removes typography, so that the readers see plain characters."""

import re
import unicodedata
from functools import lru_cache

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_BRACKETS = re.compile(r"\([^()]*+\)|\[[^\[\]]*+\]")


def tidy(text: str) -> str:
    """`text` with no ligatures, invisible characters, blank lines or runs of spaces."""
    lines = (" ".join(plain_characters(line).split()) for line in text.splitlines())
    return "\n".join(filter(None, lines))


def plain_characters(line: str) -> str:
    """One line with no ligatures or invisible characters. Its tabs and spaces stay."""
    if line.isprintable() and unicodedata.is_normalized("NFKC", line):
        return line
    # Normalizing takes quadratic time on a long run of accents, so it is done a piece at a time.
    pieces = (unicodedata.normalize("NFKC", line[at : at + 500]) for at in range(0, len(line), 500))
    return _INVISIBLE.sub("", "".join(pieces))


def hyphens(text: str) -> str:
    """Every dash and minus sign as a hyphen. The length stays the same."""
    for dash in _DASHES:
        text = text.replace(dash, "-")
    return text


def joined(*parts: str | None, by: str = " ") -> str:
    """Those that aren't empty."""
    return by.join(filter(None, parts))


def without_brackets(text: str) -> str:
    """Brackets hold exceptions, as in `Swim +4 (+8 in rivers)`. They go two deep at most."""
    return _BRACKETS.sub(" ", _BRACKETS.sub(" ", text)) if "(" in text or "[" in text else text


def blank_brackets(text: str) -> str:
    """As `without_brackets`, but every other character keeps its place."""
    for _ in range(2):
        if "(" in text or "[" in text:
            text = _BRACKETS.sub(lambda bracket: " " * len(bracket[0]), text)
    return text


@lru_cache(maxsize=4096)
def label_key(label: str) -> str:
    """A heading or key as it is compared: `Swim_Speed (ft.)` is `swimspeed`."""
    return "".join(filter(str.isalnum, without_brackets(tidy(label[:100])).casefold()))


def title_case(name: str) -> str:
    """Books print names in capitals."""
    return re.sub(r"(?<=['’])S\b", "s", name.title()) if name.isupper() else name
