"""Creatures that an earlier version stored gain their powers: from their text, or from their starter."""

from collections.abc import Mapping
from typing import Any

from swimtracker.core.fields import normalize
from swimtracker.core.handlers.roster import build, sheet_of
from swimtracker.core.model.state import Encounter
from swimtracker.core.model.steps import Set
from swimtracker.core.naming import without_number
from swimtracker.errors import UserError
from swimtracker.library import starters
from swimtracker.rules import ruleset


def gains(fields: Mapping[str, Any], rules: str) -> dict[str, Any]:
    """The script fields that it should gain. None for a creature that couldn't be played as it is."""
    from swimtracker.importers.games import importer_for  # the readers are slow to load, and seldom needed

    try:
        game = ruleset(rules)
        # As the rules read them, a list is a list, and each key has its one spelling. Attacks that are so
        # already stay as they were written, so that importing the same block again gives the same record.
        name, own = normalize(without_number(fields["name"])), sheet_of(build(game, fields))
        attacks = fields.get("attacks")
        if isinstance(attacks, list) and all(key.islower() for each in attacks for key in each):
            own["attacks"] = attacks
        kind = next((each.fields for each in starters.creatures(rules) if normalize(each.name) == name), None)
        return importer_for(game).gains(own, kind)
    except UserError:
        return {}


def steps_to_gain_powers(state: Encounter) -> list[Set]:
    """For a fight from an earlier version only: in a newer one, it would undo the removal of powers."""
    gained = ((each.id, gains(sheet_of(each), state.rules.name)) for each in state.creatures)
    return [Set(who=id, changes=changes) for id, changes in gained if changes]
