"""The figure in the text after a label, or in a table's cell: `16`, `11/28`, `10+3+3=16`, `3 ranks (+7)`."""

import re
from typing import NamedTuple

from swimtracker.d20.model import ability_modifier
from swimtracker.importers.formats.sums import NUMBER, as_int, stated_total
from swimtracker.importers.formats.tidy import blank_brackets
from swimtracker.importers.sheets.vocabulary import Kind, Vocabulary

FEET = r" ?-?(?:f ?t\b\.?|feet\b|foot\b|['’])"
_LOST_AND_FULL = re.compile(r"(-?\d{1,4}) ?(?:/|(?:out )?of) ?(\d{1,4})(?![\dd/])", re.I)
_DICE = re.compile(r"^\d+d\d+(?:[+-]\d+)?", re.I)
_RANKS = re.compile(r"\+?(\d\d?) ?ranks?\b", re.I)
_NO_SCORE = re.compile(r"(?:-+|none|n/a)(?! ?[\w+-])", re.I)
CONDITION = r"(?:with(?:out)?|w/o?|when|while|if|in)\b"
_QUALIFIER = re.compile(
    rf"[ (]*(?:{CONDITION}|(?:on|to|from|for|bonus|base|current\w*|left|m|met[er]+s?|sq\w*)\b)(?! ?:)", re.I
)


class Mention(NamedTuple):
    """One place where a sheet gives a figure."""

    key: str
    value: int
    start: int
    end: int
    doubt: str = ""  # why it may be wrong, to follow "+7 is taken as its Swim, but"
    is_total: bool = False  # the sheet calls it the total or the maximum
    is_aside: bool = False  # it stands in brackets, in a sentence, or with a companion or another state

    def doubted(self, doubt: str) -> "Mention":
        return self._replace(doubt=self.doubt or doubt)

    def moved(self, by: int) -> "Mention":
        return self._replace(start=self.start + by, end=self.end + by)


def mention_of(key: str, number: re.Match[str], group: int = 0) -> Mention:
    return Mention(key, as_int(number[group]), *number.span(group))


def read_value(words: Vocabulary, key: str, text: str) -> tuple[Mention | None, int]:
    """The figure that `text` starts with, and how many of its characters belong to that."""
    figure = words.figures[key]
    if figure.kind is Kind.SCORE and (dash := _NO_SCORE.match(text)):
        return Mention(key, 0, *dash.span()), dash.end()
    if figure.in_feet and re.match(rf"\d+{FEET}", text):
        return read_value(words, figure.in_feet, text)
    if figure.kind is Kind.POINTS and (pair := _LOST_AND_FULL.match(text)):
        first, second = mention_of(key, pair, 1), mention_of(key, pair, 2)
        if first.value > second.value:
            return first.doubted(f"{second.value} may be the full ones"), pair.end()
        return _with_what_follows(words, second._replace(is_total=True), text, pair.end()), pair.end()
    if re.match(r"[+-]? ?\d", text) and (total := stated_total(text)):
        stated = mention_of(key, total)._replace(is_total=True)
        has_changed = re.search("[>→]", text) or (figure.kind is Kind.POINTS and "-" in text[: total.start()])
        return stated.doubted("the text also gives what it was before" * bool(has_changed)), len(text)
    text = _DICE.sub(lambda dice: " " * len(dice[0]), text)

    # Numbers belong together up to the first word that isn't the name of a part.
    run = re.match(rf"(?:[\s\d|/*+-]|\b(?:{words.parts})\b)*(?:{FEET})?", blank_brackets(text), re.I)
    assert run
    found = _one_of(words, key, text[: run.end()])
    if found and found.key == key:
        found = _with_what_follows(words, found, text, run.end())
    return found, found.end if found and "(" in text[found.end : run.end()] else run.end()


def _one_of(words: Vocabulary, key: str, run: str) -> Mention | None:
    kind = words.figures[key].kind
    # A number that has a bracket to itself counts too, as in `+2 (14)`.
    plain = blank_brackets(re.sub(r"[(\[]([+-]?\d+)[)\]]", r" \1 ", run))
    ranks = _RANKS.search(plain) if kind is Kind.SKILL else None
    numbers = [mention_of(key, each) for each in NUMBER.finditer(plain)]
    if ranks and len(numbers) == 1:
        return mention_of(f"{key}_ranks", ranks, 1)
    if not numbers:
        return None
    first, last = numbers[0], numbers[-1]
    if re.search(r"\d\+\d|\w \+ \d", plain) and not re.search(r"[|\t/]", plain[: last.end]):
        total = sum(each.value for each in numbers)
        return Mention(key, total, first.start, last.end, "that is the sum of its parts")
    numbers = [each for each in numbers if not (ranks and each.start == ranks.start())]
    signed = [each for each in numbers if run[each.start] in "+-"]
    if kind is Kind.SCORE:
        if len(signed) == len(numbers):
            return first._replace(key=f"{key}_mod")
        best = max((each for each in numbers if each not in signed), key=lambda each: each.value)
        numbers = [best, *(each for each in numbers if each.value != ability_modifier(best.value))]
    elif words.is_signed(key):
        best = (signed or numbers)[0]
    elif first in signed and first.value < 10:
        return None  # a bonus to it
    else:
        best = first
    other = next((each for each in numbers if each.value != best.value), None)
    return best.doubted(f"{run[other.start : other.end]} stands beside it") if other else best


def _with_what_follows(words: Vocabulary, found: Mention, text: str, end: int) -> Mention:
    """A bracket with several numbers, or with the name of a part, only shows the working."""
    bracket = re.match(rf"(?:{FEET})? ?[(\[]([^()\[\]]*)[)\]]", text[found.end :])
    if bracket and (note := bracket[1]) and NUMBER.search(note) and re.search(r"[^\W\d]", note):
        names_a_part = re.search(rf"(?i)\b(?:{words.parts}|vs|against|sq\w*)\b|\dd\d", note)
        if re.search(rf"(?i)\b{CONDITION}", note) or (len(NUMBER.findall(note)) == 1 and not names_a_part):
            return found.doubted(f"the text adds “{note[:30]}”")
    rest = text[end:]
    if _QUALIFIER.match(rest) or re.match(rf"(?i)[ (]*(?:{words.other_states})\b", text[found.end :]):
        return found.doubted(f"the text adds “{(rest or text[found.end :]).strip(' ()')[:30]}”")
    if words.figures[found.key].kind is Kind.SKILL and re.match(
        rf"(?i) (?:{words.parts})\b", text[found.end :]
    ):
        return found.doubted("that may be only a part of it")
    return found
