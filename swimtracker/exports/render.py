"""An encounter's log as a file. The same encounter always gives the same bytes."""

import re
from collections.abc import Callable

from swimtracker.core.fields import pick
from swimtracker.exports import data, pages
from swimtracker.exports.contents import Contents, gm_contents, players_contents
from swimtracker.history.timeline import History
from swimtracker.players.lurkers import without_lurkers

_WRITERS: dict[str, Callable[[Contents], str]] = {
    "md": pages.markdown,
    "html": pages.html,
    "csv": data.as_csv,
    "json": data.as_json,
}
FORMATS = tuple(_WRITERS)  # each is its file's extension too
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def render(history: History, format: str, *, players: bool = False, lurkers: bool = False) -> bytes:
    """UTF-8. With `players`, made from their view alone. `lurkers` keeps in it those who only lurked."""
    if players and not lurkers:
        history = without_lurkers(history)
    write = _WRITERS[pick(format, FORMATS, "format")]
    text = write(players_contents(history) if players else gm_contents(history))
    # A terminal would obey a control character in a name. Spelled out it is inert, and in JSON the same.
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text).encode()
