"""The creatures and parties that come with swimtracker: scripts in resources/creatures."""

from functools import cache
from importlib.resources import files

import msgspec

from swimtracker.importers.found import ImportedCreature
from swimtracker.scripts.read import parse_script


class Party(msgspec.Struct, frozen=True):
    name: str
    rules: str
    creatures: list[ImportedCreature]
    own: bool  # the user's, and not a starter


SOURCE = "Starter library"


@cache
def _script(name: str) -> tuple[str, list[ImportedCreature]]:
    file = files("swimtracker.resources") / "creatures" / f"{name}.toml"
    if not file.is_file():
        return "", []
    script = parse_script(file.read_text(encoding="utf-8"), file.name)
    return script.title, [ImportedCreature(SOURCE, script.rules, dict(fields)) for fields in script.creatures]


def creatures(rules: str) -> list[ImportedCreature]:
    return _script(rules)[1] + _script(f"{rules}_party")[1]


def parties(rules: str) -> list[Party]:
    title, heroes = _script(f"{rules}_party")
    return [Party(title, rules, heroes, own=False)] if heroes else []
