"""The .swim file: one SQLite database. See docs/development/file-format.md.

No connection outlives a call, so a file that was moved or replaced is noticed, and a drive can be ejected.
"""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from swimtracker.errors import UserError
from swimtracker.storage.database import connect, journal_of, read_header, trouble_of
from swimtracker.storage.files import write_whole
from swimtracker.storage.rows import VERSION, Row, checksum

SUFFIX = ".swim"
APPLICATION_ID = 0x5357494D  # "SWIM"
MAX_BYTES = 2_000_000_000
_READER_WAIT_SECONDS = 5.0  # for a window to finish a step
_SCHEMA = f"""
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {VERSION};
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY, before INTEGER, base INTEGER, step TEXT NOT NULL, round INTEGER NOT NULL,
        state BLOB NOT NULL, events BLOB NOT NULL, played BLOB NOT NULL, pool BLOB NOT NULL,
        checksum INTEGER NOT NULL
    );
    CREATE TABLE bookmark (
        head INTEGER NOT NULL, tip INTEGER NOT NULL, entries INTEGER NOT NULL,
        title TEXT NOT NULL, round INTEGER NOT NULL, checksum INTEGER NOT NULL
    );
"""
_FAULTS = {
    "damaged": "is damaged",
    "empty": "is empty",
    "foreign": "isn't a swimtracker encounter",
    "foreign-or-damaged": "isn't a swimtracker encounter, or is damaged",
    "replaced": "was replaced, or played on somewhere else",
    "too-large": f"is too large to be an encounter (over {MAX_BYTES // 10**9} GB)",
    "too-new": "was saved by a newer swimtracker: update to open it",
}
Fingerprint = tuple[int, ...]


class Unusable(UserError):
    """Something is wrong with what the file holds, so trying again is no use until the file changes."""

    def __init__(self, path: Path, code: str) -> None:
        super().__init__(f"{path} {_FAULTS[code]}. It has been left as it is.", code=code)


class Bookmark(NamedTuple):
    """Where the history stands, and what the list of recent encounters shows."""

    head: int
    tip: int
    entries: int
    title: str
    round: int


class FileContents(NamedTuple):
    version: int
    rows: list[Row]
    bookmark: Bookmark


def read(path: Path) -> FileContents:
    """The whole file, with every row checked. It is never written to."""
    with _reading(path) as database:
        if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise Unusable(path, "damaged")
        bookmark = _bookmark(database, path)
        (version,) = database.execute("PRAGMA user_version").fetchone()
        columns = ("x''" if version == 1 and name in ("played", "pool") else name for name in Row._fields)
        found = database.execute(f"SELECT {', '.join(columns)} FROM entries ORDER BY id").fetchall()
    rows = list(map(Row._make, found))
    if not _is_whole(rows, bookmark):
        raise Unusable(path, "damaged")
    return FileContents(version, rows, bookmark)


def read_bytes(path: Path) -> bytes:
    """The file as of its last whole transaction, to be copied."""
    with _reading(path) as database:
        return database.serialize()


def read_bookmark(path: Path) -> Bookmark:
    with _reading(path) as database:
        return _bookmark(database, path)


def holds_only(path: Path, rows: Sequence[Row]) -> bool:
    """Whether its rows are the first of these. Only its last one is read."""
    with _reading(path) as database:
        return _holds_only(database, _bookmark(database, path).entries, rows)


def append(path: Path, rows: Sequence[Row], bookmark: Bookmark, wait: float) -> None:
    """Adds the rows that the file lacks, in one transaction, provided that it holds no others.

    With nothing to change it only makes sure that it could.
    """
    with _plain_errors(path), closing(connect(path, "rw", wait)) as database:
        database.execute("PRAGMA synchronous = FULL")
        database.execute("BEGIN IMMEDIATE")
        stored = _bookmark(database, path)
        if not _holds_only(database, stored.entries, rows):
            raise Unusable(path, "replaced")
        _insert(database, rows[stored.entries :], bookmark)
        database.execute("ROLLBACK" if stored == bookmark else "COMMIT")


