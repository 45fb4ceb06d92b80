"""What an import gives back."""

from typing import Any

import msgspec


class ImportedCreature(msgspec.Struct, frozen=True):
    """One creature, ready to be added to an encounter that plays by `rules`."""

    source: str
    rules: str
    fields: dict[str, Any]  # the creature keys of a script
    assumed: dict[str, str] = {}  # for each field that had to be assumed: what, and why
    is_unchecked: bool = False  # it was in no known format, so the GM must see it before it joins a fight
    carried: dict[str, Any] = {}  # by one of a party, from its last scene; see core/carry_over.py

    @property
    def name(self) -> str:
        return str(self.fields["name"])


class RefusedText(msgspec.Struct, frozen=True):
    """Text that gave no creature, kept so that the GM can finish it by hand."""

    source: str
    text: str


class ImportResult(msgspec.Struct):
    """The creatures that could be read, and a sentence for each file or block that couldn't."""

    creatures: list[ImportedCreature] = []
    problems: list[str] = []
    refused: RefusedText | None = None  # the first


class FigurePlace(msgspec.Struct, frozen=True):
    """A value, and the characters of a text that it was read from."""

    value: int | str
    start: int
    end: int
