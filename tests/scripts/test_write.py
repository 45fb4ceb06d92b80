import tomllib

from swimtracker.core.fields import values_of
from swimtracker.core.handlers.order import rounds_left
from swimtracker.core.model.events import Noted
from swimtracker.scripts.read import parse_script
from swimtracker.scripts.runner import play_script
from swimtracker.scripts.write import write_script
from tests.fights import random_fight
from tests.table import Table, ashore, both_games, fish, newera, pathfinder


def reopen(table):
    """Puts the table's scene through a script, and returns the notes that this left."""
    history = play_script(parse_script(write_script(table.state), "copy"), start=False)
    table.state = history.state
    return [event.text for event in history.events() if isinstance(event, Noted)]


def scene(state):
    names = {creature.id: creature.name for creature in state.creatures}
    creatures = [
        (
            values_of(each),
            state.rules.health.status(each),
            [(effect.name, values_of(effect.traits), rounds_left(state, effect)) for effect in each.effects],
            (names.get(each.holder), each.orders, names.get(each.follows)),
        )
        for each in state.creatures
    ]
    return state.title, state.settings, state.water, creatures


def test_only_what_is_not_a_default_is_written():
    table = pathfinder({"depth": 12}, Ada={"con": 14, "hp": 22}, Bones={"con": 0}).effect(
        "Ada", "shaken", rounds=3
    )
    assert tomllib.loads(write_script(table.state)) == {
        "title": "Test",
        "rules": "pf1",
        "water": [{"depth": 12}],
        "creatures": [
            {"name": "Ada", "initiative": 20, "con": 14, "hp": 22},
            {"name": "Bones", "initiative": 18, "con": 0},
        ],
        "steps": [{"do": "effect", "who": "Ada", "name": "shaken", "rounds": 3}],
    }


@both_games
def test_any_scene_comes_back_the_same(game):
    table, compared = Table(game), 0
    for seed in range(40):
        for state in [attempt.after for attempt in random_fight(game, seed, 60)][7::15]:
            table.state = state
            reopen(table)
            lost = ("drowning", "suffocating")
            staged = any(getattr(e.traits, "brings", ()) for each in state.creatures for e in each.effects)
            if not staged and not any(
                state.rules.health.status(e) in lost or getattr(e, "drowned", 0) for e in state.creatures
            ):
                assert scene(table.state) == scene(state)
                compared += 1
    assert compared > 150


@both_games
def test_a_half_played_scene_reopens_in_set_up_with_its_delays(game):
    table = (
        Table(game, Ada=ashore(init=5), Bo=ashore(), Cy=ashore(initiative=18)).do("delay", after="Bo").end()
    )
    reopen(table)
    assert (table.state.started, table.order) == (False, ["Bo", "Ada", "Cy"])


@both_games
def test_air_spent_in_bad_air_stays_spent(game):
    table = Table(game, Ada=ashore()).effect("Ada", "bad air").end(times=3)
    air = table["Ada"].air
    reopen(table)
    assert table["Ada"].air == air


def test_any_name_is_written_as_text():
    name = 'Zoë "the \\ Eel"\n[[steps]]'
    table = pathfinder(**{name: {}}).effect(name, name)
    reopen(table)
    assert (table.order, table.effects(name)) == ([name], [name])


def test_towing_becomes_a_grip_with_a_note():
    table = pathfinder(Seal=fish(), Bo={}).do("grab", target="Bo")
    assert (reopen(table), table["Bo"].is_gripped) == (
        ["Seal was towing Bo. A grapple stands in for it."],
        True,
    )


def test_a_poison_loses_its_saves_with_a_note():
    venom = {"name": "venom", "save": "fort", "dc": 15, "frequency": 3, "ability_damage": {"str": "1"}}
    table = pathfinder(Asp=ashore(side="foe", abilities=[venom]), Ada=ashore(fort=0))
    table.do("use", 2, **{"with": "venom"}, targets=["Ada"])
    assert reopen(table) == ["Ada saved against venom in each turn. Roll those yourself."]


def test_the_drowning_stay_unconscious_and_the_drowned_stay_dead():
    def after(turns):
        table = pathfinder(Ada={"swim_speed": 10, "depth": 5, "air": 0}).end(1, times=turns)
        return len(reopen(table)), table.status("Ada"), table["Ada"].current_hp

    assert [after(turns) for turns in (1, 2, 3)] == [
        (1, "unconscious", 0),
        (1, "dying", -1),
        (0, "dead", -10),
    ]


def test_suffocating_becomes_a_note():
    (note,) = reopen(newera(Ada={"depth": 5, "air": 1}).end(2, 2))
    assert "Ada was suffocating" in note


def test_what_a_poisons_stage_brings_is_written_as_an_effect_of_its_own():
    table = Table("pf2e", Ada=ashore())
    table.do("save", 5, who="Ada", type="fort", dc=12, name="venom", stages=[{"effect": "slowed 1"}])
    reopen(table)
    assert table.effects("Ada") == ["venom 1", "slowed 1"]
