"""How much an import takes on. The manual states these figures."""

from swimtracker.errors import UserError

MEGABYTE = 1_000_000
FILE_BYTES = 100 * MEGABYTE  # of a paste too, in characters
UNPACKED_BYTES = 200 * MEGABYTE
DROP_BYTES = 1_000 * MEGABYTE
FILES = 50_000  # in a drop, or in one zip
FOLDER_DEPTH = 30
MARKUP_DEPTH = 250
QUICK_BYTES = 40_000  # more than this, unpacked, is read in the background
ROWS = 100_000
CELLS = 1_000_000  # in a workbook
PDF_PAGES = 20  # that are searched for form fields
PDF_FIELDS = 10_000
CREATURE_CHARS = 20_000  # of one stat block or character sheet


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise UserError(f"{what} is larger than the limit of {limit // MEGABYTE:,} MB.")
