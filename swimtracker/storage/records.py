"""A history's entries as rows, and back. See docs/development/file-format.md."""

import zlib
from collections.abc import Callable, Sequence
from functools import cached_property
from hashlib import blake2b
from operator import attrgetter
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from swimtracker.core.declarations import Json
from swimtracker.core.dice import Roll
from swimtracker.core.model.events import Event
from swimtracker.core.model.result import PlayedStep
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.errors import UserError
from swimtracker.history.timeline import Entry
from swimtracker.rules import RULESETS
from swimtracker.storage import codec
from swimtracker.storage.rows import VERSION, Row, as_json, builds_on, checksum, json_in, pack, unpack
from swimtracker.storage.upgrades import OldRows

T = TypeVar("T")
_contents = attrgetter(*Entry.__annotations__)


class Rows:
    """The rows of one encounter in the current version, with the pool of long values that they hold."""

    def __init__(self, rows: Sequence[Row] = ()) -> None:
        self.all = list(rows)
        self._new_values: Json = {}

    @cached_property
    def _values(self) -> Json:
        return {key: value for row in self.all if row.pool for key, value in unpack(row.pool).items()}

    def get(self, key: str) -> Any:
        return self._values[key]

    def put(self, value: Any) -> str:
        text = as_json(value)
        key = blake2b(text, digest_size=12).hexdigest()
        if key not in self._values:
            self._new_values[key] = msgspec.json.decode(text)
        return key

    def extend(self, entries: Sequence[Entry]) -> None:
        """Adds a row for each entry that has none yet."""
        for entry in entries[len(self.all) :]:
            base, self._new_values = builds_on(entry.id, entry.base), {}
            blobs = (
                pack(self._state(entry.state, None if base is None else entries[base].state)),
                pack(entry.events),
                b"" if entry.played is None else pack([self._step(each) for each in entry.played]),
                pack(self._new_values) if self._new_values else b"",
            )
            if self._new_values:
                self._values.update(self._new_values)
            fields = (entry.id, entry.before, entry.base, entry.do, entry.round, *blobs)
            self.all.append(Row(*fields, checksum(fields, self.all[-1].checksum if self.all else 0)))

    def _state(self, state: Encounter, earlier: Encounter | None) -> Json:
        record = codec.write(state, self, earlier, skip=("creatures",))
        if earlier is None:
            record["rules"] = state.rules.name
        if earlier is None or state.creatures != earlier.creatures:
            known = {each.id: each for each in earlier.creatures} if earlier else {}
            record["creatures"] = [self._creature(each, known.get(each.id)) for each in state.creatures]
        return record

    def _creature(self, creature: Creature, earlier: Creature | None) -> Any:
        changes = earlier is not creature and codec.write(creature, self, earlier)
        return changes if earlier is None else [creature.id, changes] if changes else creature.id

    def _step(self, played: PlayedStep) -> Json:
        return {"do": played.step.do} | asdict(played) | {"step": codec.write_step(played.step, self)}


class Reader:
    """Decodes the rows of one file, of any version."""

    def __init__(self, rows: Sequence[Row], version: int, source: str) -> None:
        self._rows = Rows(rows)
        self._source = source
        game = self.decode(_game_of, rows[0])
        if game not in RULESETS:
            raise UserError(f'{source} is for a game that this swimtracker doesn\'t have: "{game}".')
        self._rules, self._strict = RULESETS[game], version == VERSION
        self._old = OldRows(rows, version, self._rules) if version < VERSION else None

    def entries(self) -> list[Entry]:
        entries: list[Entry] = []
        for row in self._rows.all:
            base = builds_on(row.id, row.base)
            entries.append(StoredEntry(row, None if base is None else entries[base], self))
        return entries

    def decode(self, read: Callable[..., T], row: Row, *more: object) -> T:
        """Calls one of the readers below, and reports any fault in the row as damage."""
        try:
            return read(row, *more)
        except (ValueError, LookupError, TypeError, AttributeError, zlib.error, msgspec.DecodeError) as error:
            raise UserError(
                f"{self._source} is damaged: step {row.id} can't be read.", code="damaged"
            ) from error

    def state(self, row: Row, earlier: Encounter | None) -> Encounter:
        record = self._old.state(row) if self._old else unpack(row.state)
        if earlier is None and self._strict and record.keys() != set(Encounter.__struct_fields__):
            raise ValueError("a state that builds on no other must have every field")
        values = codec.read_changes(codec.state_type(self._rules), record, self._rows, strict=self._strict)
        values["rules"], creatures = self._rules, values.get("creatures")
        if creatures is not None:
            known = {each.id: each for each in earlier.creatures} if earlier else {}
            values["creatures"] = tuple(
                [known[each] if type(each) is int else self._creature(each, known) for each in creatures]
            )
        return replace(earlier, **values) if earlier else Encounter(**values)

    def events(self, row: Row, kinds: tuple[type[Event], ...] = ()) -> tuple[Event, ...]:
        """With `kinds`, none at all unless the row may hold one of those."""
        text = as_json(self._old.events(row)) if self._old else json_in(row.events)
        if kinds and not any(kind.__name__.encode() in text for kind in kinds):
            return ()
        return codec.read_events(text, strict=self._strict)

    def played(self, row: Row) -> tuple[PlayedStep, ...] | None:
        return tuple(map(self._step, unpack(row.played))) if row.played else None

    def _creature(self, record: Any, known: dict[int, Creature]) -> Creature:
        kind = self._rules.creature_type
        if isinstance(record, list):
            id, changes = record
            return replace(known[id], **codec.read_changes(kind, changes, self._rows, strict=self._strict))
        creature: Creature = codec.read(
            kind, codec.with_pooled(kind, record, self._rows), strict=self._strict
        )
        return creature

    def _step(self, record: Json) -> PlayedStep:
        do, step = record["do"], codec.unpooled(record["step"], self._rows)
        if self._old:
            self._old.upgrade_step(do, step)
        return PlayedStep(
            step=codec.read(codec.step_type(self._rules, do), step, strict=self._strict),
            rolls=codec.read(tuple[Roll, ...], record["rolls"], strict=self._strict),
            round=record["round"],
            turn=record["turn"],
        )


def _game_of(row: Row) -> str:
    return str(unpack(row.state)["rules"])


class StoredEntry(Entry):
    """An entry from a file. Its state, its events and its steps are each decoded when first asked for."""

    _row: Row
    _earlier: Entry | None
    _reader: Reader

    def __init__(self, row: Row, earlier: Entry | None, reader: Reader) -> None:
        vars(self).update(
            id=row.id, before=row.before, base=row.base, do=row.step, round=row.round,
            _row=row, _earlier=earlier, _reader=reader,
        )  # fmt: skip

    @cached_property
    def state(self) -> Encounter:
        earlier = self._earlier.state if self._earlier else None
        return self._reader.decode(self._reader.state, self._row, earlier)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return self._reader.decode(self._reader.events, self._row)

    @cached_property
    def played(self) -> tuple[PlayedStep, ...] | None:
        return self._reader.decode(self._reader.played, self._row)

    def events_of(self, *kinds: type[Event]) -> list[Event]:
        events = self._reader.decode(self._reader.events, self._row, kinds)
        return [each for each in events if isinstance(each, kinds)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entry) and _contents(self) == _contents(other)

    __hash__ = Entry.__hash__
