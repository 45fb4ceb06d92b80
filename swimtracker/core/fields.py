"""The fields that users can fill in, found from type annotations. Scripts and forms both use them."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from swimtracker.core.amounts import read_amount
from swimtracker.core.refusal import Refusal

Kind = Literal[
    "number",
    "numbers",  # a list of them
    "dice",  # text such as "2d6+3"
    "amount",  # a number, or dice
    "switch",
    "text",
    "choice",
    "words",  # a list of texts
    "creature",  # its id; a script gives its name
    "creatures",
    "tables",  # a list of structs, which have fields of their own
    "numbers by name",  # a table such as { fire = 10 }, kept as pairs
    "dice by name",
    "effects",  # a list of `Given`, each a name or a table of a name and effect fields
]
MAX_FEET = 1_000_000
MAX_POINTS = 100_000
MAX_ITEMS = 500


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of all that is saved. Its fields are stored under their msgspec names."""


class Given(Record, frozen=True):
    """An effect that something gives: its name, and any keys of its own over the preset's."""

    name: str
    keys: tuple[tuple[str, int | bool | str | None], ...] = ()


class About(Struct, frozen=True):
    """Marks an attribute as one that users fill in. `low` and `high` bound a number, or a text's length."""

    label: str
    low: int = -999
    high: int = 999
    help: str = ""
    group: str = ""
    kind: Kind | None = None
    names: tuple[str, ...] = ()  # plain words for its choices, in their order
    of: type[Struct] | None = None  # what has the fields of each of its "effects"


class Field(Struct, frozen=True):
    key: str  # as typed in a script
    attribute: str
    kind: Kind
    about: About
    choices: tuple[str, ...]  # also the words that a number may be, or the names that a table may have
    optional: bool  # may be left empty
    required: bool  # has no default
    default: Any
    item: type[Struct] | None = None  # what each of its "tables" is


@cache
def fields_of(struct: type[Struct]) -> Mapping[str, Field]:
    """The struct's attributes that carry an `About`, by script key."""
    found = {}
    for info in msgspec.structs.fields(struct):
        if get_origin(info.type) is not Annotated:
            continue
        hint, about = get_args(info.type)
        members = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
        first = next(member for member in members if member is not NoneType)
        plain: dict[object, Kind] = {int: "number", bool: "switch", str: "text"}
        kind = about.kind or ("choice" if get_origin(first) is Literal else plain.get(first, "words"))
        item = get_args(first)[0] if kind == "tables" else None
        default = None if info.required else {} if kind.endswith("by name") else info.default
        choices, optional = _literals_in(hint), NoneType in members
        found[info.encode_name] = Field(
            info.encode_name, info.name, kind, about, choices, optional, info.required, default, item
        )
    return found


def _literals_in(hint: Any) -> tuple[str, ...]:
    return get_args(hint) if get_origin(hint) is Literal else sum(map(_literals_in, get_args(hint)), ())


def values_of(struct: Struct) -> dict[str, Any]:
    """What is in each field, by script key, as a script would give it."""
    values = {}
    for key, field in fields_of(type(struct)).items():
        value = getattr(struct, field.attribute)
        if field.item:
            value = tuple(map(changed_values, value))
        elif field.kind == "effects":
            value = tuple([dict(each.keys, name=each.name) if each.keys else each.name for each in value])
        elif field.kind.endswith("by name"):
            value = dict(value)
        values[key] = value
    return values


def changed_values(struct: Struct) -> dict[str, Any]:
    """Like `values_of`, without the fields that are at their defaults."""
    fields = fields_of(type(struct))
    return {key: value for key, value in values_of(struct).items() if value != fields[key].default}


def read(struct: type[Struct], given: Mapping[str, Any], *, whole: bool = False) -> dict[str, Any]:
    """Checks what a user gave, and returns it by attribute. With `whole`, required keys must be there."""
    fields = fields_of(struct)
    values = {}
    for key, value in given.items():
        field = fields.get(key) or fields[pick(key, fields, "key")]
        if field.attribute in values:
            raise Refusal(f'"{field.key}" is given twice', code="given-twice")
        values[field.attribute] = read_value(field, value)
    for field in fields.values() if whole else ():
        if field.required and field.attribute not in values:
            raise Refusal(f'"{field.key}" is missing', code="missing")
    return values


def normalize(word: str) -> str:
    """The form in which two spellings of a word or name are compared."""
    return unicodedata.normalize("NFKC", word).casefold().strip()


def pick(word: str, known: Iterable[str], what: str) -> str:
    """The one of `known` that `word` names in any letter case, or a refusal that suggests the nearest."""
    known = list(known)
    if word in known:
        return word
    folded = {normalize(each): each for each in known}
    if normalize(word) in folded:
        return folded[normalize(word)]
    from difflib import get_close_matches  # slow to load, and only a mistake needs it

    near = get_close_matches(normalize(word)[:80], folded, n=1)
    if near:
        hint = f'did you mean "{folded[near[0]]}"?'
    else:
        hint = f"choose from {', '.join(known[:50])}" if known else "there are none"
    raise Refusal(f'unknown {what} "{word[:80]}": {hint}', code="unknown")


def shown(value: object) -> str:
    """A user's value, short enough for a message."""
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) > 10**30:
        return "such a long number"
    return f'"{value[:40]}"' if isinstance(value, str) else "null" if value is None else str(value)


