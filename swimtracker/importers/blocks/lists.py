"""The items in a line such as `constrict (tail, 2d6+4), ink cloud, sneak attack +2d6`."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

LINE_MARK = "¶"  # an entry is one line, so this stands where its source began a new one
_MAX_ITEMS = 200
_BRACKET = re.compile(r"\([^()]{0,400}+\)|\((?:[^()]|\([^()]{0,200}\)){0,400}\)|\[[^\[\]]{0,200}\]")
_SEPARATOR = re.compile(rf"[,;{LINE_MARK}]")
_END_OF_NAME = re.compile(r" ?[(\[]| (?=[+-]?\d)")
# The letters of a raised footnote mark land right after the word, as in fog cloudD.
_FOOTNOTE = re.compile(r"(?<=[a-z]{2})[A-Z]{1,4}\b|\[[A-Z]\w{0,5}\]|[*†‡]")
_BEFORE_MORE = re.compile(r"(?:^| )(?:and|or|of|to|from|with|the|against|vs\.|greater|lesser|mass)$", re.I)


class Item(NamedTuple):
    name: str
    details: str  # the figures and brackets after its name, with commas for the brackets
    printed: str


def masked(text: str) -> str:
    """`text` with the inside of each bracket as underscores, so that a search passes over it."""
    if "(" not in text and "[" not in text:
        return text
    return _BRACKET.sub(lambda bracket: f"({'_' * (len(bracket[0]) - 2)})", text)


def sections(headings: Iterable[re.Match[str]], text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each heading, with the text from its end to the next one."""
    for heading, following in pairwise([*headings, None]):
        assert heading
        yield heading, text[heading.end() : following.start() if following else None]


def parts(line: str) -> list[str]:
    """What stands between the commas and semicolons that are outside brackets."""
    cuts = [-1, *(each.start() for each in _SEPARATOR.finditer(masked(line))), len(line)][: _MAX_ITEMS + 1]
    found = (line[start + 1 : end].strip() for start, end in pairwise(cuts))
    return [each.removeprefix("and ") for each in found if any(map(str.isalnum, each))]


def items(line: str) -> list[Item]:
    return [item(each) for each in parts(line)] if line else []


def item(printed: str) -> Item:
    printed = _FOOTNOTE.sub("", printed).strip()
    end = _END_OF_NAME.search(printed)
    if not end or not printed[:1].isalpha():
        return Item(printed.rstrip("."), "", printed)
    rest = _BRACKET.sub(lambda bracket: f"\n{bracket[0][1:-1]}\n", printed[end.start() :])
    details = ", ".join(filter(None, (each.strip(" (") for each in rest.split("\n"))))
    return Item(printed[: end.start()], details, printed)


def unwrapped(text: str, is_name: Callable[[str], bool]) -> str:
    """A list as one line. A copy from a PDF may lose the comma at a line's end, and gets it back."""
    if "\n" not in text:
        return text
    lines, plain = text.split("\n"), masked(text)
    joined, position = [lines[0]], len(lines[0])
    for line in lines[1:]:
        before = re.split(r"[,;]|(?<=day|ill|ant)-", "".join(joined[-6:])[-100:])[-1].strip()
        if before.endswith("-"):
            joined.append("")
        else:
            joined.append(", " if plain[position] == "\n" and _is_between(before, line, is_name) else " ")
        joined.append(line)
        position += len(line) + 1
    return "".join(joined)


def _is_between(before: str, line: str, is_name: Callable[[str], bool]) -> bool:
    """Whether a line break stands between two items."""
    if not before or not line[:1].isalpha() or _BEFORE_MORE.search(before):
        return False
    if before[-1] in ")0123456789":
        return True
    last, first = item(before).name.lower(), item(_SEPARATOR.split(line[:100])[0]).name.lower()
    words = first.split()
    if any(is_name(" ".join([last, *words[:count]])) for count in range(1, len(words) + 1)):
        return False
    return is_name(last) or (is_name(first) and " " in last and " " in first)
