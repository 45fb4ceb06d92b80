"""The words of a typed line, and how they abbreviate a name."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from swimtracker.core.fields import normalize
from swimtracker.core.refusal import Refusal

MAX_LINE = 2500
# Arithmetic with spaces in it is one word. A number straight after letters is its own, but for "d20".
_WORD = re.compile(r"(?:[(\d][^\s,]* [-−+*/×] )+[^\s,]+|[^\W\d]{2,}(?=\d+(?![^\s,]))|[^\s,]+")
_NUMBER = re.compile(r"[-−+(.]*d?\d")


class Word(NamedTuple):
    text: str  # normalized
    rest: str  # the line from here on, as it was typed
    bare: str  # without the brackets and colons that a name may have too
    is_number: bool


Words = Sequence[Word]


def split(line: str) -> Words:
    if len(line) > MAX_LINE:
        raise Refusal(f"A line holds at most {MAX_LINE} characters.", code="too-long")
    return [_word(normalize(each[0]), line[each.start() :].strip()) for each in _WORD.finditer(line)]


def _word(text: str, rest: str) -> Word:
    return Word(text, rest, text.strip("():") or text, bool(_NUMBER.match(text)))


def as_typed(words: Words, count: int) -> str:
    """The first so many, with their own letter case and commas."""
    whole = words[0].rest if words else ""
    return (whole[: len(whole) - len(words[count].rest)] if count < len(words) else whole).strip(" ,")


class Abbreviation(NamedTuple):
    length: int  # in words
    is_leading: bool  # it begins where the name does
    is_whole: bool  # it is the name, letter for letter


@lru_cache(maxsize=4096)
def _parts(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\s_,:()]+", normalize(name.removesuffix("…"))))


def abbreviation(words: Words, name: str) -> Abbreviation | None:
    """The longest start of `words` in which each begins a later word of the name: "cure mod"."""
    parts, count, first = _parts(name), 0, 0
    for at, part in enumerate(parts):
        if count == len(words):
            break
        word = words[count]
        # A number is never short for another: "skum 1" is not Skum 12.
        if part == word.bare or (part.startswith(word.bare) and not word.is_number):
            first, count = first if count else at, count + 1
    if not count:
        return None
    return Abbreviation(count, first == 0, tuple([word.bare for word in words[:count]]) == parts)


def best_matches(words: Words, names: Iterable[str], *, leading: bool = True) -> tuple[int, list[str]]:
    """How many words the best abbreviation has, and the names that it fits. A whole name beats any other."""
    found = {name: match for name in names if (match := abbreviation(words, name))}
    found = {name: match for name, match in found.items() if match.is_leading or not leading}
    best = max((_merit(match) for match in found.values()), default=(0, False, False))
    return best[0], [name for name, match in found.items() if _merit(match) == best]


def _merit(match: Abbreviation) -> tuple[int, bool, bool]:
    return match.length, match.is_whole, match.is_leading
