"""The manual's scripts play, and its pages leave out no step or key."""

import re
from pathlib import Path

import pytest

from swimtracker.core import queries
from swimtracker.core.engine import steps_of
from swimtracker.core.fields import fields_of
from swimtracker.core.model.effects import Traits
from swimtracker.core.model.events import Checked
from swimtracker.core.model.water import Stretch
from swimtracker.rules import ruleset
from swimtracker.scripts.read import Script, parse_script
from swimtracker.scripts.runner import play_script
from tests.table import both_games

DOCS = Path(__file__).parents[2] / "docs/reference"
OWN_KEYS = {"pf2e": "pathfinder-2e", "5e": "5e"}  # the games whose own page lists their keys


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "outcomes", "place"),
    [
        ("water", ["success"], "under"),
        ("hazards", ["success", "success"], "land"),
        ("pathfinder", ["bad failure", "success"], "surface"),
        ("pathfinder-2e", ["success", "failure", "success"], "under"),
        ("newera", ["success", "success"], "surface"),
        ("scripts", ["success"], "surface"),
    ],
)
def test_the_script_on_a_page_plays_as_told(name, outcomes, place):
    (text,) = re.findall(r"```toml\n(.*?)```", page(name), re.DOTALL)
    history = play_script(parse_script(text, name))
    assert [event.outcome for event in history.events() if isinstance(event, Checked)] == outcomes
    assert queries.place(history.state, history.state.creatures[0]) == place


@both_games
def test_every_step_and_key_is_listed(game):
    rules = ruleset(game)
    structs = [Script, Stretch, rules.creature_type, rules.settings_type, *steps_of(rules).values()]
    structs += [field.item for field in fields_of(rules.creature_type).values() if field.item]
    words = {*steps_of(rules), *(key for struct in structs for key in fields_of(struct))}
    assert words <= set(re.findall(r"`(\w+)", page("scripts") + page(OWN_KEYS.get(game, "scripts"))))
    assert set(fields_of(Traits)) <= set(re.findall(r"`(\w+)", page("water")))
