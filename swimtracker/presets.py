"""The waters and sample encounters that come with the program."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from swimtracker.core.model.water import Stretch, Water
from swimtracker.core.ruleset import Ruleset
from swimtracker.rules import DEFAULT_GAME

RESOURCES = files("swimtracker.resources")


@cache
def _table(name: str) -> dict[str, Any]:
    return tomllib.loads((RESOURCES / name).read_text(encoding="utf-8"))


def waters() -> Mapping[str, list[dict[str, Any]]]:
    return _table("waters.toml")


def water(name: str, rules: Ruleset) -> Water:
    """Without what that game has no rule for."""
    used = ({key: value for key, value in each.items() if key not in rules.unused} for each in waters()[name])
    return tuple(Stretch(**each) for each in used)


@cache
def samples() -> Mapping[str, str]:
    """The script of each sample encounter, by its short name."""
    found = sorted((RESOURCES / "samples").iterdir(), key=lambda each: each.name)
    return {each.name.removesuffix(".toml"): each.read_text(encoding="utf-8") for each in found}


def sample_title(name: str) -> str:
    return str(_heading(name)["title"])


def sample_game(name: str) -> str:
    return str(_heading(name).get("rules", DEFAULT_GAME))


@cache
def _heading(name: str) -> dict[str, Any]:
    """A sample gives its title and game before its first empty line, so that listing them is quick."""
    return tomllib.loads(samples()[name].partition("\n\n")[0])
