"""The encounters last opened or played.

Each has a small note in the data folder, dated by its last use. Two windows never write the same note.
"""

import os
import re
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from swimtracker.errors import UserError
from swimtracker.folders import data_folder, encounters_folder
from swimtracker.storage import swimfile
from swimtracker.storage.backups import find_backup
from swimtracker.storage.files import make_folder, resolved, write_whole
from swimtracker.storage.lock import key_of

_KEPT_OLD = re.compile(r" \(version \d+(, \d+)?\)$")  # what an upgrade leaves beside a file
_DATED = re.compile(r" \d{4}-\d\d-\d\d( \(\d+\))?$")  # how a file that the program named ends


class Recent(Struct, frozen=True):
    path: Path
    title: str
    date: datetime  # when it was last opened or played, in local time
    round: int | None  # 0 while setting up; None if the file can't be read


class _Note(Struct):
    version: int
    path: bytes  # a file's name need not be text
    saved_as: bytes = b""  # the file that play went on in


def recent(most: int = 50) -> list[Recent]:
    """Newest first. A file that can't be read is listed by its name, so that opening it can say why."""
    found = []
    for path, used in [each for each in _newest_first() if _is_there(each[0])][:most]:
        date = datetime.fromtimestamp(used / 1e9)
        try:
            bookmark = swimfile.read_bookmark(path)
            found.append(Recent(path, bookmark.title, date, bookmark.round))
        except UserError:
            found.append(Recent(path, path.stem, date, None))
    return found


def last() -> Path | None:
    """It may be missing, if there is a good copy to offer in its place."""
    return next((path for path, _ in _newest_first() if _is_there(path) or find_backup(path)), None)


def is_named_by_user(path: Path) -> bool:
    return not (_DATED.search(path.stem) and path.parent == resolved(encounters_folder()))


def note_use(path: Path, *, saved_as: Path | None = None) -> None:
    """The list is a convenience, so failing to keep it never stops play."""
    note = data_folder() / "recent" / f"{key_of(path)}.json"
    contents = msgspec.json.encode(_Note(1, os.fsencode(path), os.fsencode(saved_as or "")))
    with suppress(OSError, UserError):
        if not note.exists() or note.read_bytes() != contents:
            make_folder(note.parent)
            write_whole(note, contents)
        now = time.time_ns()  # finer than the time that the system would stamp it with
        os.utime(note, ns=(now, now))


def _newest_first() -> list[tuple[Path, int]]:
    used: dict[Path, int] = {}
    for path in _files(encounters_folder(), swimfile.SUFFIX):
        with suppress(OSError):
            if path.is_file() and (status := path.stat()).st_size and not _KEPT_OLD.search(path.stem):
                used[resolved(path)] = status.st_mtime_ns
    noted: dict[Path, int] = {}
    for file in _files(data_folder() / "recent", ".json"):
        with suppress(OSError, ValueError, msgspec.DecodeError):
            note = msgspec.json.decode(file.read_bytes(), type=_Note)
            path = Path(os.fsdecode(note.path))
            if note.saved_as and _is_there(Path(os.fsdecode(note.saved_as))):
                used.pop(path, None)  # it would only be an out-of-date twin of that one
            else:
                noted[path] = max(noted.get(path, 0), file.stat().st_mtime_ns)
    return sorted((used | noted).items(), key=lambda item: item[1], reverse=True)


def _is_there(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file()
    return False


def _files(folder: Path, suffix: str) -> list[Path]:
    try:
        # On a USB stick, macOS puts a "._name" of its own beside each file.
        return [path for path in folder.iterdir() if path.suffix.lower() == suffix and path.name[:2] != "._"]
    except OSError:
        return []
