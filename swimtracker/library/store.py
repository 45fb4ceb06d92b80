"""The library's file: one SQLite database, which several windows may use at once."""

import sqlite3
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from swimtracker.errors import UserError

APPLICATION_ID = 0x53574C42  # "SWLB"
VERSION = 1
_WAIT_SECONDS = 5  # for another window to finish writing
_SCHEMA = (
    "CREATE TABLE creatures (digest TEXT PRIMARY KEY, rules TEXT NOT NULL, record TEXT NOT NULL)",
    "CREATE TABLE parties (rules TEXT NOT NULL, folded_name TEXT NOT NULL, name TEXT NOT NULL,"
    " records TEXT NOT NULL, PRIMARY KEY (rules, folded_name))",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)


class Store:
    """The file is made by the first write. Whatever goes wrong with it is a UserError."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._connection: sqlite3.Connection | None = None
        self._identity: tuple[int, int] | None = None
        self._writes = 0

    def revision(self) -> object:
        """A value that differs whenever the contents may."""
        with self._plain_errors():
            connection = self._connect(create=False)
            return connection and (self._writes, connection.execute("PRAGMA data_version").fetchone())

    def rows(self, query: str) -> list[tuple[str, ...]]:
        with self._plain_errors():
            connection = self._connect(create=False)
            return connection.execute(query).fetchall() if connection and self._has_tables(connection) else []

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the changes are stored, or none."""
        with self._plain_errors():
            connection = self._connect(create=True)
            assert connection
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if not self._has_tables(connection):
                    for statement in _SCHEMA:
                        connection.execute(statement)
                yield connection
            self._writes += 1

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
        self._writes += 1

    def damaged(self) -> UserError:
        return self._refusal("is damaged")

    def _connect(self, create: bool) -> sqlite3.Connection | None:
        if self._connection and self._identity != self._identify():  # moved away, or replaced by a backup
            self.close()
        if self._connection or not (create or self._path.exists()):
            return self._connection
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._check_header()
        connection = sqlite3.connect(self._path, timeout=_WAIT_SECONDS, isolation_level=None)
        try:
            if connection.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
                raise self.damaged()
        except BaseException:
            connection.close()
            raise
        self._connection, self._identity = connection, self._identify()
        return connection

    def _identify(self) -> tuple[int, int] | None:
        status = self._path.stat() if self._path.exists() else None
        return status and (status.st_dev, status.st_ino)

    def _check_header(self) -> None:
        """Read without SQLite, which may repair or checkpoint a file just by opening it."""
        if not self._path.exists():
            return
        with self._path.open("rb") as file:
            header = file.read(100)
        if not header:
            return
        if len(header) < 100 or not header.startswith(b"SQLite format 3\0"):
            raise self._refusal("is damaged, or isn't a swimtracker library")
        version, _, application = struct.unpack_from(">iii", header, 60)
        self._check(application, version)

    def _has_tables(self, connection: sqlite3.Connection) -> bool:
        application, version, tables = connection.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables or application:
            self._check(application, version)
        return bool(tables)

    def _check(self, application: int, version: int) -> None:
        if application != APPLICATION_ID:
            raise self._refusal("isn't a swimtracker library")
        if version > VERSION:
            raise UserError(f"The library {self._path} is from a newer swimtracker. Update to use it.")

    def _refusal(self, fault: str) -> UserError:
        return UserError(
            f"The library {self._path} {fault}. It has been left as it is; move it away to start a new one."
        )

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:  # locked, read-only, disk full
            raise UserError(f"The library {self._path} can't be used just now: {error}.") from error
        except sqlite3.DatabaseError as error:
            raise self.damaged() from error
        except OSError as error:
            raise UserError(f"The library {self._path} can't be opened: {error.strerror}.") from error
