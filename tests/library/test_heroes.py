import shutil
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.core.handlers.order import rounds_left
from swimtracker.core.handlers.roster import build, sheet_of
from swimtracker.core.model.state import new_encounter
from swimtracker.core.model.steps import Add, Damage
from swimtracker.history.timeline import History
from swimtracker.importers import ImportedCreature
from swimtracker.library import Library, Party, heroes
from swimtracker.rules import ruleset
from tests.fights import WEIGHTS, random_fight
from tests.table import Table, ashore, every_game, pathfinder


def arriving(state, members):
    history = History(state)
    for each in members:
        step = Add(creature=each.fields, carried=each.carried)
        history.record("add", [apply(history.state, step, Answers())])
    return history


def next_scene(state):
    return arriving(new_encounter(state.rules), heroes.heroes_of(History(state))).state


def sheet(rules="pf1", assumed=None, **fields):
    return ImportedCreature("a paste", rules, fields, assumed or {})


@every_game
def test_the_party_goes_on_with_wounds_and_effects_but_not_place_air_or_summons(game):
    table = Table(game, Hag=ashore(side="foe"), Pet=ashore(), Ada={"hp": 20, "x": 30, "depth": 10, "air": 2})
    table.effect("Ada", "glowing", rounds=5).effect("Ada", "cursed").effect("Pet", "summoned", leaves=True)
    table.do("damage", who="Ada", amount=7).end(times=2).do("place", who="Ada", in_water=False).end()
    scene = next_scene(table.state)
    (ada,) = scene.creatures
    assert (ada.name, ada.current_hp, ada.x, ada.depth, ada.initiative) == ("Ada", 13, 0, 0, None)
    assert ada.air == scene.rules.breath.full(scene, ada)
    assert [(each.name, rounds_left(scene, each)) for each in ada.effects] == [
        ("glowing", 4),
        ("cursed", None),
    ]


def test_poison_uses_and_recharging_come_through_the_library(tmp_path):
    venom = {"name": "venom", "save": "fort", "dc": 15, "frequency": 3, "ability_damage": {"con": "2"}}
    roar = {"name": "roar", "uses": 2, "recharge": "4"}
    ada = ashore(hp=20, fort=0, hit_dice=2, nonlethal=3, abilities=[roar])
    table = pathfinder(Asp=ashore(side="foe", abilities=[venom]), Ada=ada).end(times=4)
    table.do("use", 2, **{"with": "venom"}, targets=["Ada"]).end().do("use", **{"with": "roar"})
    library = Library(tmp_path / "library.sqlite")
    library.save_party("Us", heroes.heroes_of(History(table.state)))
    library.close()
    library = Library(tmp_path / "library.sqlite")
    (ada,) = arriving(
        new_encounter(table.state.rules), library.party_called("us", "pf1").creatures
    ).state.creatures
    library.close()
    assert (ada.current_hp, ada.nonlethal, ada.ability_damage, ada.air) == (18, 3, (("con", 2),), 16)
    assert (ada.used, ada.recharging) == ((("roar", 1),), (("roar", 5),))
    assert ada.effects == table["Ada"].effects and ada.effects[0].traits.repeat.left == 3


@every_game
def test_any_party_goes_on_as_it_was(game):
    def picture(state, each):
        effects = [(e.name, e.level, e.traits, rounds_left(state, e)) for e in each.effects]
        if game == "pf2e":  # these depend on whether it is swimming
            effects = [e for e in effects if not (e[2].prone or e[2].until_air or "persistent fire" in e[0])]
        return sheet_of(each), each.current_hp, each.temp_hp, effects, queries.alive(state, each)

    compared = 0
    for seed in range(30):
        *_, last = random_fight(game, seed, 40, WEIGHTS | {"time": 2, "rest": 1, "update": 2})
        scene = next_scene(last.after)
        for each in queries.party(last.after):
            before, after = (
                picture(last.after, each),
                picture(scene, heroes.namesake(each.name, scene.creatures)),
            )
            assert after == before
            compared += 1
    assert compared > 30


def test_the_stable_stay_stable():
    table = pathfinder(Ada={"current_hp": -2}).do("stabilize", who="Ada")
    table.state = next_scene(table.state)
    assert table.status("Ada") == "stable"


