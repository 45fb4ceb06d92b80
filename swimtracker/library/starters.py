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
def _file_names() -> list[str]:
    folder = files("swimtracker.resources") / "creatures"
    return sorted(each.name.removesuffix(".toml") for each in folder.iterdir() if each.name.endswith(".toml"))


@cache
def _script(name: str) -> tuple[str, list[ImportedCreature]]:
    file = files("swimtracker.resources") / "creatures" / f"{name}.toml"
    if not file.is_file():
        return "", []
    script = parse_script(file.read_text(encoding="utf-8"), file.name)
    return script.title, [ImportedCreature(SOURCE, script.rules, dict(fields)) for fields in script.creatures]


def creatures(rules: str, variant: str = "") -> list[ImportedCreature]:
    """In a variant of the game, "Shark (that variant)" takes the name and the place of "Shark"."""
    mark = f" ({variant})"
    by_name: dict[str, ImportedCreature] = {}
    for each in sorted(_script(rules)[1], key=lambda each: each.name.endswith(mark)):
        name = each.name.removesuffix(mark)
        by_name[name] = msgspec.structs.replace(each, fields=each.fields | {"name": name})
    return [*by_name.values(), *(hero for party in parties(rules) for hero in party.creatures)]


def is_of_another_variant(found: ImportedCreature) -> bool:
    """Of those that `creatures` gives, only they still have one in their names."""
    return found.source == SOURCE and found.name.endswith(")")


def parties(rules: str) -> list[Party]:
    """From each file such as pf1_party.toml and pf1_party_7.toml."""
    scripts = (_script(name) for name in _file_names() if name.startswith(f"{rules}_party"))
    return [Party(title, rules, heroes, own=False) for title, heroes in scripts]
