"""Which encounter each party last played in. The party itself changes only when the GM carries it on."""

from os import fsdecode, fsencode
from pathlib import Path
from typing import NamedTuple

import msgspec
from PySide6.QtCore import QSettings

_KEY = "latest_fights"


class LatestFight(NamedTuple):
    rules: str
    party: str  # its name; empty for heroes who aren't in the library
    file: bytes  # a path need not be valid text
    settled: int | None = None  # the id of the entry as of which the GM has carried it on, or declined to

    @property
    def path(self) -> Path:
        return Path(fsdecode(self.file))


class LatestFights:
    def __init__(self, settings: QSettings) -> None:
        self._settings = settings

    def all(self) -> list[LatestFight]:
        """The most recent first."""
        try:
            return msgspec.json.decode(str(self._settings.value(_KEY, "[]")), type=list[LatestFight])
        except msgspec.DecodeError:
            return []

    def of(self, rules: str, party: str) -> LatestFight | None:
        return next((each for each in self.all() if _is_of(each, rules, party)), None)

    def note(self, rules: str, party: str, path: Path | None, settled: int | None = None) -> None:
        """With no path, the party is in no encounter."""
        others = [each for each in self.all() if not _is_of(each, rules, party)]
        self._keep([LatestFight(rules, party, fsencode(path), settled), *others] if path else others)

    def follow(self, old: Path, new: Path) -> None:
        """To the file that an encounter was saved as."""
        self._keep([e._replace(file=fsencode(new)) if e.path == old else e for e in self.all()])

    def _keep(self, fights: list[LatestFight]) -> None:
        self._settings.setValue(_KEY, msgspec.json.encode(fights).decode())


def _is_of(fight: LatestFight, rules: str, party: str) -> bool:
    return (fight.rules, fight.party.casefold()) == (rules, party.casefold())
