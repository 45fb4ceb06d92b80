"""The figures in a line of a sheet: after their labels, before them, or several of each in a row."""

import re

from swimtracker.importers.formats.tidy import blank_brackets
from swimtracker.importers.sheets.values import CONDITION, FEET, Mention, mention_of, read_value
from swimtracker.importers.sheets.vocabulary import Kind, Label, Vocabulary

FIGURE = rf"[+-]?\d{{1,4}}(?: ?/ ?[+-]?\d{{1,4}})?(?:{FEET})?(?: ?\([^()]{{0,40}}\))?"
_REACH_CHARS = 160  # how far from its label a figure is looked for
_MAX_IN_A_ROW = 12
# What may stand between a label and its figure.
_LEAD = (
    r"[\s:.=_*†|>✓✔]|\[[ x]?\]|\((?P<note>[^()]{1,40})\)(?=[\s:=|]*[+-]?\d)|-(?= [+-]|-+ ?[\d+])"
    r"|(?:total|normal|max(?:imum)?|cur(?:r|rent)?|score|mod(?:ifier)?|bonus|save|check|skill|is|of|x"
    r"|1?d20)\b|/(?=\s?(?:max|cur))"
)
_FIGURE_BEFORE = re.compile(rf"(?<![\w/+-])({FIGURE})[\s|]{{0,4}}$")
_FIGURE_ALONE = re.compile(rf"(?: ?\([A-Za-z]+\))?[\s|]*{FIGURE}[\s|]*")
_CLAUSE_END = re.compile(r"[,;•·]|\.\s+(?=[^\s(])|$")
_MORE = re.compile(
    rf"(?:[a-z]+)?, ?((?:[+-]?\d|{CONDITION})[^,;]{{0,30}})", re.I
)  # as in `Con 13, 15 with a belt`
_TOTAL = re.compile(r"max|total|full", re.I)
_LATER_TOTAL = re.compile(r"\b(?:total|max(?:imum|\.)?)[ :=\t]+([+-]?\d{1,4})\b(?! ?ranks)", re.I)
_IN_A_SENTENCE = re.compile(r"\b(?:of|to|on|for|vs\.?|against|from|per|can|may|must|she|he|it|you|i) $", re.I)


def read_line(words: Vocabulary, text: str) -> list[Mention]:
    plain = blank_brackets(text)
    # The Str of `Swim (Str)` is no label.
    labels = words.labels_in(re.sub(r"\([A-Za-z]+\)", lambda word: " " * len(word[0]), text))
    mentions: list[Mention] = []
    read_until = 0
    for index, label in enumerate(labels):
        if label.start < read_until:
            continue
        ahead = labels[index : index + _MAX_IN_A_ROW]
        before = _FIGURE_BEFORE.search(text, max(read_until, label.start - 60), label.start)
        if found := _in_a_row(words, text, ahead):
            read_until = found[-1].end
        elif before and _figures_come_first(text, ahead):
            read_until = label.end
            found = under_label(words, label.key, text[label.start : label.end], before[1], before.start())
            if re.search(r"[a-z] $", text[: before.start()][-2:]) and not _follows_label(
                labels, index, before
            ):
                found = [each.doubted("that may belong to the word before it") for each in found]
        elif label.key:
            found, read_until = _after_label(words, text, ahead)
            if before and not text[: before.start()].strip(" \t|"):
                found = [each.doubted("it has a number on each side") for each in found]
        in_brackets = plain[label.start] == " "
        in_a_sentence = bool(_IN_A_SENTENCE.search(text, max(0, label.start - 10), label.start))
        for each in found:
            # Brackets hold a touch AC as a rule, but a swim speed there is more likely a spell's.
            is_aside = in_a_sentence or (
                in_brackets and (words.is_main(each.key) or each.key == "swim_speed")
            )
            if not (in_brackets and words.is_score(each.key) and _is_a_part(words, text, label)):
                mentions.append(each._replace(is_aside=is_aside))
    return mentions


def under_label(words: Vocabulary, key: str, label: str, value: str, start: int) -> list[Mention]:
    """The figure in `value`, which stands at `start`. `label` has the words that go with it."""
    found = read_value(words, key, value)[0] if key else None
    return [_as_labelled(words, found, label, value).moved(start)] if found else []


def _as_labelled(words: Vocabulary, found: Mention, label: str, value: str) -> Mention:
    figure = words.figures.get(found.key)
    if not figure or found.is_total:
        return found
    if figure.kind is Kind.SKILL and re.search(r"(?i)\branks?\b", blank_brackets(label)):
        return found._replace(key=f"{found.key}_ranks")
    if figure.kind is Kind.SCORE and re.search(r"(?i)mod|bonus", label):
        return found._replace(key=f"{found.key}_mod")
    if _TOTAL.search(label):
        return found._replace(is_total=True)
    if figure.kind is Kind.POINTS and re.search(r"(?i)cur", label):
        return found._replace(key=f"current_{found.key}")
    if figure.in_feet and value[found.start].isdigit():
        if found.value >= 20 and found.value % 5 == 0:
            return found._replace(key=figure.in_feet).doubted("the text doesn't call it a speed")
        return found.doubted("with no sign, that may be its ranks or a speed")
    return found


