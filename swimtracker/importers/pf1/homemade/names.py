"""Which words of a sheet are its character's name."""

import re
from typing import NamedTuple

from swimtracker.importers.pf1.homemade.scanner import ScannedLine
from swimtracker.importers.pf1.homemade.vocabulary import Vocabulary

_NAME_WORDS = r"(?:(?:character|char|full)[ _]?)?name|character|title"
_LABELLED = re.compile(rf"\W{{0,20}}(?:{_NAME_WORDS}) *[:=|\t][ :=|\t\"]*", re.I)
_LONE_LABEL = re.compile(rf"\W{{0,20}}(?:{_NAME_WORDS})\W{{0,20}}", re.I)
_DECORATION = re.compile(r"(?i)[^\w\"“]*(?:(?:character sheet|about)\W+)?")
_END_OF_NAME = r"[,;:|\t(\[•·=]| - |  |\s[^\w\s\"“'&]|$"
_JOINING_WORD = re.compile(r"of|the|v[ao]n|d[aeiu]|l[ae]|[a-z]{1,2}['’-].+")
# What else heads a column or a box on any game's sheet.
_NOT_A_NAME = (
    r"name|character|sheet|player|class(?:es)?|race|level|stats?|value|score|mod|total|ranks|summary|notes?"
    r"|damage|background|description|info|crunch|current|and"
)
_LINES_SEARCHED = 60


class Name(NamedTuple):
    text: str
    start: int
    style: str  # how it is written; on a page of several sheets, all the names are written alike
    is_whole: bool  # nothing that may be a part of it was left off


def find_name(words: Vocabulary, lines: list[ScannedLine]) -> tuple[Name | None, bool]:
    """The likeliest name, and whether it is beyond doubt."""
    lines = [line for line in lines if line.text.strip()][:_LINES_SEARCHED]
    first_figure = next((line.start + len(line.text) for line in lines if line.mentions), 0)
    names = [name for index in range(len(lines)) if (name := name_on(words, lines, index))]
    above = [name for name in names if name.start < first_figure]
    labelled = [name for name in names if name.style == "label"]
    if labelled and (labelled[0] in above or not above):
        titles = [name.text for name in above if name.style == "heading 1"]
        return labelled[0], labelled[0].is_whole and titles[:1] in ([], [labelled[0].text])
    if not above:
        return next(iter(names), None), False
    best = next((name for name in above if name.style == "heading 1"), above[0])
    opens_sheet = best.start <= lines[0].start + len(lines[0].text)
    stands_alone = opens_sheet and len({name.text.casefold() for name in above}) == 1
    return best, best.is_whole and (stands_alone or best.style == "heading 1")


def name_on(words: Vocabulary, lines: list[ScannedLine], index: int) -> Name | None:
    line, text = lines[index], lines[index].text[:300]
    label = _LABELLED.match(text)
    is_labelled = bool(label or (index and _LONE_LABEL.fullmatch(lines[index - 1].text)))
    lead = label or _DECORATION.match(text)
    assert lead
    rest = text[lead.end() :]
    next_label = r"| \w+:" * bool(label)  # as in `Name: Wenna Race: Human`
    end = re.search(f"{_END_OF_NAME}|{words.after_name}{next_label}", rest, re.I)
    assert end
    figures = [each.start for each in words.labels_in(rest) if re.match(r"[\s:=.]*[+-]?\d", rest[each.end :])]
    name = rest[: min([end.start(), *figures])].strip(' "' if label else " ")
    left_off = rest[len(name) :]
    is_an_entry = re.match(r":| [+-]\d", left_off) and not line.mentions and not label
    if is_an_entry or not _could_be_a_name(words, name, is_labelled):
        return None
    is_whole = not re.search(r"[^\W\d]", left_off) or bool(
        figures or label or re.search(rf"(?i)\b(?:{words.descriptions})\b|{words.after_name}", left_off)
    )
    style = "label" if is_labelled else f"heading {line.level}" if line.level else "line"
    style += ":" * (style == "line" and left_off.startswith(":"))
    return Name(name, line.start + lead.end(), style, is_whole)


def name_of_file(file: str) -> str:
    """`wenna_tarrow.md` gives Wenna Tarrow. A paste has no file's ending, and gives nothing."""
    name = re.sub(r"[_-]+", " ", file.rpartition(".")[0]).strip()
    return name.title() if name.islower() else name


def _could_be_a_name(words: Vocabulary, text: str, is_labelled: bool) -> bool:
    others = (_NOT_A_NAME, words.headings, words.descriptions, words.companions, words.other_states)
    unknown = re.sub(rf"(?i)\b(?:{'|'.join(others)})\b", "", text)
    for label in reversed(words.labels_in(unknown)):
        unknown = unknown[: label.start] + unknown[label.end :]
    if not re.search(r"[^\W\d_]", unknown) or len(text) > 80:
        return False
    each_word = text.split()
    return is_labelled or (
        len(each_word) <= 6
        and not (text[0].islower() or each_word[-1].islower() or re.search(r"[\d+]|\w{3}[.!?]$", text))
        and all(not word[0].islower() or _JOINING_WORD.fullmatch(word) for word in each_word)
    )
