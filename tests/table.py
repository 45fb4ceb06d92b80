"""A game table for tests: a scene, steps in a script's words, and dice that are all given."""

import pytest

from swimtracker.core import queries
from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.core.model import steps
from swimtracker.core.model.events import Checked
from swimtracker.core.refusal import Refusal
from swimtracker.rules import RULESETS
from swimtracker.scripts.read import Script, find_creature, read_step
from swimtracker.scripts.runner import play_script
from tests.reefside import REEFSIDE

both_games = pytest.mark.parametrize("game", RULESETS)
first_games = pytest.mark.parametrize("game", ["pf1", "newera"])  # for figures that only these two share
every_game = pytest.mark.parametrize("game", [*RULESETS, REEFSIDE.name])  # conftest.py registers the last


class Table:
    """`Table("pf1", Ada={"depth": 10}, Bo={})`: they act in that order, unless given an initiative."""

    def __init__(self, rules, *water, settings=None, start=True, **creatures):
        listed = [
            {"name": name, "initiative": 20 - 2 * number} | fields
            for number, (name, fields) in enumerate(creatures.items())
        ]
        script = Script(
            title="Test", rules=rules, settings=settings or {}, water=list(water), creatures=listed, steps=[]
        )
        self.state = play_script(script, start=False).state
        self.events = ()  # of the latest step
        if start:
            result = apply(self.state, steps.Start(), Answers())
            self.state, self.events = result.state, result.events

    def do(self, do, *rolls, **keys):
        """Takes a step, which must ask for exactly these rolls."""
        step, given = read_step(self.state, {"do": do, "rolls": list(rolls), **keys})
        dice = Answers(given)
        result = apply(self.state, step, dice)
        self.state, self.events = result.state, result.events
        assert dice.used == len(given), f"only {dice.used} of the rolls were asked for"
        return self

    def end(self, *rolls, **keys):
        return self.do("end", *rolls, **keys)

    def effect(self, who, name, **keys):
        return self.do("effect", who=who, name=name, **keys)

    def refuses(self, code, do, *rolls, **keys):
        """The refusal of a step, which must have this code."""
        with pytest.raises(Refusal) as caught:
            self.do(do, *rolls, **keys)
        assert caught.value.code == code, str(caught.value)
        return caught.value

    def __getitem__(self, name):
        return self.state.creature(find_creature(self.state, name))

    def at(self, name):
        return self[name].x, self[name].depth

    def place(self, name):
        return queries.place(self.state, self[name])

    def status(self, name):
        return self.state.rules.health.status(self[name])

    def effects(self, name):
        return [effect.name for effect in self[name].effects]

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def check(self):
        """The one check of the latest step."""
        (check,) = self.told(Checked)
        return check

    @property
    def turn(self):
        return self.state.current and self.state.current.name

    @property
    def order(self):
        return [creature.name for creature in self.state.creatures]


def pathfinder(*water, **scene):
    return Table("pf1", *water, **scene)


def newera(*water, **scene):
    return Table("newera", *water, **scene)


def ashore(**fields):
    """A creature on land, where a turn asks for no dice."""
    return {"in_water": False} | fields


def fish(**fields):
    """A creature at home in the water: no Swim check, and no breath to hold."""
    return {"swim_speed": 30, "breathes": "both"} | fields
