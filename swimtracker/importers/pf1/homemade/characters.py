"""Divides a text among its characters, and chooses each one's figures from all that it mentions."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from swimtracker.importers.formats.markup import Line
from swimtracker.importers.pf1.homemade.names import find_name, name_on
from swimtracker.importers.pf1.homemade.scanner import ScannedLine, scan
from swimtracker.importers.pf1.homemade.values import Mention
from swimtracker.importers.pf1.homemade.vocabulary import Vocabulary

_NEARBY_LINES = 15  # of a creature's title, to its hit points
_TITLE_LINES = 200  # how far down a sheet its name is looked for
ASTRAY = "it stands among figures that may not be its own"


@dataclass
class Character:
    lines: list[Line] = field(default_factory=list)  # as they were written
    own: list[ScannedLine] = field(default_factory=list)  # less what is a companion's or another state's
    astray: list[ScannedLine] = field(default_factory=list)  # those of its own that may not be
    mentions: list[Mention] = field(default_factory=list)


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
        if (
            at in names
            and names[at].style == own.style
            and names[at].text.casefold() not in own.text.casefold()
        ):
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
