"""Records as plain JSON under their msgspec names, and back. Long values go into the file's pool."""

from collections.abc import Iterable
from functools import cache
from itertools import compress, count
from operator import is_not
from typing import Any, Protocol

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import astuple

from swimtracker.core.declarations import Json
from swimtracker.core.engine import steps_of
from swimtracker.core.fields import fields_of
from swimtracker.core.model.events import AnyEvent, Event
from swimtracker.core.model.state import TEXT, Creature, Encounter
from swimtracker.core.model.steps import Step
from swimtracker.core.ruleset import Ruleset
from swimtracker.storage.rows import as_json

_LONG_BYTES = 200


class Pool(Protocol):
    """The long values of one file, each stored once."""

    def put(self, value: Any) -> str:
        """Returns its key."""

    def get(self, key: str) -> Any: ...


def write(new: Struct, pool: Pool, old: Struct | None = None, skip: Iterable[str] = ()) -> Json:
    """Its fields, or only those that differ from `old`. msgspec encodes what is within them."""
    keys, now, pooled = new.__struct_encode_fields__, astuple(new), _pooled_keys(type(new))
    if old is None:
        record = dict(zip(keys, now, strict=True))
    else:
        was = astuple(old)
        changed = compress(count(), map(is_not, was, now))  # most values are the very same object
        record = {keys[at]: now[at] for at in changed if keys[at] not in skip and now[at] != was[at]}
    return record | {key: pool.put(record[key]) for key in pooled if record.get(key)}


def read_changes(kind: Any, record: Json, pool: Pool, *, strict: bool) -> dict[str, Any]:
    """The values of the fields that a record has, by attribute."""
    found = read(_with_optional_fields(kind), with_pooled(kind, record, pool), strict=strict)
    attributes = _attributes(kind)
    return {attributes[key]: getattr(found, attributes[key]) for key in record}


def with_pooled(kind: Any, record: Json, pool: Pool) -> Json:
    """The record, with its long values in place of their keys."""
    return record | {key: pool.get(record[key]) for key in _pooled_keys(kind) if record.get(key)}


def read(kind: Any, record: Any, *, strict: bool) -> Any:
    """An unknown or mistyped field is an error. So is a missing one if `strict`; else it gets its default."""
    value = msgspec.convert(record, kind)
    # Comparing the two as JSON is far quicker, and they are nearly always equal.
    if strict and as_json(value) != as_json(record) and not _has_every_field(record, value):
        raise ValueError(f"a field of {kind} is missing")
    return value


def read_events(text: bytes, *, strict: bool) -> tuple[Event, ...]:
    events: tuple[Event, ...] = _events_decoder().decode(text)
    if strict and as_json(events) != text:  # that is three times as quick, and nearly always equal
        read(tuple[AnyEvent, ...], msgspec.json.decode(text), strict=True)
    return events


@cache
def _events_decoder() -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(tuple[AnyEvent, ...])


def write_step(step: Step, pool: Pool) -> Json:
    """A step's tables go by script key. A long value in one, such as a stat block, is stored once."""

    def pooled(value: Any) -> Any:
        if isinstance(value, dict):
            return {
                key: {"pooled": pool.put(each)} if _is_long(each) else each for key, each in value.items()
            }
        return [pooled(each) for each in value] if isinstance(value, tuple) else value

    return {key: pooled(value) for key, value in write(step, pool).items()}


def unpooled(value: Any, pool: Pool) -> Any:
    """A step's record as it was before `write_step` put its long values away."""
    if isinstance(value, list):
        return [unpooled(each, pool) for each in value]
    if isinstance(value, dict):
        if value.keys() == {"pooled"}:
            return pool.get(value["pooled"])
        return {key: unpooled(each, pool) for key, each in value.items()}
    return value


def step_type(rules: Ruleset, do: str) -> Any:
    kind: Any = steps_of(rules)[do]
    return kind[rules.traits_type] if getattr(kind, "__parameters__", ()) else kind


@cache
def state_type(rules: Ruleset) -> type[Struct]:
    """The stored fields of an `Encounter`, with this game's types. The creatures are read apart."""
    own = {"rules": str, "settings": rules.settings_type, "so_far": rules.turn_type, "creatures": list[Any]}
    interrupted = tuple[tuple[int, rules.turn_type], ...]  # type: ignore[name-defined]
    hints = Encounter.__annotations__ | own | {"interrupted": interrupted}
    return msgspec.defstruct("State", [(name, hints[name]) for name in Encounter.__struct_fields__])


@cache
def _pooled_keys(kind: type[Struct]) -> tuple[str, ...]:
    """A creature's long, seldom changed fields."""
    fields = fields_of(kind) if issubclass(kind, Creature) else {}
    return tuple(key for key, field in fields.items() if field.item or field.about.group == TEXT)


@cache
def _attributes(kind: type[Struct]) -> dict[str, str]:
    return dict(zip(kind.__struct_encode_fields__, kind.__struct_fields__, strict=True))


@cache
def _with_optional_fields(kind: type[Struct]) -> type[Struct]:
    fields = [(each.name, each.type, UNSET) for each in msgspec.structs.fields(kind)]
    keys = {attribute: key for key, attribute in _attributes(kind).items()}
    return msgspec.defstruct("Changes", fields, rename=keys, forbid_unknown_fields=True)


def _has_every_field(record: Any, value: Any) -> bool:
    if isinstance(value, Struct):
        pairs = zip(value.__struct_encode_fields__, astuple(value), strict=True)
        return all(
            each is UNSET or (key in record and _has_every_field(record[key], each)) for key, each in pairs
        )
    return not isinstance(value, tuple) or all(map(_has_every_field, record, value))


def _is_long(value: Any) -> bool:
    """A table always counts, so that any table in a stored one is a key of the pool."""
    return isinstance(value, dict | Struct) or len(repr(value)) > _LONG_BYTES
