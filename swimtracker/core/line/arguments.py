"""Reads the words after a verb as the keys of a step. A field's own key, and its choices, are its words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from swimtracker.core import queries
from swimtracker.core.amounts import read_amount, read_hit_points
from swimtracker.core.durations import duration_in, in_words, is_unit
from swimtracker.core.fields import Field, read_value
from swimtracker.core.line.names import creatures_at, names
from swimtracker.core.line.words import Words, as_typed, best_matches
from swimtracker.core.model.state import Creature
from swimtracker.core.offers import Focus
from swimtracker.core.refusal import Refusal

_FILLERS = frozenset({"on", "to", "at", "with", "and", "for", "the", "by", "toward", "after", "against"})
_NUMERIC = ("number", "amount", "dice")
_FEET = ("ft", "feet")


class Incomplete(Refusal):
    """The line needs more. Each of `suggestions` would be a way to go on."""

    def __init__(self, reason: str, suggestions: Iterable[str] = ()) -> None:
        super().__init__(reason, code="incomplete")
        self.suggestions = tuple(suggestions)


@dataclass
class Arguments:
    values: dict[str, Any] = field(default_factory=dict)  # by attribute
    said: list[str] = field(default_factory=list)  # each in words, for the preview
    named: list[list[Creature]] = field(default_factory=list)  # for each name that no key came before
    picks: list[str] = field(default_factory=list)  # numbers that tick or untick one of a list

    @property
    def everyone(self) -> list[Creature]:
        return list({each.id: each for group in self.named for each in group}.values())


def one_of(focus: Focus, creatures: Sequence[Creature]) -> Creature:
    """Of several with one name, its target or else the nearest."""
    state, actor = focus.state, focus.actor
    return min(
        creatures,
        key=lambda each: (
            each is actor,
            each is not focus.enemy,
            not queries.conscious(state, each),
            queries.distance(state, actor, each),
        ),
    )


def with_its_value(focus: Focus, name: str, words: Words) -> tuple[str, Words]:
    """An effect's name as in "frightened 2", where the game gives it a value, and the words after that."""
    is_bare = words and words[0].is_number and not re.search("[a-ce-z]", words[0].text)
    if is_bare and focus.state.rules.takes_value(name) and not (words[1:] and is_unit(words[1].text)):
        return f"{name} {words[0].text}", words[1:]
    return name, words


def read_arguments(
    focus: Focus,
    fields: Iterable[Field],
    words: Words,
    positional: Sequence[str] | None = None,
    *,
    has_picks: bool = False,
) -> Arguments:
    """A bare number goes to the first free key in `positional`: by default, to any that takes one."""
    reader = _Reader(focus, {each.key: each for each in fields if each.key not in focus.state.rules.unused})
    if positional is None:
        positional = [
            key for key, each in reader.fields.items() if each.kind in _NUMERIC and key != "modifier"
        ]
    while words:
        if has_picks and (pick := re.fullmatch(r"#?([0-9]{1,9})", words[0].text)):
            reader.found.picks.append(pick[1])
            words = words[1:]
        else:
            words = words[reader.take(words, positional) :]
    return reader.found


