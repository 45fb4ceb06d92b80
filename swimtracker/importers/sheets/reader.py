"""From a sheet's characters to the entries of each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from swimtracker.core.fields import fields_of
from swimtracker.importers import other_games
from swimtracker.importers.entries import Entries, PendingCreature, refusal, to_be_checked
from swimtracker.importers.formats import markup
from swimtracker.importers.formats.markup import Line
from swimtracker.importers.formats.tidy import blank_brackets, title_case
from swimtracker.importers.found import FigurePlace
from swimtracker.importers.limits import CREATURE_CHARS
from swimtracker.importers.sheets.characters import (
    Character,
    choose,
    find_characters,
    find_name,
    name_of_file,
)
from swimtracker.importers.sheets.vocabulary import Vocabulary


@dataclass(frozen=True)
class SheetReader:
    words: Vocabulary
    creature_type: Any
    # Adds to the entries and the marks what isn't a labelled figure. Takes the side if known, and returns it.
    add_details: Callable[[Character, dict[str, str], dict[str, str], str], str]
    pending_creature: Callable[[Callable[[], Entries]], PendingCreature]
    game: str = ""  # as `other_games` calls it, if that knows its sheets

    def read(
        self, lines: list[Line], source: str, name: str, side: str, quietly: bool
    ) -> list[PendingCreature]:
        """Any figure makes a creature. With `quietly`, as beside stat blocks, it takes a name and several."""
        creatures: list[PendingCreature] = []
        refused_games = set()
        for character in find_characters(self.words, lines):
            text = markup.join(character.lines)
            found = {key for key in choose(self.words, character.mentions)[0] if key in self.words.titles}
            if (game := other_games.game_of_sheet(text)) and game != self.game:
                opening = "It also holds" if creatures or quietly else "This is"
                creatures += [refusal(other_games.wrong_game(game, opening))] * (game not in refused_games)
                refused_games.add(game)
            elif found and (
                not quietly or (len(found) > 1 and (name or find_name(self.words, character.own)[0]))
            ):
                creatures.append(
                    to_be_checked(
                        self.pending_creature(partial(self._entries, character, source, name, side))
                    )
                )
        return creatures

    def count_figures(self, text: str) -> int:
        """How many of the main figures the best described character has."""
        characters = find_characters(self.words, markup.as_lines(text[:CREATURE_CHARS]))
        return max(sum(map(self.words.is_main, {each.key for each in one.mentions})) for one in characters)

    def locate(self, text: str) -> dict[str, list[FigurePlace]]:
        """Every place in a creature's text that gives each field."""
        places: dict[str, list[FigurePlace]] = {}
        characters = find_characters(self.words, [Line(line) for line in text.split("\n")])
        for each in (each for character in characters for each in character.mentions):
            key = each.key.removeprefix("current_")
            places.setdefault(key, []).append(FigurePlace(each.value, each.start, each.end))
        if name := find_name(self.words, characters[0].own)[0]:
            places["name"] = [FigurePlace(name.text, name.start, name.start + len(name.text))]
        return places

    def _entries(self, character: Character, source: str, name: str, side: str) -> Entries:
        """A `name` or `side` that the caller knows overrules the text's."""
        entries, marks = self._figures(
            character, "\n".join(line.text for line in character.own if line.text.strip())
        )
        side = self.add_details(character, entries, marks, side)
        result = Entries(
            source, name or self._name(character, source, marks), side, entries, markup.join(character.lines)
        )
        result.assumed = marks
        return result

    def _figures(self, character: Character, own: str) -> tuple[dict[str, str], dict[str, str]]:
        chosen, marks = choose(self.words, character.mentions)
        entries = {}
        fields = fields_of(self.creature_type)
        for key, each in chosen.items():
            value = (
                -abs(each.value) if key in fields and fields[key].about.high == 0 else each.value
            )  # a penalty
            if key not in fields or fields[key].about.low <= value <= fields[key].about.high:
                entries[key] = "-" if self.words.is_score(key) and value == 0 else str(value)
            else:
                marks[key] = f"{each.value} can't be its {fields[key].about.label}, so it isn't taken."
        # The main figures are marked whenever they are missing, and the others only if the sheet names them.
        for label in self.words.labels_in(blank_brackets(own)):
            is_listed = own[label.start].isupper() or label.key == "swim_speed"
            is_read = label.key in chosen or f"{label.key}_speed" in chosen
            if (
                label.key in self.words.titles
                and is_listed
                and not is_read
                and not self.words.is_main(label.key)
            ):
                marks.setdefault(
                    label.key, f"The text names its {self.words.titles[label.key]}, but no figure was read."
                )
        return entries, marks

    def _name(self, character: Character, source: str, marks: dict[str, str]) -> str:
        found, is_sure = find_name(self.words, character.own)
        if found:
            if not is_sure:
                marks["name"] = "The text doesn't make plain that this is its name."
            return title_case(found.text)
        name = name_of_file(source)
        marks["name"] = "Its name is taken from the name of the file." if name else "No name was found."
        return name or "Unnamed creature"
