"""Goes through a sheet line by line, and finds every figure that it mentions."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from swimtracker.importers.formats.markup import Line
from swimtracker.importers.formats.tidy import hyphens
from swimtracker.importers.limits import CREATURE_CHARS
from swimtracker.importers.pf1.homemade.lines import FIGURE, read_line
from swimtracker.importers.pf1.homemade.tables import Cell, cell_key, header_cells, read_row
from swimtracker.importers.pf1.homemade.values import Mention
from swimtracker.importers.pf1.homemade.vocabulary import Vocabulary

_LONE_FIGURE = re.compile(rf"\s*(?:{FIGURE})?\s*")
_CONTINUATION = re.compile(r"\W*(?:total|max(?:imum)?|normal|current)[ :=\t]+[+-]?\d", re.I)
_RULE = re.compile(r"[\s|:+=_─━═┼-]+")
_MAX_JOINED_LINES = 200


class ScannedLine(NamedTuple):
    text: str  # with plain hyphens
    start: int
    level: int  # of a heading
    mentions: list[Mention]


def scan(words: Vocabulary, lines: list[Line]) -> list[ScannedLine]:
    """A mention's place counts in the lines' texts, joined by line breaks."""
    texts = _with_tabs(hyphens("\n".join(line.text for line in lines))).split("\n")
    starts = [0, *accumulate(len(text) + 1 for text in texts)]
    scanned = [
        ScannedLine(text[:CREATURE_CHARS], start, line.level, [])
        for text, start, line in zip(texts, starts, lines, strict=False)
    ]
    for mention in sorted(_mentions(words, scanned), key=lambda each: each.start):
        scanned[bisect(starts, mention.start) - 1].mentions.append(mention)
    return scanned


def _mentions(words: Vocabulary, lines: list[ScannedLine]) -> Iterator[Mention]:
    header: list[Cell] = []
    index = header_index = 0
    while index < len(lines):
        line, end = lines[index], index + 1
        has_digits = bool(re.search(r"\d", line.text))
        is_rule = _RULE.fullmatch(line.text) or (header and not line.text and index == header_index + 1)
        found = read_row(words, header, line.text) if header and not is_rule else None
        if not is_rule and (found is None or not has_digits):
            cells = header_cells(words, line.text)
            # A skill with no figures is still a row of its table.
            is_blank_row = found is not None and sum(bool(cell_key(words, each.text)) for each in cells) == 1
            if not is_blank_row:
                header, header_index = cells, index
            end = _end_of_passage(words, lines, index)
            passage = " ".join(each.text for each in lines[index:end])
            found = read_line(words, passage) if re.search(r"\d", passage) else []
        yield from (each.moved(line.start) for each in found or ())
        index = end


def _end_of_passage(words: Vocabulary, lines: list[ScannedLine], start: int) -> int:
    """Lines that hold only a label or only a figure, as a copied web page's do, are read as one."""

    def is_lone(text: str) -> bool:
        return bool(_LONE_FIGURE.fullmatch(text[:100])) or cell_key(words, text) is not None

    end = start + 1
    while end < min(len(lines), start + _MAX_JOINED_LINES) and len(lines[end - 1].text) < 100:
        text = lines[end].text
        if not (_CONTINUATION.match(text) or (is_lone(text) and is_lone(lines[end - 1].text))):
            break
        end += 1
    return end


def _with_tabs(text: str) -> str:
    """A sheet saved as CSV has as many commas or semicolons in each line."""
    lines = [line for line in text[:CREATURE_CHARS].split("\n") if line.strip()]
    for separator in ",;":
        counts = [line.count(separator) for line in lines]
        is_unspaced = text.count(separator) > 4 * text.count(f"{separator} ")
        is_even = len(lines) > 5 and len(set(counts)) == 1
        if len(lines) > 1 and 2 * counts.count(0) < len(lines) and (is_unspaced or is_even):
            return text.replace(separator, "\t").replace('"', " ")
    return text
