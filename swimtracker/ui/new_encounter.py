"""The encounter that the window starts from."""

import json
from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import QSettings

from swimtracker.core.fields import read
from swimtracker.core.model.events import SettingsChanged
from swimtracker.core.model.state import UNTITLED, Encounter, new_encounter
from swimtracker.core.ruleset import Ruleset
from swimtracker.errors import UserError
from swimtracker.history.timeline import History
from swimtracker.ui.settings import WindowSettings


def encounter_for_window(rules: Ruleset, title: str = UNTITLED) -> Encounter:
    """Unlike in a script, fast-forward doesn't stop at each failed Swim check."""
    fresh, stored = new_encounter(rules, title), WindowSettings()
    settings = replace(fresh.settings, stop_for_swims=False)
    for key in rules.remembered_settings:
        with suppress(ValueError, UserError):  # it was never chosen, or the file is damaged
            chosen = json.loads(str(stored.value(f"{rules.name}/{key}")))
            settings = replace(settings, **read(rules.settings_type, {key: chosen}))
    return replace(fresh, settings=settings)


def remember_settings(history: History, stored: QSettings) -> None:
    """Those that the GM has just changed. Opening a sample of another edition is no choice of theirs."""
    rules = history.state.rules
    for event in history.head.events if rules.remembered_settings else ():
        for change in event.changes if isinstance(event, SettingsChanged) else ():
            if change.key in rules.remembered_settings:
                stored.setValue(f"{rules.name}/{change.key}", json.dumps(change.new))
