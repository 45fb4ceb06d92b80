"""Reads the names of creatures as a GM types them: "tam oru", "skum", "skum 2" or "party"."""

from collections.abc import Sequence

from swimtracker.core import naming, queries
from swimtracker.core.line.words import Words, abbreviation, best_matches
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.refusal import Refusal

_SIDES = {"party": "party", "foes": "foe", "neutrals": "neutral"}
_NAMES_LISTED, _MOST_NAMED = 4, 6


def creatures_at(state: Encounter, words: Words) -> tuple[int, list[Creature]]:
    """How many of the first words name someone, and whom. Of several, the dead are left out."""
    by_name = {each.name: each for each in state.creatures}
    count, names = best_matches(words, by_name, leading=False)
    match = abbreviation(words, names[0]) if names else None
    _, sides = best_matches(words[:1], _SIDES)
    if sides and not (match and (match.is_whole or (match.is_leading and words[0].text not in _SIDES))):
        count, found = 1, [each for each in state.creatures if each.side == _SIDES[sides[0]]]
        return (count if found else 0), _living(state, found)
    if len({naming.split(name)[0] for name in names}) > 1:
        reason = f'"{words[0].text[:40]}" could be {" or ".join(names[:_NAMES_LISTED])}. Type more of it.'
        raise Refusal(reason, code="ambiguous-name")
    return count, _living(state, [by_name[name] for name in names])


def _living(state: Encounter, creatures: list[Creature]) -> list[Creature]:
    return [each for each in creatures if queries.alive(state, each)] or creatures


def names(creatures: Sequence[Creature]) -> str:
    """For a title, as in "Oru, Skum 1, 2, 3"."""
    if len(creatures) > _MOST_NAMED:
        return f"{len(creatures)} creatures"
    said, last = [], None
    for creature in creatures:
        stem, number = naming.split(creature.name)
        said.append(str(number) if stem == last and number else creature.name)
        last = stem if number else None
    return ", ".join(said)
