"""Reads a sheet line by line, and its tables column by column."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from swimtracker.importers.formats.markup import Line
from swimtracker.importers.formats.tidy import blank_brackets, hyphens, label_key
from swimtracker.importers.limits import CREATURE_CHARS
from swimtracker.importers.sheets.lines import FIGURE, read_line, under_label
from swimtracker.importers.sheets.values import Mention
from swimtracker.importers.sheets.vocabulary import Vocabulary

# The headings of a column that holds the figure, the likeliest first.
_TOTALS = ("total", "totalbonus", "totalmod", "max", "maximum", "score", "value")
_LESS_SURE = ("bonus", "modifier", "mod", "ranks", "rank")
_LONGEST_ROW = 600


class Cell(NamedTuple):
    text: str
    start: int  # in its line


def cell_key(words: Vocabulary, text: str) -> str | None:
    """The key of the label that is all a cell holds, as in `Swim (Str)*` and `Max HP`."""
    plain = blank_brackets(text[:60])
    labels = words.labels_in(plain)
    if len(labels) != 1 or len(text) > 60:
        return None
    rest = label_key(plain[: labels[0].start] + plain[labels[0].end :])
    return labels[0].key if rest in ("", "current", "save", *_TOTALS, *_LESS_SURE) else None


def header_cells(words: Vocabulary, line: str) -> list[Cell]:
    """Nothing, unless the line names figures or the column that holds them."""
    if len(line) > _LONGEST_ROW or re.search(r"\d", line):
        return []
    for cells in _ways_to_split(line):
        known = [
            each
            for each in cells
            if cell_key(words, each.text) or label_key(each.text) in _TOTALS + _LESS_SURE
        ]
        if known and sum(bool(each.text) for each in cells) > 1 and (len(known) > 1 or _is_ruled(line)):
            return cells
    return []


def read_row(words: Vocabulary, header: list[Cell], line: str) -> list[Mention] | None:
    """None for a line that doesn't fit the header."""
    ways = _ways_to_split(line[:_LONGEST_ROW])
    if "\t" in line:  # the empty cells at its end have been trimmed
        ways[0] += [Cell("", 0)] * (len(header) - len(ways[0]))
    cells = next((each for each in ways if len(each) == len(header)), None)
    if not cells:
        return None
    labels = [(at, key) for at, cell in enumerate(cells) if (key := cell_key(words, cell.text)) is not None]
    if labels:
        return _labels_down(words, [label_key(each.text) for each in header], cells, labels)
    keys = [cell_key(words, each.text) or "" for each in header]
    has_words = any(
        key and re.match(r"\W*[^\W\d]{2}", cell.text) for key, cell in zip(keys, cells, strict=True)
    )
    if has_words or words.labels_in(blank_brackets(line)):
        return None
    # The first cell may name the row: a total, or else one of its parts, or a piece of armor.
    name = cells[0].text if not keys[0] and re.match(r"[^\W\d]", cells[0].text) else ""
    is_total = label_key(name) in _TOTALS
    is_aside = bool(name) and not is_total and not re.search(r"(?i)name|character", header[0].text)
    return [
        each._replace(is_aside=is_aside)
        for key, heading, cell in zip(keys, header, cells, strict=True)
        for each in under_label(words, key, heading.text + " total" * is_total, cell.text, cell.start)
    ]


def _labels_down(
    words: Vocabulary, headings: list[str], cells: list[Cell], labels: list[tuple[int, str]]
) -> list[Mention] | None:
    """A row has several labels where tables stand side by side."""
    # Beside a skill or a save, Str only says what that goes by.
    labels = labels[:1] + [(at, key) for at, key in labels[1:] if not words.is_score(key)]
    if any(headings[at] in _TOTALS + _LESS_SURE for at, _ in labels):
        return None  # the row is out of line with its header
    starts = [0, *(at for at, _ in labels[1:])]
    mentions = []
    for (_, key), start, end in zip(labels, starts, [*starts[1:], len(cells)], strict=True):
        row = dict(zip(headings[start:end], cells[start:end], strict=True))
        heading = next((each for each in _TOTALS + _LESS_SURE if each in row and row[each].text), None)
        if not heading or cell_key(words, row[heading].text) is not None:
            return None
        if words.is_score(key) and "ranks" in row:
            continue  # a skill that isn't wanted, and the score that it goes by
        said = "total" if heading in _TOTALS else heading
        found = under_label(words, key, said, row[heading].text, row[heading].start)
        figures = sum(bool(re.search(r"\d", each.text)) for each in row.values())
        may_be_a_part = heading in _LESS_SURE and (figures > 1 or row.keys() & set(_TOTALS))
        if may_be_a_part and not words.is_score(key):
            found = [each.doubted("its table gives no total") for each in found]
        mentions += found
    return mentions


def _is_ruled(line: str) -> bool:
    return bool(re.search(r"[|\t]|\S  +\S", line))


def _ways_to_split(line: str) -> list[list[Cell]]:
    if "|" in line or "\t" in line:
        separator = r"\|" if "|" in line else r"\t"
        pieces = re.finditer(rf"(?:^|(?<={separator}))[^{separator}]*", line)
        return [[Cell(each[0].strip(), each.end() - len(each[0].lstrip())) for each in pieces]]
    patterns = (r"\S+(?: \S+)*", r"\S+(?: \([^()]*\))?")  # wide gaps, and else any space
    return [[Cell(each[0], each.start()) for each in re.finditer(pattern, line)] for pattern in patterns]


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
