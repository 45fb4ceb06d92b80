"""For the source view: which figures it shows, and where each stands in the text that it came from."""

import re
from collections.abc import Mapping, Sequence

from swimtracker.core.fields import fields_of
from swimtracker.core.model.state import SWIMMING, WHO, Creature
from swimtracker.core.ruleset import Ruleset
from swimtracker.importers.entries import UNNAMED, Entries, PendingCreature, pending, to_be_checked
from swimtracker.importers.formats.tidy import hyphens
from swimtracker.importers.found import FigurePlace
from swimtracker.importers.games import GameImporter, importer_for
from swimtracker.importers.spreadsheet import find_columns

_LABELLED = re.compile(r"^([^\n\d:]{1,40}?)[ :\t]+(?:\d+ ?/ ?)?([+-]?\d{1,6})\b", re.M)


def checked_fields(rules: Ruleset) -> Sequence[str]:
    creature_type: type[Creature] = rules.creature_type
    usual = [key for key, field in fields_of(creature_type).items() if field.about.group in (WHO, SWIMMING)]
    return importer_for(rules).checked_fields or usual


def main_fields(rules: Ruleset) -> Sequence[str]:
    """The few that the GM is asked to look at before a sheet joins."""
    return importer_for(rules).main_fields or checked_fields(rules)


def locate(text: str, rules: Ruleset) -> Mapping[str, Sequence[FigurePlace]]:
    """For each field, the places that give it."""
    game = importer_for(rules)
    if game.locate:
        return game.locate(text)
    return {_field(entry, rules): places for entry, places in _labelled(text, game).items()}


def read_list(text: str, source: str, rules: Ruleset) -> list[PendingCreature]:
    """For a game with no reader of sheets: a name, and then a label and a figure on each line."""
    game = importer_for(rules)
    places = {} if game.locate else _labelled(text, game)
    if not places.keys() - {"name"}:
        return []
    first = {entry: str(found[0].value) for entry, found in places.items()}
    entries = Entries(source, first.get("name", UNNAMED), "party", first, text)
    for entry, (taken, *others) in places.items():
        if other := next((each for each in others if each.value != taken.value), None):
            taking = f"{taken.value} is taken as its {entry.replace('_', ' ')}"
            entries.assumed[_field(entry, rules)] = f"{taking}, but the text also gives {other.value}."
    return [to_be_checked(pending(game.rules, lambda: entries, game.work_out))]


def _field(entry: str, rules: Ruleset) -> str:
    return rules.movement.swim_key if entry == "swim" else entry


def _labelled(text: str, game: GameImporter) -> dict[str, list[FigurePlace]]:
    places: dict[str, list[FigurePlace]] = {}
    for line in _LABELLED.finditer(hyphens(text)):
        for entry in find_columns([line[1]], game).keys() - {"name"}:
            places.setdefault(entry, []).append(FigurePlace(int(line[2]), *line.span(2)))
    if title := re.match(r"(?:name:\s*)?([^\n\d:]{1,60})$", text, re.I | re.M):
        places["name"] = [FigurePlace(title[1], *title.span(1))]
    return places
