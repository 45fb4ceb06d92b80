"""Tells apart the characters on a page, and finds the name and the figures of each."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from swimtracker.importers.formats.markup import Line
from swimtracker.importers.sheets.scanner import ScannedLine, scan
from swimtracker.importers.sheets.values import Mention
from swimtracker.importers.sheets.vocabulary import Vocabulary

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


_NEARBY_LINES = 15  # of a creature's title, to its hit points
_TITLE_LINES = 200  # how far down a sheet its name is looked for
ASTRAY = "it stands among figures that may not be its own"


@dataclass
class Character:
    lines: list[Line] = field(default_factory=list)  # as they were written
    own: list[ScannedLine] = field(default_factory=list)  # less what is a companion's or another state's
    astray: list[ScannedLine] = field(default_factory=list)  # those of its own that may not be
    mentions: list[Mention] = field(default_factory=list)

    @property
    def own_text(self) -> str:
        return "\n".join(line.text for line in self.own if line.text.strip())


def find_characters(words: Vocabulary, lines: list[Line]) -> list[Character]:
    scanned = scan(words, lines)
    starts = _starts(words, scanned)
    return [
        _character(words, lines[start:end], scanned[start:end])
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)
    ]


def choose(words: Vocabulary, mentions: list[Mention]) -> tuple[dict[str, Mention], dict[str, str]]:
    """The figure that is taken for each key, and a mark for each that is in doubt."""
    by_key: dict[str, list[Mention]] = defaultdict(list)
    only_asides = all(each.is_aside for each in mentions)
    for each in mentions:
        by_key[each.key].append(each)
    if "hp" not in by_key and "current_hp" in by_key:
        by_key["hp"] = [each.doubted("those are its current ones") for each in by_key["current_hp"]]
    chosen, marks = {}, {}
    for key, found in by_key.items():
        best = min(found, key=lambda each: (each.is_aside, not each.is_total, each.start))
        is_taken = only_asides or not best.is_aside
        if is_taken:
            chosen[key] = best
        if key not in words.figures or not (title := words.figures[key].title):
            continue
        form = "+" if words.is_signed(key) else ""
        others = list(dict.fromkeys(f"{each.value:{form}}" for each in found if each.value != best.value))
        doubt = f"the text also gives {' and '.join(others[:3])}" if others else best.doubt
        if not is_taken:
            marks[key] = f"{best.value:{form}} isn't taken as its {title}, since it may not be its usual one."
        elif doubt:
            marks[key] = f"{best.value:{form}} is taken as its {title}, but {doubt}."
    return chosen, marks


def _starts(words: Vocabulary, lines: list[ScannedLine]) -> list[int]:
    """Another character starts at a name that is written like the first one's, and has hit points again."""
    starts, last_figure = [0], -1
    given: set[str] = set()
    for index, line in enumerate(lines):
        if not (keys := _main_figures(words, line).keys()) or _aside_from(words, line) == 0:
            continue
        if "hp" in given and keys & given and _give_hit_points(lines[index : index + _NEARBY_LINES]):
            between = range(max(last_figure + 1, index - _NEARBY_LINES), index + 1)
            own_lines = lines[starts[-1] : min(last_figure + 1, starts[-1] + _TITLE_LINES)]
            if (start := _another_name(words, lines, between, own_lines)) is not None:
                starts.append(start)
                given.clear()
        given.update(keys)
        last_figure = index
    return starts


def _another_name(
    words: Vocabulary, lines: list[ScannedLine], indexes: range, own_lines: list[ScannedLine]
) -> int | None:
    """Which of those lines names someone other than the character of `own_lines`."""
    names = {at: name for at in indexes if (name := name_on(words, lines, at))}
    own = find_name(words, own_lines)[0] if names else None
    if not own or any(_aside_from(words, lines[at]) is not None for at in indexes):
        return None
    for at in indexes:
        if lines[at].level and own.style.startswith("line"):
            return None  # what stands under a heading is a part of this sheet
        name = names.get(at)
        if name and name.style == own.style and name.text.casefold() not in own.text.casefold():
            return at
    return None


def _main_figures(words: Vocabulary, line: ScannedLine) -> dict[str, Mention]:
    return {
        each.key: each for each in reversed(line.mentions) if words.is_main(each.key) and not each.is_aside
    }


def _give_hit_points(lines: list[ScannedLine]) -> bool:
    return any(each.key == "hp" and not each.is_aside for line in lines for each in line.mentions)


def _aside_from(words: Vocabulary, line: ScannedLine) -> int | None:
    """Where the line turns to a companion or to another state, if it does."""
    either = rf"{words.companions}|{words.other_states}"
    if line.level and re.search(rf"(?i)\b(?:{either})\b", line.text[:100]):
        return 0
    opening = re.match(rf"(?i)\W{{0,20}}(?:\w+ )?(?:{either})\b", line.text)
    later = re.search(rf"\b(?=[A-Z])(?i:{words.companions})\b(?! ?[,;)])", line.text)
    return 0 if opening else later.start() if later else None


def _character(words: Vocabulary, written: list[Line], lines: list[ScannedLine]) -> Character:
    character = Character(written)
    given: dict[str, Mention] = {}
    is_astray = has_block = False
    for line, end in zip(lines, _own_parts(words, lines), strict=True):
        own = line._replace(
            text=line.text[:end], mentions=[each for each in line.mentions if each.start < line.start + end]
        )
        # After a second value, the rest of the paragraph may be about something else, such as a pet.
        figures = _main_figures(words, own)
        is_astray = is_astray and bool(line.text.strip()) and not _is_heading(words, line)
        given = figures | given
        is_astray = is_astray or any(
            each.value != given[key].value and each.is_total == given[key].is_total
            for key, each in figures.items()
        )
        if re.match(words.opens_block, line.text, re.I):
            is_astray, has_block = is_astray or (has_block and bool(given)), True
        character.mentions += [each.doubted(ASTRAY * is_astray) for each in own.mentions]
        character.mentions += [each._replace(is_aside=True) for each in line.mentions[len(own.mentions) :]]
        if end:
            character.own.append(own)
        if is_astray:
            character.astray.append(own)
    return character


def _own_parts(words: Vocabulary, lines: list[ScannedLine]) -> Iterator[int]:
    """For each line, how many of its characters come before any companion or other state."""
    title: ScannedLine | None = None  # of the aside that these lines are in
    has_hit_points = is_long = False
    for index, line in enumerate(lines):
        if title and title.level:
            title = None if 0 < line.level <= title.level else title
        elif title and (line.level or (not is_long and (not line.text.strip() or _is_heading(words, line)))):
            title = None
        end = 0 if title else _aside_from(words, line)
        if end == 0 and not title:
            # With no heading to show where it ends, a companion's whole sheet is taken to fill the rest.
            below = lines[index + 1 : index + _NEARBY_LINES]
            is_long = has_hit_points and not line.mentions and _give_hit_points(below)
            title = line if line.level or is_long or not re.search(r"\d|: *\w", line.text) else None
        has_hit_points = has_hit_points or (end != 0 and _give_hit_points([line]))
        yield len(line.text) if end is None else end


def _is_heading(words: Vocabulary, line: ScannedLine) -> bool:
    return bool(line.level or re.fullmatch(rf"(?i)\W{{0,40}}(?:{words.headings})\W{{0,40}}", line.text))
