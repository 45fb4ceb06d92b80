"""Excel workbooks. Every visible sheet that has a header row is read."""

import io
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice

import openpyxl

from swimtracker.errors import UserError
from swimtracker.importers import limits, sheet
from swimtracker.importers.containers import damaged_zip
from swimtracker.importers.entries import Part

_EXCEL_ROWS = 1_048_576


def read(data: bytes, source: str, rules: str | None) -> list[Part]:
    parts = [part for rows in _sheets(data) for part in sheet.read_rows(rows, source, rules)]
    if not parts:
        raise UserError("No sheet has a header row with a Name column and figures such as HP, Init or Swim.")
    return parts


def _sheets(data: bytes) -> list[list[sheet.Row]]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we don't need
            return list(_visible_sheets(data))
    except UserError:
        raise
    except Exception:  # openpyxl has no one error for a damaged file
        raise damaged_zip() from None


def _visible_sheets(data: bytes) -> Iterator[list[sheet.Row]]:
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    room = limits.ROWS
    for page in book.worksheets:
        if page.sheet_state != "visible":
            continue
        page.reset_dimensions()  # some programs state them wrongly
        values = islice(page.iter_rows(values_only=True), _EXCEL_ROWS)
        rows = list(sheet.filled_rows(map(_cells, values), room))
        room -= len(rows)
        yield rows


def _cells(values: Sequence[object]) -> list[str]:
    return ["" if value is None else str(value) for value in values[: limits.COLUMNS]]
