"""The creatures and parties that a GM can add to a scene: their own, and the starters."""

from swimtracker.library.gains import steps_to_gain_powers
from swimtracker.library.library import Library
from swimtracker.library.starters import Party

__all__ = ["Library", "Party", "steps_to_gain_powers"]
