"""A table of creatures: which column holds what, which game it is for, and a creature from each row."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, partial
from itertools import islice, zip_longest
from typing import NamedTuple

from swimtracker.errors import UserError
from swimtracker.importers.entries import Entries, PendingCreature, of_assumed_game, pending, refusal
from swimtracker.importers.formats import markdown
from swimtracker.importers.formats.tables import SEPARATORS, TableRow, filled_rows, split_rows
from swimtracker.importers.formats.tidy import label_key
from swimtracker.importers.games import GameImporter, importers
from swimtracker.rules import DEFAULT_GAME, GAMES

# A header needs a name and one of these, or one that points to a game.
_FIGURES = {"hp", "init", "ac", "swim", "speed"}

Columns = dict[str, list[int]]  # for each entry, where its cells are


def is_header(row: list[str]) -> bool:
    return any(
        "name" in (columns := find_columns(row, game))
        and columns.keys() & (_FIGURES | game.sure_entries | game.likely_entries) - {"size", "feats"}
        for game in importers()
    )


def find_columns(header: list[str], game: GameImporter) -> Columns:
    meanings, ranked = _meanings(game), []
    words = {index: label_key(cell[:100]) for index, cell in enumerate(header) if cell}
    for index, word in words.items():
        # The bracket matters in `Swim (speed)` and `HP (max)`, and not in `Speed (ft)`.
        whole = label_key(header[index][:100].replace("(", "").replace(")", ""))
        if meaning := meanings.get(whole) or meanings.get(word) or meanings.get(word.removesuffix("ft")):
            ranked.append((meaning[1], index, meaning[0]))
    columns: Columns = {}
    for _, index, entry in sorted(ranked):
        columns.setdefault(entry, [index])
    if "name" not in columns:
        return columns
    if "hp" in columns and words.get(columns["hp"][0] + 1) in ("max", "maximum"):
        columns["hp"] = [columns["hp"][0] + 1]
    for entry, heading in game.merged_headings.items():
        if indexes := [index for index, word in words.items() if re.fullmatch(heading, word)]:
            columns[entry] = indexes
    if {"fly", "burrow"} <= set(words.values()):  # beside these, Swim and Climb are a yes or no
        return {entry: at for entry, at in columns.items() if words[at[0]] not in ("swim", "climb")}
    return columns


def game_of(header: list[str], open_rules: str | None) -> GameImporter:
    """The game that the columns point to. If they fit several, it is the open encounter's."""
    columns = {game: find_columns(header, game) for game in importers()}
    usual = next(game for game in columns if game.rules == (open_rules or DEFAULT_GAME))
    sure = [game for game in columns if columns[game].keys() & game.sure_entries]
    likely = [game for game in columns if columns[game].keys() & game.likely_entries]
    # A game with no importer has no sure columns, so its likely ones must be weighed too.
    if len(sure) == 1 and (usual.sure_entries or usual not in likely):
        return sure[0]

    def read_by(game: GameImporter, entries: Iterable[str]) -> set[int]:
        return {index for entry in entries for index in columns[game].get(entry, ())}

    # A column that the usual game has too, such as Str, points to no other.
    likely = [game for game in likely if read_by(game, game.likely_entries) - read_by(usual, columns[usual])]
    # Of those that read as many, the one with the fewest headings fits most closely.
    others = sorted([*sure, *likely], key=lambda game: len(game.headings))
    return max([usual, *others], key=lambda game: len(read_by(game, columns[game])))


def is_bestiary(header: list[str]) -> bool:
    return any(label_key(cell[:100]) in ("cr", "challengerating", "monster", "npc") for cell in header)


@cache
def _meanings(game: GameImporter) -> Mapping[str, tuple[str, int]]:
    """For each heading, its entry and its place among that entry's headings."""
    return {
        word: (entry, rank)
        for entry, words in game.headings.items()
        for rank, word in enumerate(words.split())
    }


_TITLE_ROWS = 50
_LABEL_ROWS = 500  # where characters run across
_SUMS = {"total", "totals", "sum", "average", "avg", "partytotal", "partyaverage", "grandtotal", "subtotal"}
_REMARK = re.compile(r"[#*(`~-]|.*[:.]\s|.*[:.]$|(?:\S+\s+){5}", re.S)


class Sheet(NamedTuple):
    header: list[str]
    records: list[tuple[str, list[str]]]  # each creature's place, such as "row 3", and its cells
    header_row: int  # from 1
    runs_across: bool  # each creature has a column, and not a row
    separated: bool  # it was text, where a stray separator shifts a row's cells