def write(path: Path, rows: Sequence[Row], bookmark: Bookmark, *, replace: bool) -> None:
    """Writes a whole file, or nothing. Without `replace`, a file already there is a FileExistsError."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(_SCHEMA)
        with database:
            _insert(database, rows, bookmark)
        contents = database.serialize()
    if replace or not os.path.lexists(path):
        _remove_old_journal(path)
    write_whole(path, contents, replace=replace)


def fingerprint(path: Path) -> Fingerprint:
    """Differs once the file has been written to or replaced."""
    with _plain_errors(path):
        status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _holds_only(database: sqlite3.Connection, entries: int, rows: Sequence[Row]) -> bool:
    last = database.execute("SELECT id, checksum FROM entries ORDER BY id DESC LIMIT 1").fetchone()
    return entries <= len(rows) and last == (entries - 1, rows[entries - 1].checksum)


def _insert(database: sqlite3.Connection, rows: Sequence[Row], bookmark: Bookmark) -> None:
    database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
    database.execute("DELETE FROM bookmark")
    database.execute(
        "INSERT INTO bookmark VALUES (?, ?, ?, ?, ?, ?)", (*bookmark, _bookmark_checksum(bookmark))
    )


def _bookmark(database: sqlite3.Connection, path: Path) -> Bookmark:
    found = database.execute(f"SELECT {', '.join(Bookmark._fields)}, checksum FROM bookmark").fetchmany(2)
    if len(found) != 1 or _bookmark_checksum(found[0][:-1]) != found[0][-1]:
        raise Unusable(path, "damaged")
    return Bookmark(*found[0][:-1])


def _bookmark_checksum(bookmark: Sequence[object]) -> int:
    return zlib.crc32(msgspec.json.encode(bookmark))


def _is_whole(rows: Sequence[Row], bookmark: Bookmark) -> bool:
    so_far = 0
    try:
        for id, row in enumerate(rows):
            so_far = checksum(row, so_far)
            if row.checksum != so_far or row.id != id:
                return False
            if not (row.before in range(id) and row.base in range(id) if id else row[1:3] == (None, None)):
                return False
        return 0 <= bookmark.head <= bookmark.tip < bookmark.entries == len(rows)
    except TypeError:  # SQLite lets any column hold any type
        return False


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    """The file as of its last whole transaction."""
    with _plain_errors(path), ExitStack() as stack:
        _check_header(path)
        database = stack.enter_context(closing(connect(path, "ro", _READER_WAIT_SECONDS)))
        try:
            database.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY or not journal_of(path).exists():
                raise
            # A writer died in the middle of a step. Taking that back is a write, so it is done on a copy.
            from tempfile import TemporaryDirectory

            copy = Path(stack.enter_context(TemporaryDirectory()), "copy")
            shutil.copyfile(journal_of(path), journal_of(copy))
            shutil.copyfile(path, copy)
            database = stack.enter_context(closing(connect(copy, "rw", 0)))
        yield database


def _check_header(path: Path) -> None:
    size = path.stat().st_size
    if size > MAX_BYTES:
        raise Unusable(path, "too-large")
    if not path.is_file():
        raise Unusable(path, "foreign")
    if not size:
        raise Unusable(path, "empty")
    header = read_header(path)
    if header is None or not header.application:
        raise Unusable(path, "foreign-or-damaged")
    if header.application != APPLICATION_ID:
        raise Unusable(path, "foreign")
    if header.version > VERSION:
        raise Unusable(path, "too-new")
    if header.version < 1:
        raise Unusable(path, "damaged")


def _remove_old_journal(path: Path) -> None:
    """A journal left by the file that is being replaced would be played back into the new one."""
    if os.path.lexists(journal_of(path)):
        with suppress(sqlite3.Error), closing(connect(path, "rw", 0)) as database:
            database.execute("SELECT count(*) FROM sqlite_master")  # makes the old file whole without it
        with _plain_errors(path):
            journal_of(path).unlink(missing_ok=True)


@contextmanager
def _plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, NotADirectoryError) as error:
        raise UserError(
            f"{path} is missing: moved, deleted, or on a drive that is unplugged.", code="missing"
        ) from error
    except OSError as error:
        raise UserError(f"{path} can't be read: {error.strerror}.", code="cannot-read") from error
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if trouble := trouble_of(error):
            raise UserError(f"{path} {trouble}.", code="cannot-reach") from error
        raise Unusable(path, "damaged") from error