class _Reader:
    """Each `take` method returns how many words it has used."""

    def __init__(self, focus: Focus, fields: dict[str, Field]) -> None:
        self.fields, self.found, self._focus = fields, Arguments(), focus
        self._text = fields.get("text")
        self._words: dict[str, tuple[Field, Any]] = {}  # each that is a value by itself
        for key, each in fields.items():
            if each.kind == "switch":
                self._words |= dict.fromkeys((key, *each.about.names), (each, True))
                self._words[f"no {key}"] = each, False
            elif each.kind == "choice":
                spellings = (*each.choices, *each.about.names)
                self._words |= {
                    word: (each, value) for word, value in zip(spellings, 2 * each.choices, strict=False)
                }
            elif each.kind == "text":
                self._words |= {word: (each, word) for word in each.about.names}
            elif each.kind == "effects":
                self._words = {name: (each, name) for name in focus.state.rules.presets} | self._words

    def take(self, words: Words, positional: Sequence[str]) -> int:
        first = words[0]
        if first.is_number:
            return self._take_number(words, positional) or self._take_text(words)
        if count := self._take_keyed(words) or self._take_word(words, whole=True):
            return count
        if self._text and (
            self._text.required or not any(e.kind == "creature" for e in self.fields.values())
        ):
            return self._take_text(words)
        if first.text in _FILLERS and len(words) > 1:
            return 1
        return self._take_name(words) or self._take_word(words, whole=False) or self._take_text(words)

    def _set(self, field: Field, value: Any, said: str) -> None:
        label = self._focus.state.rules.in_terms(field.about.label)
        if field.attribute in self.found.values:
            raise Refusal(f"{label} is given twice.", code="given-twice")
        try:
            self.found.values[field.attribute] = read_value(field, value)
        except Refusal as refusal:
            reason = str(refusal).removeprefix(f'"{field.key}" ')
            raise Refusal(f"{label} {reason}.", code=refusal.code) from None
        self.found.said.append(said)

    def _take_word(self, words: Words, *, whole: bool) -> int:
        count, matches = best_matches(words, self._words)
        typed = " ".join(word.text for word in words[:count])
        if not matches or (whole and typed != matches[0].replace("_", " ").casefold()):
            return 0
        if len({self._words[each][0].key + str(self._words[each][1]) for each in matches}) > 1:
            shortest = min(matches, key=len)
            if not all(each.startswith(shortest) for each in matches):
                raise Incomplete(f'"{typed}" could be {" or ".join(matches[:4])}.'.replace("_", " "))
        word = min(matches, key=len)
        field, value = self._words[word]
        if field.kind == "effects":
            word, rest = with_its_value(self._focus, word, words[count:])
            value, count = word, len(words) - len(rest)
        self._set(field, value, word.replace("_", " "))
        return count

    def _take_keyed(self, words: Words) -> int:
        """As in "dc 15", "by oru" and "breathes water"."""
        count, keys = best_matches(words, self.fields)
        is_whole = len(keys) == 1 and "_".join(word.text for word in words[:count]) == keys[0]
        if len(keys) != 1 or not (rest := words[count:]):
            return 0
        field = self.fields[keys[0]]
        if field.kind in _NUMERIC and rest[0].is_number and (is_whole or not self._is_a_name(words)):
            return count + self._take_value(field, rest)
        if not is_whole or field is self._text:
            return 0
        if field.kind == "creature" and (named := creatures_at(self._focus.state, rest))[0]:
            creature = one_of(self._focus, named[1])
            self._set(field, creature.id, f"{field.key} {creature.name}")
            return count + named[0]
        if field.kind in ("text", "words", "effects") and not self._take_word_of(field, rest):
            length = 1 + (len(rest) > 1 and rest[1].is_number and field.kind == "text")
            self._set(
                field, as_typed(rest, length), f"{field.key.replace('_', ' ')} {as_typed(rest, length)}"
            )
            return count + length
        return count if field.kind == "choice" and self._take_word_of(field, rest) else 0

    def _take_word_of(self, field: Field, words: Words) -> bool:
        """Whether the words begin with one of that field's own."""
        return bool(best_matches(words, [word for word, (of, _) in self._words.items() if of is field])[0])

    def _is_a_name(self, words: Words) -> bool:
        return bool(best_matches(words, [each.name for each in self._focus.state.creatures])[0])

    def _take_name(self, words: Words) -> int:
        count, creatures = creatures_at(self._focus.state, words)
        if count:
            self.found.named.append(creatures)
        return count

    def _take_number(self, words: Words, positional: Sequence[str]) -> int:
        text, fields = words[0].text, self.fields
        following = words[1].text if len(words) > 1 else ""
        if re.fullmatch(r"([-−+]\d{1,3})+", text) and "modifier" in fields:
            amount = read_amount(text).low
            self._set(fields["modifier"], amount, f"{amount:+}".replace("-", "−"))
            return 1
        if "rounds" in fields and (is_unit(following) or re.search("[a-ce-z]", text)):
            return self._take_value(fields["rounds"], words)
        if key := "feet" if following in _FEET else following:
            is_its_unit = (
                key in fields and fields[key].kind in _NUMERIC and not (words[2:] and words[2].is_number)
            )
            if is_its_unit:
                return 1 + self._take_value(fields[key], words[:1])
        free = (fields[key] for key in positional if fields[key].attribute not in self.found.values)
        if field := next((each for each in free if each.kind != "number" or "d" not in text), None):
            return self._take_value(field, words) + (following in _FEET)
        if "modifier" in fields and not self._text:
            raise Refusal("The roll is asked for next. A modifier needs its sign, as in +2.", code="no-sign")
        return 0

    def _take_value(self, field: Field, words: Words) -> int:
        count = 1 + (field.key == "rounds" and len(words) > 1 and is_unit(words[1].text))
        text = " ".join(word.text for word in words[:count])
        if field.key == "rounds":
            amount = duration_in(text)
            said = f"for {amount.text} rounds" if amount.throws else f"for {in_words(amount.low)}"
        else:
            amount = (
                read_hit_points(text) if field.kind != "number" and not field.about.low else read_amount(text)
            )
            figure = amount.text if amount.throws else str(amount.low).replace("-", "−")
            label = self._focus.state.rules.in_terms(field.about.label)
            said = f"{figure} ft" if label.endswith("(ft)") and field.key == "feet" else f"{label} {figure}"
            said = figure if field.required and field.kind != "number" else said
        if amount.throws and field.kind == "number":
            raise Refusal(f"{field.about.label} takes a number, and no dice.", code="no-dice")
        self._set(field, amount.text if amount.throws else amount.low, said)
        return count

    def _take_text(self, words: Words) -> int:
        if self._text is None:
            raise Refusal(f'"{as_typed(words, 1)[:40]}" means nothing here.', code="unknown")
        self._set(self._text, words[0].rest, f"“{words[0].rest}”")
        return len(words)


def title(verb: str, creatures: Sequence[Creature], said: Iterable[str]) -> str:
    """As in "Damage: Oru, 7, nonlethal"."""
    told = ", ".join(filter(None, [names(creatures), *said]))
    return f"{verb}: {told}" if told else verb
