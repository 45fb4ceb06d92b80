"""The user's own creatures and parties, and the starters that come with swimtracker."""

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from swimtracker.errors import UserError
from swimtracker.importers.found import ImportedCreature
from swimtracker.library import starters
from swimtracker.library.gains import gains
from swimtracker.library.search import SearchIndex, plain_words
from swimtracker.library.starters import Party
from swimtracker.library.store import LibraryDamaged, Store

# The file keeps `is_unchecked` as one more mark, on the text.
_UNCHECKED = {"text": "Its sheet is in no known format, and hasn't been checked."}
# Older records gain their powers in memory, and the file is left as it is until the user changes something.
# With more than these, that would be a wait at each start, so they are stored at once.
_MOST_UPGRADED_AT_EACH_START = 100

_Statement = tuple[str, list[str]]  # SQL, and its values


class _Record(msgspec.Struct):
    """A creature as the file holds it. Its `fields` go by their keys in a script, which never change."""

    source: str
    fields: dict[str, Any]
    assumed: dict[str, str]
    has_powers: bool = False  # if not, it was written before powers were read, and may gain some
    carried: dict[str, Any] = {}

    def __post_init__(self) -> None:
        if not isinstance(self.fields.get("name"), str):
            raise ValueError("no name")


class LibraryBackup(NamedTuple):
    creatures: int
    parties: int
    date: datetime
    is_missing: bool  # the library itself is, and not damaged


class Library:
    """Reading never fails: with a file that can't be used there are the starters, and `problem` says why.

    A change is on disk when its method returns; otherwise that raises UserError, and nothing has changed.
    """

    def __init__(self, path: Path) -> None:
        self._store = Store(Path(path))
        self._revision: object = None
        self._problem: UserError | None = None
        self._own: dict[str, ImportedCreature] = {}  # by digest
        self._parties: list[Party] = []
        self._upgrades: list[_Statement] = []  # they store what older records have gained
        self._indexes: dict[tuple[str, str], tuple[SearchIndex, SearchIndex]] = {}

    @property
    def problem(self) -> str | None:
        self._refresh()
        return str(self._problem) if self._problem else None

    def find_backup(self) -> LibraryBackup | None:
        """The good copy to offer, if the file is damaged or missing."""
        self._refresh()
        is_missing, path = not os.path.lexists(self._store.path), self._store.backup_path
        if not (is_missing or isinstance(self._problem, LibraryDamaged)):
            return None
        with closing(Store(path)) as store, suppress(UserError, OSError):
            date = datetime.fromtimestamp(path.stat().st_mtime)
            creatures, parties, _ = _load(store, upgrading=False)
            return LibraryBackup(len(creatures), len(parties), date, is_missing)
        return None

    def restore_backup(self) -> Path | None:
        """Returns where the damaged file was kept, if there was one."""
        if not self.find_backup():
            raise UserError("The library has changed since, so the copy was not restored.")
        return self._store.restore_backup()

    def search(self, query: str, rules: str, variant: str = "") -> list[ImportedCreature]:
        """The best match first; of equally good ones, the user's own. An empty query lists everything."""
        self._refresh()
        if (rules, variant) not in self._indexes:
            given = starters.creatures(rules, variant)
            self._indexes[rules, variant] = (
                SearchIndex(found for found in self._own.values() if found.rules == rules),
                SearchIndex(found for found in given if _digest(found) not in self._own),
            )
        matches = [match for index in self._indexes[rules, variant] for match in index.matches(query)]
        if query.strip():
            matches.sort(key=lambda match: starters.is_of_another_variant(match[1]))
        return [found for _, found in sorted(matches, key=lambda match: match[0])]

    def is_own(self, found: ImportedCreature) -> bool:
        self._refresh()
        return _digest(found) in self._own

    def add(self, creatures: Iterable[ImportedCreature]) -> int:
        """Returns how many were new. Two creatures are the same only if all their figures are."""
        rows = {_digest(found): (found.rules, _encode(_record(found))) for found in creatures}
        with self._writing() as database:
            new = len(rows.keys() - self._own.keys())
            database.executemany(
                "INSERT INTO creatures VALUES (?, ?, ?)"
                " ON CONFLICT (digest) DO UPDATE SET record = excluded.record",
                [(digest, *row) for digest, row in rows.items()],
            )
        return new

    def remove(self, found: ImportedCreature) -> None:
        if not self.is_own(found) and found in starters.creatures(found.rules):
            raise UserError(f"{found.name} comes with swimtracker, and can't be removed.")
        with self._writing() as database:
            database.execute("DELETE FROM creatures WHERE digest = ?", [_digest(found)])

    def parties(self, rules: str) -> list[Party]:
        """The user's own by name, then the starters."""
        self._refresh()
        return [party for party in self._parties if party.rules == rules] + starters.parties(rules)

    def party_called(self, name: str, rules: str) -> Party | None:
        """The one that `save_party` would replace."""
        folded = " ".join(name.split()).casefold()
        return next(
            (each for each in self.parties(rules) if each.own and each.name.casefold() == folded), None
        )

    def save_party(self, name: str, creatures: Iterable[ImportedCreature]) -> None:
        """Replaces the user's party of that name, in any letter case, for the same rules."""
        name, members = " ".join(name.split()), list(creatures)
        if not name:
            raise UserError("A party needs a name.")
        if not members:
            raise UserError("There is nobody in the party to save.")
        if len({found.rules for found in members}) > 1:
            raise UserError("Everybody in a party must play by the same rules.")
        with self._writing() as database:
            database.execute(
                "INSERT OR REPLACE INTO parties VALUES (?, ?, ?, ?)",
                [members[0].rules, name.casefold(), name, _encode([_record(found) for found in members])],
            )

    def remove_party(self, party: Party) -> None:
        if not party.own:
            raise UserError(f"{party.name} comes with swimtracker, and can't be removed.")
        with self._writing() as database:
            database.execute(
                "DELETE FROM parties WHERE rules = ? AND folded_name = ?",
                [party.rules, party.name.casefold()],
            )

    def close(self) -> None:
        if (self._own or self._parties) and not self._store.backup_path.exists() and not self.problem:
            self._store.back_up()
        self._store.close()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        """A creature's digest changes with what it has gained, so that is stored first."""
        if problem := self.problem:
            raise UserError(problem)
        with self._store.writing() as database:
            for statement, values in self._upgrades:
                database.execute(statement, values)
            yield database

    def _refresh(self) -> None:
        """Reads the file again if this window or another has changed it."""
        try:
            revision = self._store.revision()
            if revision != self._revision or self._problem:
                self._own, self._parties, self._upgrades = _load(self._store)
                self._revision, self._problem, self._indexes = revision, None, {}
                if len(self._upgrades) > _MOST_UPGRADED_AT_EACH_START:
                    with suppress(UserError), self._writing():
                        self._upgrades = []
        except UserError as error:
            self._problem = error
            self._store.close()  # Windows doesn't let an open file be moved away