def _in_a_row(words: Vocabulary, text: str, labels: list[Label]) -> list[Mention]:
    """`CMB/CMD +5/18`, `Str Dex Con 14 16 15` and `AC 16/13/13`."""
    keys, end = [labels[0].key], labels[0].end
    for label in labels[1:]:
        # After another label, a score's name only says what that figure goes by.
        goes_by = words.is_score(label.key) and not words.is_score(keys[0])
        if goes_by or not re.fullmatch(r"[\s/]{1,4}", text[end : label.start]):
            break
        keys, end = [*keys, label.key], label.end
    between = r"[\s/]{1,4}"
    if len(keys) == 1 and keys[0]:
        keys, between = list(words.figures[keys[0]].row), " ?/ ?"
    if len(set(keys)) < 2:
        return []
    row = re.compile(r"[\s:=|]*" + between.join([r"([+-]?\d{1,4})\b"] * len(keys))).match(text, end)
    if not row:
        return []
    doubt = "its labels and figures don't pair up" * bool(re.match(r"[\s/]+[+-]?\d", text[row.end() :][:9]))
    return [mention_of(key, row, group).doubted(doubt) for group, key in enumerate(keys, 1) if key]


def _figures_come_first(text: str, labels: list[Label]) -> bool:
    """`14 Str 16 Dex` ends in a label, whereas `Ranger 3 Str 14 Dex 16` ends in a figure."""
    last = labels[0]
    for label in labels[1:]:
        if not _FIGURE_ALONE.fullmatch(text, last.end, label.start):
            break
        last = label
    return not re.match(r"(?: ?\([^()]*\))?(?:\s*[:=]|[\s|*]*(?:- )?[+-]?\d)", text[last.end : last.end + 60])


def _follows_label(labels: list[Label], index: int, figure: re.Match[str]) -> bool:
    return index > 0 and labels[index - 1].end + 1 == figure.start()


def _after_label(words: Vocabulary, text: str, labels: list[Label]) -> tuple[list[Mention], int]:
    """The figure of the first label, and where its text ends."""
    label, limit = labels[0], labels[0].end + _REACH_CHARS
    key = label.key
    parts = rf"|(?P<part>{words.parts})\b" if words.is_signed(key) else "|(?P<part>(?!))"
    lead = re.compile(f"(?:{_LEAD}{parts})*", re.I).match(text, label.end, limit)
    assert lead
    start, doubt = lead.end(), ""
    if lead["part"] and not lead["part"].lower().startswith("rank"):
        doubt = "that may be only a part of it"
    elif (note := lead["note"]) and not re.search(
        rf"(?i)\b(?:{words.parts}|ft|feet|max|total|cur\w*)\b", note
    ):
        are_ranks = note.isdigit() and words.figures[key].kind is Kind.SKILL
        doubt = "" if are_ranks else f"the text adds “{note}”"
    if dash := re.compile(r"- ?(?=\d)").match(text, start):
        is_spaced, is_joined = dash[0].endswith(" "), start == label.end
        if words.is_signed(key) and (is_spaced or is_joined):
            doubt = "the dash before it may or may not be a minus sign"
        if is_spaced or (is_joined and not words.is_signed(key)):
            start = dash.end()

    end = _end_of_value(words, text, start, [each for each in labels if each.start >= start])
    value = text[start:end]
    found, length = read_value(words, key, value)
    mentions = []
    if (more := _MORE.match(text, end)) and not any(
        more.start(1) <= each.start < more.end() for each in labels
    ):
        doubt = doubt or f"the text adds “{more[1].strip()}”"
    if found:
        qualifier = re.search(r"(?i)\b(?:max\w*|total|full|cur\w*)[ ._-]*$", text[: label.start][-12:])
        said = (qualifier[0] if qualifier else "") + text[label.start : start]
        mentions.append(_as_labelled(words, found.doubted(doubt), said, value).moved(start))
    # As in `HP 11, max 28` and `Swim 3 ranks, +2 Str, total +7`.
    next_label = next((each.start for each in labels[1:] if not _is_a_part(words, text, each)), limit)
    if not words.is_score(key) and (total := _LATER_TOTAL.search(text, start, min(next_label, limit))):
        mentions.append(mention_of(key, total, 1)._replace(is_total=True))
    return mentions, start + length if found else label.end


def _end_of_value(words: Vocabulary, text: str, start: int, labels: list[Label]) -> int:
    """At the end of the clause, or at the next label. In a sum, as in `10 + 3 Dex`, a part ends nothing."""
    plain = blank_brackets(text[start : start + _REACH_CHARS])
    clause = _CLAUSE_END.search(plain)
    assert clause
    labels = [each for each in labels if plain[each.start - start : clause.start()][:1].strip()]
    if not labels:
        return start + clause.start()
    first = labels[0]
    has_operator = re.search(r"\d.*[+=]", plain[: first.start - start])
    is_sum = has_operator or re.match(r" ?[+=] ", text[first.end : first.end + 3])
    others = (each.start for each in labels if not (is_sum and _is_a_part(words, text, each)))
    return next(others, start + clause.start())


def _is_a_part(words: Vocabulary, text: str, label: Label) -> bool:
    """As in `+3 Dex` and `+ Dex 3`. In `14 +2 Dex 16`, Dex has a figure of its own."""
    is_added = text[: label.start].endswith(("+ ", "= "))
    has_figure = re.match(r"[ :]+\d", text[label.end : label.end + 4])
    return bool(
        re.fullmatch(words.parts, text[label.start : label.end], re.I) and (is_added or not has_figure)
    )
