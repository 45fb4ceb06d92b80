"""From a sheet's characters to the entries of each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from swimtracker.core.fields import fields_of
from swimtracker.importers import other_games
from swimtracker.importers.entries import UNNAMED, Entries, PendingCreature, refusal, to_be_checked
from swimtracker.importers.formats import markdown, markup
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
        self, lines: list[Line], source: str, name: str = "", side: str = "", quietly: bool = False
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
                gather = partial(self._entries, character, source, name, side)
                creatures.append(to_be_checked(self.pending_creature(gather)))
        return creatures

    def read_note(self, text: str, source: str) -> list[PendingCreature]:
        front, body = markdown.front_matter(text), markdown.without_front_matter(text)
        return self.read(markup.as_lines(front) + markup.as_lines(body), source)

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
        entries, marks = self._figures(character)
        side = self.add_details(character, entries, marks, side)
        name = name or self._name(character, source, marks)
        result = Entries(source, name, side, entries, markup.join(character.lines))
        result.assumed |= marks
        return result

    def _figures(self, character: Character) -> tuple[dict[str, str], dict[str, str]]:
        chosen, marks = choose(self.words, character.mentions)
        entries = {}
        fields = fields_of(self.creature_type)
        for key, each in chosen.items():
            is_penalty = key in fields and fields[key].about.high == 0
            value = -abs(each.value) if is_penalty else each.value
            if key not in fields or fields[key].about.low <= value <= fields[key].about.high:
                entries[key] = "-" if self.words.is_score(key) and value == 0 else str(value)
            else:
                marks[key] = f"{each.value} can't be its {fields[key].about.label}, so it isn't taken."
        # The main figures are marked whenever they are missing, and the others only if the sheet names them.
        own, titles = character.own_text, self.words.titles
        for key, start, _ in self.words.labels_in(blank_brackets(own)):
            is_listed = key in titles and (own[start].isupper() or key == "swim_speed")
            if is_listed and not (key in chosen or f"{key}_speed" in chosen or self.words.is_main(key)):
                marks.setdefault(key, f"The text names its {titles[key]}, but no figure was read.")
        return entries, marks

    def _name(self, character: Character, source: str, marks: dict[str, str]) -> str:
        found, is_sure = find_name(self.words, character.own)
        if found:
            if not is_sure:
                marks["name"] = "The text doesn't make plain that this is its name."
            return title_case(found.text)
        if name := name_of_file(source):
            marks["name"] = "Its name is taken from the name of the file."
        return name or UNNAMED