def _load(
    store: Store, *, upgrading: bool = True
) -> tuple[dict[str, ImportedCreature], list[Party], list[_Statement]]:
    """Its creatures by digest, its parties, and the statements that bring its older records up to date."""
    one, several = msgspec.json.Decoder(_Record), msgspec.json.Decoder(list[_Record])
    creature_rows = store.rows("SELECT digest, rules, record FROM creatures ORDER BY rowid")
    party_rows = store.rows("SELECT name, rules, records FROM parties")
    try:
        records = [one.decode(row[2]) for row in creature_rows]
        party_rows.sort(key=lambda row: plain_words(row[0]))
        members = [several.decode(row[2]) for row in party_rows]
    except (msgspec.DecodeError, TypeError, UnicodeError) as error:
        raise LibraryDamaged(store.path) from error

    def read(record: _Record, rules: str) -> ImportedCreature:
        is_older = upgrading and not record.has_powers
        fields = record.fields | gains(record.fields, rules) if is_older else record.fields
        return replace(_found(record, rules), fields=fields)

    # A statement names the record as it was read, so it does nothing if another window has changed that.
    creatures, parties, upgrades = {}, [], []
    for (digest, rules, written), record in zip(creature_rows, records, strict=True):
        found = read(record, rules)
        creatures[key := digest if record.has_powers else _digest(found)] = found
        if not record.has_powers:
            statement = (
                "UPDATE OR REPLACE creatures SET digest = ?, record = ? WHERE digest = ? AND record = ?"
            )
            upgrades.append((statement, [key, _encode(_record(found)), digest, written]))
    for (name, rules, written), listed in zip(party_rows, members, strict=True):
        parties.append(party := Party(name, rules, [read(record, rules) for record in listed], own=True))
        if not all(record.has_powers for record in listed):
            statement = "UPDATE parties SET records = ? WHERE rules = ? AND name = ? AND records = ?"
            upgrades.append((statement, [_encode([*map(_record, party.creatures)]), rules, name, written]))
    return creatures, parties, upgrades


def _record(found: ImportedCreature) -> _Record:
    assumed = found.assumed | (_UNCHECKED if found.is_unchecked else {})
    return _Record(found.source, found.fields, assumed, has_powers=True, carried=found.carried)


def _found(record: _Record, rules: str) -> ImportedCreature:
    assumed = {key: why for key, why in record.assumed.items() if key not in _UNCHECKED}
    return ImportedCreature(
        record.source, rules, record.fields, assumed, assumed != record.assumed, record.carried
    )


def _encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _digest(found: ImportedCreature) -> str:
    return hashlib.sha256(msgspec.json.encode([found.rules, found.fields], order="sorted")).hexdigest()[:32]