def read_value(field: Field, value: Any) -> Any:
    about = field.about
    if value is None and field.optional:
        return None
    match field.kind:
        case "number" if field.choices and isinstance(value, str):
            return pick(value, field.choices, f'"{field.key}" value')
        case "number" | "creature":
            if type(value) is not int:
                raise _wrong_kind(field, value, "a whole number, without quotes")
            if field.kind == "number" and not about.low <= value <= about.high:
                raise Refusal(
                    f'"{field.key}" must be from {about.low} to {about.high}, not {shown(value)}',
                    code="out-of-range",
                )
        case "switch":
            if not isinstance(value, bool):
                raise _wrong_kind(field, value, "true or false")
        case "text":
            if not isinstance(value, str):
                raise _wrong_kind(field, value, "text in quotes")
            value = value.strip()
            if len(value) < about.low:
                raise Refusal(f'"{field.key}" can\'t be empty', code="empty")
            if len(value) > about.high:
                raise Refusal(f'"{field.key}" is longer than {about.high} characters', code="too-long")
        case "choice":
            if type(value) is int and shown(value) in field.choices:  # such as a year
                return str(value)
            if not isinstance(value, str):
                raise _wrong_kind(field, value, f"one of {', '.join(field.choices)}")
            return pick(value, field.choices, f'"{field.key}" value')
        case "words":
            value = [value] if isinstance(value, str) else value
            if not isinstance(value, list | tuple) or not all(isinstance(word, str) for word in value):
                raise _wrong_kind(field, value, 'a list of words, as in ["one", "another"]')
            if len(value) > about.high or any(len(word) > about.high for word in value):
                raise Refusal(
                    f'"{field.key}" holds at most {about.high} words, of as many characters', code="too-long"
                )
            known, what = field.choices, f'"{field.key}" value'
            return tuple(pick(word, known, what) if known else word.strip() for word in value)
        case "dice" | "amount":
            return _read_dice(field, value)
        case "numbers" | "creatures":
            single = replace(field, kind="number" if field.kind == "numbers" else "creature", optional=False)
            return tuple(read_value(single, each) for each in _read_list(field, value))
        case "tables":
            return tuple(_read_table(field, *each) for each in enumerate(_read_list(field, value), 1))
        case "numbers by name" | "dice by name":
            return _read_by_name(field, value)
        case "effects":
            return tuple(_read_given(field, each) for each in _read_list(field, value))
    return value


def _read_by_name(field: Field, table: Any) -> tuple[tuple[str, Any], ...]:
    if not isinstance(table, dict):
        raise _wrong_kind(field, table, f"a table, as in {{ {(*field.choices, 'fire')[0]} = 5 }}")
    kind: Kind = "number" if field.kind == "numbers by name" else "dice"
    found: dict[str, Any] = {}
    for typed in _read_list(field, list(table)):
        name = pick(typed, field.choices, f'"{field.key}" key') if field.choices else typed.strip()
        if normalize(name) in map(normalize, found):
            raise Refusal(f'"{field.key}" has "{name[:80]}" twice', code="given-twice")
        read_value(_name_field(field), name)
        found[name] = read_value(replace(field, kind=kind, choices=()), table[typed])
    return tuple(found.items())


def _read_given(field: Field, value: Any) -> Given:
    assert field.about.of
    table = (
        {normalize(key): each for key, each in value.items()} if isinstance(value, dict) else {"name": value}
    )
    name, fields = read_value(_name_field(field), table.pop("name", "")), fields_of(field.about.of)
    known = [fields[pick(key, fields, "effect key")] for key in table]
    return Given(name, tuple([(each.key, read_value(each, table[each.key])) for each in known]))


def _name_field(field: Field) -> Field:
    return replace(field, kind="text", optional=False, about=About("Name", 1, 200))


def _read_dice(field: Field, value: Any) -> int | str:
    if type(value) is int:
        value = read_value(replace(field, kind="number"), value)
        return value if field.kind == "amount" else str(value)
    if not isinstance(value, str):
        raise _wrong_kind(field, value, 'a whole number, or dice in quotes, as in "2d6+3"')
    try:
        amount = read_amount(value)
    except Refusal as refusal:
        raise Refusal(f'"{field.key}" can\'t be {shown(value)}. {refusal}', code=refusal.code) from None
    if not amount.throws:
        return _read_dice(field, amount.low)
    if amount.high > field.about.high:
        raise Refusal(
            f'"{field.key}" can be at most {field.about.high}, and {amount.text} can give {amount.high}',
            code="out-of-range",
        )
    return amount.text


def _read_list(field: Field, value: Any) -> Sequence[Any]:
    """A single item needs no brackets."""
    items = value if isinstance(value, list | tuple) else [value]
    if len(items) > MAX_ITEMS:
        raise Refusal(f'"{field.key}" holds at most {MAX_ITEMS} items', code="too-long")
    return items


def _read_table(field: Field, number: int, value: Any) -> Struct:
    assert field.item
    if not isinstance(value, dict):
        raise _wrong_kind(field, value, 'a list of tables, as in [{ name = "bite" }]')
    try:
        return field.item(**read(field.item, value, whole=True))
    except Refusal as refusal:
        raise Refusal(f'"{field.key}", item {number}: {refusal}', code=refusal.code) from None


def _wrong_kind(field: Field, value: Any, wanted: str) -> Refusal:
    return Refusal(f'"{field.key}" must be {wanted}, not {shown(value)}', code="wrong-kind")
