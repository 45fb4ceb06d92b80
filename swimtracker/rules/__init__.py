"""The games. Each folder holds one, as its `RULESET`, and is loaded when that game is first asked for."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import NamedTuple

from swimtracker.core.fields import pick
from swimtracker.core.ruleset import Ruleset


class Game(NamedTuple):
    title: str
    folder: str  # here, and in `importers`
    package: str = __name__


# By the name that a script gives each.
GAMES = {
    "pf1": Game("Pathfinder 1e", "pf1"),
    "pf2e": Game("Pathfinder 2e", "pf2e"),
    "5e": Game("5E", "fifth"),
    "newera": Game("NewEra", "newera"),
}
DEFAULT_GAME = next(iter(GAMES))


class _Rulesets(Mapping[str, Ruleset]):
    def __getitem__(self, name: str) -> Ruleset:
        game = GAMES[name]
        rules: Ruleset = import_module(f"{game.package}.{game.folder}").RULESET
        return rules

    def __iter__(self) -> Iterator[str]:
        return iter(GAMES)

    def __len__(self) -> int:
        return len(GAMES)


RULESETS = _Rulesets()  # going through its values loads every game


def ruleset(name: str) -> Ruleset:
    return RULESETS[pick(name, GAMES, "ruleset")]
