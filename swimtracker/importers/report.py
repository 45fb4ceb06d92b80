"""An imported creature as `swimtracker import` shows it."""

from typing import Any

from swimtracker.core.fields import values_of
from swimtracker.core.handlers.roster import build
from swimtracker.importers.entries import empty_encounter
from swimtracker.importers.found import ImportedCreature
from swimtracker.importers.games import importer_for
from swimtracker.rules import ruleset

_COMMON_KEYS = ("hp", "init", "ac", "speed", "swim_speed")


def summary(found: ImportedCreature) -> dict[str, Any]:
    """The keys that all games share, and then its own game's."""
    rules, state = ruleset(found.rules), empty_encounter(found.rules)
    creature = build(rules, found.fields)
    values = values_of(creature)
    return {
        "source": found.source,
        "name": found.name,
        "rules": found.rules,
        **{key: values.get(key) for key in _COMMON_KEYS},
        "swim": rules.movement.swim_modifier(state, creature).total,
        "breathes": creature.breathes,
        "breath": None if creature.breathes == "none" else rules.breath.full(state, creature),
        **importer_for(rules).json_values(creature),
        "assumed": list(found.assumed),
    }


def describe(found: ImportedCreature) -> list[str]:
    """The same as lines of text, without the figures that are unknown or off."""
    figures = {
        key: value for key, value in summary(found).items() if key not in ("source", "name", "assumed")
    }
    tables = {key: rows for key in list(figures) if _is_tables(figures[key]) and (rows := figures.pop(key))}
    return [
        f"{found.name}: {_in_words(figures)}",
        *(f"  {key}: {_in_words(row)}" for key, rows in tables.items() for row in rows),
        *(f"  assumed: {why}" for why in found.assumed.values()),
    ]


def _is_tables(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _in_words(figures: dict[str, Any]) -> str:
    return ", ".join(
        key if value is True else f"{key} {'/'.join(map(str, value)) if isinstance(value, tuple) else value}"
        for key, value in figures.items()
        if value is not None and value is not False and value != ()
    )