def test_a_newer_sheet_keeps_her_wounds_and_what_it_lacks_or_only_assumes():
    old = replace(sheet(name="Pip", hp=30, con=14, fort=4, ac=15), carried={"current_hp": 12, "nonlethal": 2})
    newer = sheet(assumed={"con": "None given."}, name="Pip Underbough", side="foe", hp=37, con=10, ac=17)
    hero = heroes.with_newer_sheet(old, newer)
    _, pip = heroes.as_creature(hero)
    assert (pip.name, pip.side, pip.current_hp, pip.full_hp, pip.nonlethal) == ("Pip", "party", 19, 37, 2)
    assert (pip.ac, pip.con, pip.fort, set(hero.assumed)) == (17, 14, 4, {"con", "fort"})


def test_the_spells_that_she_has_cast_by_name_grow_with_her_and_stay_spent():
    rules = ruleset("pf1")
    caster = build(rules, {"name": "Pip", "caster_level": 5, "spell_dc": 14})
    fields = sheet_of(replace(caster, abilities=(rules.spells.spell(caster, "lightning bolt"),)))
    old = replace(sheet(**fields), carried={"used": [["lightning bolt", 1]]})
    _, pip = heroes.as_creature(heroes.with_newer_sheet(old, sheet(name="Pip", caster_level=6)))
    assert (pip.abilities[0].damage, pip.used) == ("6d6", (("lightning bolt", 1),))


def test_a_party_of_an_earlier_release_takes_on_wounds(tmp_path):
    path = shutil.copy(Path(__file__).with_name("version_2.library"), tmp_path / "library.sqlite")
    with closing(Library(path)) as library:
        party = library.parties("pf1")[0]
        history = arriving(new_encounter(ruleset("pf1")), party.creatures)
        assert party.own and heroes.catching_up(history, party) == ([], [])
        history.record("damage", [apply(history.state, Damage(who=1, amount=1), Answers())])
        library.save_party(party.name, heroes.after_the_fight(party, history))
    with closing(Library(path)) as library:
        hurt = library.parties("pf1")[0].creatures[0]
    assert hurt.carried == {"current_hp": party.creatures[0].fields["hp"] - 1}


def test_a_newer_sheet_neither_fells_her_nor_brings_her_round():
    def left(hp, full):
        old = replace(sheet(name="Pip", hp=30), carried={"current_hp": hp})
        return heroes.as_creature(heroes.with_newer_sheet(old, sheet(name="Pip", hp=full)))[1].current_hp

    assert (left(-3, 40), left(2, 20)) == (-3, 1)


def test_lost_life_points_stay_lost_with_a_newer_sheet():
    history = arriving(new_encounter(ruleset("newera")), [sheet("newera", name="Pip", hp=10, life=12)])
    history.record("damage", [apply(history.state, Damage(who=1, amount=15), Answers())])
    state = history.state
    for step in heroes.steps_to_update(
        history, state.creature(1), sheet("newera", name="Pip", hp=14, life=16)
    ):
        state = apply(state, step, Answers()).state
    assert (state.creature(1).current_hp, state.creature(1).life) == (0, 11)


def test_a_sheet_is_matched_by_name_or_by_a_first_name_that_only_one_has():
    party = [sheet(name=name) for name in ("Pip", "Oru Vane", "Oru Keel", "Guard")]

    def owner(name, **fields):
        found = heroes.owner_of_sheet(sheet(name=name, **fields), party)
        return found and found.name

    assert [owner("PIP"), owner("Pip Underbough"), owner("Oru"), owner("Guard 2")] == [
        "Pip",
        "Pip",
        None,
        None,
    ]
    assert owner("Guard captain", side="foe") is None


def test_one_name_in_common_doesnt_make_it_another_campaigns_party():
    def party(name, *members):
        return Party(name, "pf1", [sheet(name=each) for each in members], own=True)

    state = pathfinder(Pip={}, Ada={}, Bo={}, Cy={}, start=False).state
    monday, tuesday = party("Monday", "Pip", "X", "Y", "Z"), party("Tuesday", "Pip", "Ada", "Dov")
    assert (heroes.party_in(state, [monday]), heroes.party_in(state, [monday, tuesday])) == (None, tuesday)


def test_a_fight_doesnt_put_back_a_sheet_that_the_library_has_since_replaced():
    history = arriving(new_encounter(ruleset("pf1")), [sheet(name="Pip", hp=30)])
    history.record("damage", [apply(history.state, Damage(who=1, amount=8), Answers())])
    party = Party("Us", "pf1", [sheet(name="Pip", hp=37), sheet(name="Away", hp=5)], own=True)
    pip, away = heroes.after_the_fight(party, history)
    assert (pip.fields["hp"], pip.carried, away) == (37, {"current_hp": 29}, party.creatures[1])