def find_in_text(text: str) -> Sheet | None:
    """None, if no separator gives a header row."""

    def known_columns(separator: str) -> int:
        top: list[TableRow] = []
        with suppress(UserError):  # it is reported when the whole text is read
            top.extend(islice(filled_rows(split_rows(text[:200_000], separator)), 2 * _TITLE_ROWS))
        sheet = find_in_rows(top)
        return max(len(find_columns(sheet.header, game)) for game in importers()) if sheet else 0

    scores = {separator: known_columns(separator) for separator in SEPARATORS if separator in text}
    if not any(scores.values()):
        return None
    rows = filled_rows(split_rows(text, max(scores, key=scores.__getitem__)))
    return find_in_rows(list(rows), separated=True)


def find_in_rows(rows: list[TableRow], separated: bool = False) -> Sheet | None:
    for index, row in enumerate(rows[:_TITLE_ROWS]):
        if len(row.cells) > 1 and is_header(row.cells):
            records = [(f"row {number}", cells) for number, cells in rows[index + 1 :]]
            return Sheet(row.cells, records, row.number, False, separated)
    labelled = [row.cells for row in rows[:_LABEL_ROWS] if sum(map(bool, row.cells)) > 1]
    first = min((next(i for i, cell in enumerate(cells) if cell) for cells in labelled), default=0)
    header = [cells[first] for cells in labelled]
    if not is_header(header):
        return None
    columns = enumerate(zip_longest(*labelled, fillvalue=""), 1)
    records = [(f"column {n}", list(cells)) for n, cells in islice(columns, first + 1, None) if any(cells)]
    return Sheet(header, records, 1, True, separated)


def read(sheet: Sheet, source: str, open_rules: str | None) -> list[PendingCreature]:
    header, usual = sheet.header, game_of(sheet.header, open_rules)
    columns_for = cache(partial(find_columns, header))
    side = "foe" if is_bestiary(header) else "party"
    is_settled = open_rules or usual.rules != DEFAULT_GAME or columns_for(usual).keys() & usual.sure_entries
    creatures: list[PendingCreature] = []
    for where, row in sheet.records:
        name, rules = (_cell(row, columns_for(usual).get(entry, [])) for entry in ("name", "rules"))
        filled = [cell for cell in row if cell.strip("-: ")]
        if not filled or row == header or label_key((name or filled[0])[:100]) in _SUMS:
            continue
        if len(filled) == 1 and (not name or _REMARK.match(filled[0])):
            continue
        game = _game_called(rules) if rules else usual
        if game is None:
            titles = " or ".join(each.title for each in GAMES.values())
            creatures.append(refusal(f"{where}: “{rules[:40]}” isn't {titles}."))
        elif len(filled) == 1:
            creatures.append(refusal(f"{where}: “{filled[0][:40]}” has no figures beside it."))
        elif sheet.separated and any(row[len(header) :]):
            creatures.append(refusal(f"{where} has more cells than the header has columns."))
        else:
            gather = partial(_entries, header, row, columns_for(game), source, side)
            creature = pending(game.rules, gather, game.work_out, where)
            creatures.append(creature if rules or is_settled else of_assumed_game(creature))
    if not creatures:
        raise UserError("The sheet has a header row, but no creatures under it.")
    return creatures


def _game_called(name: str) -> GameImporter | None:
    for game in importers():
        if label_key(name[:100]) in map(label_key, (game.rules, GAMES[game.rules].title, *game.other_names)):
            return game
    return None


def _cell(row: list[str], indexes: list[int]) -> str:
    cells = (row[index] for index in indexes if index < len(row) and row[index] not in ("", "NULL"))
    return markdown.cell_as_text(", ".join(cells))


def _entries(header: list[str], row: list[str], columns: Columns, source: str, side: str) -> Entries:
    cells = {entry: _cell(row, indexes) for entry, indexes in columns.items()}
    if re.search(r"(?i)\d ?(?:ft|feet|')", cells.get("swim", "")) and not cells.get("swim_speed"):
        cells["swim_speed"] = cells.pop("swim")
    text = ""
    if side == "party":  # a bestiary's row has dozens of cells, and is better shown as a stat block
        others = (index for index in range(len(header)) if [index] != columns.get("name"))
        lines = (f"{_cell(header, [i])}: {cell}" for i in others if (cell := _cell(row, [i])))
        text = "\n".join([cells.get("name", ""), *lines])
    return Entries(source, cells.get("name", ""), side, cells, text)
