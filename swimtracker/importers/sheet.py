"""A party or a bestiary in rows and columns: CSV, TSV, a pasted range, or a workbook's sheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, zip_longest

from swimtracker.errors import UserError
from swimtracker.importers import limits, newera, pathfinder
from swimtracker.importers.checking import part
from swimtracker.importers.columns import Columns, is_bestiary, recognize, rules_of
from swimtracker.importers.entries import Entries, Part, refusal
from swimtracker.importers.tidy import bare

_SEPARATORS = "\t,;|"
_TITLE_ROWS = 50
_LAST_LINE = "\uffff"  # not a character, so no text has it
_WORK_OUT = {"pf1": pathfinder.work_out, "newera": newera.work_out}
_GAMES = {"pf1": "pf1", "pf1e": "pf1", "pathfinder": "pf1", "pathfinder1e": "pf1", "newera": "newera"}
_SUMS = {"total", "totals", "sum", "average", "avg", "partytotal", "partyaverage", "grandtotal", "subtotal"}
_NOTE = re.compile(r"[#*(-]|.*[:.]\s|.*[:.]$|(?:\S+\s+){5}", re.S)

Row = tuple[int, list[str]]  # its number, and its cells


def opens_with_header(text: str) -> bool:
    """Whether the first line is a header row of a CSV or TSV file."""
    first = text[:20_000].lstrip().partition("\n")[0]
    return any(recognize(first.split(separator)[: limits.COLUMNS]) for separator in "\t,;")


def read_text(text: str, source: str, rules: str | None) -> list[Part]:
    """Nothing, if no separator gives a header row."""

    def known_columns(separator: str) -> int:
        top: list[Row] = []
        with suppress(UserError):  # it is told when the whole text is read
            top.extend(islice(filled_rows(_rows(text[:200_000], separator)), 2 * _TITLE_ROWS))
        return len(_lay_out(top)[1])

    scores = {separator: known_columns(separator) for separator in _SEPARATORS if separator in text}
    if not any(scores.values()):
        return []
    rows = filled_rows(_rows(text, max(scores, key=scores.__getitem__)))
    return read_rows(list(rows), source, rules, separated=True)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    # The csv module lets an open quotation mark swallow the rest; then it swallows this last line too.
    lines = io.StringIO(f"{text}\n{_LAST_LINE}", newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    row_start = 1
    with suppress(csv.Error):
        for row in reader:
            if row == [_LAST_LINE]:
                return
            if row and row[-1].endswith(_LAST_LINE):
                break
            yield row
            row_start = reader.line_num + 1
    raise UserError(f"A quotation mark in line {row_start} is never closed, or a cell there is far too long.")


def filled_rows(rows: Iterable[list[str]], room: int | None = None) -> Iterator[Row]:
    """A spreadsheet may save a million empty rows, and those don't count toward the limit."""
    room = limits.ROWS if room is None else room
    for number, row in enumerate(rows, 1):
        if any(row) and any(cells := [cell.strip() for cell in row[: limits.COLUMNS]]):
            if (room := room - 1) < 0:
                raise UserError(f"It has more than the limit of {limits.ROWS:,} rows.")
            yield number, cells


def read_rows(table: list[Row], source: str, rules: str | None, separated: bool = False) -> list[Part]:
    """In `separated` text, a row longer than the header has a stray separator that shifts its cells."""
    numbered, columns = _lay_out(table)
    if not columns:
        return []
    header = numbered[0][1]
    side = "foe" if is_bestiary(header) else "party"
    rules = rules_of(columns) or rules or "pf1"
    parts: list[Part] = []
    for where, row in numbered[1:]:
        cells = {entry: _cells(row, indexes) for entry, indexes in columns.items()}
        filled = [cell for cell in row if cell.strip("-: ")]
        if not filled or row == header or bare(cells["name"] or filled[0]) in _SUMS:
            continue
        if len(filled) == 1 and (not cells["name"] or _NOTE.match(filled[0])):
            continue  # a remark under the table
        game = _GAMES.get(bare(cells["rules"])) if cells.get("rules") else rules
        if game is None:
            parts.append(refusal(f"{where}: “{cells['rules'][:40]}” is neither Pathfinder 1e nor NewEra."))
        elif len(filled) == 1:
            parts.append(refusal(f"{where}: “{filled[0][:40]}” has no figures beside it."))
        elif separated and any(row[len(header) :]):
            parts.append(refusal(f"{where} has more cells than the header has columns."))
        else:
            parts.append(part(game, partial(_entries, cells, source, side), _WORK_OUT[game], where))
    if not parts:
        raise UserError("The sheet has a header row, but no creatures under it.")
    return parts


def _lay_out(filled: list[Row]) -> tuple[list[tuple[str, list[str]]], Columns]:
    """The header and what follows it, each with its place. Characters may run across instead of down."""
    for index, (_, row) in enumerate(filled[:_TITLE_ROWS]):
        if columns := recognize(row):
            return [(f"row {number}", row) for number, row in filled[index:]], columns
    upright = [row for _, row in filled[: limits.COLUMNS] if sum(map(bool, row)) > 1]
    turned = [(f"column {n}", list(cells)) for n, cells in enumerate(zip_longest(*upright, fillvalue=""), 1)]
    turned = [(where, cells) for where, cells in turned if any(cells)]
    if len(turned) > 1 and (columns := recognize(turned[0][1])):
        return turned, columns
    return [], {}


def _cells(row: list[str], indexes: list[int]) -> str:
    return ", ".join(row[index] for index in indexes if index < len(row) and row[index] not in ("", "NULL"))


def _entries(cells: dict[str, str], source: str, side: str) -> Entries:
    entries = pathfinder.ability_scores(cells.get("scores", "")) | cells
    if re.search(r"(?i)\d ?(?:ft|feet)", cells.get("swim", "")) and not cells.get("swim_speed"):
        entries["swim_speed"] = entries.pop("swim")
    return Entries(source, cells["name"], side, entries)
