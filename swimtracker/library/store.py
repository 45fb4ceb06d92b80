"""The library's file: one SQLite database, which several windows may use at once."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from swimtracker.errors import UserError
from swimtracker.storage.database import connect, journal_of, read_header, trouble_of
from swimtracker.storage.files import keep_beside, make_folder, write_whole

APPLICATION_ID = 0x53574C42  # "SWLB"
VERSION = 4
_WAIT_SECONDS = 5  # for another window to finish writing
_SCHEMA = (
    "CREATE TABLE creatures (digest TEXT PRIMARY KEY, rules TEXT NOT NULL, record TEXT NOT NULL)",
    "CREATE TABLE parties (rules TEXT NOT NULL, folded_name TEXT NOT NULL, name TEXT NOT NULL,"
    " records TEXT NOT NULL, PRIMARY KEY (rules, folded_name))",
    f"PRAGMA application_id = {APPLICATION_ID}",
)


class LibraryDamaged(UserError):
    """The file holds no library that can be read."""

    def __init__(self, path: Path, fault: str = "is damaged") -> None:
        super().__init__(
            f"The library {path} {fault}. It has been left as it is; move it away to start a new one."
        )


class Store:
    """The file is made by the first write. Whatever goes wrong with it is a UserError."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.backup_path = path.parent / "backups" / path.name
        self._connection: sqlite3.Connection | None = None
        self._identity: tuple[int, int] | None = None
        self._writes = 0

    def revision(self) -> object:
        """A value that changes whenever the contents may have."""
        with self._plain_errors():
            connection = self._connect(create=False)
            return connection and (self._writes, connection.execute("PRAGMA data_version").fetchone())

    def rows(self, query: str) -> list[tuple[str, ...]]:
        with self._plain_errors():
            connection = self._connect(create=False)
            if connection and self._version(connection):
                return connection.execute(query).fetchall()
            if connection and self.backup_path.exists():  # so it is not a new file
                raise LibraryDamaged(self.path, "is empty")
            return []

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the changes are stored, or none. An older version's file is first copied."""
        with self._plain_errors():
            if not self.path.exists() and self.backup_path.exists():  # it is all that is left of a library
                keep_beside(self.backup_path, "earlier", self.backup_path.read_bytes())
            connection = self._connect(create=True)
            assert connection
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                version = self._version(connection)
                if not version:
                    for statement in _SCHEMA:
                        connection.execute(statement)
                elif version < VERSION:
                    keep_beside(self.path, f"version {version}", connection.serialize())
                # Each version only allows more keys in a record, so older records are still valid.
                connection.execute(f"PRAGMA user_version = {VERSION}")
                yield connection
            self._writes += 1
        self.back_up()

    def back_up(self) -> None:
        """Failing to keep the copy is no reason to refuse a change."""
        with suppress(UserError), self._plain_errors():
            if self._connection and self._connection.execute("PRAGMA quick_check").fetchall() == [("ok",)]:
                make_folder(self.backup_path.parent)
                write_whole(self.backup_path, self._connection.serialize())

    def restore_backup(self) -> Path | None:
        """Puts the copy in the file's place. Returns where the damaged file was kept, if there was one."""
        self.close()
        with self._plain_errors():
            good = self.backup_path.read_bytes()
            kept = keep_beside(self.path, "damaged", self.path.read_bytes()) if self.path.exists() else None
            journal_of(self.path).unlink(missing_ok=True)
        write_whole(self.path, good)
        return kept

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
        self._writes += 1

    def _connect(self, create: bool) -> sqlite3.Connection | None:
        if self._connection and self._identity != self._identify():  # it was moved away, or replaced
            self.close()
        if self._connection or not (create or self.path.exists()):
            return self._connection
        make_folder(self.path.parent)
        self._check_header()
        connection = connect(self.path, "rwc", _WAIT_SECONDS)
        try:
            if connection.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
                raise LibraryDamaged(self.path)
        except BaseException:
            connection.close()
            raise
        self._connection, self._identity = connection, self._identify()
        return connection

    def _identify(self) -> tuple[int, int] | None:
        status = self.path.stat() if self.path.exists() else None
        return status and (status.st_dev, status.st_ino)

    def _check_header(self) -> None:
        if self.path.exists() and self.path.stat().st_size:
            header = read_header(self.path)
            if header is None:
                raise LibraryDamaged(self.path, "is damaged, or isn't a swimtracker library")
            self._check(*header)

    def _version(self, connection: sqlite3.Connection) -> int:
        """0 for a file with nothing in it yet."""
        application, version, tables = connection.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables or application:
            self._check(application, version)
        return int(version) if tables else 0

    def _check(self, application: int, version: int) -> None:
        if application != APPLICATION_ID:
            raise LibraryDamaged(self.path, "isn't a swimtracker library")
        if version > VERSION:
            raise UserError(f"The library {self.path} is from a newer swimtracker. Update to use it.")
        if version < 1:
            raise LibraryDamaged(self.path)

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if trouble := trouble_of(error):
                raise UserError(f"The library {self.path} {trouble}.") from error
            raise LibraryDamaged(self.path) from error
        except OSError as error:
            raise UserError(f"The library {self.path} can't be opened: {error.strerror}.") from error
