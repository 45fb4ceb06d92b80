"""The encounter that the window starts from."""

from msgspec.structs import replace

from swimtracker.core.model.state import UNTITLED, Encounter, new_encounter
from swimtracker.core.ruleset import Ruleset


def encounter_for_window(rules: Ruleset, title: str = UNTITLED) -> Encounter:
    """Unlike in a script, fast-forward doesn't stop at each failed Swim check."""
    fresh = new_encounter(rules, title)
    return replace(fresh, settings=replace(fresh.settings, stop_for_swims=False))
