"""Keeps two windows from opening the same encounter."""

import os
import sqlite3
import sys
import unicodedata
from hashlib import sha256
from pathlib import Path, PurePath

from swimtracker.errors import UserError
from swimtracker.folders import data_folder
from swimtracker.storage.database import connect


class AlreadyOpen(UserError):
    pass


def key_of(path: PurePath) -> str:
    """A name for what the data folder keeps about a file: the same however its resolved path is spelt."""
    text = os.path.normcase(path)
    if sys.platform == "darwin":  # its disks ignore case and how accents are encoded, but normcase doesn't
        text = unicodedata.normalize("NFC", text).lower()
    return sha256(os.fsencode(text)).hexdigest()[:32]


class Lock:
    """SQLite's lock on an empty file, which the system drops when its process dies.

    It is in the data folder, so it works for a read-only file and holds no removable drive open.
    """

    def __init__(self, path: Path) -> None:
        self.key = key_of(path)
        self._database: sqlite3.Connection | None = None
        folder = data_folder() / "locks"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._database = connect(folder / self.key, "rwc", 0)
            self._database.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            # With no data folder to lock in, play goes on: no save ever writes over another window's steps.
            self.release()
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise AlreadyOpen(f"{path} is open in another window.", code="already-open") from None

    def release(self) -> None:
        if self._database:
            self._database.close()
