"""A party that joins a scene with one action."""

import msgspec

from swimtracker.importers.found import Found


class Party(msgspec.Struct, frozen=True):
    name: str
    rules: str
    creatures: list[Found]
    own: bool  # the user's, and not a starter
