"""What was typed into a PDF's form fields."""

import io
import logging
from itertools import islice

from pypdf import PdfReader
from pypdf.generic import NameObject

from swimtracker.errors import UserError
from swimtracker.importers import limits
from swimtracker.importers.formats.tidy import label_key
from swimtracker.importers.formats.unsupported import COPY_INSTEAD

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it reports each flaw that it gets round


def read_fields(data: bytes) -> dict[str, str]:
    """By their names, as `label_key` gives them. Some programs list them only on the pages."""
    fields: dict[str, str] = {}
    try:
        pages = islice(PdfReader(io.BytesIO(data)).pages, limits.PDF_PAGES)
        for box in islice((each for page in pages for each in page.annotations or ()), limits.PDF_FIELDS):
            field = box.get_object()
            field = field["/Parent"] if "/T" not in field and "/Parent" in field else field
            if "/T" in field:
                value = field["/V"] if "/V" in field else ""  # noqa: SIM401, as get() doesn't follow references
                typed = value.strip() if isinstance(value, str) and not isinstance(value, NameObject) else ""
                name = label_key(str(field["/T"]))
                fields[name] = fields.get(name) or typed[: limits.CREATURE_CHARS]
    except Exception:  # pypdf has no one error for a damaged file
        raise UserError(f"This PDF is damaged, or locked with a password. {COPY_INSTEAD}") from None
    return fields
